//! A clip's frames, packed to be sampled four joints at a time.

use std::array;

use super::Cursor;
use crate::skeleton::{Block, LANES, Pose};

/// Exporters leave this much noise, against a value's own size, in tracks that do not move.
const NOISE: f32 = 2e-6;

/// One property of four joints.
pub(crate) type Lanes<const N: usize> = [[f32; LANES]; N];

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

    #[inline]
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
    let changes = (0..LANES).any(|lane| {
        let noise = NOISE * first.iter().map(|part| part[lane].abs()).fold(0.0, f32::max);
        blocks.iter().map(property).any(|key| (0..N).any(|part| (key[part][lane] - first[part][lane]).abs() > noise))
    });
    changes.then(|| {
        store.extend(blocks.iter().map(property));
        (store.len() - blocks.len()) as u32
    })
}

#[inline]
fn mixed<const N: usize>(store: &[Lanes<N>], start: u32, cursor: &Cursor) -> Lanes<N> {
    let pair = &store[start as usize + cursor.frame..][..2];
    let (mut mixed, to) = (pair[0], &pair[1]);
    for (from, to) in mixed.as_flattened_mut().iter_mut().zip(to.as_flattened()) {
        *from += (to - *from) * cursor.share;
    }
    mixed
}

#[inline]
fn dot(a: &Lanes<4>, b: &Lanes<4>) -> [f32; LANES] {
    array::from_fn(|i| a[0][i] * b[0][i] + a[1][i] * b[1][i] + a[2][i] * b[2][i] + a[3][i] * b[3][i])
}

#[inline]
fn scaled(mut rotation: Lanes<4>, factors: [f32; LANES]) -> Lanes<4> {
    for part in &mut rotation {
        *part = array::from_fn(|lane| part[lane] * factors[lane]);
    }
    rotation
}

/// Lanes past the last joint are zero, and stay so.
#[inline]
pub(crate) fn normalized(rotation: Lanes<4>) -> Lanes<4> {
    let squares = dot(&rotation, &rotation);
    scaled(rotation, array::from_fn(|lane| 1.0 / (squares[lane] + f32::MIN_POSITIVE).sqrt()))
}

pub(crate) fn nearer(rotation: Lanes<4>, to: &Lanes<4>) -> Lanes<4> {
    scaled(rotation, dot(&rotation, to).map(|dot| if dot < 0.0 { -1.0 } else { 1.0 }))
}
