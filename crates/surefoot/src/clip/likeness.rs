//! How alike the frames of a reel are, wherever the body stands and whichever way it faces.

use std::ops::RangeInclusive;

use glam::{Mat3A, Vec3A};

use super::extract;
use super::frames::Frames;
use crate::rig::Figure;
use crate::skeleton::Pose;

/// For each frame, where the joints of the legs, trunk and arms are, seen from the hips.
#[derive(Clone)]
pub(super) struct Likeness {
    /// Frame after frame, with `joints` in each.
    marks: Vec<Vec3A>,
    joints: usize,
}

impl Likeness {
    pub fn new(poses: &[Pose], figure: &Figure) -> Self {
        let anatomy = &figure.anatomy;
        let legs = anatomy.legs.iter().flat_map(|leg| leg.joints.iter().copied().chain([leg.foot]).chain(leg.ball));
        let arms = anatomy.arms.iter().flat_map(|arm| arm.elbow.into_iter().chain(arm.wrist));
        let joints: Vec<usize> = legs.chain(arms).chain(anatomy.spine.last().copied()).chain(anatomy.head).collect();
        let mut frames = Frames::new(figure.relaxed.skeleton(), joints.iter().copied().chain([anatomy.pelvis]));
        let mut marks = Vec::with_capacity(poses.len() * joints.len());
        for pose in poses {
            frames.read(pose, &figure.to_character);
            let hips = extract::shift(&figure.pelvis, &frames[anatomy.pelvis]).frame();
            let (origin, back) = (Vec3A::from(hips.position), Mat3A::from_quat(hips.rotation.conjugate()));
            marks.extend(joints.iter().map(|&joint| back * (Vec3A::from(frames[joint].position) - origin)));
        }
        Self { marks, joints: joints.len() }
    }

    /// Keeps only some frames.
    pub fn trim(&mut self, kept: RangeInclusive<usize>) {
        self.marks.truncate((kept.end() + 1) * self.joints);
        self.marks.drain(..kept.start() * self.joints);
    }

    /// The index of the last frame.
    pub fn last(&self) -> usize {
        self.marks.len() / self.joints - 1
    }

    /// The size of a weighted sum of frames, as a root mean square over the joints.
    #[inline]
    pub fn size(&self, terms: &[(usize, f32)]) -> f32 {
        let mut squares = Vec3A::ZERO;
        for joint in 0..self.joints {
            let mut sum = Vec3A::ZERO;
            for &(frame, weight) in terms {
                sum += self.marks[frame * self.joints + joint] * weight;
            }
            squares += sum * sum;
        }
        ((squares.x + squares.y + squares.z) / self.joints as f32).sqrt()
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
