//! An animation as evenly spaced poses, while it is being worked on.

use glam::{Quat, Vec3};

use super::{Animation, ClipError, Interpolation, Track};
use crate::math::{Order, Transform, rotation};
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
            false => Err(ClipError::TooLong { animation: animation.name().to_owned(), seconds }),
        };
        check(seconds * COARSEST_RATE)?;
        let times = animation.key_times();
        let intervals = intervals(animation, &times);
        check(intervals as f32)?;
        let poses = (0..=intervals).map(|frame| {
            let mut pose = skeleton.rest_pose();
            // Rounding must not leave a frame just short of its key, where a step has not yet been taken.
            let (time, slack) = (seconds * (frame as f32 / intervals as f32), ON_FRAME * seconds / intervals as f32);
            let key = times.get(times.partition_point(|&key| key < time - slack)).filter(|&&key| key <= time + slack);
            animation.sample(key.map_or(time, |key| key + 1e-4 * slack + 2.0 * f32::EPSILON * key), &mut pose);
            pose
        });
        let duration = if seconds > 0.1 / FINEST_RATE { seconds } else { 1.0 / COARSEST_RATE };
        let mut gaps: Vec<f32> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.order_with(f32::total_cmp);
        let gap = gaps.get(gaps.len() / 2).copied().filter(|&gap| gap < LONGEST_KEY).unwrap_or(0.0);
        let key = (libm::roundf(gap / duration * intervals as f32) as usize).max(1);
        Ok(Self { poses: poses.collect(), duration, key })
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

/// A change to a joint's transform, of which any share can be added to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change([Vec3; 3]);

impl Change {
    pub fn between(from: &Pose, to: &Pose, joint: usize) -> Self {
        let turn = rotation::to_vector(to.rotation(joint) * from.rotation(joint).conjugate());
        let (from, to) = (from.local(joint), to.local(joint));
        let less = |to: [f32; 3], from: [f32; 3]| Vec3::from(to) - Vec3::from(from);
        Self([less(to.translation, from.translation), turn, less(to.scale, from.scale)])
    }

    pub fn plus(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + other.0[part] * share))
    }

    pub fn add_to(&self, pose: &mut Pose, joint: usize, share: f32) {
        let ([shift, turn, growth], local) = (self.0.map(|part| part * share), pose.local(joint));
        let translation = (Vec3::from(local.translation) + shift).into();
        pose.set_local(joint, Transform { translation, scale: (Vec3::from(local.scale) + growth).into(), ..local });
        if turn != Vec3::ZERO {
            pose.set_rotation(joint, rotation::from_vector(turn) * Quat::from_array(local.rotation));
        }
    }
}
