//! A joint that can be turned about the body's axes, whatever its own.

use glam::{Quat, Vec3, Vec3A, Vec4};

use super::survey::Survey;
use crate::math::{Frame, rotation};
use crate::skeleton::{Pose, Slot};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bone {
    pub joint: usize,
    /// From character space to the joint's own, in the pose that it was measured in.
    to_local: Quat,
    slot: Slot,
    /// What each part of a turn makes of its rotation in that pose.
    turned: [Vec4; 4],
}

impl Bone {
    pub(super) fn new(survey: &Survey<'_>, pose: &Pose, joint: usize) -> Self {
        let parent = survey.to_character * pose.parent_frame(joint);
        let to_local = (parent.rotation * pose.rotation(joint)).conjugate();
        let turned = Vec4::AXES
            .map(|part| (pose.rotation(joint) * to_local * Quat::from_vec4(part) * to_local.conjugate()).into());
        Self { joint, to_local, slot: Slot::of(pose.skeleton(), joint), turned }
    }

    /// How the joint is turned from its rest pose, in a space where the model's frame is `model`.
    pub fn attitude(&self, pose: &Pose, model: &Frame) -> Quat {
        (*model * pose.parent_frame(self.joint)).rotation * pose.rotation(self.joint) * self.to_local
    }

    /// The turn that [`Self::rotate`] would need to take it from the pose that it was `measured` in to this one.
    pub fn turn_in(&self, pose: &Pose, measured: &Pose) -> Quat {
        self.to_local.conjugate()
            * measured.rotation(self.joint).conjugate()
            * pose.rotation(self.joint)
            * self.to_local
    }

    /// As [`Self::turn`], by a rotation.
    #[inline]
    pub fn rotate(&self, pose: &mut Pose, turn: Quat) {
        let axis = rotation::turned(self.to_local, Vec3A::from_vec4(turn.into()));
        pose.turn(self.joint, Quat::from_vec4(axis.extend(turn.w)));
    }

    /// As [`Self::rotate`] for a joint that is as it was measured, which then need not be read.
    #[inline(always)]
    pub fn set(&self, pose: &mut Pose, turn: Quat) {
        let [x, y, z, w] = self.turned;
        pose.put_rotation(self.slot, Quat::from_vec4(x * turn.x + y * turn.y + z * turn.z + w * turn.w));
    }

    /// Adds a turn about the rotation vector `turn`, whose axes are the character's as they ride along with the joint.
    #[inline(always)]
    pub fn turn(&self, pose: &mut Pose, turn: Vec3) {
        pose.turn(self.joint, rotation::from_vector(rotation::turned(self.to_local, turn.into()).into()));
    }
}

/// Shares one turn evenly along a chain, by [`Bone::rotate`] or [`Bone::set`].
#[inline(always)]
pub(crate) fn turn_chain(chain: &[Bone], pose: &mut Pose, turn: Vec3, apply: impl Fn(&Bone, &mut Pose, Quat)) {
    if !chain.is_empty() {
        let each = rotation::from_vector(turn / chain.len() as u32 as f32);
        chain.iter().for_each(|bone| apply(bone, pose, each));
    }
}
