//! Settings files.

use std::path::Path;

use surefoot::settings::SettingsError;
use surefoot::{Settings, Style};

use crate::error::Result;
use crate::source::{self, Loaded};
use crate::{limits, typed_toml};

/// Reads settings from a TOML file, in any of the encodings and line ends that editors save.
///
/// Slips that can mean only one thing are forgiven: a title, decimal commas, semicolons and curly quotation marks.
pub fn read_settings(path: impl AsRef<Path>) -> Result<Loaded<Settings>> {
    source::load_up_to(limits::TOML_BYTES, path.as_ref(), |bytes, log| {
        typed_toml::read(bytes, log, Settings::from_toml, SettingsError::line)
    })
}

/// Reads a [`Style`] from a file of settings.
pub fn read_style(path: impl AsRef<Path>) -> Result<Loaded<Style>> {
    source::load_up_to(limits::TOML_BYTES, path.as_ref(), |bytes, log| {
        typed_toml::read(bytes, log, Style::from_toml, SettingsError::line)
    })
}
