//! Sprawling legs, or more than four.
//!
//! Each leg lifts as the one behind it lands, and a swing takes much the same time at any speed. So a slow walk is a
//! wave from back to front, and it closes up into two alternating sets with no change of gait.

use super::{ALTERNATING_DUTY, Footfalls, Going, LEAST_CYCLE, LEAST_SPEED, STEEP_STROKE, Stride};
use crate::math::curve::{mix, smoothstep};

/// The seconds of a swing, and the duty of the slowest wave.
const SWING: f32 = 0.25;
const WAVE_DUTY: f32 = 5.0 / 6.0;
/// Each pair follows the one behind it by this many swings, which is half a cycle when two sets take turns.
const MARGIN: f32 = 0.5 / (1.0 - ALTERNATING_DUTY);
/// The share of its stroke that a leg loses going sideways.
const SIDEWAYS_SHORTENING: f32 = 0.25;
/// The slowest walk uses this share of the stroke, and one at this speed uses all of it.
const LEAST_STROKE: f32 = 0.55;
const FULL_STROKE_SPEED: f32 = 1.4;
/// Hurry may shorten the cycle to this share of itself, or to this time if that is less.
const SHORTEST: (f32, f32) = (0.6, 0.35);

/// Legs that are quicker than this are a blur.
const BLURRED_CYCLE: f32 = 0.24;

impl Stride {
    pub(super) fn on_many(&mut self, going: &Going, stroke: f32) {
        let (speed, stroke) = (going.speed.max(LEAST_SPEED), self.usable(stroke, SIDEWAYS_SHORTENING, going));
        let stance = stroke * mix(LEAST_STROKE, 1.0, smoothstep(0.0, FULL_STROKE_SPEED, speed)) / speed;
        let most_duty = mix(ALTERNATING_DUTY, WAVE_DUTY, going.settled);
        self.duty = (stance / (stance + SWING)).clamp(ALTERNATING_DUTY, most_duty);
        self.cycle = (stance / self.duty).min(SWING / (1.0 - self.duty));
        // Steep ground does not quicken the legs to a blur. They leave the ground instead.
        let least = (self.cycle * (1.0 + STEEP_STROKE * going.steepness)).min(BLURRED_CYCLE);

        let along = MARGIN * (1.0 - self.duty);
        if least > self.cycle {
            (self.duty, self.cycle) = (self.duty * self.cycle / least, least);
        }
        self.footfalls = Footfalls::Pattern { across: 0.5, along };
        (self.shortest, self.takes_turns) = ((SHORTEST.0 * self.cycle).clamp(LEAST_CYCLE, SHORTEST.1), self.duty > 0.5);
    }
}
