//! Looking for the ground at a foot.

use glam::{DVec3, Vec3};

use super::{Ground, Hit, Probe};
use crate::math::{STANDARD_LEG, is_in_world};

/// Over twice a stair's rise, and under the height of a hip.
const USUAL_REACH: f32 = 0.5;
/// Half the width of a foot.
const USUAL_RADIUS: f32 = 0.05;

/// A downward cast through a foot, from 50 cm above it to 50 cm below. The default is a ray.
///
/// ```
/// use surefoot::ground::{Plane, Trace};
///
/// let floor = Plane::level(-0.3);
/// assert!(Trace::ray().cast(&floor, [0.0; 3]).is_some());
/// assert!(Trace::ray().below(0.2).cast(&floor, [0.0; 3]).is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("LineTrace", "SphereTrace", "FootTrace"))]
#[must_use]
pub struct Trace {
    above: f32,
    below: f32,
    radius: f32,
    up: Vec3,
}

impl Trace {
    /// A ray.
    pub const fn ray() -> Self {
        Self { above: USUAL_REACH, below: USUAL_REACH, radius: 0.0, up: Vec3::Y }
    }

    /// A sphere of 5 cm radius. It bridges cracks, but it tilts the normal at a stair's edge and costs ten rays.
    pub const fn sphere() -> Self {
        Self::ray().radius(USUAL_RADIUS)
    }

    /// How far above the foot the ray, or the sphere's centre, starts.
    pub const fn above(self, metres: f32) -> Self {
        Self { above: metres, ..self }
    }

    /// How far below the foot it ends.
    pub const fn below(self, metres: f32) -> Self {
        Self { below: metres, ..self }
    }

    /// The sphere's radius, or 0 for a ray.
    pub const fn radius(self, metres: f32) -> Self {
        Self { radius: metres, ..self }
    }

    /// Which way is up; +Y by default. With a zero vector nothing is hit.
    pub fn up(self, up: [f32; 3]) -> Self {
        Self { up: Vec3::from(up).normalize_or_zero(), ..self }
    }

    /// Scales the distances set so far from a leg of 0.85 m to a leg of this length.
    pub const fn for_leg(self, metres: f32) -> Self {
        let scale = metres / STANDARD_LEG;
        Self { above: self.above * scale, below: self.below * scale, radius: self.radius * scale, ..self }
    }

    /// The probe for a foot at this place in the world, for batches and debug drawing.
    pub fn probe(&self, foot: [f64; 3]) -> Probe {
        let origin = DVec3::from(foot) + self.up.as_dvec3() * f64::from(self.above);
        Probe::sphere(origin.into(), (Vec3::ZERO - self.up).into(), self.above + self.below, self.radius)
    }

    /// The ground at a foot. An answer that is not finite counts as a miss.
    pub fn cast(&self, ground: &(impl Ground + ?Sized), foot: [f64; 3]) -> Option<Hit> {
        let hit = ground.cast(&self.probe(foot))?;
        (is_in_world(hit.point.into()) && Vec3::from(hit.normal).try_normalize().is_some()).then_some(hit)
    }
}

impl Default for Trace {
    fn default() -> Self {
        Self::ray()
    }
}
