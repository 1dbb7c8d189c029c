//! Legs that reach out sideways, as a spider's do, and so have no thigh that points down.

use glam::Vec3;

use super::body::Body;
use super::legs::SHORTEST_LEG;
use super::limbs::Limb;
use super::names::Word;
use super::score::{flat, least};
use crate::math::Order;

/// Fewer sprawling chains than this are more likely wings, fins or arms.
const FEWEST: usize = 4;
/// A foot is within this share of the body's size of the floor.
const ON_FLOOR: f32 = 0.025;
/// The joints of a leg that lies straight out are within this share of its length of one height, and it reaches out to
/// the side by at least this share.
const LEVEL: f32 = 0.2;
const LEAST_ASIDE: f32 = 0.35;
/// An arched leg's knee is this share of its length above its foot, and it reaches out this many times its drop.
const LEAST_ARCH: f32 = 0.15;
const LEAST_SPRAWL: f32 = 1.2;
/// Feelers and fangs are under this share of the longest leg.
const FEELER: f32 = 0.5;
/// A foot is within this share of the body's size of its twin's image.
const MOST_UNMIRRORED: f32 = 0.1;
/// Bones at the top of a chain that are under this share of its length only anchor the leg.
const ANCHOR: f32 = 0.1;
/// With the foot.
const JOINTS: std::ops::RangeInclusive<usize> = 3..=6;

/// The legs pair by pair, if the body stands on many that arch out from it and mirror each other.
pub(super) fn arched(body: &Body, up: Vec3, floor: f32, limbs: &[Limb]) -> Option<Vec<Vec<usize>>> {
    let is_low = |limb: &&Limb| {
        body.branch(limb.loose_foot.first().copied().unwrap_or(limb.tip))
            .any(|joint| body.at(joint).dot(up) < floor + ON_FLOOR)
    };
    let low: Vec<&Limb> = limbs.iter().filter(is_low).collect();
    let arches = |leg: &Vec<usize>| {
        let (foot, reach) = (leg[leg.len() - 1], reach(body, leg));
        let is_raised = body.span(foot, leg[1]).dot(up) > LEAST_ARCH * body.length(leg);
        is_raised && flat(reach, up).length() > -LEAST_SPRAWL * reach.dot(up)
    };
    let legs: Vec<Vec<usize>> = low.iter().filter_map(|limb| leg(body, limb, &low)).filter(arches).collect();
    best(level_axes(up).filter_map(|across| paired(body, up, across, legs.iter().collect())))
}

/// The same for legs that were modelled straight out to the sides, and so stand on nothing.
pub(super) fn outstretched(body: &Body, up: Vec3, limbs: &[Limb]) -> Option<Vec<Vec<usize>>> {
    let all: Vec<&Limb> = limbs.iter().collect();
    let is_level = |leg: &Vec<usize>| {
        let is_trimming = leg.iter().any(|&joint| body.says(joint, Word::Trimming));
        !is_trimming && leg.iter().all(|&joint| body.span(leg[0], joint).dot(up).abs() < LEVEL * body.length(leg))
    };
    let chains: Vec<Vec<usize>> = all.iter().filter_map(|limb| leg(body, limb, &all)).collect();
    best(level_axes(up).filter_map(|across| {
        let aside =
            |leg: &&Vec<usize>| is_level(leg) && reach(body, leg).dot(across).abs() > LEAST_ASIDE * body.length(leg);
        let longest = chains.iter().filter(aside).map(|leg| body.length(leg)).fold(0.0, f32::max);
        let (legs, others): (Vec<_>, Vec<_>) =
            chains.iter().filter(|leg| body.length(leg) > FEELER * longest).partition(aside);
        // Two long chains that go one way are the legs of a body that is seen along the wrong axis.
        let are_twins = |(index, one): (usize, &&Vec<usize>)| {
            others[..index].iter().any(|other| reach(body, one).dot(reach(body, other)) > 0.0)
        };
        paired(body, up, across, legs).filter(|_| !others.iter().enumerate().any(are_twins))
    }))
}

fn reach(body: &Body, leg: &[usize]) -> Vec3 {
    body.span(leg[0], leg[leg.len() - 1])
}

fn level_axes(up: Vec3) -> impl Iterator<Item = Vec3> {
    Vec3::AXES.into_iter().filter(move |axis| axis.dot(up) == 0.0)
}

/// The pairing with the most legs, and of those the truest.
fn best(pairings: impl Iterator<Item = (Vec<Vec<usize>>, f32)>) -> Option<Vec<Vec<usize>>> {
    least(pairings, |(legs, worst)| worst - legs.len() as f32).map(|(legs, _)| legs)
}

/// `legs` pair by pair, if they mirror each other along `across`, and the farthest that a foot is from its twin's image.
fn paired(body: &Body, up: Vec3, across: Vec3, legs: Vec<&Vec<usize>>) -> Option<(Vec<Vec<usize>>, f32)> {
    let reaches = legs.iter().map(|leg| flat(reach(body, leg), up));
    // Legs reach out all round, where the strands of a cape all go one way.
    if legs.len() < FEWEST || reaches.clone().sum::<Vec3>().length() > 0.5 * reaches.map(Vec3::length).sum::<f32>() {
        return None;
    }
    let foot = |leg: &[usize]| body.at(leg[leg.len() - 1]);
    let centre = legs.iter().map(|leg| foot(leg)).sum::<Vec3>() / legs.len() as f32;
    let (mut one, mut other): (Vec<&Vec<usize>>, Vec<&Vec<usize>>) =
        legs.iter().partition(|leg| (foot(leg) - centre).dot(across) > 0.0);
    let along = |leg: &[usize]| foot(leg).dot(across.cross(up));
    one.order_by(|leg| along(leg));
    other.order_by(|leg| along(leg));
    let miss = |(a, b): (&&Vec<usize>, &&Vec<usize>)| (foot(a) - centre).reflect(across).distance(foot(b) - centre);
    let worst = one.iter().zip(&other).map(miss).fold(0.0, f32::max);
    let pairs = one.iter().zip(&other).flat_map(|(&a, &b)| [a.clone(), b.clone()]);
    (one.len() == other.len() && worst < MOST_UNMIRRORED).then(|| (pairs.collect(), worst))
}

/// The joints that `limb` shares with none of `others`, if there are enough for a leg.
fn leg(body: &Body, limb: &Limb, others: &[&Limb]) -> Option<Vec<usize>> {
    let forks = others.iter().filter(|other| other.tip != limb.tip).filter_map(|other| limb.fork(body, other));
    let mut chain = limb.chain(body, forks.min_by_key(|&fork| body.branch_size(fork))?);
    if let Some(place) = chain.iter().position(|joint| limb.loose_foot.contains(joint)) {
        chain.truncate(place + 1);
    }
    let length = body.length(&chain);
    // The end of a claw is not one more segment.
    if matches!(chain[..], [_, _, .., claw, end] if body.is_end(end) && body.distance(claw, end) < ANCHOR * length) {
        chain.pop();
    }
    let anchors = chain.windows(2).take_while(|bone| body.length(bone) < ANCHOR * length).count();
    let leg = chain.split_off(anchors);
    (JOINTS.contains(&leg.len()) && length > SHORTEST_LEG && body.is_solid(leg[1])).then_some(leg)
}
