//! The linear problem of one step, solved along the tree in time that grows only with the number of joints.
//!
//! This is the articulated-body recursion. Each body carries a quadratic in its own motion: what that motion would cost
//! the effectors below it, once the joints between have done their best. Pinned feet outweigh the damping by more than
//! 32 bits can hold, so the quadratics are 64-bit.

use std::array;

use glam::Vec3A;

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

    fn parts(&self) -> [f64; 6] {
        [self.turn.x, self.turn.y, self.turn.z, self.shift.x, self.shift.y, self.shift.z].map(f64::from)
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

/// `motion · curvature · motion / 2 - slope · motion`, over a [`Screw`]'s six parts.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Cost {
    curvature: [[f64; 6]; 6],
    slope: [f64; 6],
}

impl Cost {
    pub fn add(&mut self, other: &Self) {
        for (row, other) in self.curvature.iter_mut().zip(&other.curvature) {
            add_scaled(row, other, 1.0);
        }
        add_scaled(&mut self.slope, &other.slope, 1.0);
    }

    /// The body's `point` should move by `error`.
    pub fn add_shift(&mut self, point: Vec3A, error: Vec3A, weight: f32) {
        let ([x, y, z], weight) = (point.to_array().map(f64::from), f64::from(weight));
        let rows = [[0.0, z, -y, 1.0, 0.0, 0.0], [-z, 0.0, x, 0.0, 1.0, 0.0], [y, -x, 0.0, 0.0, 0.0, 1.0]];
        let rows = rows.map(|row| row.map(|part| part * weight));
        for (axis, (first, second, along_first, along_second)) in
            [(1, 2, -z, y), (2, 0, -x, z), (0, 1, -y, x)].into_iter().enumerate()
        {
            add_scaled(&mut self.curvature[axis], &rows[first], along_first);
            add_scaled(&mut self.curvature[axis], &rows[second], along_second);
            add_scaled(&mut self.curvature[3 + axis], &rows[axis], 1.0);
            add_scaled(&mut self.slope, &rows[axis], error[axis].into());
        }
    }

    /// The body should turn by `error`.
    pub fn add_turn(&mut self, error: Vec3A, weight: f32) {
        self.resist_turning(weight);
        for axis in 0..3 {
            self.slope[axis] += f64::from(error[axis] * weight);
        }
    }

    pub fn resist_turning(&mut self, weight: f32) {
        for axis in 0..3 {
            self.curvature[axis][axis] += f64::from(weight);
        }
    }

    /// Lets the body move along `screw` against `damping`, so that this becomes the cost for what carries it.
    pub fn free(&mut self, screw: Screw, damping: f32) -> Freedom {
        let (parts, mut coupling) = (screw.parts(), [0.0; 6]);
        for (row, part) in self.curvature.iter().zip(parts) {
            add_scaled(&mut coupling, row, part);
        }
        let ease = 1.0 / (dot(&coupling, &parts).max(0.0) + f64::from(damping));
        let (alone, relief) = (dot(&self.slope, &parts) * ease, coupling.map(|part| part * ease));
        for (row, part) in self.curvature.iter_mut().zip(relief) {
            add_scaled(row, &coupling, -part);
        }
        add_scaled(&mut self.slope, &coupling, -alone);
        let [turn, shift] = [0, 3].map(|from| Vec3A::from_array(array::from_fn(|axis| relief[from + axis] as f32)));
        Freedom { screw, alone: alone as f32, relief: Screw { turn, shift } }
    }
}

fn add_scaled(sum: &mut [f64; 6], parts: &[f64; 6], factor: f64) {
    for (sum, part) in sum.iter_mut().zip(parts) {
        *sum += part * factor;
    }
}

/// Summed in two lanes, as SIMD would.
fn dot(a: &[f64; 6], b: &[f64; 6]) -> f64 {
    let lane = |at: usize| a[at] * b[at] + a[at + 2] * b[at + 2] + a[at + 4] * b[at + 4];
    lane(0) + lane(1)
}
