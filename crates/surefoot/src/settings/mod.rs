//! Overrides for the defaults that derive from the rig.

mod declare;
mod table;

pub use table::{BodySettings, FeetMode, FeetSettings, GaitSettings, GaitStyle, MotionSettings, Settings};
pub(crate) use table::{BodyTuning, FeetTuning, GaitTuning, MotionTuning, Tuning};
