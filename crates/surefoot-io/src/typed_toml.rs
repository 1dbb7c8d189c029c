//! Settings and graph files, which every host reads with the core's own reader.

use std::fmt::Display;

use surefoot::settings::title_lines;

use crate::error::{Error, Result, quoted};
use crate::source::{self, Log};

/// Reads a file's bytes with `parse`, whose errors start with their `line` if they have one.
pub fn read<T, E: Display>(
    bytes: &[u8],
    log: &mut Log,
    parse: impl Fn(&str) -> Result<T, E>,
    line: impl Fn(&E) -> Option<usize>,
) -> Result<T> {
    let text = source::text(bytes, log)?;
    for (number, title) in title_lines(&text) {
        log.notes.push(format!("line {number} is taken for a title: {}", quoted(title)));
    }
    parse(&text).map_err(|error| match line(&error) {
        Some(line) => Error::new(error.to_string().trim_start_matches(&format!("line {line}: "))).on_line(line),
        None => Error::new(error),
    })
}

#[cfg(test)]
mod tests {
    use surefoot::graph::{Description, GraphError};

    use super::*;

    #[test]
    fn a_markdown_fence_is_passed_over() {
        let (text, mut log) = ("```toml\nroot = \"Idle\"\n```\n", Log::default());
        let read = read(text.as_bytes(), &mut log, Description::from_toml, GraphError::line);
        assert_eq!((read.unwrap(), log.notes), (Description::new("Idle"), Vec::new()));
    }
}
