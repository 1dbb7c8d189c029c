//! A change of gait at a speed.

use crate::math::{Spring, Sprung};

/// One gait turns into the next over about one step.
const SPRING: Spring = Spring::critical(2.5);
/// The speed is this share higher on the way up than on the way down, so that one speed gives one gait.
const HYSTERESIS: f32 = 0.05;
/// A change is as good as over when this share of it is left.
const SETTLED: f32 = 2e-3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gear {
    engaged: bool,
    last_speed: f32,
    share: Sprung<f32>,
}

impl Gear {
    pub fn is_settled(&self) -> bool {
        (self.share.value - f32::from(self.engaged)).abs() < SETTLED
    }

    /// How far it is into the faster gait, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.share.value.clamp(0.0, 1.0)
    }

    pub fn update(&mut self, dt: f32, speed: f32, threshold: f32) {
        let threshold = threshold * if self.engaged { 1.0 - HYSTERESIS } else { 1.0 };
        let before = std::mem::replace(&mut self.last_speed, speed);
        let mut since = dt;
        if self.engaged != (speed > threshold) {
            // The change is timed inside the frame.
            since *= ((speed - threshold).abs() / (speed - before).abs().max(1e-6)).min(1.0);
            self.share.follow(&SPRING.over(dt - since), f32::from(self.engaged));
            self.engaged = !self.engaged;
        }
        self.share.settle(SPRING, since, f32::from(self.engaged));
    }
}
