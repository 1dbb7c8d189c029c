//! Tells from a pose alone whether a foot bears weight.
//!
//! Real clips sink, hover and skate by many centimetres, so height is only part of it: a foot that is low and is being
//! left behind by a travelling body is on the ground, and so is the last one down in a walk.

use glam::Vec3;

use crate::math::curve::{mix, smoothstep};
use crate::math::level;

/// A body slower than this is standing.
pub(super) const TRAVELLING: f32 = 0.25;
/// A sole this low touches, and one that has risen this far from its lowest has left.
const TOUCHING: f32 = 0.006;
const RISEN: f32 = 0.01;
/// A foot that has stopped coming down is on the ground within the first height, or the second if no other is lower.
const HOVERING: (f32, f32) = (0.025, 0.07);
/// The last foot down stays down until it is this high, or rises this fast, as in a hop or a run.
const LAST_SUPPORT: (f32, f32) = (0.12, 0.4);
/// At a walking speed it may bob this high, or this quickly.
const BOBBING: (f32, f32) = (0.035, 0.7);
const WALKING: (f32, f32) = (1.3, 1.8);
/// Upward speeds under this are noise.
const STILL: f32 = 0.06;
/// Shares of the body's speed at which a foot over the ground has stopped, has started, and is plainly swinging.
const STOPPED: f32 = 0.6;
const STARTED: f32 = 0.7;
const SWINGING: f32 = 1.1;
/// Under a standing body, a foot that the animation moves faster than these has stopped, and is meant to slide.
const SHUFFLING: (f32, f32) = (0.2, 0.35);
/// Legs that the animation holds still take steps of the gait's up to this speed, and then slide with the body.
const SKIDDING: f32 = 0.5;

/// What is known of one foot.
#[derive(Clone, Copy)]
pub(super) struct Evidence {
    pub height: f32,
    /// As the animation moves it, and as the body carries it.
    pub own: Vec3,
    pub carried: Vec3,
    /// Whether the animation has lately moved it at all.
    pub stirs: bool,
    /// Whether any other foot is lower, and whether any other bears weight.
    pub is_lowest: bool,
    pub is_relieved: bool,
}

impl Evidence {
    pub fn travels(&self) -> bool {
        self.carried.length() > if self.stirs { TRAVELLING } else { SKIDDING }
    }

    /// `has_swung` is whether it has yet been brought forward.
    pub fn touches_down(&self, has_swung: bool) -> bool {
        let hovering = if self.is_lowest { HOVERING.1 } else { HOVERING.0 };
        let is_down = self.height < TOUCHING || (self.height < hovering && self.own.y > -STILL);
        if self.travels() {
            // One that has only bobbed comes back down, if nothing else bears the body.
            let is_due = has_swung || (!self.is_relieved && self.height < TOUCHING && self.own.y < 0.0);
            is_down && is_due && self.gain() < STOPPED
        } else {
            is_down && self.own.y < STILL && level(self.own).length() < SHUFFLING.0
        }
    }

    /// `lowest` is the least height that it has had since it landed.
    pub fn lifts(&self, lowest: f32) -> bool {
        let risen = self.height - lowest.max(0.0);
        if !self.travels() {
            return risen > RISEN || level(self.own).length() > SHUFFLING.1;
        }
        if self.is_relieved || !self.stirs {
            (risen > RISEN && self.own.y > STILL) || self.gain() > STARTED
        } else {
            let running = smoothstep(WALKING.0, WALKING.1, self.carried.length());
            (risen > mix(BOBBING.0, RISEN, running) && self.own.y > mix(BOBBING.1, LAST_SUPPORT.1, running))
                || risen > LAST_SUPPORT.0
                || self.is_swinging()
        }
    }

    pub fn is_swinging(&self) -> bool {
        self.gain() > SWINGING
    }

    /// Its speed over the ground along the travel, against the body's: 0 when planted, and 1 when carried.
    fn gain(&self) -> f32 {
        1.0 + self.own.dot(self.carried) / self.carried.length_squared().max(1e-6)
    }
}
