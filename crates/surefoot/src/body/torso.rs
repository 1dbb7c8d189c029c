//! Turns the back, the chest and the head on a pelvis that has been placed.

use glam::{Quat, Vec3};

use super::corrector::{BasePose, Corrector};
use super::lean::LIMIT_ROUNDING;
use super::staged::Staged;
use crate::gait::{Carriage, hold_arms};
use crate::math::curve::soft_cap;
use crate::math::{Frame, rotation};
use crate::rig::{Bone, turn_chain};
use crate::skeleton::Pose;

/// The share of a warped turn of the hips that the chest takes.
const CHEST_FOLLOWS_HIPS: f32 = 0.75;
/// Half of a turn that is only rounding.
const MIN_TURN: f32 = 1e-6;
/// The share of the turn from the animated head to the chest that the neck takes.
const NECK_SHARE: f32 = 0.5;

/// A host's head is raised by this share of a stoop that is added to it.
const LEVELLING: f32 = 0.85;

impl Corrector<'_> {
    /// The pelvis has this `rotation`, having been given this `turn`.
    pub(super) fn write_torso(&self, model: &Frame, rotation: Quat, turn: Quat, pose: &mut Pose) {
        match self.base {
            BasePose::Gait(carriage) => self.turn_relaxed(carriage, turn, pose),
            _ => self.turn_animated(model, rotation, turn, pose),
        }
    }

    /// Joints at rest have known axes, which saves reading the pose.
    fn turn_relaxed(&self, carriage: &Carriage, turn: Quat, pose: &mut Pose) {
        let Staged { figure, tuning, body, .. } = self.staged;
        let (back, torso) = figure.spine.split_at(figure.trunk.back_joints());
        turn_chain(back, pose, self.offset.bend, Bone::set);
        let mut base = turn * self.staged.rotation;
        if self.offset.bend != Vec3::ZERO {
            base *= rotation::from_vector(self.offset.bend);
        }
        let chest = if torso.is_empty() {
            base
        } else {
            self.staged.chest(body.lean.twist(), carriage.chest_turn(&tuning.body))
        };
        turn_chain(torso, pose, rotation::to_vector(base.conjugate() * chest), Bone::set);
        self.staged.write_head(
            chest,
            [1.0; 2],
            Vec3::X * carriage.neck_pitch(figure.trunk.neck_reach),
            pose,
            Bone::set,
        );
    }

    /// The chest stays where the animation has it, but for any lean.
    fn turn_animated(&self, model: &Frame, rotation: Quat, turn: Quat, pose: &mut Pose) {
        let figure = self.staged.figure;
        let (back, torso) = figure.spine.split_at(figure.trunk.back_joints());
        let (facing, bend) = (self.staged.rotation, rotation::yaw(self.offset.bend.y));
        // The chest twists toward the travel only as far as the clips do not go that way themselves.
        let most = self.staged.tuning.body.max_twist;
        let twist = soft_cap(self.offset.yaw * CHEST_FOLLOWS_HIPS, most, LIMIT_ROUNDING * most);
        let Staged { tuning, body, aiming, .. } = self.staged;
        let posed = || if body.posture.is_active { facing * rotation::from_vector(body.posture.turn) } else { facing };
        let (chest, gaze, throw) = match (self.base, self.leaning()) {
            (BasePose::Graph { held: 0.0, .. }, _) => (self.staged.chest(twist, Vec3::ZERO), 1.0, 1.0),
            (BasePose::Graph { held, .. }, _) => {
                let free = 1.0 - held;
                (rotation::mix(facing, self.staged.chest(twist, Vec3::ZERO), free), self.looking.max(free), free)
            }
            (_, 0.0) => (posed(), self.looking, 0.0),
            (_, share) => {
                // The host's own stance may be turned, and its chest stays turned with it.
                let twist = self.staged.body.lean.twist();
                let leant = Staged { yaw: self.staged.motion.yaw, ..self.staged }.chest(twist, Vec3::ZERO);
                (rotation::mix(posed(), leant, share), self.looking.max(share), share)
            }
        };
        let base = bend * turn * facing;
        let known = (figure.anatomy.pelvis, rotation);
        turn_evenly(back, model, known, pose, bend);
        turn_evenly(torso, model, known, pose, chest * base.conjugate());
        let chest = if torso.is_empty() { base } else { chest };
        if let Some(bone) = figure.head.as_ref().filter(|_| self.looking > 0.0) {
            // The gaze is added to a head that faces as the chest does.
            let to_chest = rotation::to_vector(chest * bone.attitude(pose, model).conjugate()) * self.looking;
            let neck = rotation::from_vector(to_chest * if figure.neck.is_empty() { 0.0 } else { NECK_SHARE });
            turn_evenly(&figure.neck, model, known, pose, neck);
            turn_evenly(
                std::slice::from_ref(bone),
                model,
                known,
                pose,
                rotation::from_vector(to_chest) * neck.conjugate(),
            );
        }
        if gaze > 0.0 {
            self.staged.write_head(chest, [gaze, throw], Vec3::ZERO, pose, Bone::rotate);
        }
        let free = (1.0 - aiming) * (1.0 - self.base.held());
        if body.posture.is_active && gaze < 1.0 && !self.base.is_own() {
            let nod = Vec3::X * (body.posture.head_pitch - LEVELLING * body.posture.turn.x) * (1.0 - gaze) * free;
            turn_chain(&figure.neck, pose, nod * NECK_SHARE, Bone::rotate);
            figure.head.iter().for_each(|head| head.turn(pose, nod * (1.0 - NECK_SHARE)));
        }
        let weight = if self.base.is_own() { 1.0 } else { self.staged.weight() };
        hold_arms(figure, &tuning.body, body.posture.turn.x, free * weight, pose);
    }
}

/// Shares a turn in the space of `model` along a chain, so that its end is turned by exactly that. One joint's
/// rotation in that space is `known`.
#[inline]
pub(super) fn turn_evenly(chain: &[Bone], model: &Frame, mut known: (usize, Quat), pose: &mut Pose, turn: Quat) {
    if chain.is_empty() || turn.xyz().length_squared() < MIN_TURN * MIN_TURN {
        return;
    }
    let each = rotation::from_vector(rotation::to_vector(turn) / chain.len() as f32);
    for &Bone { joint, .. } in chain {
        let is_next = pose.skeleton().parent(joint) == Some(known.0);
        let parent = if is_next { known.1 } else { model.rotation * pose.parent_frame(joint).rotation };
        known = (joint, each * parent * pose.local_frame(joint).rotation);
        pose.orient(joint, &Frame { rotation: parent, ..Frame::IDENTITY }, known.1);
    }
}
