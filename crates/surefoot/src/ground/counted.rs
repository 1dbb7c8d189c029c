//! A ground that keeps the probe budget.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Ground, Hit, Probe, SurfaceId};
use crate::math::WorldTransform;

/// Wraps a ground and adds up the [cost](Probe::cost) of the probes cast at it, from any number of threads.
///
/// ```
/// use surefoot::ground::{Counted, Plane, Trace};
///
/// let ground = Counted::new(Plane::default());
/// Trace::ray().cast(&ground, [0.0; 3]);
/// Trace::sphere().cast(&ground, [0.0; 3]);
/// assert_eq!(ground.probes(), 11);
/// ```
#[derive(Debug, Default)]
pub struct Counted<G> {
    ground: G,
    probes: AtomicU64,
}

impl<G> Counted<G> {
    /// Starts at zero. `ground` may be a reference.
    pub const fn new(ground: G) -> Self {
        Self { ground, probes: AtomicU64::new(0) }
    }

    /// The cost so far: one for each ray and ten for each sphere.
    pub fn probes(&self) -> u64 {
        self.probes.load(Relaxed)
    }

    /// Starts again from zero, and returns the cost up to now.
    pub fn reset(&self) -> u64 {
        self.probes.swap(0, Relaxed)
    }

    /// The wrapped ground. Casts made through this are not counted.
    pub fn inner(&self) -> &G {
        &self.ground
    }

    /// The wrapped ground, to move its platforms.
    pub fn inner_mut(&mut self) -> &mut G {
        &mut self.ground
    }
}

impl<G: Ground> Ground for Counted<G> {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        self.probes.fetch_add(probe.cost().into(), Relaxed);
        self.ground.cast(probe)
    }

    fn cast_all(&self, probes: &[Probe], hits: &mut [Option<Hit>]) {
        self.probes.fetch_add(probes.iter().take(hits.len()).map(|probe| u64::from(probe.cost())).sum(), Relaxed);
        self.ground.cast_all(probes, hits);
    }

    fn surface_transform(&self, surface: SurfaceId) -> Option<WorldTransform> {
        self.ground.surface_transform(surface)
    }
}
