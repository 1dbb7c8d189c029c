//! The body over the feet: trunk, lean, head and tail.

mod aim;
mod back;
mod belly;
mod corrector;
mod drag;
mod follower;
mod head;
mod height;
mod knee;
mod lean;

mod pelvis;
mod posture;

mod reach;
mod staged;
mod support;
mod tail;
mod torso;
mod track;

use glam::Vec3;

pub(crate) use aim::{Aiming, check_aim};
pub(crate) use corrector::{BasePose, Corrector};
pub(crate) use drag::Drag;
pub use follower::Follower;
use head::Head;
pub(crate) use knee::{KneeGoal, KneeLimits, Knees};
pub use lean::Lean;
use pelvis::Pelvis;

pub(crate) use posture::{Bearer, Posture};
pub(crate) use staged::Staged;
use tail::Tail;

use crate::feet::Feet;
use crate::gait::{Drive, Manner, SupportPlane};
use crate::math::curve::mix;
use crate::math::{Ease, Limiter, Sprung};
use crate::motion::{Motion, Sensor, Shift};
use crate::rig::{Figure, Trunk};
use crate::settings::BodyTuning;

/// How far the head looks down for each unit of slope, to see where the feet go, and the steepest that it heeds.
const WATCHING_STEP: (f32, f32) = (0.3, 0.8);

/// The most that the hips accelerate up or down: on the ground, and in a jump or while a landing bends the knees by this.
const MAX_ACCELERATION: f32 = 50.0;
const MAX_LEAPING_ACCELERATION: f32 = 400.0;
/// Hips that a sudden move has left too low may have this, since posture comes before smoothness.
const MAX_RECOVERY: f32 = 57.0;
/// A host's calm walk is given only this, and its bounce leaves at least this. That is taken in at these rates.
const CALM_ACCELERATION: f32 = 24.0;
const MIN_ACCELERATION: f32 = 12.0;
const BOUNCE: Ease = Ease::new(60.0, 25.0);
const MIN_IMPACT: f32 = 0.002;

/// A shove turns the trunk by this share of what would keep up with it, and a level one by this share of that.
const RECOIL_SHARE: f32 = 1.5;
const MIN_RECOIL: f32 = 0.3;
const MIN_TRUNK: f32 = 0.5;
/// It twists this many times as easily as it tips.
const TWISTING: f32 = 3.0;
/// One at the hips leaves the chest behind, as if it came this share of the trunk below them.
const HIP_LEVER: f32 = -0.2;
/// The knees give at this share of its speed.
const BUCKLING: f32 = 0.3;

/// What the ground and the path add to a trunk, whatever carries it. Angles are about the axes of the drive's hips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    /// About the middle of the hips, nose up.
    pub pitch: f32,
    /// From the hind end of a long back to its fore end, to the left.
    pub bend: f32,
}

/// The body stage.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pelvis: Pelvis,
    pub posture: Posture,
    lean: Lean,
    head: Head,
    tail: Tail,
    /// The height of the hips, kept from any jolt that the drive and the ground make together.
    height: Limiter,
    /// Whether that leaves out a host's own part.
    is_hosted: bool,
    /// How fast the drive's hips climb, and how hard they have lately been accelerated.
    own_climb: f32,
    own_bounce: f32,
}

impl Body {
    pub fn settled(
        posture: Posture,
        motion: &Motion,
        figure: &Figure,
        drive: &Drive<'_>,
        feet: &Feet,
        tuning: &BodyTuning,
    ) -> Self {
        let mut body = Self { posture, head: Head::at(motion, posture.head_pitch), ..Self::default() };
        body.pelvis.update(f32::INFINITY, tuning, motion, figure, drive, feet);
        body
    }

    /// The space has moved by `travel`.
    pub fn stay_behind(&mut self, travel: Vec3) {
        self.pelvis.stay_behind(travel);
        self.height.shown.value -= travel.y;
        self.height.asked -= travel.y;
    }

    pub fn shift(&mut self, shift: &Shift) {
        self.pelvis.support.shift(shift);
    }

    pub fn plane(&self) -> SupportPlane {
        self.pelvis.support.plane
    }

    /// The legs have pulled the hind end and the fore end down by these drops over `dt`.
    pub fn give_way(&mut self, drops: [f32; 2], dt: f32) {
        self.pelvis.give_way(drops, dt);
    }

    /// A shove of this `velocity` has come `at` a place from the middle of the hips.
    pub fn shove(&mut self, at: Vec3, velocity: Vec3, figure: &Figure) {
        // The trunk tips as a column would, and a long one less for its length.
        let length = figure.head_height.max(MIN_TRUNK);
        let lever = (at / length).clamp_length_max(1.0) + Vec3::Y * HIP_LEVER;
        let upright = Manner::of(figure.trunk.build).stoop.max(MIN_RECOIL);
        self.posture.knock(lever.cross(velocity) * Vec3::new(1.0, TWISTING, 1.0) * RECOIL_SHARE * upright / length);
        self.pelvis.buckle(BUCKLING * velocity.length() - velocity.y.min(0.0));
    }

    fn bearing(&self, trunk: &Trunk) -> Bearing {
        Bearing { pitch: trunk.pitch(self.pelvis.offsets(0.0, 1.0)), bend: self.pelvis.bend.value }
    }

    /// The height of the trunk `ahead` of the middle of the hips, and how fast it is changing.
    #[inline(always)]
    pub fn height_at(&self, trunk: &Trunk, drive: &Drive<'_>, ahead: f32) -> Sprung<f32> {
        let height = |lead: f32| {
            trunk.between(drive.hips.ends(lead), ahead) + trunk.between(self.pelvis.offsets(lead, 1.0), ahead)
        };
        if trunk.build.is_long() {
            return Sprung { value: height(0.0), velocity: height(1.0) - height(0.0) };
        }
        let (own, added) = (drive.hips.height, self.pelvis.added());
        Sprung { value: own.value + added.value, velocity: own.velocity + added.velocity }
    }

    /// Holds the hips to what a body can bear. A host answers for its own part in that.
    pub fn soften(&mut self, dt: f32, motion: &Motion, figure: &Figure, drive: &Drive<'_>) {
        let asked =
            self.height_at(&figure.trunk, drive, 0.0).value - drive.hips.height.value * f32::from(drive.is_hosted);
        let is_free = motion.air.airborne || self.pelvis.impact() < -MIN_IMPACT;
        let switched = std::mem::replace(&mut self.is_hosted, drive.is_hosted) != drive.is_hosted;
        // A host's own bounce adds to what is done to it.
        let (last, mut most) = (std::mem::replace(&mut self.own_climb, drive.hips.height.velocity), MAX_ACCELERATION);
        if drive.is_hosted {
            self.own_bounce = BOUNCE.step(self.own_bounce, (self.own_climb - last).abs() / dt, dt);
            let haste = motion.unsteadiness().max(drive.hips.run);
            most = (mix(CALM_ACCELERATION, MAX_ACCELERATION, haste) - self.own_bounce).max(MIN_ACCELERATION);
        } else if self.height.lag() < 0.0 {
            most = mix(most, MAX_RECOVERY, motion.unsteadiness());
        }
        self.height.follow(
            if switched { f32::INFINITY } else { dt },
            asked,
            if is_free { MAX_LEAPING_ACCELERATION } else { most },
            f32::MIN,
        );
    }

    /// Probes the ground along the path, and under a long body.
    pub fn feel(
        &mut self,
        dt: f32,
        sensor: &Sensor<'_>,
        motion: &Motion,
        trunk: &Trunk,
        drive: &Drive<'_>,
        feet: &Feet,
    ) {
        let places = self.pelvis.places(trunk, drive);
        self.pelvis.support.feel(dt, sensor, motion, &places[trunk.each_end()]);
        if trunk.build.is_long() {
            self.pelvis.belly.feel(dt, sensor, motion, trunk, drive, &feet.lie(drive.intents));
        }
    }

    pub fn update(
        &mut self,
        dt: f32,
        motion: &Motion,
        figure: &Figure,
        drive: &Drive<'_>,
        feet: &Feet,
        tuning: &BodyTuning,
    ) {
        self.pelvis.update(dt, tuning, motion, figure, drive, feet);
        if motion.schedule.due.is_some() || !self.lean.is_still() {
            let to_own = motion.facing.inverse();
            let push = if motion.air.airborne { Vec3::ZERO } else { motion.push() };
            self.lean.follow(to_own * motion.velocity, to_own * push, tuning, dt);
        }
        if !figure.tails.is_empty() {
            self.tail.update(dt, motion, drive.hips, &self.bearing(&figure.trunk), tuning);
        }
    }

    /// `toward` is the way from the head to something to look at.
    pub fn update_head(&mut self, dt: f32, motion: &Motion, trunk: &Trunk, toward: Option<Vec3>, tuning: &BodyTuning) {
        let nod = WATCHING_STEP.0 * self.pelvis.slope.value.abs().min(WATCHING_STEP.1);
        let climbing = self.pelvis.lie(Manner::of(trunk.build)).max(0.0);
        self.head.update(dt, motion, nod - climbing + self.posture.head_pitch, toward, tuning);
    }
}
