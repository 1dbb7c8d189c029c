//! Probes the host's ground from a character's [`Space`], and believes only what is plausible.

use std::sync::Mutex;

use glam::{DVec3, Vec3, Vec3A};

use super::{Space, Surface};
use crate::ground::{Ground, Hit, Probe, SurfaceId};
use crate::math::{level, rise, trig};
use crate::settings::FeetTuning;

/// Ground whose normal points this far up is always walkable, which saves a cosine.
const LEVEL: f32 = 0.999;

/// A point of the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub point: Vec3,
    pub normal: Vec3,
    pub surface: SurfaceId,
}

/// Ground that rises this much more than its normals explain has a step in it.
const LEAST_STEP: f32 = 0.011;
/// Ground can wave by this much more between two samples, for each unit squared between them.
const WAVINESS: f32 = 0.12;
/// How far past a sphere's contact the face under it is looked for.
const FACE_NUDGE: f32 = 0.002;
/// A ridge or a lip lower than this is not worth a probe.
const LEAST_CREST: f32 = 0.003;
/// A hit may be this many times as far as its probe reaches, for rounding.
const REACH_TOLERANCE: f32 = 1.01;

impl Sample {
    /// How far its plane rises over the level vector `along`.
    pub fn rise(&self, along: Vec3) -> f32 {
        rise(self.normal, along)
    }

    /// The height of the step between two samples: 0 on a slope, a curve or a crease.
    pub fn step_to(&self, other: &Self) -> f32 {
        let rise = self.unexplained_rise(other);
        if rise.abs() > LEAST_STEP + WAVINESS * level(other.point - self.point).length_squared() { rise } else { 0.0 }
    }

    /// How much higher `other` is than any bend between the two planes would put it.
    fn unexplained_rise(&self, other: &Self) -> f32 {
        let along = other.point - self.point;
        let (own, others) = (self.rise(along), other.rise(along));
        along.y - along.y.clamp(own.min(others), own.max(others))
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

    /// As [`Self::ground_at`] for the first `count` of `points`, in one batch.
    pub fn ground_at_all<const N: usize>(&self, points: [Vec3; N], count: usize) -> [Option<Sample>; N] {
        let mut samples = [None; N];
        let Some(ground) = self.ground else { return samples };
        let FeetTuning { probe_above, probe_below, .. } = *self.tuning;
        let (mut probes, mut hits) = ([self.probe_down(Vec3::ZERO, probe_above, probe_below); N], [None; N]);
        for (probe, &point) in probes.iter_mut().zip(&points[..count]) {
            probe.origin = self.space.to_world(point + Vec3::Y * probe_above).into();
        }
        ground.cast_all(&probes[..count], &mut hits[..count]);
        self.believe_all(&points[..count], &probes, &hits, &mut samples);
        samples
    }

    fn believe_all(&self, points: &[Vec3], probes: &[Probe], hits: &[Option<Hit>], samples: &mut [Option<Sample>]) {
        for (((&point, probe), &hit), sample) in points.iter().zip(probes).zip(hits).zip(samples) {
            *sample = self.believe(probe, hit).map(|contact| self.beneath(point, contact));
        }
    }

    pub fn down(&self, point: Vec3, above: f32, below: f32) -> Option<Sample> {
        let probe = self.probe_down(point, above, below);
        Some(self.beneath(point, self.believe(&probe, self.ground?.cast(&probe))?))
    }

    pub fn ray(&self, from: Vec3, direction: Vec3, length: f32) -> Option<Sample> {
        let probe = self.probe(from, direction, length, 0.0);
        self.believe(&probe, self.ground?.cast(&probe))
    }

    #[inline(always)]
    fn probe_down(&self, point: Vec3, above: f32, below: f32) -> Probe {
        self.probe(point + Vec3::Y * above, Vec3::NEG_Y, above + below, self.tuning.probe_radius)
    }

    #[inline(always)]
    fn probe(&self, from: Vec3, direction: Vec3, length: f32, radius: f32) -> Probe {
        let (space, size) = (self.space, self.space.size);
        Probe::sphere(
            space.to_world(from).into(),
            space.direction_to_world(direction).into(),
            length * size,
            radius * size,
        )
    }

    /// A hit that the probe could not have reached, or that has no normal, is a miss.
    #[inline(always)]
    fn believe(&self, probe: &Probe, hit: Option<Hit>) -> Option<Sample> {
        let sample = hit.and_then(|hit| {
            let (point, normal) = (DVec3::from(hit.point), Vec3A::from(hit.normal));
            let (within, square) = ((probe.length + probe.radius) * REACH_TOLERANCE, normal.length_squared());
            let is_near = point.distance_squared(probe.origin.into()) <= f64::from(within * within);
            let length = if normal.dot(probe.direction.into()) > 0.0 { -square.sqrt() } else { square.sqrt() };
            (is_near && (1e-12..1e12).contains(&square)).then(|| Sample {
                point: self.space.to_local(point),
                normal: self.space.direction_to_local((normal / length).into()),
                surface: hit.surface,
            })
        });
        if let Some(log) = self.log {
            record(log, probe, sample.and(hit));
        }
        sample
    }

    /// A sphere touches the ground to one side of its centre; the callers want the height straight below.
    #[inline(always)]
    fn beneath(&self, point: Vec3, mut contact: Sample) -> Sample {
        let aside = level(point - contact.point);
        if self.tuning.probe_radius > 0.0 && aside.length() > FACE_NUDGE {
            // On an edge its normal belongs to neither face, so a ray just beyond the contact asks the face itself.
            let from = contact.point + (Vec3::Y * 4.0 - aside.normalize()) * FACE_NUDGE;
            contact.normal = self.ray(from, Vec3::NEG_Y, 8.0 * FACE_NUDGE).map_or(contact.normal, |face| face.normal);
        }
        let rise = if self.is_walkable(&contact) { contact.rise(aside) } else { 0.0 };
        Sample { point: point.with_y(contact.point.y + rise), ..contact }
    }

    /// The top of what stands out between two samples: a ridge where their planes meet, or a lip too low to be a step.
    pub fn crest_between(&self, a: &Sample, b: &Sample) -> Option<Sample> {
        let lip = a.unexplained_rise(b);
        if lip.abs() > LEAST_CREST {
            return if lip > 0.0 { self.lip(b, a.point) } else { self.lip(a, b.point) };
        }
        let along = b.point - a.point;
        let (leaving, arriving) = (a.rise(along) - along.y, along.y - b.rise(along));
        let share = arriving / (leaving + arriving);
        let ridge = leaving > 0.0 && arriving > 0.0 && leaving * share > LEAST_CREST;
        ridge.then(|| self.ground_at(a.point + along * share)).flatten()
    }

    /// The farthest point of the plane of `high` that two probes can find on the way to `low`.
    fn lip(&self, high: &Sample, mut low: Vec3) -> Option<Sample> {
        let mut lip = None::<Sample>;
        for _ in 0..2 {
            let middle = lip.unwrap_or(*high).point.midpoint(low);
            match self.ground_at(middle).filter(|sample| high.unexplained_rise(sample).abs() < LEAST_CREST) {
                Some(sample) => lip = Some(sample),
                None => low = middle,
            }
        }
        lip
    }

    pub fn is_walkable(&self, sample: &Sample) -> bool {
        sample.normal.y > LEVEL || sample.normal.y >= trig::cos(self.tuning.max_slope)
    }

    pub fn surface(&self, id: SurfaceId) -> Surface {
        self.ground.map_or(Surface::FIXED, |ground| Surface::find(ground, id))
    }
}

#[cold]
fn record(log: &TraceLog, probe: &Probe, hit: Option<Hit>) {
    if let Some(mut log) = log.lock().ok().filter(|log| log.len() < log.capacity()) {
        log.push((*probe, hit));
    }
}
