//! Why a solver refused.

use crate::skeleton::Skeleton;

/// Why a solver could not be built or run. A solver that returns one has left the pose as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IkError {
    /// An index is past the end of the skeleton.
    #[error("there is no joint #{joint}: the skeleton has {count} joints")]
    NoSuchJoint {
        /// The index given.
        joint: usize,
        /// The number of joints.
        count: usize,
    },
    /// The joints given do not make a chain that can be solved.
    #[error("joint {joint} {cause}")]
    BadChain {
        /// The joint's name.
        joint: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The pose is not of the skeleton that the solver was built for.
    #[error("the pose is of another skeleton than the solver was built for")]
    WrongSkeleton,
    /// The pose holds a transform that cannot be worked with.
    #[error("in the pose, joint #{joint} {cause}")]
    BadPose {
        /// The joint's index. Its name would take an allocation.
        joint: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A target, a weight or an option is NaN, infinite or out of its range.
    #[error("{field} must be {expected}")]
    BadInput {
        /// Which input.
        field: &'static str,
        /// What it takes.
        expected: &'static str,
    },
}

impl IkError {
    /// At set-up, a joint at fault is told by name.
    pub(super) fn named(self, skeleton: &Skeleton) -> Self {
        match self {
            Self::BadPose { joint, cause } => Self::BadChain { joint: skeleton.label(joint), cause },
            other => other,
        }
    }
}

/// Two directions whose sine is under this make no plane.
pub(super) const PARALLEL: f32 = 1e-3;

pub(super) fn require(holds: bool, field: &'static str, expected: &'static str) -> Result<(), IkError> {
    if holds { Ok(()) } else { Err(IkError::BadInput { field, expected }) }
}

pub(super) fn checked_weight(weight: f32) -> Result<f32, IkError> {
    require(weight.is_finite(), "the weight", "finite").map(|()| weight.clamp(0.0, 1.0))
}

pub(super) fn checked_joint(skeleton: &Skeleton, joint: usize) -> Result<usize, IkError> {
    if joint < skeleton.len() { Ok(joint) } else { Err(IkError::NoSuchJoint { joint, count: skeleton.len() }) }
}
