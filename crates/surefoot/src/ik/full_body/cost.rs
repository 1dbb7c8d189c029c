//! The linear problem of one step, solved along the tree in time that grows only with the number of joints.
//!
//! This is the articulated-body recursion. Each body carries a quadratic in its own motion: what that motion would cost
//! the effectors below it, once the joints between have done their best. Pinned feet outweigh the damping by more than
//! 32 bits can hold, so the quadratics are 64-bit.

use glam::{DVec3, Vec3A};
use wide::f64x2;

/// A small motion of a body: a turn, and the shift that the body's point at the origin gets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Screw {
    pub turn: Vec3A,
    pub shift: Vec3A,
}

impl Screw {
    pub const ZERO: Self = Self { turn: Vec3A::ZERO, shift: Vec3A::ZERO };

    pub fn about(axis: Vec3A, pivot: Vec3A) -> Self {
        Self { turn: axis, shift: pivot.cross(axis) }
    }

    /// How far it moves a point.
    pub fn at(&self, point: Vec3A) -> Vec3A {
        self.shift + self.turn.cross(point)
    }

    #[inline(always)]
    fn parts(&self) -> Row {
        pairs([self.turn.x, self.turn.y, self.turn.z, self.shift.x, self.shift.y, self.shift.z].map(f64::from))
    }
}

/// One way that a joint moves, and how far it should for any motion of what carries it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Freedom {
    screw: Screw,
    /// Its step if nothing above it moves, and what each part of such a motion takes off that.
    alone: f32,
    relief: Screw,
}

impl Freedom {
    pub const NONE: Self = Self { screw: Screw::ZERO, alone: 0.0, relief: Screw::ZERO };

    pub fn step(&self, above: &Screw) -> f32 {
        self.alone - (self.relief.turn * above.turn + self.relief.shift * above.shift).element_sum()
    }

    pub fn add_to(&self, motion: &mut Screw, step: f32) {
        motion.turn += self.screw.turn * step;
        motion.shift += self.screw.shift * step;
    }
}

/// A [`Screw`]'s six parts, in pairs.
type Row = [f64x2; 3];

/// `motion · curvature · motion / 2 - slope · motion`, over a [`Screw`]'s six parts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    /// It is symmetric, so it is kept as the 2 by 2 blocks on and above its diagonal: each row from its own pair on.
    curvature: [Row; 6],
    slope: Row,
}

impl Cost {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for (index, (row, other)) in self.curvature.iter_mut().zip(&other.curvature).enumerate() {
            add_scaled(row, index / 2, other, 1.0);
        }
        add_scaled(&mut self.slope, 0, &other.slope, 1.0);
    }

    /// The body's `point` should move by `error`.
    #[inline(always)]
    pub fn add_shift(&mut self, point: Vec3A, error: Vec3A, weight: f32) {
        let (point, weight) = (point.as_dvec3(), f64::from(weight));
        let (DVec3 { y, z, .. }, weighted, force) = (point, point * weight, error.as_dvec3() * weight);
        let (DVec3 { x: xx, y: yy, z: zz }, torque) = (point * weighted, point.cross(force));
        let [xy, xz, yz] = [weighted.x * y, weighted.x * z, weighted.y * z];
        let curvature = [
            pairs([yy + zz, -xy, -xz, 0.0, -weighted.z, weighted.y]),
            pairs([-xy, xx + zz, -yz, weighted.z, 0.0, -weighted.x]),
            pairs([0.0, 0.0, xx + yy, -weighted.y, weighted.x, 0.0]),
            pairs([0.0, 0.0, -weighted.y, weight, 0.0, 0.0]),
            pairs([0.0, 0.0, 0.0, 0.0, weight, 0.0]),
            pairs([0.0, 0.0, 0.0, 0.0, 0.0, weight]),
        ];
        self.add(&Self { curvature, slope: pairs([torque.x, torque.y, torque.z, force.x, force.y, force.z]) });
    }

    /// The body should turn by `error`.
    pub fn add_turn(&mut self, error: Vec3A, weight: f32) {
        self.resist_turning(weight);
        let DVec3 { x, y, z } = (error * weight).as_dvec3();
        add_scaled(&mut self.slope, 0, &pairs([x, y, z, 0.0, 0.0, 0.0]), 1.0);
    }

    #[inline(always)]
    pub fn resist_turning(&mut self, weight: f32) {
        let (first, second) = (f64x2::from([weight.into(), 0.0]), f64x2::from([0.0, weight.into()]));
        self.curvature[0][0] += first;
        self.curvature[1][0] += second;
        self.curvature[2][1] += first;
    }

    /// Lets the body move along `screw` against `damping`, so that this becomes the cost for what carries it.
    #[inline(always)]
    pub fn free(&mut self, screw: Screw, damping: f32) -> Freedom {
        let (parts, rows) = (screw.parts(), &self.curvature);
        let part = |index: usize| f64x2::splat(parts[index / 2].as_array()[index % 2]);
        // A block serves once as it is, and once more across the diagonal.
        let down = |row: usize, pair: usize| rows[row][pair] * part(row) + rows[row + 1][pair] * part(row + 1);
        let over = |row: usize| rows[row][2] * parts[2];
        let along = |row: usize| rows[row][1] * parts[1] + over(row);
        let coupling = [
            down(0, 0) + sums(along(0), along(1)),
            down(0, 1) + down(2, 1) + sums(over(2), over(3)),
            down(0, 2) + down(2, 2) + down(4, 2),
        ];
        let dot = |row: &Row| row[0] * parts[0] + row[1] * parts[1] + row[2] * parts[2];
        let [resistance, push] = sums(dot(&coupling), dot(&self.slope)).to_array();
        let ease = 1.0 / (if resistance > 0.0 { resistance } else { 0.0 } + f64::from(damping));
        let (alone, relief) = (push * ease, coupling.map(|pair| pair * ease));
        for (index, row) in self.curvature.iter_mut().enumerate() {
            let factor = f64x2::splat(relief[index / 2].as_array()[index % 2]);
            (index / 2..3).for_each(|pair| row[pair] -= coupling[pair] * factor);
        }
        add_scaled(&mut self.slope, 0, &coupling, -alone);
        let [[a, b], [c, d], [e, f]] = relief.map(|pair| pair.to_array().map(|part| part as f32));
        Freedom { screw, alone: alone as f32, relief: Screw { turn: Vec3A::new(a, b, c), shift: Vec3A::new(d, e, f) } }
    }
}

#[inline(always)]
fn pairs([a, b, c, d, e, f]: [f64; 6]) -> Row {
    [[a, b].into(), [c, d].into(), [e, f].into()]
}

/// Adds to the pairs from the `first` on.
#[inline(always)]
fn add_scaled(sum: &mut Row, first: usize, parts: &Row, factor: f64) {
    (first..3).for_each(|pair| sum[pair] += parts[pair] * factor);
}

/// The sum of each pair.
#[inline(always)]
fn sums(first: f64x2, second: f64x2) -> f64x2 {
    let ([a, b], [c, d]) = (first.to_array(), second.to_array());
    f64x2::from([a, c]) + f64x2::from([b, d])
}
