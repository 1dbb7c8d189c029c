//! What a character's own clips show: which chains stride, which way, and which joints bend.

use glam::{Vec2, Vec3};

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
    // For each frame, how far each foot is ahead of its hip, and above it.
    let mut feet = Vec::new();
    for joints in take {
        let at = |joint: usize| body.place_in(joints, joint);
        let [one, other] = legs.map(|leg| at(leg[leg.len() - 1]) - at(leg[0]));
        let line = flat(at(legs[1][widest]) - at(legs[0][widest]), up).cross(up).normalize_or_zero();
        let length = one.length().max(other.length());
        if (one + other).dot(up) > -2.0 * MIN_DROP * length {
            return None;
        }
        feet.push([one, other].map(|foot| Vec2::new(foot.dot(line), foot.dot(up)) / length));
    }
    let (behind, ahead) = extent(feet.iter().map(|[one, other]| one.x - other.x));
    let swings = |leg: usize| {
        let (back, front) = extent(feet.iter().map(|feet| feet[leg].x));
        front - back > MIN_LEAD
    };
    let (mut swept, mut total) = (0.0, f32::MIN_POSITIVE);
    for pair in feet.windows(2) {
        let [before, after] = [pair[0], pair[1]].map(|[one, other]| one - other);
        let sweep = (after.x - before.x) * (before.y + after.y);
        (swept, total) = (swept + sweep, total + sweep.abs());
    }
    (behind < -MIN_LEAD && ahead > MIN_LEAD && swings(0) && swings(1)).then_some(swept / total)
}

/// How much the clips bend `joint`, between the bone from `above` and the bone to `below`: about the angle in radians.
/// None if they hardly turn those bones at all.
pub(super) fn flexion(body: &Body, [above, joint, below]: [usize; 3]) -> Option<f32> {
    const MIN_TURN: f32 = 0.3;
    let mut frames = body.clues.movement.frames().iter().map(|joints| {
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

/// How far the clips move `joint` as `bone` sees it, in sizes of the body. Its true parent sees it stay where it is.
pub(super) fn drift(body: &Body, bone: usize, joint: usize) -> f32 {
    const MAX_FRAMES: usize = 48;
    let frames = body.clues.movement.frames();
    let mut places = frames
        .iter()
        .step_by(frames.len() / MAX_FRAMES + 1)
        .map(|joints| joints[bone].rotation.conjugate() * (joints[joint].position - joints[bone].position));
    let first = places.next().unwrap_or_default();
    places.map(|place| place.distance(first)).fold(0.0, f32::max) / body.size
}
