//! The rate at which a host should play its walk or run.

use crate::math::curve::Ramp;
use crate::math::{Ease, Spring, Sprung};

const MIN_RATE: f32 = 0.5;
const MAX_RATE: f32 = 2.0;
const SPRING: Spring = Spring::critical(1.0);
/// The clip's speed is taken in at this rate while a foot is down.
const AVERAGING: Ease = Ease::new(4.0, 4.0);
/// Over these speeds of the clip and of the body, the one comes to be judged against the other.
const STRIDING: Ramp = Ramp { from: 0.15, to: 0.4 };
/// Steps should be this much quicker for each unit of slope, which shortens them to what a leg can reach.
const SLOPE_QUICKENING: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// Of the ground under the animation, at a rate of 1.
    clip_speed: f32,
    /// Of the suited rate over 1.
    excess: Sprung<f32>,
}

impl Pace {
    /// `shown` is how fast the animation takes a foot back that is down, at a rate of 1.
    pub(super) fn update(&mut self, dt: f32, shown: Option<f32>, speed: f32, slope: f32) {
        self.clip_speed = shown.map_or(self.clip_speed, |shown| AVERAGING.step(self.clip_speed, shown, dt));
        let rate = speed * (1.0 + SLOPE_QUICKENING * slope.abs()) / self.clip_speed.max(STRIDING.from);
        let excess = (rate.clamp(MIN_RATE, MAX_RATE) - 1.0) * STRIDING.at(speed.min(self.clip_speed));
        self.excess.follow(&SPRING.over(dt), excess);
    }

    pub fn suited(&self) -> f32 {
        (1.0 + self.excess.value).clamp(MIN_RATE, MAX_RATE)
    }
}
