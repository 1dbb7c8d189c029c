//! A turn about +Y, which moves a vector for a quarter of what a quaternion takes.

use std::ops::Mul;

use glam::Vec3;

use super::trig;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Yaw {
    sin: f32,
    cos: f32,
}

impl Yaw {
    #[inline(always)]
    pub fn new(angle: f32) -> Self {
        let (sin, cos) = trig::sin_cos(angle);
        Self { sin, cos }
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { sin: -self.sin, ..self }
    }

    /// Where it takes +Z.
    #[inline(always)]
    pub fn ahead(self) -> Vec3 {
        Vec3::new(self.sin, 0.0, self.cos)
    }

    /// Where it takes +X.
    #[inline(always)]
    pub fn left(self) -> Vec3 {
        Vec3::new(self.cos, 0.0, -self.sin)
    }
}

impl Default for Yaw {
    fn default() -> Self {
        Self { sin: 0.0, cos: 1.0 }
    }
}

impl Mul<Vec3> for Yaw {
    type Output = Vec3;

    #[inline(always)]
    fn mul(self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        Vec3::new(self.cos * x + self.sin * z, y, self.cos * z - self.sin * x)
    }
}
