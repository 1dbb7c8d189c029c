//! Probes the host's ground from a character's [`Space`], and believes only what is plausible.

use std::sync::Mutex;

use glam::{DVec3, Vec3};

use super::{Space, Surface};
use crate::ground::{Ground, Hit, Probe, SurfaceId};
use crate::math::level;
use crate::settings::FeetTuning;

/// A point of the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub point: Vec3,
    pub normal: Vec3,
    pub surface: SurfaceId,
}

/// Ground that rises this much more than its normals explain has a step in it.
const LEAST_STEP: f32 = 0.014;
/// Ground can wave by this much more between two samples, for each unit squared between them.
const WAVINESS: f32 = 0.12;
const FACE_NUDGE: f32 = 0.002;
const LEAST_CREST: f32 = 0.003;

impl Sample {
    /// How far its plane rises over the level vector `along`.
    pub fn rise(&self, along: Vec3) -> f32 {
        -level(self.normal).dot(along) / self.normal.y.max(0.05)
    }

    /// The height of the step between two samples: 0 on a slope, a curve or a crease.
    pub fn step_to(&self, other: &Self) -> f32 {
        let along = other.point - self.point;
        let (own, others) = (self.rise(along), other.rise(along));
        let unexplained = along.y - along.y.clamp(own.min(others), own.max(others));
        if unexplained.abs() > LEAST_STEP + WAVINESS * level(along).length_squared() { unexplained } else { 0.0 }
    }
}

/// The probes of one update, kept for drawing. It never grows past the room that it was given.
pub(crate) type TraceLog = Mutex<Vec<(Probe, Option<Hit>)>>;

#[derive(Clone, Copy)]
pub(crate) struct Sensor<'a> {
    /// With no ground it finds nothing, and feet keep level with the root.
    pub ground: Option<&'a dyn Ground>,
    pub space: &'a Space,
    pub tuning: &'a FeetTuning,
    pub log: Option<&'a TraceLog>,
}

impl Sensor<'_> {
    /// The ground near `expected`, straight above or below it.
    pub fn ground_at(&self, expected: Vec3) -> Option<Sample> {
        self.down(expected, self.tuning.probe_above, self.tuning.probe_below)
    }

    pub fn down(&self, point: Vec3, above: f32, below: f32) -> Option<Sample> {
        let sample = self.cast(point + Vec3::Y * above, Vec3::NEG_Y, above + below, self.tuning.probe_radius)?;
        // A sphere touches a slope to one side of its centre; the callers want the height straight below.
        let aside = level(point - sample.point);
        // On an edge its normal belongs to neither face, so a ray just beyond the contact asks the face itself.
        let beyond = (aside.length() > FACE_NUDGE && self.tuning.probe_radius > 0.0)
            .then(|| sample.point - aside.normalize() * FACE_NUDGE + Vec3::Y * 4.0 * FACE_NUDGE);
        let sample = beyond
            .and_then(|from| self.cast(from, Vec3::NEG_Y, 8.0 * FACE_NUDGE, 0.0))
            .map_or(sample, |face| Sample { normal: face.normal, ..sample });
        let rise = if self.is_walkable(&sample) { sample.rise(aside) } else { 0.0 };
        Some(Sample { point: point.with_y(sample.point.y + rise), ..sample })
    }

    pub fn cast(&self, from: Vec3, direction: Vec3, length: f32, radius: f32) -> Option<Sample> {
        let (origin, size) = (self.space.to_world(from), self.space.size);
        let probe =
            Probe::sphere(origin.into(), self.space.direction_to_world(direction).into(), length * size, radius * size);
        let within = f64::from(probe.length + probe.radius) * 1.01;
        let hit = self.ground?.cast(&probe).filter(|hit| {
            DVec3::from(hit.point).distance(origin) <= within && (1e-6..1e6).contains(&Vec3::from(hit.normal).length())
        });
        if let Some(mut log) = self.log.and_then(|log| log.lock().ok()).filter(|log| log.len() < log.capacity()) {
            log.push((probe, hit));
        }
        hit.map(|hit| {
            let normal = self.space.direction_to_local(hit.normal.into()).normalize();
            let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
            Sample { point: self.space.to_local(hit.point.into()), normal, surface: hit.surface }
        })
    }

    /// The ground where the planes of two samples meet, if that is a ridge between them that is worth knowing of.
    pub fn crest_between(&self, a: &Sample, b: &Sample) -> Option<Sample> {
        let along = b.point - a.point;
        let (leaving, arriving) = (a.rise(along) - along.y, along.y - b.rise(along));
        let share = arriving / (leaving + arriving);
        let ridge = leaving > 0.0 && arriving > 0.0 && leaving * share > LEAST_CREST;
        ridge.then(|| self.ground_at(a.point + along * share)).flatten()
    }

    pub fn is_walkable(&self, sample: &Sample) -> bool {
        sample.normal.y > 0.999 || sample.normal.y >= libm::cosf(self.tuning.max_slope)
    }

    pub fn surface(&self, id: SurfaceId) -> Surface {
        self.ground.map_or(Surface::FIXED, |ground| Surface::find(ground, id))
    }
}
