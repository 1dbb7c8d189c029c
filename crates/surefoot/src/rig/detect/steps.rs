//! What a character's own clips show: which chains stride, which way, and which joints bend.

use glam::Vec3;

use super::body::Body;
use super::score::flat;
use crate::math::Frame;
use crate::rig::sole::extent;

/// In legs: each foot of a striding pair gets this far ahead of the other, and stays this far under its hip.
const MIN_LEAD: f32 = 0.1;
const MIN_DROP: f32 = 0.2;

/// Whether the feet of two chains pass each other under their hips, each leading in turn, in any clip.
pub(super) fn stride(body: &Body, up: Vec3, one: &[usize], other: &[usize]) -> bool {
    body.clues.movement.takes().any(|take| travel(body, up, [one, other], take).is_some())
}

/// From -1 to 1: whether the clips in which a pair strides go along `line`, or against it.
pub(super) fn heading(body: &Body, up: Vec3, line: Vec3, one: &[usize], other: &[usize]) -> f32 {
    let side = body.across(one, other).cross(up).dot(line).signum();
    let (mut sum, mut count) = (0.0, 0.0);
    for take in body.clues.movement.takes() {
        if let Some(travel) = travel(body, up, [one, other], take) {
            (sum, count) = (sum + travel, count + 1.0);
        }
    }
    side * sum / f32::max(count, 1.0)
}

/// From -1 to 1: how surely a take goes toward `across × up`, since the lower foot goes the other way. None if the
/// legs do not stride in it.
fn travel(body: &Body, up: Vec3, legs: [&[usize]; 2], take: &[Vec<Frame>]) -> Option<f32> {
    let widest = usize::from(body.start_together(legs[0], legs[1]));
    // For each frame, how far the first foot is ahead of the second, and above it.
    let mut gaps = Vec::new();
    for joints in take {
        let at = |joint: usize| body.place_in(joints, joint);
        let [one, other] = legs.map(|leg| at(leg[leg.len() - 1]) - at(leg[0]));
        let line = flat(at(legs[1][widest]) - at(legs[0][widest]), up).cross(up).normalize_or_zero();
        let length = one.length().max(other.length());
        if (one + other).dot(up) > -2.0 * MIN_DROP * length {
            return None;
        }
        gaps.push(((one - other).dot(line) / length, (one - other).dot(up) / length));
    }
    let (behind, ahead) = extent(gaps.iter().map(|gap| gap.0));
    let (mut swept, mut total) = (0.0, f32::MIN_POSITIVE);
    for pair in gaps.windows(2) {
        let sweep = (pair[1].0 - pair[0].0) * (pair[0].1 + pair[1].1);
        (swept, total) = (swept + sweep, total + sweep.abs());
    }
    (behind < -MIN_LEAD && ahead > MIN_LEAD).then_some(swept / total)
}

/// How much the clips bend `joint`, between the bone from `above` and the bone to `below`: about the angle in radians.
/// None if they hardly turn those bones at all.
pub(super) fn flexion(body: &Body, [above, joint, below]: [usize; 3]) -> Option<f32> {
    const MIN_TURN: f32 = 0.3;
    let mut frames = body.clues.movement.takes().flatten().map(|joints| {
        let [above, own, below] = [above, joint, below].map(|joint| body.place_in(joints, joint));
        [own - above, below - own].map(Vec3::normalize_or_zero)
    });
    let first = frames.next()?;
    let (mut turn, mut flexion) = (0.0_f32, 0.0_f32);
    for [upper, lower] in frames {
        turn = turn.max(lower.distance(first[1]));
        flexion = flexion.max((upper.distance(lower) - first[0].distance(first[1])).abs());
    }
    (turn > MIN_TURN).then_some(flexion)
}
