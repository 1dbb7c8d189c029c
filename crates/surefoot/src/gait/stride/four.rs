//! A walk, a trot and a gallop. From one to the next, the fore pair and then the right side fall behind.

use super::{ALTERNATING_DUTY, Footfalls, Going, HIP_HEIGHT, LEAST_SPEED, LONGEST_CYCLE, Stride};
use crate::math::GRAVITY;
use crate::math::curve::{mix, smoothstep, soft_min};

/// The share of its stroke that a leg loses going sideways.
const SIDEWAYS_SHORTENING: f32 = 0.45;

/// Alexander's fit to the strides of mammals: the factor, in hip heights, and the power of the Froude number.
const STRIDE_FIT: (f32, f32) = (2.3, 0.3);
/// A settled walk's duty falls between these, over these speeds.
const WALKING_DUTIES: (f32, f32) = (0.7, 0.58);
const WALKING_SPEEDS: (f32, f32) = (0.3, 1.9);
/// The longest cycle of a walk that has not settled, the time over which the limit sets in, and the least of any walk.
const UNSETTLED_CYCLE: f32 = 0.7;
const ROUNDING: f32 = 0.1;
const LEAST_WALKING_CYCLE: f32 = 0.46;

/// A trot has this cycle at the first of these speeds, and it goes with this power of the speed.
const TROTTING_CYCLE: f32 = 0.64;
const TROTTING_SPEEDS: (f32, f32) = (2.1, 4.7);
const QUICKENING: f32 = -0.28;
/// It lengthens no further below this speed, and is never shorter than this.
const SLOWEST_TROT: f32 = 1.5;
const LEAST_RUNNING_CYCLE: f32 = 0.3;
/// The steps quicken sooner than the duty fall under these: over the trotting speeds, and in a gallop.
const TROTTING_DUTIES: (f32, f32) = (0.43, 0.33);
const GALLOPING_DUTY: f32 = 0.2;
/// No run's duty is outside these.
const RUNNING_DUTIES: (f32, f32) = (0.1, 0.5);

/// How the legs of [`Footfalls::Pattern`] leave the even halves of a trot.
const WALKING_ALONG: f32 = 0.25;
const GALLOPING_ALONG: f32 = 0.46;
const GALLOPING_ACROSS: f32 = 0.14;
/// Hurry may shorten the cycle to this share of itself, or to this time if that is less.
const SHORTEST: (f32, f32) = (0.72, 0.48);

/// From this slope on it may not, or the legs would patter.
const UNHURRIED_SLOPE: f32 = 0.5;

impl Stride {
    pub(super) fn on_four(&mut self, going: &Going, stroke: f32) {
        let (speed, stroke) = (going.speed.max(LEAST_SPEED), self.usable(stroke, SIDEWAYS_SHORTENING, going));
        let (walk_cycle, walk_duty) = walking(speed, stroke, going.settled);
        let (run_cycle, run_duty) = running(speed, stroke, going.gallop);
        let (run, gallop) = (going.run, going.gallop * going.run);
        let along = mix(mix(0.5, WALKING_ALONG, going.settled), mix(0.5, GALLOPING_ALONG, gallop), run);
        self.footfalls = Footfalls::Pattern { across: mix(0.5, GALLOPING_ACROSS, gallop), along };
        (self.cycle, self.duty) = (mix(walk_cycle, run_cycle, run), mix(walk_duty, run_duty, run));
        self.shortest =
            (mix(SHORTEST.0, 1.0, (going.steepness / UNHURRIED_SLOPE).min(1.0)) * self.cycle).min(SHORTEST.1);
    }
}

/// The cycle and the duty of a walk: a mammal's usual ones, where the legs have the range for them.
fn walking(speed: f32, stroke: f32, settled: f32) -> (f32, f32) {
    let usual = STRIDE_FIT.0 * HIP_HEIGHT * libm::powf(speed * speed / (GRAVITY * HIP_HEIGHT), STRIDE_FIT.1) / speed;
    let brisk = smoothstep(WALKING_SPEEDS.0, WALKING_SPEEDS.1, speed);
    let duty = mix(ALTERNATING_DUTY, mix(WALKING_DUTIES.0, WALKING_DUTIES.1, brisk), settled);
    let longest = mix(UNSETTLED_CYCLE, usual.min(LONGEST_CYCLE), settled);
    (soft_min(stroke / (speed * duty), longest, ROUNDING).max(LEAST_WALKING_CYCLE), duty)
}

/// The same for a trot or a gallop.
fn running(speed: f32, stroke: f32, gallop: f32) -> (f32, f32) {
    let usual = TROTTING_CYCLE * libm::powf(speed.max(SLOWEST_TROT) / TROTTING_SPEEDS.0, QUICKENING);
    let brisk = smoothstep(TROTTING_SPEEDS.0, TROTTING_SPEEDS.1, speed);
    let least_duty = mix(mix(TROTTING_DUTIES.0, TROTTING_DUTIES.1, brisk), GALLOPING_DUTY, gallop);
    let cycle = usual.min(stroke / (speed * least_duty)).max(LEAST_RUNNING_CYCLE);
    (cycle, (stroke / (speed * cycle)).clamp(RUNNING_DUTIES.0, RUNNING_DUTIES.1))
}
