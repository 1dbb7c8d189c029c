//! Files as bytes and as text.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result, quoted, refuse};
use crate::limits;

/// What a reader made of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// The content.
    pub value: T,
    /// The file, then the outside buffers and images that it links to.
    pub files: Vec<PathBuf>,
    /// What was left out or changed, each as a sentence for the user.
    pub notes: Vec<String>,
}

/// What a reader gathers besides the content.
#[derive(Debug, Default)]
pub(crate) struct Log {
    pub files: Vec<PathBuf>,
    pub notes: Vec<String>,
}

/// Hands a file's bytes to `parse`, and puts its name on whatever `parse` has to say.
pub(crate) fn load<T>(path: &Path, parse: impl FnOnce(&[u8], &mut Log) -> Result<T>) -> Result<Loaded<T>> {
    let mut log = Log { files: vec![path.to_owned()], notes: Vec::new() };
    let value = read(path).and_then(|bytes| parse(&bytes, &mut log)).map_err(|error| error.in_file(path))?;
    let notes = log.notes.iter().map(|note| format!("{}: {note}", path.display())).collect();
    Ok(Loaded { value, files: log.files, notes })
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |error| Error::from_io("read", &error);
    let about = path.metadata().map_err(failed)?;
    if about.is_dir() {
        refuse!("is a folder, not a file");
    }
    limits::check(usize::try_from(about.len()).unwrap_or(usize::MAX), limits::FILE_BYTES, "bytes")?;
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(about.len() as usize);
    File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(failed)?;
    limits::check(bytes.len(), limits::FILE_BYTES, "bytes")?;
    Ok(bytes)
}

/// Text as any editor or spreadsheet saves it, with plain `\n` line ends.
pub(crate) fn text(bytes: &[u8]) -> Result<String> {
    let (text, ..) = encoding(bytes).decode(bytes);
    if text.contains('\0') {
        refuse!("is not a text file");
    }
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

/// A number among others that spaces separate. Exporters that follow the system's language write decimal commas.
pub(crate) fn number(word: &str) -> Result<f64> {
    match word.parse::<f64>().or_else(|_| word.replacen(',', ".", 1).parse()) {
        Ok(number) if number.is_finite() => Ok(number),
        _ => refuse!("{} is not a finite number", quoted(word)),
    }
}

/// The encoding to use where there is no byte-order mark.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
