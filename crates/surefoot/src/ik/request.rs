//! A [`Goal`] as a chain sees it, and what every limb does with one.

use glam::{Quat, Vec3A};

use super::crossing::{Bases, Crossing};
use super::error::checked_weight;
use super::space::checked_rotation;
use super::{EndRotation, Goal, IkError, Reach, bend, chain};
use crate::math::{Frame, rotation};
use crate::skeleton::Pose;

/// A miss of this share of the limb's length counts as reached.
const REACHED: f32 = 1e-3;
/// A length under this share of the limb's has no direction to trust.
const NEGLIGIBLE: f32 = 1e-4;

/// A checked goal, in the space of the parent of the chain's first joint.
pub(super) struct Request<'a> {
    joints: &'a [usize],
    crossing: Crossing<'a>,
    base: Vec3A,
    /// The target and the joint target, from the base.
    pub target: Vec3A,
    pole: Option<Vec3A>,
    /// The turn that gives the end the rotation that is asked for.
    end_turn: Option<Quat>,
    pub weight: f32,
}

impl<'a> Request<'a> {
    /// `joints` run from the base to the end, which have these frames. `room` is for a [`Crossing`].
    #[inline(always)]
    pub fn new(
        goal: &Goal,
        pose: &Pose,
        joints: &'a [usize],
        [base, end]: [Frame; 2],
        room: &'a mut Option<Bases>,
    ) -> Result<Self, IkError> {
        let (base, weight) = (Vec3A::from(base.position), checked_weight(goal.weight)?);
        let crossing = Crossing::new(goal.space, pose, joints[0], room)?;
        let target = crossing.point(goal.position, "the target")? - base;
        let pole = match goal.joint_target {
            None => None,
            Some((space, point)) if space == goal.space => Some(crossing.point(point, "the joint target")? - base),
            Some((space, point)) => Some(Crossing::point_of(space, point, pose, joints[0], "the joint target")? - base),
        };
        let end_turn = match goal.end {
            EndRotation::KeepModel => Some(Quat::IDENTITY),
            EndRotation::KeepLocal => None,
            EndRotation::Take(rotation) => {
                Some(crossing.orientation(checked_rotation(rotation)?, &end) * end.rotation.conjugate())
            }
        };
        Ok(Self { joints, crossing, base, target, pole, end_turn, weight })
    }

    /// The unit line that a limb of this `length`, which lies along `input_line`, is to point along.
    #[inline(always)]
    pub fn line(&self, input_line: Vec3A, length: f32) -> Vec3A {
        let distance = self.target.length();
        if distance > NEGLIGIBLE * length { self.target / distance } else { input_line }
    }

    /// The turn from one of those lines to the other, for a limb that folds about `axis`. It is not of unit length.
    #[inline(always)]
    pub fn swing(&self, input_line: Vec3A, line: Vec3A, axis: impl Fn() -> Vec3A) -> Quat {
        let swing = bend::swing(input_line, line, &axis);
        let Some(pole) = self.pole else { return swing };
        let axis = axis();
        rotation::about(line.into(), bend::roll_toward(pole, (input_line, axis), (line, swing * axis))) * swing
    }

    /// Gives a joint of the chain, by its index there, a `turn` beyond that of the bone above. `carrier` is the rotation
    /// of its parent in the input pose.
    #[inline(always)]
    pub fn turn(&self, pose: &mut Pose, index: usize, carrier: Quat, turn: Quat) {
        let (joint, local) = (self.joints[index], pose.rotation(self.joints[index]));
        let turned = if index == 0 { turn * local } else { chain::turned_under(carrier, local, turn) };
        if self.weight == 1.0 {
            pose.set_rotation(joint, turned);
        } else if self.weight > 0.0 {
            set_in_part(pose, joint, turned, self.weight);
        }
    }

    /// The same for the end, whose bone above has had the whole turn `above`.
    #[inline(always)]
    pub fn turn_end(&self, pose: &mut Pose, carrier: Quat, above: impl FnOnce() -> Quat) {
        if let Some(turn) = self.end_turn {
            self.turn(pose, self.joints.len() - 1, carrier, above().conjugate() * turn);
        }
    }

    /// From the base of the limb to its end.
    #[inline(always)]
    pub fn span(&self, pose: &Pose) -> Vec3A {
        Vec3A::from(chain::frame(pose, self.joints[0], self.joints[self.joints.len() - 1]).position) - self.base
    }

    /// How near a limb of this length has come, now that it has this `span`.
    #[inline(always)]
    pub fn outcome(&self, span: Vec3A, length: f32, stretch: f32) -> Reach {
        let remaining = self.target - span;
        let reached = remaining.length_squared() <= (REACHED * length) * (REACHED * length);
        Reach { reached, remaining: self.crossing.back(remaining).into(), stretch }
    }
}

#[inline(never)]
fn set_in_part(pose: &mut Pose, joint: usize, turned: Quat, weight: f32) {
    pose.set_rotation(joint, rotation::mix(pose.rotation(joint), turned, weight));
}

/// Checks that the bones that start at `joints` have `lengths` that can be worked with.
#[inline(always)]
pub(super) fn check_bones(joints: &[usize], lengths: impl Iterator<Item = f32> + Clone) -> Result<(), IkError> {
    let whole: f32 = lengths.clone().sum();
    // A hinge multiplies four lengths together, and that must stay within 32 bits.
    let is_bone = |length: f32| (1e-4..1e8).contains(&length) && length > NEGLIGIBLE * whole;
    match joints.iter().zip(lengths).find(|&(_, length)| !is_bone(length)) {
        Some((&joint, _)) => Err(IkError::BadPose { joint, cause: "starts a bone of no length, or an absurd one" }),
        None => Ok(()),
    }
}
