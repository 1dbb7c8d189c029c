//! Writes the state of the stages into a pose: sway and lean first, and the limit of the legs' reach last.

use glam::{Quat, Vec3};

use super::Body;
use super::pelvis::headroom;
use crate::feet::{Feet, Offsets};
use crate::gait::Carriage;
use crate::math::curve::{soft_max, soft_min};
use crate::math::{Frame, level, rotation};
use crate::motion::Motion;
use crate::rig::{Figure, FootTarget, turn_chain};
use crate::settings::Tuning;
use crate::skeleton::Pose;

/// No leg is asked for more than this share of its length, and the limit sets in over this distance. A knee near
/// straight turns a great deal for a small change of reach, so a hard limit would snap it.
const MOST_REACH: f32 = 0.9985;
const REACH_ROUNDING: f32 = 0.004;
/// A foot in mid-swing can be lifted by this much before it pulls on the hips.
const FREE_SLACK: f32 = 0.5;

/// A free foot stays this share of the leg under its hip, when the square of its distance aside is less than this.
const LEAST_DROP: f32 = 0.26;
const CRAMPED_WITHIN: f32 = 0.25;
/// The share of the tilt that the pelvis takes; the spine adds the rest.
const PELVIS_TILT: f32 = 0.5;
/// The most that the chest is wrung round from the hips.
const MOST_WRING: f32 = 1.35;
/// The body stoops by this much for each unit of slope that it climbs, and of knee bend that a landing forces.
const CLIMBING_STOOP: f32 = 0.25;
const LANDING_STOOP: f32 = 2.2;
/// How much of the head's throw, in radians a unit, goes to the spine and to the neck.
const THROW_AT_SPINE: f32 = 0.9;
const THROW_AT_NECK: f32 = 2.5;

/// Everything that a pose is made from.
pub(crate) struct Posing<'a> {
    pub figure: &'a Figure,
    pub tuning: &'a Tuning,
    pub motion: &'a Motion,
    pub carriage: &'a Carriage,
    pub feet: &'a Feet,
    pub body: &'a Body,
    /// Basic foot IK, where that is the mode.
    pub basic: Option<&'a Offsets>,
    /// How far the root has moved and turned since the stages were advanced.
    pub moved: Vec3,
    pub turned: f32,
}

impl Posing<'_> {
    /// `model` is the model's frame in the character's space.
    pub fn write(&self, model: &Frame, pose: &mut Pose) {
        let (figure, joint) = (self.figure, self.figure.anatomy.pelvis);
        pose.copy_from(&figure.relaxed);
        let (turn, mut centre) = (self.pelvis_turn(), self.hips());
        let hip = |centre: Vec3, leg: usize| centre + turn * figure.stance.homes[leg].hip;

        // The targets of the first legs are kept, and those of any more are worked out twice.
        let kept = [0, 1].map(|leg| self.target(leg));
        let target = |leg: usize| kept.get(leg).copied().unwrap_or_else(|| self.target(leg));
        centre.y += soft_min(0.0, self.room(centre, turn, target), REACH_ROUNDING);

        let position = centre + turn * (figure.pelvis.position - figure.stance.rest_hips);
        let pelvis = Frame { position, ..figure.pelvis.turned(turn) };
        pose.place(joint, &(*model * pose.parent_frame(joint)), pelvis.position, pelvis.rotation);
        self.write_torso(turn, pose);
        self.carriage.pose_arms(figure, &self.tuning.body, self.stoop().x, pose);
        for (leg, limb) in figure.limbs.iter().enumerate() {
            let (mut target, freedom) = (target(leg), self.feet.freedom(leg));
            if freedom > 0.0 {
                // A free foot is lifted sooner than its knee be locked.
                let short = -headroom(hip(centre, leg) - target.ankle, (MOST_REACH - 0.006 * freedom) * limb.length);
                target.ankle.y += soft_max(short, 0.0, 0.025 * freedom);
                // Nor is it drawn up into its own hip.
                let from_hip = (target.ankle - hip(centre, leg)) / limb.length;
                let cramped = from_hip.y + LEAST_DROP * (1.0 - level(from_hip).length_squared() / CRAMPED_WITHIN);
                target.ankle.y -= soft_max(cramped, 0.0, 0.1) * limb.length * freedom;
            }
            limb.reach(pose, model, (joint, pelvis), &target);
        }
    }

    /// How far the hips are above where the legs can hold them.
    pub fn excess(&self) -> f32 {
        (-self.room(self.hips(), self.pelvis_turn(), |leg| self.target(leg))).max(0.0)
    }

    /// How far hips at `centre` could rise.
    fn room(&self, centre: Vec3, turn: Quat, target: impl Fn(usize) -> FootTarget) -> f32 {
        let room = self.figure.limbs.iter().enumerate().fold(f32::INFINITY, |room, (leg, limb)| {
            let (hip, freedom) = (centre + turn * self.figure.stance.homes[leg].hip, self.feet.freedom(leg));
            let own = headroom(hip - target(leg).ankle, MOST_REACH * limb.length) + FREE_SLACK * freedom * freedom;
            soft_min(room, own, REACH_ROUNDING)
        });
        room.max(-self.body.pelvis.give() - self.moved.length())
    }

    pub fn target(&self, leg: usize) -> FootTarget {
        let mut target = self.feet.target(leg, self.figure, self.carriage.yaw, self.tuning.feet.release_angle);
        if let Some(basic) = self.basic {
            basic.apply(self.figure, leg, self.feet.weight(leg), &mut target);
        }
        target
    }

    /// The middle of the hips, before the limit of the legs' reach.
    pub fn hips(&self) -> Vec3 {
        let (carriage, pelvis, legs) = (self.carriage, &self.body.pelvis, self.figure.limbs.len());
        let weight = self.weight();
        let basic = self.basic.map_or(0.0, |basic| basic.pelvis(self.figure, |leg| self.feet.weight(leg)));
        let height = carriage.height.value + pelvis.offset(0.0, weight) + basic;
        let sway = if legs == 2 { rotation::yaw(carriage.yaw) * carriage.sway(&self.tuning.body) } else { Vec3::ZERO };
        carriage.centre + sway + pelvis.shift.value * weight + Vec3::Y * height + self.moved
    }

    fn weight(&self) -> f32 {
        (0..self.figure.limbs.len()).map(|leg| self.feet.weight(leg)).fold(0.0, f32::max)
    }

    /// The lean's tilt in the character's space.
    fn tilt(&self) -> Vec3 {
        let upright = if self.figure.limbs.len() == 2 { 1.0 } else { 0.3 };
        rotation::yaw(self.motion.yaw) * Vec3::from(self.body.lean.tilt()) * upright
    }

    fn stoop(&self) -> Vec3 {
        let pelvis = &self.body.pelvis;
        Vec3::X * (CLIMBING_STOOP * pelvis.slope.value.max(0.0) * self.weight() - LANDING_STOOP * pelvis.impact())
    }

    fn pelvis_turn(&self) -> Quat {
        let roll = Vec3::Z * self.body.pelvis.roll.value * self.weight();
        let own = self.carriage.pelvis_turn(&self.tuning.body) + roll + self.stoop() * PELVIS_TILT;
        rotation::from_vector(self.tilt() * PELVIS_TILT)
            * rotation::yaw(self.carriage.yaw + self.turned)
            * rotation::from_vector(own)
    }

    fn write_torso(&self, pelvis: Quat, pose: &mut Pose) {
        let (figure, tuning, head) = (self.figure, &self.tuning.body, &self.body.head);
        let thrown = head.thrown(tuning);
        // Going backward on a diagonal the hips turn away from the travel, and the chest does not fight them.
        let hips = rotation::wrapped(self.carriage.yaw - self.motion.yaw);
        let wring = self.body.lean.twist() - hips;
        let wring = soft_min(wring.abs(), MOST_WRING, 0.15).copysign(wring);
        let chest = rotation::from_vector(self.tilt() + thrown * THROW_AT_SPINE)
            * rotation::yaw(self.carriage.yaw + wring + self.turned)
            * rotation::from_vector(self.carriage.chest_turn(tuning) + self.stoop());
        let chest = if figure.spine.is_empty() { pelvis } else { chest };
        turn_chain(&figure.spine, pose, rotation::to_vector(pelvis.conjugate() * chest));

        let (gaze, throw) =
            (head.turn_from(rotation::yaw(-self.turned) * chest), chest.conjugate() * level(thrown) * THROW_AT_NECK);
        let neck = if figure.neck.is_empty() { Vec3::ZERO } else { gaze * 0.4 + throw };
        turn_chain(&figure.neck, pose, neck);
        if let Some(head) = figure.head {
            let rest = rotation::from_vector(neck).conjugate() * rotation::from_vector(gaze * 0.9 + throw * 0.6);
            head.turn(pose, rotation::to_vector(rest));
        }
    }
}
