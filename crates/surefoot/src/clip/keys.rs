//! A clip's frames, packed to be sampled four joints at a time.

use wide::f32x4;

use super::Cursor;
use crate::skeleton::block::{nearer, normalized, zip};
use crate::skeleton::{Block, Lanes, Pose};

/// Exporters leave this much noise, against a value's own size, in tracks that do not move.
const NOISE: f32 = 2e-6;

#[derive(Debug)]
pub(super) struct Keys {
    /// The first frame, which is all that there is of a property that never changes.
    first: Vec<Block>,
    /// For each block, where the frames of its translation, rotation and scale start, if they change.
    starts: Vec<[Option<u32>; 3]>,
    vectors: Vec<Lanes<3>>,
    rotations: Vec<Lanes<4>>,
    intervals: usize,
}

impl Keys {
    /// `poses` are at least two. Each rotation is stored with the sign nearer the one before, starting from `rest`.
    pub fn new(poses: &[Pose], rest: &Pose) -> Self {
        let (mut first, mut starts, mut vectors, mut rotations) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (index, rest) in rest.blocks().iter().enumerate() {
            let blocks = poses.iter().map(|pose| pose.blocks()[index]).scan(rest.rotation, |before, block| {
                *before = nearer(block.rotation, before);
                Some(Block { rotation: *before, ..block })
            });
            let blocks: Vec<Block> = blocks.collect();
            first.push(blocks[0]);
            starts.push([
                keep(&mut vectors, &blocks, |block| block.translation),
                keep(&mut rotations, &blocks, |block| block.rotation),
                keep(&mut vectors, &blocks, |block| block.scale),
            ]);
        }
        vectors.shrink_to_fit();
        rotations.shrink_to_fit();
        Self { first, starts, vectors, rotations, intervals: poses.len() - 1 }
    }

    pub fn intervals(&self) -> usize {
        self.intervals
    }

    #[inline(always)]
    pub fn block(&self, index: usize, cursor: &Cursor) -> Block {
        let (first, [translation, rotation, scale]) = (&self.first[index], self.starts[index]);
        Block {
            translation: translation.map_or(first.translation, |start| mixed(&self.vectors, start, cursor)),
            rotation: rotation.map_or(first.rotation, |start| normalized(mixed(&self.rotations, start, cursor))),
            scale: scale.map_or(first.scale, |start| mixed(&self.vectors, start, cursor)),
        }
    }

    pub fn write(&self, cursor: &Cursor, pose: &mut Pose) {
        for (index, block) in pose.blocks_mut().iter_mut().enumerate() {
            *block = self.block(index, cursor);
        }
    }
}

/// Stores a property's frames if it changes, and says where.
fn keep<const N: usize>(store: &mut Vec<Lanes<N>>, blocks: &[Block], property: fn(&Block) -> Lanes<N>) -> Option<u32> {
    let first = property(&blocks[0]);
    let noise = first.iter().fold(f32x4::ZERO, |most, part| most.max(part.abs())) * NOISE;
    let differs = |key: Lanes<N>| key.iter().zip(first).any(|(&part, first)| (part - first).abs().simd_gt(noise).any());
    blocks.iter().map(property).any(differs).then(|| {
        store.extend(blocks.iter().map(property));
        (store.len() - blocks.len()) as u32
    })
}

#[inline(always)]
fn mixed<const N: usize>(store: &[Lanes<N>], start: u32, cursor: &Cursor) -> Lanes<N> {
    let (frame, share) = (start as usize + cursor.frame, f32x4::splat(cursor.share));
    zip(&store[frame], &store[frame + 1], |from, to| from + (to - from) * share)
}
