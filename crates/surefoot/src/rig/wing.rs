//! How a wing that is modelled spread is folded along the flank.

use glam::Vec3;

use super::Bone;
use super::survey::Survey;
use crate::math::curve::{mix, smoothstep};
use crate::math::rotation;
use crate::skeleton::Pose;

/// How far back from straight out the leading edge is swept, at the shoulder and from this share of its length on.
const SWEEP: (f32, f32) = (0.9, 1.66);
const SWEPT_BY: f32 = 0.25;
/// Feathers and fingers close to within this share of their angle from the swept edge's own way.
const FAN: f32 = 0.45;
/// The wing is let down by up to this angle, and keeps this far over level ground.
const DROOP: f32 = 0.75;
const CLEARANCE: f32 = 0.6;

#[derive(Clone, Debug)]
pub(crate) struct Wing {
    /// The rotation vector that folds each joint. The shoulder comes first.
    folds: Vec<(Bone, Vec3)>,
}

impl Wing {
    /// `edge` runs from the shoulder outward, and `middle` is a point on the middle of the body.
    pub(super) fn new(survey: &Survey<'_>, edge: &[usize], middle: Vec3) -> Self {
        let (shoulder, skeleton) = (survey.position(edge[0]), survey.skeleton);
        let branch = |root: usize| (0..skeleton.len()).filter(move |&joint| skeleton.is_within(joint, root));
        let end_of = |joint: usize| survey.farthest_from(joint, branch(joint));
        let outward = (end_of(edge[0]).x - middle.x).signum();
        let swept = |bone: Vec3| libm::atan2f(-bone.z, bone.x * outward);
        let ends = edge[1..].iter().map(|&joint| survey.position(joint)).chain([end_of(edge[edge.len() - 1])]);
        let bones: Vec<Vec3> = edge.iter().zip(ends).map(|(&joint, end)| end - survey.position(joint)).collect();
        let length: f32 = bones.iter().map(|bone| bone.length()).sum();

        let (mut sweeps, mut along, mut carried) = (Vec::new(), 0.0, 0.0);
        for (&joint, &bone) in edge.iter().zip(&bones).filter(|(_, bone)| **bone != Vec3::ZERO) {
            let whole = mix(SWEEP.0, SWEEP.1, smoothstep(0.0, SWEPT_BY, along / length)) - swept(bone);
            sweeps.push((joint, whole - carried));
            (along, carried) = (along + bone.length(), whole);
            for &feather in skeleton.children(joint) {
                let way = end_of(feather) - survey.position(feather);
                if way != Vec3::ZERO && !skeleton.is_within(edge[edge.len() - 1], feather) {
                    sweeps.push((feather, (1.0 - FAN) * (SWEEP.1 - swept(way) - whole).min(0.0)));
                }
            }
        }
        let bone = |joint: usize| Bone::new(survey, &survey.rest, joint);
        let fold = |(joint, sweep): (usize, f32)| (bone(joint), Vec3::Y * sweep * outward);
        let mut wing = Self { folds: sweeps.into_iter().map(fold).collect() };

        let mut pose = survey.rest.clone();
        wing.fold(&mut pose, 1.0);
        let folded = branch(edge[0]).map(|joint| survey.frame_in(&pose, joint));
        let droop = folded.map(|frame| most_droop(shoulder, frame.position, outward)).fold(DROOP, f32::min);
        if let Some((_, turn)) = wing.folds.first_mut() {
            let lowering = rotation::about(Vec3::Z, -outward * droop);
            *turn = rotation::to_vector(lowering * rotation::from_vector(*turn));
        }
        wing
    }

    /// Folds it by a `share` of the way from its rest pose.
    pub fn fold(&self, pose: &mut Pose, share: f32) {
        self.folds.iter().for_each(|(bone, turn)| bone.turn(pose, *turn * share));
    }
}

/// How far a wing can be let down about its `shoulder` before this `point` of it is too near the ground.
fn most_droop(shoulder: Vec3, point: Vec3, outward: f32) -> f32 {
    let (out, up) = ((point.x - shoulder.x) * outward, point.y - shoulder.y);
    let sine = (shoulder.y - CLEARANCE) / libm::hypotf(out, up).max(1e-6);
    if out <= 0.0 || sine >= 1.0 { DROOP } else { (libm::atan2f(up, out) + libm::asinf(sine.max(-1.0))).max(0.0) }
}
