//! A joint that can be turned about the body's axes, whatever its own.

use glam::{Quat, Vec3};

use super::survey::Survey;
use crate::math::{Frame, rotation};
use crate::skeleton::Pose;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bone {
    pub joint: usize,
    /// As the body is jointed. In the poses of a flat hierarchy it has another.
    parent: Option<u32>,
    /// From character space to the joint's own, in the pose that it was measured in.
    to_local: Quat,
}

impl Bone {
    pub(super) fn new(survey: &Survey<'_>, pose: &Pose, joint: usize) -> Self {
        let parent = survey.to_character * pose.parent_frame(joint);
        Self {
            joint,
            parent: pose.skeleton().parent(joint).map(|parent| parent as u32),
            to_local: (parent.rotation * pose.rotation(joint)).conjugate(),
        }
    }

    /// The rotation vector that [`Self::turn`] would need to take the joint from its rest pose to where it is.
    pub fn turn_in(&self, pose: &Pose) -> Vec3 {
        let rest = Quat::from_array(pose.skeleton().joints()[self.joint].rest.rotation);
        let turn = match self.parent.map(|parent| parent as usize) {
            Some(leader) if pose.skeleton().parent(self.joint) != Some(leader) => self.turn_beside(pose, leader, rest),
            _ => rest.conjugate() * pose.rotation(self.joint),
        };
        self.to_local.conjugate() * rotation::to_vector(turn)
    }

    /// Its turn from `rest`, less that of a `leader` that hangs beside it.
    #[cold]
    fn turn_beside(&self, pose: &Pose, leader: usize, rest: Quat) -> Quat {
        let (skeleton, hub) = (pose.skeleton(), pose.skeleton().parent(self.joint));
        let above = skeleton.lineage(leader).take_while(|&joint| Some(joint) != hub);
        let resting =
            above.fold(Frame::IDENTITY, |below, joint| Frame::from_transform(&skeleton.joints()[joint].rest) * below);
        rest.conjugate()
            * resting.rotation
            * pose.frame_below(hub, leader).rotation.conjugate()
            * pose.rotation(self.joint)
    }

    /// How the joint is turned from its rest pose, in a space where the model's frame is `model`.
    pub fn attitude(&self, pose: &Pose, model: &Frame) -> Quat {
        (*model * pose.parent_frame(self.joint)).rotation * pose.rotation(self.joint) * self.to_local
    }

    /// As [`Self::turn`], by a rotation.
    #[inline]
    pub fn rotate(&self, pose: &mut Pose, turn: Quat) {
        pose.turn(self.joint, self.to_local * turn * self.to_local.conjugate());
    }

    /// Adds a turn about the rotation vector `turn`, whose axes are the character's as they ride along with the joint.
    #[inline(always)]
    pub fn turn(&self, pose: &mut Pose, turn: Vec3) {
        pose.turn(self.joint, rotation::from_vector(rotation::turned(self.to_local, turn.into()).into()));
    }
}

/// Shares one turn evenly along a chain.
pub(crate) fn turn_chain(chain: &[Bone], pose: &mut Pose, turn: Vec3) {
    let each = turn / chain.len() as f32;
    chain.iter().for_each(|bone| bone.turn(pose, each));
}
