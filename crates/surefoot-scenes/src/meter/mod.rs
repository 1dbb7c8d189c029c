//! Measures a finished animation's soles and posture against the ground, taking the library's word for nothing.

mod gap;
mod limits;
mod posture;
mod sole;
mod timeline;

use glam::{DAffine3, DVec3, Quat, Vec3};
use surefoot::{Ground, Pose, Rig, WorldTransform};

use crate::{Body, RouteFrame, STANDARD_LEG};
use gap::{Gap, Gauge};
pub use limits::Limits;
use posture::{LegSample, Posture};
use sole::SolePoint;
use timeline::{Moment, Timeline};

/// Standard metres: a sole this close to the ground bears weight.
const TOUCH: f32 = 0.01;
/// Standard seconds: a briefer touch or lift is neither.
const BRIEFEST: f64 = 0.045;
/// Standard seconds: a runner is never farther than this from having a foot down.
const HALF_FLIGHT: f64 = 0.15;
/// Standard seconds: a body that has no foot down for longer, and has not jumped, is gliding.
const MAX_AFLOAT: f64 = 0.35;
/// A foot's own floor is this percentile of its clearance: one that always hovers a little still steps and slides.
const FOOT_LEVEL: f64 = 0.1;
/// The percentile at which hover is given.
const WORST_HOVER: f64 = 0.95;

/// How well feet met the ground, and how the body was carried. Lengths are centimetres, scaled to a leg of
/// [`STANDARD_LEG`] so that characters of any size compare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// How far the stillest point of a touching foot travels, for each step. A foot that rolls or pivots has a still
    /// point. All the travel of a body that glides with no foot down counts too, and with no steps this is the total.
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
    /// The farthest that the hips fall below their standing height, over the ground around them. Jumps and landings
    /// are left out. Standing is as in the rest pose, or in the first frame if that is taller.
    pub dip: f32,
    /// When that was, in seconds.
    pub dip_time: f64,
    /// The hips' sharpest vertical acceleration in g, sampled at 30 Hz whatever the frame rate. Jumps and landings are
    /// left out.
    pub jolt: f32,
    /// When that was, in seconds.
    pub jolt_time: f64,
    /// The farthest apart that the ankles of a pair of legs get.
    pub spread: f32,
    /// When that was, in seconds.
    pub spread_time: f64,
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

/// The points of a foot in one frame, and the gap at each.
#[derive(Clone, Debug, Default)]
struct Sole {
    places: Vec<DVec3>,
    gaps: Vec<Gap>,
}

#[derive(Clone, Debug)]
struct Foot {
    hip: usize,
    ankle: usize,
    points: Vec<SolePoint>,
    last: Sole,
    readings: Vec<Reading>,
}

/// Measures slide, sink and hover from the skinned soles of each frame's final pose, and dip, jolt and spread from its
/// hips and ankles. The ground is taken to be still, with +Y up.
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
    timeline: Timeline,
    posture: Posture,
    matrices: Vec<[f32; 16]>,
}

impl Meter {
    /// A meter for `body`, whose rig is `rig`, drawn at `scale`. A foot with no mesh is measured by the rig's sole.
    pub fn new(body: &Body, rig: &Rig, scale: f32) -> Self {
        let feet = rig.anatomy().legs.iter().enumerate().map(|(index, leg)| Foot {
            hip: leg.joints.first().copied().unwrap_or(leg.foot),
            ankle: leg.foot,
            points: sole::points(body, rig, index),
            last: Sole::default(),
            readings: Vec::new(),
        });
        let (feet, leg, scale) = (feet.collect::<Vec<_>>(), f64::from(rig.leg_length() * scale), f64::from(scale));
        let (rest, upright) = (rig.rest_pose(), Quat::from_array(rig.facing_correction()));
        let matrices = rest.model_matrices();
        let in_world = |place: Vec3| (upright * place).as_dvec3() * scale;
        let resting: Vec<_> = feet.iter().map(|foot| foot.sample(&rest, &matrices, in_world).0).collect();
        Self { feet, scale, leg, timeline: Timeline::new(leg), posture: Posture::new(leg, &resting), matrices }
    }

    /// Measures the next frame, in which the model is at `root`. It does not read the place or yaw of `frame`.
    ///
    /// # Panics
    /// If `pose` is of a smaller skeleton than the rig's.
    pub fn record(&mut self, frame: &RouteFrame, root: WorldTransform, pose: &Pose, ground: &(impl Ground + ?Sized)) {
        pose.write_model_matrices(&mut self.matrices);
        self.timeline.record(frame, root.position.into());
        let turn = Quat::from_array(root.rotation).as_dquat().normalize();
        let to_world = DAffine3::from_scale_rotation_translation(DVec3::splat(self.scale), turn, root.position.into());
        let in_world = |place: Vec3| to_world.transform_point3(place.as_dvec3());
        let (legs, soles): (Vec<_>, Vec<_>) =
            self.feet.iter().map(|foot| foot.sample(pose, &self.matrices, in_world)).unzip();
        self.posture.record(&legs, root.position.into(), ground);
        for ((foot, leg), places) in self.feet.iter_mut().zip(&legs).zip(soles) {
            let gaps = Gauge::new(ground, self.leg, leg.hip, leg.ankle).gaps(&places);
            let now = Sole { places, gaps };
            let before = if frame.teleport || foot.readings.is_empty() { &now } else { &foot.last };
            foot.readings.push(Reading::between(before, &now, STANDARD_LEG / self.leg));
            foot.last = now;
        }
    }

    /// The figures of all frames so far.
    pub fn figures(&self) -> Figures {
        let (timeline, flights) = (&self.timeline, self.timeline.flights());
        let frames = 0..timeline.moments.len();
        let lowest =
            |frame: usize| self.feet.iter().map(|foot| foot.readings[frame].clearance).fold(f32::MAX, f32::min);
        let hover = |frame: usize| {
            let Moment { time, is_running, .. } = timeline.moments[frame];
            let reach = if is_running { timeline.seconds(HALF_FLIGHT) } else { 0.0 };
            (timeline.frame_at(time - reach)..timeline.frame_at(time + reach)).map(lowest).fold(lowest(frame), f32::min)
        };
        let deepest = frames.clone().min_by(|&a, &b| lowest(a).total_cmp(&lowest(b)));
        let levels: Vec<f32> = self.feet.iter().map(|foot| foot.level(&flights)).collect();
        let gliding = self.gliding(&levels, &flights);
        let (mut slid, mut steps) = (0.0, 0);
        for (foot, &level) in self.feet.iter().zip(&levels) {
            slid += foot.slide(level, &gliding);
            steps += self.touchdowns(foot.readings.iter().map(|reading| reading.clearance - level < TOUCH));
        }
        let upright = posture::upright(timeline, &flights);
        let (dip, jolt) = (self.posture.dip(timeline, &upright), self.posture.jolt(timeline, &upright));
        let spread = self.posture.spread(timeline);
        Figures {
            slide: (100.0 * slid / steps.max(1) as f64) as f32,
            sink: 100.0 * deepest.map_or(0.0, |frame| (-lowest(frame)).max(0.0)),
            sink_time: deepest.map_or(0.0, |frame| timeline.moments[frame].time),
            hover: 100.0 * percentile(frames.filter(|&frame| !flights[frame]).map(hover), WORST_HOVER).max(0.0),
            steps,
            dip: 100.0 * dip.value as f32,
            dip_time: dip.time,
            jolt: jolt.value as f32,
            jolt_time: jolt.time,
            spread: 100.0 * spread.value as f32,
            spread_time: spread.time,
        }
    }

    /// Whether each frame is in a spell with no foot down that is neither a jump nor the flight of a run.
    fn gliding(&self, levels: &[f32], flights: &[bool]) -> Vec<bool> {
        let is_afloat = |frame: usize| {
            let mut feet = self.feet.iter().zip(levels);
            !flights[frame] && feet.all(|(foot, level)| foot.readings[frame].clearance - level >= TOUCH)
        };
        let (frames, time) = (Vec::from_iter(0..flights.len()), |frame: usize| self.timeline.moments[frame].time);
        let is_glide = |spell: &[usize]| {
            is_afloat(spell[0]) && time(spell[spell.len() - 1]) - time(spell[0]) > self.timeline.seconds(MAX_AFLOAT)
        };
        let spells = frames.chunk_by(|&a, &b| is_afloat(a) == is_afloat(b));
        spells.flat_map(|spell| std::iter::repeat_n(is_glide(spell), spell.len())).collect()
    }

    fn touchdowns(&self, touches: impl Iterator<Item = bool>) -> usize {
        let briefest = self.timeline.seconds(BRIEFEST);
        let (mut count, mut is_down, mut last_agreed) = (0, None, 0.0);
        for (touches, &Moment { time, .. }) in touches.zip(&self.timeline.moments) {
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

impl Foot {
    /// The leg, and where its points are. `matrices` are those of `pose`.
    fn sample(&self, pose: &Pose, matrices: &[[f32; 16]], in_world: impl Fn(Vec3) -> DVec3) -> (LegSample, Vec<DVec3>) {
        let [hip, ankle] = [self.hip, self.ankle].map(|joint| in_world(pose.model_position(joint).into()));
        let places: Vec<_> = self.points.iter().map(|point| in_world(point.position(matrices))).collect();
        let sole = least(places.iter().map(|place| place.y)).min(ankle.y);
        (LegSample { hip, ankle, sole }, places)
    }

    /// The clearance at which it counts as down.
    fn level(&self, flights: &[bool]) -> f32 {
        let grounded = self.readings.iter().zip(flights).filter(|&(_, &is_flight)| !is_flight);
        percentile(grounded.map(|(reading, _)| reading.clearance), FOOT_LEVEL).max(0.0)
    }

    /// Standard metres in all.
    fn slide(&self, level: f32, gliding: &[bool]) -> f64 {
        let slide = |(reading, &is_gliding): (&Reading, &bool)| {
            let load = if is_gliding { 1.0 } else { (1.0 - (reading.contact - level) / TOUCH).clamp(0.0, 1.0) };
            f64::from(reading.travel * load)
        };
        self.readings.iter().zip(gliding).map(slide).sum()
    }
}

impl Reading {
    /// `standard` is the number of standard metres in a metre.
    fn between(before: &Sole, now: &Sole, standard: f64) -> Self {
        let higher = |(was, gap): (&Gap, &Gap)| if was.distance > gap.distance { was.distance } else { gap.distance };
        let heights = || before.gaps.iter().zip(&now.gaps).map(higher);
        let contact = (least(heights()) * standard) as f32;
        let touching =
            heights().enumerate().filter(|(_, height)| height * standard < f64::from(contact.max(0.0) + TOUCH));
        let travels = touching.map(|(point, _)| {
            (now.places[point] - before.places[point]).reject_from_normalized(now.gaps[point].normal).length_squared()
        });
        let clearance = (least(now.gaps.iter().map(|gap| gap.distance)) * standard) as f32;
        Self { clearance, contact, travel: (least(travels).sqrt() * standard) as f32 }
    }
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::MAX, |least, value| if value < least { value } else { least })
}

/// 0 if there are no values.
fn percentile(values: impl Iterator<Item = f32>, share: f64) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len().saturating_sub(1) as f64 * share).round() as usize).copied().unwrap_or(0.0)
}
