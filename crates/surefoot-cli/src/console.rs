//! Results on stdout, and everything else on stderr. Neither being closed is a reason to panic.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Results may be JSON or TOML, which let some terminal codes through, and which share this way to escape them.
pub fn results(text: &str) -> Result<()> {
    let escaped = |letter: char| match letter {
        _ if letter != '\n' && steers(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    let text: String = text.chars().map(escaped).collect();
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        // The reader has all that it wants, as after `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("the results cannot be printed"),
    }
}

/// One line on stderr, such as a note or an error.
pub fn tell(kind: &str, message: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(std::io::stderr(), "{kind}: {}", printable(message));
}

/// Text from a file, with any line breaks and terminal codes in it escaped.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|letter| if steers(letter) { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}

/// Whether a letter commands a terminal, ends a line, or turns the direction of the text after it.
fn steers(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A bar that shows while stderr is a terminal, and is wiped when it is dropped.
pub fn progress(work: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:8} [{bar:40}] {pos}/{len} frames, {eta} left");
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::new(length as u64).with_style(style).with_prefix(work).with_finish(ProgressFinish::AndClear)
}

/// To four significant digits, for sizes that may be in any unit.
pub fn figure(value: impl Into<f64>) -> f64 {
    format!("{:.3e}", value.into()).parse().unwrap_or(f64::NAN)
}

/// Lets the last write finish, since stopping in it would leave a draft behind, or only some of the outputs.
pub fn ignore_interrupts() {
    // Without the handler the outputs are still written.
    let _ = ctrlc::set_handler(|| {});
}
