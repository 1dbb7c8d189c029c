//! Holds each planted sole still and on the ground, and makes up the difference in the swings between.

use std::ops::Range;

use glam::Vec3;

use super::foot::Foot;
use super::legs::Legs;
use crate::clip::Analysis;
use crate::clip::footfall::runs;
use crate::clip::median::median;
use crate::clip::travel::Travel;
use crate::math::curve::{mix, smoothstep, soft_max};
use crate::math::{Frame, level, rotation};
use crate::rig::{Figure, Rocker};

/// The ends of a contact are not held while the foot is this much higher than through the rest of it, or slips at
/// this speed plus this share of the body's.
const LIFTED: f32 = 0.012;
const SLIPPING: (f32, f32) = (0.25, 0.25);
/// A foot that is pitched this far stands on one end.
const ROLLED: f32 = 0.2;
/// A foot that slides farther than this in one contact is meant to, and keeps the rest of its slide.
const MOST_HELD: f32 = 0.3;
/// A swinging foot clears the ground by this much, from so many seconds after it lifts, once it goes at this speed.
const CLEARANCE: f32 = 0.02;
const CLEARING: f32 = 0.07;
const SWINGING: f32 = 0.3;
/// Seconds over which a foot is let go after it lifts, and taken hold of before it lands.
const LETTING_GO: f32 = 0.12;
/// Between these heights over its foothold, a foot comes to be skidding, and that is held too.
const SKIDDING: (f32, f32) = (1.5 * CLEARANCE, 0.5 * CLEARANCE);

pub(super) fn plant(legs: &mut Legs, clip: &Analysis, target: &Figure) {
    let intervals = legs.feet[0].len() - 1;
    let step = clip.timeline.duration / intervals as f32;
    // A loop is laid out three times, and the middle one kept.
    let (first, rows) = if clip.timeline.looping { (intervals, 3 * intervals + 1) } else { (0, intervals + 1) };
    let frame = |row: usize| if clip.timeline.looping { row % intervals } else { row };
    let travel = if clip.travel.is_still() { Travel::straight(clip.velocity) } else { clip.travel.clone() };
    let roots: Vec<Frame> = (0..rows).map(|row| travel.between(0.0, row as f32 * step).frame()).collect();
    for ((feet, limb), contacts) in legs.feet.iter_mut().zip(&target.limbs).zip(&clip.contacts) {
        let placed = |row: usize| (&feet[frame(row)], &roots[row]);
        let path = Path {
            step,
            fastest: SLIPPING.0 + SLIPPING.1 * clip.velocity.length(),
            heights: (0..rows).map(|row| feet[frame(row)].base.y).collect(),
            slips: (1..rows).map(|row| slip(placed(row - 1), placed(row), &limb.shape.rocker)).collect(),
        };
        let down: Vec<bool> = (0..rows).map(|row| contacts.at(&clip.timeline, row as f32 * step).planted).collect();
        let holds = path.holds(&down);
        let moves = path.moves(&holds);
        for (foot, row) in feet.iter_mut().zip(first..) {
            foot.base += roots[row].rotation.conjugate() * moves[row];
        }
        for row in holds.into_iter().flatten().filter(|row| (first..=first + intervals).contains(row)) {
            feet[row - first].is_planted = true;
        }
    }
}

/// How far over the ground the point that a foot stands on goes from one row to the next. A flat foot may pivot on
/// any point from its heel to its ball.
fn slip(from: (&Foot, &Frame), to: (&Foot, &Frame), rocker: &Rocker) -> Vec3 {
    let place = |(foot, root): (&Foot, &Frame), ahead: f32| root.point(foot.base + rotation::heading(foot.yaw) * ahead);
    let [heel, ball] = [rocker.heel, rocker.ball.z].map(|ahead| level(place(to, ahead) - place(from, ahead)));
    let stillest = (heel.dot(heel - ball) / heel.distance_squared(ball).max(1e-12)).clamp(0.0, 1.0);
    let rolled = smoothstep(0.0, ROLLED, to.0.pitch.abs());
    heel.lerp(ball, mix(stillest, f32::from(to.0.pitch < 0.0), rolled))
}

/// One foot's way over the ground.
struct Path {
    step: f32,
    /// The fastest that it slips while it is held.
    fastest: f32,
    heights: Vec<f32>,
    /// From each row to the next.
    slips: Vec<Vec3>,
}

impl Path {
    /// The height at which the foot spends most of `rows`.
    fn floor(&self, rows: Range<usize>) -> f32 {
        median(self.heights[rows].iter().copied())
    }

    /// The slower of its speeds before and after a row.
    fn speed(&self, row: usize) -> f32 {
        let speed = |row: usize| self.slips[row.min(self.slips.len() - 1)].length() / self.step;
        speed(row.saturating_sub(1)).min(speed(row))
    }

    /// The part of each contact in which the foot is surely down.
    fn holds(&self, down: &[bool]) -> Vec<Range<usize>> {
        let sure = |rows: Range<usize>| {
            let highest = self.floor(rows.clone()) + LIFTED;
            let is_sure = |&row: &usize| self.heights[row] < highest && self.speed(row) < self.fastest;
            Some(rows.clone().find(is_sure)?..rows.clone().rfind(is_sure)? + 1)
        };
        runs(down, true, false).into_iter().filter_map(sure).collect()
    }

    /// How far to move the foot in each row.
    fn moves(&self, holds: &[Range<usize>]) -> Vec<Vec3> {
        let mut moves = vec![Vec3::ZERO; self.heights.len()];
        for hold in holds {
            let gone = self.slips[hold.start..hold.end - 1].iter().scan(Vec3::ZERO, |gone, slip| {
                *gone += *slip;
                Some(*gone)
            });
            let gone: Vec<Vec3> = [Vec3::ZERO].into_iter().chain(gone).collect();
            let middle = gone.iter().sum::<Vec3>() / gone.len() as f32;
            let farthest = gone.iter().map(|place| place.distance(middle)).fold(0.0, f32::max);
            let share = (0.5 * MOST_HELD / farthest).min(1.0);
            for (row, place) in hold.clone().zip(gone) {
                moves[row] = ((middle - place) * share).with_y(-self.heights[row]);
            }
        }
        for index in (0..=holds.len()).filter(|_| !holds.is_empty()) {
            let lift = index.checked_sub(1).map(|before| holds[before].end - 1);
            self.swing(&mut moves, lift, holds.get(index).map(|hold| hold.start));
        }
        moves
    }

    /// Fills the rows between a `lift` and a `landing`, either of which may be outside the clip.
    fn swing(&self, moves: &mut [Vec3], lift: Option<usize>, landing: Option<usize>) {
        let rows = lift.unwrap_or(0)..=landing.unwrap_or(moves.len() - 1);
        let seconds =
            |end: Option<usize>, row: f32| end.map_or(f32::INFINITY, |end| (end as f32 - row).abs() * self.step);
        // The slip that is cancelled at either end fades, so that the foot starts and stops from rest.
        let slip_at = |row: Option<usize>| row.and_then(|row| self.slips.get(row).copied()).unwrap_or_default();
        let ends = [(lift, slip_at(lift.and_then(|row| row.checked_sub(1)))), (landing, slip_at(landing))];
        let held = rows.clone().scan(Vec3::ZERO, |held, row| {
            let before = *held;
            for (end, slip) in ends {
                let risen = self.heights[row] - end.map_or(0.0, |end| self.heights[end]);
                let skid = slip_at(Some(row)).clamp_length_max(self.fastest * self.step);
                let grip = smoothstep(LETTING_GO, 0.0, seconds(end, row as f32 + 0.5));
                *held -= slip.lerp(skid, smoothstep(SKIDDING.0, SKIDDING.1, risen)) * grip;
            }
            Some(before)
        });
        let held: Vec<Vec3> = held.collect();
        let [start, end] = [lift.map(|row| moves[row]), landing.map(|row| moves[row] - held[held.len() - 1])];
        let [start, end] = [start.or(end), end.or(start)].map(Option::unwrap_or_default);
        for (row, held) in rows.zip(held).filter(|&(row, _)| ![lift, landing].contains(&Some(row))) {
            let (since, until) = (seconds(lift, row as f32), seconds(landing, row as f32));
            let share = if lift.and(landing).is_some() { smoothstep(0.0, since + until, since) } else { 0.0 };
            let moved = held + start.lerp(end, share);
            let least = CLEARANCE * (since.min(until) / CLEARING).min(self.speed(row) / SWINGING).min(1.0);
            moves[row] = moved.with_y(soft_max(self.heights[row] + moved.y, least, least) - self.heights[row]);
        }
    }
}
