//! Some of a skeleton's joints.

use std::array::from_fn;

use wide::f32x4;

use super::Joint;
use super::block::LANES;

/// Some of a skeleton's joints, with every joint above them. [`Rig::major_joints`](crate::Rig::major_joints) is one.
#[derive(Clone, Debug, PartialEq)]
pub struct JointSet {
    joints: Vec<usize>,
    /// Each block of a pose that holds any of them, by its index.
    pub(super) links: Vec<(usize, [Link; LANES])>,
    /// For every block, 1 in each lane whose joint is not in the set.
    pub(super) others: Vec<f32x4>,
}

/// The joint in one lane of a block, and its parent. Where there is none, the index is past any skeleton's end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub joint: u32,
    pub parent: u32,
}

impl JointSet {
    /// The parent of a `wanted` joint must be wanted too.
    pub(super) fn new(joints: &[Joint], parents_first: &[usize], wanted: impl Fn(usize) -> bool) -> Self {
        let index = |joint: Option<usize>| joint.map_or(u32::MAX, |joint| joint as u32);
        let link = |joint: Option<usize>| Link {
            joint: index(joint),
            parent: index(joint.and_then(|joint| joints[joint].parent)),
        };
        let blocks = parents_first
            .chunks(LANES)
            .map(|block| from_fn(|lane| block.get(lane).copied().filter(|&joint| wanted(joint))));
        Self {
            joints: parents_first.iter().copied().filter(|&joint| wanted(joint)).collect(),
            links: blocks
                .clone()
                .map(|block| block.map(link))
                .enumerate()
                .filter(|(_, links)| *links != [link(None); LANES])
                .collect(),
            others: blocks.map(|block| f32x4::from_array(block.map(|joint| f32::from(joint.is_none())))).collect(),
        }
    }

    /// The host's indices of its joints, each after that of its parent.
    pub fn joints(&self) -> &[usize] {
        &self.joints
    }
}
