//! Reads one chain of joints as a leg: which is the hip, which the knee and which the ankle.

use glam::Vec3;

use super::body::Body;
use super::names::Word;
use super::score::{STRAIGHT, bend, bone_costs, excess, mismatch, when};
use crate::math::Order;

/// A chain with more places than this is a rope, a tail or a strand of hair.
const MOST_STATIONS: usize = 16;
/// How many readings of a chain are kept for its partner to choose among.
const KEPT: usize = 6;
/// The most that names can add to a cost or take from it, so that they never outvote a plain shape.
const NAME_LIMIT: f32 = 0.6;
/// The cost of each joint that is passed over as a twist bone.
const TWIST_COST: f32 = 0.04;
/// A bend that no twist bone would have.
const REAL_KNEE: f32 = 1.7 * STRAIGHT;
/// A leg or a thigh drops by at least this share of its span.
pub(super) const LEAST_STEEPNESS: f32 = 0.5;
/// A foot that is over this share of its shin long, and steeper than this, is more likely the shin.
const LONGEST_FOOT: f32 = 0.6;
const STEEPEST_FOOT: f32 = 0.85;
/// In legs of three segments: the first and the last are stubs under these lengths, and a hock whose skin comes within
/// this height of the sole is a heel.
const SHORTEST_THIGH: f32 = 0.18;
const SHORTEST_CANNON: f32 = 0.22;
const HEEL_DOWN: f32 = 0.01;

/// One way to read a chain as a leg.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    /// The joints that bend, from the hip down, and then the foot.
    pub joints: Vec<usize>,
    /// How unlike a leg it is.
    pub cost: f32,
}

impl Reading {
    pub fn hip(&self) -> usize {
        self.joints[0]
    }

    pub fn foot(&self) -> usize {
        self.joints[self.joints.len() - 1]
    }

    /// Whether moving either leg would move part of the other.
    pub fn overlaps(&self, body: &Body, other: &Self) -> bool {
        [self.hip(), self.foot()]
            .iter()
            .any(|&joint| body.in_line(joint, other.hip()) || body.in_line(joint, other.foot()))
    }
}

/// The likeliest readings of `chain` among those that `accept` allows, best first.
pub(super) fn readings(body: &Body, up: Vec3, chain: &[usize], accept: impl Fn(&[usize]) -> bool) -> Vec<Reading> {
    if chain.len() > MOST_STATIONS {
        return Vec::new();
    }
    let bones = bone_costs(body, chain, TWIST_COST);
    let chain = Chain { body, up, joints: chain };
    let mut found = Vec::new();
    let mut consider = |places: &[usize], twists: f32| {
        let joints: Vec<usize> = places.iter().map(|&place| chain.joints[place]).collect();
        // Only the foot may hang elsewhere in the hierarchy.
        let is_chain = joints[..joints.len() - 1].windows(2).all(|bone| body.carries(bone[0], bone[1]));
        if let Some(cost) = chain.cost(places, &joints).filter(|_| is_chain && accept(&joints)) {
            found.push(Reading { joints, cost: cost + twists });
        }
    };
    let from = |start: usize| bones[start].iter().enumerate().filter_map(|(end, cost)| Some((end, (*cost)?)));
    for hip in 0..chain.joints.len() {
        for (knee, thigh) in from(hip) {
            for (ankle, shin) in from(knee) {
                consider(&[hip, knee, ankle], thigh + shin);
                // A third segment makes the zig-zag of a dog's or a bird's leg, so it needs a real knee.
                if bend(body, chain.joints[hip], chain.joints[knee], chain.joints[ankle]) > REAL_KNEE {
                    from(ankle).for_each(|(foot, third)| consider(&[hip, knee, ankle, foot], thigh + shin + third));
                }
            }
        }
    }
    found.order_by(|each| each.cost);
    found.truncate(KEPT);
    found
}

struct Chain<'a> {
    body: &'a Body<'a>,
    up: Vec3,
    joints: &'a [usize],
}

impl Chain<'_> {
    /// `places` index the chain, and `leg` holds the joints there. Nothing if they do not lead downward.
    fn cost(&self, places: &[usize], leg: &[usize]) -> Option<f32> {
        let body = self.body;
        let (first, last) = (places[0], places[places.len() - 1]);
        let &[.., upper, knee, foot] = leg else { return None };
        let length = body.length(leg);
        if self.steepness(leg[0], foot) < LEAST_STEEPNESS {
            return None;
        }
        let drop = |from, to| body.span(to, from).dot(self.up) / length;
        let above_hip = self.joints[..first].iter().map(|&joint| drop(joint, leg[0])).fold(0.0, f32::max);
        let below_foot = self.joints[last..].iter().map(|&joint| drop(foot, joint)).fold(0.0, f32::max);
        // Seen along the wrong axis, a foot or a finger points down too, but a longer limb leads to it.
        let lead = 1.5 * excess(body.length(&self.joints[..=first]) / length, 1.0);
        let uncovered = lead + 2.0 * excess(above_hip, 0.1) + 0.5 * above_hip + 3.0 * excess(below_foot, 0.25);
        let uneven = mismatch(body.distance(upper, knee), body.distance(knee, foot));
        let level: f32 = leg.windows(2).map(|bone| excess(0.6, self.steepness(bone[0], bone[1]))).sum();
        let toes = if leg.len() == 3 { self.toe_cost(knee, last) } else { self.third_segment_cost(leg) };
        let cost = uncovered + 0.3 * uneven + excess(uneven, 0.45) + 1.2 * level + toes;
        Some(cost + self.skin_cost(leg) + self.name_cost(leg))
    }

    /// 1 for straight down, 0 for level.
    fn steepness(&self, from: usize, to: usize) -> f32 {
        -self.body.span(from, to).normalize_or_zero().dot(self.up)
    }

    /// How unlike a foot the chain is from `place` on.
    fn toe_cost(&self, knee: usize, place: usize) -> f32 {
        const NO_TOES: f32 = 0.3;
        let (body, foot) = (self.body, self.joints[place]);
        let Some(&next) = self.joints.get(place + 1) else { return NO_TOES };
        let turn = bend(body, knee, foot, next);
        let is_shin = body.distance(foot, next) > LONGEST_FOOT * body.distance(knee, foot)
            && self.steepness(foot, next) > STEEPEST_FOOT;
        let runs_on = when(place + 2 < self.joints.len(), 0.15);
        when(is_shin, 0.4) + when(turn < STRAIGHT, runs_on) + NO_TOES * (1.0 - turn / (2.5 * STRAIGHT)).max(0.0)
    }

    /// The case against reading a hock into a leg, where the last segment may be a long foot.
    fn third_segment_cost(&self, leg: &[usize]) -> f32 {
        let (body, length) = (self.body, self.body.length(leg));
        let &[hip, knee, hock, foot] = leg else { return 0.0 };
        let bottoms = body.skin(hock).zip(body.branch_skin(foot));
        let has_heel = bottoms.is_some_and(|(a, b)| a.bottom(self.up) - b.bottom(self.up) < HEEL_DOWN * length);
        let stubs = excess(SHORTEST_THIGH, body.distance(hip, knee) / length)
            + excess(SHORTEST_CANNON, body.distance(hock, foot) / length);
        0.25 + when(has_heel, 0.4) + 2.0 * excess(0.8, self.steepness(hock, foot)) + 6.0 * stubs
    }

    fn skin_cost(&self, leg: &[usize]) -> f32 {
        let (body, foot) = (self.body, leg[leg.len() - 1]);
        let bare = |joint| body.skinned && !body.is_solid(joint);
        when(bare(leg[1]), 0.8) + when(bare(foot), 0.4)
    }

    fn name_cost(&self, leg: &[usize]) -> f32 {
        let (body, foot) = (self.body, leg[leg.len() - 1]);
        let any = |word| leg.iter().any(|&joint| body.says(joint, word));
        // Riggers call either of the upper two segments of a dog's leg the thigh.
        let thigh = usize::from(leg.len() > 3 && body.says(leg[1], Word::Thigh) && !body.is_mapped(leg[1]));
        let roles = [(leg[thigh], Word::Thigh, 0.15), (leg[thigh + 1], Word::Shin, 0.15), (foot, Word::Foot, 0.3)];
        let agreed = roles.iter().filter(|&&(joint, word, _)| body.is_named(joint, word));
        let mapped = agreed.clone().filter(|role| body.is_mapped(role.0)).count();
        let against = when(any(Word::Trimming), 0.6)
            + when(any(Word::Arm) || any(Word::Hand), 0.3)
            + when(any(Word::Twist), 0.3)
            + when(body.says(foot, Word::Toe) || body.says(foot, Word::End), 0.3)
            + when(body.says(leg[0], Word::Helper), 0.3);
        (against - agreed.map(|role| role.2).sum::<f32>()).clamp(-NAME_LIMIT, NAME_LIMIT) - 0.6 * mapped as f32
    }
}
