//! Finds from the feet how fast a clip goes, and when each is on the ground.

use std::ops::Range;

use glam::Vec3;

use super::contacts::Contacts;
use super::gauge::{Gauge, MOST_HOVER};
use super::strides::{LEAST_SPEED, MOST_SLIP, stances};
use super::trail::Trails;
use super::travel::Travel;
use crate::rig::Figure;

/// Outside a gait, a foot is down while it is this near the floor and this slow.
const STANDING_HEIGHT: f32 = 0.04;
const STANDING_SLIP: f32 = 0.45;
/// The floor of a captured take drifts, by up to this height. It is the lowest that a foot gets in so many seconds.
const DRIFT: (f32, f32) = (0.12, 0.5);
/// Shorter lifts and touches are noise.
const SHORTEST_CHANGE: f32 = 0.07;
/// The stances depend on the velocity, and it on them; this many rounds settle both.
const ROUNDS: usize = 4;
/// What a foot that has rolled says about the velocity, against one that is flat.
const ROLLED_WEIGHT: f32 = 0.25;
/// A foot rolls when its ankle and base differ by this share of the ground speed.
const ROLLING: f32 = 0.06;
/// The cosine of the angle within which three legs in four must push the same way.
const AGREEMENT: f32 = 0.8;
/// A stance's ends are its least certain part: this share of it, up to this many rows.
const UNCERTAIN_ENDS: (f32, f32) = (0.1, 1.5);

/// The velocity at which a clip that is in place would leave its planted feet still, or zero if it does not step.
/// Unless it `repeats`, one step proves nothing: a lunge or a roll slides its feet too.
pub(super) fn ground_velocity(trails: &Trails, figure: &Figure, repeats: bool) -> Vec3 {
    let in_place = Gauge::all(trails, figure, &Travel::STILL);
    let guess = |gauge: &Gauge| -mean(gauge.ankle_slips.iter().copied().zip(gauge.flatness.iter().copied()));
    let guesses: Vec<Vec3> = in_place.iter().map(guess).collect();
    let mut velocity = guesses.iter().sum::<Vec3>() / guesses.len() as f32;
    let agrees = |guess: &&Vec3| guess.dot(velocity) > AGREEMENT * guess.length() * velocity.length();
    if 4 * guesses.iter().filter(agrees).count() < 3 * guesses.len() {
        return Vec3::ZERO;
    }
    for _ in 0..ROUNDS {
        let found = stances(trails, &Gauge::all(trails, figure, &Travel::straight(velocity)), velocity);
        let Some(legs) = found.filter(|legs| repeats || legs.iter().all(|spans| spans.len() > 2)) else {
            return Vec3::ZERO;
        };
        velocity = -mean(in_place.iter().zip(&legs).flat_map(|(gauge, spans)| {
            let rows = spans.iter().flat_map(|span| {
                let margin = (UNCERTAIN_ENDS.0 * (span.end - span.start)).min(UNCERTAIN_ENDS.1);
                libm::roundf(span.start + margin) as usize..=libm::roundf(span.end - margin) as usize
            });
            rows.map(|row| row % gauge.slips.len()).map(|row| {
                // While a foot rolls, its base is only as good as the guess at its pivot.
                let rolling = gauge.slips[row].distance(gauge.ankle_slips[row]) / (ROLLING * velocity.length());
                (gauge.slips[row], ROLLED_WEIGHT + gauge.flatness[row] / (1.0 + rolling * rolling))
            })
        }));
    }
    if velocity.length() >= LEAST_SPEED { velocity } else { Vec3::ZERO }
}

fn mean(weighted: impl Iterator<Item = (Vec3, f32)>) -> Vec3 {
    let (sum, total) =
        weighted.fold((Vec3::ZERO, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
    sum / f32::max(total, f32::MIN_POSITIVE)
}

/// `travel` is the root's motion over the ground. In a looping gait, each leg gets one contact for each stride.
pub(super) fn contacts(trails: &Trails, figure: &Figure, travel: &Travel) -> Vec<Contacts> {
    let (gauges, velocity, step) = (Gauge::all(trails, figure, travel), travel.mean_velocity(), trails.step());
    let gait = trails.timeline.looping.then(|| stances(trails, &gauges, velocity)).flatten();
    let legs = gait.unwrap_or_else(|| gauges.iter().map(|gauge| standing(trails, gauge, travel)).collect());
    let seconds = |rows: &Range<f32>| rows.start * step..rows.end * step;
    legs.iter().map(|spans| Contacts::new(&trails.timeline, spans.iter().map(seconds))).collect()
}

/// The rows in which a foot is low and slow, for any clip that is not a looping gait.
fn standing(trails: &Trails, gauge: &Gauge, travel: &Travel) -> Vec<Range<f32>> {
    let floor = if gauge.lowest <= MOST_HOVER { gauge.lowest.max(0.0) } else { 0.0 };
    let most_slip = STANDING_SLIP.max(MOST_SLIP * travel.mean_velocity().length());
    let reach = if matches!(travel, Travel::Path { .. }) { (DRIFT.1 / trails.step()) as usize } else { 0 };
    let is_down = |row: usize| {
        let near = gauge.heights.iter().take(row + reach + 1).skip(row.saturating_sub(reach));
        let lowest = near.copied().fold(f32::INFINITY, f32::min);
        let floor = if reach > 0 && lowest < DRIFT.0 { lowest.max(floor) } else { floor };
        gauge.heights[row] - floor < STANDING_HEIGHT && gauge.slips[row].length() < most_slip
    };
    let mut down: Vec<bool> = (0..gauge.heights.len()).map(is_down).collect();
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
        false => run.start as f32 - 0.5..run.end as f32 - 0.5,
    };
    runs(&down, true, looping).into_iter().map(span).collect()
}

/// The runs of rows that are `state`. In a loop, the last may go on past the end.
pub(super) fn runs(rows: &[bool], state: bool, looping: bool) -> Vec<Range<usize>> {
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
