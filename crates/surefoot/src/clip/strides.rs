//! Finds the stances of a gait: one for each leg in each stride, whatever scuffing there is.

use std::ops::Range;

use glam::Vec3;

use super::gauge::Gauge;
use super::median::median;
use super::trail::Trails;
use crate::math::Order;

/// A foot that never comes this near the floor bears no weight, as in a swim or a fall.
const REACHES_FLOOR: f32 = 0.15;
/// How far above its floor a foot is on it, and how far it may be and yet count as down.
const TOUCHING: f32 = 0.004;
const DOWN: f32 = 0.035;
/// Slower than this, a clip is not going anywhere.
pub(super) const LEAST_SPEED: f32 = 0.12;
/// A foot must go this far back and forth to be stepping.
const LEAST_STRIDE: f32 = 0.08;
/// A foot is down while it slips along at less than this share of the ground speed.
pub(super) const MOST_SLIP: f32 = 0.6;
/// An ankle that goes along at this many times the ground speed is swinging, though its toes drag.
const SWINGING: f32 = 1.5;
/// What a row adds to a stance when the foot is on the floor and falls behind the body, however unevenly.
const SLOPPY: f32 = 0.1;
/// The share of the ground speed up to which a foot is not gaining on the body.
const WITH_THE_BODY: f32 = 1.02;
/// No row takes more from a stance than two perfect ones add, so that a bounce does not split it.
const LEAST_SCORE: f32 = -2.0;
/// A foot that is swept back too fast is still pushing, so that counts for this share of being dragged along.
const SWEPT_BACK: f32 = 0.3;
/// A foot has left its stance when it is this much higher than usual, and slips at this many times its usual speed
/// plus this share of the ground speed.
const LIFTED: f32 = 0.0005;
const UNUSUAL: f32 = 2.5;
const STILL: f32 = 0.04;
/// No gait keeps every foot off the ground for this many seconds.
const LONGEST_FLIGHT: f32 = 0.9;
/// A swing goes from behind the first of these shares of its ankle's range to past the second.
const SWING_SPAN: (f32, f32) = (0.3, 0.7);
/// Rows that are nearer than this differ only by rounding.
const SAME_ROW: f32 = 0.01;

/// Each leg's stances, in rows, if the clip steps along at `velocity`. `gauges` are for that velocity.
pub(super) fn stances(trails: &Trails, gauges: &[Gauge], velocity: Vec3) -> Option<Vec<Vec<Range<f32>>>> {
    let speed = Some(velocity.length()).filter(|&speed| speed >= LEAST_SPEED)?;
    let swings: Vec<Vec<usize>> = (0..gauges.len()).map(|leg| swings(trails, leg, velocity / speed)).collect();
    if swings.iter().any(Vec::is_empty) || gauges.iter().any(|gauge| gauge.lowest > REACHES_FLOOR) {
        return None;
    }
    let (count, looping) = (gauges[0].heights.len(), trails.timeline.looping);
    let mut counts: Vec<usize> = swings.iter().map(Vec::len).collect();
    counts.order_with(Ord::cmp);
    let strides = counts[(counts.len() - 1) / 2];
    let leg = |(gauge, swings): (&Gauge, &Vec<usize>)| {
        let bounds: Vec<usize> = match looping {
            false => [0].iter().chain(swings).chain([&count]).copied().collect(),
            true if swings.len() == strides => swings.iter().copied().chain([swings[0] + count]).collect(),
            true => (0..=strides).map(|stride| swings[0] + stride * count / strides).collect(),
        };
        let windows = bounds.windows(2).filter(|pair| pair[1] > pair[0] + 1);
        windows.map(|pair| stance(gauge, velocity, pair[0] + 1..pair[1])).collect()
    };
    let stances: Vec<Vec<Range<f32>>> = gauges.iter().zip(&swings).map(leg).collect();
    let spans = || stances.iter().flatten();
    let flight_after = |lift: f32| {
        let wait = |span: &Range<f32>| {
            let since = (lift - span.start).rem_euclid(count as f32);
            if since < span.end - span.start - SAME_ROW { 0.0 } else { count as f32 - since }
        };
        spans().map(wait).fold(f32::INFINITY, f32::min) * trails.step()
    };
    spans().all(|span| flight_after(span.end) < LONGEST_FLIGHT).then_some(stances)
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
        is_behind |= share < SWING_SPAN.0;
        if share < 0.5 {
            middle = row;
        } else if share > SWING_SPAN.1 && std::mem::take(&mut is_behind) {
            swings.push(middle);
        }
    }
    swings.order_with(Ord::cmp);
    swings
}

/// The run of rows in `window` in which the foot is most surely down. A scuff or a bounce does not split it.
fn stance(gauge: &Gauge, velocity: Vec3, window: Range<usize>) -> Range<f32> {
    let count = gauge.heights.len();
    let lowest = window.clone().map(|row| gauge.heights[row % count]).fold(f32::INFINITY, f32::min);
    // A foot that sinks is down from where it meets the floor.
    let floor = lowest.max(0.0).min(lowest + REACHES_FLOOR);
    let score = |row: usize| {
        let along = |slips: &[Vec3]| slips[row % count].dot(velocity) / velocity.length_squared();
        let (slip, ankle_slip, height) =
            (along(&gauge.slips), along(&gauge.ankle_slips), gauge.heights[row % count] - floor);
        let slipping = slip.max(-SWEPT_BACK * slip) / MOST_SLIP;
        let score = 1.0 - slipping.max(height / DOWN).max(1.0 + 2.0 * (ankle_slip - SWINGING));
        score.max(if height < TOUCHING && slip.max(ankle_slip) < WITH_THE_BODY { SLOPPY } else { LEAST_SCORE })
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
    let rows = trimmed(gauge, best.start..best.end + 1, velocity.length());
    rows.start as f32 - 0.5..rows.end as f32 - 0.5
}

/// Leaves out the ends of a stance where the foot is both higher and faster than through the rest of it. So the cleaner
/// a clip is, the more exactly its contacts are found.
fn trimmed(gauge: &Gauge, rows: Range<usize>, speed: f32) -> Range<usize> {
    let count = gauge.heights.len();
    let (height, slip) = (|row: usize| gauge.heights[row % count], |row: usize| gauge.slips[row % count].length());
    let usual = |measure: &dyn Fn(usize) -> f32| median(rows.clone().map(measure));
    let (highest, fastest) = (usual(&height).max(0.0) + LIFTED, UNUSUAL * usual(&slip) + STILL * speed);
    let is_down = |&row: &usize| height(row) <= highest || slip(row) <= fastest;
    rows.clone().find(is_down).unwrap_or(rows.start)..rows.clone().rfind(is_down).map_or(rows.end, |row| row + 1)
}
