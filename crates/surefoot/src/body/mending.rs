//! Writes the state of the stages over an animated pose. Everything is an offset, so what is right already stays.

use glam::{Quat, Vec3};

use super::back::Back;
use super::lean::LIMIT_ROUNDING;
use super::reach::{self, Span};
use super::staged::{PELVIS_TILT, Staged};
use crate::animated::Animated;
use crate::math::curve::{mix, soft_cap};
use crate::math::{Frame, Yaw, rotation};
use crate::rig::{Bone, FORE, FootTarget, HIND};
use crate::skeleton::Pose;

/// The share of a foot's twist against its animation that the knee follows.
const KNEE_FOLLOWS_FOOT: f32 = 0.6;
/// The share of a warped turn of the hips that the chest takes.
const CHEST_FOLLOWS_HIPS: f32 = 0.75;
/// A body that is scaled down this far is being hidden, and has no legs to mend.
const HIDDEN: f32 = 1e-3;
/// In a transition a graph's hips stray from its clips' by up to this. Any more is a layer's doing, and is kept.
const MOST_STRAYING: f32 = 0.04;
/// The share of the turn from the animated head to the chest that the neck takes.
const NECK_SHARE: f32 = 0.5;

/// Whose pose it is, and so how much may be done to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Animator {
    /// The character's own: it leans, its head trails, and its steps do not depend on the weight.
    Graph,
    /// The host's, whose upper body is left as it is. Unless its feet are `staged`, they are left to the animation too,
    /// and to any basic foot IK.
    Host { staged: bool },
}

/// Everything that an animated pose is mended with.
pub(crate) struct Mending<'a> {
    pub staged: Staged<'a>,
    pub animated: &'a Animated,
    pub animator: Animator,
    /// From 0 to 1: how far the head has left the animation for something to look at.
    pub looking: f32,
}

impl Mending<'_> {
    /// `model` is the model's frame in the character's space.
    pub fn write(&self, model: &Frame, pose: &mut Pose) {
        if self.changes_nothing() {
            return;
        }
        let Staged { figure, motion, feet, moved, turned, .. } = self.staged;
        let (joint, legs) = (figure.anatomy.pelvis, figure.limbs.len());
        let hip = |pose: &Pose, leg: usize| pose.frame_below(Some(joint), figure.limbs[leg].hip);
        let above = *model * pose.parent_frame(joint);
        // The pose stands on the model's own origin, wherever the root is above the ground.
        let mut own = above * pose.local_frame(joint);
        own.position += moved - model.position;
        if (own.scale / figure.pelvis.scale).abs() < HIDDEN {
            return;
        }
        let middle = own.point((0..legs).map(|leg| hip(pose, leg).position).sum::<Vec3>() / legs as f32);
        let (mut arm, mut realigned, bend) = (own.position - middle, Quat::IDENTITY, self.bend());
        if bend != 0.0 {
            let (facing, back) = (rotation::yaw(motion.yaw + turned), Back::new(figure, Vec3::Y * bend));
            (arm, realigned) =
                (facing * back.carried(facing.conjugate() * arm), facing * back.pelvis_turn() * facing.conjugate());
        }
        let place = |heights: [f32; 2]| {
            let (shift, turn) = self.trunk(heights);
            (Frame { position: middle + turn * arm + shift, ..own.turned(turn * realigned) }, turn * realigned)
        };
        // A bob is flattened by the clips' own heights, so what the pose has of its own must be flattened here.
        let strayed = middle.y - moved.y - self.animated.height();
        let strayed = soft_cap(strayed, MOST_STRAYING, 0.5 * MOST_STRAYING);
        let heights = self.heights().map(|height| height - strayed * self.animated.added.flattening());
        let (mut pelvis, turn) = place(heights);
        pose.orient(joint, &above, pelvis.rotation);
        self.write_torso(model, pelvis.rotation, turn, pose);

        let limited = reach::limited(heights, self.rooms(|leg| pelvis.point(hip(pose, leg).position)));
        if figure.trunk.build.is_long() {
            pelvis = place(limited).0;
        } else {
            pelvis.position.y += limited[HIND] - heights[HIND];
        }
        pose.place(joint, &above, pelvis.position, pelvis.rotation);
        for (leg, limb) in figure.limbs.iter().enumerate() {
            let (target, hip) = (self.target(leg), pelvis * hip(pose, leg));
            let target = FootTarget {
                ankle: self.span(leg, hip.position - target.ankle).ease_animated(target.ankle, feet.clearance(leg)),
                knee_axis: Yaw::new(self.knee_turn(leg)) * limb.knee_axis(hip.rotation),
                toe_bend: target.toe_bend - limb.toe_bend_in(pose),
                ..target
            };
            limb.reach(pose, model, (joint, pelvis), &target);
        }
    }

    /// How far each end could rise.
    pub fn room(&self) -> [f32; 2] {
        let trunk = self.trunk(self.heights());
        self.rooms(|leg| self.hip_in(trunk, leg))
    }

    /// About where a hip will be, before the limit of the legs' reach.
    pub fn hip(&self, leg: usize) -> Vec3 {
        self.hip_in(self.trunk(self.heights()), leg)
    }

    fn hip_in(&self, (shift, turn): (Vec3, Quat), leg: usize) -> Vec3 {
        let own = self.animated.foot(leg).hip;
        let (facing, from_middle) = (self.staged.motion.facing, self.animated.hip_from_middle(leg));
        facing * (own - from_middle) + turn * (facing * from_middle) + shift
    }

    pub fn target(&self, leg: usize) -> FootTarget {
        let Staged { motion, feet, moved, turned, .. } = self.staged;
        let (own, share) = (self.animated.foot(leg), self.share(feet.weight(leg)));
        let mut target = feet.target(leg);
        if share < 1.0 {
            let yaw = motion.yaw + turned;
            target.ankle = (Yaw::new(yaw) * own.ankle + moved).lerp(target.ankle, share);
            target.sole = rotation::mix(rotation::yaw(yaw + own.yaw) * own.tilt.rotation(), target.sole, share);
            target.toe_bend = mix(own.tilt.toe_bend, target.toe_bend, share);
        }
        self.staged.with_basic(leg, target)
    }

    fn is_graph(&self) -> bool {
        self.animator == Animator::Graph
    }

    /// How much of something that has this `weight` is the stages' doing, and not the animation's.
    #[inline]
    fn share(&self, weight: f32) -> f32 {
        match self.animator {
            Animator::Graph => 1.0,
            Animator::Host { staged } => weight * f32::from(staged),
        }
    }

    fn changes_nothing(&self) -> bool {
        let Animator::Host { staged } = self.animator else { return false };
        let moves_feet = (staged || self.staged.basic.is_some()) && self.staged.weight() > 0.0;
        !moves_feet && self.looking == 0.0 && self.staged.tuning.motion.root_height == 0.0
    }

    #[inline]
    fn span(&self, leg: usize, to_hip: Vec3) -> Span<'_> {
        let (Staged { figure, motion, feet, .. }, foot) = (self.staged, self.animated.foot(leg));
        let follows = !self.animated.is_stepping(leg) || self.share(feet.weight(leg)) < 1.0;
        let own = follows.then(|| motion.facing * (foot.hip - foot.ankle));
        Span { limb: &figure.limbs[leg], to_hip, freedom: feet.freedom(leg), own }
    }

    fn rooms(&self, hip: impl Fn(usize) -> Vec3) -> [f32; 2] {
        let homes = self.animated.drive().stance.homes.iter().enumerate();
        let legs = homes.map(|(leg, home)| (home.hip.z, self.span(leg, hip(leg) - self.target(leg).ankle)));
        reach::rooms(&self.staged.figure.trunk, legs, self.staged.give())
    }

    /// How far a knee is turned from where the turned hips have taken it.
    fn knee_turn(&self, leg: usize) -> f32 {
        let Staged { feet, turned, .. } = self.staged;
        let hips = if self.animated.is_stepping(leg) { 0.0 } else { self.animated.added.yaw() };
        KNEE_FOLLOWS_FOOT * (feet.twist(leg) - hips - turned) * self.share(feet.weight(leg))
    }

    /// What the ground adds to the height of each end, before the limit of the legs' reach.
    fn heights(&self) -> [f32; 2] {
        let (weight, basic) = (self.staged.weight(), self.staged.basic_ends());
        let offsets = self.staged.body.pelvis.offsets(0.0, if self.is_graph() { weight } else { 1.0 });
        let unneeded = self.staged.body.pelvis.impact() * (1.0 - self.animated.added.absorbing());
        [HIND, FORE].map(|end| (offsets[end] - unneeded) * self.share(weight) + basic[end])
    }

    /// From the hind end of a long back to its fore end. On the spot it keeps the animation's own.
    fn bend(&self) -> f32 {
        self.staged.body.pelvis.bend.value * self.animated.drive().hips.moving * f32::from(self.is_graph())
    }

    /// How the pelvis is moved, and turned about the middle of the hips, when its ends are raised by `heights`.
    fn trunk(&self, heights: [f32; 2]) -> (Vec3, Quat) {
        let Staged { figure, motion, body, turned, .. } = self.staged;
        let (trunk, added, weight) = (&figure.trunk, self.animated.added, self.staged.weight());
        let (share, is_long) = (self.share(weight), trunk.build.is_long());
        let bearing = body.bearing(trunk, share.min(weight));
        let (facing, hips) = (Yaw::new(motion.yaw + turned), added.yaw() * share);
        let lie = self.staged.lie() * f32::from(self.is_graph());
        let mut own = rotation::from_vector(facing * (added.turn() * share + Vec3::Z * bearing.roll + lie));
        if is_long {
            own = rotation::about(-facing.left(), trunk.pitch(heights)) * own;
        }
        let tilt = self.staged.tilt() * f32::from(self.is_graph()) * if is_long { 1.0 } else { PELVIS_TILT };
        // A long body turns as a whole about the root.
        let centre = facing * self.animated.drive().stance.centre * f32::from(is_long);
        let shift = Yaw::new(hips) * (facing * added.shift() * share + centre) - centre + bearing.shift;
        let turn = rotation::from_vector(tilt) * rotation::yaw(hips) * own;
        (shift + Vec3::Y * trunk.between(heights, 0.0), turn)
    }

    /// Turns the spine so that the chest is where the animation has it, but for any lean. The pelvis has this
    /// `rotation`, having been given this `turn`.
    fn write_torso(&self, model: &Frame, rotation: Quat, turn: Quat, pose: &mut Pose) {
        let Staged { figure, motion, turned, .. } = self.staged;
        let (back, torso) = figure.spine.split_at(figure.trunk.back_joints());
        let (facing, bend) = (rotation::yaw(motion.yaw + turned), rotation::yaw(self.bend()));
        // The chest twists toward the travel only as far as the clips do not go that way themselves.
        let most = self.staged.tuning.body.max_twist;
        let twist = soft_cap(self.animated.added.yaw() * CHEST_FOLLOWS_HIPS, most, LIMIT_ROUNDING * most);
        let (chest, gaze, throw) = if self.is_graph() {
            (self.staged.chest(twist, Vec3::ZERO), 1.0, 1.0)
        } else {
            (facing, self.looking, 0.0)
        };
        let base = bend * turn * facing;
        let known = (figure.anatomy.pelvis, rotation);
        turn_evenly(back, model, known, pose, bend);
        turn_evenly(torso, model, known, pose, chest * base.conjugate());
        let chest = if torso.is_empty() { base } else { chest };
        if let Some(bone) = figure.head.filter(|_| self.looking > 0.0) {
            // The gaze is added to a head that faces as the chest does.
            let to_chest = rotation::to_vector(chest * bone.attitude(pose, model).conjugate()) * self.looking;
            let neck = rotation::from_vector(to_chest * if figure.neck.is_empty() { 0.0 } else { NECK_SHARE });
            turn_evenly(&figure.neck, model, known, pose, neck);
            turn_evenly(&[bone], model, known, pose, rotation::from_vector(to_chest) * neck.conjugate());
        }
        if gaze > 0.0 {
            self.staged.write_head(chest, gaze, throw, Vec3::ZERO, pose);
        }
    }
}

/// Shares a turn in the space of `model` along a chain, so that its end is turned by exactly that. One joint's
/// rotation in that space is `known`.
fn turn_evenly(chain: &[Bone], model: &Frame, mut known: (usize, Quat), pose: &mut Pose, turn: Quat) {
    if chain.is_empty() || turn == Quat::IDENTITY {
        return;
    }
    let each = rotation::from_vector(rotation::to_vector(turn) / chain.len() as f32);
    for &Bone { joint, .. } in chain {
        let is_next = pose.skeleton().parent(joint) == Some(known.0);
        let parent = if is_next { known.1 } else { model.rotation * pose.parent_frame(joint).rotation };
        known = (joint, each * parent * pose.local_frame(joint).rotation);
        pose.orient(joint, &Frame { rotation: parent, ..Frame::IDENTITY }, known.1);
    }
}
