//! An endless flat ground.

use glam::{DVec3, Vec3};

use super::{Ground, Hit, Probe};

/// An endless plane, level or sloping. The default is level at height 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    point: DVec3,
    normal: DVec3,
}

impl Plane {
    /// The plane through `point` that faces along `normal`. With a zero normal, nothing hits it.
    pub fn new(point: [f64; 3], normal: [f32; 3]) -> Self {
        Self { point: point.into(), normal: Vec3::from(normal).as_dvec3().normalize_or_zero() }
    }

    /// A plane that faces +Y.
    pub fn level(height: f64) -> Self {
        Self::new([0.0, height, 0.0], [0.0, 1.0, 0.0])
    }
}

impl Default for Plane {
    fn default() -> Self {
        Self::level(0.0)
    }
}

impl Ground for Plane {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let (origin, direction) = (DVec3::from(probe.origin), Vec3::from(probe.direction).as_dvec3());
        let (height, approach) = ((origin - self.point).dot(self.normal), -direction.dot(self.normal));
        let travel = (height - f64::from(probe.radius)).max(0.0) / approach;
        (height >= 0.0 && approach > 0.0 && travel <= f64::from(probe.length)).then(|| {
            let centre = origin + direction * travel;
            let contact = centre - self.normal * (centre - self.point).dot(self.normal);
            Hit::new(contact.into(), self.normal.as_vec3().into())
        })
    }
}
