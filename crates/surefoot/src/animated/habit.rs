//! Guesses when and where an animation's foot will land. The future is unknown, but the last stride predicts the next.
//!
//! Places are along the root's own axes.

use glam::Vec3;

use crate::gait::Rhythm;
use crate::math::curve::{inverse_smoothstep, mix, smoothstep};
use crate::math::{STANDARD_LEG, level};
use crate::rig::{FootPose, Tilt};

/// A stride is remembered while the velocity is within this share of what it was.
const SAME_VELOCITY: f32 = 0.3;
/// A foot lands this share as far ahead of its hip as it left behind it, within limits.
const LANDING_SHARE: f32 = 0.8;
const LEAST_TRAIL: f32 = 0.15;
const MOST_LEAD: f32 = 0.5;
/// It lands with its toes this far up.
const USUAL_STRIKE: f32 = 0.25;
/// No swing is expected to be shorter or longer than these.
pub(super) const SWINGS: (f32, f32) = (0.2, 1.2);
/// A guess is for no slower a walk than this, and for no less than this share of that walk's swing.
const SLOWEST: f32 = 0.1;
const LEAST_SWING: f32 = 0.8;
/// A swing is sure to take this share of its expected time. Over these shares of its way, it shows its own pace.
const SUREST: f32 = 0.7;
const TELLING: (f32, f32) = (0.1, 0.5);

/// One swing of a leg, seen or expected.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habit {
    pub seconds: f32,
    /// Where the foot leaves, and how it lands.
    pub from: Vec3,
    pub landing: FootPose,
    /// The body's. Zero for a swing that was only guessed.
    pub velocity: Vec3,
}

impl Habit {
    /// The swing that an ordinary walker would make from `foot`. One that is `under_way` did not start there.
    pub fn guess(foot: &FootPose, velocity: Vec3, legs: usize, under_way: bool) -> Self {
        let (along, speed) = (velocity.normalize_or(Vec3::Z), velocity.length().max(SLOWEST));
        let (rhythm, behind) = (Rhythm::new(speed, STANDARD_LEG, legs), (foot.hip - foot.ankle).dot(along));
        let usual = speed * rhythm.cycle() * rhythm.duty() / (1.0 + LANDING_SHARE);
        let trail = behind.max(if under_way { usual } else { LEAST_TRAIL });
        let under_hip = level(foot.ankle) + along * behind;
        let tilt = Tilt { pitch: USUAL_STRIKE * along.z, ..Tilt::default() };
        Self {
            seconds: ((1.0 - rhythm.duty()) * rhythm.cycle() * (trail / usual).max(LEAST_SWING))
                .clamp(SWINGS.0, SWINGS.1),
            from: if behind < trail && under_way { under_hip - along * trail } else { level(foot.base) },
            landing: FootPose { base: under_hip + along * (trail * LANDING_SHARE).min(MOST_LEAD), tilt, ..*foot },
            velocity: Vec3::ZERO,
        }
    }

    pub fn was_seen(&self) -> bool {
        self.velocity != Vec3::ZERO
    }

    pub fn suits(&self, velocity: Vec3) -> bool {
        self.velocity.distance(velocity) < SAME_VELOCITY * self.velocity.length()
    }

    /// The same swing by the leg on the other side.
    pub fn mirrored(&self) -> Self {
        let (flip, foot) = (Vec3::new(-1.0, 1.0, 1.0), &self.landing);
        let landing = FootPose { base: foot.base * flip, hip: foot.hip * flip, yaw: -foot.yaw, ..*foot };
        Self { from: self.from * flip, landing, velocity: self.velocity * flip, ..*self }
    }

    /// Seconds until a foot that lifted `elapsed` ago and has got to `place` comes down.
    pub fn remaining(&self, elapsed: f32, place: Vec3) -> f32 {
        let way = level(self.landing.base - self.from);
        let done = inverse_smoothstep((place - self.from).dot(way) / way.length_squared().max(1e-4));
        if self.was_seen() {
            // A foot that is plainly late is believed.
            return (self.seconds - elapsed).max(self.seconds * (SUREST - done));
        }
        let seen = (elapsed / done.max(TELLING.0)).clamp(self.seconds * SUREST, SWINGS.1);
        mix(self.seconds, seen, smoothstep(TELLING.0, TELLING.1, done)) * (1.0 - done)
    }
}
