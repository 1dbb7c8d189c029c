//! Animations as files hold them, and clips that have been analysed for a rig.

mod animation;
mod error;
mod track;

pub use animation::Animation;
pub use error::ClipError;
pub use track::{Interpolation, Property, Track};
