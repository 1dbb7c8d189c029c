//! End joints on end joints. An exporter that adds a leaf to every chain does so again on each trip through it.

use super::names::{Meaning, Word};
use crate::rig::skin::SkinPoint;
use crate::skeleton::Skeleton;

/// An added leaf repeats the step before it to within this share.
const SAME_STEP: f32 = 0.02;

/// For each joint, whether it only marks the end of a joint that itself only marks an end.
pub(super) fn doubled(skeleton: &Skeleton, skin: &[SkinPoint], meanings: &[Meaning]) -> Vec<bool> {
    let mut is_weighted = vec![false; skeleton.len()];
    for point in skin {
        let pulls = point.joints.into_iter().zip(point.weights).filter(|&(_, weight)| weight > 0.0);
        pulls.for_each(|(joint, _)| is_weighted[joint as usize] = true);
    }
    let rest = skeleton.rest_matrices();
    let step = |joint: usize| skeleton.parent(joint).map(|parent| rest[joint].w_axis - rest[parent].w_axis);
    let says_end = |joint: usize| meanings[joint].says(Word::End);
    let mut doubled = vec![false; skeleton.len()];
    for &joint in skeleton.parents_first().iter().rev() {
        let Some(end) = skeleton.parent(joint).filter(|&end| skeleton.children(end).len() == 1) else { continue };
        if is_weighted[joint] || is_weighted[end] || !skeleton.children(joint).iter().all(|&child| doubled[child]) {
            continue;
        }
        // With no names, it shows as a bare copy of the last bone that has skin.
        let is_copy = || {
            let repeats = |joint: usize| {
                let steps = step(joint).zip(step(end));
                steps.is_some_and(|(own, first)| own.distance(first) < SAME_STEP * first.length())
            };
            let bone = skeleton.lineage(joint).find(|&above| is_weighted[above] || !repeats(above));
            bone.is_some_and(|bone| is_weighted[bone])
        };
        doubled[joint] = says_end(joint) && says_end(end) || is_copy();
    }
    doubled
}
