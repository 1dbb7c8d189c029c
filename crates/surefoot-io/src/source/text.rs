//! Bytes as text, and words as numbers.

use std::borrow::Cow;

use encoding_rs::{CoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Result, quoted, refuse};

/// Text as any editor or spreadsheet saves it, with plain `\n` line ends.
pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // DOS tools end a file with Ctrl-Z.
    match str::from_utf8(bytes) {
        Ok(text) if !bytes.contains(&b'\r') && !bytes.contains(&0) => {
            Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').into())
        }
        utf8 => {
            let mut text = decode(bytes, encoding(bytes, utf8.is_ok()))?;
            text.truncate(text.trim_end_matches('\u{1a}').len());
            text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
            Ok(text.into())
        }
    }
}

/// It goes a piece at a time, so that a large file is in memory twice and no more.
fn decode(mut bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    const PIECE: usize = 1 << 16;
    let (mut decoder, mut piece) = (encoding.new_decoder(), String::with_capacity(PIECE));
    // Room for a few letters that grow as UTF-8.
    let (mut text, mut returns) = (String::with_capacity(bytes.len() + bytes.len() / 64), 0);
    loop {
        piece.clear();
        let (outcome, read, _) = decoder.decode_to_string(bytes, &mut piece, true);
        bytes = &bytes[read..];
        if piece.contains('\0') {
            refuse!("is not a text file");
        }
        if text.try_reserve(returns + piece.len()).is_err() {
            refuse!("cannot be read: out of memory");
        }
        for (index, part) in piece.split('\r').enumerate() {
            returns += usize::from(index > 0);
            if !part.is_empty() {
                // `\r\r\n` is one line end that was converted twice.
                text.extend(std::iter::repeat_n('\n', if part.starts_with('\n') { 0 } else { returns }));
                text.push_str(part);
                returns = 0;
            }
        }
        if outcome == CoderResult::InputEmpty {
            return Ok(text);
        }
    }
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

/// The encoding to use where there is no byte-order mark.
fn encoding(bytes: &[u8], is_utf8: bool) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if is_utf8 => UTF_8,
        _ => WINDOWS_1252,
    }
}
