//! What had to be put right in an animation.

use std::fmt;

/// A fault of an animation that its [`Clip`](super::Clip) does not have. It displays as a sentence about the clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repair {
    /// Its first or last key was no part of the motion, as a T pose is not.
    StrayKey,
    /// Its feet bore weight above or below the origin.
    Floor,
    /// Nothing keyed the height of its hips, so its feet hung in the air.
    HipsHeight,
    /// It stayed in one place, away from the origin.
    OffCentre,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StrayKey => "a first or last key that is no part of the motion is left out",
            Self::Floor => "the floor under the feet is brought to the root's height",
            Self::HipsHeight => "the hips have no keys for their height, so they are lowered until the feet touch",
            Self::OffCentre => "the body stands away from the origin, and is brought over the root",
        })
    }
}
