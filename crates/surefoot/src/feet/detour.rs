//! Keeps a swinging foot on the way that its animation gives it, moved only as far as its footholds are.

use glam::Vec3;

use super::base::Base;
use super::foot::{Foot, Situation, State};
use crate::gait::{Act, Spot, Track};
use crate::math::curve::smoothstep;
use crate::math::{Ease, Flight, Spring, Sprung, level, rise, rotation};

/// The time in which a foot in flight rejoins its animation.
const REJOINING: f32 = 0.25;
/// A foot catches up with its animation's speed in this time, and this much more for each unit of that.
const CATCHING_UP: (f32, f32) = (0.05, 0.12);
/// Within these distances of its foothold, the plane of that says where the ground is.
const NEAR_HOLD: (f32, f32) = (0.4, 0.15);
/// A foot is lifted out of that plane almost at once.
const TRUSTING: Ease = Ease::new(60.0, 60.0);
/// It passes between its animation's way and the base's on this spring.
const SHARE_SPRING: Spring = Spring::critical(4.0);

/// How far the real foot is from the base, whose own path is the one that is known to clear the ground.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Detour {
    pub shift: Vec3,
    pub turn: f32,
    /// What keeps it out of even ground that the base has not yet risen to.
    pub rise: f32,
    /// How much of the animation's way is taken: all of it, except in a stride over broken ground.
    pub share: Sprung<f32>,
    /// Whether its latest stride was over broken ground.
    pub was_rough: bool,
    /// From the animated foot to where its footholds put it.
    offset: Flight,
    /// What it loses by starting from rest, and the seconds in which that is made up.
    lag: Sprung<Vec3>,
    catching_up: f32,
    twist: Sprung<f32>,
    velocity: Vec3,
    follows: bool,
}

impl Detour {
    pub fn none() -> Self {
        Self { share: Sprung::at(1.0), ..Self::default() }
    }

    fn end(&mut self) {
        *self = Self { share: self.share, was_rough: self.was_rough, ..Self::default() };
    }

    /// Where the real foot is.
    pub fn spot(&self, base: &Base) -> Spot {
        Spot { position: base.path.point.value + self.shift, yaw: base.yaw.value + self.turn }
    }
}

impl Foot {
    /// A foot that no longer follows its animation goes on from where it is.
    pub(super) fn end_detour(&mut self, situation: &Situation<'_>) {
        if self.detour.follows && situation.intent.track().is_none() {
            let spot = self.detour.spot(&self.base);
            self.base.path.point = Sprung { value: spot.position, velocity: self.detour.velocity };
            self.base.yaw.value = spot.yaw;
            self.detour.end();
        }
    }

    /// `before` is where the real foot was at the start of the slice, and `lifts` whether it was planted then.
    pub(super) fn follow_track(&mut self, situation: &Situation<'_>, before: Spot, lifts: bool) {
        let (dt, track) = (situation.dt, situation.intent.track().filter(|_| !self.is_planted()));
        let is_rough = matches!(self.state, State::Swinging(_)) && !self.aim.even;
        let share = f32::from(!is_rough || track.is_some_and(|track| !track.strides));
        if !self.is_planted() {
            self.detour.was_rough = share == 0.0;
        }
        if lifts {
            self.detour.share = Sprung::at(share);
        }
        self.detour.share.follow(&SHARE_SPRING.over(dt), share);
        match track {
            Some(track) => self.take_detour(situation, track, before),
            None => self.detour.end(),
        }
        self.detour.velocity = (self.detour.spot(&self.base).position - before.position) / dt;
    }

    fn take_detour(&mut self, situation: &Situation<'_>, track: &Track, before: Spot) {
        let (detour, dt, place) = (&mut self.detour, situation.dt, level(track.spot.position));
        if !std::mem::replace(&mut detour.follows, true) || track.jumped {
            let (value, velocity) = (before.position - place + track.velocity * dt, detour.velocity - track.velocity);
            detour.offset = Flight { point: Sprung::at(value), acceleration: Vec3::ZERO };
            (detour.lag, detour.catching_up) =
                (Sprung { value: Vec3::ZERO, velocity }, CATCHING_UP.0 + CATCHING_UP.1 * velocity.length());
            detour.twist = Sprung::at(rotation::wrapped(before.yaw - track.spot.yaw));
        }
        let (hold, seconds) = match situation.intent.act {
            Act::Swing(step) => (self.hold.spot, step.time_until(1.0)),
            _ => (track.landing, REJOINING + dt),
        };
        detour.offset.glide(level(hold.position - track.landing.position), Vec3::ZERO, seconds, dt);
        detour.lag.glide(Vec3::ZERO, detour.catching_up.min(seconds), dt);
        detour.catching_up -= dt;
        detour.twist.glide(rotation::wrapped(hold.yaw - track.landing.yaw), seconds, dt);
        detour.shift =
            (place + detour.offset.point.value + detour.lag.value - self.base.path.point.value) * detour.share.value;
        detour.turn = rotation::wrapped(track.spot.yaw + detour.twist.value - self.base.yaw.value) * detour.share.value;

        let from_hold = level(detour.spot(&self.base).position - self.hold.spot.position);
        let ground = self.hold.spot.position.y + rise(self.hold.normal, from_hold);
        let buried = ground - self.base.height.value - rise(self.base.normal.value, detour.shift);
        let trusted = f32::from(self.aim.even) * smoothstep(NEAR_HOLD.0, NEAR_HOLD.1, from_hold.length());
        detour.rise = TRUSTING.step(detour.rise, buried.max(0.0) * trusted, dt);
    }
}
