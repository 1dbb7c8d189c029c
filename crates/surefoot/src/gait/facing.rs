//! The way the hips face: after the root in a turn, and toward the travel in a strafe.

use std::f32::consts::PI;

use glam::Vec3;

use super::{Walker, by_gait};
use crate::math::curve::{Ramp, smoothstep, soft_cap};
use crate::math::{Spring, Sprung, Yaw, level, rotation};

const TURN_SPRING: Spring = Spring::critical(2.6);
/// Slow, so that a player who jinks from side to side does not whip the hips about.
const TRAVEL_SPRING: Spring = Spring::critical(2.2);
/// The hips aim no more than this ahead of themselves, which limits their speed when the root snaps round.
const MOST_PULL: f32 = 0.75;
/// A planted foot is twisted by up to this share of `feet.release_angle` before the hips wait or its step is hurried.
pub(super) const EASY_TWIST: f32 = 0.8;
/// The hips wait for it no farther behind their goal than this, and never trail by more than this.
const MOST_WAIT: f32 = 0.7;
const MOST_LAG: f32 = 2.6;
/// Travel this far from the facing is walked backward, with some hysteresis.
const BACKWARD_FROM: f32 = 2.22;
const FORWARD_FROM: f32 = 2.02;
/// Going backward the hips turn away from the chest, and so less far.
const MOST_BACKWARD_TURN: f32 = 0.72;
/// A long body can turn this much faster, at its outermost foot, for each unit of its speed.
const TURNING_WITH_SPEED: f32 = 0.3;
/// It scrambles round faster by this share after a sudden move.
const HASTY_TURNING: f32 = 0.4;
/// That foot is taken to be at least this far out.
const LEAST_RADIUS: f32 = 0.1;

/// The hips take this share of the bearing of the travel, in a walk and in a run. Their limit sets in over this share
/// of itself, and past a right angle it gives way by this share of the excess.
const TOWARD_TRAVEL: [f32; 2] = [0.7, 0.95];
const LIMIT_ROUNDING: f32 = 0.4;
const LIMIT_GIVE: f32 = 0.9;
/// They do so over these speeds. The smoothed travel outlasts a stop, so it counts for only this multiple of the speed.
const TRAVELLING: (f32, f32) = (0.25, 0.65);
const MOST_OVER_SPEED: f32 = 1.5;

/// A forecast expects the hips to reach their goal in this long, and a steady turn to go on for this long.
const CLOSING_TIME: f32 = 0.3;
const TURN_LASTS: f32 = 0.45;
/// In radians a second: a gentle turn, the fastest that is expected to last, a brisk one, and the hips' fastest.
const GENTLE_RATE: f32 = 1.5;
const MAX_LASTING_RATE: f32 = 3.5;
const BRISK_TURN: Ramp = Ramp { from: 2.0, to: 4.0 };
const MAX_RATE: f32 = 10.5;
/// For a forecast, the rate of turning is read this far ahead.
const LASTING_LEAD: f32 = 0.25;

/// A turn of less than this in a slice, or this many radians a second, is rounding.
const MIN_TURN: f32 = 1e-5;
const MIN_RATE: f32 = 1e-3;
/// Hips that the feet hold back by this angle give up this share of keeping up.
const HELD_BACK: (f32, f32) = (0.2, 0.7);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Facing {
    pub yaw: f32,
    /// The same as a turn.
    pub turn: Yaw,
    rate: f32,
    most_rate: f32,
    /// The part of the rate that is the body's own.
    keeping_up: f32,
    /// The yaw that the hips are making for, and the rate of turning that seems likely to last.
    pub goal: f32,
    pub lasting_rate: f32,
    /// How far the body has still to turn after the root.
    pub owed: f32,
    travel: Sprung<Vec3>,
    backward: bool,
}

impl Facing {
    pub fn at(yaw: f32) -> Self {
        Self { yaw, turn: Yaw::new(yaw), goal: yaw, ..Self::default() }
    }

    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// Whether they stay as they are under a steady body that has just made this `turn`.
    pub fn is_straight(&self, turn: f32) -> bool {
        turn.abs() < MIN_TURN && self.rate.abs() < MIN_RATE
    }

    /// How far the hips will have turned in `seconds`.
    pub fn turn_in(&self, seconds: f32) -> f32 {
        let closing = smoothstep(0.0, CLOSING_TIME, seconds) * (rotation::wrapped(self.goal - self.yaw) + self.owed);
        (closing
            + (self.rate - self.lasting_rate) * seconds * smoothstep(CLOSING_TIME, 0.0, seconds)
            + self.lasting_rate * seconds.min(TURN_LASTS))
        .clamp(-self.most_rate * seconds, self.most_rate * seconds)
    }

    pub fn update(&mut self, dt: f32, walker: &Walker<'_>, run: f32, planted: impl Iterator<Item = f32>) {
        let (Walker { motion, stance, tuning, .. }, manner) = (*walker, walker.manner());
        let radius =
            stance.homes.iter().map(|home| (stance.centre + home.standing).length()).fold(LEAST_RADIUS, f32::max);
        let turning_speed = manner.turning_speed * (1.0 + HASTY_TURNING * motion.unsteadiness());
        self.most_rate = ((turning_speed + TURNING_WITH_SPEED * motion.speed()) / radius).min(MAX_RATE);
        let travelling = (motion.under_way() / dt).clamp(0.0, 1.0);
        // The travel is expected to go round with a gentle turn, and not with a sudden one.
        let carried = Yaw::new(motion.turn.clamp(-GENTLE_RATE * dt, GENTLE_RATE * dt));
        self.travel = Sprung { value: carried * self.travel.value, velocity: carried * self.travel.velocity };
        self.travel.follow(&TRAVEL_SPRING.over(dt), level(motion.raw_velocity) * travelling);
        let (own, own_turn) = (walker.cadence.map_or(walker.turn, |cadence| cadence.direction), walker.turn);
        let bearing =
            rotation::wrapped(rotation::yaw_of(self.travel.value) - motion.yaw - motion.frame.lag().angular - own);
        self.backward = bearing.abs() > if self.backward { FORWARD_FROM } else { BACKWARD_FROM };
        let bearing = if self.backward { rotation::wrapped(bearing - PI) } else { bearing };
        let most = tuning.gait.turn_to_travel * by_gait(manner.turn_to_travel, run);
        let most = if self.backward {
            most.min(MOST_BACKWARD_TURN)
        } else {
            most + LIMIT_GIVE * (bearing.abs() - 0.5 * PI).max(0.0) * most.min(1.0)
        };
        let turn = soft_cap(bearing * by_gait(TOWARD_TRAVEL, run), most, LIMIT_ROUNDING * most);
        let speed = self.travel.value.length().min(MOST_OVER_SPEED * motion.speed());
        let moving = smoothstep(TRAVELLING.0, TRAVELLING.1, speed) * (1.0 - motion.agitation);
        self.goal = rotation::wrapped(motion.yaw + own_turn + turn * moving);

        // Only a turn that has gone on for a while is expected to last.
        let raw_rate = motion.turn / dt;
        let steady = |lead: f32| motion.yaw_rate.ahead(lead).clamp(raw_rate.min(0.0), raw_rate.max(0.0));
        self.lasting_rate =
            steady(LASTING_LEAD).clamp(-self.most_rate, self.most_rate).clamp(-MAX_LASTING_RATE, MAX_LASTING_RATE);
        self.owed = motion.turn_to_come();
        let to_goal = rotation::wrapped(self.goal - self.yaw);
        let slack = EASY_TWIST * tuning.feet.release_angle;
        let allowed = planted.fold(to_goal, |turn, foot| {
            let foot = rotation::wrapped(foot - self.yaw);
            turn.clamp(foot - slack, foot + slack)
        });
        let wait = MOST_WAIT * (1.0 - run.max(motion.agitation));
        let target = allowed.clamp(to_goal - wait, to_goal + wait);
        let held_back = smoothstep(0.0, HELD_BACK.0, (target - to_goal).abs()).min(HELD_BACK.1);
        let keeping_up = (raw_rate * (1.0 - held_back)).clamp(-self.most_rate, self.most_rate);
        // At speed the hips go round with the body at once. Left to their spring, they would lag and then overshoot.
        self.rate += (keeping_up - std::mem::replace(&mut self.keeping_up, keeping_up))
            * run.max(motion.agitation).max(BRISK_TURN.at(raw_rate.abs()));
        let reach = MOST_PULL + keeping_up.abs() * dt;
        let mut turned = Sprung { value: 0.0, velocity: self.rate };
        turned.chase(&TURN_SPRING.over(dt), target.clamp(-reach, reach), keeping_up);
        let turn = turned.value.clamp(-self.most_rate * dt, self.most_rate * dt);
        self.yaw = rotation::wrapped(self.yaw + turn.clamp(to_goal - MOST_LAG, to_goal + MOST_LAG));
        self.turn = Yaw::new(self.yaw);
        self.rate = turned.velocity.clamp(-self.most_rate, self.most_rate);
    }
}
