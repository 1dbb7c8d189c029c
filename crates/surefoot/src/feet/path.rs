//! The level path of a swinging foot. It is made against the hips, and meets the world only at its two ends, so the
//! foot stays under the body whatever that does meanwhile.
//!
//! It is the foot's home, which turns with the hips, and an offset from that, which keeps to the line of travel.

use glam::Vec3;

use crate::gait::Step;
use crate::math::curve::{Ramp, mix, smoothstep};
use crate::math::{Spring, Sprung, Yaw, level};

/// From 0, a path that starts and ends with no acceleration, to 1, one with its most. The first leaves the ground more
/// cleanly; the second keeps a fast foot nearer to its hip.
const WALKING_SNAP: f32 = 0.25;
const RUNNING_SNAP: f32 = 1.0;
/// The farthest from the drive's wish that a foot makes for. A foothold any farther off is given up.
pub(super) const MAX_SHIFT: f32 = 0.4;
/// The far end follows the drive's wish on a spring of this many hertz, under a calm body and an unsteady one.
const CALM_FREQUENCY: f32 = 4.0;
const UNSTEADY_FREQUENCY: f32 = 5.0;
/// It heeds the wish less and less over these times before the landing.
const CALM_COMMIT: Ramp = Ramp { from: 0.055, to: 0.21 };
const UNSTEADY_COMMIT: Ramp = Ramp { from: 0.03, to: 0.1 };

/// A wish that has moved this far is followed as under an unsteady body.
const MISLED: Ramp = Ramp { from: 0.13, to: 0.45 };
/// Holding it moves it no faster than this against the hips, since the forecast of their travel and turn can jump.
const MAX_HOLD_SPEED: f32 = 0.6;
/// Over these shares of the swing from either end, it comes to keep exactly still in the world.
const STILLING: Ramp = Ramp { from: 0.3, to: 0.05 };

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timing {
    /// The shares of the swing between which the foot moves over the ground.
    pub depart: f32,
    pub arrive: f32,
    pub snap: f32,
}

/// One end of a swing.
#[derive(Clone, Copy, Debug, Default)]
struct End<T> {
    /// From the home.
    place: T,
    /// How far the body would go past the foot in the whole swing, as they move at that moment.
    passing: T,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Path {
    /// Along the axes of the hips.
    home: Vec3,
    lift: End<Vec3>,
    /// As the drive wishes it, with any sudden change smoothed out.
    landing: End<Sprung<Vec3>>,
    /// From there to the foothold.
    shift: Sprung<Vec3>,
    /// The progress of the step when this path began.
    start: f32,
    /// The passing as it is in this slice, which keeps the foot still at a landing, and at a lift if it `stood`.
    passing: Vec3,
    stood: bool,
    /// How far the body has gone past the place of the lift.
    passed: Vec3,
    pub timing: Timing,
    /// How far the landing has been pushed, to miss the other foot.
    pub widening: Vec3,
}

impl Path {
    /// From a `foot` as it was when its part of this slice began.
    pub fn new(foot: Sprung<Vec3>, home: Vec3, step: &Step, run: f32) -> Self {
        let (body, seconds, home) = (&step.body, step.seconds + step.remaining, level(home));
        let home_then = Yaw::new(-body.yaw_rate * step.seconds) * home;
        let lift = End {
            place: level(foot.value) + body.velocity * step.seconds - home_then,
            passing: (body.velocity_at(home_then) - foot.velocity) * seconds,
        };
        let home = body.facing.inverse() * home;
        let start = (1.0 - (1.0 - step.progress) * seconds / step.remaining.max(1e-4)).max(0.0);
        let timing = Timing { depart: 0.0, arrive: 1.0, snap: mix(WALKING_SNAP, RUNNING_SNAP, run) };
        let mut path = Self { home, lift, start, timing, stood: foot.velocity == Vec3::ZERO, ..Self::default() };
        path.aim(step, step.landing.position, 1.0);
        path
    }

    /// Makes straight for a `foothold`, in a step that the ground has made `pace` times as long as it began.
    pub fn aim(&mut self, step: &Step, foothold: Vec3, pace: f32) {
        let End { place, passing } = self.wish(step);
        self.landing = End { place: Sprung::at(place), passing: Sprung::at(passing) };
        (self.shift, self.lift.passing) = (Sprung::at(self.shift_to(step, foothold)), self.lift.passing * pace);
    }

    /// Follows the drive's wish from the `last` landing, and takes the foot along if its foothold `can_slide`. Returns the
    /// landing that it has come to.
    pub fn steady(&mut self, step: &Step, last: Vec3, can_slide: bool, unsteadiness: f32) -> Vec3 {
        let wish = self.wish(step);
        let unsteadiness = unsteadiness.max(MISLED.at(wish.place.distance(self.landing.place.value)));
        let spring = Spring::critical(mix(CALM_FREQUENCY, UNSTEADY_FREQUENCY, unsteadiness)).over(step.seconds);
        let left = step.time_until(mix(self.start, 1.0, self.timing.arrive)) - 0.5 * step.seconds;
        let heeded = CALM_COMMIT.at(left).max(unsteadiness * UNSTEADY_COMMIT.at(left));
        // What is no longer heeded stays where it is in the world, as far as a calm body lets it.
        let home = self.landing_home(step);
        let held = level(last - home);
        let holding = (1.0 - heeded) * (1.0 - unsteadiness) * f32::from(self.passed != Vec3::ZERO);
        self.landing.place.value +=
            ((held - self.landing.place.value) * holding).clamp_length_max(MAX_HOLD_SPEED * step.seconds);
        let before = self.landing.place.value;
        self.landing.place.follow(&spring, before.lerp(wish.place, heeded));
        if !can_slide {
            self.shift.value -= self.landing.place.value - before;
        }
        self.landing.place.value += std::mem::take(&mut self.widening);
        self.landing.passing.follow(&spring, wish.passing);
        home + self.landing.place.value
    }

    /// Takes up the way from the wish to the `foothold` by the time that the foot arrives, and says where it is now.
    pub fn advance(&mut self, step: &Step, foothold: Vec3) -> Vec3 {
        let seconds = step.time_until(mix(self.start, 1.0, self.timing.arrive));
        self.shift.glide(self.shift_to(step, foothold), seconds, step.seconds);
        let velocity = step.body.velocity_at(step.body.facing * self.home);
        self.passed += velocity * step.seconds;
        let share = (step.progress - self.start) / (1.0 - self.start);
        self.passing = if share < 0.5 { self.passed / share.max(1e-4) } else { velocity * self.duration(step) };
        self.against(step.progress, step.body.facing, true)
    }

    /// Where the foot will be in `seconds`, if the body goes as it is expected to.
    pub fn soon(&self, step: &Step, seconds: f32) -> Vec3 {
        let share = (seconds / step.remaining.max(1e-4)).min(1.0);
        let body = (step.body.velocity * step.remaining).lerp(step.travel, share) * share;
        body + self.against(mix(step.progress, 1.0, share), Yaw::new(step.body.yaw + step.turn * share), false)
    }

    /// The same at each of `N` even moments up to its landing on `foothold`.
    pub fn ahead<const N: usize>(&self, step: &Step, foothold: Vec3) -> [Vec3; N] {
        let (mut path, shift) = (*self, self.shift_to(step, foothold));
        std::array::from_fn(|index| {
            let share = (index + 1) as f32 / N as f32;
            path.shift.value = self.shift.value.lerp(shift, smoothstep(0.0, 1.0, share));
            path.soon(step, step.remaining * share)
        })
    }

    /// Of the whole path, at the rate that the step goes at now.
    fn duration(&self, step: &Step) -> f32 {
        (1.0 - self.start) * step.remaining / (1.0 - step.progress).max(1e-4)
    }

    /// Where the home will be at the landing.
    fn landing_home(&self, step: &Step) -> Vec3 {
        step.travel + step.facing * self.home
    }

    fn wish(&self, step: &Step) -> End<Vec3> {
        let home = self.landing_home(step);
        let velocity = step.velocity + Vec3::Y.cross(home - step.travel) * step.body.yaw_rate;
        End { place: level(step.landing.position - home), passing: velocity * self.duration(step) }
    }

    fn shift_to(&self, step: &Step, foothold: Vec3) -> Vec3 {
        (level(foothold - self.landing_home(step)) - self.landing.place.value).clamp_length_max(MAX_SHIFT)
    }

    /// From the middle of a body with this `facing`.
    #[inline(always)]
    fn against(&self, progress: f32, facing: Yaw, is_now: bool) -> Vec3 {
        let Timing { depart, arrive, snap } = self.timing;
        let share = ((progress - self.start) / (1.0 - self.start)).clamp(0.0, 1.0);
        let t = ((share - depart) / (arrive - depart)).clamp(0.0, 1.0);
        let along = mix(t * t * t * (10.0 + t * (6.0 * t - 15.0)), smoothstep(0.0, 1.0, t), snap);
        let from_end = (1.0 - share).min(if self.stood { share } else { 1.0 });
        let expected = self.lift.passing.lerp(self.landing.passing.value, share);
        let passing = if is_now { expected.lerp(self.passing, STILLING.at(from_end)) } else { expected };
        facing * self.home
            + self.lift.place.lerp(self.landing.place.value + self.shift.value, along)
            + passing * (along - share)
    }
}
