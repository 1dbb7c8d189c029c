//! A character's clips, and the graph that plays them.

use std::path::Path;

use anyhow::{Context, Result};
use surefoot::clip::{Animation, Clip};
use surefoot::graph::{Graph, Roles};

use crate::cast::{Cast, Inputs};

/// A clip for each animation. One that cannot be played becomes a nameless rest pose, so that `#2` is still the third.
pub fn clips(cast: &Cast, inputs: &mut Inputs) -> Result<Vec<Clip>> {
    let Cast { rig, animations, label, .. } = cast;
    let analyse = |animation: &Animation| {
        let clip = (!animation.tracks().is_empty()).then(|| Clip::new(rig, animation));
        match clip {
            Some(Ok(clip)) => return Ok(clip),
            Some(Err(error)) => inputs.note(format!("{label}: {error}; it is left out")),
            None => {}
        }
        Ok(Clip::new(rig, &Animation::new(rig.skeleton(), "", Vec::new())?)?)
    };
    animations.iter().map(analyse).collect()
}

/// Clips from `--animations` take their roles before the character's own.
pub fn roles(cast: &Cast, clips: &[Clip]) -> Roles {
    Roles::find(clips).preferring(cast.model.animations().len())
}

/// The graph in `file`, or else the standard one.
pub fn load(cast: &Cast, clips: &[Clip], file: Option<&Path>, inputs: &mut Inputs) -> Result<Graph> {
    let Some(file) = file else {
        let graph = roles(cast, clips).description().and_then(|standard| Graph::new(&cast.rig, clips, &standard));
        return graph.with_context(|| cast.label.clone());
    };
    let description = inputs.keep(surefoot_io::read_graph(file)?);
    Graph::new(&cast.rig, clips, &description).with_context(|| format!("{} on {}", file.display(), cast.label))
}
