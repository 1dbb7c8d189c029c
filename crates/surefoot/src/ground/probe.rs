//! What is asked of the ground, and what it answers.

/// The host's name for something that can be stood on: a collider, an entity, a platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct SurfaceId(pub u64);

impl SurfaceId {
    /// Ground that never moves and needs no name. It is the largest id, so that hosts can count from 0.
    pub const FIXED: Self = Self(u64::MAX);
}

/// A ray or a swept sphere, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Probe {
    /// Where the ray, or the sphere's centre, starts.
    pub origin: [f64; 3],
    /// A unit vector.
    pub direction: [f32; 3],
    /// How far it travels, in metres.
    pub length: f32,
    /// The sphere's radius in metres, or 0 for a ray.
    pub radius: f32,
}

impl Probe {
    /// A ray along the unit vector `direction`.
    pub const fn ray(origin: [f64; 3], direction: [f32; 3], length: f32) -> Self {
        Self::sphere(origin, direction, length, 0.0)
    }

    /// A sphere swept along the unit vector `direction`.
    pub const fn sphere(origin: [f64; 3], direction: [f32; 3], length: f32, radius: f32) -> Self {
        Self { origin, direction, length, radius }
    }

    /// What it counts as in a probe budget: one for a ray and ten for a sphere.
    pub fn cost(&self) -> u32 {
        if self.radius > 0.0 { 10 } else { 1 }
    }
}

/// Where a [`Probe`] met the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Hit {
    /// The point of contact, on the surface and in the world.
    pub point: [f64; 3],
    /// The surface's unit normal, on the side that the probe came from.
    pub normal: [f32; 3],
    /// What was hit.
    pub surface: SurfaceId,
}

impl Hit {
    /// A hit on ground that never moves.
    pub const fn new(point: [f64; 3], normal: [f32; 3]) -> Self {
        Self { point, normal, surface: SurfaceId::FIXED }
    }

    /// The same hit, on a named surface.
    #[must_use]
    pub const fn on(self, surface: SurfaceId) -> Self {
        Self { surface, ..self }
    }
}
