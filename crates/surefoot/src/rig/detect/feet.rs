//! What belongs to a foot: its ball, and the markers that rest on it.

use glam::Vec3;

use super::body::Body;
use super::limbs;
use super::names::Word;
use super::score::{flat, least, when};
use crate::rig::{Leg, Marker};

/// A marker lies within this share of the leg's length of its foot joint.
const ON_FOOT: f32 = 0.02;
/// A joint that carries more than this many is the root of something else, and on the foot by chance.
const MOST_CARRIED: usize = 16;
/// In legs: a toe is at least this far ahead of its ankle, and at most this far above it.
const LEAST_TOE_LEAD: f32 = 0.02;
pub(super) const MOST_TOE_RISE: f32 = 0.05;
/// A joint within this share of the foot's reach of the ankle is in the instep, if it carries more.
const INSTEP: f32 = 0.35;
/// Only this many of a foot's joints are looked at, which bounds the search.
pub(super) const MOST_FOOT_JOINTS: usize = 64;

/// The joint that carries the toes. `joints` runs from the hip to the foot.
pub(super) fn ball(body: &Body, up: Vec3, forward: Vec3, joints: &[usize]) -> Option<usize> {
    let &[.., knee, foot] = joints else { return None };
    let length = body.length(joints);
    // A foot that trails in mid-stride points down, but still ahead of the line of its shin.
    let shin_front = body.span(knee, foot).cross(up.cross(forward)).normalize_or_zero();
    let ahead = |joint| body.span(foot, joint).dot(forward).max(body.span(foot, joint).dot(shin_front));
    let reach = body.branch(foot).map(|joint| body.distance(foot, joint)).fold(0.0, f32::max);
    // A shin that had to be matched to its foot by an end joint shows that leaves are end joints here.
    let leaves_are_ends = !body.skinned && !body.carries(knee, foot) && !body.is_leaf(knee);
    let is_tip = |joint| {
        let ends_chain = body.is_leaf(joint) && (leaves_are_ends || body.says(joint, Word::End));
        !body.is_named(joint, Word::Toe) && (body.is_end(joint) || ends_chain)
    };
    let is_other = |joint| body.says_any(joint, &[Word::Heel, Word::Helper, Word::Trimming]);
    let toes: Vec<usize> = body
        .branch(foot)
        .filter(|&joint| {
            ahead(joint) > LEAST_TOE_LEAD * length && body.span(foot, joint).dot(up) < MOST_TOE_RISE * length
        })
        .filter(|&joint| !is_tip(joint) && (!is_other(joint) || body.is_weighted(joint) && !body.is_leaf(joint)))
        .collect();
    let is_first = |&&toe: &&usize| {
        let is_instep = |joint| body.distance(foot, joint) < INSTEP * reach && !body.is_leaf(joint);
        let mut above = body.skeleton.lineage(toe).skip(1).take_while(|&joint| joint != foot);
        body.is_mapped(toe) || !is_instep(toe) && above.all(|joint| is_instep(joint) || !toes.contains(&joint))
    };
    let roots: Vec<usize> = toes.iter().take(MOST_FOOT_JOINTS).filter(is_first).copied().collect();
    let rank = |joint| (body.is_mapped(joint), body.moves_skin(joint), body.is_named(joint, Word::Toe));
    let best = roots.iter().map(|&joint| rank(joint)).max()?;
    let equals = roots.iter().copied().filter(|&joint| rank(joint) == best);
    let ball = least(equals.clone(), |&joint| when(body.is_leaf(joint), length) - ahead(joint))?;
    // Toes that lie side by side have no one joint that bends them all, and to bend one alone would splay them.
    let is_beside = |other| {
        let apart = flat(body.span(ball, other), up);
        body.is_leaf(other) == body.is_leaf(ball) && apart.dot(up.cross(forward)).abs() > 0.5 * apart.length()
    };
    // On a leg that reaches out, toes fan out in any plane.
    let span = body.span(joints[0], foot);
    let is_fan = flat(span, up).length() > -span.dot(up) && limbs::has_toes(body, foot);
    let stacked = std::iter::successors(Some(ball), |&joint| body.children(joint).find(|&c| body.coincide(c, ball)));
    let stack = body.stations(&stacked.collect::<Vec<_>>());
    stack.first().copied().filter(|_| !is_fan && !equals.into_iter().any(is_beside))
}

/// The helpers that rest on a foot joint, move no skin and are no part of a leg.
pub(super) fn markers(body: &Body, legs: &[Leg]) -> Vec<Marker> {
    let is_part = |joint| legs.iter().any(|leg| body.in_line(leg.joints[0], joint) || body.in_line(leg.foot, joint));
    let gap = |joint, leg: &Leg| body.distance(joint, leg.foot) / body.distance(leg.joints[0], leg.foot);
    let helpers = body
        .bones()
        .filter(|&joint| !body.moves_skin(joint) && !is_part(joint) && body.branch_size(joint) <= MOST_CARRIED);
    let marker = |joint| {
        let (leg, nearest) = least(legs.iter().enumerate(), |(_, leg)| gap(joint, leg))?;
        // The end of a spare copy of the leg is posed by its own knee.
        let on_knee = |parent| nearest.joints.iter().any(|&bending| body.coincide(parent, bending));
        (gap(joint, nearest) < ON_FOOT && !body.skeleton.parent(joint).is_some_and(on_knee)).then_some(Marker {
            joint,
            leg,
            follows: nearest.foot,
        })
    };
    helpers.filter_map(marker).collect()
}
