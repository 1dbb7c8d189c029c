//! A swinging foot swerves round the other leg, so that the shins never meet.

use super::Feet;
use crate::math::curve::smoothstep;
use crate::math::{Spring, Yaw};
use crate::rig::Figure;

/// A foot swerves on this spring, so the feet are judged where they will be after this share of its lag.
const SPRING: Spring = Spring::critical(5.0);
const FORESIGHT: f32 = 0.6;
/// Feet pass this much farther apart than they may land, when they are this near each other along the way.
const PASSING_GAP: f32 = 0.01;
const PASSING: (f32, f32) = (0.9, 0.4);

impl Feet {
    #[inline]
    pub(super) fn swerve(&mut self, dt: f32, figure: &Figure, hips_yaw: f32) {
        let (step, to_hips) = (SPRING.over(dt), Yaw::new(-hips_yaw));
        for (leg, (limb, home)) in figure.limbs.iter().zip(&figure.stance.homes).enumerate() {
            let soon = |leg: usize| self.feet[leg].base.path.point.ahead(FORESIGHT * SPRING.lag());
            let (between, foot) = (to_hips * (soon(leg) - soon(leg ^ 1)), &mut self.feet[leg]);
            let lacking = (2.0 * home.least_track + PASSING_GAP - between.x * limb.side).clamp(0.0, foot.room_aside);
            // An animation may cross its feet.
            let lacking = if foot.is_tracked() { 0.0 } else { lacking };
            foot.aside.follow(&step, lacking * smoothstep(PASSING.0, PASSING.1, between.z.abs()));
        }
    }
}
