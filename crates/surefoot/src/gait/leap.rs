//! What each foot should do while the body is in the air.
//!
//! The legs stay stretched after a push-off, are drawn up near the top, and reach for the ground as it comes near.

use glam::Vec3;

use super::{Act, Clock, Intent, Placement, Spot, Walker};
use crate::math::curve::{mix, smoothstep};
use crate::motion::Motion;

/// The feet have room to be drawn right up when the root is this high, or in a fall, will be in this long.
const FULL_ROOM: f32 = 0.45;
const FALL_LEAD: f32 = 0.09;
/// Over these upward speeds the legs stretch again, in a fast fall and in a push-off, but keep these shares of a tuck.
const FALLING: (f32, f32) = (-2.0, -9.0);
const RISING: (f32, f32) = (1.6, 3.6);
const LEAST_TUCK: (f32, f32) = (0.3, 0.15);
/// Over these ground speeds a jump becomes a leap.
const LEAPING: (f32, f32) = (0.3, 3.0);
/// How high the leading foot is drawn up, how far ahead that takes it, and how far ahead it reaches in a leap.
const TUCK: f32 = 0.2;
const TUCKED_AHEAD: f32 = 0.05;
const LEAP: f32 = 0.3;
/// Against those, the trailing foot is drawn up less by a jump, but is flung up and farther behind by a leap.
const TRAILING_TUCK: f32 = 0.7;
const TRAILING_KICK: f32 = 0.8;
const TRAILING_LEAP: f32 = 1.3;

/// How far the toes point down: on a stretched leg, and how much farther on one that is drawn up.
const LEADING_DROOP: (f32, f32) = (0.15, 0.2);
const TRAILING_DROOP: (f32, f32) = (0.2, 0.3);
/// In a leap the leading toes are raised this far to land, and the trailing ones point down this much farther.
const LEAPING_STRIKE: f32 = 0.1;
const LEAPING_DROOP: f32 = 0.6;

impl Placement<'_> {
    /// `intent` has the foot's home.
    pub fn fly(&self, leg: usize, clock: &Clock, intent: &mut Intent) {
        let Walker { motion, figure, .. } = *self.walker;
        // A long body leaps with its forefeet ahead, and any other with the foot that it lifted last.
        let leads = if self.walker.is_long() { 2 * leg < figure.limbs.len() } else { clock.last_lifted == leg };
        let (tucked, leap) = (tucked(motion), smoothstep(LEAPING.0, LEAPING.1, self.stride.speed));
        let along = motion.velocity.normalize_or_zero() * LEAP * leap;
        let hanging = |(stretched, drawn_up): (f32, f32)| -stretched - drawn_up * tucked;
        let (reach, tuck, pitch) = if leads {
            let reach = along + self.facing.turn.ahead() * TUCKED_AHEAD * tucked;
            (reach, TUCK * tucked, mix(hanging(LEADING_DROOP), LEAPING_STRIKE, leap))
        } else {
            let tuck = TUCK * (TRAILING_TUCK * tucked + leap * TRAILING_KICK);
            (along * -TRAILING_LEAP, tuck, hanging(TRAILING_DROOP) - LEAPING_DROOP * leap)
        };
        let position = intent.home.position + (reach + Vec3::Y * tuck) * self.walker.manner().leap;
        let pitch = pitch * figure.limbs[leg].shape.rocker.heel_scale();
        (intent.act, intent.pitch) = (Act::Fly(Spot { position, ..intent.home }), pitch);
    }
}

/// From 0 to 1: how far the legs are drawn up.
fn tucked(motion: &Motion) -> f32 {
    let climb = motion.raw_velocity.y;
    smoothstep(0.0, FULL_ROOM, motion.air.clearance + climb.min(0.0) * FALL_LEAD)
        * smoothstep(FALLING.1, FALLING.0, climb).max(LEAST_TUCK.0)
        * smoothstep(RISING.1, RISING.0, climb).max(LEAST_TUCK.1)
}
