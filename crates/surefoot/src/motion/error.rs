//! What an update can be refused for.

/// Why an update was refused. The state and the pose are left as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UpdateError {
    /// The time step or a part of the [`Input`](super::Input) is out of range.
    #[error("`{field}` must be {expected}")]
    BadInput {
        /// Its name.
        field: &'static str,
        /// What it must be.
        expected: &'static str,
    },
    /// A list with one entry for each leg has the wrong length.
    #[error("`{field}` has {given} entries, but the rig has {legs} legs")]
    LegCount {
        /// Its name.
        field: &'static str,
        /// The length of the list.
        given: usize,
        /// The number of legs.
        legs: usize,
    },
    /// The pose is of another skeleton.
    #[error("the pose is not of this character's skeleton; make it with `Rig::rest_pose`")]
    WrongSkeleton,
    /// A pose that was given to be corrected cannot be read.
    #[error("joint #{joint} of the pose is not finite, or its rotation is not a unit quaternion")]
    BadPose {
        /// The first such joint.
        joint: usize,
    },
    /// There is nothing to pose yet.
    #[error("`solve` was called before the first `advance`")]
    NotAdvanced,
}
