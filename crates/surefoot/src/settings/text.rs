//! A file's bytes as text, for every host that opens files.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// The detector's hint, as a web domain. A few accents prove little, and with it they are read as Windows-1252.
const WESTERN: &[u8] = b"fr";

/// The text of a file, in whatever encoding it was saved. Needs the `encodings` feature.
///
/// ```
/// use surefoot::settings::{Settings, Text};
///
/// let text = Text::decode(b"rig.head = 't\xeate'");
/// assert_eq!(text.guessed_encoding, Some("windows-1252"));
/// assert_eq!(Settings::from_toml(&text.content)?.rig.head.as_deref(), Some("tête"));
/// # Ok::<(), surefoot::settings::SettingsError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text<'a> {
    /// With plain `\n` line ends, and no byte-order mark.
    pub content: Cow<'a, str>,
    /// The name of its encoding, if that is not Unicode.
    pub guessed_encoding: Option<&'static str>,
}

impl<'a> Text<'a> {
    /// Reads UTF-8, UTF-16, or a code page such as Windows-1252 or Shift-JIS.
    pub fn decode(bytes: &'a [u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // It is slow, and plain lines tell it nothing.
        for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
            detector.feed(line, false);
        }
        detector.feed(&[], true);
        // The detector knows nothing of UTF-16, which settings, graphs and routes may be in without a mark.
        let encoding = match bytes {
            [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
            [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
            _ => detector.guess(Some(WESTERN), Utf8Detection::Allow),
        };
        let (text, encoding, _) = encoding.decode(bytes);
        let guessed_encoding = (![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding)).then(|| encoding.name());
        Self { content: with_plain_line_ends(text), guessed_encoding }
    }
}

fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    // DOS tools end a file with Ctrl-Z.
    if !text.contains('\r') && !text.ends_with('\u{1a}') {
        return text;
    }
    let mut plain = String::with_capacity(text.len() + 1);
    // `\r\r\n` is one line end that was converted twice.
    for line in text.trim_end_matches('\u{1a}').split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')) {
        plain.extend([line, "\n"]);
    }
    plain.pop();
    plain.into()
}
