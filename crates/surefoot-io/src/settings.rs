//! Settings files.

use std::fmt::Display;
use std::path::Path;

use surefoot::Settings;

use crate::error::{Error, Result};
use crate::source::{self, Loaded};

/// Reads settings from a TOML file, in any of the encodings and line ends that editors save.
pub fn read_settings(path: impl AsRef<Path>) -> Result<Loaded<Settings>> {
    source::load(path.as_ref(), |bytes, _| {
        let text = source::text(bytes)?;
        Settings::from_toml(&text).map_err(|error| on_its_line(&error, error.line(), &text))
    })
}

/// `error` is from reading `text` as TOML, and starts with its line if it has one.
pub(crate) fn on_its_line(error: &impl Display, line: Option<usize>, text: &str) -> Error {
    let Some(line) = line else { return Error::new(error) };
    let mut reason = error.to_string().trim_start_matches(&format!("line {line}: ")).to_owned();
    // Text copied from a web page often has one, and the line looks right.
    if text.lines().nth(line - 1).is_some_and(|text| text.contains('\u{a0}')) {
        reason += "; the line holds a no-break space, which TOML does not count as a space";
    }
    Error::new(reason).on_line(line)
}
