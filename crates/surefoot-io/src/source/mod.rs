//! Reads a file within its limit, and gathers what its reader has to say.

mod text;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub(crate) use text::{number, text, utf_8};

use crate::error::{Error, Result, refuse};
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
    load_up_to(limits::FILE_BYTES, path, parse)
}

/// [`load`] for a kind of file that has at `most` so many bytes.
pub(crate) fn load_up_to<T>(
    most: usize,
    path: &Path,
    parse: impl FnOnce(&[u8], &mut Log) -> Result<T>,
) -> Result<Loaded<T>> {
    let mut log = Log { files: vec![path.to_owned()], notes: Vec::new() };
    let value = read_up_to(most, path).and_then(|bytes| parse(&bytes, &mut log)).map_err(|error| {
        // Notes are lost with a failure, and this one may be its cause.
        let encoding = log.notes.iter().filter(|note| note.starts_with(text::NOT_UTF_8));
        encoding.fold(error, |error, note| error.and(format_args!("the file {note}"))).in_file(path)
    })?;
    let notes = log.notes.iter().map(|note| format!("{}: {note}", path.display())).collect();
    Ok(Loaded { value, files: log.files, notes })
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(limits::FILE_BYTES, path)
}

fn read_up_to(most: usize, path: &Path) -> Result<Vec<u8>> {
    let failed = |error| Error::from_io("read", &error);
    let about = path.metadata().map_err(failed)?;
    if about.is_dir() {
        refuse!("is a folder, not a file");
    }
    limits::check(limits::saturated(about.len()), most, "bytes")?;
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(about.len() as usize);
    File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes)).map_err(failed)?;
    limits::check(bytes.len(), most, "bytes")?;
    Ok(bytes)
}
