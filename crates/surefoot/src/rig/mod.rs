//! What a skeleton is as a body: its legs, soles, spine and arms.

mod anatomy;
mod detect;
mod error;
mod hints;
mod skin;

pub use anatomy::{Anatomy, Arm, Leg, Marker, Side};
pub use error::RigError;
pub use hints::{Axis, BoneMap, LegOverride, RigOverrides};
pub use skin::{Skin, SkinnedMesh};
