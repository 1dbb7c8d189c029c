//! Tells from a pose alone whether a foot bears weight.
//!
//! Real clips sink, hover and skate by many centimetres, so height is only part of it: a foot that is low and is being
//! left behind by a travelling body is on the ground, and so is the last one down in a walk.

use glam::Vec3;

use super::Leg;
use super::watch::Sighted;
use crate::math::curve::{mix, smoothstep};
use crate::math::level;
use crate::motion::Motion;

/// A body slower than this is standing.
const TRAVELLING: f32 = 0.25;
/// A sole this low touches, and one that has risen this far from its lowest has left.
const TOUCHING: f32 = 0.006;
const RISEN: f32 = 0.01;
/// A foot that has stopped coming down is on the ground within the first height, or the second if no other is lower.
const HOVERING: (f32, f32) = (0.025, 0.07);
/// The last foot down stays down until it is this high, or rises this fast, as in a hop or a run.
const LAST_SUPPORT: (f32, f32) = (0.12, 0.4);
/// At a walking speed it may bob this high, or this quickly.
const BOBBING: (f32, f32) = (0.035, 0.7);
/// Over these speeds a walk becomes a run.
pub(super) const WALKING: (f32, f32) = (1.3, 1.8);
/// Upward speeds under this are noise.
const STILL: f32 = 0.06;
/// Shares of the body's speed at which a foot over the ground has stopped, has started, and is plainly swinging.
const STOPPED: f32 = 0.85;
const STARTED: f32 = 0.95;
const SWINGING: f32 = 1.1;
/// Under a standing body, a foot that the animation moves faster than these has stopped, and is meant to slide.
const SHUFFLING: (f32, f32) = (0.2, 0.35);
/// Legs that the animation holds still take steps of the gait's up to this speed, and then slide with the body.
const SKIDDING: f32 = 0.5;
/// A foot that the animation moves slower than this is at rest in it.
pub(super) const AT_REST: f32 = 0.1;
/// A contact is clean while its foot stays within this of the ground, and this near to where it landed. The least sign
/// of leaving is then believed: this height, or this speed over the ground.
const CLEAN: (f32, f32) = (0.004, 0.012);
const LEAVING: (f32, f32) = (0.002, 0.12);
/// A foot that is still slowing down has not landed until it is under this speed.
const ARRIVED: f32 = 0.1;
/// For this long after a low foot is first seen, its moving on as it comes down is the end of a swing, and not a start.
const LANDING: f32 = 0.2;
/// That is unless it goes faster than this, and comes down by less than this share of that.
const PASSING: f32 = 1.5;
const LANDING_STEEPNESS: f32 = 0.1;
/// A root may outrun its smoothed speed by this factor and this much more. Beyond that it is arriving in bursts.
const BURST: (f32, f32) = (2.0, 1.5);

/// How an animation has treated a foot since it landed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearing {
    pub seconds: f32,
    lowest: f32,
    /// How far it has been moved over the ground.
    pub slid: Vec3,
    pub is_clean: bool,
    /// Whether it was only taken to be down, because it was low when it was first seen.
    is_presumed: bool,
}

impl Bearing {
    pub fn new(height: f32) -> Self {
        Self { seconds: 0.0, lowest: height, slid: Vec3::ZERO, is_clean: true, is_presumed: false }
    }

    pub fn presumed(height: f32) -> Self {
        Self { is_presumed: true, ..Self::new(height) }
    }

    pub fn go_on(&mut self, dt: f32, height: f32, slip: Vec3) {
        (self.seconds, self.lowest, self.slid) = (self.seconds + dt, self.lowest.min(height), self.slid + slip * dt);
        self.is_clean &= height.abs() < CLEAN.0 && self.slid.length() < CLEAN.1;
    }
}

/// What is known of one foot. Vectors are along the root's axes.
#[derive(Clone, Copy)]
pub(super) struct Evidence {
    pub height: f32,
    /// As the animation moves it, smoothed, and as the body carries it.
    own: Vec3,
    pub carried: Vec3,
    /// Unsmoothed: its speed upward, and over the ground apart from any pivoting, and whether that is falling
    /// in a swing that is clear of the ground.
    climb: f32,
    slip: f32,
    is_slowing: bool,
    /// Whether the animation has lately moved any foot.
    pub stirs: bool,
    /// Whether the body moves, or has just been travelling. A foot that slides then is in a fade, and not in a dance.
    pub is_under_way: bool,
    /// Whether no other foot is lower, and whether any other bears weight.
    is_lowest: bool,
    /// Whether no other has been off the ground for longer.
    pub is_next: bool,
    pub is_relieved: bool,
    /// Whether another is low enough to take the weight soon, in a walk.
    pub is_other_low: bool,
}

impl Evidence {
    /// `lately` is the speed that the body has lately had.
    pub fn new(legs: &[Leg], index: usize, sighted: &Sighted, motion: &Motion, lately: f32) -> Self {
        let (watch, raw) = (&legs[index].watch, level(motion.raw_velocity));
        let others = || legs.iter().enumerate().filter(move |(other, _)| *other != index).map(|(_, leg)| leg);
        // The smoothed velocity is late to start and to stop.
        let is_plausible = raw != Vec3::ZERO && raw.length() < BURST.0 * motion.speed() + BURST.1;
        Self {
            height: watch.foot.base.y,
            own: watch.smoothed,
            carried: motion.facing.inverse() * if is_plausible { raw } else { motion.velocity },
            climb: watch.velocity.y,
            slip: sighted.slip.length(),
            is_slowing: !legs[index].scuffed
                && watch.foot.base.y > -LEAVING.0
                && sighted.slip.length() < legs[index].last_slip,
            stirs: legs.iter().any(|leg| leg.watch.stirring > AT_REST),
            is_under_way: lately > TRAVELLING || raw.length() > STILL,
            is_lowest: others().all(|other| other.watch.foot.base.y >= watch.foot.base.y),
            is_next: others().all(|other| other.aloft() <= legs[index].aloft()),
            is_relieved: others().any(Leg::bears_weight),
            is_other_low: others()
                .any(|other| other.watch.foot.base.y < LAST_SUPPORT.0 && other.watch.smoothed.y < LAST_SUPPORT.1),
        }
    }

    pub fn travels(&self) -> bool {
        self.carried.length() > if self.stirs { TRAVELLING } else { SKIDDING }
    }

    /// `has_swung` is whether it has yet been brought forward.
    pub fn touches_down(&self, has_swung: bool) -> bool {
        let hovering = if self.is_lowest { HOVERING.1 } else { HOVERING.0 };
        let is_down = self.height < TOUCHING || (self.height < hovering && self.own.y.abs() < STILL);
        let is_down = is_down || (self.travels() && has_swung && self.height < hovering && self.own.y > -STILL);
        if !is_down || (self.is_slowing && self.slip > ARRIVED && self.gain() > 0.0) {
            false
        } else if self.travels() {
            // One that has only bobbed comes back down, if nothing else bears the body.
            let is_due = has_swung || (!self.is_relieved && self.height < TOUCHING && self.own.y < 0.0);
            is_due && self.gain() < STOPPED
        } else {
            self.own.y < STILL && self.shuffle() < SHUFFLING.0
        }
    }

    /// Whether it is about to land, in a run.
    pub fn is_coming_down(&self) -> bool {
        self.travels() && self.is_lowest && self.climb < -LAST_SUPPORT.1 && self.height < LAST_SUPPORT.0
    }

    pub fn is_hovering(&self) -> bool {
        self.height < HOVERING.0
    }

    pub fn is_touching(&self) -> bool {
        self.height < if self.climb > STILL { 0.0 } else { TOUCHING }
    }

    /// Whether the animation has it down, whichever way it is going.
    pub fn is_low(&self) -> bool {
        self.height < if self.is_lowest { HOVERING.0 } else { TOUCHING }
    }

    /// From 0 for a foot that the animation takes back under the body, to 1 for one that it brings forward.
    pub fn advancing(&self) -> f32 {
        smoothstep(0.5 * STOPPED, STOPPED, self.gain())
    }

    pub fn lifts(&self, bearing: &Bearing) -> bool {
        let risen = self.height - bearing.lowest.max(0.0);
        let is_rising = self.climb > STILL && (risen > LEAVING.0 || (risen > 0.0 && self.slip > LEAVING.1));
        if bearing.is_presumed && bearing.seconds < LANDING && self.climb < 0.0 {
            self.slip > PASSING && self.own.dot(self.carried) >= 0.0 && self.climb > -LANDING_STEEPNESS * self.slip
        } else if bearing.is_clean && is_rising {
            true
        } else if !self.travels() {
            risen > RISEN || self.shuffle() > SHUFFLING.1
        } else if self.is_relieved || !self.stirs {
            (risen > RISEN && self.own.y > STILL) || self.gain() > STARTED
        } else {
            let running = smoothstep(WALKING.0, WALKING.1, self.carried.length());
            let springs =
                risen > mix(BOBBING.0, RISEN, running) && self.own.y > mix(BOBBING.1, LAST_SUPPORT.1, running);
            springs || risen > LAST_SUPPORT.0 || self.is_swinging()
        }
    }

    /// Whether it is being dragged along the ground.
    pub fn scuffs(&self) -> bool {
        self.height < LEAVING.0 && self.slip > SHUFFLING.0
    }

    pub fn is_swinging(&self) -> bool {
        self.gain() > SWINGING
    }

    /// The speed at which the animation slides it, other than to keep it still.
    fn shuffle(&self) -> f32 {
        if self.is_under_way { 0.0 } else { level(self.own).length().min(self.slip) }
    }

    /// Its speed over the ground along the travel, against the body's: 0 when planted, and 1 when carried.
    fn gain(&self) -> f32 {
        1.0 + self.own.dot(self.carried) / self.carried.length_squared().max(TRAVELLING * TRAVELLING)
    }
}
