//! Guesses when and where an animation's foot will land. The future is unknown, but the last stride predicts the next.
//!
//! Places are along the root's own axes.

use glam::Vec3;

use crate::math::curve::inverse_smoothstep;
use crate::math::level;
use crate::rig::FootPose;

/// A stride is remembered while the velocity is within this share of what it was.
const SAME_VELOCITY: f32 = 0.3;
/// No swing is expected to be shorter or longer than these.
pub(super) const SWINGS: (f32, f32) = (0.12, 1.2);
/// A swing is sure to take this share of its expected time.
const SUREST: f32 = 0.7;

/// One swing of a leg, as it was seen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habit {
    pub seconds: f32,
    /// Of the stance before it.
    pub stance: f32,
    /// Where the foot leaves, and how it lands.
    pub from: Vec3,
    pub landing: FootPose,
    /// The body's.
    pub velocity: Vec3,
}

impl Habit {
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
        // A foot that is plainly late is believed.
        (self.seconds - elapsed).max(self.seconds * (SUREST - done))
    }
}
