//! How alike the frames of a reel are, wherever the body stands and whichever way it faces.

use glam::Vec3;

use super::extract;
use crate::rig::Figure;
use crate::skeleton::Pose;

/// For each frame, where the joints of the legs, trunk and arms are, seen from the hips.
pub(super) struct Likeness(Vec<Vec<Vec3>>);

impl Likeness {
    pub fn new(poses: &[Pose], figure: &Figure) -> Self {
        let anatomy = &figure.anatomy;
        let legs = anatomy.legs.iter().flat_map(|leg| leg.joints.iter().copied().chain([leg.foot]).chain(leg.ball));
        let arms = anatomy.arms.iter().flat_map(|arm| arm.elbow.into_iter().chain(arm.wrist));
        let joints: Vec<usize> = legs.chain(arms).chain(anatomy.spine.last().copied()).chain(anatomy.head).collect();
        let marks = |pose: &Pose| {
            let hips = extract::shift(&figure.pelvis, &figure.frame_in(pose, anatomy.pelvis)).frame();
            let mark = |&joint: &usize| hips.local_point(figure.frame_in(pose, joint).position);
            joints.iter().map(mark).collect()
        };
        Self(poses.iter().map(marks).collect())
    }

    /// The index of the last frame.
    pub fn last(&self) -> usize {
        self.0.len() - 1
    }

    /// The size of a weighted sum of frames, as a root mean square over the joints.
    pub fn size(&self, terms: &[(usize, f32)]) -> f32 {
        let sum = |joint: usize| terms.iter().map(|&(frame, weight)| self.0[frame][joint] * weight).sum::<Vec3>();
        let count = self.0[0].len();
        ((0..count).map(|joint| sum(joint).length_squared()).sum::<f32>() / count as f32).sqrt()
    }

    pub fn distance(&self, a: usize, b: usize) -> f32 {
        self.size(&[(a, 1.0), (b, -1.0)])
    }

    /// How far the last frame is from the first.
    pub fn gap(&self) -> f32 {
        self.distance(0, self.last())
    }

    /// How far any frame gets from the first.
    pub fn range(&self) -> f32 {
        (0..=self.last()).map(|frame| self.distance(0, frame)).fold(0.0, f32::max)
    }
}
