//! A [`Goal`] as a chain sees it, and what every limb does with one.

use glam::{Quat, Vec3};

use super::error::checked_weight;
use super::space::{Basis, checked_rotation};
use super::{EndRotation, Goal, IkError, Reach, Space, bend, chain};
use crate::math::{Frame, rotation};
use crate::skeleton::Pose;

/// A miss of this share of the limb's length counts as reached.
const REACHED: f32 = 1e-3;
/// A length under this share of the limb's has no direction to trust.
const NEGLIGIBLE: f32 = 1e-4;

/// A checked goal, in the space of the parent of the chain's first joint.
pub(super) struct Request<'a> {
    joints: &'a [usize],
    parent: Basis,
    space: Basis,
    base: Vec3,
    /// The target and the joint target, from the base.
    pub target: Vec3,
    pole: Option<Vec3>,
    /// The turn that gives the end the rotation that is asked for.
    end_turn: Option<Quat>,
    pub weight: f32,
}

impl<'a> Request<'a> {
    /// `joints` run from the base to the end, which have these frames.
    #[inline]
    pub fn new(goal: &Goal, pose: &Pose, joints: &'a [usize], [base, end]: [Frame; 2]) -> Result<Self, IkError> {
        let (first, weight) = (joints[0], checked_weight(goal.weight)?);
        // A goal that is all in the chain's own space has no need of what lies above.
        let is_local = goal.space == Space::Local && goal.joint_target.is_none_or(|(space, _)| space == Space::Local);
        let basis = |space: Space| if is_local { Ok(Basis::MODEL) } else { Basis::of(space, pose, first) };
        let (parent, space) = (basis(Space::Local)?, basis(goal.space)?);
        let target = space.point_in(&parent, goal.position, "the target")? - base.position;
        let pole = goal.joint_target.map(|(space, point)| {
            basis(space)?.point_in(&parent, point, "the joint target").map(|at| at - base.position)
        });
        let end_rotation = match goal.end {
            EndRotation::KeepModel => Some(end.rotation),
            EndRotation::KeepLocal => None,
            EndRotation::Take(rotation) => Some(space.orientation_in(&parent, checked_rotation(rotation)?, &end)),
        };
        let end_turn = end_rotation.map(|wanted| wanted * end.rotation.conjugate());
        Ok(Self { joints, parent, space, base: base.position, target, pole: pole.transpose()?, end_turn, weight })
    }

    /// The turn that points a limb at the target. It is `length` long, lies along `input_line` and folds about `axis`.
    pub fn swing(&self, input_line: Vec3, axis: Vec3, length: f32) -> Quat {
        let line = if self.target.length() > NEGLIGIBLE * length { self.target.normalize() } else { input_line };
        let swing = bend::swing(input_line, line, axis);
        let roll = |pole| rotation::about(line, bend::roll_toward(pole, (input_line, axis), (line, swing * axis)));
        self.pole.map_or(swing, |pole| roll(pole) * swing)
    }

    /// Gives each bone its whole turn. A joint's own part of that is seen in the input pose, so the lowest goes first.
    /// `carrier` gives the rotation that the parent of each has there, by its index in the chain.
    #[inline]
    pub fn write(&self, pose: &mut Pose, turns: &[Quat], carrier: impl Fn(&Pose, usize) -> Quat) {
        for (index, &joint) in self.joints.iter().enumerate().rev().filter(|_| self.weight > 0.0) {
            if let Some(turn) = turns.get(index).copied().or(self.end_turn) {
                let own = index.checked_sub(1).map_or(turn, |above| turns[above].conjugate() * turn);
                let (local, carrier) = (pose.rotation(joint), carrier(pose, index));
                pose.set_rotation(joint, rotation::mix(local, chain::turned_under(carrier, local, own), self.weight));
            }
        }
    }

    /// From the base of the limb to its end.
    pub fn span(&self, pose: &Pose) -> Vec3 {
        chain::frame(pose, self.joints[0], self.joints[self.joints.len() - 1]).position - self.base
    }

    /// How near a limb of this length has come, now that it has this `span`.
    pub fn outcome(&self, span: Vec3, length: f32, stretch: f32) -> Reach {
        let remaining = self.target - span;
        let reached = remaining.length() <= REACHED * length;
        let remaining = self.parent.to(&self.space).transform_vector3(remaining.as_dvec3()).as_vec3().into();
        Reach { reached, remaining, stretch }
    }
}

/// Checks that each of `bones`, which start at `joints`, has a length that can be worked with.
#[inline]
pub(super) fn check_bones(joints: &[usize], bones: &[Vec3]) -> Result<(), IkError> {
    let whole: f32 = bones.iter().map(|bone| bone.length()).sum();
    // A hinge multiplies four lengths together, and that must stay within 32 bits.
    let is_bone = |length: f32| (1e-4..1e8).contains(&length) && length > NEGLIGIBLE * whole;
    match bones.iter().position(|bone| !is_bone(bone.length())) {
        Some(bone) => {
            Err(IkError::BadPose { joint: joints[bone], cause: "starts a bone of no length, or an absurd one" })
        }
        None => Ok(()),
    }
}
