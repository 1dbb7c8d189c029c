//! Skinned parts of a foot that hang outside its leg, as from the root, and would be left behind.

use glam::Vec3;

use super::body::Body;
use super::legs::Stance;
use super::score::least;
use crate::rig::{Leg, Marker};

/// In legs: such a part starts this near to the ankle, is no larger than this, and comes this near to the sole's level.
const MAX_FROM_ANKLE: f32 = 0.25;
const MAX_SIZE: f32 = 0.8;
const ON_SOLE: f32 = 0.1;
/// In legs: a joint this near to the ankle can take its place.
const ON_ANKLE: f32 = 0.05;

/// A branch outside every leg that carries skin at the foot of one.
struct Part {
    joint: usize,
    /// An index into the chains.
    leg: usize,
}

/// `chains` run from each hip to its foot.
fn parts(body: &Body, up: Vec3, chains: &[Vec<usize>]) -> Vec<Part> {
    let foot = |leg: usize| chains[leg][chains[leg].len() - 1];
    let mut parts: Vec<Part> = Vec::new();
    for joint in body.bones().filter(|&joint| body.is_weighted(joint)) {
        let mut taken = chains.iter().flatten().copied().chain(parts.iter().map(|part| part.joint));
        let nearest = least(0..chains.len(), |&leg| body.distance(joint, foot(leg)));
        let Some((leg, skin)) = nearest.zip(body.branch_skin(joint)) else { continue };
        // What hangs from a bone of the body, such as a skirt, goes along with that.
        let parent = body.skeleton.parent(joint);
        let is_adrift = parent.is_none_or(|parent| !body.is_weighted(parent) || body.carries(parent, chains[leg][0]));
        let (length, sole) = (body.length(&chains[leg]), body.height_of(foot(leg), up));
        let is_at_foot = body.distance(joint, foot(leg)) < MAX_FROM_ANKLE * length
            && skin.diagonal() < MAX_SIZE * length
            && skin.bottom(up) < sole + ON_SOLE * length;
        if is_adrift && is_at_foot && !taken.any(|other| body.in_line(other, joint)) {
            parts.push(Part { joint, leg });
        }
    }
    parts
}

/// Of two joints on one ankle, makes the one with more skin the foot. Returns those that have lost their place.
pub(super) fn prefer_skinned_feet(body: &Body, stance: &mut Stance) -> Vec<usize> {
    let size = |joint: usize| body.branch_skin(joint).map_or(0.0, |skin| skin.diagonal());
    let mut replaced = Vec::new();
    for Part { joint, leg } in parts(body, stance.up, &stance.legs) {
        let length = body.length(&stance.legs[leg]);
        let Some(foot) = stance.legs[leg].last_mut() else { continue };
        if body.distance(joint, *foot) < ON_ANKLE * length && size(joint) > size(*foot) {
            replaced.push(std::mem::replace(foot, joint));
        }
    }
    replaced.retain(|&joint| body.moves_skin(joint) && !body.is_made_up(joint));
    replaced
}

/// The parts that must be kept on each foot: those outside its leg, and the `replaced` feet within it.
pub(super) fn markers(body: &Body, up: Vec3, legs: &[Leg], replaced: &[usize]) -> Vec<Marker> {
    let chains: Vec<Vec<usize>> = legs.iter().map(Leg::chain).collect();
    let within = replaced.iter().filter_map(|&joint| {
        Some(Part { joint, leg: legs.iter().position(|leg| body.carries(leg.joints[0], joint))? })
    });
    let all = parts(body, up, &chains).into_iter().chain(within);
    all.map(|Part { joint, leg }| Marker { joint, leg, follows: legs[leg].foot }).collect()
}
