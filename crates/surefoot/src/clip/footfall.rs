//! Finds from the feet how fast a clip goes, and when each is on the ground.

use std::ops::Range;

use glam::Vec3;

use super::contacts::Contacts;
use super::trail::Trails;
use super::travel::Travel;
use crate::math::level;
use crate::rig::Figure;

/// A foot that never comes this near the floor bears no weight, as in a swim or a fall.
const REACHES_FLOOR: f32 = 0.15;
/// How far above its floor a stepping foot is surely down, and how far it may be and yet count as down.
const LOW: f32 = 0.025;
const DOWN: f32 = 0.035;
/// Slower than this, a clip is not going anywhere.
const LEAST_SPEED: f32 = 0.12;
/// A foot must go this far back and forth to be stepping.
const LEAST_STRIDE: f32 = 0.08;
/// A stepping foot is down while it slips along at less than this share of the ground speed.
const MOST_SLIP: f32 = 0.6;
/// Outside a gait, a foot is down while it is this near the floor and this slow.
const STANDING_HEIGHT: f32 = 0.04;
const STANDING_SLIP: f32 = 0.45;
/// A standing foot that stays this far up all through is on a floor of its own: clips are often a little off.
const MOST_HOVER: f32 = 0.06;
/// Shorter lifts and touches are noise.
const SHORTEST_CHANGE: f32 = 0.07;

/// One leg, row by row.
struct Gauge {
    /// Above the floor of the rest pose.
    heights: Vec<f32>,
    lowest: f32,
    /// Over the ground.
    slips: Vec<Vec3>,
}

impl Gauge {
    fn all(trails: &Trails, figure: &Figure, travel: &Travel) -> Vec<Self> {
        let floors = figure.limbs.iter().map(|limb| limb.rest_ankle.y - limb.shape.rocker.ankle_height);
        // A model that sinks at rest is still animated on the ground.
        let floor = floors.fold(f32::INFINITY, f32::min).clamp(0.0, MOST_HOVER);
        let gauge = |leg: usize| {
            let heights: Vec<f32> = trails.rows(leg).iter().map(|foot| foot.base.y - floor).collect();
            Self {
                lowest: heights.iter().copied().fold(f32::INFINITY, f32::min),
                heights,
                slips: trails.slips(leg, travel),
            }
        };
        (0..figure.limbs.len()).map(gauge).collect()
    }

    /// The median slip while the foot is lowest.
    fn usual_slip(&self) -> Vec3 {
        let highest = self.heights.iter().copied().fold(self.lowest, f32::max);
        let limit = self.lowest + LOW.min(0.3 * (highest - self.lowest));
        let low = self.heights.iter().zip(&self.slips).filter(|(height, _)| **height <= limit);
        let along = |axis: Vec3| median(low.clone().map(|(_, slip)| slip.dot(axis)).collect());
        Vec3::new(along(Vec3::X), 0.0, along(Vec3::Z))
    }
}

/// The velocity at which a clip that is in place would leave its planted feet still, or zero if it does not step.
pub(super) fn ground_velocity(trails: &Trails, figure: &Figure) -> Vec3 {
    let gauges = Gauge::all(trails, figure, &Travel::STILL);
    let guesses: Vec<Vec3> = gauges.iter().map(|gauge| -gauge.usual_slip()).collect();
    let mut velocity = guesses.iter().sum::<Vec3>() / guesses.len() as f32;
    let agreeing = guesses.iter().filter(|guess| guess.dot(velocity) > 0.3 * velocity.length_squared()).count();
    if 4 * agreeing < 3 * guesses.len() {
        return Vec3::ZERO;
    }
    // The contacts depend on the velocity, and it on them. It is the one at which they slide as far back as forward.
    for _ in 0..3 {
        let Some(stances) = stances(trails, figure, &Travel::straight(velocity)) else { return Vec3::ZERO };
        let spans = stances.iter().enumerate().flat_map(|(leg, spans)| spans.iter().map(move |span| (leg, span)));
        let (mut moved, mut seconds) = (Vec3::ZERO, 0.0);
        for (leg, span) in spans {
            // The ends of a contact are its least certain part.
            let margin = 0.1 * (span.end - span.start);
            let (from, to) = (span.start + margin, span.end - margin);
            moved += level(trails.at(leg, to).base - trails.at(leg, from).base);
            seconds += to - from;
        }
        velocity = -moved / seconds;
    }
    if velocity.length() >= LEAST_SPEED { velocity } else { Vec3::ZERO }
}

/// `travel` is the root's motion over the ground. In a looping gait, each leg gets one contact for each stride.
pub(super) fn contacts(trails: &Trails, figure: &Figure, travel: &Travel) -> Vec<Contacts> {
    let gait = trails.timeline.looping.then(|| stances(trails, figure, travel)).flatten();
    let speed = travel.mean_velocity().length();
    let standing = || Gauge::all(trails, figure, travel).iter().map(|gauge| standing(trails, gauge, speed)).collect();
    gait.unwrap_or_else(standing).into_iter().map(|spans| Contacts::new(&trails.timeline, spans)).collect()
}

/// Each leg's best contact in each stride, if the clip steps along `travel`.
fn stances(trails: &Trails, figure: &Figure, travel: &Travel) -> Option<Vec<Vec<Range<f32>>>> {
    let (velocity, gauges) = (travel.mean_velocity(), Gauge::all(trails, figure, travel));
    let speed = Some(velocity.length()).filter(|&speed| speed >= LEAST_SPEED)?;
    let swings: Vec<Vec<usize>> = (0..gauges.len()).map(|leg| swings(trails, leg, velocity / speed)).collect();
    if swings.iter().any(Vec::is_empty) || gauges.iter().any(|gauge| gauge.lowest > REACHES_FLOOR) {
        return None;
    }
    let (count, looping) = (gauges[0].heights.len(), trails.timeline.looping);
    let strides = median(swings.iter().map(|swings| swings.len() as f32).collect()) as usize;
    let leg = |(gauge, swings): (&Gauge, &Vec<usize>)| {
        let bounds: Vec<usize> = match looping {
            false => [0].iter().chain(swings).chain([&count]).copied().collect(),
            true if swings.len() == strides => swings.iter().copied().chain([swings[0] + count]).collect(),
            true => (0..=strides).map(|stride| swings[0] + stride * count / strides).collect(),
        };
        let windows = bounds.windows(2).filter(|pair| pair[1] > pair[0] + 1);
        windows.map(|pair| seconds(trails, stance(gauge, velocity, pair[0] + 1..pair[1]))).collect()
    };
    Some(gauges.iter().zip(&swings).map(leg).collect())
}

/// The rows at which an ankle passes the middle of its range, on a way forward that covers most of it.
fn swings(trails: &Trails, leg: usize, direction: Vec3) -> Vec<usize> {
    let places: Vec<f32> = trails.rows(leg).iter().map(|foot| foot.ankle.dot(direction)).collect();
    let rearmost = (0..places.len()).min_by(|&a, &b| places[a].total_cmp(&places[b])).unwrap_or(0);
    let (least, range) = (places[rearmost], places.iter().copied().fold(f32::MIN, f32::max) - places[rearmost]);
    let start = if trails.timeline.looping { rearmost } else { 0 };
    let (mut swings, mut is_behind, mut middle) = (Vec::new(), false, 0);
    for row in (start..start + places.len()).map(|row| row % places.len()).filter(|_| range >= LEAST_STRIDE) {
        let share = (places[row] - least) / range;
        is_behind |= share < 0.3;
        if share < 0.5 {
            middle = row;
        } else if share > 0.7 && std::mem::take(&mut is_behind) {
            swings.push(middle);
        }
    }
    swings.sort_unstable();
    swings
}

/// The run of rows in `window` in which the foot is most surely down. A scuff or a bounce does not split it.
fn stance(gauge: &Gauge, velocity: Vec3, window: Range<usize>) -> Range<f32> {
    let count = gauge.heights.len();
    let lowest = window.clone().map(|row| gauge.heights[row % count]).fold(f32::INFINITY, f32::min);
    // A foot that sinks is down from where it meets the floor.
    let floor = lowest.max(0.0).min(lowest + REACHES_FLOOR);
    let score = |row: usize| {
        let slip = gauge.slips[row % count].dot(velocity) / velocity.length_squared();
        // A foot that is swept back too fast is still pushing, so that counts for less than one dragged along.
        let slipping = slip.max(-0.4 * slip) / MOST_SLIP;
        (1.0 - slipping.max((gauge.heights[row % count] - floor) / DOWN)).max(-2.0)
    };
    let (mut best, mut best_sum) = (window.start..window.start, f32::NEG_INFINITY);
    let (mut start, mut sum) = (window.start, 0.0);
    for row in window {
        if sum <= 0.0 {
            (start, sum) = (row, 0.0);
        }
        sum += score(row);
        if sum > best_sum {
            (best, best_sum) = (start..row, sum);
        }
    }
    // The share of the way to the next row out at which the score passes zero.
    let overhang = |inside: usize, outside: usize| match (score(inside), score(outside)) {
        (inside, outside) if inside > 0.0 && outside < 0.0 => (inside / (inside - outside)).clamp(0.1, 0.9),
        _ => 0.5,
    };
    best.start as f32 - overhang(best.start, best.start - 1)..best.end as f32 + overhang(best.end, best.end + 1)
}

/// The times for which a foot is low and slow, for any clip that is not a looping gait.
fn standing(trails: &Trails, gauge: &Gauge, speed: f32) -> Vec<Range<f32>> {
    let floor = if gauge.lowest <= MOST_HOVER { gauge.lowest.max(0.0) } else { 0.0 };
    let most_slip = STANDING_SLIP.max(MOST_SLIP * speed);
    let rows = gauge.heights.iter().zip(&gauge.slips);
    let mut down: Vec<bool> =
        rows.map(|(height, slip)| height - floor < STANDING_HEIGHT && slip.length() < most_slip).collect();
    let (count, looping) = (down.len(), trails.timeline.looping);
    for state in [false, true] {
        for run in runs(&down, state, looping) {
            let is_whole = if looping { run.len() < count } else { run.start > 0 && run.end < count };
            if is_whole && (run.len() as f32) < SHORTEST_CHANGE / trails.step() {
                run.for_each(|row| down[row % count] = !state);
            }
        }
    }
    let span = |run: Range<usize>| match run.len() == count {
        true => f32::NEG_INFINITY..f32::INFINITY,
        false => seconds(trails, run.start as f32 - 0.5..run.end as f32 - 0.5),
    };
    runs(&down, true, looping).into_iter().map(span).collect()
}

/// The runs of rows that are `state`. In a loop, the last may go on past the end.
fn runs(rows: &[bool], state: bool, looping: bool) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in rows.chunk_by(|a, b| a == b) {
        if run[0] == state {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    if let [first, .., last] = &mut runs[..]
        && looping
        && (first.start, last.end) == (0, rows.len())
    {
        last.end += first.end;
        runs.remove(0);
    }
    runs
}

fn seconds(trails: &Trails, rows: Range<f32>) -> Range<f32> {
    rows.start * trails.step()..rows.end * trails.step()
}

/// The lower of the middle two, and 0 of none.
fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}
