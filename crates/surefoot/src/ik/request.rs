//! A [`Goal`] as a chain sees it, and what every limb does with one.

use glam::{DMat3, Quat, Vec3};

use super::error::checked_weight;
use super::space::{Basis, checked_point, checked_rotation};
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
    /// Takes a vector into the goal's space, if that is another.
    to_goal: Option<DMat3>,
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
    #[inline(always)]
    pub fn new(goal: &Goal, pose: &Pose, joints: &'a [usize], [base, end]: [Frame; 2]) -> Result<Self, IkError> {
        let (first, weight) = (joints[0], checked_weight(goal.weight)?);
        // A goal that is all in the chain's own space has no need of what lies above.
        let is_local = goal.space == Space::Local && goal.joint_target.is_none_or(|(space, _)| space == Space::Local);
        let bases;
        let [parent, space] = if is_local {
            &[Basis::MODEL; 2]
        } else {
            bases = [Basis::of_parent(pose, first)?, Basis::of(goal.space, pose, first)?];
            &bases
        };
        let target = match is_local {
            true => checked_point(goal.position.into(), "the target")?,
            false => space.point_in(parent, goal.position, "the target")?,
        };
        let pole = goal.joint_target.map(|(space, point)| {
            let space = if space == Space::Local { *parent } else { Basis::of(space, pose, first)? };
            space.point_in(parent, point, "the joint target").map(|at| at - base.position)
        });
        let end_turn = match goal.end {
            EndRotation::KeepModel => Some(Quat::IDENTITY),
            EndRotation::KeepLocal => None,
            EndRotation::Take(rotation) => {
                Some(space.orientation_in(parent, checked_rotation(rotation)?, &end) * end.rotation.conjugate())
            }
        };
        let (base, to_goal) = (base.position, (!is_local).then(|| parent.to(space).matrix3));
        Ok(Self { joints, to_goal, base, target: target - base, pole: pole.transpose()?, end_turn, weight })
    }

    /// The turn that points a limb at the target. It is `length` long, lies along `input_line` and folds about `axis`.
    #[inline]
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
                let local = pose.rotation(joint);
                let turned = match index.checked_sub(1) {
                    Some(above) => chain::turned_under(carrier(pose, index), local, turns[above].conjugate() * turn),
                    None => turn * local,
                };
                pose.set_rotation(joint, rotation::mix(local, turned, self.weight));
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
        let remaining = self.to_goal.map_or(remaining, |to_goal| (to_goal * remaining.as_dvec3()).as_vec3()).into();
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
