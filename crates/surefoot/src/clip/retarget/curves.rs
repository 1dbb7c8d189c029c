//! Smooths a value that is given for each frame of a clip.

use glam::Vec2;

use crate::clip::extract::window;
use crate::clip::timeline::Timeline;

/// Frames at which there is no value count for this much, as 0, so that the trend fades where none is near.
const UNKNOWN: f32 = 0.002;

/// The mean of the values within `seconds` of each frame.
pub(super) fn trend(values: &[Option<f32>], seconds: f32, timeline: Timeline) -> Vec<f32> {
    let reach = reach(values.len(), seconds, timeline);
    let counted = |value: &Option<f32>| value.map_or(Vec2::new(0.0, UNKNOWN), |value| Vec2::new(value, 1.0));
    let (weights, values): (_, Vec<Vec2>) = (window(reach), padded(values, reach, timeline).map(counted).collect());
    let mean = |near: &[Vec2]| {
        let sums: Vec2 = near.iter().zip(&weights).map(|(value, weight)| *value * *weight).sum();
        sums.x / sums.y
    };
    values.windows(weights.len()).map(mean).collect()
}

/// A smooth curve that is nowhere less than `values`, which are not negative.
pub(super) fn over(values: &[f32], seconds: f32, timeline: Timeline) -> Vec<f32> {
    let reach = reach(values.len(), seconds, timeline);
    let values: Vec<f32> = padded(values, reach, timeline).copied().collect();
    let most = values.windows(2 * reach + 1).map(|near| near.iter().copied().reduce(f32::max));
    trend(&most.collect::<Vec<_>>(), seconds, timeline)
}

/// How many of a clip's `frames` lie within `seconds` after one.
fn reach(frames: usize, seconds: f32, timeline: Timeline) -> usize {
    ((seconds / timeline.duration * (frames - 1) as f32) as usize).min(frames - 1)
}

/// The values with `reach` more at either end: a loop goes round, and any other clip holds its ends.
fn padded<T>(values: &[T], reach: usize, timeline: Timeline) -> impl Iterator<Item = &T> {
    let (last, reach) = (values.len() as isize - 1, reach as isize);
    let within = move |frame: isize| if timeline.looping { frame.rem_euclid(last) } else { frame.clamp(0, last) };
    (-reach..=last + reach).map(move |frame| &values[within(frame) as usize])
}
