//! Tails: the chains that lead back from the hips along the middle of the body.

use super::names::Word;
use super::score::least;
use super::stated::{self, refuse};
use super::trunk::Figure;
use super::upper::UpperBody;
use crate::math::Order;
use crate::rig::RigError;

/// In legs: how far behind the hips a tail ends, on a level body and on an upright one, which may wear a coat.
const LEAST_BEHIND: (f32, f32) = (0.15, 0.45);
/// In legs: how far from the hips a tail may start.
const MOST_FROM_HIPS: f32 = 0.8;
/// In legs: on an upright body, what starts higher above them than this hangs from the back.
const MOST_ABOVE_HIPS: f32 = 0.25;
/// A tail ends no farther to one side than this share of how far behind it does.
const MOST_ASIDE: f32 = 0.5;
/// A chain of more joints than this is a rope.
const MOST_JOINTS: usize = 64;
const MOST_TAILS: usize = 16;

/// The tails that are stated, or else those that are found.
pub(super) fn find(
    figure: &Figure,
    upper: &UpperBody,
    stated: Option<&[Vec<String>]>,
) -> Result<Vec<Vec<usize>>, RigError> {
    let body = figure.body;
    let parts: Vec<usize> = upper.extremities(figure.legs).collect();
    let is_free = |joint: usize| upper.leaves_free(body, &parts, joint);
    if let Some(stated) = stated {
        let tails = stated.iter().map(|tail| stated::chain(body, "rig.tails", tail)).collect::<Result<Vec<_>, _>>()?;
        let carries_part = |&&joint: &&usize| figure.is_in_leg(joint) || parts.iter().any(|&p| body.carries(joint, p));
        return match tails.iter().flatten().find(carries_part) {
            Some(&joint) => refuse("rig.tails", format!("{} moves a leg, an arm or the head", body.label(joint))),
            None if tails.iter().any(Vec::is_empty) => refuse("rig.tails", "a tail has no joints".into()),
            None => Ok(tails),
        };
    }
    let is_upright = figure.legs.len() == 2 && upper.head.is_none_or(|head| figure.is_upright(head));
    let is_root = |&joint: &usize| is_free(joint) && body.skeleton.parent(joint).is_some_and(|above| !is_free(above));
    let mut roots: Vec<usize> = body.branch(upper.pelvis).filter(is_root).collect();
    let mut tails = Vec::new();
    while let Some(root) = roots.pop().filter(|_| tails.len() < MOST_TAILS) {
        let Some(tail) = from(figure, root, is_upright) else { continue };
        // Where it forks at once, each branch may be a tail of its own.
        roots.extend(body.children(tail[0]).filter(|&child| !body.in_line(child, tail[tail.len() - 1])));
        tails.push(tail);
    }
    tails.order_by(|each| -body.at(each[0]).dot(figure.left()));
    Ok(tails)
}

/// The chain from `root` to the farthest joint below it, if that is a tail.
fn from(figure: &Figure, root: usize, is_upright: bool) -> Option<Vec<usize>> {
    let (body, length) = (figure.body, figure.leg_length);
    let is_near = body.at(root).distance(figure.hips) < MOST_FROM_HIPS * length;
    if !is_near || !body.is_solid(root) || body.branch_size(root) > 4 * MOST_JOINTS {
        return None;
    }
    let end = least(body.branch(root), |&joint| -body.distance(root, joint))?;
    let mut tail = body.stations(&[vec![root], body.path(root, end)].concat());
    let skin = body.branch_skin(root).filter(|_| root == end).map(|skin| skin.centre());
    let offset = skin.unwrap_or(body.at(end)) - figure.hips;
    let (behind, aside) = (-offset.dot(figure.forward), offset.dot(figure.left()).abs());
    let is_named = tail.iter().any(|&joint| body.says(joint, Word::Tail));
    let looks_it = behind > length * if is_upright { LEAST_BEHIND.1 } else { LEAST_BEHIND.0 }
        && aside < MOST_ASIDE * behind
        && !tail.iter().any(|&joint| body.says(joint, Word::Trimming))
        && (!is_upright || tail.len() > 2 && (body.at(root) - figure.hips).dot(figure.up) < MOST_ABOVE_HIPS * length);
    tail.retain(|&joint| !body.is_end(joint));
    let is_tail = if is_named { behind > 0.0 } else { looks_it };
    (is_tail && (1..=MOST_JOINTS).contains(&tail.len())).then_some(tail)
}
