//! Blending, four joints at a time. Each loop is over lanes, so that the compiler makes one SIMD instruction of it.

use std::array::from_fn;

use crate::clip::{Lanes, nearer, normalized};
use crate::skeleton::{Block, LANES};

pub(super) const IDENTITY: Block = Block {
    translation: [[0.0; LANES]; 3],
    rotation: [[0.0; LANES], [0.0; LANES], [0.0; LANES], [1.0; LANES]],
    scale: [[1.0; LANES]; 3],
};

#[inline]
pub(super) fn zip<const N: usize>(a: &Lanes<N>, b: &Lanes<N>, join: impl Fn(f32, f32, usize) -> f32) -> Lanes<N> {
    from_fn(|part| from_fn(|lane| join(a[part][lane], b[part][lane], lane)))
}

/// Joins each component of `block` with that of `other`, whose rotations are first given the nearer sign.
#[inline]
fn combine(block: &mut Block, other: &Block, join: impl Fn(f32, f32, usize) -> f32) {
    block.translation = zip(&block.translation, &other.translation, &join);
    block.rotation = zip(&block.rotation, &nearer(other.rotation, &block.rotation), &join);
    block.scale = zip(&block.scale, &other.scale, &join);
}

/// Adds to a sum that starts as zeros, and that is [normalized](normalize) at the end.
#[inline]
pub(super) fn accumulate(sum: &mut Block, block: &Block, weights: [f32; LANES]) {
    combine(sum, block, |sum, value, lane| sum + value * weights[lane]);
}

#[inline]
pub(super) fn normalize(block: &mut Block) {
    block.rotation = normalized(block.rotation);
}

#[inline]
pub(super) fn blend(block: &mut Block, over: &Block, weights: [f32; LANES]) {
    combine(block, over, |under, over, lane| under * (1.0 - weights[lane]) + over * weights[lane]);
    normalize(block);
}

/// Adds the way from `reference` to `block`, in each joint's own frame, to a `change` that starts as [`IDENTITY`].
pub(super) fn accumulate_change(change: &mut Block, reference: &Block, block: &Block, weights: [f32; LANES]) {
    let turn = nearer(product(&inverse(reference.rotation), &block.rotation), &IDENTITY.rotation);
    let add = |sum: f32, value: f32, lane: usize| sum + value * weights[lane];
    let less = |to: f32, from: f32, _| to - from;
    let growth = |to: f32, from: f32, _| if from.abs() > 1e-9 { to / from - 1.0 } else { 0.0 };
    change.translation = zip(&change.translation, &zip(&block.translation, &reference.translation, less), add);
    change.rotation = zip(&change.rotation, &zip(&turn, &IDENTITY.rotation, less), add);
    change.scale = zip(&change.scale, &zip(&block.scale, &reference.scale, growth), add);
}

pub(super) fn apply_change(block: &mut Block, change: &Block) {
    block.translation = zip(&block.translation, &change.translation, |value, by, _| value + by);
    block.rotation = normalized(product(&block.rotation, &change.rotation));
    block.scale = zip(&block.scale, &change.scale, |value, by, _| value * by);
}

#[inline]
pub(super) fn inverse([x, y, z, w]: Lanes<4>) -> Lanes<4> {
    let negated = |part: [f32; LANES]| part.map(|value| -value);
    [negated(x), negated(y), negated(z), w]
}

#[inline]
pub(super) fn product([ax, ay, az, aw]: &Lanes<4>, [bx, by, bz, bw]: &Lanes<4>) -> Lanes<4> {
    [
        from_fn(|i| aw[i] * bx[i] + ax[i] * bw[i] + ay[i] * bz[i] - az[i] * by[i]),
        from_fn(|i| aw[i] * by[i] - ax[i] * bz[i] + ay[i] * bw[i] + az[i] * bx[i]),
        from_fn(|i| aw[i] * bz[i] + ax[i] * by[i] - ay[i] * bx[i] + az[i] * bw[i]),
        from_fn(|i| aw[i] * bw[i] - ax[i] * bx[i] - ay[i] * by[i] - az[i] * bz[i]),
    ]
}
