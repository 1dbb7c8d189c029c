//! Files that are read only for their animations.

use std::path::Path;

use surefoot::clip::Animation;
use surefoot::rig::{Movement, RigError, RigOverrides};
use surefoot::{Rig, host};

use crate::ReadOptions;
use crate::error::{Error, Result};
use crate::source::{self, Loaded};
use crate::takes::Takes;

/// Reads the animations of a file for `rig`. Those that were made for it are matched to its joints by name, and any
/// others are carried over by a [`Retarget`](surefoot::clip::Retarget).
///
/// A file's only animation is named after the file, unless someone has named it. One that does not fit is noted, and if
/// none does, that is the error.
pub fn read_animations(path: impl AsRef<Path>, rig: &Rig) -> Result<Loaded<Vec<Animation>>> {
    ReadOptions::new().read_animations(path, rig)
}

impl ReadOptions {
    /// [`read_animations`] with these options.
    pub fn read_animations(&self, path: impl AsRef<Path>, rig: &Rig) -> Result<Loaded<Vec<Animation>>> {
        let path = path.as_ref();
        source::load(path, |bytes, log| {
            let takes = Takes::parse(path, bytes, self, log)?;
            let own = takes.animations.iter().cloned().map(Ok).collect();
            let fitted = host::fit(rig, own, |own| {
                let (source, animations) = self.with_rig(path, takes)?;
                *own = animations.into_iter().map(Ok).collect();
                Ok(source)
            });
            let fitted =
                fitted.map_err(Error::new)?.named_after(&path.file_stem().unwrap_or_default().to_string_lossy());
            let faults: Vec<_> = fitted.animations.iter().filter_map(|each| each.clone().err()).collect();
            let fitting: Vec<_> =
                fitted.animations.into_iter().flatten().filter(|each| !each.tracks().is_empty()).collect();
            if fitting.is_empty() {
                let cause = faults.first().or(log.notes.first());
                return Err(Error::new(cause.map_or("has no animation that moves a joint", String::as_str)));
            }
            log.notes.extend(faults);
            log.notes
                .extend(fitted.is_retargeted.then(|| "is for another rig, so its clips are retargeted".to_owned()));
            Ok(fitting)
        })
    }

    /// The rig in a file, and its animations. Its meshes show the soles best, but it need not have any.
    fn with_rig(&self, path: &Path, takes: Takes) -> Result<(Rig, Vec<Animation>), RigError> {
        // A pipe cannot be read a second time.
        let model = path.is_file().then(|| self.read_character(path).ok()).flatten().map(|loaded| loaded.value);
        let dressed = model.filter(|model| !model.body().meshes.is_empty());
        if let Some(found) =
            dressed.and_then(|model| Some((model.rig(&RigOverrides::default()).ok()?, model.animations().to_vec())))
        {
            return Ok(found);
        }
        let movement = Movement::of(&takes.animations);
        Ok((Rig::builder(&takes.skeleton).bone_map(&takes.bone_map).movement(&movement).build()?, takes.animations))
    }
}
