//! One effector at work.

use glam::{DAffine3, Quat, Vec3A};

use super::cost::{Cost, Screw};
use super::node::Node;
use super::swivel::{from_tangents, to_tangents};
use super::{Effector, Leftover};
use crate::math::rotation;

/// A radian of error counts as much as this share of the body's size.
const LEVER: f32 = 0.2;
/// The error beyond which a goal pulls no harder. A pinned one is stiffer, by the factor given, and stronger.
const SATURATION: f32 = 0.3;
const PINNED_SATURATION: f32 = 3e-3;
const PINNED_STIFFNESS: f32 = 1e4;
/// Under this weight an effector begins to give, so that it fades into being absent.
const FADING: f32 = 0.25;
/// How far a limb's end moves for a unit of force, against how far it turns for a unit of torque.
const LIMB_COMPLIANCE: f32 = 0.15;
/// A miss of this share of the body's size counts as reached.
const REACHED: f32 = 1e-3;

/// The position or the rotation of a [`Pull`]. A rotation's vectors are angles times [`LEVER`].
#[derive(Clone, Copy, Debug)]
struct Part {
    weight: f32,
    /// How easily the goal moves toward the joint, as the inverse of a joint's stiffness.
    slack: f32,
    error: Vec3A,
    stiffness: f32,
}

impl Part {
    const NONE: Self = Self { weight: 0.0, slack: 0.0, error: Vec3A::ZERO, stiffness: 0.0 };

    fn new(weight: f32, give: f32, compliance: f32) -> Self {
        if weight < f32::EPSILON {
            return Self::NONE;
        }
        let fade = (FADING / weight - 1.0).max(0.0);
        Self { weight, slack: (give / (1.0 - give) + fade * fade) * compliance, ..Self::NONE }
    }

    fn stiffen(&mut self, pinned: bool, damping: f32, share: f32) {
        let (stiffness, saturation) = if pinned { (PINNED_STIFFNESS, PINNED_SATURATION) } else { (share, SATURATION) };
        let own = self.weight * stiffness / (1.0 + self.error.length_squared() / (saturation * saturation)).sqrt();
        self.stiffness = own * damping / (damping + own * self.slack);
    }

    /// The force that is left in it once the joint has moved.
    fn force(&self, moved: Vec3A) -> Vec3A {
        (self.error - moved) * self.stiffness
    }
}

/// How far a [`Pull`]'s aim has given way, and the force that it was left with.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Given {
    shift: Vec3A,
    /// As from [`to_tangents`].
    turn: Vec3A,
    force: Vec3A,
}

/// An effector in the solver's space, whose unit is the body's size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pull {
    pub(super) node: usize,
    /// The next pull on the same node.
    pub(super) next: Option<usize>,
    pub(super) pinned: bool,
    /// From the joint to the point that is pulled: in the joint's frame, and as it is now.
    offset: Vec3A,
    pub(super) arm: Vec3A,
    /// What was asked for, and what is aimed at after weight, and then after give.
    asked: (Vec3A, Quat),
    weighted: (Vec3A, Quat),
    aim: (Vec3A, Quat),
    position: Part,
    rotation: Part,
    /// What the last step could not relieve.
    pub(super) force: Vec3A,
}

impl Pull {
    pub const EMPTY: Self = Self {
        node: 0,
        next: None,
        pinned: false,
        offset: Vec3A::ZERO,
        arm: Vec3A::ZERO,
        asked: (Vec3A::ZERO, Quat::IDENTITY),
        weighted: (Vec3A::ZERO, Quat::IDENTITY),
        aim: (Vec3A::ZERO, Quat::IDENTITY),
        position: Part::NONE,
        rotation: Part::NONE,
        force: Vec3A::ZERO,
    };

    /// `index` is that of `node`. `offset`, `position` and `turn` are the effector's own, in the solver's space.
    pub(super) fn new(
        effector: &Effector,
        index: usize,
        node: &Node,
        offset: Vec3A,
        position: Option<Vec3A>,
        turn: Option<Quat>,
    ) -> Self {
        let ([position_weight, rotation_weight], point) = (effector.weights(), node.position + node.rotation * offset);
        let asked = (position.unwrap_or(point), turn.unwrap_or(node.rotation));
        let weighted = (point.lerp(asked.0, position_weight), rotation::mix(node.rotation, asked.1, rotation_weight));
        Self {
            node: index,
            next: node.pull,
            pinned: effector.pinned,
            offset,
            asked,
            weighted,
            aim: weighted,
            position: Part::new(position_weight, effector.give, LIMB_COMPLIANCE),
            rotation: Part::new(rotation_weight, effector.give, LEVER * LEVER),
            ..Self::EMPTY
        }
    }

    /// Whether turning its own joint can help it.
    pub(super) fn needs_turn(&self) -> bool {
        self.rotation.weight > 0.0 || self.offset != Vec3A::ZERO
    }

    pub(super) fn measure(&mut self, node: &Node) {
        self.arm = node.rotation * self.offset;
        self.position.error = self.aim.0 - node.position - self.arm;
        if self.rotation.weight > 0.0 {
            self.rotation.error = node.way_to(self.aim.1) * LEVER;
        }
    }

    pub(super) fn square_error(&self, rotations: f32) -> f32 {
        let square = |part: &Part| part.weight * part.error.length_squared().min(SATURATION * SATURATION);
        square(&self.position) + square(&self.rotation) * rotations
    }

    /// The square of how far it insists on going.
    pub(super) fn square_distance(&self) -> f32 {
        self.position.weight * self.position.error.length_squared() / (1.0 + self.position.slack / LIMB_COMPLIANCE)
    }

    /// Where it would have the root go, and how much say it has in that.
    pub(super) fn tug(&self) -> (Vec3A, f32) {
        let say = self.position.weight * if self.pinned { PINNED_STIFFNESS } else { 1.0 };
        (self.position.error, say / (1.0 + say * self.position.slack / LIMB_COMPLIANCE))
    }

    /// Its errors of position and of rotation, each by its weight.
    pub(super) fn demand(&self) -> [Vec3A; 2] {
        [self.position, self.rotation].map(|part| part.error * part.weight)
    }

    pub(super) fn given(&self) -> Given {
        let turn = to_tangents(self.aim.1 * self.weighted.1.conjugate());
        Given { shift: self.aim.0 - self.weighted.0, turn, force: self.force }
    }

    /// Gives way at once by a `share` of what it did before, where it still may.
    pub(super) fn resume(&mut self, given: &Given, share: f32) {
        if self.position.slack > 0.0 {
            self.aim.0 += given.shift * share;
        }
        if self.rotation.slack > 0.0 {
            self.aim.1 = from_tangents(given.turn * share) * self.aim.1;
        }
        self.force = given.force;
    }

    /// Asks only that the joint stay where it is.
    pub(super) fn rest(&mut self) {
        (self.position.error, self.rotation.error) = (Vec3A::ZERO, Vec3A::ZERO);
    }

    pub(super) fn add_to(&mut self, cost: &mut Cost, node: &Node, damping: f32, rotations: f32) {
        if self.position.weight > 0.0 {
            self.position.stiffen(self.pinned, damping, 1.0);
            cost.add_shift(node.position + self.arm, self.position.error, self.position.stiffness);
        }
        if self.rotation.weight > 0.0 {
            self.rotation.stiffen(self.pinned, damping, rotations);
            cost.add_turn(self.rotation.error / LEVER, self.rotation.stiffness * LEVER * LEVER);
        }
    }

    /// Takes note of the motion that the step means to give its node.
    pub(super) fn follow(&mut self, node: &Node, motion: &Screw, damping: f32) {
        self.force = self.position.force(motion.at(node.position + self.arm));
        self.aim.0 -= self.force * (self.position.slack / damping);
        if self.rotation.slack > 0.0 {
            let torque = self.rotation.force(motion.turn * LEVER);
            self.aim.1 = from_tangents(torque * (-0.25 * self.rotation.slack / (damping * LEVER))) * self.aim.1;
        }
    }

    /// `outward` takes the solver's space to the caller's.
    pub(super) fn leftover(&self, node: &Node, outward: &DAffine3) -> Leftover {
        let (mut miss, mut angle) = (Vec3A::ZERO, 0.0);
        if self.position.weight > 0.0 {
            miss = self.asked.0 - node.position - node.rotation * self.offset;
        }
        if self.rotation.weight > 0.0 {
            angle = 4.0 * libm::atanf(to_tangents(self.asked.1 * node.rotation.conjugate()).length());
        }
        Leftover {
            reached: miss.length().max(angle * LEVER) <= REACHED,
            remaining: outward.transform_vector3(miss.as_dvec3()).as_vec3().into(),
            remaining_angle: angle,
        }
    }
}
