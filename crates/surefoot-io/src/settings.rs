//! Settings files.

use std::path::Path;

use surefoot::Settings;
use surefoot::settings::SettingsError;

use crate::error::{Error, Result};
use crate::source::{self, Loaded};

/// Reads settings from a TOML file, in any of the encodings and line ends that editors save.
pub fn read_settings(path: impl AsRef<Path>) -> Result<Loaded<Settings>> {
    source::load(path.as_ref(), |bytes, _| Settings::from_toml(&source::text(bytes)?).map_err(on_its_line))
}

fn on_its_line(error: SettingsError) -> Error {
    let Some(line) = error.line() else { return Error::new(error) };
    Error::new(error.to_string().trim_start_matches(&format!("line {line}: "))).on_line(line)
}
