//! A character's clips, and the graph that plays them.

use std::path::Path;

use anyhow::{Context, Result};
use surefoot::clip::Animation;
use surefoot::graph::Graph;
use surefoot::host::{ClipSet, Fitted};

use crate::cast::{Cast, Inputs};

/// A clip for each animation. Those from `--animations` take their roles before the character's own.
pub fn clips(cast: &Cast, inputs: &mut Inputs) -> Result<ClipSet> {
    let fitted = |animations: &[Animation]| Fitted::from(animations.iter().cloned().map(Ok).collect::<Vec<_>>());
    let (own, added) = cast.animations.split_at(cast.model.animations().len());
    let set = ClipSet::new(&cast.rig, fitted(own), vec![fitted(added)])?;
    for fault in (0..set.clips().len()).filter_map(|index| set.fault(index)) {
        inputs.note(format!("{}: {fault}; it is left out", cast.label));
    }
    Ok(set)
}

/// The graph in `file`, or else the standard one.
pub fn load(cast: &Cast, set: &ClipSet, file: Option<&Path>, inputs: &mut Inputs) -> Result<Graph> {
    let Some(file) = file else { return set.graph(None).with_context(|| cast.label.clone()) };
    let description = inputs.keep(surefoot_io::read_graph(file)?);
    set.graph(Some(&description)).with_context(|| format!("{} on {}", file.display(), cast.label))
}
