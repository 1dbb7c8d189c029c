//! The flat foot that a real one rolls over.

use glam::Vec3;

use super::foothold::Foothold;
use crate::gait::Spot;
use crate::math::{Flight, Sprung, level, rotation};
use crate::motion::Shift;

/// Where the flat foot is and how it is moving.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Base {
    /// Level.
    pub path: Flight,
    pub height: Sprung<f32>,
    pub yaw: Sprung<f32>,
    pub normal: Sprung<Vec3>,
}

impl Base {
    pub fn on(hold: &Foothold) -> Self {
        Self {
            path: Flight { point: Sprung::at(level(hold.spot.position)), acceleration: Vec3::ZERO },
            height: Sprung::at(hold.spot.position.y),
            yaw: Sprung::at(hold.spot.yaw),
            normal: Sprung::at(hold.normal),
        }
    }

    pub fn position(&self) -> Vec3 {
        self.path.point.value.with_y(self.height.value)
    }

    pub fn spot(&self) -> Spot {
        Spot { position: self.position(), yaw: self.yaw.value }
    }

    pub fn move_to(&mut self, position: Vec3) {
        (self.path.point.value, self.height.value) = (level(position), position.y);
    }

    pub fn shift(&mut self, shift: &Shift) {
        self.move_to(shift.point(self.position()));
        self.path.point.velocity = level(shift.turn * self.path.point.velocity);
        self.yaw.value = shift.yaw(self.yaw.value);
        self.normal.value = shift.turn * self.normal.value;
    }

    /// `yaw`, counted the shorter way round from the foot's own.
    pub fn nearest_yaw(&self, yaw: f32) -> f32 {
        self.yaw.value + rotation::wrapped(yaw - self.yaw.value)
    }

    /// Goes straight to `hold`, to arrive in `seconds`.
    pub fn drop_to(&mut self, hold: &Foothold, seconds: f32, dt: f32) {
        self.path.point.glide(level(hold.spot.position), seconds, dt);
        self.height.glide(hold.spot.position.y, seconds, dt);
        self.turn_to(hold, seconds, dt);
    }

    pub fn turn_to(&mut self, hold: &Foothold, seconds: f32, dt: f32) {
        self.yaw.glide(self.nearest_yaw(hold.spot.yaw), seconds, dt);
        self.normal.glide(hold.normal, seconds, dt);
    }
}
