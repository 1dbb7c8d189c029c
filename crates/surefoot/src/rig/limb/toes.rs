//! The joint that a foot's toes bend at.

use glam::{Quat, Vec3, Vec3A};

use crate::math::rotation;
use crate::rig::survey::Survey;
use crate::skeleton::Pose;

#[derive(Clone, Copy, Debug)]
pub(super) struct Toes {
    joint: usize,
    /// As the body is jointed. In the poses of a flat hierarchy it has another.
    parent: Option<usize>,
    rest: Quat,
    /// What they bend up about, in the joint's own space.
    axis: Vec3A,
}

impl Toes {
    /// `axis` is in character space.
    pub fn new(survey: &Survey<'_>, joint: usize, axis: Vec3) -> Self {
        let (parent, rest) = (survey.to_character * survey.rest.parent_frame(joint), survey.rest.rotation(joint));
        Self {
            joint,
            parent: survey.skeleton.parent(joint),
            rest,
            axis: ((parent.rotation * rest).conjugate() * axis).into(),
        }
    }

    /// How far they are bent up from their rest pose.
    #[inline]
    pub fn bend_in(&self, pose: &Pose) -> f32 {
        let (hub, mut own) = (pose.skeleton().parent(self.joint), pose.rotation(self.joint));
        if let Some(foot) = self.parent.filter(|_| hub != self.parent) {
            own = pose.frame_below(hub, foot).rotation.conjugate() * own;
        }
        Vec3A::from(rotation::to_vector(self.rest.conjugate() * own)).dot(self.axis)
    }

    #[inline(always)]
    pub fn bend(&self, pose: &mut Pose, angle: f32) {
        pose.turn(self.joint, rotation::about(self.axis.into(), angle));
    }
}
