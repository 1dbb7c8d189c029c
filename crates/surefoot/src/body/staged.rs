//! What every pose is made from, whichever drive it has, and the lean and the gaze that they share.

use glam::{Quat, Vec3};

use super::{Body, Knees};
use crate::feet::{Feet, Offsets};
use crate::gait::{Carriage, Manner};
use crate::math::curve::soft_cap;
use crate::math::{Yaw, rotation};
use crate::motion::Motion;
use crate::rig::{Bone, Figure, FootTarget, turn_chain};
use crate::settings::Tuning;
use crate::skeleton::Pose;

/// The share of the tilt that the pelvis takes; the spine adds the rest.
pub(super) const PELVIS_TILT: f32 = 0.5;
/// The most that the chest is wrung round from the hips, and the angle over which that limit sets in.
const MOST_WRING: f32 = 1.35;
const WRING_ROUNDING: f32 = 0.15;
/// The body stoops by this much for each unit of slope that it climbs, and of knee bend that a landing forces.
const CLIMBING_STOOP: f32 = 0.25;
const LANDING_STOOP: f32 = 2.2;
/// How much of the head's throw, in radians a unit, goes to the spine and to the neck.
const THROW_AT_SPINE: f32 = 0.9;
const THROW_AT_NECK: f32 = 2.5;
/// The head ends up turned by these shares of the gaze, of the neck's throw and of its nod, so it stays the more level.
const HEAD_GAZE: f32 = 0.9;
const HEAD_THROW: f32 = 0.6;
const HEAD_NOD: f32 = 0.3;

/// The state of the stages.
#[derive(Clone, Copy)]
pub(crate) struct Staged<'a> {
    pub figure: &'a Figure,
    pub tuning: &'a Tuning,
    pub motion: &'a Motion,
    pub feet: &'a Feet,
    pub body: &'a Body,
    pub knees: &'a Knees,
    /// Basic foot IK, where that is the mode.
    pub basic: Option<&'a Offsets>,
    /// The way the hips face.
    pub yaw: f32,
    /// The way that the base pose faces, in two forms.
    pub facing: Yaw,
    pub rotation: Quat,
    /// How far the root has moved and turned since the stages were advanced.
    pub moved: Vec3,
    pub turned: f32,
    /// From 0 to 1: how far the upper body serves an aim.
    pub aiming: f32,
}

impl Staged<'_> {
    pub(super) fn manner(&self) -> &'static Manner {
        Manner::of(self.figure.trunk.build)
    }

    /// Writes the gait's base pose: all but the trunk and the legs.
    pub fn write_gait(&self, carriage: &Carriage, pose: &mut Pose) {
        let (figure, tuning) = (self.figure, &self.tuning.body);
        pose.copy_from(&figure.relaxed);
        figure.jointed(pose, |pose| {
            carriage.pose_arms(figure, tuning, self.stoop().x, self.aiming, pose);
            self.body.tail.write(figure, tuning, pose);
            figure.wings.iter().for_each(|wing| wing.fold(pose, tuning.wing_fold * carriage.wings_folded()));
        });
    }

    /// That of the leg that has most.
    #[inline]
    pub(super) fn weight(&self) -> f32 {
        self.feet.most_weight()
    }

    /// `target`, with any basic foot IK.
    #[inline]
    pub(super) fn with_basic(&self, leg: usize, mut target: FootTarget) -> FootTarget {
        if let Some(basic) = self.basic {
            basic.apply(self.figure, leg, self.feet.weight(leg), &mut target);
        }
        target
    }

    /// What basic foot IK adds to the height of each end.
    #[inline]
    pub(super) fn basic_ends(&self) -> [f32; 2] {
        self.basic.map_or([0.0; 2], |basic| basic.ends(self.figure, |leg| self.feet.weight(leg)))
    }

    /// How far the legs may pull each end down.
    pub(super) fn give(&self) -> [f32; 2] {
        let moved = self.moved.length();
        self.body.pelvis.give().map(|give| give + moved)
    }

    /// The lean's tilt in the character's space.
    pub(super) fn tilt(&self) -> Vec3 {
        let ([along, across], tilt) = (self.manner().tilt, self.motion.facing * Vec3::from(self.body.lean.tilt()));
        if along == across {
            return tilt * along;
        }
        let facing = Yaw::new(self.yaw);
        facing * (facing.inverse() * tilt * Vec3::new(along, 0.0, across))
    }

    /// A rotation vector along the axes of the hips.
    pub(super) fn stoop(&self) -> Vec3 {
        let pelvis = &self.body.pelvis;
        let stoop = CLIMBING_STOOP * pelvis.slope.value.max(0.0) * self.weight() - LANDING_STOOP * pelvis.impact();
        Vec3::X * stoop * self.manner().stoop + self.body.posture.turn
    }

    /// What the pelvis takes of such a `turn`. Two hips stay level, since their legs have been planned for that.
    #[inline]
    pub(super) fn pelvis_share(&self, turn: Vec3) -> Vec3 {
        if self.figure.trunk.build.is_long() { turn * PELVIS_TILT } else { Vec3::X * turn.x * PELVIS_TILT }
    }

    /// The turn of a level trunk on two legs that lies along a slope.
    pub(super) fn lie(&self) -> Vec3 {
        Vec3::NEG_X * self.body.pelvis.lie(self.manner()) * self.weight()
    }

    /// How the chest leans and stoops in the character's space, with a `twist` from the root's facing and a `turn` of
    /// its own.
    pub(super) fn chest(&self, twist: f32, turn: Vec3) -> Quat {
        let (thrown, manner) = (self.body.head.thrown, self.manner());
        // Going backward on a diagonal the hips turn away from the travel, and the chest does not fight them.
        let wring = twist * (1.0 - self.aiming) - rotation::wrapped(self.yaw - self.motion.yaw);
        let wring = soft_cap(wring, MOST_WRING, WRING_ROUNDING) * manner.twist;
        rotation::from_vector(self.tilt() + thrown * THROW_AT_SPINE * manner.tilt[0])
            * rotation::yaw(self.yaw + wring + self.turned)
            * rotation::from_vector(turn + self.stoop() + self.lie())
    }

    /// Turns the neck and the head on a `chest`, by these shares of the gaze and of the head's throw, and by a `nod`.
    #[inline(always)]
    pub(super) fn write_head(
        &self,
        chest: Quat,
        [gaze, throw]: [f32; 2],
        nod: Vec3,
        pose: &mut Pose,
        apply: impl Fn(&Bone, &mut Pose, Quat),
    ) {
        let (figure, head, manner) = (self.figure, &self.body.head, self.manner());
        let unturned = if self.turned == 0.0 { chest } else { rotation::yaw(-self.turned) * chest };
        let gaze = head.turn_from(unturned) * (manner.gaze * gaze);
        let throw = Vec3::from(rotation::turned(chest.conjugate(), head.thrown.into()))
            * (THROW_AT_NECK * manner.throw * throw);
        let neck = if figure.neck.is_empty() { Vec3::ZERO } else { gaze * manner.neck + throw + nod };
        turn_chain(&figure.neck, pose, neck, &apply);
        if let Some(head) = &figure.head {
            let whole = gaze * HEAD_GAZE + throw * HEAD_THROW + nod * HEAD_NOD;
            apply(head, pose, rotation::from_vector(neck).conjugate() * rotation::from_vector(whole));
        }
    }
}
