//! A value that is exactly what is asked of it, until that would take too much acceleration.

use super::Sprung;

/// It plans to brake with this share of its limit, which leaves some for a target that moves.
const BRAKING: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limiter {
    pub shown: Sprung<f32>,
    pub asked: f32,
}

impl Limiter {
    pub fn at(value: f32) -> Self {
        Self { shown: Sprung::at(value), asked: value }
    }

    /// It brakes in time not to pass `floor`. An infinite `dt` settles at once.
    #[inline]
    pub fn follow(&mut self, dt: f32, asked: f32, max_acceleration: f32, floor: f32) {
        if dt.is_infinite() {
            *self = Self::at(asked);
            return;
        }
        let stoppable = |gap: f32| (2.0 * BRAKING * max_acceleration * gap.abs()).sqrt();
        let Sprung { value, velocity } = self.shown;
        let (behind, exact) = (std::mem::replace(&mut self.asked, asked) - value, (asked - value) / dt);
        let excess = (behind.abs() / dt - stoppable(behind)).max(0.0).copysign(behind);
        // The floor is a hard stop, so the way that this very step goes is counted too.
        let half_step = 0.5 * BRAKING * max_acceleration * dt;
        let wished =
            (exact - excess).max(half_step - (stoppable(value - floor).powi(2) + half_step * half_step).sqrt());
        let velocity = wished.clamp(velocity - max_acceleration * dt, velocity + max_acceleration * dt);
        self.shown =
            Sprung { value: if velocity == exact { asked } else { (value + velocity * dt).max(floor) }, velocity };
    }

    /// How far it is from what is asked.
    pub fn lag(&self) -> f32 {
        self.shown.value - self.asked
    }
}
