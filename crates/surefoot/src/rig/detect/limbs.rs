//! The chains that might be legs: one for each low leaf, joined to its foot where that hangs elsewhere.

use glam::Vec3;

use super::body::Body;
use super::names::Word;
use super::score::{STRAIGHT, bend, flat, least, when};
use super::shape::LEAST_STEEPNESS;
use crate::math::Order;

/// Only this many of the lowest leaves are tried, which bounds the search among pairs.
const MOST_LIMBS: usize = 192;
/// No leg is more joints than this from the pelvis, with every pivot that an exporter adds.
const MOST_JOINTS: usize = 64;
/// A thigh and its twist bones.
const MOST_THIGH_JOINTS: usize = 4;
/// In shins: a loose foot is this near to the end joint of its shin.
const NEAR: f32 = 0.15;
/// In thighs, where the shin has no end joint: how far a loose foot may be from where it is expected, and below the
/// control that it hangs from, and how far its toes at least are below it.
const MOST_MISS: f32 = 0.6;
const MOST_UNDER_CONTROL: f32 = 0.3;
const LEAST_TOE_DROP: f32 = 0.02;
/// Toes are at least this share as long as the longest of them, which is no longer than its leg.
const MIN_TOE: f32 = 0.5;

/// A chain from the trunk to a leaf.
#[derive(Clone)]
pub(super) struct Limb {
    /// The leaf.
    pub tip: usize,
    /// A foot that hangs elsewhere in the hierarchy, and the joints from it to its toe.
    pub loose_foot: Vec<usize>,
    /// Whether the leaf only marks where that foot belongs.
    tip_marks_foot: bool,
}

impl Limb {
    /// The lowest joint that carries both limbs.
    pub fn fork(&self, body: &Body, other: &Self) -> Option<usize> {
        body.skeleton.lineage(self.tip).take(MOST_JOINTS).find(|&joint| body.carries(joint, other.tip))
    }

    /// Whether `foot` can be this limb's foot: a loose one is, and its toes are not.
    pub fn may_stand_on(&self, body: &Body, foot: usize) -> bool {
        self.loose_foot.first().is_none_or(|&loose| !body.carries(loose, foot) || body.coincide(loose, foot))
    }

    /// Its joints below `fork`, one for each place.
    pub fn chain(&self, body: &Body, fork: usize) -> Vec<usize> {
        let mut path = body.path(fork, self.tip);
        path.truncate(path.len().saturating_sub(usize::from(self.tip_marks_foot)));
        path.extend(&self.loose_foot);
        body.stations(&path)
    }
}

/// The limbs that reach lowest.
pub(super) fn lowest(body: &Body, up: Vec3) -> Vec<Limb> {
    let mut tips: Vec<usize> = body.bones().filter(|&joint| body.is_leaf(joint) && body.is_placed(joint)).collect();
    tips.order_by(|&each| body.at(each).dot(up));
    tips.into_iter().take(MOST_LIMBS).map(|tip| ending_at(body, up, tip)).collect()
}

/// `limbs`, with those that are the toes of one foot joined into one that ends where they fork.
pub(super) fn to_ankles(body: &Body, limbs: &[Limb]) -> Vec<Limb> {
    let mut joined: Vec<Limb> = Vec::new();
    for limb in limbs {
        let lineage = body.skeleton.lineage(limb.tip).take(MOST_JOINTS);
        match lineage.filter(|&joint| limb.loose_foot.is_empty() && has_toes(body, joint)).last() {
            Some(ankle) if joined.iter().any(|known| known.tip == ankle) => {}
            Some(ankle) => joined.push(Limb { tip: ankle, ..limb.clone() }),
            None => joined.push(limb.clone()),
        }
    }
    joined
}

/// Whether several like chains fork from `joint`, at the end of a longer limb that has a twin.
pub(super) fn has_toes(body: &Body, joint: usize) -> bool {
    let toes: Vec<usize> = body.children(joint).filter(|&toe| body.is_solid(toe) && !body.is_end(toe)).collect();
    if toes.len() < 2 || body.branch_size(joint) > MOST_JOINTS {
        return false;
    }
    let reach = |toe: usize| body.branch(toe).map(|part| body.distance(joint, part)).fold(0.0, f32::max);
    let longest = toes.iter().map(|&toe| reach(toe)).fold(0.0, f32::max);
    // A twist bone beside a shin is a leaf, and there is seldom more than one.
    let weight = |&toe: &usize| if body.is_leaf(toe) { 2 } else { 3 };
    let is_fan = toes.iter().filter(|&&toe| reach(toe) >= MIN_TOE * longest).map(weight).sum::<u32>() >= 6;
    let has_twin = |&top: &usize| {
        let is_twin = |other: usize| other != top && body.branch_size(other) == body.branch_size(top);
        body.skeleton.parent(top).is_some_and(|fork| body.children(fork).any(is_twin))
    };
    let Some(top) = body.skeleton.lineage(joint).take(MOST_JOINTS).find(has_twin) else { return false };
    let leg = body.stations(&[vec![top], body.path(top, joint)].concat());
    is_fan && leg.len() > 2 && longest < body.length(&leg)
}

fn ending_at(body: &Body, up: Vec3, tip: usize) -> Limb {
    let marked = foot_on(body, tip);
    let foot = marked.or_else(|| foot_past_skin(body, up, tip)).or_else(|| foot_under(body, up, tip));
    let loose_foot = foot.map_or_else(Vec::new, |foot| {
        let toe = least(body.branch(foot), |&joint| -flat(body.span(foot, joint), up).length()).unwrap_or(foot);
        [vec![foot], body.path(foot, toe)].concat()
    });
    Limb { tip, loose_foot, tip_marks_foot: marked.is_some() || foot.is_some() && body.is_end(tip) }
}

/// The joint above `tip` that is not in the same place.
fn above(body: &Body, tip: usize) -> Option<usize> {
    body.skeleton.lineage(tip).take(MOST_JOINTS).find(|&joint| !body.coincide(joint, tip))
}

/// Whether `foot` hangs from no limb of its own, and from no part of the limb that ends in `tip`.
fn is_loose(body: &Body, foot: usize, tip: usize) -> bool {
    let Some(parent) = body.skeleton.parent(foot) else { return !body.carries(foot, tip) };
    let from_trunk = body.carries(parent, tip) && above(body, tip).is_some_and(|shin| !body.carries(shin, foot));
    let from_control = !body.is_weighted(parent) && (body.skinned || !body.is_placed(parent));
    !body.carries(foot, tip) && (from_trunk || from_control && !body.carries(parent, tip))
}

/// A foot that rests on `tip`, where that is the end of a shin.
fn foot_on(body: &Body, tip: usize) -> Option<usize> {
    let shin = body.distance(above(body, tip)?, tip);
    let is_end = body.is_end(tip);
    if !is_end && (body.skinned || body.is_named(tip, Word::Foot) || body.is_named(tip, Word::Toe)) {
        return None;
    }
    // With nothing but shape to go by, a lone joint on a leaf is a marker, and one with toes is a foot.
    let is_foot = |joint| match body.skinned {
        true => body.moves_skin(joint),
        false => is_end || body.is_solid(joint) && (!body.is_leaf(joint) || body.is_named(joint, Word::Foot)),
    };
    let near = body.bones().filter(|&joint| body.distance(joint, tip) < NEAR * shin);
    let feet = near.filter(|&joint| is_foot(joint) && is_loose(body, joint, tip));
    least(feet, |&joint| body.distance(joint, tip) / shin + when(body.says(joint, Word::Helper), NEAR / 4.0))
}

/// A foot that starts about where the skin of the last bone ends. That has no end joint, or a misplaced one.
fn foot_past_skin(body: &Body, up: Vec3, tip: usize) -> Option<usize> {
    let shin = body.skeleton.lineage(tip).find(|&joint| !body.is_end(joint)).filter(|&shin| body.is_weighted(shin))?;
    let tail = body.tail(shin);
    let miss = |joint: usize| body.at(joint).distance(tail) / body.distance(shin, joint);
    let is_foot = |&joint: &usize| {
        let is_below = body.span(joint, shin).dot(up) > LEAST_STEEPNESS * body.distance(shin, joint);
        is_below && miss(joint) < MOST_MISS && body.is_weighted(joint) && is_loose(body, joint, tip)
    };
    least(body.bones().filter(is_foot), |&joint| miss(joint))
}

/// A foot that lies about a thigh's length below `tip`, where that is a knee with no end joint.
fn foot_under(body: &Body, up: Vec3, tip: usize) -> Option<usize> {
    let past_twist = |&joint: &usize| {
        let is_link = body.children(joint).nth(1).is_none();
        above(body, joint).filter(|&next| is_link && bend(body, next, joint, tip) < STRAIGHT)
    };
    let thigh = body.span(std::iter::successors(above(body, tip), past_twist).take(MOST_THIGH_JOINTS).last()?, tip);
    if body.is_end(tip) || body.is_named(tip, Word::Foot) || thigh.dot(up) > -LEAST_STEEPNESS * thigh.length() {
        return None;
    }
    let expected = body.at(tip) - up * thigh.length();
    let miss = |joint: usize| body.at(joint).distance(expected) / thigh.length();
    // A foot may double as an IK target and be named as one, but its toes are not.
    let is_real = |joint| body.is_solid(joint) || body.children(joint).any(|toe| body.is_solid(toe));
    let is_foot = |joint| is_real(joint) && (body.is_weighted(joint) || body.is_offset(joint));
    let feet = body.bones().filter(|&joint| miss(joint) < MOST_MISS && is_foot(joint) && is_loose(body, joint, tip));
    // Another leg's ankle is also low and near, but it hangs from its own shin.
    let feet = feet.filter(|&joint| {
        body.skeleton.parent(joint).is_none_or(|parent| {
            body.carries(parent, tip) || body.span(joint, parent).dot(up) < MOST_UNDER_CONTROL * thigh.length()
        })
    });
    // The toes of a loose foot are near too.
    let feet: Vec<usize> = feet.take(MOST_JOINTS).collect();
    let is_toe = |joint| {
        feet.iter()
            .any(|&foot| body.carries(foot, joint) && body.span(joint, foot).dot(up) > LEAST_TOE_DROP * thigh.length())
    };
    least(feet.iter().copied(), |&joint| miss(joint) + when(is_toe(joint), 1.0))
}
