//! Files that are read only for their animations.

use std::path::Path;

use surefoot::Rig;
use surefoot::clip::{Animation, Retarget};
use surefoot::rig::{Movement, RigError, RigOverrides};

use crate::ReadOptions;
use crate::error::{Error, Result};
use crate::source::{self, Loaded};
use crate::takes::Takes;

/// How the names start that tools give to an animation that nobody named.
const UNNAMED: [&str; 6] = ["mixamo.com", "take ", "unreal take", "animation", "armatureaction", "scene"];

/// Reads the animations of a file for `rig`. Those that were made for it are matched to its joints by name, and any
/// others are carried over by a [`Retarget`].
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
            let is_foreign = takes.animations.iter().any(|each| !each.tracks().is_empty() && !each.fits(rig));
            let (mut own, mut retarget, mut hindrance) = (takes.animations.clone(), None, String::new());
            match is_foreign.then(|| self.with_rig(path, takes)) {
                Some(Ok((source, animations))) => {
                    (own, retarget) = (animations, Some(Retarget::new(&source, rig).map_err(Error::new)?));
                }
                Some(Err(cause)) => hindrance = format!("; nor can it be retargeted: {}", reason(&cause)),
                None => {}
            }
            let (mut fitting, mut faults) = (Vec::new(), Vec::new());
            for animation in named(own, path) {
                let carried = match &retarget {
                    Some(retarget) => retarget.apply(&animation),
                    None => animation.for_skeleton(rig.skeleton()),
                };
                match carried {
                    Ok(animation) => fitting.push(animation),
                    Err(fault) => faults.push(format!("{fault}{hindrance}")),
                }
            }
            if fitting.is_empty() {
                let cause = faults.first().or(log.notes.first());
                return Err(Error::new(cause.map_or("has no animation that moves a joint", String::as_str)));
            }
            log.notes.extend(faults);
            log.notes.extend(retarget.map(|_| "is for another rig, so its clips are retargeted".to_owned()));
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

/// Settings are for the character, so advice to change them would mislead.
fn reason(error: &RigError) -> String {
    match error {
        RigError::NoLegs { cause } => format!("no legs were found: {cause}"),
        other => other.to_string(),
    }
}

/// Those that move a joint.
fn named(mut animations: Vec<Animation>, path: &Path) -> Vec<Animation> {
    animations.retain(|animation| !animation.tracks().is_empty());
    if let ([only], Some(stem)) = (&mut animations[..], path.file_stem())
        && is_unnamed(only.name())
    {
        *only = only.clone().with_name(stem.to_string_lossy());
    }
    animations
}

fn is_unnamed(name: &str) -> bool {
    let name = name.to_lowercase();
    name.is_empty() || name.split('|').any(|part| UNNAMED.iter().any(|start| part.starts_with(start)))
}
