//! Lets the body turn after a root that turns as no body could.

use crate::math::trig;

/// A turn at up to this many radians a second is followed exactly.
const EASY_RATE: f32 = 3.5;
/// Any lag is made up at this share of it a second, within these limits.
const CLOSING: f32 = 16.0;
const MAX_RATE: f32 = 9.5;
const MAX_ACCELERATION: f32 = 110.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turning {
    /// From the root's facing to the body's.
    pub offset: f32,
    pub rate: f32,
}

impl Turning {
    /// The root has turned by `turn` in `dt`, and is taken to turn at `rate`. Returns how far the body does.
    pub fn follow(&mut self, dt: f32, turn: f32, rate: f32, leash: f32) -> f32 {
        let easy = rate.clamp(-EASY_RATE, EASY_RATE);
        let lag = turn - self.offset - easy * dt;
        let wished = (easy + lag * (1.0 - trig::decay(CLOSING * dt)) / dt).clamp(-MAX_RATE, MAX_RATE);
        let rate = wished.clamp(self.rate - MAX_ACCELERATION * dt, self.rate + MAX_ACCELERATION * dt);
        let offset = (self.offset + rate * dt - turn).clamp(-leash, leash);
        let own = turn + offset - self.offset;
        *self = Self { offset, rate };
        own
    }
}
