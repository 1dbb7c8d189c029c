//! One swing of an animated foot, told to the feet stage as a step with a time and a place to land.

use glam::Vec3;

use super::habit::{Habit, SWINGS};
use super::watch::Sighted;
use crate::gait::{HipsMotion, Spot, Step};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Ease, Sprung, Yaw, level, rotation};
use crate::motion::Motion;
use crate::rig::FootPose;

/// A contact is seen only once it has happened, so the foot is given this long after it to come to rest, and longer
/// for each unit of height that is left.
const SETTLING: f32 = 0.05;
const SETTLING_FROM_HEIGHT: f32 = 0.6;
/// One that comes early is given this share of the time that was expected, up to a limit.
const EARLY: (f32, f32) = (0.7, 0.2);
/// A foot that is not striding is always taken to be this long from landing, and no farther through its step than this.
const OPEN_ENDED: (f32, f32) = (0.2, 0.5);
/// A swing that is first seen in the air is taken to be this far through.
const UNDER_WAY: f32 = 0.25;
/// A stride gets no farther than this until its contact is seen.
const MOST_PROGRESS: f32 = 0.9;
/// A swing that lasts this many times as long as it should, or goes this high, is no stride.
const OVERDUE: f32 = 2.0;
const KICK_HEIGHT: f32 = 0.6;
/// Of a stride that has to leave its own way, over broken ground.
const ARCH: f32 = 0.04;
/// How fast the time left is revised.
const REVISION: Ease = Ease::new(14.0, 14.0);
/// Within this long of its contact, the foot itself says more of the landing than the last stride does.
const NEAR: (f32, f32) = (0.15, 0.03);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stride {
    pub elapsed: f32,
    pub remaining: f32,
    progress: f32,
    /// What it is expected to do, if it is a step of a walk or a run.
    pub habit: Option<Habit>,
    /// Where it began, along the root's axes, unless it was under way when first seen.
    pub from: Option<Vec3>,
    pub has_swung: bool,
    /// Whether it has lost its habit by taking too long.
    is_overdue: bool,
    /// Its last way to the ground, once the animation's foot is down.
    pub settling: Option<Sprung<Vec3>>,
    landing: Spot,
}

impl Stride {
    pub fn new(habit: Option<Habit>, foot: &FootPose, under_way: bool) -> Self {
        let remaining = habit.map_or(OPEN_ENDED.0, |habit| habit.remaining(0.0, foot.base) + SETTLING);
        let elapsed = habit.filter(|_| under_way).map_or(0.0, |habit| habit.seconds + SETTLING - remaining);
        Self {
            elapsed,
            remaining,
            habit,
            from: (!under_way).then_some(foot.base),
            has_swung: under_way,
            progress: if under_way { UNDER_WAY } else { 0.0 },
            ..Self::default()
        }
    }

    /// The animation's foot has touched down at `spot`, moving at `velocity`, while the real one is `lift` high.
    pub fn settle(&mut self, spot: Spot, velocity: Vec3, lift: f32, dt: f32) {
        let early = if self.habit.is_some() { (EARLY.0 * self.remaining).min(EARLY.1) } else { 0.0 };
        self.remaining = early.max(SETTLING + SETTLING_FROM_HEIGHT * lift) + dt;
        self.settling = Some(Sprung { value: level(spot.position) - velocity * dt, velocity });
        self.landing = Spot { position: level(spot.position) + velocity * SETTLING / 3.0, ..spot };
    }

    /// Whether the next swing may be expected to be like it. An overdue one may: else a habit that is too quick, as one
    /// learnt from a cut between clips is, would never be unlearnt.
    pub fn is_worth_learning(&self) -> bool {
        self.habit.is_some() || (self.is_overdue && self.elapsed < SWINGS.1)
    }

    /// Lives through a slice. Returns whether the foot is down.
    pub fn advance(&mut self, dt: f32, foot: &FootPose, travel: Vec3) -> bool {
        let before = self.remaining;
        (self.elapsed, self.remaining) = (self.elapsed + dt, before - dt);
        if let Some(path) = &mut self.settling {
            path.glide(self.landing.position, before, dt);
            (path.value, self.landing.position) = (path.value - level(travel), self.landing.position - level(travel));
        } else {
            self.is_overdue |= self.habit.is_some_and(|habit| self.elapsed >= OVERDUE * habit.seconds);
            self.habit = self.habit.filter(|_| !self.is_overdue && foot.base.y < KICK_HEIGHT);
            let expected = self.habit.map_or(OPEN_ENDED.0, |habit| habit.remaining(self.elapsed, foot.base) + SETTLING);
            self.remaining = REVISION.step(self.remaining, expected, dt).max(SETTLING);
        }
        let most = match (self.settling, self.habit) {
            (Some(_), _) => 1.0,
            (None, Some(_)) => MOST_PROGRESS,
            (None, None) => OPEN_ENDED.1.max(self.progress),
        };
        self.progress = mix(self.progress, 1.0, dt / (self.remaining.max(0.0) + dt)).min(most);
        self.remaining <= 1e-3
    }

    /// The step, and where the animation would land it. `now` is the foot in the character's space, and `bias` moves
    /// the landing along the root's axes.
    pub fn step(&self, dt: f32, motion: &Motion, now: &Sighted, bias: Vec3) -> (Step, Spot) {
        let until = (self.remaining - SETTLING).max(0.0);
        let coasting = Spot { position: level(now.spot.position) + now.velocity * 0.5 * until.min(NEAR.0), ..now.spot };
        let (travel, yaw) = (motion.forecast(until).0, motion.yaw + motion.yaw_rate.value * until);
        let (mut landing, mut hip, mut pitch) = (coasting, now.hip + travel, now.pitch);
        if let Some(Habit { landing: expected, .. }) = self.habit {
            let (turn, far) = (Yaw::new(yaw), smoothstep(NEAR.1, NEAR.0, until));
            landing.position = landing.position.lerp(travel + turn * level(expected.base), far);
            landing.yaw += rotation::wrapped(yaw + expected.yaw - landing.yaw) * far;
            hip = hip.lerp((travel + turn * expected.hip).with_y(hip.y), far);
            pitch = mix(pitch, expected.tilt.pitch, far);
        }
        if self.settling.is_some() {
            landing = self.landing;
        }
        let bias = if self.habit.is_some() { Yaw::new(yaw) * bias } else { Vec3::ZERO };
        let step = Step {
            progress: self.progress,
            seconds: dt,
            remaining: self.remaining,
            landing: Spot { position: landing.position + bias, ..landing },
            body: HipsMotion { yaw: motion.yaw, yaw_rate: 0.0, velocity: motion.velocity },
            travel,
            turn: 0.0,
            velocity: motion.velocity,
            landing_hip: hip,
            landing_pitch: pitch,
            leeway: Vec3::ZERO,
            paces: (1.0, 1.0),
            most_rise: f32::INFINITY,
            shortest: 0.0,
            lift: ARCH,
            flourish: Vec3::ZERO,
            claws: 0.0,
        };
        (step, landing)
    }
}
