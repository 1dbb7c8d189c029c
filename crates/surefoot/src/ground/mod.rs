//! The world as feet feel it: the host's ray and sphere casts, and ready-made grounds.

#[cfg(feature = "mesh")]
mod bundle;
mod counted;
mod error;
mod group;
mod heightfield;
#[cfg(feature = "mesh")]
mod mesh;
mod plane;
mod probe;
mod sweep;
mod trace;

use std::sync::Arc;

pub use counted::Counted;
pub use error::GroundError;
pub use group::Group;
#[cfg(feature = "mesh")]
pub(crate) use group::travel;
pub use heightfield::Heightfield;
#[cfg(feature = "mesh")]
pub use mesh::TriangleMesh;
pub use plane::Plane;
pub use probe::{Hit, Probe, SurfaceId};
pub use trace::Trace;

use crate::math::WorldTransform;

/// Answers the character's questions about the world. Implement it over your physics engine's casts.
///
/// It is passed on each update, so it can leave out the character's own colliders.
pub trait Ground {
    /// The first thing that the probe meets, if any.
    fn cast(&self, probe: &Probe) -> Option<Hit>;

    /// Casts several probes, each into the slot of `hits` with the same index. Override it if batches are cheaper.
    fn cast_all(&self, probes: &[Probe], hits: &mut [Option<Hit>]) {
        for (probe, hit) in probes.iter().zip(hits) {
            *hit = self.cast(probe);
        }
    }

    /// Where a surface named by an earlier [`Hit`] is now, or `None` if it is gone. Feet that stand on it follow it.
    ///
    /// It is never asked about [`SurfaceId::FIXED`]. By default nothing moves.
    fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
        let _ = surface;
        Some(WorldTransform::IDENTITY)
    }
}

macro_rules! ground_behind {
    ($($pointer:ty),*) => {$(
        impl<G: Ground + ?Sized> Ground for $pointer {
            fn cast(&self, probe: &Probe) -> Option<Hit> {
                (**self).cast(probe)
            }

            fn cast_all(&self, probes: &[Probe], hits: &mut [Option<Hit>]) {
                (**self).cast_all(probes, hits);
            }

            fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
                (**self).surface_transform(surface)
            }
        }
    )*};
}

ground_behind!(&G, Box<G>, Arc<G>);
