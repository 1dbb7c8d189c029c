//! The joints at which a layer in model space begins.

use super::{Op, Wired};
use crate::graph::Description;
use crate::graph::describe::Form;
use crate::graph::mask::Mask;
use crate::rig::Rig;
use crate::skeleton::LANES;

/// A joint that such a layer covers more than it does the parent.
#[derive(Debug)]
pub(in crate::graph) struct Seam {
    pub joint: Place,
    /// Its ancestors, from the root down.
    pub above: Vec<Place>,
    /// The node of the layer.
    pub layer: usize,
}

/// A joint, and where a pose keeps it.
#[derive(Clone, Copy, Debug)]
pub(in crate::graph) struct Place {
    pub index: usize,
    pub block: usize,
    pub lane: usize,
}

pub(super) fn seams(rig: &Rig, description: &Description, nodes: &[Wired], overlays: &[Mask]) -> Vec<Seam> {
    let skeleton = rig.skeleton();
    let place = |index: usize| {
        let slot = skeleton.parents_first().iter().position(|&joint| joint == index).unwrap_or(0);
        Place { index, block: slot / LANES, lane: slot % LANES }
    };
    let mut seams = Vec::new();
    for (layer, ((_, node), wired)) in description.nodes.iter().zip(nodes).enumerate() {
        let (Form::Layer(described), &Op::Overlay { mask, .. }) = (&node.0, &wired.op) else { continue };
        let begins = |&joint: &usize| {
            skeleton.parent(joint).is_some_and(|parent| overlays[mask][joint] > overlays[mask][parent])
        };
        for joint in (0..skeleton.len()).filter(begins).filter(|_| described.model_space) {
            let mut above: Vec<_> = skeleton.lineage(joint).skip(1).map(place).collect();
            above.reverse();
            seams.push(Seam { joint: place(joint), above, layer });
        }
    }
    seams
}
