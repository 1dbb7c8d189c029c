//! Why settings were refused.

use std::fmt;

/// Why a setting, or a file of settings, was refused. It displays as one line that gives the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingsError {
    key: Option<String>,
    line: Option<usize>,
    message: String,
}

impl SettingsError {
    /// `cause` goes on from the key, as "must be a number".
    pub(crate) fn of_key(key: &str, cause: impl fmt::Display) -> Self {
        Self { key: Some(key.to_owned()), line: None, message: format!("`{}` {cause}", key.escape_debug()) }
    }

    pub(super) fn of_file(message: String) -> Self {
        Self { key: None, line: None, message }
    }

    #[cfg(feature = "toml")]
    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    #[cfg(feature = "toml")]
    pub(crate) fn cause(&self) -> &str {
        &self.message
    }

    /// The key at fault, as `"gait.stride"`. Text that is not TOML has none.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// The line of the file, counted from 1, if the settings came from one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for SettingsError {}
