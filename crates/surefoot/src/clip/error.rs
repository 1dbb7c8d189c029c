//! Why an animation cannot be used.

use super::Property;

/// Why keys are not an [`Animation`](super::Animation), or an animation is not a clip.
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
    #[error("animation {animation:?}: the {property} of joint {joint} {cause}")]
    BadTrack {
        /// The animation's name.
        animation: String,
        /// The joint that the track moves.
        joint: String,
        /// What it moves.
        property: Property,
        /// What is wrong.
        cause: String,
    },
    /// The animation is not of the rig's skeleton.
    #[error(
        "animation {animation:?} is of another skeleton than the rig's; `Animation::for_skeleton` and `Retarget` carry it over"
    )]
    OtherSkeleton {
        /// The animation's name.
        animation: String,
    },
    /// Most of the joints that it moves have no namesake in the other skeleton.
    #[error(
        "animation {animation:?} is for another rig: only {matched} of the {moved} joints that it moves are found by name ({example} is not)"
    )]
    TooFewJoints {
        /// The animation's name.
        animation: String,
        /// How many have one.
        matched: usize,
        /// How many it moves.
        moved: usize,
        /// One that has none.
        example: String,
    },
    /// The joints' names match, but most of their bones point another way or are in other units.
    #[error(
        "animation {animation:?} is for another rig: its joints' names match, but bones such as {example} have other axes or units"
    )]
    OtherBuild {
        /// The animation's name.
        animation: String,
        /// One such joint.
        example: String,
    },
    /// The two rigs of a [`Retarget`](super::Retarget) do not have the same number of legs.
    #[error("clips for a body with {from} legs cannot be put on one with {to}")]
    OtherLegs {
        /// The source's.
        from: usize,
        /// The target's.
        to: usize,
    },
    /// A joint that was named to a [`Retarget`](super::Retarget) is not there.
    #[error("the {rig} rig has no joint {joint:?}")]
    NoSuchJoint {
        /// The name that was given.
        joint: String,
        /// `source` or `target`.
        rig: &'static str,
    },
    /// Its frames would take too much memory.
    #[error(
        "animation {animation:?} lasts {seconds} s, which is too long for a clip of {joints} joints; \
         its times must be in seconds"
    )]
    TooLong {
        /// The animation's name.
        animation: String,
        /// Its duration.
        seconds: f32,
        /// How many joints its skeleton has.
        joints: usize,
    },
    /// Its keys are finite, but the pose that they make is not.
    #[error("animation {animation:?} scales or moves the body beyond measure at {seconds} s")]
    OutOfRange {
        /// The animation's name.
        animation: String,
        /// The first such time.
        seconds: f32,
    },
    /// Something given to [`ClipBuilder`](super::ClipBuilder) cannot be so.
    #[error("animation {animation:?}: {cause}")]
    BadOverride {
        /// The animation's name.
        animation: String,
        /// What is wrong.
        cause: String,
    },
}
