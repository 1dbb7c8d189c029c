//! Bytes as text, and words as numbers.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::Log;
use crate::error::{Result, quoted, refuse};

pub(super) const NOT_UTF_8: &str = "is not all UTF-8, so some letters are read as \u{fffd}; save it as UTF-8";

/// UTF-8, or what a byte-order mark says, with plain `\n` line ends.
pub(crate) fn text<'a>(bytes: &'a [u8], log: &mut Log) -> Result<Cow<'a, str>> {
    let (text, _, has_errors) = UTF_8.decode(bytes);
    if text.contains('\0') {
        refuse!("is not a text file in UTF-8, or in UTF-16 with a byte-order mark");
    }
    if has_errors {
        log.notes.push(NOT_UTF_8.to_owned());
    }
    // DOS tools end a file with Ctrl-Z.
    if !text.contains('\r') && !text.ends_with('\u{1a}') {
        return Ok(text);
    }
    let mut plain = String::with_capacity(text.len() + 1);
    // `\r\r\n` is one line end that was converted twice.
    for line in text.trim_end_matches('\u{1a}').split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')) {
        plain.extend([line, "\n"]);
    }
    plain.pop();
    Ok(plain.into())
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
