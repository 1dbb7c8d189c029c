//! Transforms, springs and easing.
//!
//! Units are metres, seconds and radians. Axes are right-handed, and quaternions are `[x, y, z, w]`.

pub(crate) mod curve;
mod dice;
mod ease;
mod eased;
mod frame;
mod glide;
mod incline;
mod limiter;
mod order;
pub(crate) mod rotation;
mod spring;
mod transform;
pub(crate) mod trig;
mod yaw;

pub(crate) use dice::Dice;
pub use ease::Ease;
pub(crate) use eased::Eased;
pub(crate) use frame::Frame;
pub(crate) use incline::Incline;
pub(crate) use limiter::Limiter;
pub(crate) use order::{Groups, Order};
pub(crate) use spring::Sprung;
pub use spring::{RotationSpring, ScalarSpring, Spring, VectorSpring};
pub use transform::{Transform, WorldTransform};
pub(crate) use transform::{WORLD_EXTENT, is_in_world, level, rise};
pub(crate) use yaw::Yaw;

/// The same in metres and in standard units.
pub(crate) const GRAVITY: f32 = 9.81;
/// Hip to ankle, bones laid straight: in standard units, and in metres for the body that the defaults suit.
pub(crate) const STANDARD_LEG: f32 = 0.85;
