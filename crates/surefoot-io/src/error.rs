//! What went wrong, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file cannot be read or written. It prints as one line: the file, the line in it, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    path: Option<PathBuf>,
    line: Option<usize>,
    reason: String,
}

impl Error {
    /// The file at fault.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line at fault in a text file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn new(reason: impl ToString) -> Self {
        Self { path: None, line: None, reason: reason.to_string() }
    }

    pub(crate) fn from_io(action: &str, error: &std::io::Error) -> Self {
        let cause = error.to_string().to_lowercase();
        Self::new(format!("cannot be {action}: {}", cause.split(" (os error").next().unwrap_or_default()))
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn and(self, remark: impl fmt::Display) -> Self {
        Self { reason: format!("{} ({remark})", self.reason), ..self }
    }

    /// Says which part of the file the cause lies in.
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        Self { reason: format!("{part}: {}", self.reason), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{}, line {line}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, _) => {}
        }
        // Other crates' messages quote a file as it is.
        self.reason.chars().try_for_each(|letter| match letter.is_control() {
            true => write!(f, "{}", letter.escape_default()),
            false => write!(f, "{letter}"),
        })
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error`] with a formatted reason.
macro_rules! refuse {
    ($($reason:tt)*) => { return Err($crate::Error::new(format!($($reason)*))) };
}
pub(crate) use refuse;

/// A file's own text as a message shows it: quoted, escaped and short.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
