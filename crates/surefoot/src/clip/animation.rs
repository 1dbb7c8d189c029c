//! Keys as a file holds them.

use std::sync::Arc;

use super::{ClipError, Track};
use crate::math::Order;
use crate::skeleton::{Pose, Skeleton};

/// Keys that are nearer than this many seconds differ only by rounding.
const SAME_TIME: f32 = 1e-4;
const POSES_AT_ONCE: usize = 64;

/// Keyed motion of a [`Skeleton`], played exactly as glTF says. Cloning is cheap.
///
/// ```
/// use surefoot::clip::{Animation, Track};
/// use surefoot::{Joint, Skeleton, Transform};
///
/// let skeleton = Skeleton::new(vec![Joint::new("hips", None, Transform::IDENTITY)])?;
/// let rise = Track::translation(0, vec![1.0, 3.0], vec![[0.0; 3], [0.0, 1.0, 0.0]]);
/// let animation = Animation::new(&skeleton, "rise", vec![rise])?;
///
/// // Time 0 is the first key.
/// let mut pose = skeleton.rest_pose();
/// animation.sample(0.5, &mut pose);
/// assert_eq!((animation.duration(), pose.model_position(0)), (2.0, [0.0, 0.25, 0.0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    name: String,
    skeleton: Skeleton,
    tracks: Arc<[Track]>,
    /// The times of the first and last keys.
    start: f32,
    end: f32,
}

impl Animation {
    /// Checks the tracks. There may be none; of two that move the same thing, the later wins.
    pub fn new(skeleton: &Skeleton, name: impl Into<String>, tracks: Vec<Track>) -> Result<Self, ClipError> {
        let (name, count) = (name.into(), skeleton.len());
        for track in &tracks {
            let Track { joint, property, .. } = *track;
            if joint >= count {
                return Err(ClipError::JointOutOfRange { animation: name, joint, count });
            }
            if let Some(cause) = track.fault() {
                return Err(ClipError::BadTrack { animation: name, joint: skeleton.label(joint), property, cause });
            }
        }
        let times = || tracks.iter().flat_map(|track| [track.times[0], track.times[track.times.len() - 1]]);
        let (start, end) = (times().reduce(f32::min).unwrap_or(0.0), times().reduce(f32::max).unwrap_or(0.0));
        Ok(Self { name, skeleton: skeleton.clone(), tracks: tracks.into(), start, end })
    }

    /// The same animation under another name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The skeleton that it moves.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The tracks, as they were given.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Seconds from its first key to its last.
    pub fn duration(&self) -> f32 {
        self.end - self.start
    }

    /// Overwrites `pose` with the pose at `seconds` after the first key. Past either end it holds, and whatever has no
    /// track is at rest. It allocates only if `pose` was of another skeleton.
    pub fn sample(&self, seconds: f32, pose: &mut Pose) {
        pose.adopt(&self.skeleton);
        for (index, joint) in self.skeleton.joints().iter().enumerate() {
            pose.set_local(index, joint.rest);
        }
        let time = self.own_time(seconds);
        self.tracks.iter().for_each(|track| track.write(time, pose));
    }

    /// As [`Self::sample`] at each of `seconds`, which do not fall. What never moves is worked out once.
    pub(super) fn poses(&self, seconds: impl Iterator<Item = f32>) -> Vec<Pose> {
        let times: Vec<f32> = seconds.map(|seconds| self.own_time(seconds)).collect();
        let (mut still, mut moving) = (self.skeleton.rest_pose(), Vec::new());
        let mut is_written = vec![[false; 3]; self.skeleton.len()];
        for track in self.tracks.iter().rev() {
            if !std::mem::replace(&mut is_written[track.joint][track.property as usize], true) {
                if track.moves() { moving.push(track) } else { track.write(self.start, &mut still) }
            }
        }
        let mut poses = vec![still; times.len()];
        // A few poses at a time stay in the cache from one track to the next.
        for (times, poses) in times.chunks(POSES_AT_ONCE).zip(poses.chunks_mut(POSES_AT_ONCE)) {
            moving.iter().for_each(|track| track.write_all(times, poses));
        }
        poses
    }

    fn own_time(&self, seconds: f32) -> f32 {
        if seconds >= self.duration() { self.end } else { self.start + seconds }
    }

    /// Every time at which a track that moves has a key, from the first key of all, in order.
    pub(super) fn key_times(&self) -> Vec<f32> {
        // The first `known` are in order.
        let (mut times, mut known) = (Vec::<f32>::new(), 0);
        for track in self.tracks.iter().filter(|track| track.moves()) {
            // Tracks nearly always share their times, or have some of the same.
            let mut place = 0;
            for &time in &track.times {
                while place < known && times[place] < time {
                    place += 1;
                }
                if place == known || times[place] != time {
                    times.push(time);
                }
            }
            // Sorting only when their number has doubled keeps the work in bounds if no two tracks share any.
            if times.len() > 2 * known {
                times.order_with(f32::total_cmp);
                times.dedup();
                known = times.len();
            }
        }
        times.order_with(f32::total_cmp);
        times.iter_mut().for_each(|time| *time -= self.start);
        times.dedup_by(|later, time| *later - *time < SAME_TIME);
        times
    }

    /// With the span of `other`, whose first or last key may be in a track that this one lacks.
    pub(super) fn lasting_as(self, other: &Self) -> Self {
        Self { start: other.start, end: other.end, ..self }
    }
}
