//! Where the body is going. Nothing looks into the future: this is what the root, the player and any wall suggest now.

use glam::Vec3;

use super::Motion;
use crate::math::{Yaw, level};

/// Speeding up is expected to end almost at once, and braking to go on for a while.
const SPEEDING_LASTS: f32 = 0.06;
const BRAKING_LASTS: f32 = 0.22;
/// The sharpest curve that is followed, in radians over its whole length.
const MAX_CURVE: f32 = 0.9;
/// A change of direction with no turn of the root is expected to last this long.
const SWERVE_LASTS: f32 = 0.15;
/// Where the square of the speed is under this, a push from the side curves the path less, not more.
const MIN_CURVING: f32 = 0.5;
/// A body whose way would go this far past where a wall stops it is expected to have stopped.
const WALL_BRAKING: f32 = 0.2;

/// How the smoothed velocity is changing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trend {
    along: Vec3,
    /// Of speed in a second, and the seconds for which that will go on.
    gain: f32,
    lasts: f32,
    /// The rates at which its path turns for good, and for a moment.
    turning: f32,
    swerving: f32,
}

impl Trend {
    pub fn of(motion: &Motion) -> Self {
        let (speed, acceleration) = (motion.speed, motion.acceleration());
        if speed == 0.0 {
            return Self::default();
        }
        let along = motion.velocity / speed;
        let gain = acceleration.dot(along);
        let lasts = if gain < 0.0 { (speed / -gain).min(BRAKING_LASTS) } else { SPEEDING_LASTS };
        let curving = along.cross(acceleration).y * speed / (speed * speed).max(MIN_CURVING);
        // A player who turns does so for long; one who changes direction without turning is done in a moment.
        let turning = motion.yaw_rate.value.clamp(curving.min(0.0), curving.max(0.0));
        Self { along, gain, lasts, turning, swerving: curving - turning }
    }

    /// The displacement and the velocity in `seconds`, of a root that has this `speed` now.
    #[inline(always)]
    fn after(&self, speed: f32, seconds: f32) -> (Vec3, Vec3) {
        let lasts = self.lasts.min(seconds);
        let distance = speed * seconds + self.gain * lasts * (seconds - 0.5 * lasts);
        let curve = (self.turning * seconds + self.swerving * seconds.min(SWERVE_LASTS)).clamp(-MAX_CURVE, MAX_CURVE);
        let half_turn = Yaw::new(0.5 * curve);
        let chord = half_turn * self.along;
        // The chord of an arc is shorter than it by about a 24th of the square of its angle.
        (chord * (distance * (1.0 - curve * curve / 24.0)), half_turn * chord * (speed + self.gain * lasts))
    }
}

impl Motion {
    /// The body's level displacement in `seconds`.
    #[inline(always)]
    pub fn travel_in(&self, seconds: f32) -> Vec3 {
        if self.schedule.is_steady() { self.trend.after(self.speed, seconds).0 } else { self.forecast(seconds).0 }
    }
    /// The same, and its velocity then.
    pub fn forecast(&self, seconds: f32) -> (Vec3, Vec3) {
        let now = level(self.frame.root_rate().linear);
        let (travel, velocity) = match self.wish.after(seconds) {
            Some((travel, change)) => (now * seconds + travel, now + change),
            None => {
                // The smoothed velocity is late for a sudden change, which is the very time that it matters.
                let (travel, velocity) = self.trend.after(self.speed, seconds);
                (travel.lerp(now * seconds, self.agitation), velocity.lerp(now, self.agitation))
            }
        };
        let closing = self.frame.place.closing(seconds);
        let shoved = if self.frame.shove.is_active { self.frame.shove.coming(seconds) } else { Default::default() };
        let (travel, velocity) = (travel + closing.value + shoved.value, velocity + closing.velocity + shoved.velocity);
        let Some(wall) = self.frame.wall() else { return (travel, velocity) };
        let push = wall.push(travel, wall.stop(self.frame.lag().linear));
        let lost = velocity.dot(wall.normal).min(0.0) * (push.length() / WALL_BRAKING).min(1.0);
        (travel + push, velocity - wall.normal * lost)
    }

    /// How fast its smoothed speed is growing.
    pub fn speeding(&self) -> f32 {
        self.trend.gain
    }

    /// How far the body has still to turn.
    pub fn turn_to_come(&self) -> f32 {
        self.wish.turn + self.frame.lag().angular
    }

    /// The acceleration that the body braces for: the root's own, and a start on what the player asks.
    pub fn push(&self) -> Vec3 {
        self.acceleration() + self.wish.push()
    }
}
