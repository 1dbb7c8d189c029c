//! Cadence, duty and phases, from speed and leg length.

use crate::math::GRAVITY;
use crate::math::curve::{mix, smoothstep, soft_min};
use crate::rig::STANDARD_LEG;

/// Gait studies measure the leg from the hip to the floor.
const HIP_HEIGHT: f32 = 0.92;
/// The speed at which `v² / gL` is one half.
const RUN_SPEED: f32 = 2.1;
/// The speed at which a trot becomes a gallop.
const GALLOP_SPEED: f32 = 4.7;
/// The cycle of steps taken on the spot, and the longest of a slow walk.
const SHUFFLE_CYCLE: f32 = 0.9;
const LONGEST_CYCLE: f32 = 1.36;

/// The timing of a steady gait.
///
/// ```
/// use surefoot::gait::Rhythm;
///
/// let walk = Rhythm::new(1.3, 0.85, 2);
/// assert!((walk.steps_per_minute() - 111.0).abs() < 2.0);
/// assert!(walk.duty() > 0.5 && Rhythm::new(3.5, 0.85, 2).duty() < 0.5);
/// assert_eq!([walk.phase(0), walk.phase(1)], [0.0, 0.5]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rhythm {
    stride: Stride,
    tempo: f32,
}

impl Rhythm {
    /// For `legs` legs that are `leg_length` metres from hip to ankle, going straight ahead at `speed` metres a second.
    pub fn new(speed: f32, leg_length: f32, legs: usize) -> Self {
        let tempo = (leg_length / STANDARD_LEG).max(1e-12).sqrt();
        let speed = speed.abs() / tempo;
        Self { stride: Stride::new(speed, 0.0, f32::from(speed > RUN_SPEED), legs, 1.0), tempo }
    }

    /// Seconds from one landing of a foot to its next.
    pub fn cycle(&self) -> f32 {
        self.stride.cycle * self.tempo
    }

    /// The landings of all feet together.
    pub fn steps_per_minute(&self) -> f32 {
        60.0 * self.stride.legs as f32 / self.cycle()
    }

    /// The share of the cycle for which a foot is on the ground.
    pub fn duty(&self) -> f32 {
        self.stride.duty
    }

    /// The share of the cycle at which a leg lands. Legs are left then right, pair by pair from the front.
    pub fn phase(&self, leg: usize) -> f32 {
        self.stride.phase(leg)
    }
}

/// A rhythm in standard units, for any direction and any mix of walk and run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stride {
    pub speed: f32,
    pub cycle: f32,
    pub duty: f32,
    /// The share of its stance for which a foot is ahead of its home.
    pub lead: f32,
    pub run: f32,
    /// The cosine and sine of the angle from the hips to the travel.
    pub forward: f32,
    pub sideways: f32,
    legs: usize,
}

impl Stride {
    /// `length` scales the step.
    pub fn new(speed: f32, bearing: f32, run: f32, legs: usize, length: f32) -> Self {
        let (sideways, forward) = libm::sincosf(bearing);
        // Step length and duty are fits to the Schwartz 2008 walking data.
        let froude = speed.max(0.01) / (GRAVITY * HIP_HEIGHT).sqrt();
        let step = 1.085 * HIP_HEIGHT * libm::powf(froude, 0.425);
        let walk_cycle = soft_min(2.0 * step / speed.max(0.01), LONGEST_CYCLE, 0.2);
        let walk_duty = (0.665 - 0.18 * froude).clamp(0.54, 0.63);
        // A runner's contact hardly lengthens with speed, and 3 m/s takes about 170 steps a minute.
        let run_cycle = (0.8 - 0.033 * speed).max(0.42);
        let run_duty = ((0.66 + 0.04 * speed).min(0.86) / (speed.max(0.01) * run_cycle)).clamp(0.1, 0.45);

        let (across, back) = (sideways * sideways, (-forward).max(0.0));
        let moving = smoothstep(0.05, 0.6, speed);
        let shortening = 1.0 - mix(0.42, 0.15, run) * across.sqrt() - 0.17 * back * back;
        let walk_duty = match legs {
            ..=3 => walk_duty,
            4 | 5 => 0.7,
            _ => 5.0 / 6.0,
        };
        let run_duty = match legs {
            ..=3 => run_duty,
            4 | 5 => mix(0.5, 0.3, smoothstep(RUN_SPEED, GALLOP_SPEED, speed)),
            _ => 0.5,
        };
        Self {
            speed,
            cycle: mix(SHUFFLE_CYCLE, mix(walk_cycle, run_cycle, run) * shortening * length, moving),
            duty: mix(walk_duty, run_duty, run),
            lead: mix(0.5, mix(0.41, mix(0.29, 0.35, smoothstep(3.5, 7.0, speed)), run), forward * forward.abs())
                .min(0.53),
            run,
            forward,
            sideways,
            legs,
        }
    }

    pub fn phase(&self, leg: usize) -> f32 {
        let (side, pair, pairs) = (0.5 * (leg % 2) as f32, leg / 2, self.legs / 2);
        let from_back = pairs.saturating_sub(pair + 1) as f32;
        let phase = match (pairs, self.run > 0.5) {
            (..=1, _) => side,
            (2, false) => side + 0.25 * from_back,
            (2, true) if self.speed > GALLOP_SPEED => 0.2 * side + 0.5 * from_back,
            (_, false) => side + 0.5 * from_back / pairs as f32,
            (_, true) => side + 0.5 * from_back,
        };
        phase.fract()
    }

    /// How far the body travels while a foot is on the ground.
    pub fn contact_length(&self) -> f32 {
        self.speed * self.cycle * self.duty
    }
}
