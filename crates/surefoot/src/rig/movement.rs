//! How a character's own clips move its joints.

use super::RigError;
use crate::math::Frame;
use crate::skeleton::{Pose, Skeleton};

/// Poses from a character's own clips, made by [`Movement::of`]. They show which chains stride, which way, and which
/// joints bend. A rig keeps none of it.
#[derive(Clone, Debug, Default)]
pub struct Movement {
    /// For each clip, for some frames in a row, each joint in model space.
    takes: Vec<Vec<Vec<Frame>>>,
    skeletons: Vec<Skeleton>,
}

impl Movement {
    /// Adds some frames of one clip.
    pub(crate) fn add(&mut self, poses: &[Pose]) {
        let frames = |pose: &Pose| {
            let (skeleton, matrices) = (pose.skeleton(), pose.model_matrices());
            let mut frames = vec![Frame::IDENTITY; skeleton.len()];
            for &joint in skeleton.parents_first() {
                let above = skeleton.parent(joint).map_or(Frame::IDENTITY, |parent| frames[parent]);
                // Only a matrix is exact under an uneven scale.
                let [.., x, y, z, _] = matrices[joint];
                frames[joint] = Frame { position: [x, y, z].into(), ..above * pose.local_frame(joint) };
            }
            frames
        };
        self.takes.push(poses.iter().map(frames).collect());
        self.skeletons.extend(poses.first().map(|pose| pose.skeleton().clone()));
    }

    pub(super) fn takes(&self) -> impl Iterator<Item = &[Vec<Frame>]> {
        self.takes.iter().map(Vec::as_slice)
    }

    pub(super) fn check(&self, skeleton: &Skeleton) -> Result<(), RigError> {
        let fits = self.skeletons.iter().all(|own| own.matches(skeleton));
        fits.then_some(()).ok_or(RigError::OtherMovement)
    }
}
