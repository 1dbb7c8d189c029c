//! The clips of a graph that is being wired: those given, and those made for it.

use super::find_clip;
use crate::clip::Clip;
use crate::graph::GAIT_WALK;
use crate::graph::error::{GraphError, Result};

/// What is done to a clip before it is played.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Version {
    pub reversed: bool,
    pub rise: bool,
    /// Whether a loop is cut from it, if it is a long take.
    pub cut: bool,
}

pub(super) struct Shelf<'a> {
    pub clips: Vec<Clip>,
    /// For each clip that was made from another: which that was and what was done, and its own index.
    versions: Vec<((usize, Version), usize)>,
    /// For each given clip, the node that plays it where it is named in place of one.
    pub players: Vec<Option<usize>>,
    record_walk: &'a dyn Fn() -> Result<Clip, String>,
}

impl<'a> Shelf<'a> {
    pub fn new(clips: &[Clip], record_walk: &'a dyn Fn() -> Result<Clip, String>) -> Self {
        Self { clips: clips.to_vec(), versions: Vec::new(), players: vec![None; clips.len()], record_walk }
    }

    pub fn given(&self) -> &[Clip] {
        &self.clips[..self.players.len()]
    }

    pub fn take(&mut self, name: &str, version: Version) -> Result<usize> {
        let index = if name == GAIT_WALK { self.gait_walk()? } else { find_clip(self.given(), name)? };
        let cut = version.cut.then(|| self.clips[index].cut_loop()).flatten();
        if version.rise && !version.reversed && cut.is_none() {
            return Ok(index);
        }
        if let Some(&(_, made)) = self.versions.iter().find(|each| each.0 == (index, version)) {
            return Ok(made);
        }
        let clip = cut.unwrap_or_else(|| self.clips[index].clone());
        let clip = if version.rise { clip } else { clip.without_rise() };
        self.versions.push(((index, version), self.clips.len()));
        self.clips.push(if version.reversed { clip.reversed() } else { clip });
        Ok(self.clips.len() - 1)
    }

    fn gait_walk(&mut self) -> Result<usize> {
        if let Some(index) = self.clips.iter().position(|clip| clip.name() == GAIT_WALK) {
            return Ok(index);
        }
        self.clips.push((self.record_walk)().map_err(GraphError::new)?);
        Ok(self.clips.len() - 1)
    }
}
