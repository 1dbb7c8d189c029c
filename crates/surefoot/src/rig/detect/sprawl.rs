//! Legs that reach out sideways, as a spider's do, and so have no thigh that points down.

use glam::Vec3;

use super::body::Body;
use super::limbs::Limb;
use super::score::{flat, least};

/// Fewer sprawling chains than this are more likely wings, fins or trimmings.
const FEWEST: usize = 6;
/// A foot is within this share of the body's size of the floor.
const ON_FLOOR: f32 = 0.025;

/// The legs pair by pair, if the body stands on many that mirror each other.
pub(super) fn legs(body: &Body, up: Vec3, floor: f32, limbs: &[Limb]) -> Option<Vec<Vec<usize>>> {
    let low: Vec<&Limb> = limbs.iter().filter(|limb| body.at(limb.tip).dot(up) < floor + ON_FLOOR).collect();
    let legs: Vec<Vec<usize>> = low.iter().filter_map(|limb| leg(body, up, limb, &low)).collect();
    let reaches = legs.iter().map(|leg| flat(body.span(leg[0], leg[leg.len() - 1]), up));
    // Legs reach out all round, where the strands of a cape all go one way.
    if legs.len() < FEWEST || reaches.clone().sum::<Vec3>().length() > 0.5 * reaches.map(Vec3::length).sum::<f32>() {
        return None;
    }
    let foot = |leg: &[usize]| body.at(leg[leg.len() - 1]);
    let centre = legs.iter().map(|leg| foot(leg)).sum::<Vec3>() / legs.len() as f32;
    let pairings = Vec3::AXES.into_iter().filter(|axis| axis.dot(up) == 0.0).filter_map(|across| {
        let (mut one, mut other): (Vec<_>, Vec<_>) =
            legs.iter().partition(|leg| (foot(leg) - centre).dot(across) > 0.0);
        let along = |leg: &[usize]| foot(leg).dot(across.cross(up));
        one.sort_by(|a, b| along(a).total_cmp(&along(b)));
        other.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let miss = |(a, b): (&&Vec<usize>, &&Vec<usize>)| (foot(a) - centre).reflect(across).distance(foot(b) - centre);
        let worst = one.iter().zip(&other).map(miss).fold(0.0, f32::max);
        let paired: Vec<_> = one.iter().zip(&other).flat_map(|(&a, &b)| [a.clone(), b.clone()]).collect();
        (one.len() == other.len() && worst < 0.1).then_some((paired, worst))
    });
    least(pairings, |&(_, worst)| worst).map(|(paired, _)| paired)
}

/// The joints that `limb` shares with no other, if they arch from the body out to the floor.
fn leg(body: &Body, up: Vec3, limb: &Limb, low: &[&Limb]) -> Option<Vec<usize>> {
    let forks = low.iter().filter(|other| other.tip != limb.tip).filter_map(|other| limb.fork(body, other));
    let mut chain = limb.chain(body, forks.min_by_key(|&fork| body.branch_size(fork))?);
    if let Some(place) = chain.iter().position(|joint| limb.loose_foot.contains(joint)) {
        chain.truncate(place + 1);
    }
    let length = body.length(&chain);
    let anchors = chain.windows(2).take_while(|bone| body.length(bone) < 0.1 * length).count();
    let leg = chain.split_off(anchors);
    let &[hip, knee, .., foot] = &leg[..] else { return None };
    let reach = body.span(hip, foot);
    let arches = body.span(foot, knee).dot(up) > 0.15 * length && flat(reach, up).length() > -1.2 * reach.dot(up);
    (arches && leg.len() <= 6 && length > 0.1 && body.is_solid(knee)).then_some(leg)
}
