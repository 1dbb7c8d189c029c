//! The path of a flat foot from one foothold to the next, timed to clear what lies between.

use glam::Vec3;

use super::foothold::{Foothold, rise};
use super::profile::Profile;
use crate::gait::{Spot, Step};
use crate::math::curve::{bump, inverse_smoothstep, mix, smoothstep};
use crate::math::{Flight, Sprung, level, rotation};
use crate::motion::Shift;

/// From 0, a path that starts and ends with no acceleration, to 1, one with its most. The first leaves the ground more
/// cleanly; the second keeps a fast foot nearer to its hip.
const WALKING_SNAP: f32 = 0.25;
const RUNNING_SNAP: f32 = 0.9;
/// The path is checked against the ground at this many moments.
const CHECKS: usize = 16;
/// The foot is taken to be this much longer at each end.
const MARGIN: f32 = 0.015;
/// A foot next to a riser rises for up to this share of its swing before it moves along, and likewise lands.
const MOST_WAIT: f32 = 0.16;
const STRAIGHT_WAIT: f32 = 0.02;
const LEAST_WAIT: f32 = 0.028;
/// The least time that rising or falling may take.
const LEAST_CLIMB: f32 = 0.12;
const MOST_MISMATCH: f32 = 0.03;
const SHORT_STEP: f32 = 0.3;
/// How much of the lift may be counted on to clear small bumps.
const LIFT_CREDIT: f32 = 0.008;

/// Where the flat foot is and how it is moving.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Base {
    /// Level.
    pub path: Flight,
    pub height: Sprung<f32>,
    pub yaw: Sprung<f32>,
    pub normal: Sprung<Vec3>,
}

impl Base {
    pub fn on(hold: &Foothold) -> Self {
        Self {
            path: Flight { point: Sprung::at(level(hold.spot.position)), acceleration: Vec3::ZERO },
            height: Sprung::at(hold.spot.position.y),
            yaw: Sprung::at(hold.spot.yaw),
            normal: Sprung::at(hold.normal),
        }
    }

    pub fn position(&self) -> Vec3 {
        self.path.point.value.with_y(self.height.value)
    }

    pub fn spot(&self) -> Spot {
        Spot { position: self.position(), yaw: self.yaw.value }
    }

    pub fn move_to(&mut self, position: Vec3) {
        (self.path.point.value, self.height.value) = (level(position), position.y);
    }

    pub fn shift(&mut self, shift: &Shift) {
        self.move_to(shift.point(self.position()));
        self.path.point.velocity = level(shift.turn * self.path.point.velocity);
        self.yaw.value = shift.yaw(self.yaw.value);
        self.normal.value = shift.turn * self.normal.value;
    }

    /// `yaw`, counted the shorter way round from the foot's own.
    pub fn nearest_yaw(&self, yaw: f32) -> f32 {
        self.yaw.value + rotation::wrapped(yaw - self.yaw.value)
    }

    /// Goes straight to `hold`, to arrive in `seconds`.
    pub fn drop_to(&mut self, hold: &Foothold, seconds: f32, dt: f32) {
        self.path.point.glide(level(hold.spot.position), seconds, dt);
        self.height.glide(hold.spot.position.y, seconds, dt);
        self.turn_to(hold, seconds, dt);
    }

    fn turn_to(&mut self, hold: &Foothold, seconds: f32, dt: f32) {
        self.yaw.glide(self.nearest_yaw(hold.spot.yaw), seconds, dt);
        self.normal.glide(hold.normal, seconds, dt);
    }
}

/// The timing of one swing. Moments are shares of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swing {
    /// When it moves along.
    depart: f32,
    pub arrive: f32,
    /// It rises until `risen` to `crest` above the landing, and comes down from `descend`.
    risen: Option<f32>,
    descend: Option<f32>,
    crest: f32,

    least_wait: f32,
    snap: f32,
    /// The braking that it arrives with, known once it has departed.
    braking: Option<Vec3>,
}

impl Swing {
    /// A foot under a straight knee is lifted gently, and so waits longer to be clear of the ground.
    pub fn new(run: f32, straightness: f32) -> Self {
        let least_wait = LEAST_WAIT * (1.0 - run);
        Self {
            depart: least_wait + STRAIGHT_WAIT * straightness,
            arrive: 1.0 - least_wait,
            least_wait,
            snap: mix(WALKING_SNAP, RUNNING_SNAP, run),
            ..Self::default()
        }
    }

    /// Times the rest of the swing. `extents` is how far the foot reaches along the profile, now and when it lands.
    pub fn plan(&mut self, base: &Base, hold: &Foothold, step: &Step, profile: &Profile, extents: [(f32, f32); 2]) {
        let (now, height, landing_height) = (step.progress, base.height.value, hold.spot.position.y);
        let (start, end) = (profile.along(base.position()), profile.along(hold.spot.position));
        let slopes = [base.normal.value, hold.normal].map(|normal| rise(normal, profile.direction));
        let (back, front) = (extents[1].0, extents[0].1);
        // A short step on to another level may cross its edge at any angle, so it goes up first or down last.
        let offset = hold.spot.position - base.position();
        let step_up = (offset.y - rise(hold.normal, offset))
            * smoothstep(SHORT_STEP, 0.7 * SHORT_STEP, (hold.spot.position - profile.origin).with_y(0.0).length());
        let least_wait = |climb: f32| self.least_wait.max(MOST_WAIT * smoothstep(0.02, 0.17, climb));
        let least_waits = [least_wait(step_up), least_wait(-step_up)];
        let wait = |at: f32, window: (f32, f32), height: f32, slope: f32| {
            MOST_WAIT * smoothstep(0.02, 0.17, profile.highest((at + window.0, at + window.1), at, slope) - height)
        };
        if self.braking.is_none() {
            self.depart = wait(start, (front, front + 0.1), height, slopes[0]).max(least_waits[0]).max(self.depart);
        }
        self.arrive = (1.0 - wait(end, (back - 0.1, back), landing_height, slopes[1]).max(least_waits[1]))
            .max(mix(now, 1.0, 0.6));

        let along_at = |progress: f32| {
            let (mut swing, mut path) = (*self, base.path);
            swing.move_along(&mut path, hold, step, step.time_until(progress));
            profile.along(path.point.value)
        };
        // The profile is one line and the sole a plane, so the two differ a little even where the foot stands.
        let mismatch = |end: usize, at: f32, height: f32| {
            let over = profile.highest((at + extents[end].0, at + extents[end].1), at, slopes[end]) - height;
            if over < MOST_MISMATCH { over.max(0.0) } else { 0.0 }
        };
        let mismatches = [mismatch(0, start, height), mismatch(1, end, landing_height)];
        let mut needs = [(0.0, 0.0); CHECKS];
        let mut before = start;
        for (index, need) in needs.iter_mut().enumerate() {
            let share = (index as f32 + 0.5) / CHECKS as f32;
            let (progress, after) = (mix(now, 1.0, share), along_at(mix(now, 1.0, (index + 1) as f32 / CHECKS as f32)));
            let turned = smoothstep(0.0, 0.9, share);
            let (back, front) = (mix(extents[0].0, extents[1].0, turned), mix(extents[0].1, extents[1].1, turned));
            let slope = mix(slopes[0], slopes[1], turned);
            let window = (before.min(after) + back - MARGIN, before.max(after) + front + MARGIN);
            let excused = mismatches[0] * smoothstep(0.5, 0.1, share) + mismatches[1] * smoothstep(0.5, 0.9, share);
            let ground = profile.highest(window, 0.5 * (before + after), slope) - excused;
            let crossing = step_up.abs() > 0.04
                && if step_up > 0.0 { progress > self.depart + 0.3 } else { progress < self.arrive - 0.3 };
            let ground = if crossing { ground.max(height.max(landing_height)) } else { ground };
            *need = (share, ground - LIFT_CREDIT * bump(progress));
            before = after;
        }

        let top = needs.iter().map(|need| need.1).fold(height.max(landing_height), f32::max);
        // A foot that is already coming down does not turn back for a bump that its arch will clear.
        let top = if base.height.velocity < 0.0 && top < height + 2.0 * LIFT_CREDIT {
            height.max(landing_height)
        } else {
            top
        };
        let least_climb = (LEAST_CLIMB / step.remaining).min(1.0);
        // The longest climb from `floor` that is high enough at each moment; `soon` says how far into it that is.
        let longest = |floor: f32, soon: fn(f32) -> f32| {
            let needs = needs.iter().filter(|need| need.1 > floor + 0.002);
            let limits =
                needs.map(|&(share, need)| soon(share) / inverse_smoothstep((need - floor) / (top - floor)).max(1e-3));
            if top - floor < 0.003 { 0.0 } else { limits.fold(1.0, f32::min).max(least_climb) }
        };
        let (rising, falling) = (longest(height, |share| share), longest(landing_height, |share| 1.0 - share));
        let falling = falling.min((1.0 - rising).max(least_climb.min(0.6)).max(falling / (rising + falling).max(1.0)));
        let rising = rising.min(1.0 - falling);
        self.crest = top - landing_height;
        self.risen = (rising > 0.0).then(|| mix(now, 1.0, rising));
        let pause = (1.0 - falling) * step.remaining;
        let waits = falling > 0.0 && (rising > 0.0 || base.height.velocity == 0.0 || pause > 0.5 * LEAST_CLIMB);
        self.descend = if waits { Some(mix(now, 1.0, 1.0 - falling)) } else { self.risen };
    }

    pub fn advance(&mut self, base: &mut Base, hold: &Foothold, step: &Step) {
        let (dt, landing) = (step.seconds, hold.spot.position.y);
        self.move_along(&mut base.path, hold, step, dt);
        base.turn_to(hold, step.time_until(self.arrive.min(0.92)), dt);
        let descend = self.descend.map_or(0.0, |descend| step.time_until(descend).max(0.0));
        if let Some(risen) = self.risen {
            base.height.glide(landing + self.crest, step.time_until(risen), dt);
            self.risen = self.risen.filter(|&risen| risen > step.progress);
        } else if descend > 0.0 {
            // A foot that was on its way up or down when its plan changed comes to rest first.
            base.height.glide(base.height.ahead(descend / 3.0), descend, dt);
        }

        base.height.glide(landing, step.time_until(1.0) - descend, dt - descend);
    }

    fn move_along(&mut self, path: &mut Flight, hold: &Foothold, step: &Step, dt: f32) {
        let waiting = if self.braking.is_some() { 0.0 } else { step.time_until(self.depart).max(0.0) };
        let (target, seconds) = (level(hold.spot.position), step.time_until(self.arrive) - waiting);
        if dt > waiting {
            let braking = *self.braking.get_or_insert_with(|| {
                let gap = target - path.point.value - path.point.velocity * 0.5 * seconds;
                path.acceleration = gap * (6.0 * self.snap / (seconds * seconds).max(1e-4));
                -path.acceleration
            });
            // If the landing has come nearer since, there is less to brake.
            let most = 12.0 * (target - path.point.value).length() / (seconds * seconds).max(1e-6);
            path.glide(target, braking.clamp_length_max(most), seconds, dt - waiting);
        }
    }
}
