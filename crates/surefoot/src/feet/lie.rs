//! The lie of the ground under a long body.

use super::Feet;
use crate::gait::{Act, Intent};
use crate::math::Incline;
use crate::math::curve::smoothstep;

impl Feet {
    /// The plane nearest to the footholds. A swinging foot passes from its last to its next, so the plane has no jumps.
    pub fn lie(&self, intents: &[Intent]) -> Incline {
        Incline::through(self.feet.iter().zip(intents).map(|(foot, intent)| match &intent.act {
            Act::Swing(step) => foot.from.lerp(foot.hold.spot.position, smoothstep(0.0, 1.0, step.progress)),
            _ => foot.hold.spot.position,
        }))
    }
}
