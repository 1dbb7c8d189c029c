//! Keeps a knee from snapping, whatever is asked of it. Smoothness comes before contact, so the foot gives way.

use glam::Vec3;

use crate::math::curve::{Ramp, mix, soft_max};
use crate::math::{Limiter, Sprung, level, trig};
use crate::motion::Motion;
use crate::rig::Limb;

/// In radians a second squared: about twice a sprinter's sharpest. An animal's leg shares its bend among more joints.
const MAX_ACCELERATION: f32 = 1000.0;
const MAX_LONG_ACCELERATION: f32 = 1700.0;
/// What is done to a host's calm walk takes only this share of that.
const CALM_SHARE: f32 = 0.58;
/// To that end a foot is pushed no deeper than this into the ground, and this much more under an unsteady body.
const MAX_SINK: f32 = 0.008;
const UNSTEADY_SINK: f32 = 0.008;
/// Beyond that it skids away from its hip, by up to this share of how far out it is.
const MAX_SKID: f32 = 0.25;
/// What is still left snaps a host's knee by no more than this angle, if up to this much more sink will see to that.
const MAX_SNAP: f32 = 0.1;
const MAX_ADDED_SINK: f32 = 0.025;
/// Over these speeds, and in the air, a leg comes to keep this bend. Near straight, any change of reach would snap it.
const HASTE: Ramp = Ramp { from: 1.8, to: 3.0 };
const HASTY_BEND: f32 = 0.36;
/// Under an unsteady body it keeps this share of that.
const UNSTEADY_SHARE: f32 = 0.5;

/// Within this share of its length from straight, a millimetre is many degrees, so nothing else may take a leg there.
const MAX_RESERVE: f32 = 0.005;

/// Over these moves of its ankle from its hip, a leg is no longer as a host has animated it.
const MOVED: Ramp = Ramp { from: 0.003, to: 0.03 };

/// It then keeps this bend.
const MOVED_BEND: f32 = 0.2;

/// A landing leg plans to brake with this share of its limit. A straight one is taken to have this sine of half its bend.
const LANDING_BRAKING: f32 = 0.6;
const MIN_LEVER: f32 = 0.05;

/// What holds for every knee in one slice.
#[derive(Clone, Copy)]
pub(crate) struct KneeLimits {
    dt: f32,
    min_bend: f32,
    max_sink: f32,
    max_added_sink: f32,
    /// The body's, over the ground.
    velocity: Vec3,
}

impl KneeLimits {
    /// `grounded` fades to 0 in the air. An infinite `dt` settles at once.
    pub fn new(dt: f32, motion: &Motion, grounded: f32) -> Self {
        let velocity = motion.frame.velocity().with_y(motion.climb());
        let speed = motion.velocity.with_y(velocity.y.min(0.0)).length();
        let min_bend = HASTY_BEND * HASTE.at(speed).max(1.0 - grounded).max(UNSTEADY_SHARE * motion.unsteadiness());
        let aloft = if motion.air.airborne { motion.air.clearance.max(0.0) } else { 0.0 };
        let max_sink = MAX_SINK + UNSTEADY_SINK * motion.unsteadiness() + aloft;
        Self { dt, min_bend, max_sink, max_added_sink: MAX_ADDED_SINK * motion.unsteadiness(), velocity }
    }
}

/// What one leg is asked for.
#[derive(Clone, Copy)]
pub(crate) struct KneeGoal {
    pub to_ankle: Vec3,
    /// From hip to ankle as a host's animation has it. Whatever that does is taken to be right.
    pub own: Option<Vec3>,
    /// From the foot to the ground, and whether it is on its way down there.
    pub clearance: f32,
    pub is_landing: bool,
}

/// The bend of a leg, as if it had two equal bones. Within its limits it is exactly what is asked.
#[derive(Clone, Copy, Debug, Default)]
struct Knee {
    bend: Option<Limiter>,
    /// What that adds to the distance from hip to ankle.
    lengthening: f32,
    /// What it adds beyond the room that the ground leaves. The foot skids outward for that.
    skid: f32,
    /// How much farther its target is than the leg is long.
    beyond: f32,
    /// The bend that a host gave it, and the rate of that.
    own: Option<Sprung<f32>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Knees(Vec<Knee>);

impl Knees {
    pub fn new(legs: usize) -> Self {
        Self(vec![Knee::default(); legs])
    }

    /// A sprawling leg has no knee to lock, and a hoof that a host flips would be jerked by any limit.
    #[inline]
    pub fn follow(&mut self, leg: usize, limb: &Limb, goal: KneeGoal, limits: Option<KneeLimits>) {
        let (knee, is_limited) = (&mut self.0[leg], !(limb.sprawls || (limb.is_long() && goal.own.is_some())));
        let Some(KneeLimits { dt, min_bend, max_sink, max_added_sink, velocity }) = limits.filter(|_| is_limited)
        else {
            return *knee = Knee::default();
        };
        let (way, span) = goal.to_ankle.normalize_and_length();
        let (extension, room) = ((span / limb.length).min(1.0), max_sink + goal.clearance);
        let asked = 2.0 * trig::acos(extension);
        knee.beyond = (span - limb.length).max(0.0);
        let bend = knee.bend.get_or_insert(Limiter::at(asked));
        let most = if limb.is_long() { MAX_LONG_ACCELERATION } else { MAX_ACCELERATION };
        let most = most * if goal.own.is_some() { mix(CALM_SHARE, 1.0, min_bend / HASTY_BEND) } else { 1.0 };
        let own = goal.own.map(|own| 2.0 * trig::acos((own.length() / limb.length).min(1.0)));
        let last = knee.own.filter(|_| dt.is_finite());
        knee.own = own.map(|value| Sprung { value, velocity: last.map_or(0.0, |last| (value - last.value) / dt) });
        let most = last.zip(knee.own).map_or(most, |(last, own)| most.max((own.velocity - last.velocity).abs() / dt));
        let moved = goal.own.map_or(1.0, |own| MOVED.at(own.distance(goal.to_ankle)));
        let min_bend = if goal.own.is_some() { min_bend.max(MOVED_BEND) * moved } else { min_bend };
        let mut wished = soft_max(asked, min_bend, 0.5 * min_bend);
        if goal.is_landing && moved > 0.0 && dt.is_finite() {
            // The ground will fold the leg, so it opens no faster than it can turn round in the room that is left.
            let lever = 0.5 * limb.length * trig::sin(0.5 * bend.shown.value).max(MIN_LEVER);
            let opening = (2.0 * LANDING_BRAKING * most * lever * (room - knee.lengthening).max(0.0)).sqrt()
                - velocity.dot(way).max(0.0);
            wished = wished.max(bend.shown.value - opening.max(0.0) / lever * dt);
        }
        bend.follow(dt, wished, most, 0.0);
        let shown = if bend.shown.value == asked { extension } else { trig::cos(0.5 * bend.shown.value) };
        let lengthening = (shown - extension) * limb.length;
        // A host's knee is sharp already, so where a skid would not save it, the sole sinks farther.
        let borne = || {
            let skidded = MAX_SKID * level(goal.to_ankle).length() * level(way).length();
            skidded + 0.5 * limb.length * trig::sin(0.5 * asked) * MAX_SNAP
        };
        let is_cramped = goal.own.is_some() && lengthening > room;
        let room = if is_cramped { (lengthening - borne()).clamp(room, room + max_added_sink) } else { room };
        (knee.lengthening, knee.skid) = (lengthening.min(room), (lengthening - room).max(0.0));
    }

    /// How far short of its target a leg leaves its foot.
    pub fn shortfall(&self, leg: usize) -> f32 {
        self.0[leg].beyond - self.0[leg].lengthening
    }

    /// Where a leg puts an `ankle`.
    #[inline]
    pub fn apply(&self, leg: usize, limb: &Limb, hip: Vec3, ankle: Vec3) -> Vec3 {
        let Knee { lengthening, skid, .. } = self.0[leg];
        if lengthening == 0.0 {
            return ankle;
        }
        let span = hip.distance(ankle).min(limb.length) + lengthening;
        let to_ankle = (ankle - hip).normalize_or_zero() * span;
        let (way, out) = level(to_ankle).normalize_and_length();
        let farther = (out * out + skid * (2.0 * span + skid)).sqrt() - out;
        hip + to_ankle + way * farther.min(MAX_SKID * out)
    }
}

/// How far short of straight a leg must stay, once its `ankle` has been limited.
#[inline]
pub(super) fn reserve(limb: &Limb, hip: Vec3, ankle: Vec3) -> f32 {
    (limb.length - hip.distance(ankle)).clamp(0.0, MAX_RESERVE * limb.length)
}
