//! The plane that a few points of ground lie nearest to.

use glam::Vec3;

use super::level;

/// Points that are spread less than about the root of this say little of the slope between them.
const LEAST_SPREAD: f32 = 0.002;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Incline {
    /// Over the origin.
    pub height: f32,
    /// A level vector uphill, as long as the rise over the run.
    pub gradient: Vec3,
}

impl Incline {
    /// By least squares. There must be a point.
    pub fn through(points: impl Iterator<Item = Vec3>) -> Self {
        let (mut count, mut sum, mut by_x, mut by_z) = (0.0, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        for point in points {
            (count, sum, by_x, by_z) = (count + 1.0, sum + point, by_x + point * point.x, by_z + point * point.z);
        }
        let mean = sum / count;
        let (x, z) = (by_x / count - mean * mean.x, by_z / count - mean * mean.z);
        let (xx, zz) = (x.x.max(0.0) + LEAST_SPREAD, z.z.max(0.0) + LEAST_SPREAD);
        let determinant = (xx * zz - x.z * x.z).max(LEAST_SPREAD * LEAST_SPREAD);
        let gradient = Vec3::new(x.y * zz - z.y * x.z, 0.0, z.y * xx - x.y * x.z) / determinant;
        Self { height: mean.y - gradient.dot(level(mean)), gradient }
    }

    pub fn height_at(&self, point: Vec3) -> f32 {
        self.height + self.gradient.dot(level(point))
    }
}
