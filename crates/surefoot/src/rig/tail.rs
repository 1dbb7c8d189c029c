//! How a tail is modelled, and so how it can swing and hang.

use glam::Vec3;

use super::survey::Survey;
use super::{Bone, Build};
use crate::math::curve::smoothstep;
use crate::math::level;

/// A beast's tail that is modelled within about this angle of level is meant to hang, by up to this angle.
const STRAIGHT_OUT: (f32, f32) = (0.45, 0.25);
const MOST_HANG: f32 = 1.2;
/// The height that its tip keeps over level ground.
const TIP_HEIGHT: f32 = 0.25;

/// No tail is taken to be thinner than this.
const MIN_RADIUS: f32 = 0.02;

#[derive(Clone, Debug)]
pub(crate) struct Tail {
    /// From its root outward.
    pub bones: Vec<Bone>,
    /// The axis that swings it from side to side, which is up for a level tail.
    pub swing_axis: Vec3,
    /// How much lower it hangs at ease than it was modelled.
    pub hang: f32,
    /// From 0 to 1: how nearly its tip drags on the ground.
    pub low: f32,
    /// Its root and its length, and its tip in its last joint's own space.
    pub root: Vec3,
    pub length: f32,
    pub tip: Vec3,
    /// How far each joint after the first, and then the tip, must keep above the ground.
    pub radii: Vec<f32>,
}

impl Tail {
    pub(super) fn new(survey: &Survey<'_>, joints: &[usize], build: Build) -> Self {
        let (root, tip) = (survey.position(joints[0]), survey.farthest_from(joints[0], joints.iter().copied()));
        let (way, length) = (tip - root).normalize_and_length();
        let hanging = libm::atan2f(-way.y, level(way).length());
        let deepest = libm::asinf(((root.y - TIP_HEIGHT) / length.max(1e-3)).clamp(0.0, 1.0)).min(MOST_HANG);
        let limp = f32::from(build == Build::Beast) * smoothstep(STRAIGHT_OUT.0, STRAIGHT_OUT.1, hanging.abs());
        let last = joints[joints.len() - 1];
        let end = survey.farthest_from(last, std::iter::empty());
        let points: Vec<Vec3> = joints.iter().map(|&joint| survey.position(joint)).chain([end]).collect();
        Self {
            bones: joints.iter().map(|&joint| Bone::new(survey, &survey.rest, joint)).collect(),
            swing_axis: Vec3::X.cross(way).normalize_or(Vec3::Y),
            hang: (deepest - hanging).max(0.0) * limp,
            low: smoothstep(TIP_HEIGHT, 0.0, tip.y),
            root,
            length: points.windows(2).map(|bone| bone[0].distance(bone[1])).sum(),
            tip: survey.frame(last).local_point(end),
            radii: joints
                .iter()
                .zip(points.windows(2))
                .map(|(&joint, bone)| radius(survey, joint, bone[0], bone[1]))
                .collect(),
        }
    }
}

/// How thick the skin of a bone is toward its `end`, but no more than that is modelled above the ground.
fn radius(survey: &Survey<'_>, joint: usize, start: Vec3, end: Vec3) -> f32 {
    let (own, way): (Vec<bool>, _) =
        ((0..survey.skeleton.len()).map(|each| each == joint).collect(), (end - start).normalize_or(Vec3::NEG_Z));
    let under = Vec3::NEG_Y.reject_from_normalized(way).normalize_or(Vec3::Z);
    let depths = survey
        .carried_by(&own)
        .map(|point| point.position - start.midpoint(end))
        .filter(|offset| offset.dot(way) > 0.0);
    depths.map(|offset| offset.dot(under)).fold(MIN_RADIUS, f32::max).min(end.y.max(MIN_RADIUS))
}
