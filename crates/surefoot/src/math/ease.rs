//! Easing toward a target.

use super::trig;

/// Eases a value to its target, at one speed when rising and another when falling.
///
/// The result is the same at any frame rate.
///
/// ```
/// use surefoot::math::Ease;
///
/// let ease = Ease::new(10.0, 2.0);
/// assert!(ease.step(0.0, 1.0, 0.5) > 0.99);
/// assert!(ease.step(1.0, 0.0, 0.5) > 0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "AlphaInterpolate")]
pub struct Ease {
    rising: f32,
    falling: f32,
}

impl Ease {
    /// Speeds are per second: at 10, the gap shrinks by 63% in a tenth of a second. Zero holds the value still.
    pub const fn new(rising: f32, falling: f32) -> Self {
        Self { rising, falling }
    }

    /// Where `value` is after `dt` seconds of easing toward `target`.
    #[must_use]
    #[inline]
    pub fn step(&self, value: f32, target: f32, dt: f32) -> f32 {
        let speed = if target > value { self.rising } else { self.falling };
        let moves = value != target && speed > 0.0 && dt > 0.0 && target.is_finite();
        if moves { target + (value - target) * trig::decay(speed * dt) } else { value }
    }
}
