//! Bytes as text, and words as numbers.

use std::borrow::Cow;

use surefoot::settings::Text;

use super::Log;
use crate::error::{Result, quoted, refuse};

/// How a note on a file's encoding starts.
pub(super) const NOT_UTF_8: &str = "is not UTF-8";

/// Text as any editor or spreadsheet saves it, with plain `\n` line ends.
pub(crate) fn text<'a>(bytes: &'a [u8], log: &mut Log) -> Result<Cow<'a, str>> {
    let Text { content, guessed_encoding, .. } = Text::decode(bytes);
    if content.contains('\0') {
        refuse!("is not a text file");
    }
    log.notes.extend(guessed_encoding.map(|name| format!("{NOT_UTF_8}, and is read as {name}")));
    Ok(content)
}

/// The text of a format that must be UTF-8, so that a stray byte spoils one letter and no more.
pub(crate) fn utf_8<'a>(bytes: &'a [u8], log: &mut Log) -> Cow<'a, str> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if has_errors {
        log.notes.push(format!("{NOT_UTF_8} throughout, so some letters are read as \u{fffd}; save it as UTF-8"));
    }
    text
}

/// A number among others that spaces separate. Exporters that follow the system's language write decimal commas.
pub(crate) fn number(word: &str) -> Result<f64> {
    /// Products and sums of these stay finite in 32 bits.
    const LARGEST: f64 = 1e12;
    match word.parse::<f64>().or_else(|_| word.replacen(',', ".", 1).parse()) {
        Ok(number) if number.abs() <= LARGEST => Ok(number),
        Ok(number) if number.is_finite() => refuse!("{} is too large for a length or an angle", quoted(word)),
        _ => refuse!("{} is not a finite number", quoted(word)),
    }
}
