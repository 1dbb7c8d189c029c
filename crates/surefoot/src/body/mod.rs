//! The body over the feet: pelvis, lean and head.

mod follower;
mod head;
mod lean;
mod pelvis;
mod posing;

use glam::Vec3;

pub use follower::Follower;
use head::Head;
pub use lean::Lean;
use pelvis::Pelvis;
pub(crate) use posing::Posing;

use crate::feet::Feet;
use crate::gait::Drive;
use crate::math::{Sprung, rotation};
use crate::motion::Motion;
use crate::rig::Figure;
use crate::settings::BodyTuning;

/// The body stage.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pelvis: Pelvis,
    lean: Lean,
    head: Head,
}

impl Body {
    pub fn settled(motion: &Motion, figure: &Figure, drive: &Drive<'_>, feet: &Feet, tuning: &BodyTuning) -> Self {
        let mut body = Self { head: Head::at(motion), ..Self::default() };
        body.pelvis.update(f32::INFINITY, tuning, motion, figure, drive, feet);
        body
    }

    /// The root has risen by `rise`.
    pub fn stay_behind(&mut self, rise: f32) {
        self.pelvis.stay_behind(rise);
    }

    /// The legs have pulled the hips down by `drop` over `dt`.
    pub fn give_way(&mut self, drop: f32, dt: f32) {
        self.pelvis.give_way(drop, dt);
    }

    /// The height of the hips, and how fast it is changing.
    pub fn hips_height(&self, drive: &Drive<'_>) -> Sprung<f32> {
        let height = |lead: f32| drive.hips.height.ahead(lead) + self.pelvis.offset(lead, 1.0);
        Sprung { value: height(0.0), velocity: height(1.0) - height(0.0) }
    }

    pub fn update(
        &mut self,
        dt: f32,
        motion: &Motion,
        figure: &Figure,
        drive: &Drive<'_>,
        feet: &Feet,
        tuning: &BodyTuning,
    ) {
        self.pelvis.update(dt, tuning, motion, figure, drive, feet);
        let to_own = rotation::yaw(-motion.yaw);
        let push = if motion.air.airborne { Vec3::ZERO } else { motion.acceleration() };
        self.lean.follow(to_own * motion.velocity, to_own * push, tuning, dt);
    }

    /// `toward` is the way from the head to something to look at.
    pub fn update_head(&mut self, dt: f32, motion: &Motion, toward: Option<Vec3>, tuning: &BodyTuning) {
        self.head.update(dt, motion, self.pelvis.slope.value, toward, tuning);
    }
}
