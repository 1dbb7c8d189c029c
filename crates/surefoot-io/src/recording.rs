//! A character's motion, frame by frame.

use glam::{Vec3, Vec4};
use surefoot::{Pose, Skeleton, Transform, WorldTransform};

use crate::document::nearest_sign;
use crate::error::{Result, refuse};
use crate::limits;

/// A channel that stays this near its rest value, as a share of that value's size, differs only by rounding.
const ROUNDING: f32 = 2e-7;

/// The keys of one joint's translation, rotation or scale. It stores none until the joint leaves its rest.
#[derive(Clone, Debug)]
pub(crate) struct Channel<const N: usize> {
    pub rest: [f32; N],
    pub keys: Vec<[f32; N]>,
}

impl<const N: usize> Channel<N> {
    fn new(rest: [f32; N]) -> Self {
        Self { rest, keys: Vec::new() }
    }

    fn last(&self) -> [f32; N] {
        self.keys.last().copied().unwrap_or(self.rest)
    }

    /// Whether it has left its rest, or does so with `key`.
    fn moves(&self, key: [f32; N]) -> bool {
        let size = self.rest.iter().fold(0.0_f32, |size, part| size.max(part.abs()));
        !self.keys.is_empty() || key.iter().zip(self.rest).any(|(key, rest)| (key - rest).abs() > size * ROUNDING)
    }

    /// Room is made for the `planned` frames at once, since growing by doubling can waste half.
    fn push(&mut self, frame: usize, planned: usize, key: [f32; N]) {
        if self.moves(key) {
            self.keys.reserve_exact(planned.saturating_sub(self.keys.len()));
            self.keys.resize(frame, self.rest);
            self.keys.push(key);
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub translation: Channel<3>,
    pub rotation: Channel<4>,
    pub scale: Channel<3>,
}

impl Track {
    pub fn is_at_rest(&self) -> bool {
        self.translation.keys.is_empty() && self.rotation.keys.is_empty() && self.scale.keys.is_empty()
    }
}

/// Roots and poses over time, for [`encode_glb`](crate::encode_glb). Joints that stay at rest take no memory.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(crate) scale: f32,
    pub(crate) times: Vec<f64>,
    pub(crate) roots: Vec<WorldTransform>,
    pub(crate) tracks: Vec<Track>,
    planned: usize,
}

impl Recording {
    /// An empty recording of a model that stands in the world at `scale` times its own size.
    pub fn new(skeleton: &Skeleton, scale: f32) -> Self {
        let tracks = skeleton.joints().iter().map(|joint| Track {
            translation: Channel::new(joint.rest.translation),
            rotation: Channel::new(joint.rest.rotation),
            scale: Channel::new(joint.rest.scale),
        });
        Self { scale, times: Vec::new(), roots: Vec::new(), tracks: tracks.collect(), planned: 0 }
    }

    /// Says how many frames will come, so that too many keys are refused at the start and not after the work.
    #[must_use]
    pub fn expecting(self, frames: usize) -> Self {
        Self { planned: frames, ..self }
    }

    /// Adds a frame. Times start at 0 or later, and must rise.
    pub fn push(&mut self, seconds: f64, mut root: WorldTransform, pose: &Pose) -> Result<()> {
        let frame = self.times.len();
        if !((seconds as f32).is_finite() && self.times.last().map_or(seconds >= 0.0, |&last| seconds > last)) {
            refuse!("a frame at {seconds} s does not come after the one before");
        }
        if pose.locals().len() != self.tracks.len() {
            refuse!("a pose has {} joints, but the recording has {}", pose.locals().len(), self.tracks.len());
        }
        let is_placed =
            Vec3::from(root.position.map(|part| part as f32)).is_finite() && Vec4::from(root.rotation).is_finite();
        if !is_placed || !pose.locals().all(|local| local.is_finite()) {
            refuse!("the frame at {seconds} s is not finite");
        }
        if let Some(last) = self.roots.last() {
            root.rotation = nearest_sign(root.rotation, last.rotation);
        }
        let rotation = |track: &Track, local: &Transform| nearest_sign(local.rotation, track.rotation.last());
        let moving = self.tracks.iter().zip(pose.locals()).flat_map(|(track, local)| {
            let turns = track.rotation.moves(rotation(track, &local));
            [track.translation.moves(local.translation), turns, track.scale.moves(local.scale)]
        });
        let keys = moving.filter(|&moves| moves).count().saturating_mul(self.planned.max(frame + 1));
        limits::check(keys, limits::KEYS, "keys (frames times moving joints)")?;
        self.times.push(seconds);
        self.roots.push(root);
        for (track, local) in self.tracks.iter_mut().zip(pose.locals()) {
            track.translation.push(frame, self.planned, local.translation);
            track.rotation.push(frame, self.planned, rotation(track, &local));
            track.scale.push(frame, self.planned, local.scale);
        }
        Ok(())
    }
}
