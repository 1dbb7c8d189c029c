//! The level path of a swinging foot. It is made against the hips, and meets the world only at its two ends, so the
//! foot stays under the body whatever that does meanwhile.

use glam::Vec3;

use crate::gait::{BodyFrame, Step};
use crate::math::curve::mix;
use crate::math::{Sprung, Yaw, level};

/// From 0, a path that starts and ends with no acceleration, to 1, one with its most. The first leaves the ground more
/// cleanly; the second keeps a fast foot nearer to its hip.
const WALKING_SNAP: f32 = 0.25;
const RUNNING_SNAP: f32 = 1.0;
/// The farthest from the drive's wish that a foot makes for. A foothold any farther off is about to be given up.
pub(super) const MAX_SHIFT: f32 = 0.4;

const STEADYING: crate::math::Spring = crate::math::Spring::critical(5.0);

/// One end of a swing.
#[derive(Clone, Copy, Debug, Default)]
struct End {
    /// Along the axes of the hips.
    place: Vec3,
    /// How far the body would go past the foot in the whole swing, as they move at that moment.
    passing: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Path {
    lift: End,
    /// The progress of the step when this path began.
    start: f32,
    /// The shares of the path between which the foot moves over the ground.
    pub depart: f32,
    pub arrive: f32,
    snap: f32,
    /// The drive's wish against the hips and the body's velocity, with their sudden changes smoothed out.
    wish: Sprung<Vec3>,
    velocity: Sprung<Vec3>,
    /// From the drive's wish to the foothold.
    pub shift: Sprung<Vec3>,
}

impl Path {
    /// From a `foot` as it was when its part of this slice began.
    pub fn new(foot: Sprung<Vec3>, step: &Step, run: f32) -> Self {
        let (body, seconds) = (&step.body, step.seconds + step.remaining);
        let place =
            level(foot.value) + (body.velocity - foot.velocity) * step.seconds * f32::from(foot.velocity == Vec3::ZERO);
        let passing = (body.velocity_at(place) - foot.velocity) * seconds;
        Self {
            lift: End { place: Yaw::new(body.yaw_rate * step.seconds - body.yaw) * place, passing },
            start: (1.0 - (1.0 - step.progress) * seconds / step.remaining.max(1e-4)).max(0.0),
            depart: 0.0,
            arrive: 1.0,
            snap: mix(WALKING_SNAP, RUNNING_SNAP, run),
            wish: Sprung::at(wish(step)),
            velocity: Sprung::at(step.velocity),
            shift: Sprung::default(),
        }
    }

    /// Returns the step with a landing that the foot can make for without a jerk.
    pub fn steady(&mut self, step: &Step) -> Step {
        let spring = STEADYING.over(step.seconds);
        self.wish.follow(&spring, wish(step));
        self.velocity.follow(&spring, step.velocity);
        let position = step.travel + Yaw::new(step.body.yaw + step.turn) * self.wish.value;
        Step { landing: crate::gait::Spot { position, ..step.landing }, velocity: self.velocity.value, ..*step }
    }

    /// The ground has made the step longer by the factor `pace`, as it began.
    pub fn retime(&mut self, pace: f32) {
        self.lift.passing *= pace;
    }

    /// Takes up the way from the wish to the `foothold` by the time that the foot arrives.
    pub fn follow(&mut self, step: &Step, foothold: Vec3) {
        let shift = level(foothold - step.landing.position).clamp_length_max(MAX_SHIFT);
        self.shift.glide(shift, step.time_until(mix(self.start, 1.0, self.arrive)), step.seconds);
    }

    /// Where the foot is now.
    pub fn soon(&self, step: &Step, seconds: f32) -> Vec3 {
        let share = (seconds / step.remaining.max(1e-4)).min(1.0);
        let body = (step.body.velocity * step.remaining).lerp(step.travel, share) * share;
        body + self.against(&self.landing(step), mix(step.progress, 1.0, share), step.body.yaw + step.turn * share)
    }

    pub fn now(&self, step: &Step) -> Vec3 {
        self.against(&self.landing(step), step.progress, step.body.yaw)
    }

    /// Where it will be at each of `N` even moments up to its landing, if the body goes as it is expected to.
    pub fn ahead<const N: usize>(&self, step: &Step, shift: Vec3) -> [Vec3; N] {
        let (path, BodyFrame { yaw, velocity, .. }) = (Self { shift: Sprung::at(shift), ..*self }, step.body);
        let (landing, early) =
            (path.landing(step), (velocity * step.remaining).clamp_length_max(2.0 * step.travel.length() + 0.2));
        std::array::from_fn(|index| {
            let share = (index + 1) as f32 / N as f32;
            let body = early.lerp(step.travel, share) * share;
            body + path.against(&landing, mix(step.progress, 1.0, share), yaw + step.turn * share)
        })
    }

    fn landing(&self, step: &Step) -> End {
        let place = level(step.landing.position - step.travel) + self.shift.value;
        let seconds = (1.0 - self.start) * step.remaining / (1.0 - step.progress).max(1e-4);
        let turning = Vec3::Y.cross(place) * step.body.yaw_rate;
        End { place: Yaw::new(-step.body.yaw - step.turn) * place, passing: (step.velocity + turning) * seconds }
    }

    /// From the middle of a body that faces `yaw`.
    fn against(&self, landing: &End, progress: f32, yaw: f32) -> Vec3 {
        let share = ((progress - self.start) / (1.0 - self.start)).clamp(0.0, 1.0);
        let t = ((share - self.depart) / (self.arrive - self.depart)).clamp(0.0, 1.0);
        let along = t * t * mix(t * (10.0 + t * (6.0 * t - 15.0)), 3.0 - 2.0 * t, self.snap);
        Yaw::new(yaw) * self.lift.place.lerp(landing.place, along)
            + self.lift.passing.lerp(landing.passing, share) * (along - share)
    }
}

fn wish(step: &Step) -> Vec3 {
    Yaw::new(-step.body.yaw - step.turn) * (step.landing.position - step.travel)
}
