//! Paths that arrive on time. A spring only nears its target, and a foot that never arrives slides.
//!
//! Each step follows the smoothest curve from the present state to the target. Stepping again continues the same
//! curve, so the result does not depend on the frame rate, and the target may move at any moment without a jolt.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;

use super::Sprung;

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Sprung<T> {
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

/// A point whose acceleration is continuous too.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flight {
    pub point: Sprung<Vec3>,
    pub acceleration: Vec3,
}

impl Flight {
    /// Goes `dt` along the quintic that comes to rest at `target` in `seconds`, braking at `last_acceleration`.
    pub fn glide(&mut self, target: Vec3, last_acceleration: Vec3, seconds: f32, dt: f32) {
        if dt >= seconds {
            *self = Self { point: Sprung::at(target), acceleration: Vec3::ZERO };
        } else if dt > 0.0 {
            let (t, gap, speed) = (dt / seconds, target - self.point.value, self.point.velocity * seconds);
            let (first, last) =
                (self.acceleration * (0.5 * seconds * seconds), last_acceleration * (0.5 * seconds * seconds));
            let cubic = gap * 10.0 - speed * 6.0 - first * 3.0 + last;
            let quartic = gap * -15.0 + speed * 8.0 + first * 3.0 - last * 2.0;
            let quintic = gap * 6.0 - speed * 3.0 - first + last;
            self.point.value += (speed + (first + (cubic + (quartic + quintic * t) * t) * t) * t) * t;
            self.point.velocity =
                (speed + (first * 2.0 + (cubic * 3.0 + (quartic * 4.0 + quintic * (5.0 * t)) * t) * t) * t) / seconds;
            self.acceleration =
                (first * 2.0 + (cubic * 6.0 + (quartic * 12.0 + quintic * (20.0 * t)) * t) * t) / (seconds * seconds);
        }
    }
}
