//! The spaces that targets are given in, and the way between them.

use glam::{DAffine3, DQuat, DVec3, Quat, Vec3, Vec3A};

use super::error::{IkError, checked_joint, require};
use crate::math::{Frame, Transform, WORLD_EXTENT, WorldTransform, is_in_world, rotation};
use crate::skeleton::Pose;

/// Scales outside this range, and their products, are beyond what 32 bits can solve in.
const SCALES: std::ops::Range<f32> = 1e-9..1e9;

/// What a position or a rotation is relative to.
///
/// In a space that is not mirrored, a mirrored joint's rotation is the one that its matrix has once its X axis is
/// flipped, as most engines split a matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "BoneControlSpace")]
pub enum Space {
    /// The parent of the joint, or of a chain's first joint: the space of [`Pose::local`].
    #[doc(alias = "ParentBoneSpace")]
    Local,
    /// The space of [`Pose::model_matrix`].
    #[doc(alias = "ComponentSpace")]
    Model,
    /// The world, in which the model is scaled and then placed at `root`.
    World {
        /// Where the model is.
        root: WorldTransform,
        /// Metres for each unit of the model.
        scale: f32,
    },
    /// The own space of any joint, as it is before the solver runs.
    #[doc(alias = "BoneSpace")]
    Joint(usize),
}

/// A space as the model sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Basis {
    /// Exact under uneven scale, and far from the origin.
    to_model: DAffine3,
    /// As in a [`Frame`].
    pub rotation: Quat,
    mirrored: bool,
    is_model: bool,
}

impl Basis {
    pub const MODEL: Self =
        Self { to_model: DAffine3::IDENTITY, rotation: Quat::IDENTITY, mirrored: false, is_model: true };

    /// `joint` is the one whose parent [`Space::Local`] means.
    pub fn of(space: Space, pose: &Pose, joint: usize) -> Result<Self, IkError> {
        match space {
            Space::Local => Self::of_parent(pose, joint),
            Space::Model => Ok(Self::MODEL),
            Space::Joint(other) => Self::of_joint(pose, checked_joint(pose.skeleton(), other)?),
            Space::World { root, scale } => {
                require(root.is_usable(), "the root", "finite, with a rotation of unit length")?;
                require(SCALES.contains(&scale), "the model's scale", "finite and over 0")?;
                let (size, turn) = (DVec3::splat(scale.into()), root.orientation());
                let to_model = DAffine3::from_scale_rotation_translation(size, turn, root.position.into()).inverse();
                Ok(Self { to_model, rotation: turn.conjugate().as_quat(), mirrored: false, is_model: false })
            }
        }
    }

    pub fn of_parent(pose: &Pose, joint: usize) -> Result<Self, IkError> {
        pose.skeleton().parent(joint).map_or(Ok(Self::MODEL), |parent| Self::of_joint(pose, parent))
    }

    fn of_joint(pose: &Pose, joint: usize) -> Result<Self, IkError> {
        let basis = pose.skeleton().lineage(joint).try_fold(Self::MODEL, |below, joint| {
            let local = checked_local(pose, joint)?;
            if !local.scale.iter().all(|scale| SCALES.contains(&scale.abs())) {
                return Err(IkError::BadPose { joint, cause: "has a scale of zero, or an absurd one" });
            }
            let frame = Frame::from_transform(&local);
            let (size, turn) = (Vec3::from(local.scale).as_dvec3(), DQuat::from_array(local.rotation.map(f64::from)));
            let matrix = DAffine3::from_scale_rotation_translation(size, turn.normalize(), frame.position.as_dvec3());
            Ok(Self {
                to_model: if below.is_model { matrix } else { matrix * below.to_model },
                is_model: false,
                rotation: frame.rotation * below.rotation,
                mirrored: below.mirrored != (frame.scale < 0.0),
            })
        })?;
        if !basis.to_model.matrix3.determinant().is_normal() {
            return Err(IkError::BadPose { joint, cause: "has ancestors whose scales multiply to an absurd one" });
        }
        Ok(Self { rotation: rotation::normalized(basis.rotation), ..basis })
    }

    /// Takes points and vectors from this space into `other`.
    #[inline]
    pub fn to(&self, other: &Self) -> DAffine3 {
        match (self.is_model, other.is_model) {
            (_, true) => self.to_model,
            (true, false) => other.to_model.inverse(),
            (false, false) => other.to_model.inverse() * self.to_model,
        }
    }

    /// A caller's point in this space, as `other` sees it.
    #[inline]
    pub fn point_in(&self, other: &Self, point: [f64; 3], what: &'static str) -> Result<Vec3, IkError> {
        checked_point(self.to(other).transform_point3(point.into()), what)
    }

    /// A turn about an axis of this space, as `other` sees it.
    pub fn turn_in(&self, other: &Self, turn: Quat) -> Quat {
        let across = other.rotation.conjugate() * self.rotation;
        across * turn * across.conjugate()
    }

    /// The rotation that a [`Frame`] in `other` needs in order to have the caller's `rotation` in this space.
    pub fn orientation_in(&self, other: &Self, rotation: Quat, frame: &Frame) -> Quat {
        let same_hand = self.mirrored == (other.mirrored != (frame.scale < 0.0));
        let flip = if same_hand { Quat::IDENTITY } else { Frame::half_turn(Vec3::new(-1.0, 1.0, 1.0)) };
        other.rotation.conjugate() * self.rotation * rotation * flip
    }
}

pub(super) fn checked_point(point: DVec3, what: &'static str) -> Result<Vec3, IkError> {
    require(is_in_world(point), what, "finite, and not absurdly far away").map(|()| point.as_vec3())
}

pub(super) fn checked_rotation(rotation: [f32; 4]) -> Result<Quat, IkError> {
    require(is_rotation(rotation), "the rotation", "a quaternion of unit length")?;
    Ok(rotation::normalized(Quat::from_array(rotation)))
}

#[inline(always)]
pub(super) fn checked_local(pose: &Pose, joint: usize) -> Result<Transform, IkError> {
    let local = pose.local(joint);
    let is_near = Vec3A::from(local.translation).abs().cmplt(Vec3A::splat(WORLD_EXTENT as f32)).all();
    if is_near && Vec3A::from(local.scale).is_finite() && is_rotation(local.rotation) {
        return Ok(local);
    }
    Err(IkError::BadPose { joint, cause: "has a transform that is not finite, or a rotation not of unit length" })
}

#[inline]
fn is_rotation(rotation: [f32; 4]) -> bool {
    WorldTransform { position: [0.0; 3], rotation }.is_usable()
}
