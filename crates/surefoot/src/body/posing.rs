//! Writes the state of the stages into a pose: sway and lean first, and the limit of the legs' reach last.

use glam::{Quat, Vec3};

use super::Body;
use super::back::Back;
use super::pelvis::headroom;
use crate::feet::{Feet, Offsets};
use crate::gait::{Carriage, Hips, Manner};
use crate::math::curve::{soft_max, soft_min};
use crate::math::{Frame, level, rotation};
use crate::motion::Motion;
use crate::rig::{FORE, Figure, FootTarget, HIND, Limb, turn_chain};
use crate::settings::Tuning;
use crate::skeleton::Pose;

/// No leg is asked for more than this share of its length, and the limit sets in over this distance. A knee near
/// straight turns a great deal for a small change of reach, so a hard limit would snap it.
const MOST_REACH: f32 = 0.9985;
const REACH_ROUNDING: f32 = 0.004;
/// A foot in mid-swing can be lifted by this much before it pulls on the hips.
const FREE_SLACK: f32 = 0.5;

/// The targets of this many legs are kept, and those of any more are worked out twice.
const KEPT_TARGETS: usize = 8;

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

/// A trunk in the character's space.
struct Placed<'a> {
    /// The middle of the hips.
    centre: Vec3,
    turn: Quat,
    back: &'a Back<'a>,
}

impl Placed<'_> {
    fn hip(&self, leg: usize) -> Vec3 {
        self.centre + self.turn * self.back.hip(leg)
    }
}

impl Posing<'_> {
    /// `model` is the model's frame in the character's space.
    pub fn write(&self, model: &Frame, pose: &mut Pose) {
        let (figure, joint) = (self.figure, self.figure.anatomy.pelvis);
        pose.copy_from(&figure.relaxed);
        let hips = self.carriage.hips(&self.tuning.body);
        let (bend, heights) = (self.bend(&hips), self.heights(&hips));
        let back = Back::new(figure, bend);

        let kept: [_; KEPT_TARGETS] = std::array::from_fn(|leg| (leg < figure.limbs.len()).then(|| self.target(leg)));
        let target = |leg: usize| kept.get(leg).copied().flatten().unwrap_or_else(|| self.target(leg));
        let rooms = self.rooms(&self.place(&hips, &back, heights), target);
        let trunk =
            self.place(&hips, &back, [HIND, FORE].map(|end| heights[end] + soft_min(0.0, rooms[end], REACH_ROUNDING)));

        let position = trunk.centre + trunk.turn * back.carried(figure.pelvis.position - figure.stance.rest_hips);
        let turn = trunk.turn * back.pelvis_turn();
        let pelvis = Frame { position, ..figure.pelvis.turned(turn) };
        pose.place(joint, &(*model * pose.parent_frame(joint)), pelvis.position, pelvis.rotation);
        turn_chain(&figure.spine[..figure.trunk.back_joints()], pose, bend);
        self.write_torso(turn * rotation::from_vector(bend), pose);
        self.carriage.pose_arms(figure, &self.tuning.body, self.stoop().x, pose);
        self.body.tail.write(figure, &self.tuning.body, pose);
        for (leg, limb) in figure.limbs.iter().enumerate() {
            let mut target = target(leg);
            target.ankle = within_reach(limb, trunk.hip(leg), target.ankle, self.feet.freedom(leg));
            limb.reach(pose, model, (joint, pelvis), &target);
        }
    }

    /// How far each end is above where the legs can hold it.
    pub fn excess(&self) -> [f32; 2] {
        let hips = self.carriage.hips(&self.tuning.body);
        let back = Back::new(self.figure, self.bend(&hips));
        self.rooms(&self.place(&hips, &back, self.heights(&hips)), |leg| self.target(leg)).map(|room| (-room).max(0.0))
    }

    /// A hip, before the limit of the legs' reach.
    pub fn hip(&self, leg: usize) -> Vec3 {
        let hips = self.carriage.hips(&self.tuning.body);
        self.place(&hips, &Back::new(self.figure, self.bend(&hips)), self.heights(&hips)).hip(leg)
    }

    pub fn target(&self, leg: usize) -> FootTarget {
        let mut target = self.feet.target(leg, self.figure, self.carriage.yaw, self.tuning.feet.release_angle);
        if let Some(basic) = self.basic {
            basic.apply(self.figure, leg, self.feet.weight(leg), &mut target);
        }
        target
    }

    /// How far each end could rise.
    fn rooms(&self, placed: &Placed<'_>, target: impl Fn(usize) -> FootTarget) -> [f32; 2] {
        let (trunk, mut rooms) = (&self.figure.trunk, [f32::INFINITY; 2]);
        for (leg, (limb, home)) in self.figure.limbs.iter().zip(&self.figure.stance.homes).enumerate() {
            let freedom = self.feet.freedom(leg);
            let own = headroom(limb, placed.hip(leg) - target(leg).ankle, MOST_REACH) + FREE_SLACK * freedom * freedom;
            for (room, own) in rooms.iter_mut().zip(trunk.rooms(home.hip.z, own)).filter(|(_, own)| own.is_finite()) {
                *room = soft_min(*room, own, REACH_ROUNDING);
            }
        }
        let give = self.body.pelvis.give();
        [HIND, FORE].map(|end| rooms[end].max(-give[end] - self.moved.length()))
    }

    /// The height of each end, before the limit of the legs' reach.
    fn heights(&self, hips: &Hips) -> [f32; 2] {
        let basic = self.basic.map_or([0.0; 2], |basic| basic.ends(self.figure, |leg| self.feet.weight(leg)));
        let (carried, offsets) = (hips.ends(0.0), self.body.pelvis.offsets(0.0, self.weight()));
        [HIND, FORE].map(|end| carried[end] + offsets[end] + basic[end])
    }

    fn bend(&self, hips: &Hips) -> Vec3 {
        hips.bend + Vec3::Y * self.body.bearing(&self.figure.trunk, 1.0).bend
    }

    fn place<'a>(&self, hips: &Hips, back: &'a Back<'a>, heights: [f32; 2]) -> Placed<'a> {
        let (trunk, bearing) = (&self.figure.trunk, self.body.bearing(&self.figure.trunk, self.weight()));
        let height = Vec3::Y * trunk.between(heights, 0.0);
        // The hips of a long body are turned by its bend, and it stays in line as a whole.
        let (own, tilt) = if trunk.build.is_long() { (hips.turn.with_y(0.0), 1.0) } else { (hips.turn, PELVIS_TILT) };
        let turn = rotation::from_vector(self.tilt() * tilt)
            * rotation::yaw(hips.yaw + self.turned)
            * rotation::about(Vec3::NEG_X, trunk.pitch(heights))
            * rotation::from_vector(own + Vec3::Z * bearing.roll + self.stoop() * PELVIS_TILT);
        let centre = self.carriage.centre + rotation::yaw(hips.yaw) * hips.sway + bearing.shift + height + self.moved;
        Placed { centre, turn, back }
    }

    fn manner(&self) -> &'static Manner {
        Manner::of(self.figure.trunk.build)
    }

    fn weight(&self) -> f32 {
        (0..self.figure.limbs.len()).map(|leg| self.feet.weight(leg)).fold(0.0, f32::max)
    }

    /// The lean's tilt in the character's space.
    fn tilt(&self) -> Vec3 {
        let ([along, across], facing) = (self.manner().tilt, rotation::yaw(self.carriage.yaw));
        let tilt = rotation::yaw(self.motion.yaw - self.carriage.yaw) * Vec3::from(self.body.lean.tilt());
        facing * (tilt * Vec3::new(along, 0.0, across))
    }

    fn stoop(&self) -> Vec3 {
        let pelvis = &self.body.pelvis;
        let stoop = CLIMBING_STOOP * pelvis.slope.value.max(0.0) * self.weight() - LANDING_STOOP * pelvis.impact();
        Vec3::X * stoop * self.manner().stoop
    }

    /// Poses what rises from a pelvis, or from the fore end of a long back, that has the turn `base`.
    fn write_torso(&self, base: Quat, pose: &mut Pose) {
        let (figure, tuning, head, manner) = (self.figure, &self.tuning.body, &self.body.head, self.manner());
        let (thrown, torso) = (head.thrown(tuning), &figure.spine[figure.trunk.back_joints()..]);
        // Going backward on a diagonal the hips turn away from the travel, and the chest does not fight them.
        let hips = rotation::wrapped(self.carriage.yaw - self.motion.yaw);
        let wring = self.body.lean.twist() - hips;
        let wring = soft_min(wring.abs(), MOST_WRING, 0.15).copysign(wring) * manner.twist;
        let chest = rotation::from_vector(self.tilt() + thrown * THROW_AT_SPINE * manner.tilt[0])
            * rotation::yaw(self.carriage.yaw + wring + self.turned)
            * rotation::from_vector(self.carriage.chest_turn(tuning) + self.stoop());
        let chest = if torso.is_empty() { base } else { chest };
        turn_chain(torso, pose, rotation::to_vector(base.conjugate() * chest));

        let gaze = head.turn_from(rotation::yaw(-self.turned) * chest) * manner.gaze;
        let throw = chest.conjugate() * level(thrown) * THROW_AT_NECK * manner.throw;
        let nod = Vec3::X * self.carriage.neck_pitch(figure.trunk.neck_reach);
        let neck = if figure.neck.is_empty() { Vec3::ZERO } else { gaze * manner.neck + throw + nod };
        turn_chain(&figure.neck, pose, neck);
        if let Some(head) = figure.head {
            let rest =
                rotation::from_vector(neck).conjugate() * rotation::from_vector(gaze * 0.9 + throw * 0.6 + nod * 0.3);
            head.turn(pose, rotation::to_vector(rest));
        }
    }
}

/// Where a leg can comfortably put its ankle. `freedom` is from 0 on the ground to 1 in mid-swing.
fn within_reach(limb: &Limb, hip: Vec3, mut ankle: Vec3, freedom: f32) -> Vec3 {
    if freedom > 0.0 && !limb.sprawls {
        // A free foot is lifted sooner than its knee be locked.
        ankle.y += soft_max(-headroom(limb, hip - ankle, MOST_REACH - 0.006 * freedom), 0.0, 0.025 * freedom);
        // Nor is it drawn up into its own hip.
        let from_hip = (ankle - hip) / limb.length;
        let cramped = from_hip.y + LEAST_DROP * (1.0 - level(from_hip).length_squared() / CRAMPED_WITHIN);
        ankle.y -= soft_max(cramped, 0.0, 0.1) * limb.length * freedom;
    }
    ankle
}
