//! Paths that arrive on time. A spring only nears its target, and a foot that never arrives slides.
//!
//! Each step follows the smoothest curve from the present state to the target. Stepping again continues the same
//! curve, so the result does not depend on the frame rate, and the target may move at any moment without a jolt.

use super::spring::{Linear, Sprung};

impl<T: Linear> Sprung<T> {
    /// Goes `dt` along the cubic that comes to rest at `target` in `seconds`.
    pub fn glide(&mut self, target: T, seconds: f32, dt: f32) {
        if dt >= seconds {
            *self = Self::at(target);
        } else if dt > 0.0 {
            let (t, gap, speed) = (dt / seconds, target - self.value, self.velocity);
            self.value = self.value + gap * (t * t * (3.0 - 2.0 * t)) + speed * (dt * (1.0 - t) * (1.0 - t));
            self.velocity = gap * (6.0 * t * (1.0 - t) / seconds) + speed * ((1.0 - t) * (1.0 - 3.0 * t));
        }
    }
}
