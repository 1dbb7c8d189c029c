//! Writes the state of the stages over an animated pose. Everything is an offset, so what is right already stays.

use glam::{Quat, Vec3};

use super::Body;
use super::pelvis::headroom;
use crate::animated::Animated;
use crate::feet::{Feet, Offsets};
use crate::math::curve::{mix, soft_max, soft_min};
use crate::math::{Frame, level, rotation};
use crate::motion::Motion;
use crate::rig::{Bone, Figure, FootTarget, turn_chain};
use crate::settings::Tuning;
use crate::skeleton::Pose;

const MOST_REACH: f32 = 0.9985;
const REACH_ROUNDING: f32 = 0.004;
const FREE_SLACK: f32 = 0.5;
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
        // The pose stands on the model's own origin, wherever the root is above the ground.
        let standing = Frame { position: self.moved, ..*model };
        let hips = figure.limbs.iter().map(|limb| standing.point(pose.model_frame(limb.hip).position));
        let (middle, turn) = (hips.sum::<Vec3>() / legs as f32, self.pelvis_turn());
        let (above, own) = (*model * pose.parent_frame(joint), standing * pose.model_frame(joint));
        let mut pelvis = Frame { position: middle + turn * (own.position - middle) + self.shift(), ..own.turned(turn) };
        pose.place(joint, &above, pelvis.position, pelvis.rotation);
        self.write_torso(model, turn, pose);

        let hip = |pose: &Pose, leg: usize| model.point(pose.model_frame(figure.limbs[leg].hip).position);
        // The targets of the first legs are kept, and those of any more are worked out twice.
        let kept = [0, 1].map(|leg| self.target(leg));
        let target = |leg: usize| kept.get(leg).copied().unwrap_or_else(|| self.target(leg));
        pelvis.position.y += soft_min(0.0, self.room(|leg| hip(pose, leg), target), REACH_ROUNDING);
        pose.set_translation(joint, above.local_point(pelvis.position));

        for (leg, limb) in figure.limbs.iter().enumerate() {
            let (mut target, freedom) = (target(leg), self.feet.freedom(leg));
            // A free foot is lifted sooner than its knee be locked.
            let (reach, rounding) = ((MOST_REACH - 0.006 * freedom) * limb.length, 0.025 * freedom);
            let short = -headroom(hip(pose, leg) - target.ankle, reach) - self.excused(leg, reach, rounding);
            target.ankle.y += if freedom > 0.0 { soft_max(short, 0.0, rounding) } else { 0.0 };

            let hips_yaw = self.animated.added().yaw * self.stage_weight(leg);
            let twist = self.feet.twist(leg) * self.stage_weight(leg) - self.turned;
            let twist = if self.animated.is_stepping(leg) { twist } else { twist - hips_yaw };
            target.knee_axis = rotation::yaw(KNEE_FOLLOWS_FOOT * twist) * limb.target_in(pose, model).knee_axis;
            target.toe_bend -= limb.toe_bend_in(pose);
            limb.reach(pose, model, (joint, pelvis), &target);
        }
    }

    /// How far the hips are above where the legs can hold them.
    pub fn excess(&self) -> f32 {
        (-self.room(|leg| self.hip(leg), |leg| self.target(leg))).max(0.0)
    }

    /// About where a hip will be, before the limit of the legs' reach.
    pub fn hip(&self, leg: usize) -> Vec3 {
        let (stance, own) = (self.animated.drive().stance, self.animated.foot(leg).hip);
        let (facing, from_middle) = (rotation::yaw(self.motion.yaw), stance.homes[leg].hip);
        facing * (own - from_middle) + self.pelvis_turn() * (facing * from_middle) + self.shift()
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

    /// How far the hips could rise.
    fn room(&self, hip: impl Fn(usize) -> Vec3, target: impl Fn(usize) -> FootTarget) -> f32 {
        let room = self.figure.limbs.iter().enumerate().fold(f32::INFINITY, |room, (leg, limb)| {
            let (reach, freedom) = (MOST_REACH * limb.length, self.feet.freedom(leg));
            let own = headroom(hip(leg) - target(leg).ankle, reach) + self.excused(leg, reach, 1.5 * REACH_ROUNDING);
            soft_min(room, own + FREE_SLACK * freedom * freedom, REACH_ROUNDING)
        });
        room.max(-self.body.pelvis.give() - self.moved.length())
    }

    /// What must be added to a leg's headroom for the animation's own leg to have `room`: it is taken to be right.
    fn excused(&self, leg: usize, reach: f32, room: f32) -> f32 {
        let own = self.animated.foot(leg);
        if self.is_lively && self.animated.is_stepping(leg) {
            0.0
        } else {
            (room - headroom(own.hip - own.ankle, reach)).max(0.0)
        }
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

    fn shift(&self) -> Vec3 {
        let (pelvis, hips, (steps, ground)) = (&self.body.pelvis, self.animated.drive().hips, self.body_weights());
        let basic = self.basic.map_or(0.0, |basic| basic.pelvis(self.figure, |leg| self.feet.weight(leg)));
        let rise = if self.is_lively { pelvis.offset(0.0, ground) } else { pelvis.offset(0.0, 1.0) * ground };
        rotation::yaw(hips.yaw) * self.animated.added().shift * steps
            + pelvis.shift.value * ground
            + Vec3::Y * (rise + basic)
    }

    fn tilt(&self) -> Vec3 {
        let upright = if self.figure.limbs.len() == 2 { 1.0 } else { 0.3 };
        rotation::yaw(self.motion.yaw) * Vec3::from(self.body.lean.tilt()) * upright * f32::from(self.is_lively)
    }

    /// In the character's space.
    fn pelvis_turn(&self) -> Quat {
        let (added, (steps, ground)) = (self.animated.added(), self.body_weights());
        let own = added.turn * steps + Vec3::Z * self.body.pelvis.roll.value * ground;
        let facing = rotation::yaw(self.motion.yaw + self.turned);
        rotation::from_vector(self.tilt() * 0.5)
            * rotation::yaw(added.yaw * steps)
            * rotation::from_vector(facing * own)
    }

    /// Turns the spine so that the chest is where the animation has it, but for any lean.
    fn write_torso(&self, model: &Frame, pelvis: Quat, pose: &mut Pose) {
        let (figure, head, facing) = (self.figure, &self.body.head, rotation::yaw(self.motion.yaw));
        let (thrown, mut chest) = (head.thrown(&self.tuning.body) * f32::from(self.is_lively), Quat::IDENTITY);
        if self.is_lively {
            let hips = self.animated.added().yaw;
            let wring = self.body.lean.twist() - hips;
            let stoop = facing * Vec3::X * 0.25 * self.body.pelvis.slope.value.max(0.0);
            chest = rotation::from_vector(self.tilt() + thrown * 0.9 + stoop)
                * rotation::yaw(hips + soft_min(wring.abs(), 1.35, 0.15).copysign(wring));
        }
        turn_evenly(&figure.spine, model, pose, chest * pelvis.conjugate());
        if self.looking > 0.0 {
            let chest = if figure.spine.is_empty() { pelvis } else { chest } * facing;
            let (gaze, throw) = (head.turn_from(chest) * self.looking, chest.conjugate() * level(thrown) * 2.5);
            let neck = if figure.neck.is_empty() { Vec3::ZERO } else { gaze * 0.4 + throw };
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
