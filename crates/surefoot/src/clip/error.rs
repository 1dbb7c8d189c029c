//! Why an animation cannot be used.

use super::Property;

/// Why keys are not an [`Animation`](super::Animation), or an animation is not a clip. Each names the animation.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ClipError {
    /// A track's joint is past the end of the skeleton.
    #[error("animation {animation:?} moves joint #{joint}, but there are only {count} joints")]
    JointOutOfRange {
        /// The animation's name.
        animation: String,
        /// The index that the track gave.
        joint: usize,
        /// The number of joints.
        count: usize,
    },
    /// A track's times or values cannot be played.
    #[error("animation {animation:?}: the {property} of joint {joint} {fault}")]
    BadTrack {
        /// The animation's name.
        animation: String,
        /// The joint that the track moves.
        joint: String,
        /// What it moves.
        property: Property,
        /// What is wrong.
        fault: String,
    },
}
