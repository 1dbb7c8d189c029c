//! Clips as evidence of which joint is which.

use super::{Animation, Track};
use crate::rig::Movement;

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
            transforms += Self::FRAMES * animation.skeleton().len();
            if transforms > MAX_TRANSFORMS {
                break;
            }
            let step = animation.duration().min(MAX_SECONDS) / Self::FRAMES as f32;
            let mut pose = animation.skeleton().rest_pose();
            for frame in 0..Self::FRAMES {
                // The very first key may be a T pose.
                animation.sample((frame as f32 + 0.5) * step, &mut pose);
                movement.add(&pose);
            }
        }
        movement
    }
}
