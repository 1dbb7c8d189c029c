//! What a limb is asked to do, and how it went.

use super::Space;

/// Where the end of a limb should be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "Effector")]
#[must_use]
pub struct Goal {
    pub(super) space: Space,
    pub(super) position: [f64; 3],
    pub(super) joint_target: Option<(Space, [f64; 3])>,
    pub(super) end: EndRotation,
    pub(super) weight: f32,
}

impl Goal {
    /// At full weight, with no joint target. The end bone keeps its model-space rotation.
    pub const fn at(space: Space, position: [f64; 3]) -> Self {
        Self { space, position, joint_target: None, end: EndRotation::KeepModel, weight: 1.0 }
    }

    /// A point that the knee or elbow turns toward. Without one, the limb swings the shortest way from the input pose.
    ///
    /// A limb that swings past this point carries on, and does not flip over to face it. So the point is followed only
    /// in part within 40 degrees of the line to the target, and where that takes more than a quarter turn of extra roll.
    #[doc(alias("pole", "PoleVector", "JointTargetLocation"))]
    pub const fn joint_target(self, space: Space, point: [f64; 3]) -> Self {
        Self { joint_target: Some((space, point)), ..self }
    }

    /// How the foot or hand is turned.
    pub const fn end_rotation(self, end: EndRotation) -> Self {
        Self { end, ..self }
    }

    /// Blends from the input pose, at 0, to the solved one, at 1. Values beyond these count as these.
    #[doc(alias = "Alpha")]
    pub const fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

/// What becomes of the rotation of a limb's end bone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EndRotation {
    /// It stays as it was in model space: a level foot stays level.
    KeepModel,
    /// It turns with the lower bone.
    #[doc(alias = "MaintainEffectorRelRot")]
    KeepLocal,
    /// It takes this unit quaternion, in the goal's space.
    #[doc(alias = "TakeRotationFromEffectorSpace")]
    Take([f32; 4]),
}

/// How near a limb came to its [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Whether the end is within a thousandth of the limb's length of the target.
    pub reached: bool,
    /// From the end to the target, in the goal's space. Moving the limb's base by this would close the gap.
    pub remaining: [f32; 3],
    /// The factor by which the bones were lengthened: 1 unless they may [stretch](super::Stretch).
    pub stretch: f32,
}
