//! What a body is asked to do, and what is left over.

use glam::{DVec3, Vec3};

use crate::ik::IkError;
use crate::ik::error::{checked_weight, require};
use crate::ik::space::{checked_point, checked_rotation};
use crate::math::is_in_world;

/// Where a joint should be, and how it should be turned: a hand on a rail, a foot on the ground, hips on a seat.
///
/// ```
/// use surefoot::ik::Effector;
///
/// let (wrist, ankle, head) = (9, 17, 5);
/// let palm_on_rail = Effector::at(wrist, [0.4, 0.9, 0.3]).offset([0.08, 0.0, 0.0]).weight(0.8);
/// let planted = Effector::hold(ankle).pinned();
/// let steady = Effector::hold(head).give(0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Effector {
    pub(crate) joint: usize,
    /// `None`, here and in `rotation`, means as the input pose has it.
    pub(crate) position: Option<[f64; 3]>,
    pub(super) rotation: Option<[f32; 4]>,
    pub(super) offset: [f32; 3],
    weight: f32,
    position_weight: f32,
    rotation_weight: Option<f32>,
    pub(super) pinned: bool,
    pub(super) give: f32,
}

impl Effector {
    /// Takes a joint to a position, and leaves its rotation free.
    pub const fn at(joint: usize, position: [f64; 3]) -> Self {
        Self { position: Some(position), ..Self::hold(joint) }
    }

    /// Keeps a joint's position and rotation as the input pose has them.
    pub const fn hold(joint: usize) -> Self {
        Self {
            joint,
            position: None,
            rotation: None,
            offset: [0.0; 3],
            weight: 1.0,
            position_weight: 1.0,
            rotation_weight: None,
            pinned: false,
            give: 0.0,
        }
    }

    /// Turns the joint to this unit quaternion as well.
    pub const fn rotation(self, rotation: [f32; 4]) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    /// The point that is taken to the position, in the joint's own space: the palm, where the joint is the wrist.
    pub const fn offset(self, offset: [f32; 3]) -> Self {
        Self { offset, ..self }
    }

    /// At 0 the effector is absent, and at 1, the default, it is met. Between them the joint goes that share of the way
    /// from the input pose, so this fades an effector in and out. Of two that conflict, the heavier misses by less.
    #[doc(alias = "Alpha")]
    pub const fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// As [`Self::weight`] for the position alone. The two multiply.
    #[doc(alias = "PositionAlpha")]
    pub const fn position_weight(self, position_weight: f32) -> Self {
        Self { position_weight, ..self }
    }

    /// As [`Self::weight`] for the rotation alone. The two multiply. With no [`Self::rotation`], it keeps the input
    /// pose's. The default is 0 for [`Self::at`] with no rotation, and otherwise 1.
    #[doc(alias = "RotationAlpha")]
    pub const fn rotation_weight(self, weight: f32) -> Self {
        Self { rotation_weight: Some(weight), ..self }
    }

    /// Puts it before every effector that is not pinned: a pinned foot holds, however far a hand is asked to reach.
    pub const fn pinned(self) -> Self {
        Self { pinned: true, ..self }
    }

    /// Lets the goal itself yield, so that it steadies a joint without contorting the body. At 0, the default, it does
    /// not; at 0.5 it yields about as easily as a limb of stiffness 1; at 1 it is absent.
    pub const fn give(self, give: f32) -> Self {
        Self { give, ..self }
    }

    /// The weights of the position and the rotation, each from 0 to 1.
    pub(crate) fn weights(&self) -> [f32; 2] {
        let turns = self.rotation.is_some() || self.position.is_none();
        let rotation = self.rotation_weight.unwrap_or(if turns { 1.0 } else { 0.0 });
        let whole = if self.give < 1.0 { self.weight.clamp(0.0, 1.0) } else { 0.0 };
        [self.position_weight, rotation].map(|part| part.clamp(0.0, 1.0) * whole)
    }

    /// Checks everything but the joint.
    pub(crate) fn check(&self) -> Result<(), IkError> {
        let is_sane = self.position.is_none_or(|position| is_in_world(DVec3::from(position)));
        require(is_sane, "an effector's position", "finite, and not absurdly far away")?;
        checked_point(Vec3::from(self.offset).as_dvec3(), "an effector's offset")?;
        self.rotation.map(checked_rotation).transpose()?;
        for weight in [self.weight, self.position_weight, self.rotation_weight.unwrap_or(0.0)] {
            checked_weight(weight)?;
        }
        require((0.0..=1.0).contains(&self.give), "an effector's give", "from 0 to 1")
    }
}

/// How near a joint came to its [`Effector`]. A part that has no weight has nothing left over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leftover {
    /// Whether it is within a thousandth of the body's size, and a third of a degree.
    pub reached: bool,
    /// From the joint, or its offset point, to the position asked for, in the effectors' space.
    pub remaining: [f32; 3],
    /// The angle from the joint's rotation to the one asked for, in radians.
    pub remaining_angle: f32,
}
