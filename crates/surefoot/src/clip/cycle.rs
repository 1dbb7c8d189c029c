//! A loop that travels by stepping, timed by its footfalls so that any two can be played in step.

use std::ops::{Range, RangeInclusive};

use glam::Vec3;

use super::contacts::Contacts;
use super::timeline::{Timeline, hold, wrap};
use crate::math::curve::mix;

/// A biped whose second foot lands outside this part of the stride is hopping, and is not warped to alternate.
const ALTERNATING: RangeInclusive<f32> = 0.25..=0.75;

/// Phase counts strides. Leg 0 lands at each whole phase, and a biped's leg 1 at each half.
#[derive(Clone, Debug)]
pub(crate) struct Cycle {
    /// Over the ground, in character space and standard lengths for each of the clip's seconds.
    pub velocity: Vec3,
    /// Of one stride, on average.
    pub seconds: f32,
    /// How many the clip holds.
    pub strides: usize,
    pub legs: Vec<Footing>,
    /// The times of evenly spaced phases, rising from leg 0's first landing to the same a loop later.
    knots: Vec<f32>,
    knots_a_stride: f32,
    duration: f32,
}

/// One leg's part in the first stride of a [`Cycle`].
#[derive(Clone, Debug)]
pub(crate) struct Footing {
    /// The phase, from 0 up to 1.
    pub landing: f32,
    /// The phase from the landing to the lift.
    pub duty: f32,
    /// The times of the landing, the lift and the next landing, rising.
    times: [f32; 3],
}

impl Cycle {
    /// There is none unless every leg lands equally often.
    pub(super) fn new(timeline: &Timeline, velocity: Vec3, contacts: &[Contacts]) -> Option<Self> {
        let (duration, strides) = (timeline.duration, contacts.first()?.0.len());
        let steps = |leg: &Contacts| leg.0.len() == strides && leg.0.iter().all(|span| span.start.is_finite());
        if !timeline.looping || velocity == Vec3::ZERO || strides == 0 || !contacts.iter().all(steps) {
            return None;
        }
        let start = contacts[0].0[0].start;
        // Each leg's contacts from leg 0's first landing on, and the first of them again a loop later.
        let from_start = |leg: &Contacts| -> Vec<Range<f32>> {
            let laps = (0..3).map(|lap| lap as f32 * duration);
            let spans = laps.flat_map(|lap| leg.0.iter().map(move |span| span.start + lap..span.end + lap));
            spans.filter(|span| span.start >= start).take(strides + 1).collect()
        };
        let legs: Vec<Vec<Range<f32>>> = contacts.iter().map(from_start).collect();
        let alternates = |stride: usize| {
            let (from, to) = (legs[0][stride].start, legs[0][stride + 1].start);
            ALTERNATING.contains(&((legs[1][stride].start - from) / (to - from)))
        };
        let leaders = if legs.len() == 2 && (0..strides).all(alternates) { 2 } else { 1 };
        let knots = (0..=strides * leaders).map(|knot| legs[knot % leaders][knot / leaders].start).collect();
        let mut cycle = Self {
            velocity,
            seconds: duration / strides as f32,
            strides,
            legs: Vec::new(),
            knots,
            knots_a_stride: leaders as f32,
            duration,
        };
        let footing = |spans: &Vec<Range<f32>>| {
            let times = [spans[0].start, spans[0].end, spans[1].start];
            let (landing, lift) = (cycle.phase_at(times[0]), cycle.phase_at(times[1]));
            Footing { landing: wrap(landing, 1.0), duty: wrap(lift - landing, 1.0), times }
        };
        cycle.legs = legs.iter().map(footing).collect();
        Some(cycle)
    }

    /// The time within the clip, for any phase.
    pub fn time_at(&self, phase: f32) -> f32 {
        let (strides, last) = (self.strides as u32 as f32, self.knots.len() - 1);
        let place = wrap(phase, strides) * self.knots_a_stride;
        let knot = (place as u32 as usize).min(last - 1);
        wrap(mix(self.knots[knot], self.knots[knot + 1], place - knot as u32 as f32), self.duration)
    }

    /// The inverse of [`Self::time_at`]: from 0 up to the number of strides.
    pub fn phase_at(&self, seconds: f32) -> f32 {
        let (start, last) = (self.knots[0], self.knots.len() - 1);
        let time = start + wrap(seconds - start, self.duration);
        let knot = self.knots.partition_point(|&knot| knot <= time).clamp(1, last) - 1;
        let place = knot as u32 as f32 + (time - self.knots[knot]) / (self.knots[knot + 1] - self.knots[knot]);
        wrap(place / self.knots_a_stride, self.strides as u32 as f32)
    }

    /// The time within the clip when a leg is `progress` through its first stance, or from 1 to 2, the swing after it.
    pub fn leg_time(&self, leg: usize, progress: f32) -> f32 {
        let ([landing, lift, next], progress) = (self.legs[leg].times, hold(progress, 2.0));
        wrap(if progress < 1.0 { mix(landing, lift, progress) } else { mix(lift, next, progress - 1.0) }, self.duration)
    }
}
