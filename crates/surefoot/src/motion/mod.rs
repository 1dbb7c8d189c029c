//! Reads velocity, direction and state from the movement of the root.
//!
//! A [`Character`](crate::Character) does this itself; [`MotionTracker`] does it alone.

mod aim;
mod air;
mod direction;
mod error;
mod forecast;
mod frame;
mod input;
mod leash;
mod locomotion;
mod root;
mod schedule;
mod sensor;
mod shove;
mod space;
mod ticks;
mod turning;
mod wall;
mod wish;

pub(crate) use aim::Aim;
pub use aim::Grip;
pub(crate) use air::hover;
pub use direction::{TravelDirection, direction};
pub use error::UpdateError;
pub use input::Input;
pub(crate) use input::check_pose;
pub use locomotion::{BodyOffset, Locomotion, MotionTracker};
pub(crate) use root::{Motion, Passage};
pub(crate) use sensor::{Sample, Sensor, TraceLog};
pub(crate) use space::{Shift, Space, Surface};
pub(crate) use wall::Wall;
