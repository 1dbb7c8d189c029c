//! How the body is carried: the height of its hips, and the spread of its legs.

use std::sync::LazyLock;

use glam::DVec3;
use surefoot::Ground;
use surefoot::ground::Probe;

use super::timeline::Timeline;
use crate::{GRAVITY, STANDARD_LEG};

/// Standard metres: the ground is averaged over a disc of this radius, so that stairs count as their slope.
const FLOOR_RADIUS: f64 = 0.3;
const FLOOR_RAYS: usize = 32;
/// Radians from one ray to the next. This turn fills a disc evenly.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// Standard metres from the root. Higher ground is the top of a wall, and lower ground the foot of a ledge.
const MAX_FLOOR_ABOVE: f64 = 0.45;
const MAX_FLOOR_BELOW: f64 = 0.75;
/// Standard metres. A physics engine reports a ray that starts inside a wall as a hit this near its start.
const INSIDE: f64 = 1e-3;
/// Standard seconds on either side of a flight, in which a body is meant to crouch.
const LANDING: f64 = 0.45;
/// Standard seconds between the heights that give an acceleration.
const JOLT_INTERVAL: f64 = 1.0 / 30.0;

/// Where the rays for the floor start, in standard metres from the root.
static DISC: LazyLock<[DVec3; FLOOR_RAYS]> = LazyLock::new(|| {
    std::array::from_fn(|ray| {
        let radius = FLOOR_RADIUS * ((ray as f64 + 0.5) / FLOOR_RAYS as f64).sqrt();
        let (sin, cos) = libm::sincos(ray as f64 * GOLDEN_ANGLE);
        DVec3::new(radius * sin, MAX_FLOOR_ABOVE, radius * cos)
    })
});

/// One leg in one pose, in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct LegSample {
    pub hip: DVec3,
    pub ankle: DVec3,
    /// The height of the foot's lowest point.
    pub sole: f64,
}

/// The largest value of a figure, and when that was.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Peak {
    pub value: f64,
    pub time: f64,
}

/// Metres in the world.
#[derive(Clone, Copy, Debug)]
struct Sample {
    hips: f64,
    floor: f64,
    spread: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Posture {
    /// Standard metres in a metre.
    standard: f64,
    /// Metres from the soles up to the hips.
    standing: f64,
    samples: Vec<Sample>,
}

impl Posture {
    /// Standing is taken from the `rest` pose, so that a body which starts on its knees has dipped already.
    pub fn new(leg: f64, rest: &[LegSample]) -> Self {
        Self { standard: STANDARD_LEG / leg, standing: hip_height(rest), samples: Vec::new() }
    }

    /// `legs` are left then right, pair by pair.
    pub fn record(&mut self, legs: &[LegSample], root: DVec3, ground: &(impl Ground + ?Sized)) {
        if self.samples.is_empty() {
            // Some creatures are modelled with their legs spread flat, and stand taller than they rest.
            self.standing = self.standing.max(hip_height(legs));
        }
        let hips = legs.iter().map(|leg| leg.hip).sum::<DVec3>() / legs.len() as f64;
        let spread = legs.chunks_exact(2).map(|pair| pair[0].ankle.distance(pair[1].ankle)).fold(0.0, f64::max);
        self.samples.push(Sample { hips: hips.y, floor: self.floor(hips.with_y(root.y), ground), spread });
    }

    /// Standard metres, over the `upright` frames.
    pub fn dip(&self, timeline: &Timeline, upright: &[bool]) -> Peak {
        peak(timeline, |frame| {
            let Sample { hips, floor, .. } = self.samples[frame];
            upright[frame].then_some((self.standing - (hips - floor)) * self.standard)
        })
    }

    /// In g, over the `upright` frames.
    pub fn jolt(&self, timeline: &Timeline, upright: &[bool]) -> Peak {
        peak(timeline, |frame| Some(self.acceleration(timeline, frame).filter(|_| upright[frame])?.abs() / GRAVITY))
    }

    /// Standard metres.
    pub fn spread(&self, timeline: &Timeline) -> Peak {
        peak(timeline, |frame| Some(self.samples[frame].spread * self.standard))
    }

    /// The mean height of the ground around `centre`, or its own if there is none.
    fn floor(&self, centre: DVec3, ground: &(impl Ground + ?Sized)) -> f64 {
        let length = ((MAX_FLOOR_ABOVE + MAX_FLOOR_BELOW) / self.standard) as f32;
        let probes = DISC.map(|offset| Probe::ray((centre + offset / self.standard).into(), [0.0, -1.0, 0.0], length));
        let mut hits = [None; FLOOR_RAYS];
        ground.cast_all(&probes, &mut hits);
        let heights = probes.iter().zip(hits).filter_map(|(probe, hit)| {
            Some(hit?.point[1]).filter(|&height| height < probe.origin[1] - INSIDE / self.standard)
        });
        let (sum, count) = heights.fold((0.0, 0.0), |(sum, count), height| (sum + height, count + 1.0));
        if count > 0.0 { sum / count } else { centre.y }
    }

    /// Of the hips, upward. There is none at the ends of the recording, or across a teleport.
    fn acceleration(&self, timeline: &Timeline, frame: usize) -> Option<f64> {
        let (moments, interval) = (&timeline.moments, timeline.seconds(JOLT_INTERVAL));
        let now = moments[frame].time;
        let (first, last) = (timeline.frame_at(now - interval).checked_sub(1)?, timeline.frame_at(now + interval));
        if moments.get(first + 1..=last)?.iter().any(|moment| moment.is_teleport) {
            return None;
        }
        let second_difference = |value: &dyn Fn(usize) -> f64| {
            let at = |before: usize, time: f64| {
                let weight = (time - moments[before].time) / (moments[before + 1].time - moments[before].time);
                value(before) + (value(before + 1) - value(before)) * weight
            };
            at(first, now - interval) + at(last - 1, now + interval) - 2.0 * value(frame)
        };
        // Interpolation inflates the difference. It inflates that of a unit acceleration alike, at any frame rate.
        let unit = second_difference(&|each| 0.5 * (moments[each].time - now).powi(2));
        Some(second_difference(&|each| self.samples[each].hips) / unit)
    }
}

/// Whether each frame is clear of any flight, with its take-off and its landing.
pub(super) fn upright(timeline: &Timeline, flights: &[bool]) -> Vec<bool> {
    let reach = timeline.seconds(LANDING);
    let near = |time: f64| &flights[timeline.frame_at(time - reach)..timeline.frame_at(time + reach)];
    timeline.moments.iter().map(|moment| !near(moment.time).contains(&true)).collect()
}

fn hip_height(legs: &[LegSample]) -> f64 {
    legs.iter().map(|leg| leg.hip.y - leg.sole).sum::<f64>() / legs.len() as f64
}

/// 0 if no frame has a value above that.
fn peak(timeline: &Timeline, value: impl Fn(usize) -> Option<f64>) -> Peak {
    let frames = timeline.moments.iter().enumerate();
    let peaks = frames.filter_map(|(frame, moment)| Some(Peak { value: value(frame)?, time: moment.time }));
    peaks.fold(Peak::default(), |worst, each| if each.value > worst.value { each } else { worst })
}
