//! Recorded poses as the tracks of an animation.

use super::Take;
use crate::clip::{Animation, ClipError, Track};
use crate::{Pose, Transform};

/// A value that stays this near another, as a share of its size, differs only by rounding.
const ROUNDING: f32 = 2e-6;

/// Whether a joint's translation and its rotation leave their rest.
pub(super) struct Moved {
    moves: bool,
    turns: bool,
}

/// For each joint, over all the takes. Most players leave a joint with no track as the clip before had it.
pub(super) fn moved(takes: &[Take]) -> Vec<Moved> {
    let poses = || takes.iter().flat_map(|take| &take.poses);
    let joints = poses().take(1).flat_map(|pose| pose.skeleton().joints()).enumerate();
    let moved = joints.map(|(index, joint)| {
        let moves = poses().any(|pose| differ(pose.local(index).translation, joint.rest.translation));
        Moved { moves, turns: poses().any(|pose| differ(pose.local(index).rotation, joint.rest.rotation)) }
    });
    moved.collect()
}

pub(super) fn animation(take: &Take, moved: &[Moved]) -> Result<Animation, ClipError> {
    let mut tracks = Vec::new();
    for (joint, &Moved { moves, turns }) in moved.iter().enumerate() {
        if moves {
            let (times, values) = keys(take, joint, |local| local.translation);
            tracks.push(Track::translation(joint, times, values));
        }
        if turns {
            let (times, values) = keys(take, joint, |local| local.rotation);
            tracks.push(Track::rotation(joint, times, values));
        }
    }
    Animation::new(take.poses[0].skeleton(), take.name, tracks)
}

/// A value that never changes has keys only at the ends.
fn keys<const N: usize>(take: &Take, joint: usize, part: fn(Transform) -> [f32; N]) -> (Vec<f32>, Vec<[f32; N]>) {
    let mut values: Vec<[f32; N]> = take.poses.iter().map(|pose: &Pose| part(pose.local(joint))).collect();
    if !values.iter().any(|&value| differ(value, values[0])) {
        values = vec![values[0]; 2];
    }
    let last = values.len() - 1;
    ((0..=last).map(|key| take.seconds * (key as f32 / last as f32)).collect(), values)
}

fn differ<const N: usize>(a: [f32; N], b: [f32; N]) -> bool {
    let size = b.iter().fold(0.0_f32, |size, part| size.max(part.abs()));
    a.iter().zip(b).any(|(a, b)| (a - b).abs() > size * ROUNDING)
}
