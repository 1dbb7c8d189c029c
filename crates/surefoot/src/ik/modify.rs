//! Direct changes to one joint.

use glam::{DVec3, Quat, Vec3};

use super::error::{checked_joint, checked_weight, require};
use super::space::{Basis, checked_local, checked_point, checked_rotation};
use super::{IkError, Space};
use crate::math::{Frame, Transform, rotation};
use crate::skeleton::Pose;

/// What a [`Modify`] does with one part of a transform.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "BoneModificationMode")]
pub enum Change<T> {
    /// Leaves it alone.
    Keep,
    /// Gives it this value.
    Replace(T),
    /// Moves or turns it by this much, along the axes of the space. A scale is multiplied.
    Add(T),
}

/// Replaces or adds to a joint's translation, rotation and scale, in any [`Space`]. The joints below it follow.
///
/// ```
/// use surefoot::ik::{Change, Modify, Space};
/// use surefoot::{Joint, Skeleton, Transform};
///
/// let skeleton = Skeleton::new(vec![Joint::new("hips", None, Transform::from_translation([0.0, 1.0, 0.0]))])?;
/// let mut pose = skeleton.rest_pose();
/// Modify::in_space(Space::Model).translation(Change::Add([0.0, -0.5, 0.0])).weight(0.5).apply(&mut pose, 0)?;
/// assert_eq!(pose.model_position(0), [0.0, 0.75, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("ModifyBone", "TransformBone"))]
#[must_use]
pub struct Modify {
    space: Space,
    translation: Change<[f64; 3]>,
    rotation: Change<[f32; 4]>,
    scale: Change<[f32; 3]>,
    weight: f32,
}

impl Modify {
    /// Changes nothing yet.
    pub const fn in_space(space: Space) -> Self {
        Self { space, translation: Change::Keep, rotation: Change::Keep, scale: Change::Keep, weight: 1.0 }
    }

    /// Where the joint is.
    pub const fn translation(self, translation: Change<[f64; 3]>) -> Self {
        Self { translation, ..self }
    }

    /// A unit quaternion. An added one turns the joint about its own position.
    pub const fn rotation(self, rotation: Change<[f32; 4]>) -> Self {
        Self { rotation, ..self }
    }

    /// Always along the joint's own axes. A replacement is how long they are in the space; its signs stay local.
    pub const fn scale(self, scale: Change<[f32; 3]>) -> Self {
        Self { scale, ..self }
    }

    /// Blends from the input, at 0, to the whole change, at 1. Values beyond these count as these.
    #[doc(alias = "Alpha")]
    pub const fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Changes one joint of the pose. It allocates nothing.
    pub fn apply(&self, pose: &mut Pose, joint: usize) -> Result<(), IkError> {
        let (local, weight) =
            (checked_local(pose, checked_joint(pose.skeleton(), joint)?)?, checked_weight(self.weight)?);
        let (parent, space) = match self.space {
            // What lies above does not matter then, and may be scaled to nothing.
            Space::Local => (Basis::MODEL, Basis::MODEL),
            space => (Basis::of_parent(pose, joint)?, Basis::of(space, pose, joint)?),
        };
        let (position, turn, size) =
            (Vec3::from(local.translation), Quat::from_array(local.rotation), Vec3::from(local.scale));
        let new_position = match self.translation {
            Change::Keep => position,
            Change::Replace(point) => space.point_in(&parent, point, "the translation")?,
            Change::Add(offset) => checked_point(
                position.as_dvec3() + space.to(&parent).transform_vector3(offset.into()),
                "the translation",
            )?,
        };
        let new_turn = match self.rotation {
            Change::Keep => None,
            Change::Add(extra) => Some(space.turn_in(&parent, checked_rotation(extra)?) * turn),
            Change::Replace(wanted) if self.space == Space::Local => Some(checked_rotation(wanted)?),
            Change::Replace(wanted) => {
                let frame = space.orientation_in(&parent, checked_rotation(wanted)?, &Frame::from_transform(&local));
                Some(frame * Frame::half_turn(size).conjugate())
            }
        };
        let new_size = match self.scale {
            Change::Keep => size,
            Change::Add(factor) => size * Vec3::from(factor),
            Change::Replace(wanted) => {
                let (to_space, axes) = (parent.to(&space), new_turn.unwrap_or(turn).as_dquat().normalize());
                let lengths = DVec3::AXES.map(|axis| to_space.transform_vector3(axes * axis).length() as f32);
                Vec3::from(wanted) / Vec3::from(lengths)
            }
        };
        require(new_size.is_finite(), "the scale", "finite")?;
        if weight > 0.0 {
            let blend = |from: Vec3, to: Vec3| if from == to { to } else { from * (1.0 - weight) + to * weight }.into();
            pose.set_local(
                joint,
                Transform { translation: blend(position, new_position), scale: blend(size, new_size), ..local },
            );
            if let Some(new_turn) = new_turn {
                pose.set_rotation(joint, rotation::mix(turn, new_turn, weight));
            }
        }
        Ok(())
    }
}

/// Turns a joint about a pivot, as a foot rolls about its ball. The joints below it follow.
///
/// Its position `p` becomes `rotation * (p - pivot) + pivot`, and its orientation `q` becomes `rotation * q`.
///
/// ```
/// use std::f32::consts::FRAC_1_SQRT_2;
/// use surefoot::ik::{Space, rotate_around};
/// use surefoot::{Joint, Skeleton, Transform};
///
/// let mut pose = Skeleton::new(vec![Joint::new("foot", None, Transform::IDENTITY)])?.rest_pose();
/// let quarter_turn_about_x = [FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];
/// rotate_around(&mut pose, 0, Space::Model, [0.0, 0.0, 0.15], quarter_turn_about_x)?;
/// assert!((pose.model_position(0)[1] - 0.15).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("RotateAroundPoint", "pivot"))]
pub fn rotate_around(
    pose: &mut Pose,
    joint: usize,
    space: Space,
    pivot: [f64; 3],
    rotation: [f32; 4],
) -> Result<(), IkError> {
    let local = checked_local(pose, checked_joint(pose.skeleton(), joint)?)?;
    let to_space = Basis::of_parent(pose, joint)?.to(&Basis::of(space, pose, joint)?);
    let arm = to_space.transform_point3(Vec3::from(local.translation).as_dvec3()) - DVec3::from(pivot);
    checked_point(arm, "the pivot")?;
    let shift = checked_rotation(rotation)?.as_dquat().normalize() * arm - arm;
    Modify::in_space(space).translation(Change::Add(shift.into())).rotation(Change::Add(rotation)).apply(pose, joint)
}
