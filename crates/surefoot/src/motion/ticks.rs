//! Makes a steady motion of a root that arrives in ticks, as from a physics step or over a network, or that stutters.

use glam::Vec3;

use crate::math::{Ease, level};

/// A root that stands still for longer than this has stopped, and is not waiting for its next tick.
pub(super) const MAX_PAUSE: f32 = 0.11;
/// A root that has gone this long without a pause no longer ticks.
const MEMORY: f32 = 0.25;
/// A tick may come this many times as late as the one before it.
const LATENESS: f32 = 1.3;
/// A move of less than this is rounding, and so is one at under this share of the latest speed.
const MIN_MOVE: f32 = 4e-6;
const MIN_SHARE: f32 = 0.02;
/// Ticks fall unevenly on frames, so their rates are averaged over a few.
const AVERAGING: Ease = Ease::new(25.0, 25.0);
/// A controller stutters when its speed jumps within this range, one way and then the other, this soon.
const STUTTER_JUMP: std::ops::Range<f32> = 0.35..1.8;
const STUTTER_INTERVAL: f32 = 0.25;
/// Above this speed the range reaches higher in proportion.
const STUTTER_SPEED: f32 = 1.3;
/// A change of speed that a body could make is no jump.
const MIN_JUMP_ACCELERATION: f32 = 20.0;
/// The velocity is then averaged over a few such jumps.
const STUTTER_AVERAGING: Ease = Ease::new(5.0, 5.0);

/// Watches a place, or an angle held in X. The two may tick apart, as when the mouse turns a body that physics moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ticks {
    /// It is held from one tick to the next.
    pub rate: Vec3,
    /// Seconds for which the root has stood still, and for which it usually does between ticks: 0 if it is smooth.
    waited: f32,
    pause: f32,
    since_pause: f32,
    /// Its speed at its latest move, until a pause has lasted too long to be one.
    speed: f32,
    stutter: Stutter,
}

#[derive(Clone, Copy, Debug, Default)]
struct Stutter {
    /// Level, as last measured.
    velocity: Vec3,
    jump: Vec3,
    since_jump: f32,
    /// Seconds for which it still counts as stuttering.
    lasts: f32,
}

impl Ticks {
    /// The root has made this `movement` in a frame of `dt`. Returns that of a smooth root in its place.
    #[inline]
    pub fn observe(&mut self, dt: f32, movement: Vec3) -> Vec3 {
        // A root that has long been still has nothing to be told from.
        if self.speed == 0.0 && self.waited > 2.0 * MAX_PAUSE && movement.length_squared() <= MIN_MOVE * MIN_MOVE {
            return movement;
        }
        let before = self.lead();
        if movement.length() > MIN_MOVE.max(MIN_SHARE * self.speed * dt) {
            self.tick(dt, movement);
        } else {
            self.waited += dt;
            if self.waited > LATENESS * self.pause {
                (self.rate, self.stutter) = Default::default();
            }
            self.speed *= f32::from(self.waited <= MAX_PAUSE);
        }
        movement + self.lead() - before
    }

    pub fn is_stuttering(&self) -> bool {
        self.stutter.lasts > 0.0
    }

    fn tick(&mut self, dt: f32, movement: Vec3) {
        let waited = std::mem::take(&mut self.waited);
        if waited > 0.0 && waited <= MAX_PAUSE {
            (self.pause, self.since_pause) = (waited.max(0.5 * self.pause), 0.0);
        }
        self.since_pause += dt;
        if self.since_pause > MEMORY {
            self.pause = 0.0;
        }
        let interval = dt + if waited <= MAX_PAUSE { waited } else { self.pause };
        let rate = movement / interval;
        self.stutter.observe(interval, level(rate), level(self.rate));
        let weight = if self.pause > 0.0 && self.rate != Vec3::ZERO { AVERAGING.step(0.0, 1.0, interval) } else { 1.0 };
        let level_weight = if self.is_stuttering() { STUTTER_AVERAGING.step(0.0, 1.0, interval) } else { weight };
        let weights = Vec3::new(level_weight, weight, level_weight);
        (self.rate, self.speed) = (self.rate * (1.0 - weights) + rate * weights, rate.length());
    }

    /// From the root to where a smooth one would be. It is behind just after a tick, and ahead just before the next.
    fn lead(&self) -> Vec3 {
        level(self.rate) * (self.waited - 0.5 * self.pause)
    }
}

impl Stutter {
    /// The root has gone at `velocity` for an `interval`, and is taken to go at `mean`.
    fn observe(&mut self, interval: f32, velocity: Vec3, mean: Vec3) {
        let before = std::mem::replace(&mut self.velocity, velocity);
        let (jump, size) = (velocity - before, velocity.distance(before));
        (self.since_jump, self.lasts) = (self.since_jump + interval, self.lasts - interval);
        if size <= STUTTER_JUMP.start && self.lasts <= 0.0 {
            return;
        }
        // A late frame's error grows with the speed, but only along the way.
        let (way, speed) = (mean.normalize_or_zero(), mean.length());
        let excused = 1.0 - STUTTER_SPEED / speed.max(STUTTER_SPEED);
        let is_meant = |change: Vec3| (change - way * change.dot(way) * excused).length() > STUTTER_JUMP.end;
        if size > STUTTER_JUMP.start
            && !is_meant(jump)
            && size > MIN_JUMP_ACCELERATION * interval
            && velocity.dot(before) > 0.0
        {
            if self.since_jump < STUTTER_INTERVAL && jump.dot(self.jump) < 0.0 {
                self.lasts = STUTTER_INTERVAL;
            }
            (self.jump, self.since_jump) = (jump, 0.0);
        }
        if is_meant(velocity - mean) {
            self.lasts = 0.0;
        }
    }
}
