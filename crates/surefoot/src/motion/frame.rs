//! The body's own frame. It follows the root in place and facing on a short leash, which absorbs whatever the root
//! does that no body could.

use std::f32::consts::PI;

use glam::Vec3;

use super::Sensor;
use super::leash::Leash;
use super::shove::Shove;
use super::ticks::Ticks;
use super::turning::Turning;
use super::wall::{Lookout, Wall};
use crate::math::level;

/// The body may face this many radians away from the root for each unit of leash, up to a little over a half turn.
const TURNING_LEASH: f32 = 15.0;
const MAX_TURNING_LEASH: f32 = 1.25 * PI;
/// A leash is taken in at this speed, so that shortening it does not pop.
const TAKING_IN: f32 = 2.0;
/// A root may ride this far over the ground. One that is within the second of it is as good as on it.
pub(super) const MAX_HOVER: f32 = 0.65;
pub(super) const NEAR_GROUND: f32 = 0.15;
/// With no ground underfoot, the frame rises back to the root at this speed.
const RISING_BACK: f32 = 1.0;

/// A move and a turn, or the rate of each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Movement {
    pub linear: Vec3,
    pub angular: f32,
}

impl Movement {
    pub(super) fn times(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BodyFrame {
    /// To the root as the host gave it. It is above the frame if it rides over the ground.
    pub to_root: Movement,
    place_ticks: Ticks,
    turn_ticks: Ticks,
    pub(super) place: Leash,
    turning: Turning,
    /// How much farther under the root the frame is about to go.
    sinking: f32,
    lookout: Lookout,
    pub shove: Shove,
}

impl BodyFrame {
    pub(super) fn moving(velocity: Vec3) -> Self {
        Self { place: Leash::moving(velocity), ..Self::default() }
    }

    /// The root has made this `movement` in a frame of `dt`. Returns that of a smooth root in its place.
    pub(super) fn observe(&mut self, dt: f32, movement: Movement) -> Movement {
        Movement {
            linear: self.place_ticks.observe(dt, movement.linear),
            angular: self.turn_ticks.observe(dt, Vec3::X * movement.angular).x,
        }
    }

    /// Follows one slice of the `root`'s movement, and of the `smooth` one's. Returns the frame's own.
    pub(super) fn follow(&mut self, dt: f32, root: Movement, smooth: Movement, leash: f32) -> Movement {
        let (rate, leash) = (self.root_rate(), leash.max(self.place.length - TAKING_IN * dt));
        let mut travel = self.place.follow(dt, level(smooth.linear), level(rate.linear), leash);
        if let Some(wall) = self.wall() {
            travel += self.place.stop_short(dt, wall.normal, wall.gap(travel) - wall.stop(travel - self.place.offset));
        }
        let turn =
            self.turning.follow(dt, smooth.angular, rate.angular, (TURNING_LEASH * leash).min(MAX_TURNING_LEASH));
        let reached =
            Movement { linear: self.to_root.linear + root.linear, angular: self.to_root.angular + root.angular };
        let mut own = if leash > 0.0 { Movement { linear: travel, angular: turn } } else { reached };
        if self.shove.is_active {
            let gone = self.shove.follow(dt, self.wall());
            own.linear += if leash > 0.0 { gone } else { self.shove.offset.value };
        }
        own.linear.y = root.linear.y - std::mem::take(&mut self.sinking);
        self.to_root = Movement { linear: reached.linear - own.linear, angular: reached.angular - own.angular };
        own
    }

    /// Keeps the frame near the ground under a root that rides above it, as on a navigation mesh. That ground is at
    /// `height`, if there is any. It sinks no faster than it has gone `along`: a root that goes straight up is
    /// climbing, and takes the body with it.
    pub fn keep_near(&mut self, dt: f32, height: Option<f32>, along: f32) {
        let hover = self.to_root.linear.y;
        let sinking =
            height.map_or(-RISING_BACK * dt, |height| (-height - NEAR_GROUND).clamp(0.0, along) - height.max(0.0));
        self.sinking = sinking.clamp(-hover.max(0.0), (MAX_HOVER - hover).max(0.0));
    }

    /// Returns as much of a level `velocity` as the body takes.
    pub fn take_shove(&mut self, velocity: Vec3) -> Vec3 {
        self.lookout.look_now();
        self.shove.add(velocity)
    }

    /// The frame has gone by `travel`.
    pub fn look_for_walls(&mut self, dt: f32, travel: Vec3, sensor: &Sensor<'_>) {
        let mut velocity = level(self.place_ticks.rate);
        if self.shove.is_active {
            velocity += self.shove.velocity();
        }
        self.lookout.update(dt, travel, velocity, sensor);
    }

    /// One that the root has not passed through.
    #[inline]
    pub fn wall(&self) -> Option<Wall> {
        self.lookout.wall.filter(|wall| wall.gap(self.lag().linear - self.shove.offset.value) > 0.0)
    }

    /// The root's, held from one of its ticks to the next.
    #[inline]
    pub fn root_rate(&self) -> Movement {
        Movement { linear: self.place_ticks.rate, angular: self.turn_ticks.rate.x }
    }

    pub fn is_stuttering(&self) -> bool {
        self.place_ticks.is_stuttering()
    }

    /// Its own, level.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.place.velocity + self.shove.offset.velocity
    }

    /// What it has still to make up on the root.
    #[inline]
    pub fn lag(&self) -> Movement {
        Movement { linear: -self.place.offset, angular: -self.turning.offset }
    }
}
