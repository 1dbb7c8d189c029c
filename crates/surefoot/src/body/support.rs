//! The ground that carries the hips: that under the feet when slow, and that along the path at speed.
//!
//! Feet are a poor guide at speed, since a swinging one is far ahead and may yet go elsewhere.

use glam::Vec3;

use super::track::Track;
use crate::gait::{Drive, SupportPlane};
use crate::math::curve::{Ramp, mix};
use crate::math::{Ease, Incline, level};
use crate::motion::{Motion, Sensor, Shift};
use crate::rig::{FORE, HIND, Trunk};

/// Over these speeds the path takes over from the feet. That outlasts the standstill of a reversal.
const TAKING_OVER: Ramp = Ramp { from: 0.9, to: 1.45 };
const HANDING_BACK: Ease = Ease::new(25.0, 5.0);
const MIN_WEIGHT: f32 = 1e-3;
/// Under this speed the path keeps the way that it had.
const MIN_SPEED: f32 = 0.45;
/// The path is read this much later, for the lag of the hips' spring, but no farther ahead than this.
const LEAD: f32 = 0.06;
const MAX_LEAD: f32 = 0.3;
/// Two legs are carried this much lower for each unit of slope, up to this slope, to reach the lower foot.
const SLOPE_CROUCH: f32 = 0.075;
const MAX_SLOPE: f32 = 0.7;
/// How far the legs may pull the hips down, that crouch included: in a stand, and in a slow walk over these speeds.
const STANDING_BUDGET: f32 = 0.34;
const STROLLING_BUDGET: f32 = 0.22;
const STROLLING: Ramp = Ramp { from: 0.3, to: 0.8 };
/// A host's stride is not shortened to suit a slope, and would take all of that.
const HOSTED_STROLLING_BUDGET: f32 = 0.13;
/// The same once the path carries them: in a walk, and in a run, which gets more for each unit of slope.
const WALKING_BUDGET: f32 = 0.085;
const RUNNING_BUDGET: f32 = 0.065;
const RUNNING_SLOPE_BUDGET: f32 = 0.02;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Support {
    /// For the hind end and the fore end.
    tracks: [Track; 2],
    paths: [Incline; 2],
    way: Vec3,
    /// From 0, where the feet carry the hips, to 1, where the path does.
    pub weight: f32,
    pub plane: SupportPlane,
    /// How far the slope lowers the hips.
    pub crouch: f32,
}

/// The point on the ground under each end of a trunk, whose pitch has this cosine.
#[inline(always)]
pub(super) fn places(trunk: &Trunk, drive: &Drive<'_>, cos_pitch: f32) -> [Vec3; 2] {
    let facing = drive.hips.facing;
    trunk.ends.map(|end| facing * drive.stance.centre + facing.ahead() * (end * cos_pitch))
}

impl Support {
    /// The space has moved by `travel`.
    pub fn stay_behind(&mut self, travel: Vec3) {
        self.tracks.iter_mut().for_each(|track| track.stay_behind(travel));
        self.plane.ground.height += self.plane.ground.gradient.dot(level(travel)) - travel.y;
    }

    pub fn shift(&mut self, shift: &Shift) {
        self.tracks.iter_mut().for_each(|track| track.shift(shift));
    }

    /// Probes the path of the ends that are over `places`.
    pub fn feel(&mut self, dt: f32, sensor: &Sensor<'_>, motion: &Motion, places: &[Vec3]) {
        let (way, speed) = (motion.travel_in(LEAD) / LEAD).normalize_and_length();
        let weight = TAKING_OVER.at(speed).max(f32::from(motion.frame.is_stuttering()));
        self.weight = HANDING_BACK.step(self.weight, weight, dt);
        if self.weight < MIN_WEIGHT || motion.air.airborne || sensor.ground.is_none() {
            self.tracks.iter_mut().for_each(Track::forget);
            (self.paths, self.way) = Default::default();
            self.plane.ground = if motion.air.airborne { Incline::default() } else { self.plane.ground };
            return;
        }
        if speed > MIN_SPEED || self.way == Vec3::ZERO {
            self.way = if speed > 0.0 { way } else { Vec3::Z };
        }
        for ((track, path), &place) in self.tracks.iter_mut().zip(&mut self.paths).zip(places) {
            let place = place.with_y(self.plane.ground.height_at(place));
            *path = track.follow(sensor, place, self.way, (speed * LEAD).min(MAX_LEAD));
        }
    }

    /// Blends the plane `under_feet` with the paths of the ends that are over `places`.
    pub fn blend(&mut self, under_feet: Incline, places: [Vec3; 2], is_long: bool, speed: f32, drive: &Drive<'_>) {
        let mut path = self.paths[HIND];
        if is_long {
            let [hind, fore] = [HIND, FORE].map(|end| self.paths[end].height_at(places[end]));
            let (ahead, span) = (places[FORE] - places[HIND]).normalize_and_length();
            let gradient = under_feet.gradient.reject_from_normalized(ahead) + ahead * (fore - hind) / span;
            path = Incline { height: hind - gradient.dot(places[HIND]), gradient };
        }
        let ground = Incline {
            height: mix(under_feet.height, path.height, self.weight),
            gradient: under_feet.gradient.lerp(path.gradient, self.weight),
        };
        let slope = ground.gradient.length().min(MAX_SLOPE);
        let strolling = if drive.is_hosted { HOSTED_STROLLING_BUDGET } else { STROLLING_BUDGET };
        let slow = mix(STANDING_BUDGET, strolling, STROLLING.at(speed));
        let fast = mix(WALKING_BUDGET, RUNNING_BUDGET + RUNNING_SLOPE_BUDGET * slope, drive.hips.run);
        self.plane = SupportPlane { ground, budget: mix(slow, fast, self.weight) };
        self.crouch = SLOPE_CROUCH * slope * self.weight * f32::from(!is_long);
    }

    /// The height of the ground that carries one end, when it is over `place` and that of its feet is `under_feet`.
    pub fn height(&self, end: usize, place: Vec3, under_feet: f32) -> f32 {
        mix(under_feet, self.paths[end].height_at(place), self.weight)
    }
}
