//! Clips as evidence of which joint is which.

use super::{Animation, Track};
use crate::rig::Movement;

/// Frames of each clip: enough to follow a stride, and few enough to cost little beside reading the file.
const FRAMES: usize = 12;
/// Only the first so many seconds of a take are looked at, so that its frames stay closer than its steps.
const MAX_SECONDS: f32 = 2.0;
/// Frames times joints, over all clips.
const MAX_TRANSFORMS: usize = 200_000;

impl Movement {
    /// Looks at a character's own animations, for [`RigBuilder::movement`](crate::rig::RigBuilder::movement). Of very
    /// many it takes the first.
    pub fn of(animations: &[Animation]) -> Self {
        let (mut movement, mut transforms) = (Self::default(), 0);
        for animation in animations.iter().filter(|animation| animation.tracks().iter().any(Track::moves)) {
            transforms += FRAMES * animation.skeleton().len();
            if transforms > MAX_TRANSFORMS {
                break;
            }
            let step = animation.duration().min(MAX_SECONDS) / FRAMES as f32;
            let mut poses = vec![animation.skeleton().rest_pose(); FRAMES];
            // The very first key may be a T pose.
            poses.iter_mut().enumerate().for_each(|(frame, pose)| animation.sample((frame as f32 + 0.5) * step, pose));
            movement.add(&poses);
        }
        movement
    }
}
