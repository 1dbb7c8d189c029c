//! Wings: the mirrored chains that spread sideways from the trunk, and are no other limb.

use super::names::Word;
use super::stated::{self, refuse};
use super::trunk::Figure;
use super::upper::UpperBody;
use crate::math::Order;
use crate::rig::{RigError, RigOverrides};

/// In legs: how far a wing spreads from its shoulder if it is named as one, and if not. Few arms are as long as the second.
const LEAST_SPREAD: (f32, f32) = (0.25, 1.8);
/// A chain that is named as one of these is no wing, however long.
const OTHER_THINGS: [Word; 4] = [Word::Trimming, Word::Arm, Word::Forearm, Word::Hand];
/// The least share of its length that lies to the side. With less it is folded already.
const SIDEWAYS: f32 = 0.6;
/// A joint that is no farther out than this share of the tip is on the middle of the back, and does not fold.
const ON_MIDLINE: f32 = 0.02;
/// The tips of a pair mirror each other to within this share of how far out they are.
const MIRRORED: f32 = 0.1;

/// The wings that are stated, or else those that are found: left then right, from the widest pair.
pub(super) fn find(
    figure: &Figure,
    upper: &UpperBody,
    tails: &[Vec<usize>],
    overrides: &RigOverrides,
) -> Result<Vec<Vec<usize>>, RigError> {
    let body = figure.body;
    let parts: Vec<usize> = upper.extremities(figure.legs).chain(tails.iter().map(|tail| tail[0])).collect();
    let is_free = |joint: usize| upper.leaves_free(body, &parts, joint);
    if let Some(stated) = &overrides.wings {
        let wings = stated.iter().map(|wing| stated::chain(body, "rig.wings", wing)).collect::<Result<Vec<_>, _>>()?;
        return match wings.iter().flatten().find(|&&joint| !is_free(joint)) {
            Some(&joint) => {
                refuse("rig.wings", format!("{} is in line with a limb, a tail or the head", body.label(joint)))
            }
            None if wings.iter().any(Vec::is_empty) => refuse("rig.wings", "a wing has no joints".into()),
            None => Ok(wings),
        };
    }
    let out = |joint: usize| (body.at(joint) - figure.hips).dot(figure.left());
    let mut tips: Vec<usize> =
        body.branch(upper.pelvis).filter(|&joint| body.is_leaf(joint) && is_free(joint)).collect();
    tips.order_by(|&tip| -out(tip).abs());
    let mut spread: Vec<Vec<usize>> = Vec::new();
    while let Some(&tip) = tips.first() {
        let is_outboard = |&joint: &usize| is_free(joint) && out(joint) / out(tip) > ON_MIDLINE;
        let shoulder = body.skeleton.lineage(tip).take_while(is_outboard).last().unwrap_or(tip);
        tips.retain(|&other| !body.carries(shoulder, other));
        let edge = body.stations(&[vec![shoulder], body.path(shoulder, tip)].concat());
        spread.extend(Some(edge).filter(|edge| is_wing(figure, edge, overrides.arms.is_some())));
    }
    let tip = |edge: &[usize]| edge[edge.len() - 1];
    let twin = |left: &Vec<usize>| {
        let mirrored = body.at(tip(left)) - 2.0 * out(tip(left)) * figure.left();
        let right = spread.iter().find(|right| body.at(tip(right)).distance(mirrored) < MIRRORED * out(tip(left)))?;
        Some([left.clone(), right.clone()])
    };
    Ok(spread.iter().filter_map(twin).flatten().collect())
}

/// `edge` runs from a shoulder to the joint that is farthest out below it. Where the arms are stated, a long chain may be
/// an arm that is meant to be left alone.
fn is_wing(figure: &Figure, edge: &[usize], are_arms_stated: bool) -> bool {
    let (body, shoulder, tip) = (figure.body, edge[0], edge[edge.len() - 1]);
    let skin = body.branch_skin(shoulder).filter(|_| shoulder == tip).map(|skin| skin.centre());
    let span = skin.unwrap_or(body.at(tip)) - body.at(shoulder);
    let (spread, says) = (span.dot(figure.left()).abs(), |word| edge.iter().any(|&joint| body.says(joint, word)));
    let least = match (says(Word::Wing), are_arms_stated || OTHER_THINGS.into_iter().any(says)) {
        (true, _) => LEAST_SPREAD.0,
        (false, false) if edge.len() > 2 => LEAST_SPREAD.1,
        _ => return false,
    };
    body.is_solid(shoulder) && spread > least * figure.leg_length && spread > SIDEWAYS * span.length()
}
