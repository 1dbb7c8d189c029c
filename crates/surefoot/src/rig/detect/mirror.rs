//! How joints mirror each other.

use glam::Vec3;

use super::body::Body;
use crate::rig::sole::extent;

/// As a share of the body's size, a joint is this near to the middle, or to the image of its twin.
const MIRRORED: f32 = 0.01;

/// The plane across an axis that halves some joints.
#[derive(Clone, Copy)]
pub(super) struct Mirror<'a> {
    body: &'a Body<'a>,
    joints: &'a [usize],
    axis: Vec3,
    middle: f32,
}

impl<'a> Mirror<'a> {
    pub fn new(body: &'a Body, joints: &'a [usize], axis: Vec3) -> Self {
        let (least, most) = extent(joints.iter().map(|&joint| body.at(joint).dot(axis)));
        Self { body, joints, axis, middle: least.midpoint(most) }
    }

    /// How far a joint is from the plane, to one side or the other.
    pub fn out(&self, joint: usize) -> f32 {
        self.body.at(joint).dot(self.axis) - self.middle
    }

    pub fn is_central(&self, joint: usize) -> bool {
        self.out(joint).abs() <= MIRRORED
    }

    pub fn has_twin(&self, joint: usize) -> bool {
        let (body, out) = (self.body, self.out(joint));
        let (image, near) = (body.at(joint) - 2.0 * out * self.axis, out.abs().min(MIRRORED));
        self.joints.iter().any(|&twin| body.at(twin).distance(image) < near && !body.coincide(twin, joint))
    }

    /// How many of its joints are off the plane, and how many of those have a twin.
    pub fn count(&self) -> (usize, usize) {
        let aside = self.joints.iter().filter(|&&joint| !self.is_central(joint));
        aside.fold((0, 0), |(aside, twinned), &joint| (aside + 1, twinned + usize::from(self.has_twin(joint))))
    }
}
