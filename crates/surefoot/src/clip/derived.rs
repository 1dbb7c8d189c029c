//! Clips that are made from another.

use glam::Vec3;

use super::keys::Keys;
use super::likeness::Likeness;
use super::parts::Parts;
use super::trail::Trails;
use super::travel::Travel;
use super::{Analysis, Clip, Cursor, Event};
use crate::skeleton::Pose;

pub(super) fn reversed(clip: &Analysis) -> Clip {
    let (timeline, mut poses) = (&clip.timeline, poses(clip));
    poses.reverse();
    let mirrored = |event: &Event| Event { seconds: timeline.duration - event.seconds, ..event.clone() };
    let parts = Parts {
        travel: clip.travel.reversed(),
        velocity: -clip.velocity,
        contacts: clip.contacts.iter().map(|leg| leg.reversed(timeline)).collect(),
        events: clip.events.iter().map(mirrored).collect(),
        ..reposed(clip, &poses)
    };
    parts.assemble()
}

/// While no foot is down, the hips stay as low as they were at the take-off or the touchdown, whichever is higher.
pub(super) fn without_rise(clip: &Analysis) -> Clip {
    let (figure, skeleton, mut poses) = (clip.rig.figure(), clip.rig.skeleton(), poses(clip));
    let (pelvis, step) = (figure.anatomy.pelvis, clip.timeline.duration / clip.keys.intervals() as f32);
    let heights: Vec<f32> = poses.iter().map(|pose| figure.frame_in(pose, pelvis).position.y).collect();
    let is_down = |&frame: &usize| clip.contacts.iter().any(|leg| leg.at(&clip.timeline, frame as f32 * step).planted);
    let grounded: Vec<usize> = (0..poses.len()).filter(is_down).collect();
    // Feet need not hang from the pelvis.
    let bears_all = |&joint: &usize| figure.limbs.iter().all(|limb| skeleton.is_within(limb.foot, joint));
    let carrier = skeleton.lineage(pelvis).find(bears_all).unwrap_or(pelvis);
    for flight in grounded.windows(2) {
        let ceiling = heights[flight[0]].max(heights[flight[1]]);
        for frame in flight[0] + 1..flight[1] {
            let (pose, rise) = (&mut poses[frame], (heights[frame] - ceiling).max(0.0));
            let parent = figure.to_character * pose.parent_frame(carrier);
            let own = parent * pose.local_frame(carrier);
            pose.place(carrier, &parent, own.position - Vec3::Y * rise, own.rotation);
        }
    }
    reposed(clip, &poses).assemble()
}

pub(super) fn travelling(clip: &Analysis) -> Clip {
    Parts { travel: Travel::straight(clip.velocity), ..reposed(clip, &poses(clip)) }.assemble()
}

pub(super) fn poses(clip: &Analysis) -> Vec<Pose> {
    resampled(clip, clip.keys.intervals())
}

/// Evenly spaced poses, one more than `intervals`.
pub(super) fn resampled(clip: &Analysis, intervals: usize) -> Vec<Pose> {
    let pose = |frame: usize| {
        let mut pose = clip.rig.rest_pose();
        clip.keys.write(&Cursor::new(frame as f32 / intervals as f32, clip.keys.intervals()), &mut pose);
        pose
    };
    (0..=intervals).map(pose).collect()
}

fn reposed<'a>(clip: &'a Analysis, poses: &[Pose]) -> Parts<'a> {
    let keys = Keys::new(poses, &clip.rig.rest_pose());
    Parts {
        name: &clip.name,
        rig: &clip.rig,
        likeness: Likeness::new(poses, clip.rig.figure()),
        trails: Trails::new(&keys, clip.timeline, &clip.rig),
        keys,
        travel: clip.travel.clone(),
        velocity: clip.velocity,
        contacts: clip.contacts.clone(),
        events: clip.events.clone(),
        repairs: clip.repairs.clone(),
    }
}
