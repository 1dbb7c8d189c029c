//! The spaces that targets are given in, and the way between them.

use glam::{DAffine3, DQuat, DVec3, Quat, Vec3, Vec3A, Vec4, Vec4Swizzles};

use super::error::{IkError, checked_joint, require};
use crate::math::{Frame, Transform, WORLD_EXTENT, WorldTransform, rotation};
use crate::skeleton::Pose;

/// Scales outside this range, and their products, are beyond what 32 bits can solve in.
pub(super) const SCALES: std::ops::Range<f32> = 1e-9..1e9;
/// Up to this many units from its parent, 32 bits place a joint to a ten-thousandth of one.
const NEAR: f32 = 1e3;
/// Scales, or a rotation's squared length and 1, that are this share apart differ only in their last bits.
const ROUNDING: f32 = 1e-6;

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
    checked_near(point.as_vec3a(), what).map(Vec3::from)
}

#[inline(always)]
pub(super) fn checked_near(point: Vec3A, what: &'static str) -> Result<Vec3A, IkError> {
    require(is_near(point), what, "finite, and not absurdly far away").map(|()| point)
}

#[inline(always)]
fn is_near(point: Vec3A) -> bool {
    point.abs().cmplt(Vec3A::splat(WORLD_EXTENT as f32)).all()
}

/// The local frame of a joint that needs no more checks and no mending, as nearly all do: it is near its parent, its
/// rotation is of unit length, and its scale is even and over 0.
#[inline(always)]
pub(super) fn plain_frame(pose: &Pose, joint: usize) -> Option<Frame> {
    let Transform { translation, rotation, scale: [x, scale, z] } = pose.local(joint);
    let rotation = Quat::from_array(rotation);
    let squares = Vec4::from(rotation) * Vec4::from(rotation);
    let pairs = squares + squares.yxwz();
    let unevenness = (Vec3A::new(x, scale, z) - scale).abs();
    let is_plain = (Vec3A::from(translation).abs().cmplt(Vec3A::splat(NEAR))
        & unevenness.cmplt(Vec3A::splat(4.0 * ROUNDING * scale))
        & Vec3A::from_vec4(pairs + pairs.zwxy() - 1.0).abs().cmplt(Vec3A::splat(ROUNDING)))
    .all();
    is_plain.then_some(Frame { position: translation.into(), rotation, scale })
}

pub(super) fn checked_rotation(rotation: [f32; 4]) -> Result<Quat, IkError> {
    require(is_rotation(rotation), "the rotation", "a quaternion of unit length")?;
    Ok(rotation::normalized(Quat::from_array(rotation)))
}

#[inline(always)]
pub(super) fn checked_local(pose: &Pose, joint: usize) -> Result<Transform, IkError> {
    let local = pose.local(joint);
    if is_near(local.translation.into()) && Vec3A::from(local.scale).is_finite() && is_rotation(local.rotation) {
        return Ok(local);
    }
    Err(IkError::BadPose { joint, cause: "has a transform that is not finite, or a rotation not of unit length" })
}

#[inline]
fn is_rotation(rotation: [f32; 4]) -> bool {
    WorldTransform { position: [0.0; 3], rotation }.is_usable()
}
