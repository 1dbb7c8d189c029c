//! Inertialization: a value follows its target exactly, and any jump of the target dies away instead of showing.

use super::spring::{Linear, Spring, Sprung};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Eased<T> {
    pub shown: Sprung<T>,
    offset: Sprung<T>,
    /// Whether the target has just jumped. Its new velocity is known only a step later.
    fresh: bool,
    is_easing: bool,
}

impl<T: Linear> Eased<T> {
    pub fn at(value: T) -> Self {
        Self { shown: Sprung::at(value), offset: Sprung::default(), fresh: false, is_easing: false }
    }

    /// Gives the value to show after `dt`. A jump dies away on `spring`.
    #[inline(always)]
    pub fn follow(&mut self, spring: Spring, dt: f32, target: T, jumped: bool) -> T {
        if jumped || self.is_easing {
            self.ease(spring, dt, target, jumped);
        }
        let value = target + self.offset.value;
        self.shown = Sprung { value, velocity: (value - self.shown.value) * dt.recip() };
        value
    }

    fn ease(&mut self, spring: Spring, dt: f32, target: T, jumped: bool) {
        if jumped {
            self.offset = Sprung { value: self.shown.ahead(dt) - target, velocity: self.shown.velocity };
        } else {
            if self.fresh {
                let last_target = self.shown.value - self.offset.value;
                self.offset.velocity = self.offset.velocity - (target - last_target) * dt.recip();
            }
            self.offset.settle(spring, dt, T::default());
        }
        (self.fresh, self.is_easing) = (jumped, jumped || !self.offset.rests_at(T::default()));
        if !self.is_easing {
            self.offset = Sprung::default();
        }
    }
}
