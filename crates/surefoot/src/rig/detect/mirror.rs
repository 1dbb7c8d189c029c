//! How joints mirror each other.

use glam::Vec3;

use super::body::Body;
use crate::rig::sole::extent;

/// As a share of the body's size, a joint is this near to the middle, or to the image of its twin.
const MIRRORED: f32 = 0.01;

/// The plane across an axis that halves some joints.
pub(super) struct Mirror {
    axis: Vec3,
    middle: f32,
    /// How many of the joints are off it, and how many of those have a twin.
    pub aside: usize,
    pub twinned: usize,
}

impl Mirror {
    pub fn new(body: &Body, joints: &[usize], axis: Vec3) -> Self {
        let (least, most) = extent(joints.iter().map(|&joint| body.at(joint).dot(axis)));
        let mut mirror = Self { axis, middle: least.midpoint(most), aside: 0, twinned: 0 };
        for &joint in joints {
            if !mirror.holds(body.at(joint)) {
                let image = body.at(joint) - 2.0 * axis * (body.at(joint).dot(axis) - mirror.middle);
                mirror.aside += 1;
                mirror.twinned += usize::from(joints.iter().any(|&twin| body.at(twin).distance(image) < MIRRORED));
            }
        }
        mirror
    }

    pub fn holds(&self, place: Vec3) -> bool {
        (place.dot(self.axis) - self.middle).abs() <= MIRRORED
    }
}
