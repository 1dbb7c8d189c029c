//! Writes files whole or not at all, and never over an input.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result, refuse};

/// The files that one job will write. They are checked before the work and put in place together after it.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let (input, output) = (folder.path().join("in.txt"), folder.path().join("out.txt"));
/// std::fs::write(&input, "kept")?;
/// assert!(surefoot_io::Outputs::plan(&[&input], &[&input]).is_err());
///
/// surefoot_io::Outputs::plan(&[&output], &[&input])?.write(&["made"])?;
/// assert_eq!(std::fs::read_to_string(&output)?, "made");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Outputs(Vec<Target>);

#[derive(Debug)]
struct Target {
    given: PathBuf,
    /// With links resolved, so that writing through a link keeps the link.
    real: PathBuf,
}

impl Outputs {
    /// Checks that each of `paths` can be written, and is neither one of `inputs` nor another of `paths` under any
    /// name or link. Nothing is left on disk.
    pub fn plan(paths: &[impl AsRef<Path>], inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let mut targets: Vec<Target> = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            targets.push(Target::new(path, inputs, &targets).map_err(|error| error.in_file(path))?);
        }
        Ok(Self(targets))
    }

    /// Writes one of `contents` to each planned path. No file is replaced until all are safely on disk.
    pub fn write(self, contents: &[impl AsRef<[u8]>]) -> Result<()> {
        if contents.len() != self.0.len() {
            refuse!("{} files were planned, but {} were given", self.0.len(), contents.len());
        }
        let mut drafts = Vec::new();
        for (target, bytes) in self.0.iter().zip(contents) {
            drafts.push(target.draft(bytes.as_ref()).map_err(|error| target.failure(&error))?);
        }
        for (target, draft) in self.0.iter().zip(drafts) {
            draft.persist(&target.real).map_err(|failed| target.failure(&failed.error))?;
        }
        Ok(())
    }
}

impl Target {
    fn new(path: &Path, inputs: &[impl AsRef<Path>], others: &[Self]) -> Result<Self> {
        let target = Self { given: path.to_owned(), real: resolve(path)? };
        if let Some(input) = inputs.iter().map(AsRef::as_ref).find(|input| target.is(input)) {
            refuse!("would overwrite the input {}; choose another name", input.display());
        }
        if others.iter().any(|other| target.is(&other.real)) {
            refuse!("is named for two outputs; give each its own file");
        }
        // A name that the system cannot hold would otherwise show only after other outputs had been replaced.
        if let Some(error) = target.real.symlink_metadata().err().filter(|error| error.kind() != ErrorKind::NotFound) {
            return Err(target.failure(&error));
        }
        if target.real.metadata().is_ok_and(|about| about.permissions().readonly()) {
            refuse!("cannot be written: it is read-only");
        }
        target.blank().map_err(|error| target.failure(&error))?;
        Ok(target)
    }

    fn is(&self, other: &Path) -> bool {
        // Comparing opens both, and opening a pipe would wait for its writer.
        self.real == other || (other.is_file() && same_file::is_same_file(&self.real, other).unwrap_or(false))
    }

    /// An empty file beside the target, which deletes itself unless it is put in place.
    fn blank(&self) -> std::io::Result<NamedTempFile> {
        // Made as any new file is, since a temporary file's own permissions would hide it from other users.
        tempfile::Builder::new()
            .prefix(".surefoot-")
            .make_in(self.real.parent().unwrap_or(&self.real), |path| std::fs::File::create_new(path))
    }

    fn draft(&self, bytes: &[u8]) -> std::io::Result<NamedTempFile> {
        let draft = self.blank()?;
        let mut file = draft.as_file();
        if let Ok(old) = self.real.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(draft)
    }

    fn failure(&self, error: &std::io::Error) -> Error {
        Error::from_io("written", error).in_file(&self.given)
    }
}

fn resolve(path: &Path) -> Result<PathBuf> {
    let names_a_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let Some(name) = path.file_name().filter(|_| !names_a_folder) else { refuse!("is a folder; name a file to write") };
    if path.exists() && !path.is_file() {
        refuse!("is not an ordinary file, so it is not replaced");
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let Ok(real_folder) = folder.canonicalize() else {
        refuse!("cannot be written: there is no folder {}", folder.display())
    };
    Ok(path.canonicalize().unwrap_or_else(|_| real_folder.join(name)))
}
