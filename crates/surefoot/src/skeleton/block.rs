//! Four joints at a time, one in each lane of a SIMD register. Lanes never meet, so every platform rounds alike.

use std::array::from_fn;

use wide::f32x4;

use crate::math::Transform;

pub(crate) const LANES: usize = 4;

/// One property of four joints, by component.
pub(crate) type Lanes<const N: usize> = [f32x4; N];

/// The local transforms of four joints. Lanes past a skeleton's last joint are zero, and stay so.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Block {
    pub translation: Lanes<3>,
    pub rotation: Lanes<4>,
    pub scale: Lanes<3>,
}

impl Block {
    pub const IDENTITY: Self = Self {
        translation: [f32x4::ZERO; 3],
        rotation: [f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, f32x4::ONE],
        scale: [f32x4::ONE; 3],
    };

    #[inline]
    pub fn set(&mut self, lane: usize, transform: Transform) {
        scatter(&mut self.translation, lane, transform.translation);
        scatter(&mut self.rotation, lane, transform.rotation);
        scatter(&mut self.scale, lane, transform.scale);
    }

    /// Adds to a sum that starts as zeros, and that is [normalized](Self::normalize) at the end.
    #[inline(always)]
    pub fn accumulate(&mut self, other: &Self, weights: f32x4) {
        self.combine(other, |sum, value| sum + value * weights);
    }

    #[inline(always)]
    pub fn normalize(&mut self) {
        self.rotation = normalized(self.rotation);
    }

    #[inline(always)]
    pub fn blend(&mut self, over: &Self, weights: f32x4) {
        self.weigh_with(f32x4::ONE - weights, over, weights);
    }

    /// Becomes the sum of itself and `other`, each with its weights.
    #[inline(always)]
    pub fn weigh_with(&mut self, own_weights: f32x4, other: &Self, weights: f32x4) {
        self.combine(other, |own, other| own * own_weights + other * weights);
        self.normalize();
    }

    /// Adds the way from `reference` to `other`, in each joint's own frame, to a change that starts as the identity.
    pub fn accumulate_change(&mut self, reference: &Self, other: &Self, weights: f32x4) {
        let turn = nearer(product(&inverse(reference.rotation), &other.rotation), &Self::IDENTITY.rotation);
        let add = |sum: f32x4, value: f32x4| sum + value * weights;
        let less = |to: f32x4, from: f32x4| to - from;
        let growth = |to: f32x4, from: f32x4| from.abs().simd_gt(f32x4::splat(1e-9)) & (to / from - f32x4::ONE);
        self.translation = zip(&self.translation, &zip(&other.translation, &reference.translation, less), add);
        self.rotation = zip(&self.rotation, &zip(&turn, &Self::IDENTITY.rotation, less), add);
        self.scale = zip(&self.scale, &zip(&other.scale, &reference.scale, growth), add);
    }

    pub fn apply_change(&mut self, change: &Self) {
        self.translation = zip(&self.translation, &change.translation, |value, by| value + by);
        self.rotation = normalized(product(&self.rotation, &change.rotation));
        self.scale = zip(&self.scale, &change.scale, |value, by| value * by);
    }

    /// Joins each component with that of `other`, whose rotations are first given the nearer sign.
    #[inline(always)]
    fn combine(&mut self, other: &Self, join: impl Fn(f32x4, f32x4) -> f32x4) {
        self.translation = zip(&self.translation, &other.translation, &join);
        self.rotation = zip(&self.rotation, &nearer(other.rotation, &self.rotation), &join);
        self.scale = zip(&self.scale, &other.scale, &join);
    }
}

/// One joint's components.
#[inline(always)]
pub(crate) fn gather<const N: usize>(lanes: &Lanes<N>, lane: usize) -> [f32; N] {
    from_fn(|part| lanes[part].as_array()[lane])
}

#[inline(always)]
pub(crate) fn scatter<const N: usize>(lanes: &mut Lanes<N>, lane: usize, values: [f32; N]) {
    for (part, value) in lanes.iter_mut().zip(values) {
        part.as_mut_array()[lane] = value;
    }
}

#[inline(always)]
pub(crate) fn zip<const N: usize>(a: &Lanes<N>, b: &Lanes<N>, join: impl Fn(f32x4, f32x4) -> f32x4) -> Lanes<N> {
    from_fn(|part| join(a[part], b[part]))
}

#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &Lanes<N>, b: &Lanes<N>) -> f32x4 {
    (1..N).fold(a[0] * b[0], |sum, part| sum + a[part] * b[part])
}

#[inline(always)]
pub(crate) fn normalized(rotation: Lanes<4>) -> Lanes<4> {
    let factors = f32x4::ONE / (dot(&rotation, &rotation) + f32x4::splat(f32::MIN_POSITIVE)).sqrt();
    from_fn(|part| rotation[part] * factors)
}

/// The same rotations, with the sign that is nearer to those of `to`.
#[inline(always)]
pub(crate) fn nearer(rotation: Lanes<4>, to: &Lanes<4>) -> Lanes<4> {
    let signs = dot(&rotation, to).simd_lt(f32x4::ZERO) & f32x4::splat(-0.0);
    from_fn(|part| rotation[part] ^ signs)
}

#[inline(always)]
pub(crate) fn inverse([x, y, z, w]: Lanes<4>) -> Lanes<4> {
    [-x, -y, -z, w]
}

#[inline(always)]
pub(crate) fn product(&[ax, ay, az, aw]: &Lanes<4>, &[bx, by, bz, bw]: &Lanes<4>) -> Lanes<4> {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}
