//! From the animations in files to the graph that plays them.

use super::Drive;
use crate::clip::{Animation, Clip, ClipError, Retarget};
use crate::graph::{Description, Graph, GraphError, Roles};
use crate::rig::{Rig, RigError};

/// How the names start that tools give to an animation that nobody named.
const UNNAMED: [&str; 6] = ["mixamo.com", "take ", "unreal take", "animation", "armatureaction", "scene"];

/// The animations of one file, on a rig.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fitted {
    /// Each one, or the words for why it cannot be played.
    pub animations: Vec<Result<Animation, String>>,
    /// Whether they were made for another rig.
    pub is_retargeted: bool,
}

/// Puts the animations of one file on `rig`: by the joints' names if they were made for it, and by a [`Retarget`] if not.
///
/// `source` finds the rig of their own skeleton, and is called only if that is needed. If it reads the file afresh for
/// that, it may replace the animations too. A file with no legs may still hold clips for the arms, which go by name.
/// It fails only if the two rigs cannot be paired.
pub fn fit(
    rig: &Rig,
    mut animations: Vec<Result<Animation, ClipError>>,
    source: impl FnOnce(&mut Vec<Result<Animation, ClipError>>) -> Result<Rig, RigError>,
) -> Result<Fitted, ClipError> {
    let is_foreign = animations.iter().flatten().any(|each| !each.tracks().is_empty() && !each.fits(rig));
    let (retarget, hindrance) = match is_foreign.then(|| source(&mut animations)) {
        Some(Ok(source)) => (Some(Retarget::new(&source, rig)?), String::new()),
        // Settings are for the character, so advice to change them would mislead.
        Some(Err(RigError::NoLegs { cause })) => {
            (None, format!("; nor can it be retargeted: no legs were found: {cause}"))
        }
        Some(Err(cause)) => (None, format!("; nor can it be retargeted: {cause}")),
        None => (None, String::new()),
    };
    let carry = |animation: Result<Animation, ClipError>| {
        let animation = animation.map_err(|fault| fault.to_string())?;
        let carried = match &retarget {
            _ if animation.tracks().is_empty() => Animation::new(rig.skeleton(), animation.name(), Vec::new()),
            Some(retarget) => retarget.apply(&animation),
            None => animation.for_skeleton(rig.skeleton()),
        };
        carried.map_err(|fault| format!("{fault}{hindrance}"))
    };
    Ok(Fitted { animations: animations.into_iter().map(carry).collect(), is_retargeted: retarget.is_some() })
}

impl Fitted {
    /// Gives a file's only animation the `name` of the file, unless someone has named it.
    #[must_use]
    pub fn named_after(mut self, name: &str) -> Self {
        let is_unnamed = |own: &str| {
            own.is_empty() || own.split('|').any(|part| UNNAMED.iter().any(|&start| part.starts_with(start)))
        };
        let mut moving = self.animations.iter_mut().flatten().filter(|each| !each.tracks().is_empty());
        if let (Some(only), None) = (moving.next(), moving.next())
            && is_unnamed(&only.name().to_lowercase())
        {
            *only = only.clone().with_name(name);
        }
        self
    }
}

impl From<Vec<Result<Animation, ClipError>>> for Fitted {
    /// For animations of the rig's own skeleton.
    fn from(animations: Vec<Result<Animation, ClipError>>) -> Self {
        let animations = animations.into_iter().map(|each| each.map_err(|fault| fault.to_string())).collect();
        Self { animations, is_retargeted: false }
    }
}

/// A character's clips, analysed and sorted into roles.
///
/// One that cannot be played, or that moves no joint, is a nameless rest pose, so that `#2` is still the third.
#[derive(Clone, Debug)]
pub struct ClipSet {
    rig: Rig,
    clips: Vec<Clip>,
    faults: Vec<Option<String>>,
    roles: Roles,
}

impl ClipSet {
    /// The clips of `added` follow the character's `own`, and take their roles before them.
    pub fn new(rig: &Rig, own: Fitted, added: Vec<Fitted>) -> Result<Self, ClipError> {
        let blank = Clip::new(rig, &Animation::new(rig.skeleton(), "", Vec::new())?)?;
        let (first_added, mut clips, mut faults) = (own.animations.len(), Vec::new(), Vec::new());
        for file in [own].into_iter().chain(added) {
            for animation in file.animations {
                let clip = animation.and_then(|animation| match animation.tracks() {
                    [] => Ok(blank.clone()),
                    _ => Clip::new(rig, &animation).map_err(|fault| fault.to_string()),
                });
                clips.push(clip.as_ref().unwrap_or(&blank).clone());
                faults.push(clip.err());
            }
        }
        Ok(Self { rig: rig.clone(), roles: Roles::find(&clips).preferring(first_added), clips, faults })
    }

    /// One for each animation, in the order given.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// Why the animation at an index cannot be played.
    pub fn fault(&self, index: usize) -> Option<&str> {
        self.faults.get(index)?.as_deref()
    }

    /// Which clip does what in the standard graph.
    pub fn roles(&self) -> &Roles {
        &self.roles
    }

    /// The graph of a `description`, or else the standard one.
    pub fn graph(&self, description: Option<&Description>) -> Result<Graph, GraphError> {
        match description {
            Some(description) => Graph::new(&self.rig, &self.clips, description),
            None => Graph::new(&self.rig, &self.clips, &self.roles.description()?),
        }
    }

    /// Whether a character under `drive` plays the [graph](Self::graph), where the host's animation does not.
    pub fn is_played(&self, drive: Drive, has_description: bool) -> bool {
        drive == Drive::Clips || (drive == Drive::Auto && (has_description || self.roles.can_travel()))
    }
}
