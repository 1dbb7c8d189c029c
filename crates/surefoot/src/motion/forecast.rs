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

impl Motion {
    /// The body's level displacement and velocity in `seconds`.
    pub fn forecast(&self, seconds: f32) -> (Vec3, Vec3) {
        let now = level(self.frame.root_rate().linear);
        let (travel, velocity) = match self.wish.after(seconds) {
            Some((travel, change)) => (now * seconds + travel, now + change),
            None => {
                // The smoothed velocity is late for a sudden change, which is the very time that it matters.
                let (travel, velocity) = self.extrapolated(seconds);
                (travel.lerp(now * seconds, self.agitation), velocity.lerp(now, self.agitation))
            }
        };
        let closing = self.frame.place.closing(seconds);
        let (travel, velocity) = (travel + closing.value, velocity + closing.velocity);
        let Some(wall) = self.frame.wall() else { return (travel, velocity) };
        let push = wall.push(travel, wall.stop(self.frame.lag().linear));
        let lost = velocity.dot(wall.normal).min(0.0) * (push.length() / WALL_BRAKING).min(1.0);
        (travel + push, velocity - wall.normal * lost)
    }

    /// How far the body has still to turn.
    pub fn turn_to_come(&self) -> f32 {
        self.wish.turn + self.frame.lag().angular
    }

    /// The acceleration that the body braces for: the root's own, and a start on what the player asks.
    pub fn push(&self) -> Vec3 {
        self.acceleration() + self.wish.push()
    }

    /// The same for a root that goes on as its smoothed velocity is going.
    #[inline]
    fn extrapolated(&self, seconds: f32) -> (Vec3, Vec3) {
        if self.speed == 0.0 {
            return (Vec3::ZERO, Vec3::ZERO);
        }
        let (along, speed, acceleration) = (level(self.velocity / self.speed), self.speed, self.acceleration());
        let gain = acceleration.dot(along);
        let lasts = if gain < 0.0 { BRAKING_LASTS.min(speed / -gain) } else { SPEEDING_LASTS }.min(seconds);
        let distance = speed * seconds + gain * lasts * (seconds - 0.5 * lasts);
        let curving = along.cross(acceleration).y * speed / (speed * speed).max(MIN_CURVING);
        // A player who turns does so for long; one who changes direction without turning is done in a moment.
        let steady = self.yaw_rate.value.clamp(curving.min(0.0), curving.max(0.0));
        let curve = (steady * seconds + (curving - steady) * seconds.min(SWERVE_LASTS)).clamp(-MAX_CURVE, MAX_CURVE);
        let half_turn = Yaw::new(0.5 * curve);
        let chord = half_turn * along;
        // The chord of an arc is shorter than it by about a 24th of the square of its angle.
        (chord * distance * (1.0 - curve * curve / 24.0), half_turn * chord * (speed + gain * lasts))
    }
}
