//! Smooths a value that is given for each frame of a clip.

use std::f32::consts::PI;

use crate::clip::timeline::Timeline;

/// Frames at which there is no value count for this much, as 0, so that the trend fades where none is near.
const UNKNOWN: f32 = 0.002;

/// The mean of the values within `seconds` of each frame.
pub(super) fn trend(values: &[Option<f32>], seconds: f32, timeline: Timeline) -> Vec<f32> {
    let mean = |frame: usize| {
        let (mut sum, mut total) = (0.0, 0.0);
        for (near, weight) in around(frame, values.len(), seconds, timeline) {
            sum += weight * values[near].unwrap_or(0.0);
            total += weight * if values[near].is_some() { 1.0 } else { UNKNOWN };
        }
        sum / total
    };
    (0..values.len()).map(mean).collect()
}

/// A smooth curve that is nowhere less than `values`, which are not negative.
pub(super) fn over(values: &[f32], seconds: f32, timeline: Timeline) -> Vec<f32> {
    let most =
        |frame: usize| around(frame, values.len(), seconds, timeline).map(|(near, _)| values[near]).reduce(f32::max);
    trend(&(0..values.len()).map(most).collect::<Vec<_>>(), seconds, timeline)
}

/// The frames within `seconds` of one, each with a weight that falls to nothing beyond them.
fn around(frame: usize, frames: usize, seconds: f32, timeline: Timeline) -> impl Iterator<Item = (usize, f32)> {
    let last = frames as isize - 1;
    let reach = ((seconds / timeline.duration * last as f32) as isize).min(last);
    (-reach..=reach).map(move |by| {
        let near = frame as isize + by;
        let near = if timeline.looping { near.rem_euclid(last) } else { near.clamp(0, last) };
        (near as usize, 1.0 + libm::cosf(PI * by as f32 / (reach + 1) as f32))
    })
}
