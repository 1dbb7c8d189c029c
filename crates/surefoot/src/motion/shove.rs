//! The way that a shoved body goes from its root, and back.

use std::f32::consts::E;

use glam::Vec3;

use super::Wall;
use crate::math::{Spring, Sprung};

/// It goes out for about 0.3 s, by 0.11 m for each metre a second.
const SPRING: Spring = Spring::critical(0.53);
/// A shove takes about this long to tell.
const BLOW: f32 = 0.04;
/// Shoves add up to no more than this speed.
const MAX_SPEED: f32 = 4.5;
/// It stops this far from a wall.
const WALL_GAP: f32 = 0.22;
/// It is over under this distance and speed.
const OVER: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shove {
    /// Level, from where the body would be.
    pub offset: Sprung<Vec3>,
    /// The speed that has still to tell.
    pending: Vec3,
    pub is_active: bool,
}

impl Shove {
    /// Returns as much of a level `velocity` as the body takes.
    pub(super) fn add(&mut self, velocity: Vec3) -> Vec3 {
        // One that is far out already has the less to give.
        let going = self.offset.velocity + self.pending + self.offset.value * (E / (0.5 * SPRING.lag()));
        let taken = (going + velocity).clamp_length_max(MAX_SPEED.max(going.length())) - going;
        (self.pending, self.is_active) = (self.pending + taken, true);
        taken
    }

    /// Returns how far it goes in `dt`.
    pub(super) fn follow(&mut self, dt: f32, wall: Option<Wall>) -> Vec3 {
        let (before, told) = (self.offset.value, self.pending * (dt / BLOW).min(1.0));
        (self.offset.velocity, self.pending) = (self.offset.velocity + told, self.pending - told);
        if let Some(wall) = wall {
            let most = (wall.gap(Vec3::ZERO) - WALL_GAP).max(0.0) / (0.25 * SPRING.lag());
            self.offset.velocity += wall.normal * (-self.offset.velocity.dot(wall.normal) - most).max(0.0);
        }
        self.offset.follow(&SPRING.over(dt), Vec3::ZERO);
        if (self.offset.value.abs() + self.offset.velocity.abs() + self.pending.abs()).max_element() < OVER {
            *self = Self::default();
        }
        self.offset.value - before
    }

    /// The way that it is going.
    pub(super) fn velocity(&self) -> Vec3 {
        self.offset.velocity + self.pending
    }

    /// How far it will have gone in `seconds`, and its velocity then. On the way out it is not expected back, since
    /// the feet must catch it first.
    pub(super) fn coming(&self, seconds: f32) -> Sprung<Vec3> {
        let mut offset = Sprung { velocity: self.velocity(), ..self.offset };
        let (way, speed) = offset.velocity.normalize_and_length();
        let (out, rate) = (offset.value.dot(way), 2.0 / SPRING.lag());
        let turning = if out >= 0.0 && speed > 0.0 { speed / (rate * (speed + rate * out)) } else { f32::INFINITY };
        offset.follow(&SPRING.over(seconds.min(turning)), Vec3::ZERO);
        Sprung { value: offset.value - self.offset.value, ..offset }
    }
}
