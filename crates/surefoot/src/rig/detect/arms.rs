//! The arms: a mirrored pair of chains that leave the trunk above the hips.

use super::body::Body;
use super::hands;
use super::names::Word;
use super::score::{STRAIGHT, bend, bone_costs, excess, least, mismatch, when};
use super::trunk::Figure;
use crate::math::Order;
use crate::rig::{Arm, Side};

/// A pair that costs more than this is not a pair of arms.
const MOST_COST: f32 = 1.3;
/// How far along a chain the wrist may be, in joints that are not stacked on another.
const MOST_STATIONS: usize = 14;
/// How many of a joint's largest branches are tried as arms.
const MOST_BRANCHES: usize = 16;
/// How many chains of a branch are tried, and to how many joints, which bounds the search.
const MOST_CHAINS: usize = 48;
const MOST_DEPTH: usize = 40;
/// How many forks of the trunk are tried, from the pelvis up.
const MOST_FORKS: usize = 48;
/// A usual forearm's length, as a share of the upper arm's.
const FOREARM_SHARE: f32 = 0.93;
/// In legs, a shoulder is at least this far above the hips. Its arm is at least this share of that height long, and it
/// is at least this share of the arm out from the middle.
const LEAST_RISE: f32 = 0.15;
const LEAST_LENGTH: f32 = 0.4;
const LEAST_WIDTH: f32 = 0.02;
/// An arm is short under this share of the shoulder's height over the hips, and long over this share of its height
/// over the feet.
const SHORT_ARM: f32 = 0.65;
const MOST_REACH: f32 = 1.15;
/// As a share of its forearm.
const LONGEST_HAND: f32 = 0.75;
/// In arms: how much of a chain may lead to the shoulder, and lie past a reading that ends at shoulder, elbow or wrist.
const BEFORE_SHOULDER: f32 = 0.45;
const PAST_THE_END: [f32; 3] = [1.0, 0.75, 0.35];
/// The cost of each joint that is passed over as a twist bone, and of a reading that stops short of the wrist.
const TWIST_COST: f32 = 0.08;
const NO_WRIST_COST: f32 = 0.6;
const NO_ELBOW_COST: f32 = 0.9;

/// One way to read a branch as an arm.
struct Reading {
    /// The shoulder, and the elbow and the wrist where there are any.
    joints: Vec<usize>,
    cost: f32,
}

/// The shoulder, elbow and wrist of both arms, from among the joints below `base`.
pub(super) fn find(figure: &Figure, base: usize) -> Option<[Vec<usize>; 2]> {
    let body = figure.body;
    let is_fork = |&fork: &usize| !figure.is_in_leg(fork) && body.children(fork).nth(1).is_some();
    let mut forks: Vec<usize> = body.branch(base).filter(is_fork).collect();
    forks.order_by_key(|&fork| body.skeleton.lineage(fork).take(2 * MOST_DEPTH).count());
    let pairs = forks.into_iter().take(MOST_FORKS).filter_map(|fork| {
        let is_free = |&child: &usize| body.is_solid(child) && !figure.carries_hind_leg(child);
        let mut branches: Vec<usize> = body.children(fork).filter(is_free).collect();
        branches.order_by_key(|&child| std::cmp::Reverse(body.branch_size(child)));
        let arms = branches.iter().take(MOST_BRANCHES).filter_map(|&child| {
            least(chains(body, fork, child).iter().filter_map(|chain| read(figure, fork, chain)), |arm| arm.cost)
        });
        let (lefts, rights): (Vec<_>, Vec<_>) = arms.partition(|arm| outward(figure, fork, arm.joints[0]) > 0.0);
        let both = lefts.iter().flat_map(|left| rights.iter().map(move |right| [left, right]));
        let costed = both.filter_map(|arms| Some((arms, pair_cost(figure, fork, arms)?)));
        least(costed, |&(_, cost)| cost).map(|(arms, cost)| (arms.map(|arm| arm.joints.clone()), cost))
    });
    least(pairs, |&(_, cost)| cost).filter(|&(_, cost)| cost < MOST_COST).map(|(arms, _)| arms)
}

/// An arm with its collar bone and fingers. `joints` holds its shoulder, and may go on to its elbow and wrist.
pub(super) fn complete(figure: &Figure, chest: usize, joints: &[usize]) -> Arm {
    let (body, shoulder) = (figure.body, joints[0]);
    let side = if outward(figure, chest, shoulder) >= 0.0 { Side::Left } else { Side::Right };
    let mut between = if body.carries(chest, shoulder) { body.path(chest, shoulder) } else { Vec::new() };
    between.retain(|&joint| !body.coincide(joint, shoulder));
    let (elbow, wrist) = (joints.get(1).copied(), joints.get(2).copied());
    let (fingers, thumb) =
        elbow.zip(wrist).map(|(elbow, wrist)| hands::digits(figure, elbow, wrist)).unwrap_or_default();
    Arm { side, clavicle: body.stations(&between).first().copied(), shoulder, elbow, wrist, fingers, thumb }
}

/// The chains that lead from `first` to a hand or a leaf, so that twist bones and sleeves cannot hide the arm.
fn chains(body: &Body, fork: usize, first: usize) -> Vec<Vec<usize>> {
    let (mut chains, mut pending) = (Vec::new(), vec![(first, 1)]);
    while let Some((joint, depth)) = pending.pop().filter(|_| chains.len() < MOST_CHAINS) {
        if body.is_leaf(joint) || hands::is_palm(body, joint) || depth == MOST_DEPTH {
            chains.push(body.stations(&body.path(fork, joint)));
        } else {
            pending.extend(body.children(joint).map(|child| (child, depth + 1)));
        }
    }
    chains
}

fn outward(figure: &Figure, fork: usize, joint: usize) -> f32 {
    figure.body.span(fork, joint).dot(figure.left())
}

/// The likeliest shoulder, elbow and wrist along `chain`.
fn read(figure: &Figure, fork: usize, chain: &[usize]) -> Option<Reading> {
    let body = figure.body;
    let chain = &chain[..chain.len().min(MOST_STATIONS)];
    let bones = bone_costs(body, chain, TWIST_COST);

    let last = chain.len() - 1;
    let from = |start: usize| (start..=last).filter_map(|end| Some((end, bones[start][end]?))).collect::<Vec<_>>();
    let mut options = Vec::new();
    for shoulder in 0..=last {
        options.push((vec![shoulder], 0.0));
        for (elbow, upper) in from(shoulder) {
            options.push((vec![shoulder, elbow], upper));
            options.extend(from(elbow).into_iter().map(|(wrist, fore)| (vec![shoulder, elbow, wrist], upper + fore)));
        }
    }
    let readings = options.into_iter().filter_map(|(places, twists)| {
        let joints: Vec<usize> = places.iter().map(|&place| chain[place]).collect();
        let end = places[places.len() - 1];
        let (before, after) = (&chain[..=places[0]], &chain[end..=last]);
        let cost = shape_cost(figure, fork, &joints, before, after)? + name_cost(body, &joints) + twists;
        Some(Reading { joints, cost: cost - when(places.len() == 3, hand_likeness(body, chain[end])) })
    });
    least(readings, |reading| reading.cost)
}

/// `before` leads to the shoulder and `after` leads on from the last of `joints`.
fn shape_cost(figure: &Figure, fork: usize, joints: &[usize], before: &[usize], after: &[usize]) -> Option<f32> {
    let (body, shoulder, end) = (figure.body, joints[0], joints[joints.len() - 1]);
    let rise = (body.at(shoulder) - figure.hips).dot(figure.up);
    let skin = body.branch_skin(shoulder).map_or(0.0, |skin| skin.diagonal());
    let on_end_joint = when(body.is_end(end), 0.8);
    let (length, missing) = match *joints {
        [_, elbow, _] => {
            let uneven = mismatch(FOREARM_SHARE * body.distance(shoulder, elbow), body.distance(elbow, end));
            let may_be_end = when(body.is_leaf(end) && figure.has_end_joints(), 0.15);
            // A hand is shorter than its forearm, but the rest of a forearm is not.
            let runs_on = after.get(1).is_some_and(|&next| {
                bend(body, elbow, end, next) < STRAIGHT
                    && body.distance(end, next) > LONGEST_HAND * body.distance(elbow, end)
            });
            let wrist = may_be_end + when(runs_on, 0.3) + on_end_joint;
            (body.length(joints), 0.5 * uneven + excess(uneven, 0.4) + wrist)
        }
        [_, _] => (2.0 * body.length(joints), NO_WRIST_COST + on_end_joint),
        _ if body.is_named(shoulder, Word::Arm) => {
            (body.length(after).max(skin.min(rise + figure.leg_length)).max(rise), NO_ELBOW_COST)
        }
        _ => (body.length(after).max(skin), NO_ELBOW_COST),
    };
    let width = outward(figure, fork, shoulder).abs();
    if rise < LEAST_RISE * figure.leg_length || length < LEAST_LENGTH * rise || width < LEAST_WIDTH * length {
        return None;
    }
    // What goes on past the hand may be a thing that it holds, so that objection has a limit.
    let overrun = excess(body.length(after) / length, PAST_THE_END[joints.len() - 1]).min(0.25);
    let uncovered = excess(body.length(before) / length, BEFORE_SHOULDER) + overrun;
    // Wings outreach the whole body.
    let too_long = excess((body.length(before) + length) / (rise + figure.leg_length), MOST_REACH);
    let size = too_long + excess(SHORT_ARM, length / rise);
    let narrow = excess(0.15, width / length) + excess(0.2, width / rise);
    Some(missing + 2.0 * uncovered + 6.0 * narrow + 3.0 * size)
}

/// A wrist carries fingers, and a twist bone beside the arm carries nothing.
fn hand_likeness(body: &Body, wrist: usize) -> f32 {
    const BY_CHILDREN: [f32; 4] = [0.0, 0.03, 0.2, 0.3];
    BY_CHILDREN[body.children(wrist).take(3).count()] - when(body.skinned && !body.is_solid(wrist), 0.2)
}

fn name_cost(body: &Body, joints: &[usize]) -> f32 {
    let roles = joints.iter().zip([Word::Arm, Word::Forearm, Word::Hand]);
    let agreed =
        roles.map(|(&joint, word)| when(body.is_named(joint, word), if body.is_mapped(joint) { 0.6 } else { 0.15 }));
    let any = |word| joints.iter().any(|&joint| body.says(joint, word));
    let misplaced = any(Word::Clavicle) || any(Word::Twist) || any(Word::Finger) || any(Word::Thumb);
    when(any(Word::Trimming), MOST_COST + 0.3) + when(misplaced, 0.3) + when(body.says(joints[0], Word::Twist), 0.5)
        - agreed.sum::<f32>()
}

fn pair_cost(figure: &Figure, fork: usize, [left, right]: [&Reading; 2]) -> Option<f32> {
    let body = figure.body;
    if left.joints.len() != right.joints.len() {
        return None;
    }
    let reach = |arm: &Reading| body.distance(fork, arm.joints[0]) + body.length(&arm.joints);
    // Pigtails and ears fork from the head, above which there is no neck.
    let is_neck = |child: usize| {
        let is_arm = [left, right].iter().any(|arm| body.carries(child, arm.joints[0]));
        !is_arm && body.span(fork, child).dot(figure.up) >= 0.0
    };
    let behind = excess(-body.span(fork, left.joints[0]).dot(figure.forward) / reach(left), 0.1);
    let place = when(!body.children(fork).any(is_neck), 0.9) + 2.0 * behind;
    Some((left.cost + right.cost) / 2.0 + 2.0 * mismatch(reach(left), reach(right)) + place)
}
