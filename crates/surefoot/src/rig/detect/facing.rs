//! Which way the body faces, and so which legs are left.

use glam::Vec3;

use super::body::Body;
use super::feet::MOST_TOE_RISE;
use super::legs::Stance;
use super::names::Word;
use super::score::{flat, least, when};
use super::{advice, steps};
use crate::math::{Order, rotation};
use crate::rig::sole::extent;
use crate::rig::{RigError, Side};

/// A facing within this many radians of a model axis is that axis.
const SNAP: f32 = 0.12;
/// The same for a rest pose in mid-stride, whose hips are turned.
const STRIDING_SNAP: f32 = 0.45;
/// Votes that add up to less than this leave a doubt.
const SURE: f32 = 0.45;
/// What it counts for that the clips all walk one way: less than toes, since they may all go backward.
const WALKED: f32 = 1.2;
/// A tie goes the customary way: glTF faces +Z, and the Z-up tools that most often forget to convert face -Y.
const CUSTOMARY: Vec3 = Vec3::new(0.1, -1.0, 1.0);
const TIE_BREAK: f32 = 0.05;
/// In legs: a joint this far ahead of its twin shows a rest pose in mid-stride.
const STRIDE: f32 = 0.12;
/// A part is plainly off the centre of the body at this share of its size.
const OFF_CENTRE: f32 = 0.05;
/// At least this share of the way from hip to hip is to the side.
const LEAST_BESIDE: f32 = 0.2;

/// The direction that the body faces. The hips give the line, and the evidence votes on which way along it.
pub(super) fn forward(body: &Body, stance: &Stance, doubts: &mut Vec<String>) -> Vec3 {
    let up = stance.up;
    let widths = stance.legs.chunks_exact(2).map(|pair| flat(body.across(&pair[0], &pair[1]), up));
    let across = widths.fold(Vec3::ZERO, |sum, width| sum + width * sum.dot(width).signum());
    let line = across.cross(up).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
    let each_leg = stance.legs.iter().map(|leg| leg_vote(body, up, line, leg));
    let votes = each_leg.sum::<f32>() / stance.legs.len() as f32
        + side_vote(body, stance, up.cross(line))
        + trunk_vote(body, stance, line)
        + WALKED * steps::heading(body, up, line, &stance.legs[0], &stance.legs[1]);
    let custom = TIE_BREAK * line.dot(CUSTOMARY);
    let forward = line * (votes + custom).signum();
    if votes.abs() < SURE {
        let [keep, turn] = [forward, -forward].map(advice::forward);
        doubts.push(format!("Little in the feet, knees or names shows which way the body faces; {keep} confirms the guess, and {turn} turns it round."));
    }
    let is_striding = stance.legs.chunks_exact(2).any(|pair| {
        let gap = |a: &usize, b: &usize| body.span(*a, *b).dot(forward).abs() > STRIDE * body.length(&pair[0]);
        pair[0].iter().zip(&pair[1]).any(|(a, b)| gap(a, b))
    });
    let axis = nearest_axis(forward);
    let snap = if is_striding || stance.legs.len() > 2 { STRIDING_SNAP } else { SNAP };
    if rotation::angle_between(axis, forward) < snap {
        return axis;
    }
    if is_striding {
        let square = advice::forward(axis);
        doubts
            .push(format!("The rest pose stands at an angle, so the body faces as its hips do; {square} squares it."));
    }
    forward
}

pub(super) fn nearest_axis(direction: Vec3) -> Vec3 {
    least(super::AXES, |axis| -axis.dot(direction)).unwrap_or(Vec3::Y)
}

/// From -1 to 1, which it reaches when the evidence is `convincing`.
fn vote(evidence: f32, convincing: f32) -> f32 {
    (evidence / convincing).clamp(-1.0, 1.0)
}

/// Toes and soles reach forward, and most knees bend that way.
fn leg_vote(body: &Body, up: Vec3, line: Vec3, leg: &[usize]) -> f32 {
    let (foot, length) = (leg[leg.len() - 1], body.length(leg));
    let parts = body.branch(foot).filter(|&joint| body.span(foot, joint).dot(up) < MOST_TOE_RISE * length);
    let reaches = parts.map(|joint| body.span(foot, joint).dot(line));
    let (back, front) = reaches.fold((0.0_f32, 0.0_f32), |(back, front), reach| (back.min(reach), front.max(reach)));
    let sole = body.branch_skin(foot).map_or(0.0, |skin| (skin.centre() - body.at(foot)).dot(line));
    // A made-up foot is in the middle of the sole already.
    let sole = if body.is_made_up(foot) { body.span(leg[0], foot).dot(line) } else { sole };
    let knee = body.span(leg[0], leg[1]).reject_from(body.span(leg[0], leg[2])).dot(line);
    1.5 * vote(front + back, 0.08 * length) + 1.2 * vote(sole, 0.04 * length) + 0.6 * vote(knee, 0.03 * length)
}

/// Legs that are called left should be toward `left`.
fn side_vote(body: &Body, stance: &Stance, left: Vec3) -> f32 {
    let claim = |leg: &[usize]| match leg.iter().find_map(|&joint| body.meaning(joint).side()) {
        Some(Side::Left) => 0.5,
        Some(Side::Right) => -0.5,
        None => 0.0,
    };
    let pairs = stance.legs.chunks_exact(2).map(|pair| {
        let trust = if body.is_mapped(pair[0][0]) { 1.4 } else { 0.8 };
        trust * (claim(&pair[0]) - claim(&pair[1])) * body.across(&pair[1], &pair[0]).dot(left).signum()
    });
    pairs.sum::<f32>() * 2.0 / stance.legs.len() as f32
}

/// On many legs the head is at the front, and the hierarchy runs from the hind legs toward it.
fn trunk_vote(body: &Body, stance: &Stance, line: Vec3) -> f32 {
    if stance.legs.len() <= 2 {
        return 0.0;
    }
    let centre = stance.legs.iter().map(|leg| body.at(leg[0])).sum::<Vec3>() / stance.legs.len() as f32;
    let toward = |joint| vote((body.at(joint) - centre).dot(line), OFF_CENTRE);
    let bulk = |joint| body.skin(joint).map_or(body.at(joint), |skin| skin.centre());
    let ahead = |joint| (bulk(joint) - centre).dot(line);
    // An insect or a spider carries its abdomen behind its legs.
    let is_limb = |joint| stance.legs.iter().flatten().any(|&part| body.in_line(part, joint));
    let is_central = |joint| (body.at(joint) - centre).dot(stance.up.cross(line)).abs() < OFF_CENTRE;
    let trunk = body
        .bones()
        .filter(|&joint| body.is_solid(joint) && body.is_placed(joint) && is_central(joint) && !is_limb(joint));
    let (back, front) = extent(trunk.map(ahead).chain([0.0]));
    let abdomen = when(stance.legs.len() > 4, -0.6 * vote(front + back, OFF_CENTRE));
    let head = body.bones().find(|&joint| body.is_named(joint, Word::Head));
    let forks = stance.legs.chunks_exact(2).filter_map(|pair| body.carrier(&[pair[0][0], pair[1][0]]));
    let deepest = forks.max_by_key(|&fork| body.skeleton.lineage(fork).count());
    head.map_or(0.0, |head| vote(ahead(head), OFF_CENTRE)) + abdomen + 0.6 * deepest.map_or(0.0, toward)
}

/// The index of each leg of `stance` with its side: left then right, pair by pair from the front.
pub(super) fn order(body: &Body, stance: &Stance, forward: Vec3) -> Result<Vec<(usize, Side)>, RigError> {
    let legs = &stance.legs;
    // Legs that start from one point are told apart by their knees.
    let hip = |leg: usize| body.at(legs[leg][usize::from(body.start_together(&legs[leg], &legs[leg ^ 1]))]);
    let middle = |leg: usize| hip(leg).midpoint(body.at(legs[leg][legs[leg].len() - 1]));
    let left = stance.up.cross(forward);
    let mut sorted: Vec<usize> = (0..legs.len()).collect();
    sorted.order_by(|&each| -hip(each).dot(left));
    let (lefts, rights) = sorted.split_at_mut(legs.len() / 2);
    let gap = hip(lefts[lefts.len() - 1]) - hip(rights[0]);
    if legs.len() == 2 && gap.dot(left) < LEAST_BESIDE * flat(gap, stance.up).length() {
        let cause = "facing that way, one hip is behind the other and not beside it".into();
        return Err(RigError::BadOverride { key: "rig.forward", cause });
    }
    for side in [&mut *lefts, &mut *rights] {
        side.order_by(|&each| -middle(each).dot(forward));
    }
    Ok(lefts.iter().zip(&*rights).flat_map(|(&left, &right)| [(left, Side::Left), (right, Side::Right)]).collect())
}
