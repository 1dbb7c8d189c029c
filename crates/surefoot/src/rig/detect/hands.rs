//! The fingers and the thumb.

use super::body::Body;
use super::names::Word;
use super::score::least;
use super::trunk::Figure;
use crate::math::Order;

/// A finger has no more joints than this, with its metacarpal and its end.
const MOST_JOINTS: usize = 6;
/// The joints of a finger that bend. Any more only mark its end.
const KNUCKLES: usize = 3;
/// A thumb starts within this share of the way to any knuckle, or is splayed past this cosine: 30 degrees.
const THUMB_BASE: f32 = 0.8;
const THUMB_SPLAY: f32 = 0.87;

/// Whether several fingers branch from the joint.
pub(super) fn is_palm(body: &Body, joint: usize) -> bool {
    let is_digit = |&child: &usize| !body.is_leaf(child) && !is_foreign(body, child) && !body.says(child, Word::Twist);
    // Corrective bones crowd round an elbow too, but there one branch, the hand's, outweighs them all.
    let is_even = body.children(joint).all(|child| 2 * body.branch_size(child) < body.branch_size(joint));
    is_even && body.children(joint).filter(is_digit).nth(2).is_some()
}

fn is_foreign(body: &Body, joint: usize) -> bool {
    body.says_any(joint, &[Word::Helper, Word::Trimming])
}

/// The fingers from the thumb's side outward, and the thumb.
pub(super) fn digits(figure: &Figure, elbow: usize, wrist: usize) -> (Vec<Vec<usize>>, Vec<usize>) {
    let body = figure.body;
    let tips = body.branch(wrist).filter(|&joint| joint != wrist && body.is_leaf(joint));
    let mut chains: Vec<Vec<usize>> = tips.filter_map(|tip| digit(figure, wrist, tip)).collect();
    chains.retain(|chain| body.length(chain) < body.distance(elbow, wrist));
    let knuckle = |chain: &[usize]| body.distance(wrist, chain[usize::from(has_metacarpal(body, wrist, chain))]);
    let named = chains.iter().position(|chain| body.says(chain[0], Word::Thumb));
    // A thumb starts much nearer the wrist than any knuckle, or points away from the fingers.
    let nearest = least(0..chains.len(), |&index| body.distance(wrist, chains[index][chains[index].len() - 1]));
    let aim = |chain: &[usize]| body.span(chain[0], chain[chain.len() - 1]).normalize_or_zero();
    let stands_out = |&thumb: &usize| {
        let (base, thumb_aim) = (body.distance(wrist, chains[thumb][0]), aim(&chains[thumb]));
        let mut others = chains.iter().enumerate().filter(|&(index, _)| index != thumb);
        chains.len() > 1
            && others.all(|(_, chain)| base < THUMB_BASE * knuckle(chain) || aim(chain).dot(thumb_aim) < THUMB_SPLAY)
    };
    let mut thumb = named.or(nearest.filter(stands_out)).map(|index| chains.remove(index)).unwrap_or_default();
    thumb.truncate(KNUCKLES);
    for chain in &mut chains {
        chain.drain(..usize::from(has_metacarpal(body, wrist, chain)));
        chain.truncate(KNUCKLES);
    }
    if let Some(&base) = thumb.get(1).or(thumb.first()) {
        chains.order_by(|each| body.distance(base, each[0]));
    }
    (chains, thumb)
}

/// The unbranched run of joints that ends in `tip`, without its end joint, if it may be a finger.
fn digit(figure: &Figure, wrist: usize, tip: usize) -> Option<Vec<usize>> {
    let body = figure.body;
    let is_own = |&joint: &usize| joint != wrist && body.children(joint).nth(1).is_none();
    let mut run: Vec<usize> = body.skeleton.lineage(tip).take_while(is_own).take(4 * MOST_JOINTS).collect();
    run.reverse();
    let mut chain = body.stations(&run);
    let is_finger = |joint| body.says(joint, Word::Finger) || body.says(joint, Word::Thumb);
    // Some rigs have both a wrist and a hand.
    chain.retain(|&joint| is_finger(joint) || !body.says(joint, Word::Hand) || body.says(joint, Word::Metacarpal));
    let is_named = is_finger(tip);
    let fewest = if is_named { 1 } else { 2 };
    if !(fewest..=MOST_JOINTS).contains(&chain.len()) || chain.iter().any(|&j| is_foreign(body, j)) {
        return None;
    }
    let is_bare = body.is_end(tip) && body.moves_skin(chain[0]);
    let is_spare = !body.is_weighted(tip) && figure.has_end_joints() && chain.len() > KNUCKLES;
    if !body.is_mapped(tip) && (is_bare || is_spare || body.says(tip, Word::End)) {
        chain.pop();
    }
    while chain.pop_if(|joint| body.says(*joint, Word::End) && !body.is_mapped(*joint)).is_some() {}
    (!chain.is_empty()).then_some(chain)
}

/// Whether the chain's first bone lies in the palm: it starts near the wrist and is longer than the way there.
fn has_metacarpal(body: &Body, wrist: usize, chain: &[usize]) -> bool {
    match *chain {
        [first, _, ..] if body.says(first, Word::Metacarpal) => true,
        [first, second, _, _, ..] => body.distance(wrist, first) < body.distance(first, second),
        _ => false,
    }
}
