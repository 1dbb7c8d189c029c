//! The height of an animated sole: never under the ground, on it while planted, and clear of it while moving.

use crate::math::Sprung;
use crate::math::curve::{smoothstep, soft_max};

/// A striding foot is kept this high, once it moves over the ground at these speeds.
const CLEARANCE: f32 = 0.022;
const SCUFFING: (f32, f32) = (0.1, 0.6);
/// That floor sets in over this share of its height.
const ROUNDING: f32 = 0.6;
/// A foot that was held down leaves the ground at up to this speed, and is back with its animation in this time, and
/// this much more for each unit that it was held down by, up to this depth.
const LEAVING_SPEED: f32 = 0.35;
const CATCHING_UP: (f32, f32) = (0.07, 2.0);
const MOST_HELD: f32 = 0.1;
/// It leaves no faster than would close the gap in this long.
const QUICKEST: f32 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lift {
    pub shown: Sprung<f32>,
    /// From the animation's height, and the seconds in which that is made up.
    offset: Sprung<f32>,
    catching_up: f32,
}

impl Lift {
    /// The height for an animated foot at `height`, which scuffs if it has any `speed`.
    pub fn wished(height: f32, speed: f32) -> f32 {
        let floor = CLEARANCE * smoothstep(SCUFFING.0, SCUFFING.1, speed);
        soft_max(height, floor, ROUNDING * floor)
    }

    pub fn at(height: f32) -> Self {
        Self { shown: Sprung::at(height), ..Self::default() }
    }

    /// It is about to follow a `wished` height that it is not at.
    pub fn release(&mut self, wished: Sprung<f32>) {
        let value = self.shown.value - wished.value;
        let leaving = if value < 0.0 { LEAVING_SPEED.min(-value / QUICKEST + wished.velocity) } else { 0.0 };
        self.offset = Sprung { value, velocity: self.shown.velocity.max(leaving) - wished.velocity };
        self.catching_up = CATCHING_UP.0 + CATCHING_UP.1 * value.abs().min(MOST_HELD);
    }

    pub fn follow(&mut self, wished: f32, dt: f32) {
        self.offset.glide(0.0, self.catching_up, dt);
        self.catching_up -= dt;
        let value = (wished + self.offset.value).max(wished.min(CLEARANCE).min(self.shown.value + LEAVING_SPEED * dt));
        self.shown = Sprung { value, velocity: (value - self.shown.value) / dt };
    }

    /// Comes down to the ground, to arrive `seconds` after the start of the slice.
    pub fn settle(&mut self, seconds: f32, dt: f32) {
        // The cubic would overshoot into the ground from any faster a fall.
        self.shown.velocity = self.shown.velocity.max(-3.0 * self.shown.value / seconds.max(1e-3));
        self.shown.glide(0.0, seconds, dt);
    }
}
