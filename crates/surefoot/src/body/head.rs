//! The head: it trails the body, holds its gaze level, and looks into turns.

use glam::{Quat, Vec3};

use super::follower::Trail;
use crate::math::curve::soft_min;
use crate::math::{RotationSpring, Spring, level, rotation, trig};
use crate::motion::Motion;
use crate::settings::BodyTuning;

/// The farthest that the head is thrown from its place. The limit sets in over most of that.
const MOST_TRAIL: f32 = 0.08;
const TRAIL_ROUNDING: f32 = 0.7 * MOST_TRAIL;
/// The farthest that it turns from the chest, and looks up or down.
const MOST_TURN: f32 = 1.3;
const MOST_NOD: f32 = 0.8;
/// The eyes lead the body into a turn by this long, and by no more than this angle.
const GAZE_LEAD: f32 = 0.22;
const MOST_GAZE_LEAD: f32 = 0.6;
/// The gaze's spring is told of this share of the body's rate of turning, and trails by the rest.
const KEEPING_UP: f32 = 0.5;

/// A head that moves and turns by less than this in a second is still.
const STILL: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Head {
    trail: Trail,
    gaze: RotationSpring,
    /// The nod that it last made for.
    nod: f32,
    /// The rotation vector of a column of unit height whose top is thrown as the head is.
    pub thrown: Vec3,
}

impl Head {
    pub fn at(motion: &Motion, nod: f32) -> Self {
        Self {
            trail: Trail::moving(motion.velocity),
            gaze: RotationSpring::at((rotation::yaw(motion.yaw) * rotation::about(Vec3::X, nod)).to_array()),
            ..Self::default()
        }
    }

    /// `toward` is the way to something to look at. With none, it looks down by `nod`.
    pub fn update(&mut self, dt: f32, motion: &Motion, nod: f32, toward: Option<Vec3>, tuning: &BodyTuning) {
        let rates = Vec3::from(self.gaze.velocity).length_squared() + self.trail.offset.velocity.length_squared();
        let is_still = rates + motion.yaw_rate.value.powi(2) + (nod - self.nod).powi(2) < STILL * STILL;
        if is_still && toward.is_none() && motion.schedule.due.is_none() {
            return;
        }
        self.trail.step(Spring::new(tuning.head_frequency, tuning.head_damping), motion.velocity, dt);
        let (way, distance) = self.trail.offset.value.normalize_and_length();
        self.thrown = Vec3::Y.cross(way) * soft_min(distance, MOST_TRAIL, TRAIL_ROUNDING) * tuning.head_trail;
        self.nod = nod;
        let (turn, nod) = match toward {
            Some(toward) => {
                let (turn, most) = turn_toward(toward, motion.yaw, MOST_TURN);
                (turn.clamp(-most, most), trig::atan2(-toward.y, level(toward).length()).clamp(-MOST_NOD, MOST_NOD))
            }
            None => {
                let lead =
                    (motion.yaw_rate.value * GAZE_LEAD + motion.turn_to_come()).clamp(-MOST_GAZE_LEAD, MOST_GAZE_LEAD);
                (lead, nod)
            }
        };
        let target = rotation::yaw(motion.yaw + turn) * rotation::about(Vec3::X, nod);
        let spring = Spring::new(tuning.head_turn_frequency, tuning.head_damping.sqrt());
        self.gaze.step(spring, target.to_array(), Some([0.0, KEEPING_UP * motion.yaw_rate.value, 0.0]), dt);
    }

    /// The rotation vector that takes the chest to the gaze, along the chest's axes.
    pub fn turn_from(&self, chest: Quat) -> Vec3 {
        rotation::to_vector(chest.conjugate() * Quat::from_array(self.gaze.value)).clamp_length_max(MOST_TURN)
    }
}

/// The turn from `yaw` to `way`, and how much of a turn is allowed there, up to `limit`.
pub(super) fn turn_toward(way: Vec3, yaw: f32, limit: f32) -> (f32, f32) {
    let turn = rotation::wrapped(rotation::yaw_of(way) - yaw);
    // It gives up on what is behind, so it does not whip round when that passes from side to side.
    (turn, limit.min(2.0 * (std::f32::consts::PI - turn.abs())))
}
