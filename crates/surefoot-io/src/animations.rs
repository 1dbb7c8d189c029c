//! Files that are read only for their animations.

use std::path::Path;

use surefoot::Skeleton;
use surefoot::clip::Animation;

use crate::ReadOptions;
use crate::error::{Error, Result};
use crate::source::{self, Loaded};
use crate::takes::Takes;

/// How the names start that tools give to an animation that nobody named.
const UNNAMED: [&str; 6] = ["mixamo.com", "take ", "unreal take", "animation", "armatureaction", "scene"];

/// Reads the animations of a glTF, GLB or VRM file for `skeleton`, as [`Animation::for_skeleton`] matches them.
///
/// A file's only animation is named after the file, unless someone has named it. One that does not fit is noted, and if
/// none does, that is the error.
pub fn read_animations(path: impl AsRef<Path>, skeleton: &Skeleton) -> Result<Loaded<Vec<Animation>>> {
    ReadOptions::new().read_animations(path, skeleton)
}

impl ReadOptions {
    /// [`read_animations`] with these options.
    pub fn read_animations(&self, path: impl AsRef<Path>, skeleton: &Skeleton) -> Result<Loaded<Vec<Animation>>> {
        let path = path.as_ref();
        source::load(path, |bytes, log| {
            let mut own = Takes::parse(path, bytes, self, log)?.animations;
            own.retain(|animation| !animation.tracks().is_empty());
            if let ([only], Some(stem)) = (&mut own[..], path.file_stem())
                && is_unnamed(only.name())
            {
                *only = only.clone().with_name(stem.to_string_lossy());
            }
            let (mut fitting, mut faults) = (Vec::new(), Vec::new());
            for animation in &own {
                match animation.for_skeleton(skeleton) {
                    Ok(animation) => fitting.push(animation),
                    Err(fault) => faults.push(fault.to_string()),
                }
            }
            if fitting.is_empty() {
                let cause = faults.first().or(log.notes.first());
                return Err(Error::new(cause.map_or("has no animation that moves a joint", String::as_str)));
            }
            log.notes.extend(faults);
            Ok(fitting)
        })
    }
}

fn is_unnamed(name: &str) -> bool {
    let name = name.to_lowercase();
    name.is_empty() || name.split('|').any(|part| UNNAMED.iter().any(|start| part.starts_with(start)))
}
