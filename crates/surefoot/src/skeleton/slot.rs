//! Joints that are looked up once, for work that is done on every frame.

use super::{Pose, Skeleton};
use crate::math::Frame;

/// A joint's place in a pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot(u32);

impl Slot {
    pub fn of(skeleton: &Skeleton, joint: usize) -> Self {
        Self(skeleton.slot(joint) as u32)
    }
}

/// A joint, by the host's index or by its [`Slot`].
pub(crate) trait Locate: Copy {
    fn locate(self, skeleton: &Skeleton) -> usize;
}

impl Locate for usize {
    #[inline(always)]
    fn locate(self, skeleton: &Skeleton) -> usize {
        skeleton.slot(self)
    }
}

impl Locate for Slot {
    #[inline(always)]
    fn locate(self, _: &Skeleton) -> usize {
        self.0 as usize
    }
}

/// The way down to a joint from an ancestor, or from the model.
#[derive(Clone, Debug)]
pub(crate) struct Descent {
    pub end: Slot,
    /// From the top.
    between: Box<[Slot]>,
    /// Whether the joint is the ancestor itself.
    is_empty: bool,
}

impl Descent {
    pub fn new(skeleton: &Skeleton, ancestor: Option<usize>, joint: usize) -> Self {
        let lineage = skeleton.lineage(joint).take_while(|&joint| Some(joint) != ancestor);
        let mut between: Box<[Slot]> = lineage.skip(1).map(|joint| Slot::of(skeleton, joint)).collect();
        between.reverse();
        Self { end: Slot::of(skeleton, joint), between, is_empty: ancestor == Some(joint) }
    }

    /// The frame of the joint's parent, in a space where the ancestor has the frame `top`.
    #[inline(always)]
    pub fn parent(&self, top: Frame, pose: &Pose) -> Frame {
        self.between.iter().fold(top, |frame, &slot| frame * pose.local_frame(slot))
    }

    /// The same against the ancestor. None if that is the parent.
    #[inline(always)]
    pub fn carrier(&self, pose: &Pose) -> Option<Frame> {
        (!self.between.is_empty()).then(|| self.far_carrier(pose))
    }

    /// The joint's frame against the ancestor.
    #[inline(always)]
    pub fn frame(&self, pose: &Pose) -> Frame {
        let local = if self.is_empty { Frame::IDENTITY } else { pose.local_frame(self.end) };
        self.carrier(pose).map_or(local, |carrier| carrier * local)
    }

    #[inline(never)]
    fn far_carrier(&self, pose: &Pose) -> Frame {
        self.between.iter().map(|&slot| pose.local_frame(slot)).reduce(|a, b| a * b).unwrap_or(Frame::IDENTITY)
    }
}
