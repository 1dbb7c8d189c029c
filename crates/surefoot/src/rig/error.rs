//! Why a skeleton cannot be used as a body.

/// Why a skeleton cannot be used as a body.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RigError {
    /// Nothing in the skeleton has the shape of a pair of legs.
    #[error("no legs were found: {cause}; name their joints with the `rig.legs` setting")]
    NoLegs {
        /// What was looked for and not there.
        cause: String,
    },
    /// An override names a joint that is not there, or joints that do not fit together.
    #[error("setting `{key}`: {cause}")]
    BadOverride {
        /// The setting.
        key: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// A mesh's arrays do not agree with each other or with the skeleton.
    #[error("the skin cannot be used: {cause}")]
    BadSkin {
        /// What is wrong with it.
        cause: String,
    },
    /// A [`Movement`](super::Movement) was made of another skeleton's animations.
    #[error("the movement is of another skeleton; give only the character's own animations")]
    OtherMovement,
    /// A joint that must be posed, or one above it, is scaled to nothing along some axis.
    #[error("joint {joint} is scaled by {scale:?}; posed joints and those above them need some size on every axis")]
    UnevenScale {
        /// The joint.
        joint: String,
        /// Its rest scale.
        scale: [f32; 3],
    },
    /// A leg cannot be made to walk.
    #[error("the leg that ends at joint {foot} cannot walk: {cause}")]
    UnusableLeg {
        /// Its foot.
        foot: String,
        /// Why not.
        cause: String,
    },
}
