//! Notes on what became of the clips: which were repaired, and which are not played.

use surefoot::clip::{Animation, Clip};
use surefoot::graph::Roles;

use crate::cast::{Cast, Inputs};

/// A note names this many clips, and counts the rest.
const MAX_NAMED: usize = 6;

/// Says why the standard graph leaves out each clip from the index `first` on that it does.
pub fn note_unused(cast: &Cast, roles: &Roles, first: usize, inputs: &mut Inputs) {
    let given = cast.animations.iter().enumerate().skip(first).filter(|(_, each)| !each.tracks().is_empty());
    let reasons =
        given.filter_map(|(index, each)| Some((each.name(), format!("not used: {}", roles.why_unused(index)?))));
    note_each(cast, reasons, inputs);
}

/// Names the clips of `--animations`, other than the one that is `played`.
pub fn note_unplayed(cast: &Cast, played: Option<&Animation>, inputs: &mut Inputs) {
    let brought = cast.animations[cast.model.animations().len()..].iter().filter(|_| cast.has_brought());
    let others = brought.filter(|&each| !played.is_some_and(|played| std::ptr::eq(played, each)));
    let reason = if played.is_some() { "another clip is played" } else { "--drive procedural plays only a --clip" };
    note_each(cast, others.map(|each| (each.name(), format!("not used: {reason}"))), inputs);
}

pub fn note_repairs<'a>(cast: &Cast, clips: impl Iterator<Item = &'a Clip>, inputs: &mut Inputs) {
    let repairs = clips.flat_map(|clip| clip.repairs().iter().map(|repair| (clip.name(), repair.to_string())));
    note_each(cast, repairs, inputs);
}

/// One note for all the names that have the same thing said of them.
fn note_each<'a>(cast: &Cast, remarks: impl Iterator<Item = (&'a str, String)>, inputs: &mut Inputs) {
    let mut remarks: Vec<_> = remarks.collect();
    remarks.sort_by(|a, b| a.1.cmp(&b.1));
    for alike in remarks.chunk_by(|a, b| a.1 == b.1) {
        let mut names: Vec<String> = alike.iter().take(MAX_NAMED).map(|(name, _)| format!("{name:?}")).collect();
        names.extend((alike.len() > MAX_NAMED).then(|| format!("and {} more", alike.len() - MAX_NAMED)));
        let clips = if alike.len() == 1 { "clip" } else { "clips" };
        inputs.note(format!("{}: {clips} {}: {}", cast.label, names.join(", "), alike[0].1));
    }
}
