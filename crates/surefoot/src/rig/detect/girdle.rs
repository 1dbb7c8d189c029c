//! The ends of an animal's leg: a thigh or a pastern that was passed over, a shoulder blade or a coxa.

use glam::Vec3;

use super::body::Body;
use super::legs::Stance;
use super::score::flat;

/// In legs: the lengths between which a bone above the hip may be a thigh, and may be a shoulder.
const THIGH: std::ops::Range<f32> = 0.12..0.8;
const SHOULDER: std::ops::Range<f32> = 0.04..0.8;
/// In legs: a middle joint this far behind the line from hip to foot is a hock.
const HOCK: f32 = 0.08;

/// A pastern drops by this share of its own length, and by this share of the leg's.
const STEEP: f32 = 0.9;
const PASTERN: f32 = 0.19;

/// The joint above `leg`'s hip that moves this leg and nothing else, if its bone's length lies in `lengths`.
fn above(body: &Body, stance: &Stance, leg: &[usize], lengths: std::ops::Range<f32>) -> Option<usize> {
    let hip = leg[0];
    let joint = body.skeleton.lineage(hip).find(|&joint| !body.coincide(joint, hip))?;
    let is_shared = stance.legs.iter().any(|other| other[0] != hip && body.carries(joint, other[0]));
    let is_other_part = |child: usize| !body.carries(child, hip) && body.branch_size(child) > 2;
    let fits = lengths.contains(&(body.distance(joint, hip) / body.length(leg)));
    (fits && !is_shared && !body.children(joint).any(is_other_part)).then_some(joint)
}

/// Two legs whose only knees point backward have hocks there. Their thighs are the bones above, however those lie.
pub(super) fn add_thighs(body: &Body, stance: &mut Stance, forward: Vec3) {
    let thigh = |leg: &Vec<usize>| {
        let &[hip, middle, foot] = &leg[..] else { return None };
        let behind = -body.span(hip, middle).reject_from(body.span(hip, foot)).dot(forward);
        above(body, stance, leg, THIGH).filter(|_| behind > HOCK * body.length(leg))
    };
    if let [Some(left), Some(right)] = stance.legs.iter().map(thigh).collect::<Vec<_>>()[..] {
        stance.legs[0].insert(0, left);
        stance.legs[1].insert(0, right);
    }
}

/// An animal stands on its toes, so a long, steep bone below its "foot" is one more segment. A foreleg that then has
/// four was read from its shoulder blade.
pub(super) fn add_pasterns(body: &Body, stance: &mut Stance, forward: Vec3) {
    let (up, is_biped) = (stance.up, stance.legs.len() == 2);
    let ahead = |leg: &Vec<usize>| body.at(leg[0]).dot(forward);
    let middle = stance.legs.iter().map(ahead).sum::<f32>() / stance.legs.len() as f32;
    let paw = |leg: &Vec<usize>| {
        let foot = leg[leg.len() - 1];
        let is_paw = |&paw: &usize| {
            let bone = body.span(paw, foot);
            let has_toes = body.children(paw).any(|toe| body.is_solid(toe) && !body.is_end(toe));
            has_toes && bone.dot(up) > (STEEP * bone.length()).max(PASTERN * body.length(leg))
        };
        body.children(foot).find(is_paw).filter(|_| !is_biped && leg.len() == 4)
    };
    for pair in stance.legs.chunks_exact_mut(2) {
        if let (Some(one), Some(other)) = (paw(&pair[0]), paw(&pair[1])) {
            for (leg, paw) in pair.iter_mut().zip([one, other]) {
                leg.push(paw);
                leg.drain(..usize::from(ahead(leg) > middle));
            }
        }
    }
}

/// The shoulder blade of a foreleg, or the coxa of a leg that sprawls. Hind legs hang from a rigid pelvis.
pub(super) fn shoulder(body: &Body, stance: &Stance, leg: &[usize], is_foremost: bool) -> Option<usize> {
    let span = body.span(leg[0], leg[leg.len() - 1]);
    let sprawls = flat(span, stance.up).length() > -span.dot(stance.up);
    above(body, stance, leg, SHOULDER).filter(|_| stance.legs.len() > 2 && (is_foremost || sprawls))
}
