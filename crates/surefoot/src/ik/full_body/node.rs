//! One joint at work.

use glam::{Quat, Vec3A};

use super::cost::{Cost, Freedom, Screw};
use super::swivel::{Swivel, to_tangents};

/// The sine of a bend the wrong way at which a preferred bend has no more say.
const BENT_BACK: f32 = 0.5;
/// A turn whose quaternion has a `w` under this is never taken: it is too near a whole circle.
const LONGEST_WAY: f32 = -0.7;

/// The way that a joint prefers to fold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    /// In the parent's frame: the bone above the joint, as a unit vector, and the way that the joint sticks out.
    pub upper: Vec3A,
    pub outward: Vec3A,
    /// The bone below, as a unit vector in the joint's own frame.
    pub lower: Vec3A,
    /// How far the joint stands off the limb's line for each radian of a small bend.
    pub stand_off: f32,
}

/// A joint that carries an effector, in the solver's space. Nodes are listed depth first, and the root is its own parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// Its place among the solver's bones.
    pub(super) bone: usize,
    pub(super) parent: usize,
    /// Just past the last node below it.
    pub(super) end: usize,
    /// The first pull on it.
    pub(super) pull: Option<usize>,
    pub(super) stiffness: f32,
    pub(super) fold: Option<Fold>,
    pub(super) swivel: Swivel,
    /// Relative to the parent, whose scale is already in `offset`.
    pub(super) offset: Vec3A,
    pub(super) local: Quat,
    pub(super) scale: f32,
    pub(super) position: Vec3A,
    pub(super) rotation: Quat,
    pub(super) freedoms: [Freedom; 3],
    /// The motion that the step asks of it, and the one that the limits allow.
    pub(super) asked: Screw,
    pub(super) taken: Screw,
}

impl Node {
    pub const EMPTY: Self = Self {
        bone: 0,
        parent: 0,
        end: 0,
        pull: None,
        stiffness: 1.0,
        fold: None,
        swivel: Swivel::Fixed,
        offset: Vec3A::ZERO,
        local: Quat::IDENTITY,
        scale: 1.0,
        position: Vec3A::ZERO,
        rotation: Quat::IDENTITY,
        freedoms: [Freedom::NONE; 3],
        asked: Screw::ZERO,
        taken: Screw::ZERO,
    };

    /// Places it under a parent.
    pub(super) fn hang(&mut self, (position, rotation): (Vec3A, Quat)) {
        (self.position, self.rotation) = (position + rotation * self.offset, rotation * self.local);
    }

    /// Roughly the rotation vector to `aim`. A limited joint goes by the middle of its range, even if that is the longer way.
    pub(super) fn way_to(&self, aim: Quat) -> Vec3A {
        let turn = aim * self.rotation.conjugate();
        if let Swivel::Ball { before, after, .. } = self.swivel {
            let middle = before * after;
            let wanted = self.local * self.rotation.conjugate() * aim;
            let side = |local: Quat| (middle.conjugate() * local).w;
            let turn = turn * (side(wanted) * side(self.local)).signum();
            if turn.w > LONGEST_WAY {
                return 4.0 * Vec3A::from_vec4(turn.into()) / (1.0 + turn.w);
            }
        }
        4.0 * to_tangents(turn)
    }

    /// Lets the joint turn, so that `cost` passes from its own body to its parent's. `force` pulls on what it carries.
    pub(super) fn free(&mut self, cost: &mut Cost, parent: Quat, force: Vec3A, damping: f32, least_bend: f32) {
        let count = self.swivel.freedoms();
        if count == 0 {
            return;
        }
        let pivot = self.fold.as_ref().map_or(self.position, |fold| self.pivot(fold, parent, force, least_bend));
        let (axes, brakes) = self.swivel.axes(parent);
        let dampings = (brakes * (damping * self.stiffness)).to_array();
        for index in (0..count).rev() {
            self.freedoms[index] = cost.free(Screw::about(axes[index], pivot), dampings[index]);
        }
    }

    /// Bending a straight limb does not shorten it at first, so a step would find no use for its knee. Unless the limb
    /// is being pulled straight, the step is told that the knee already stands off the line by `least_bend`.
    fn pivot(&self, fold: &Fold, parent: Quat, force: Vec3A, least_bend: f32) -> Vec3A {
        let lower = self.local * fold.lower;
        let bend = -lower.dot(fold.outward);
        if bend >= least_bend || lower.dot(fold.upper) <= 0.0 {
            return self.position;
        }
        let tension = force.dot(parent * fold.upper) / (force.length() + f32::MIN_POSITIVE);
        let say = (1.0 - 2.0 * tension).clamp(0.0, 1.0) * (2.0 + 2.0 * bend / BENT_BACK).clamp(0.0, 1.0);
        self.position + parent * fold.outward * (fold.stand_off * (least_bend - bend) * say)
    }

    /// Takes its part of the step, of which its parent's motions are `asked` and `taken`. Returns the square of its turn.
    pub(super) fn step(&mut self, mut asked: Screw, mut taken: Screw, stride: f32, play: f32) -> f32 {
        let freedoms = &self.freedoms[..self.swivel.freedoms()];
        let (mut wished, mut step, mut unlimited) = ([0.0; 3], [0.0; 3], taken);
        for (index, freedom) in freedoms.iter().enumerate() {
            (wished[index], step[index]) = (freedom.step(&asked), freedom.step(&unlimited));
            freedom.add_to(&mut asked, wished[index]);
            freedom.add_to(&mut unlimited, step[index]);
        }
        let step =
            self.swivel.advance(&mut self.local, Vec3A::from(step).clamp_length_max(stride), wished.into(), play);
        for (freedom, step) in freedoms.iter().zip(step.to_array()) {
            freedom.add_to(&mut taken, step);
        }
        (self.asked, self.taken) = (asked, taken);
        step.length_squared()
    }
}
