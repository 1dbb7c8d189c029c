//! An animation as evenly spaced poses, while it is being worked on.

use super::median::median;
use super::{Animation, ClipError, Interpolation, Track};
use crate::skeleton::Pose;

/// Frames a second. Keys that lie on no even grid between these rates are sampled at the finest.
const COARSEST_RATE: f32 = 30.0;
const FINEST_RATE: f32 = 120.0;
/// A curve or a step needs frames between its keys.
const CURVED_RATE: f32 = 60.0;
/// A key within this share of a frame is on it: files round their times.
const ON_FRAME: f32 = 0.03;
/// Keys that are farther apart than this were placed by hand, and are not frames.
const LONGEST_KEY: f32 = 0.11;
/// Frames times joints: an hour of 75 joints at 30 Hz.
const MOST_TRANSFORMS: f32 = 8e6;
/// An animation that lasts no longer than this is a single pose.
const INSTANT: f32 = 0.1 / FINEST_RATE;

#[derive(Clone, Debug)]
pub(super) struct Reel {
    /// At least two.
    pub poses: Vec<Pose>,
    pub duration: f32,
    /// How many frames there are to each of the file's own.
    pub key: usize,
}

impl Reel {
    pub fn new(animation: &Animation) -> Result<Self, ClipError> {
        let (skeleton, seconds) = (animation.skeleton(), animation.duration());
        let check = |frames: f32| match frames * skeleton.len() as f32 <= MOST_TRANSFORMS {
            true => Ok(()),
            false => {
                Err(ClipError::TooLong { animation: animation.name().to_owned(), seconds, joints: skeleton.len() })
            }
        };
        check(seconds * COARSEST_RATE)?;
        let times = animation.key_times();
        let intervals = intervals(animation, &times);
        check(intervals as f32)?;
        let moments = (0..=intervals).map(|frame| {
            // Rounding must not leave a frame just short of its key, where a step has not yet been taken.
            let (time, slack) = (seconds * (frame as f32 / intervals as f32), ON_FRAME * seconds / intervals as f32);
            let key = times.get(times.partition_point(|&key| key < time - slack)).filter(|&&key| key <= time + slack);
            key.map_or(time, |key| key + 1e-4 * slack + 2.0 * f32::EPSILON * key)
        });
        let duration = if seconds > INSTANT { seconds } else { 1.0 / COARSEST_RATE };
        let gap = median(times.windows(2).map(|pair| pair[1] - pair[0]));
        let gap = if gap < LONGEST_KEY { gap } else { 0.0 };
        let key = (libm::roundf(gap / duration * intervals as f32) as usize).max(1);
        Ok(Self { poses: animation.poses(moments), duration, key })
    }

    /// A key for each frame, of whatever leaves its rest pose.
    pub fn animation(&self, name: &str) -> Result<Animation, ClipError> {
        let (skeleton, last) = (self.poses[0].skeleton(), self.intervals());
        let times = || (0..=last).map(|frame| self.duration * (frame as f32 / last as f32)).collect();
        let mut tracks = Vec::new();
        for (joint, rest) in skeleton.joints().iter().map(|joint| joint.rest).enumerate() {
            let locals = || self.poses.iter().map(|pose| pose.local(joint));
            if locals().any(|local| local.translation != rest.translation) {
                tracks.push(Track::translation(joint, times(), locals().map(|local| local.translation).collect()));
            }
            if locals().any(|local| local.rotation != rest.rotation) {
                tracks.push(Track::rotation(joint, times(), locals().map(|local| local.rotation).collect()));
            }
        }
        Animation::new(skeleton, name, tracks)
    }

    /// The index of the last frame.
    pub fn intervals(&self) -> usize {
        self.poses.len() - 1
    }

    /// Seconds from one frame to the next.
    pub fn step(&self) -> f32 {
        self.duration / self.intervals() as f32
    }

    /// Adds or drops frames, at the same rate.
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<Pose>)) {
        let step = self.step();
        change(&mut self.poses);
        self.duration = step * self.intervals() as f32;
    }
}

/// The fewest even intervals that put a frame on every key.
fn intervals(animation: &Animation, times: &[f32]) -> usize {
    let seconds = animation.duration();
    let is_curved =
        animation.tracks().iter().any(|track| track.interpolation != Interpolation::Linear && track.moves());
    let at = |rate: f32| (libm::ceilf(seconds * rate - ON_FRAME) as usize).max(1);
    let (fewest, most) = (at(if is_curved { CURVED_RATE } else { COARSEST_RATE }), at(FINEST_RATE));
    let fits = |&count: &usize| {
        let mut places = times.iter().map(|time| time / seconds * count as f32);
        seconds == 0.0 || places.all(|place| (place - libm::roundf(place)).abs() <= ON_FRAME)
    };
    (fewest..most).find(fits).unwrap_or(most)
}
