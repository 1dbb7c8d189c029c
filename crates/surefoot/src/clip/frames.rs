//! The frames of many joints of a pose, each worked out once from its parent's.

use std::ops::Index;

use crate::math::Frame;
use crate::skeleton::{Pose, Skeleton};

/// Some joints and all above them. It is indexed by joint.
pub(super) struct Frames {
    /// Parents first, each with its parent. The model itself comes after the last joint.
    order: Vec<(usize, usize)>,
    frames: Vec<Frame>,
}

impl Frames {
    pub fn new(skeleton: &Skeleton, joints: impl IntoIterator<Item = usize>) -> Self {
        let (model, mut is_wanted) = (skeleton.len(), vec![false; skeleton.len()]);
        for joint in joints {
            skeleton.lineage(joint).find(|&above| std::mem::replace(&mut is_wanted[above], true));
        }
        let wanted = skeleton.parents_first().iter().filter(|&&joint| is_wanted[joint]);
        let order = wanted.map(|&joint| (joint, skeleton.parent(joint).unwrap_or(model))).collect();
        Self { order, frames: vec![Frame::IDENTITY; model + 1] }
    }

    /// Finds them in `pose`, in the space in which the model's frame is `model`.
    pub fn read(&mut self, pose: &Pose, model: &Frame) {
        self.frames[pose.skeleton().len()] = *model;
        for &(joint, parent) in &self.order {
            self.frames[joint] = self.frames[parent] * pose.local_frame(joint);
        }
    }

    /// As [`Self::read`], but each joint is first given to `edit`, with the frame of its parent.
    pub fn write(&mut self, pose: &mut Pose, model: &Frame, edit: impl Fn(&mut Pose, usize, &Frame)) {
        self.frames[pose.skeleton().len()] = *model;
        for &(joint, parent) in &self.order {
            edit(pose, joint, &self.frames[parent]);
            self.frames[joint] = self.frames[parent] * pose.local_frame(joint);
        }
    }
}

impl Index<usize> for Frames {
    type Output = Frame;

    fn index(&self, joint: usize) -> &Frame {
        &self.frames[joint]
    }
}
