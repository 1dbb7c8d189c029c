//! Legs under a model that the host scales unevenly.
//!
//! The pose is solved for an even model of the same height. Drawing it stretched would carry the feet off their
//! footholds, so each leg is then laid from its stretched hip back to where the foot was solved.

use glam::{Affine3A, Mat3, Mat4, Vec3};

use super::uneven::{Landmark, MAX_JOINTS, matrix};
use super::{Figure, Leg};
use crate::skeleton::Pose;

/// Keeps each foot of `pose` in place when the model is drawn with `stretch`, by the `weight` of its leg.
#[cold]
pub(crate) fn keep_feet(figure: &Figure, stretch: Vec3, weight: &dyn Fn(usize) -> f32, pose: &mut Pose) {
    let stretch = Mat4::from_scale(stretch);
    for (index, (limb, leg)) in figure.limbs.iter().zip(&figure.anatomy.legs).enumerate() {
        let weight = weight(index);
        if weight == 0.0 {
            continue;
        }
        let skeleton = figure.relaxed.skeleton();
        let is_bone = |joint: usize| {
            leg.joints.contains(&joint) || (skeleton.is_within(joint, limb.hip) && !skeleton.is_within(joint, leg.foot))
        };
        let is_end = |joint: usize| {
            joint == leg.foot || limb.uneven.landmarks().all(|other| skeleton.parent(other.joint) != Some(joint))
        };
        let foot = limb.uneven.landmarks().find(|each| each.joint == leg.foot);
        let landmarks = || {
            let own = limb.uneven.landmarks().filter(|each| is_bone(each.joint) || is_end(each.joint));
            own.chain(foot.and_then(|foot| toes(leg, foot, &figure.relaxed)))
        };
        // A leg with no foot ends at the tip of its last bone.
        let tip = foot.filter(|foot| is_bone(foot.joint)).map_or(Vec3::ZERO, |foot| foot.anchor);
        let slant = slant(stretch, pose.model_position(limb.hip).into(), matrix(pose, leg.foot).transform_point3(tip));

        let mut wanted = [Landmark::default(); MAX_JOINTS];
        for (landmark, wanted) in landmarks().zip(&mut wanted) {
            let solved = if is_bone(landmark.joint) { slant } else { Mat4::IDENTITY };
            *wanted = landmark.under((solved * weight + stretch * (1.0 - weight)) * matrix(pose, landmark.joint));
        }
        for (landmark, wanted) in landmarks().zip(&wanted) {
            let parent = skeleton.parent(landmark.joint).map_or(stretch, |parent| stretch * matrix(pose, parent));
            if let Some(local) = landmark.local(pose, parent, pose.local(landmark.joint).scale, wanted) {
                pose.set_local(landmark.joint, local);
            }
        }
    }
}

/// The shear that takes the hip to where the stretch has it, and leaves the ankle where it is.
fn slant(stretch: Mat4, hip: Vec3, ankle: Vec3) -> Mat4 {
    let (shift, rise) = (stretch.transform_point3(hip) - hip, (hip - ankle) / hip.distance_squared(ankle));
    let shear = Mat3::from_cols(shift * rise.x, shift * rise.y, shift * rise.z);
    Affine3A::from_mat3_translation(Mat3::IDENTITY + shear, -(shear * ankle)).into()
}

/// The foot's landmark as the toes carry it, so that they stay flat on the ground.
fn toes(leg: &Leg, foot: Landmark, rest: &Pose) -> Option<Landmark> {
    let ball = leg.ball.filter(|&ball| rest.skeleton().parent(ball) == Some(leg.foot))?;
    Some(Landmark { joint: ball, ..foot.under(rest.local(ball).matrix().inverse()) })
}
