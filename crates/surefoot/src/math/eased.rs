//! Inertialization: a value follows its target exactly, and any jump of the target dies away instead of showing.

use std::ops::{Add, Mul, Sub};

use super::spring::{SpringStep, Sprung};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Eased<T> {
    pub shown: Sprung<T>,
    offset: Sprung<T>,
    /// Whether the target has just jumped. Its new velocity is known only a step later.
    fresh: bool,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Eased<T> {
    pub fn at(value: T) -> Self {
        Self { shown: Sprung::at(value), offset: Sprung::default(), fresh: false }
    }

    /// Gives the value to show at the end of `step`.
    #[inline]
    pub fn follow(&mut self, step: &SpringStep, target: T, jumped: bool) -> T {
        let rate = step.dt.recip();
        if jumped {
            self.offset = Sprung { value: self.shown.ahead(step.dt) - target, velocity: self.shown.velocity };
        } else {
            if self.fresh {
                let last_target = self.shown.value - self.offset.value;
                self.offset.velocity = self.offset.velocity - (target - last_target) * rate;
            }
            self.offset.follow(step, T::default());
        }
        let value = target + self.offset.value;
        (self.shown, self.fresh) = (Sprung { value, velocity: (value - self.shown.value) * rate }, jumped);
        value
    }
}
