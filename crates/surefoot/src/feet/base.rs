//! The flat foot that a real one rolls over.

use glam::Vec3;

use super::fit::MIN_RISER;
use super::foothold::Foothold;
use crate::gait::Spot;
use crate::math::{Sprung, level, rotation};
use crate::motion::Shift;

/// Where the flat foot is and how it is moving.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Base {
    /// Level.
    pub place: Sprung<Vec3>,
    pub height: Sprung<f32>,
    pub yaw: Sprung<f32>,
    pub normal: Sprung<Vec3>,
}

impl Base {
    pub fn on(hold: &Foothold) -> Self {
        Self {
            place: Sprung::at(level(hold.spot.position)),
            height: Sprung::at(hold.spot.position.y),
            yaw: Sprung::at(hold.spot.yaw),
            normal: Sprung::at(hold.normal),
        }
    }

    pub fn position(&self) -> Vec3 {
        self.place.value.with_y(self.height.value)
    }

    pub fn spot(&self) -> Spot {
        Spot { position: self.position(), yaw: self.yaw.value }
    }

    pub fn move_to(&mut self, position: Vec3) {
        (self.place.value, self.height.value) = (level(position), position.y);
    }

    /// Moves it out of the ground, and stops it going back in.
    pub fn push(&mut self, push: Vec3) {
        let way = level(push).normalize_or_zero();
        self.move_to(self.position() + push);
        self.place.velocity -= way * self.place.velocity.dot(way).min(0.0);
        if push.y > 0.0 {
            self.height.velocity = self.height.velocity.max(0.0);
        }
    }

    pub fn shift(&mut self, shift: &Shift) {
        self.move_to(shift.point(self.position()));
        self.place.velocity = level(shift.turn * self.place.velocity);
        self.yaw.value = shift.yaw(self.yaw.value);
        self.normal.value = shift.turn * self.normal.value;
    }

    /// `yaw`, counted the shorter way round from the foot's own.
    pub fn nearest_yaw(&self, yaw: f32) -> f32 {
        self.yaw.value + rotation::wrapped(yaw - self.yaw.value)
    }

    /// Whether it must go on before it comes down to `hold`, so as to miss the tread above.
    pub fn is_over_edge(&self, hold: &Foothold) -> bool {
        let way = hold.spot.position - self.position();
        -way.y > 2.0 * MIN_RISER && level(way).length() > MIN_RISER
    }

    /// Goes straight to `hold`, to arrive in `seconds`.
    pub fn drop_to(&mut self, hold: &Foothold, seconds: f32, dt: f32) {
        self.place.glide(level(hold.spot.position), seconds, dt);
        self.height.glide(hold.spot.position.y, seconds, dt);
        self.turn_to(hold, seconds, dt);
    }

    /// The same among edges. In `haste`, from 0 to 1, it rises first and is stopped from overshooting.
    pub fn step_to(&mut self, hold: &Foothold, haste: f32, seconds: f32, dt: f32) {
        let (way, speed) = self.place.velocity.normalize_and_length();
        let excess = speed - 3.0 * (hold.spot.position - self.position()).dot(way).max(0.0) / seconds;
        self.place.velocity -= way * excess.max(0.0) * haste;
        let rising = seconds * (1.0 - 0.5 * haste * f32::from(hold.spot.position.y > self.height.value));
        self.place.glide(level(hold.spot.position), seconds, dt);
        self.height.glide(hold.spot.position.y, rising.max(dt), dt);
        self.turn_to(hold, seconds, dt);
    }

    pub fn turn_to(&mut self, hold: &Foothold, seconds: f32, dt: f32) {
        self.yaw.glide(self.nearest_yaw(hold.spot.yaw), seconds, dt);
        self.normal.glide(hold.normal, seconds, dt);
    }
}
