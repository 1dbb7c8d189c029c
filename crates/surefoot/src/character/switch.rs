//! Inertializes a switch between the host's pose and the character's own, so that it does not pop.

use crate::math::curve::smoothstep;
use crate::rig::Rig;
use crate::skeleton::Pose;

/// The seconds in which the difference dies away.
const DURATION: f32 = 0.3;

#[derive(Clone, Debug)]
pub(super) struct Switch {
    /// From the new drive's first pose to the old one's last.
    change: Pose,
    left: f32,
}

impl Switch {
    pub fn new(rig: &Rig) -> Self {
        Self { change: rig.rest_pose(), left: 0.0 }
    }

    pub fn start(&mut self, old: &Pose, new: &Pose) {
        self.change.set_change(new, old);
        self.left = DURATION;
    }

    /// A `reset` ends it.
    pub fn advance(&mut self, dt: f32, reset: bool) {
        self.left = if reset { 0.0 } else { (self.left - dt).max(0.0) };
    }

    pub fn apply(&self, pose: &mut Pose, weight: f32) {
        if self.left > 0.0 {
            pose.apply_change(&self.change, weight * smoothstep(0.0, DURATION, self.left));
        }
    }
}
