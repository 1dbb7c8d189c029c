//! The timing of one swing of an animated foot, told to the feet stage as a step.

use glam::Vec3;

use super::contact::Bearing;
use super::habit::{Habit, SWINGS};
use super::watch::Sighted;
use crate::gait::{HipsMotion, Spot, Step};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Ease, Yaw, level, rotation};
use crate::motion::Motion;
use crate::rig::FootPose;

/// A contact is seen only once it has happened, so the foot is given this long after it to come to rest.
pub(super) const SETTLING: f32 = 0.05;
/// A foot whose landing is not foreseen is always taken to be this long from it, and no farther through its step than this.
const OPEN_ENDED: (f32, f32) = (0.2, 0.5);
/// A swing that is first seen in the air is taken to be this far through.
const UNDER_WAY: f32 = 0.25;
/// A stride gets no farther than this until its contact is seen.
const MOST_PROGRESS: f32 = 0.9;
/// A swing that lasts this many times as long as it should, or goes this high, is no stride.
const OVERDUE: f32 = 1.2;
const KICK_HEIGHT: f32 = 0.6;
/// How fast the time left is revised.
const REVISION: Ease = Ease::new(14.0, 14.0);
/// Within this long of its contact, the foot itself says more of the landing than the last stride does.
const NEAR: (f32, f32) = (0.15, 0.03);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stride {
    /// Since its animation lifted it.
    pub elapsed: f32,
    pub remaining: f32,
    /// Since it left the ground.
    pub aloft: f32,
    progress: f32,
    /// What it is expected to do, if it is a step of a steady walk or run.
    pub habit: Option<Habit>,
    /// Where it began, along the root's axes, unless it was under way when first seen.
    pub from: Option<Vec3>,
    pub has_swung: bool,
    /// The animation's contact, if the foot has had to leave before that is over.
    pub spent: Option<Bearing>,
    /// How long that contact lasted.
    pub stance: f32,
}

impl Stride {
    /// A swing that is first seen in the air.
    pub fn under_way() -> Self {
        Self { remaining: OPEN_ENDED.0, has_swung: true, progress: UNDER_WAY, ..Self::default() }
    }

    /// A foot that leaves the ground, whether or not its animation's `contact` is over.
    pub fn new(habit: Option<Habit>, foot: &FootPose, contact: Bearing) -> Self {
        let stride = Self { habit, spent: Some(contact), from: Some(foot.base), ..Self::default() };
        Self { remaining: stride.expected(foot), ..stride }
    }

    fn expected(&self, foot: &FootPose) -> f32 {
        self.habit.map_or(OPEN_ENDED.0, |habit| {
            let own = |spent: Bearing| habit.seconds + (habit.stance - spent.seconds).max(0.0);
            self.spent.map_or_else(|| habit.remaining(self.elapsed, foot.base), own) + SETTLING
        })
    }

    /// Whether the next swing may be expected to be like it.
    pub fn is_worth_learning(&self) -> bool {
        self.has_swung && self.spent.is_none() && (SWINGS.0..SWINGS.1).contains(&self.elapsed)
    }

    pub fn advance(&mut self, dt: f32, foot: &FootPose) {
        self.aloft += dt;
        self.elapsed += dt * f32::from(self.spent.is_none());
        self.habit = self.habit.filter(|habit| self.elapsed < OVERDUE * habit.seconds && foot.base.y < KICK_HEIGHT);
        self.remaining = REVISION.step(self.remaining - dt, self.expected(foot), dt).max(SETTLING);
        let most = if self.habit.is_some() { MOST_PROGRESS } else { OPEN_ENDED.1.max(self.progress) };
        self.progress = mix(self.progress, 1.0, dt / (self.remaining + dt)).min(most);
    }

    /// The step as the animation would make it. `now` is the foot in the character's space.
    pub fn step(&self, dt: f32, motion: &Motion, now: &Sighted) -> Step {
        let until = self.remaining - SETTLING;
        let coasting = Spot { position: level(now.spot.position) + now.velocity * 0.5 * until.min(NEAR.0), ..now.spot };
        let (travel, yaw) = (motion.travel_in(until), motion.yaw + motion.yaw_rate.value * until);
        let (mut landing, mut hip, mut pitch) = (coasting, now.hip + travel, now.pitch);
        if let Some(Habit { landing: expected, .. }) = self.habit {
            let (turn, far) = (Yaw::new(yaw), smoothstep(NEAR.1, NEAR.0, until));
            landing.position = landing.position.lerp(travel + turn * level(expected.base), far);
            landing.yaw += rotation::wrapped(yaw + expected.yaw - landing.yaw) * far;
            hip = hip.lerp((travel + turn * expected.hip).with_y(hip.y), far);
            pitch = mix(pitch, expected.tilt.pitch, far);
        }
        Step {
            progress: self.progress,
            seconds: dt,
            remaining: self.remaining,
            landing,
            body: HipsMotion {
                yaw: motion.yaw,
                facing: motion.facing,
                yaw_rate: 0.0,
                velocity: motion.frame.velocity(),
            },
            travel,
            turn: 0.0,
            velocity: motion.velocity,
            facing: motion.facing,
            strides: self.habit.is_some(),
            landing_hip: hip,
            landing_pitch: pitch,
            leeway: Vec3::ZERO,
            paces: (1.0, 1.0),
            most_rise: f32::INFINITY,
            shortest: 0.0,
            lift: 0.0,
            flourish: Vec3::ZERO,
            claws: 0.0,
        }
    }
}
