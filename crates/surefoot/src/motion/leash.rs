//! Lets the body follow a root that moves as no body could.
//!
//! Whatever a body could do is followed exactly. The rest becomes an offset, which a spring takes up and a leash bounds.

use glam::Vec3;

use crate::math::{Spring, Sprung};

/// The root's acceleration is followed exactly up to this. People reach 8 m/s² in their sharpest moves.
const EASY_ACCELERATION: f32 = 9.0;
const SPRING: Spring = Spring::critical(1.2);
/// The most that the spring adds to that, and that the body brakes at for a wall. Only the leash's end pulls harder.
const MAX_ACCELERATION: f32 = 30.0;
/// An offset and a slip that are both under this are over, which saves their sums.
const SETTLED: f32 = 1e-5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leash {
    pub length: f32,
    /// From the root to the body, and the body's own velocity. Both are level.
    pub offset: Vec3,
    pub velocity: Vec3,
    root_velocity: Vec3,
}

impl Leash {
    pub fn moving(velocity: Vec3) -> Self {
        Self { velocity, root_velocity: velocity, ..Self::default() }
    }

    /// The root has gone by `travel` in `dt`, and is taken to move at `velocity`. Returns how far the body goes.
    pub fn follow(&mut self, dt: f32, travel: Vec3, velocity: Vec3, length: f32) -> Vec3 {
        let change = velocity - self.root_velocity;
        let slip = self.slip() - (change - change.clamp_length_max(EASY_ACCELERATION * dt));
        let (before, drift) = (self.offset, velocity * dt - travel);
        *self = Self { length, ..Self::moving(velocity) };
        if (before + drift).abs().max(slip.abs()).max_element() < SETTLED {
            return travel - before;
        }
        let mut pulled = Sprung { value: before, velocity: slip };
        pulled.follow(&SPRING.over(dt), Vec3::ZERO);
        let mut eased = slip + (pulled.velocity - slip).clamp_length_max(MAX_ACCELERATION * dt);

        // An even braking that just stops the slip at the end of the leash is the gentlest that can.
        let (way, speed) = (slip.normalize_or_zero(), slip.length());
        let along = before.dot(way);
        let room = (length * length - before.length_squared() + along * along).max(0.0).sqrt() - along;
        let braking = speed * speed / (2.0 * room).max(1e-6);
        if braking > EASY_ACCELERATION {
            eased -= way * (eased.dot(way) - (speed - braking * dt).max(0.0)).max(0.0);
        }
        self.offset = (before + drift + 0.5 * (slip + eased) * dt).clamp_length_max(length);
        self.velocity = velocity + eased;
        travel + self.offset - before
    }

    /// Brakes for a wall with this `normal`, which leaves the body `room` to go on. Returns how far that holds it back.
    pub fn stop_short(&mut self, dt: f32, normal: Vec3, room: f32) -> Vec3 {
        let excess = (-self.velocity.dot(normal) - (2.0 * MAX_ACCELERATION * room.max(0.0)).sqrt()).max(0.0);
        let before = self.offset;
        self.velocity += normal * excess;
        self.offset = (before + normal * (excess * dt).max(-room)).clamp_length_max(self.length);
        self.offset - before
    }

    /// The body's velocity against the root.
    #[inline]
    pub fn slip(&self) -> Vec3 {
        self.velocity - self.root_velocity
    }

    /// How far the offset will have changed in `seconds`, and how fast it will be changing, if the root goes on as it is.
    #[inline]
    pub fn closing(&self, seconds: f32) -> Sprung<Vec3> {
        if self.offset == Vec3::ZERO {
            return Sprung::default();
        }
        let mut offset = Sprung { value: self.offset, velocity: self.slip() };
        offset.follow(&SPRING.over(seconds), Vec3::ZERO);
        Sprung { value: offset.value.clamp_length_max(self.length) - self.offset, ..offset }
    }
}
