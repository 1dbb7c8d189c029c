//! Writes the state of the stages over an animated pose. Everything is an offset, so what is right already stays.

use glam::{Quat, Vec3};

use super::Body;
use super::pelvis::headroom;
use crate::animated::Animated;
use crate::feet::{DISPLACED, Feet, Offsets};
use crate::gait::Manner;
use crate::math::curve::{mix, smoothstep, soft_max, soft_min};
use crate::math::{Frame, level, rotation};
use crate::motion::Motion;
use crate::rig::{Bone, FORE, Figure, FootTarget, HIND, turn_chain};
use crate::settings::Tuning;
use crate::skeleton::Pose;

const MOST_REACH: f32 = 0.9985;
const REACH_ROUNDING: f32 = 0.004;
const FREE_SLACK: f32 = 0.5;
const KEPT_TARGETS: usize = 8;
const PELVIS_TILT: f32 = 0.5;
/// The share of a foot's twist against its animation that the knee follows.
const KNEE_FOLLOWS_FOOT: f32 = 0.6;

/// Everything that an animated pose is mended with.
pub(crate) struct Mending<'a> {
    pub figure: &'a Figure,
    pub tuning: &'a Tuning,
    pub motion: &'a Motion,
    pub animated: &'a Animated,
    pub feet: &'a Feet,
    pub body: &'a Body,
    /// Basic foot IK, where that is the mode.
    pub basic: Option<&'a Offsets>,
    /// Whether the feet stage has a say. Without it, feet stay as they are animated.
    pub is_staged: bool,
    /// Whether the body leans and the head trails. A host's upper body is left as it is.
    pub is_lively: bool,
    /// How much the head turns to its gaze.
    pub looking: f32,
    /// How far the root has moved and turned since the stages were advanced.
    pub moved: Vec3,
    pub turned: f32,
}

impl Mending<'_> {
    /// `model` is the model's frame in the character's space.
    pub fn write(&self, model: &Frame, pose: &mut Pose) {
        let (figure, joint, legs) = (self.figure, self.figure.anatomy.pelvis, self.figure.limbs.len());
        let is_idle = !self.is_lively && (self.weight() == 0.0 || !(self.is_staged || self.basic.is_some()));
        if is_idle && self.looking == 0.0 && self.tuning.motion.root_height == 0.0 {
            return;
        }
        let hip =
            |frame: &Frame, pose: &Pose, leg: usize| frame.point(pose.model_frame(figure.limbs[leg].hip).position);
        // The pose stands on the model's own origin, wherever the root is above the ground.
        let standing = Frame { position: self.moved, ..*model };
        let middle = (0..legs).map(|leg| hip(&standing, pose, leg)).sum::<Vec3>() / legs as f32;
        let (above, own) = (*model * pose.parent_frame(joint), standing * pose.model_frame(joint));
        let place = |pose: &mut Pose, heights: [f32; 2]| {
            let (shift, turn) = self.trunk(heights);
            let pelvis = Frame { position: middle + turn * (own.position - middle) + shift, ..own.turned(turn) };
            pose.place(joint, &above, pelvis.position, pelvis.rotation);
            (pelvis, turn)
        };
        let heights = self.heights();
        let (_, turn) = place(pose, heights);
        self.write_torso(model, turn, pose);

        let kept: [_; KEPT_TARGETS] = std::array::from_fn(|leg| (leg < legs).then(|| self.target(leg)));
        let target = |leg: usize| kept.get(leg).copied().flatten().unwrap_or_else(|| self.target(leg));
        let rooms = self.rooms(|leg| hip(model, pose, leg), target);
        let (pelvis, _) = place(pose, [HIND, FORE].map(|end| heights[end] + soft_min(0.0, rooms[end], REACH_ROUNDING)));

        for (leg, limb) in figure.limbs.iter().enumerate() {
            let (mut target, freedom, hip) = (target(leg), self.feet.freedom(leg), hip(model, pose, leg));
            if freedom > 0.0 && !limb.sprawls {
                // A free foot is lifted sooner than its knee be locked.
                let rounding = 0.025 * freedom;
                let room = self.headroom(leg, hip - target.ankle, MOST_REACH - 0.006 * freedom, rounding);
                target.ankle.y += soft_max(-room, 0.0, rounding);
            }
            let hips_yaw = self.animated.added().yaw * self.stage_weight(leg);
            let twist = self.feet.twist(leg) * self.stage_weight(leg) - self.turned;
            let twist = if self.animated.is_stepping(leg) { twist } else { twist - hips_yaw };
            target.knee_axis = rotation::yaw(KNEE_FOLLOWS_FOOT * twist) * limb.target_in(pose, model).knee_axis;
            target.toe_bend -= limb.toe_bend_in(pose);
            limb.reach(pose, model, (joint, pelvis), &target);
        }
    }

    /// How far each end is above where the legs can hold it.
    pub fn excess(&self) -> [f32; 2] {
        self.rooms(|leg| self.hip(leg), |leg| self.target(leg)).map(|room| (-room).max(0.0))
    }

    /// About where a hip will be, before the limit of the legs' reach.
    pub fn hip(&self, leg: usize) -> Vec3 {
        let (stance, own) = (self.animated.drive().stance, self.animated.foot(leg).hip);
        let (facing, from_middle) = (rotation::yaw(self.motion.yaw), stance.homes[leg].hip);
        let (shift, turn) = self.trunk(self.heights());
        facing * (own - from_middle) + turn * (facing * from_middle) + shift
    }

    pub fn target(&self, leg: usize) -> FootTarget {
        let (own, weight) = (self.animated.foot(leg), self.stage_weight(leg));
        let mut target = self.feet.whole_target(leg, self.figure, self.tuning.feet.release_angle, self.is_lively);
        if weight < 1.0 {
            let yaw = self.motion.yaw + self.turned;
            target.ankle = (rotation::yaw(yaw) * own.ankle + self.moved).lerp(target.ankle, weight);
            target.sole = rotation::mix(rotation::yaw(yaw + own.yaw) * own.tilt.rotation(), target.sole, weight);
            target.toe_bend = mix(own.tilt.toe_bend, target.toe_bend, weight);
        }
        if let Some(basic) = self.basic {
            basic.apply(self.figure, leg, self.feet.weight(leg), &mut target);
        }
        target
    }

    /// How far each end could rise.
    fn rooms(&self, hip: impl Fn(usize) -> Vec3, target: impl Fn(usize) -> FootTarget) -> [f32; 2] {
        let (trunk, mut rooms) = (&self.figure.trunk, [f32::INFINITY; 2]);
        for (leg, home) in self.animated.drive().stance.homes.iter().enumerate() {
            let freedom = self.feet.freedom(leg);
            let own = self.headroom(leg, hip(leg) - target(leg).ankle, MOST_REACH, 1.5 * REACH_ROUNDING);
            let own = trunk.rooms(home.hip.z, own + FREE_SLACK * freedom * freedom);
            for (room, own) in rooms.iter_mut().zip(own).filter(|(_, own)| own.is_finite()) {
                *room = soft_min(*room, own, REACH_ROUNDING);
            }
        }
        let give = self.body.pelvis.give();
        let rooms = [HIND, FORE].map(|end| rooms[end].max(-give[end] - self.moved.length()));
        [rooms[HIND], rooms[trunk.each_end().end - 1]]
    }

    /// How far a hip can rise. The animation's own leg is taken to be within reach, and to have `room` in hand.
    fn headroom(&self, leg: usize, to_hip: Vec3, reach: f32, room: f32) -> f32 {
        let (limb, own) = (&self.figure.limbs[leg], self.animated.foot(leg));
        if self.animated.is_stepping(leg) && self.stage_weight(leg) == 1.0 {
            return headroom(limb, to_hip, reach);
        }
        let own = rotation::yaw(self.motion.yaw) * (own.hip - own.ankle);
        let room = room * smoothstep(DISPLACED, 0.0, own.distance(to_hip));
        headroom(limb, to_hip, reach) + (room - headroom(limb, own, reach)).max(0.0)
    }

    /// How much of a foot is the feet stage's, and not the animation's.
    fn stage_weight(&self, leg: usize) -> f32 {
        if self.is_lively { 1.0 } else { self.feet.weight(leg) * f32::from(self.is_staged) }
    }

    fn weight(&self) -> f32 {
        (0..self.figure.limbs.len()).map(|leg| self.feet.weight(leg)).fold(0.0, f32::max)
    }

    /// How much of the gait's steps shows in the hips, and how much of the ground.
    fn body_weights(&self) -> (f32, f32) {
        let staged = self.weight() * f32::from(self.is_staged);
        (if self.is_lively { 1.0 } else { staged }, staged)
    }

    /// What the ground adds to the height of each end, before the limit of the legs' reach.
    fn heights(&self) -> [f32; 2] {
        let (pelvis, (_, ground)) = (&self.body.pelvis, self.body_weights());
        let basic = self.basic.map_or([0.0; 2], |basic| basic.ends(self.figure, |leg| self.feet.weight(leg)));
        let (offsets, share) =
            if self.is_lively { (pelvis.offsets(0.0, ground), 1.0) } else { (pelvis.offsets(0.0, 1.0), ground) };

        [HIND, FORE].map(|end| offsets[end] * share + basic[end])
    }

    fn tilt(&self) -> Vec3 {
        let [along, across] = self.manner().tilt;
        let tilt = Vec3::from(self.body.lean.tilt()) * Vec3::new(along, 0.0, across);
        rotation::yaw(self.motion.yaw) * tilt * f32::from(self.is_lively)
    }

    fn bend(&self) -> f32 {
        self.body.bearing(&self.figure.trunk, 1.0).bend * f32::from(self.is_lively)
    }

    fn manner(&self) -> &'static Manner {
        Manner::of(self.figure.trunk.build)
    }

    /// How the pelvis is moved, and turned about the middle of the hips, when its ends are raised by `heights`.
    fn trunk(&self, heights: [f32; 2]) -> (Vec3, Quat) {
        let (trunk, added, (steps, ground)) = (&self.figure.trunk, self.animated.added(), self.body_weights());
        let (bearing, is_long) = (self.body.bearing(trunk, ground), trunk.build.is_long());
        let (facing, hips) = (rotation::yaw(self.motion.yaw + self.turned), rotation::yaw(added.yaw * steps));
        let own = rotation::about(Vec3::NEG_X, trunk.pitch(heights))
            * rotation::from_vector(added.turn * steps + Vec3::Z * bearing.roll - Vec3::Y * 0.5 * self.bend());
        let tilt = rotation::from_vector(self.tilt() * if is_long { 1.0 } else { PELVIS_TILT });
        // A long body turns as a whole about the root.
        let centre = facing * self.animated.drive().stance.centre * f32::from(is_long);
        let shift = hips * (facing * added.shift * steps + centre) - centre + bearing.shift;
        (shift + Vec3::Y * trunk.between(heights, 0.0), tilt * hips * facing * own * facing.conjugate())
    }

    /// Turns the spine so that the chest is where the animation has it, but for any lean.
    fn write_torso(&self, model: &Frame, pelvis: Quat, pose: &mut Pose) {
        let (figure, head, facing) = (self.figure, &self.body.head, rotation::yaw(self.motion.yaw));
        let (thrown, mut chest) = (head.thrown(&self.tuning.body) * f32::from(self.is_lively), Quat::IDENTITY);
        if self.is_lively {
            let hips = self.animated.added().yaw;
            let wring = self.body.lean.twist() - hips;
            let stoop = facing * Vec3::X * 0.25 * self.body.pelvis.slope.value.max(0.0);
            chest =
                rotation::from_vector(self.tilt() + thrown * 0.9 * self.manner().tilt[0] + stoop * self.manner().stoop)
                    * rotation::yaw(hips + soft_min(wring.abs(), 1.35, 0.15).copysign(wring) * self.manner().twist);
        }
        let ((back, torso), bend) = (figure.spine.split_at(figure.trunk.back_joints()), rotation::yaw(self.bend()));
        turn_evenly(back, model, pose, bend);
        turn_evenly(torso, model, pose, chest * (bend * pelvis).conjugate());
        if self.looking > 0.0 {
            let chest = if torso.is_empty() { bend * pelvis } else { chest } * facing;
            let (gaze, throw) = (
                head.turn_from(chest) * self.looking * self.manner().gaze,
                chest.conjugate() * level(thrown) * 2.5 * self.manner().throw,
            );
            let neck = if figure.neck.is_empty() { Vec3::ZERO } else { gaze * self.manner().neck + throw };
            turn_chain(&figure.neck, pose, neck);
            if let Some(head) = figure.head {
                let rest = rotation::from_vector(neck).conjugate() * rotation::from_vector(gaze * 0.9 + throw * 0.6);
                head.turn(pose, rotation::to_vector(rest));
            }
        }
    }
}

/// Shares a turn in the space of `model` along a chain, so that its end is turned by exactly that.
fn turn_evenly(chain: &[Bone], model: &Frame, pose: &mut Pose, turn: Quat) {
    let each = rotation::to_vector(turn) / chain.len().max(1) as f32;
    for bone in chain.iter().filter(|_| each != Vec3::ZERO) {
        let parent = *model * pose.parent_frame(bone.joint);
        pose.orient(
            bone.joint,
            &parent,
            rotation::from_vector(each) * (parent * pose.local_frame(bone.joint)).rotation,
        );
    }
}
