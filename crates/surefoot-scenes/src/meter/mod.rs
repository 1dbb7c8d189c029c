//! Measures a finished animation's soles against the ground, taking the library's word for nothing.

mod gap;
mod sole;

use glam::DVec3;
use surefoot::{Ground, Pose, Rig, WorldTransform};

use crate::{Body, GRAVITY, RouteFrame, STANDARD_LEG};
use gap::{Gap, Gauge};
use sole::SolePoint;

/// Standard metres: a sole this close to the ground bears weight.
const TOUCH: f32 = 0.01;
/// Standard seconds: a briefer touch or lift is neither.
const BRIEFEST: f64 = 0.045;
/// Speed squared, over gravity times leg length, past which a body may be running, and so leave the ground.
const RUNNING: f64 = 0.4;
/// Standard seconds: a runner is never farther than this from having a foot down.
const HALF_FLIGHT: f64 = 0.15;
/// A foot's own floor is this percentile of its clearance: one that always hovers a little still steps and slides.
const FOOT_LEVEL: f64 = 0.1;
/// The percentile at which hover is given.
const WORST_HOVER: f64 = 0.95;

/// How well feet met the ground. Lengths are centimetres, scaled to a leg of [`STANDARD_LEG`] so that characters of
/// any size compare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// How far the stillest point of a touching foot travels, for each step. A foot that rolls or pivots has a still
    /// point.
    pub slide: f32,
    /// The deepest that a sole goes into the ground.
    pub sink: f32,
    /// When that was, in seconds.
    pub sink_time: f64,
    /// The gap under the lowest foot, at the 95th percentile of the frames that are not meant to be in the air.
    /// The flight of a run is meant, so long as a foot comes down within the step.
    pub hover: f32,
    /// Touchdowns of all feet together.
    pub steps: usize,
}

/// One foot in one frame, in standard metres.
#[derive(Clone, Copy, Debug)]
struct Reading {
    /// The gap under its lowest point.
    clearance: f32,
    /// The least gap that a point has kept to since the frame before.
    contact: f32,
    /// How far along the ground the stillest of its lowest points has gone since then.
    travel: f32,
}

#[derive(Clone, Copy, Debug)]
struct Moment {
    time: f64,
    is_airborne: bool,
    is_running: bool,
}

#[derive(Clone, Debug)]
struct Foot {
    hip: usize,
    ankle: usize,
    points: Vec<SolePoint>,
    last: Vec<(DVec3, Gap)>,
    readings: Vec<Reading>,
}

/// Measures slide, sink and hover from the skinned soles of each frame's final pose. The ground is taken to be still,
/// with +Y up.
///
/// ```
/// use surefoot::{Rig, ground::Plane};
/// use surefoot_scenes::{Meter, bodies, courses};
///
/// let body = bodies::mannequin();
/// let rig = Rig::builder(&body.skeleton).skin(&body.skin()?).build()?;
/// let (ground, route) = (Plane::default(), courses::route("flat", 1.0).unwrap());
/// let mut meter = Meter::new(&body, &rig, 1.0);
/// for frame in route.follow(&ground, 0.85, 30.0) {
///     let frame = frame?;
///     meter.record(&frame, frame.root(rig.facing_correction()), &rig.rest_pose(), &ground);
/// }
/// // A statue that is dragged along neither sinks nor hovers, but how it slides.
/// let figures = meter.figures();
/// assert!(figures.sink < 0.01 && figures.hover < 0.01 && figures.slide > 1000.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Meter {
    feet: Vec<Foot>,
    scale: f64,
    /// Metres in the world.
    leg: f64,
    frames: Vec<Moment>,
    last_place: Option<DVec3>,
    matrices: Vec<[f32; 16]>,
}

impl Meter {
    /// A meter for `body`, whose rig is `rig`, drawn at `scale`. A foot with no mesh is measured by the rig's sole.
    pub fn new(body: &Body, rig: &Rig, scale: f32) -> Self {
        let feet = rig.anatomy().legs.iter().enumerate().map(|(index, leg)| Foot {
            hip: leg.joints.first().copied().unwrap_or(leg.foot),
            ankle: leg.foot,
            points: sole::points(body, rig, index),
            last: Vec::new(),
            readings: Vec::new(),
        });
        let leg = f64::from(rig.leg_length() * scale);
        Self {
            feet: feet.collect(),
            scale: scale.into(),
            leg,
            frames: Vec::new(),
            last_place: None,
            matrices: Vec::new(),
        }
    }

    /// Measures the next frame, in which the model is at `root`. It does not read the place or yaw of `frame`.
    ///
    /// # Panics
    /// If `pose` is of a smaller skeleton than the rig's.
    pub fn record(&mut self, frame: &RouteFrame, root: WorldTransform, pose: &Pose, ground: &(impl Ground + ?Sized)) {
        pose.write_model_matrices(&mut self.matrices);
        let place = DVec3::from(root.position).with_y(0.0);
        let travel =
            self.last_place.replace(place).filter(|_| !frame.teleport).map_or(0.0, |last| last.distance(place));
        let is_running = travel > (RUNNING * GRAVITY * self.leg).sqrt() * f64::from(frame.dt);
        self.frames.push(Moment { time: frame.time, is_airborne: frame.airborne, is_running });
        let in_world = |place: glam::Vec3| DVec3::from(root.to_world((place.as_dvec3() * self.scale).into()));
        for foot in &mut self.feet {
            let [hip, ankle] = [foot.hip, foot.ankle].map(|joint| in_world(pose.model_position(joint).into()));
            let gauge = Gauge::new(ground, self.leg, hip, ankle);
            let places = foot.points.iter().map(|point| in_world(point.position(&self.matrices)));
            let now: Vec<_> = places.map(|place| (place, gauge.gap(place))).collect();
            let before = if frame.teleport || foot.last.is_empty() { &now } else { &foot.last };
            foot.readings.push(Reading::between(before, &now, STANDARD_LEG / self.leg));
            foot.last = now;
        }
    }

    /// The figures of all frames so far.
    pub fn figures(&self) -> Figures {
        let lowest =
            |frame: usize| self.feet.iter().map(|foot| foot.readings[frame].clearance).fold(f32::MAX, f32::min);
        let grounded = || (0..self.frames.len()).filter(|&frame| !self.frames[frame].is_airborne);
        let hover = |frame: usize| {
            let Moment { time, is_running, .. } = self.frames[frame];
            let reach = if is_running { self.seconds(HALF_FLIGHT) } else { 0.0 };
            let [first, last] = [time - reach, time + reach].map(|end| self.frames.partition_point(|m| m.time < end));
            (first..last).map(lowest).fold(lowest(frame), f32::min)
        };
        let deepest = (0..self.frames.len()).min_by(|&a, &b| lowest(a).total_cmp(&lowest(b)));
        let (mut slid, mut steps) = (0.0, 0);
        for foot in &self.feet {
            let level = percentile(grounded().map(|frame| foot.readings[frame].clearance), FOOT_LEVEL).max(0.0);
            let load = |reading: &Reading| (1.0 - (reading.contact - level) / TOUCH).clamp(0.0, 1.0);
            slid += foot.readings.iter().map(|reading| f64::from(reading.travel * load(reading))).sum::<f64>();
            steps += self.touchdowns(foot.readings.iter().map(|reading| reading.clearance - level < TOUCH));
        }
        Figures {
            slide: (100.0 * slid / steps.max(1) as f64) as f32,
            sink: 100.0 * deepest.map_or(0.0, |frame| (-lowest(frame)).max(0.0)),
            sink_time: deepest.map_or(0.0, |frame| self.frames[frame].time),
            hover: 100.0 * percentile(grounded().map(hover), WORST_HOVER).max(0.0),
            steps,
        }
    }

    fn seconds(&self, standard: f64) -> f64 {
        standard * (self.leg / STANDARD_LEG).sqrt()
    }

    fn touchdowns(&self, touches: impl Iterator<Item = bool>) -> usize {
        let briefest = self.seconds(BRIEFEST);
        let (mut count, mut is_down, mut last_agreed) = (0, None, 0.0);
        for (touches, &Moment { time, .. }) in touches.zip(&self.frames) {
            if *is_down.get_or_insert(touches) == touches {
                last_agreed = time;
            } else if time - last_agreed >= briefest {
                (is_down, last_agreed) = (Some(touches), time);
                count += usize::from(touches);
            }
        }
        count
    }
}

impl Reading {
    /// `standard` is the number of standard metres in a metre.
    fn between(before: &[(DVec3, Gap)], now: &[(DVec3, Gap)], standard: f64) -> Self {
        let least = |values: &mut dyn Iterator<Item = f64>| (values.fold(f64::MAX, f64::min) * standard) as f32;
        let moves = before.iter().zip(now).map(|((from, was), (to, gap))| {
            (was.distance.max(gap.distance), (to - from).reject_from_normalized(gap.normal).length())
        });
        let contact = least(&mut moves.clone().map(|(height, _)| height));
        let touching = moves.filter(|(height, _)| height * standard < f64::from(contact.max(0.0) + TOUCH));
        let travel = least(&mut touching.map(|(_, travel)| travel));
        Self { clearance: least(&mut now.iter().map(|(_, gap)| gap.distance)), contact, travel }
    }
}

/// 0 if there are no values.
fn percentile(values: impl Iterator<Item = f32>, share: f64) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len().saturating_sub(1) as f64 * share).round() as usize).copied().unwrap_or(0.0)
}
