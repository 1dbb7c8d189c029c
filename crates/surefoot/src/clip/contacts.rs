//! When one foot of a clip is on the ground.

use std::ops::Range;

use super::timeline::{Timeline, wrap};
use crate::math::Order;

/// A foot at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    pub planted: bool,
    /// Seconds since `planted` last changed and until it next does, or infinite if it never does.
    pub since: f32,
    pub until: f32,
}

/// From each landing to its lift, in order and apart. In a loop each landing is within the duration.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Contacts(pub Vec<Range<f32>>);

impl Contacts {
    /// Takes spans in any order. Those that touch are joined, and an end that is no change is made infinite.
    pub fn new(timeline: &Timeline, spans: impl IntoIterator<Item = Range<f32>>) -> Self {
        let Timeline { duration, looping } = *timeline;
        let placed = spans.into_iter().map(|Range { start, end }| match looping {
            true if end - start >= duration => 0.0..duration,
            true => wrap(start, duration)..wrap(start, duration) + (end - start),
            false => {
                let end = if end < duration { end } else { f32::INFINITY };
                if start > 0.0 { start..end } else { f32::NEG_INFINITY..end }
            }
        });
        let mut placed: Vec<Range<f32>> = placed.collect();
        placed.order_by(|each| each.start);
        let mut spans: Vec<Range<f32>> = Vec::new();
        for span in placed {
            match spans.last_mut() {
                Some(before) if span.start <= before.end => before.end = before.end.max(span.end),
                _ => spans.push(span),
            }
        }
        while looping && spans.last().is_some_and(|last| last.end >= spans[0].start + duration) {
            let first = spans.remove(0);
            match spans.last_mut() {
                Some(last) => last.end = last.end.max(first.end + duration),
                None => return Self(vec![f32::NEG_INFINITY..f32::INFINITY; 1]),
            }
        }
        Self(spans)
    }

    pub fn at(&self, timeline: &Timeline, seconds: f32) -> Contact {
        let seconds = timeline.within(seconds);
        let lap = if timeline.looping { timeline.duration } else { f32::INFINITY };
        let next = self.0.partition_point(|span| span.start <= seconds);
        let before = match (next.checked_sub(1), self.0.last()) {
            (Some(index), _) => self.0[index].clone(),
            (None, Some(last)) if timeline.looping => last.start - lap..last.end - lap,
            (None, _) => f32::NEG_INFINITY..f32::NEG_INFINITY,
        };
        if seconds < before.end {
            return Contact { planted: true, since: seconds - before.start, until: before.end - seconds };
        }
        let next_lap = || self.0.first().filter(|_| timeline.looping).map_or(f32::INFINITY, |first| first.start + lap);
        let landing = self.0.get(next).map_or_else(next_lap, |span| span.start);
        Contact { planted: false, since: seconds - before.end, until: landing - seconds }
    }

    pub fn reversed(&self, timeline: &Timeline) -> Self {
        Self::new(timeline, self.0.iter().map(|span| timeline.duration - span.end..timeline.duration - span.start))
    }
}
