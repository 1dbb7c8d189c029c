//! Cadence, duty and phases, from speed and leg length.

use super::stride::{Going, Legs, Stride};
use crate::math::STANDARD_LEG;
use crate::settings::{Settings, Tuning};

/// The timing of a steady gait: a walk or a run on two legs, a walk, a trot or a gallop on four, and on more a wave
/// that quickens into two alternating sets.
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
    ///
    /// Four legs are taken to be a horse's and more to be an insect's. A rig whose legs have less range steps quicker.
    pub fn new(speed: f32, leg_length: f32, legs: usize) -> Self {
        let tempo = (leg_length / STANDARD_LEG).max(1e-12).sqrt();
        let speed = speed.abs() / tempo;
        let gait = Tuning::new(&Settings::default(), 1.0).gait;
        let (run, gallop) = (f32::from(speed > gait.run_speed), f32::from(speed > gait.gallop_speed));
        let going = Going { speed, run, gallop, settled: 1.0, ..Going::default() };
        Self { stride: Stride::new(&going, &Legs::usual(legs), &gait), tempo }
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
