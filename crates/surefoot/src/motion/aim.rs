//! What the upper body is asked to point at, and to hold.

use glam::{DVec3, Quat, Vec3};

use crate::math::is_in_world;
use crate::skeleton::Pose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aim {
    pub point: DVec3,
    pub joint: usize,
    /// A unit vector, or zero if none could be made.
    pub axis: Vec3,
}

impl Aim {
    pub fn is_usable(&self) -> bool {
        is_in_world(self.point) && self.axis != Vec3::ZERO
    }
}

/// A hand that follows another joint, as the left one does the hand that holds a rifle. See [`Input::grip`](super::Input::grip).
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "HandIKRetargeting")]
#[must_use]
pub struct Grip {
    pub(crate) hand: usize,
    pub(crate) joint: usize,
    position: Vec3,
    rotation: Option<Quat>,
}

impl Grip {
    /// Keeps `hand`, which is an arm's [wrist](crate::rig::Arm::wrist), at a `position` in the space of `joint`.
    pub fn new(hand: usize, joint: usize, position: [f32; 3]) -> Self {
        Self { hand, joint, position: position.into(), rotation: None }
    }

    /// Keeps `hand` where it is from `joint` in this `pose`, and turned as it is.
    ///
    /// # Panics
    ///
    /// If the pose has no such joints.
    pub fn as_in(pose: &Pose, hand: usize, joint: usize) -> Self {
        let [own, held] = [hand, joint].map(|joint| pose.model_frame(joint));
        let position = (held.rotation.conjugate() * (own.position - held.position)) / held.scale;
        Self { hand, joint, position: pose.own_axes(joint) * position, rotation: None }.rotation(
            (pose.own_axes(joint) * held.rotation.conjugate() * own.rotation * pose.own_axes(hand)).to_array(),
        )
    }

    /// Also turns the hand, by this unit quaternion from `joint`. By default it goes with its forearm.
    pub fn rotation(self, rotation: [f32; 4]) -> Self {
        Self { rotation: Some(Quat::from_array(rotation)), ..self }
    }

    pub(crate) fn is_usable(&self) -> bool {
        self.position.length() < 1e9 && self.rotation.is_none_or(|rotation| (rotation.length() - 1.0).abs() < 1e-2)
    }

    /// Where the hand should be, and how it should be turned.
    pub(crate) fn in_model(&self, pose: &Pose) -> (Vec3, Option<Quat>) {
        let (held, signs) = (pose.model_frame(self.joint), pose.own_axes(self.joint));
        (held.point(signs * self.position), self.rotation.map(|own| (held.rotation * signs * own).normalize()))
    }
}
