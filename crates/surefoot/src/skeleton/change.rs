//! The way from one pose to another, kept in a pose of its own.

use wide::f32x4;

use super::{Block, Pose};

impl Pose {
    /// Becomes the change that takes `from` to `to`.
    pub(crate) fn set_change(&mut self, from: &Self, to: &Self) {
        for (change, (from, to)) in self.blocks_mut().iter_mut().zip(from.blocks().iter().zip(to.blocks())) {
            *change = Block::IDENTITY;
            if from != to {
                change.accumulate_change(from, to, f32x4::ONE);
            }
        }
    }

    /// Takes the share `weight` of a `change`.
    pub(crate) fn apply_change(&mut self, change: &Self, weight: f32) {
        let blocks = self.blocks_mut().iter_mut().zip(change.blocks());
        for (block, change) in blocks.filter(|(_, change)| weight > 0.0 && **change != Block::IDENTITY) {
            let mut share = Block::IDENTITY;
            share.blend(change, f32x4::splat(weight));
            block.apply_change(&share);
        }
    }
}
