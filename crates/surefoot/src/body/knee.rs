//! Keeps a knee from snapping, whatever is asked of it. Smoothness comes before contact, so the foot gives way.

use glam::Vec3;

use crate::math::{Sprung, trig};

/// In radians a second squared: about twice a sprinter's sharpest.
const MAX_ACCELERATION: f32 = 1000.0;
/// It plans to brake with this share of that, which leaves some for a target that moves.
const BRAKING: f32 = 0.6;

/// The bend of a leg, as if it had two equal bones. Within its limit it is exactly what is asked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Knee {
    bend: Sprung<f32>,
    asked: f32,
    /// What that adds to the distance from hip to ankle.
    lengthening: f32,
}

impl Knee {
    /// A leg of `length` is asked to span `distance`. An infinite `dt` settles at once.
    pub fn follow(&mut self, dt: f32, distance: f32, length: f32) {
        let extension = (distance / length).min(1.0);
        let asked = 2.0 * trig::acos(extension);
        let before = std::mem::replace(&mut self.asked, asked);
        if dt.is_infinite() {
            *self = Self { bend: Sprung::at(asked), asked, lengthening: 0.0 };
            return;
        }
        let stoppable = |angle: f32| (2.0 * BRAKING * MAX_ACCELERATION * angle.abs()).sqrt();
        let behind = before - self.bend.value;
        let exact = (asked - self.bend.value) / dt;
        let excess = (behind.abs() / dt - stoppable(behind)).max(0.0).copysign(behind);
        let wished = (exact - excess).max(-stoppable(self.bend.value));
        let rate = wished.clamp(self.bend.velocity - MAX_ACCELERATION * dt, self.bend.velocity + MAX_ACCELERATION * dt);
        let value = if rate == exact { asked } else { (self.bend.value + rate * dt).max(0.0) };
        self.bend = Sprung { value, velocity: rate };
        self.lengthening = if value == asked { 0.0 } else { (trig::cos(0.5 * value) - extension) * length };
    }

    pub fn apply(&self, hip: Vec3, ankle: Vec3, length: f32) -> Vec3 {
        if self.lengthening == 0.0 {
            return ankle;
        }
        let (way, distance) = (ankle - hip).normalize_and_length();
        hip + way * (distance.min(length) + self.lengthening)
    }
}
