//! Finds the bind pose or T pose that exporters and converters leave on the first or last key.

use super::likeness::Likeness;
use super::reel::Reel;
use crate::rig::Figure;

/// A key is stray if the joints leap from it this many times as far as on any of the next few keys.
const LEAP: f32 = 8.0;
/// Less will do if the key is the rest pose, since a run moves a long way on every key.
const LEAP_FROM_REST: f32 = 2.0;
const NEXT_KEYS: usize = 4;
/// A shorter leap is a twitch, and a pose that is nearer than this to the rest pose is that pose.
const MIN_LEAP: f32 = 0.05;
const AT_REST: f32 = 0.02;

/// Drops such keys. If there were any, it gives the seconds dropped from the start.
pub(super) fn drop_keys(reel: &mut Reel, figure: &Figure) -> Option<f32> {
    let (key, last) = (reel.key, reel.intervals());
    if last < (NEXT_KEYS + 2) * key {
        return None;
    }
    let is_stray = |frame: &dyn Fn(usize) -> usize| {
        let mut poses = vec![figure.rest()];
        poses.extend((0..=NEXT_KEYS + 1).map(|index| reel.poses[frame(index * key)].clone()));
        let likeness = Likeness::new(&poses, figure);
        let usual = (2..likeness.last()).map(|index| likeness.distance(index, index + 1)).fold(0.0, f32::max);
        let times = if likeness.distance(0, 1) < AT_REST { LEAP_FROM_REST } else { LEAP };
        likeness.distance(1, 2) > MIN_LEAP.max(times * usual)
    };
    let start = if is_stray(&|frames| frames) { key } else { 0 };
    let end = if is_stray(&|frames| last - frames) { last - key } else { last };
    (end - start < last).then(|| {
        reel.edit(|poses| *poses = poses[start..=end].to_vec());
        start as f32 * reel.step()
    })
}
