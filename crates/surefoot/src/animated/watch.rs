//! Follows an animation's foot from slice to slice, along the root's own axes.

use glam::Vec3;

use super::stride::Sighted;
use crate::gait::Spot;
use crate::math::{Ease, level, rotation};
use crate::motion::Motion;
use crate::rig::FootPose;

/// Smooths a velocity just enough that a pose which is held for a frame is not a stop.
const SMOOTHING: Ease = Ease::new(70.0, 70.0);
/// A foot's speed is remembered through the moment at which a swing turns round.
const STIRRING: Ease = Ease::new(1e3, 5.0);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    pub foot: FootPose,
    /// Whether it bears weight, where that is known.
    pub contact: Option<bool>,
    /// Over the last slice.
    pub velocity: Vec3,
    pub turn: f32,
    pub smoothed: Vec3,
    /// The most speed that it has lately had.
    pub stirring: f32,
}

impl Watch {
    pub fn at(foot: FootPose, contact: Option<bool>) -> Self {
        Self { foot, contact, ..Self::default() }
    }

    pub fn see(&mut self, dt: f32, foot: FootPose, contact: Option<bool>) {
        self.velocity = (foot.base - self.foot.base) / dt;
        self.turn = rotation::wrapped(foot.yaw - self.foot.yaw);
        self.smoothed = self.smoothed.lerp(self.velocity, SMOOTHING.step(0.0, 1.0, dt));
        self.stirring = STIRRING.step(self.stirring, self.smoothed.length().min(2.0), dt);
        (self.foot, self.contact) = (foot, contact);
    }

    /// The foot in the character's space, under hips whose middle is at `height`.
    pub fn sighted(&self, dt: f32, motion: &Motion, height: f32) -> Sighted {
        let (turn, foot) = (rotation::yaw(motion.yaw), &self.foot);
        let before = rotation::yaw(motion.yaw - motion.turn) * (foot.base - self.velocity * dt) - motion.travel;
        Sighted {
            spot: Spot { position: turn * foot.base, yaw: rotation::wrapped(motion.yaw + foot.yaw) },
            velocity: level(turn * foot.base - before) / dt,
            pitch: foot.tilt.pitch,
            hip: turn * foot.hip - Vec3::Y * height,
        }
    }
}
