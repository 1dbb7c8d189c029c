//! Makes a steady motion of a root that arrives in ticks, as from a physics step or over a network.

use glam::Vec3;

use crate::math::{Ease, level};

/// A root that stands still for longer than this has stopped, and is not waiting for its next tick.
pub(super) const MAX_PAUSE: f32 = 0.11;
/// A root that has gone this long without a pause no longer ticks.
const MEMORY: f32 = 0.25;
/// A tick may come this many times as late as the one before it.
const LATENESS: f32 = 1.3;
/// Ticks fall unevenly on frames, so their rates are averaged over a few.
const AVERAGING: Ease = Ease::new(25.0, 25.0);

/// A controller stutters when its speed jumps within this range, one way and then the other, this soon.
const STUTTER_JUMP: std::ops::Range<f32> = 0.35..1.8;
const STUTTER_INTERVAL: f32 = 0.25;
/// Its velocity is then averaged over a few such jumps.
const STUTTER_AVERAGING: Ease = Ease::new(5.0, 5.0);

/// A move and a turn, or the rate of each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Movement {
    pub linear: Vec3,
    pub angular: f32,
}

impl Movement {
    pub fn times(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ticks {
    /// Seconds for which the root has stood still, and for which it usually does between ticks: 0 if it is smooth.
    waited: f32,
    pause: f32,
    since_pause: f32,
    /// The level velocity as last measured, its last jump, and the seconds since that and for which it counts as stuttering.
    measured: Vec3,
    jump: Vec3,
    since_jump: f32,
    stutters_for: f32,
    /// It is held from one tick to the next.
    pub rate: Movement,
}

impl Ticks {
    /// The root has made this `movement` in a frame of `dt`.
    pub fn observe(&mut self, dt: f32, movement: Option<Movement>) {
        let Some(movement) = movement else {
            self.waited += dt;
            if self.waited > LATENESS * self.pause {
                (self.rate, self.measured, self.stutters_for) = Default::default();
            }
            return;
        };
        let (waited, was_moving) = (std::mem::take(&mut self.waited), self.rate.linear != Vec3::ZERO);
        if waited > 0.0 && waited <= MAX_PAUSE {
            (self.pause, self.since_pause) = (waited.max(0.5 * self.pause), 0.0);
        }
        self.since_pause += dt;
        if self.since_pause > MEMORY {
            self.pause = 0.0;
        }
        let interval = dt + if waited <= MAX_PAUSE { waited } else { self.pause };
        let rate = movement.times(interval.recip());
        let weight = if self.pause > 0.0 && was_moving { AVERAGING.step(0.0, 1.0, interval) } else { 1.0 };
        let level_weight = if self.stutters(interval, level(rate.linear)) {
            STUTTER_AVERAGING.step(0.0, 1.0, interval)
        } else {
            weight
        };
        let weights = Vec3::new(level_weight, weight, level_weight);
        self.rate = Movement {
            linear: self.rate.linear * (1.0 - weights) + rate.linear * weights,
            angular: self.rate.angular * (1.0 - weight) + rate.angular * weight,
        };
    }

    pub fn is_stuttering(&self) -> bool { self.stutters_for > 0.0 }

fn stutters(&mut self, interval: f32, velocity: Vec3) -> bool {
        let before = std::mem::replace(&mut self.measured, velocity);
        let jump = velocity - before;
        (self.since_jump, self.stutters_for) = (self.since_jump + interval, self.stutters_for - interval);
        if STUTTER_JUMP.contains(&jump.length()) && velocity.dot(before) > 0.0 && jump.length() > 20.0 * interval {
            if self.since_jump < STUTTER_INTERVAL && jump.dot(self.jump) < 0.0 {
                self.stutters_for = STUTTER_INTERVAL;
            }
            (self.jump, self.since_jump) = (jump, 0.0);
        }
        if velocity.distance(level(self.rate.linear)) > STUTTER_JUMP.end {
            self.stutters_for = 0.0;
        }
        self.stutters_for > 0.0
    }

    /// From the root to where a smooth one would be. It is behind just after a tick, and ahead just before the next.
    pub fn lead(&self) -> Movement {
        Movement { linear: level(self.rate.linear), ..self.rate }.times(self.waited - 0.5 * self.pause)
    }
}
