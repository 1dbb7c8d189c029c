//! The data that a file links to.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use crate::ReadOptions;
use crate::error::{Error, Result, quoted, refuse};
use crate::source::{self, Log};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// What a link is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Linked {
    Buffer,
    /// It is used only if it proves to be one, so it may also lie in a `Textures` folder beside the file's own.
    Image,
}

/// The bytes of a data URI, or of the file that a URI in `gltf` names.
pub fn fetch(gltf: &Path, uri: &str, kind: Linked, options: &ReadOptions, log: &mut Log) -> Result<Vec<u8>> {
    // glTF advises that stray spaces and line breaks be forgiven.
    let uri: &str = &uri.trim_matches(|letter| letter <= ' ').replace(['\t', '\n', '\r'], "");
    if let Some(data) = uri.strip_prefix("data:") {
        return match data.split_once(',') {
            Some((kind, data)) if kind.ends_with(";base64") => {
                BASE64.decode(data).map_err(|error| Error::new(error).within("its data URI is not base64"))
            }
            Some((_, data)) => Ok(percent_decode_str(data).collect()),
            None => refuse!("its data URI has no data"),
        };
    }
    // Some exporters do not escape a percent sign.
    let guesses = [&percent_decode_str(uri).decode_utf8_lossy(), uri];
    read_linked(gltf, &guesses, kind, options, log).map_err(|error| error.within(quoted(uri)))
}

/// The bytes of the first of `guesses` that may be read, each a path from the folder of `file`.
pub fn read_linked(
    file: &Path,
    guesses: &[&str],
    kind: Linked,
    options: &ReadOptions,
    log: &mut Log,
) -> Result<Vec<u8>> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = folder.canonicalize().map_err(|error| Error::from_io("read", &error))?;
    let mut fault = Error::new("cannot be read: no such file");
    for guess in guesses {
        match locate(&folder, guess, kind, options, log) {
            Ok(Some(path)) => return source::read(&path),
            Ok(None) => {}
            Err(error) => fault = error,
        }
    }
    Err(fault)
}

/// Gives nothing if there is no such file.
fn locate(folder: &Path, link: &str, kind: Linked, options: &ReadOptions, log: &mut Log) -> Result<Option<PathBuf>> {
    let link = link.replace('\\', "/");
    // Windows would ask another machine about a path that starts with two separators.
    if link.contains("://") || link.starts_with("//") {
        refuse!("is a URL or a network path, which is never followed");
    }
    let path = match folder.join(link).canonicalize() {
        Ok(path) => path,
        Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
            return Err(Error::from_io("read", &error));
        }
        Err(_) => return Ok(None),
    };
    log.files.push(path.clone());
    // Symbolic links are resolved first, or one inside the folder could lead out of it.
    let sibling = folder.parent().and_then(|above| path.parent()?.strip_prefix(above).ok()?.iter().next());
    let is_texture = kind == Linked::Image && sibling.is_some_and(|name| name.eq_ignore_ascii_case("textures"));
    if !options.allows_outside_files && !path.starts_with(folder) && !is_texture {
        refuse!("lies outside this file's folder, so it is read only if that is allowed (--allow-outside-files)");
    }
    if !path.is_file() {
        refuse!("is not a file");
    }
    Ok(Some(path))
}
