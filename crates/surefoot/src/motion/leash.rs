//! Lets the body follow a root that moves as no body could.
//!
//! Whatever a body could do is followed exactly. The rest becomes an offset, which a spring takes up and a leash bounds.

use glam::Vec3;

use crate::math::{Spring, Sprung};

/// How the body follows the root, in place or in facing.
pub(super) struct Following {
    /// The root's acceleration is followed exactly up to this.
    pub easy_acceleration: f32,
    pub spring: Spring,
    /// The most that the spring adds to that. Only the end of the leash pulls harder.
    pub max_acceleration: f32,
}

/// People reach 8 m/s² in their sharpest moves.
pub(super) const PLACE: Following =
    Following { easy_acceleration: 9.0, spring: Spring::critical(1.2), max_acceleration: 30.0 };

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leash {
    /// From the root to the body.
    pub offset: Vec3,
    /// The body's own.
    pub velocity: Vec3,
    root_velocity: Vec3,
}

impl Leash {
    pub fn moving(velocity: Vec3) -> Self {
        Self { offset: Vec3::ZERO, velocity, root_velocity: velocity }
    }

    /// The root has gone by `travel` in `dt`, and is taken to move at `velocity`. Returns how far the body goes.
    pub fn follow(&mut self, dt: f32, travel: Vec3, velocity: Vec3, length: f32, following: &Following) -> Vec3 {
        let change = velocity - std::mem::replace(&mut self.root_velocity, velocity);
        let unfollowed = change - change.clamp_length_max(following.easy_acceleration * dt);
        let (before, slip) = (self.offset, self.velocity - (velocity - change) - unfollowed);
        let mut pulled = Sprung { value: before, velocity: slip };
        pulled.follow(&following.spring.over(dt), Vec3::ZERO);
        let mut eased = slip + (pulled.velocity - slip).clamp_length_max(following.max_acceleration * dt);

        // An even braking that just stops the slip at the end of the leash is the gentlest that can.
        let (way, speed) = slip.normalize_and_length();
        let along = before.dot(way);
        let room = (length * length - before.length_squared() + along * along).max(0.0).sqrt() - along;
        let braking = speed * speed / (2.0 * room).max(1e-6);
        if braking > following.easy_acceleration {
            eased -= way * (eased.dot(way) - (speed - braking * dt).max(0.0)).max(0.0);
        }

        self.offset = (before + (velocity + 0.5 * (slip + eased)) * dt - travel).clamp_length_max(length);
        self.velocity = velocity + eased;
        travel + self.offset - before
    }

    /// Brakes for a wall with this `normal`, which leaves the body `room` to go on. Returns how far that holds it back.
    pub fn stop_short(&mut self, dt: f32, normal: Vec3, room: f32, length: f32) -> Vec3 {
        let excess = (-self.velocity.dot(normal) - (2.0 * PLACE.max_acceleration * room.max(0.0)).sqrt()).max(0.0);
        let before = self.offset;
        self.velocity += normal * excess;
        self.offset = (before + normal * (excess * dt).max(-room)).clamp_length_max(length);
        self.offset - before
    }

    /// How far the offset will have changed in `seconds`, if the root goes on as it is going.
    pub fn closing(&self, seconds: f32, length: f32, following: &Following) -> Sprung<Vec3> {
        let mut offset = Sprung { value: self.offset, velocity: self.velocity - self.root_velocity };
        offset.follow(&following.spring.over(seconds), Vec3::ZERO);
        Sprung { value: offset.value.clamp_length_max(length) - self.offset, ..offset }
    }
}
