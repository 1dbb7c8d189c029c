//! The data behind a glTF's URIs.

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

/// The bytes of a data URI, or of a file in or below the folder of `gltf`.
pub fn fetch(gltf: &Path, uri: &str, options: &ReadOptions, log: &mut Log) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        return match data.split_once(',') {
            Some((kind, data)) if kind.ends_with(";base64") => {
                BASE64.decode(data).map_err(|error| Error::new(error).within("its data URI is not base64"))
            }
            Some((_, data)) => Ok(percent_decode_str(data).collect()),
            None => refuse!("its data URI has no data"),
        };
    }
    locate(gltf, uri, options, log).and_then(|path| source::read(&path)).map_err(|error| error.within(quoted(uri)))
}

fn locate(gltf: &Path, uri: &str, options: &ReadOptions, log: &mut Log) -> Result<PathBuf> {
    const OUTSIDE: &str = "lies outside the glTF's folder, so it is not read";
    if uri.contains("://") {
        refuse!("{OUTSIDE}");
    }
    let real = |path: &Path| path.canonicalize().map_err(|error| Error::from_io("read", &error));
    let folder = real(gltf.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")))?;
    // Some exporters write Windows separators, and some do not escape a percent sign.
    let unescaped = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let path = real(&folder.join(unescaped)).or_else(|_| real(&folder.join(uri)))?;
    log.files.push(path.clone());
    // Links are resolved first, or one inside the folder could lead out of it.
    if !options.allows_outside_files && !path.starts_with(&folder) {
        refuse!("{OUTSIDE}");
    }
    if !path.is_file() {
        refuse!("is not a file");
    }
    Ok(path)
}
