//! How a character's own clips move its joints.

use super::RigError;
use crate::math::Frame;
use crate::skeleton::{Pose, Skeleton};

/// Poses from a character's own clips, made by [`Movement::of`]. They show which chains stride, which way, and which
/// joints bend. A rig keeps none of it.
#[derive(Clone, Debug, Default)]
pub struct Movement {
    /// Each joint in model space, for [`Self::FRAMES`] of one clip after another.
    frames: Vec<Vec<Frame>>,
    skeletons: Vec<Skeleton>,
}

impl Movement {
    /// Frames of each clip: enough to follow a stride, and few enough to cost little beside reading the file.
    pub(crate) const FRAMES: usize = 12;

    /// Adds the next frame.
    pub(crate) fn add(&mut self, pose: &Pose) {
        let (skeleton, matrices) = (pose.skeleton(), pose.model_matrices());
        let mut frames = vec![Frame::IDENTITY; skeleton.len()];
        for &joint in skeleton.parents_first() {
            let above = skeleton.parent(joint).map_or(Frame::IDENTITY, |parent| frames[parent]);
            // Only a matrix is exact under an uneven scale.
            let [.., x, y, z, _] = matrices[joint];
            frames[joint] = Frame { position: [x, y, z].into(), ..above * pose.local_frame(joint) };
        }
        self.frames.push(frames);
        self.skeletons.push(skeleton.clone());
    }

    pub(super) fn frames(&self) -> &[Vec<Frame>] {
        &self.frames
    }

    pub(super) fn takes(&self) -> impl Iterator<Item = &[Vec<Frame>]> {
        self.frames.chunks(Self::FRAMES)
    }

    pub(super) fn check(&self, skeleton: &Skeleton) -> Result<(), RigError> {
        let fits = self.skeletons.iter().all(|own| own.matches(skeleton));
        fits.then_some(()).ok_or(RigError::OtherMovement)
    }
}
