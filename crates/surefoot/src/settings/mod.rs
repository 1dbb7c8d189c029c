//! Overrides for the defaults that derive from the rig.

mod declare;
mod error;
#[cfg(feature = "toml")]
mod file;
mod footfalls;
mod key;
mod presets;
mod rig_keys;
mod style;
mod table;
#[cfg(feature = "encodings")]
mod text;
#[cfg(feature = "toml")]
mod typed;
mod value;
mod variety;

pub(crate) use declare::Scope;
pub use error::SettingsError;
#[cfg(feature = "toml")]
pub(crate) use file::{excerpt, line_at};
pub(crate) use footfalls::Phases;
pub use key::Key;
pub use style::Style;
pub(crate) use style::Styling;
pub use table::{BodySettings, FeetMode, FeetSettings, GaitSettings, GaitStyle, MotionSettings, Settings, Solver};
pub(crate) use table::{BodyTuning, FeetTuning, GaitTuning, MotionTuning, Tuning};
#[cfg(feature = "encodings")]
pub use text::Text;
#[cfg(feature = "toml")]
pub(crate) use typed::parse;
#[cfg(feature = "toml")]
pub use typed::title_lines;
pub use value::Value;
#[cfg(feature = "toml")]
pub(crate) use value::bare;
pub(crate) use variety::Variety;
