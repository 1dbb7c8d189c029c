//! The arithmetic of weighing one reading of a skeleton against another. A cost of 1 is a serious objection.
//!
//! The weight of an objection means something only beside the others, so it is written in the sum that it is part of.

use glam::Vec3;

use super::body::Body;
use super::names::Word;
use super::steps;
use crate::math::rotation;

/// A joint that turns its limb by less than this many radians may be a twist bone.
pub(super) const STRAIGHT: f32 = 0.2;
/// One that is named as a twist bone, or moves as one, may be drawn by hand, off the line of its limb by up to this.
const NAMED_TWIST: f32 = 0.6;
/// Radians: clips that swing a limb bend its twist bones by less than the first, and its hinges by more than the second.
const RIGID: f32 = 0.01;
const HINGED: f32 = 0.4;

/// How far `value` is over `allowed`.
pub(super) fn excess(value: f32, allowed: f32) -> f32 {
    (value - allowed).max(0.0)
}

/// How unlike two lengths are: 0 when equal, 0.69 when one is twice the other.
pub(super) fn mismatch(a: f32, b: f32) -> f32 {
    libm::logf(a / b).abs()
}

/// `cost` if `condition` holds.
pub(super) fn when(condition: bool, cost: f32) -> f32 {
    if condition { cost } else { 0.0 }
}

/// The first of the items with the lowest cost. A cost that is not a number never wins.
pub(super) fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    let (mut best, mut lowest) = (None, f32::NAN);
    for item in items {
        let cost = cost(&item);
        if cost < lowest || lowest.is_nan() && !cost.is_nan() {
            (best, lowest) = (Some(item), cost);
        }
    }
    best
}

/// The part of `vector` at right angles to the unit vector `up`.
pub(super) fn flat(vector: Vec3, up: Vec3) -> Vec3 {
    vector.reject_from_normalized(up)
}

/// The angle by which the line from `from` through `joint` to `to` turns.
pub(super) fn bend(body: &Body, from: usize, joint: usize, to: usize) -> f32 {
    rotation::angle_between(body.span(from, joint), body.span(joint, to))
}

/// For each run `chain[i..=j]`, the cost of reading it as one bone with twist bones along it, if it is straight enough.
pub(super) fn bone_costs(body: &Body, chain: &[usize], each_twist: f32) -> Vec<Vec<Option<f32>>> {
    let flexion = |at: usize| {
        let joints = [*chain.get(at.checked_sub(1)?)?, chain[at], *chain.get(at + 1)?];
        steps::flexion(body, joints)
    };
    let flexions: Vec<Option<f32>> = (0..chain.len()).map(flexion).collect();
    let run = |i: usize, j: usize| {
        (i + 1..j).try_fold(0.0, |cost, between| {
            // Near either end of the bone a small offset makes a large angle, as at a double knee.
            let bone = body.span(chain[i], chain[j]);
            let offset = body.span(chain[i], chain[between]).cross(bone).length() / bone.length_squared();
            let turn = bend(body, chain[i], chain[between], chain[j]);
            let turn = if turn < 1.0 { turn.min(5.0 * offset) } else { turn };
            let is_rigid = flexions[between].is_some_and(|flexion| flexion < RIGID);
            let is_hinge = flexions[between].is_some_and(|flexion| flexion > HINGED);
            let is_twist = turn < NAMED_TWIST && (is_rigid || body.says(chain[between], Word::Twist));
            let turn = if is_twist { turn.min(0.25 * STRAIGHT) } else { turn };
            let skipped = each_twist + 2.0 * turn + when(body.is_mapped(chain[between]), 1.0) + when(is_hinge, 0.5);
            (turn < STRAIGHT).then_some(cost + skipped)
        })
    };
    (0..chain.len()).map(|i| (0..chain.len()).map(|j| run(i, j).filter(|_| i < j)).collect()).collect()
}
