//! Resamples a bake at the moments that will be drawn.

use glam::{DVec3, Quat, Vec3};
use surefoot::{Pose, Transform, WorldTransform};
use surefoot_scenes::RouteFrame;

/// Seconds within which a frame falls on a moment, but for rounding.
const SAME_TIME: f64 = 1e-9;

/// The character at one moment.
#[derive(Clone, Debug)]
pub struct Shot {
    pub time: f64,
    pub root: WorldTransform,
    pub yaw: f32,
    pub pose: Pose,
    /// Counts teleports. The camera cuts between takes.
    pub take: usize,
}

pub struct Film {
    times: Vec<f64>,
    shots: Vec<Shot>,
    latest: Option<Shot>,
}

impl Film {
    /// `times` are in order.
    pub fn new(times: Vec<f64>) -> Self {
        Self { times, shots: Vec::new(), latest: None }
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn record(&mut self, frame: &RouteFrame, root: WorldTransform, pose: &Pose) {
        let take = self.latest.as_ref().map_or(0, |latest| latest.take + usize::from(frame.teleport));
        let now = Shot { time: frame.time, root, yaw: frame.yaw, pose: pose.clone(), take };
        while let Some(&time) = self.times.get(self.shots.len()).filter(|&&time| time <= now.time + SAME_TIME) {
            self.shots.push(match &self.latest {
                Some(before) if time < now.time - SAME_TIME && before.take == take => before.toward(&now, time),
                Some(before) if time < now.time - SAME_TIME => Shot { time, ..before.clone() },
                _ => now.clone(),
            });
        }
        self.latest = Some(now);
    }
}

impl Shot {
    fn toward(&self, next: &Self, time: f64) -> Self {
        let share = (time - self.time) / (next.time - self.time);
        let turn = |from, to| Quat::from_array(from).lerp(Quat::from_array(to), share as f32).to_array();
        let mix = |from, to| Vec3::from_array(from).lerp(Vec3::from_array(to), share as f32).to_array();
        let mut pose = self.pose.clone();
        for (joint, (from, to)) in self.pose.locals().zip(next.pose.locals()).enumerate() {
            let (translation, scale) = (mix(from.translation, to.translation), mix(from.scale, to.scale));
            pose.set_local(joint, Transform { translation, rotation: turn(from.rotation, to.rotation), scale });
        }
        let position = DVec3::from(self.root.position).lerp(next.root.position.into(), share).into();
        let root = WorldTransform { position, rotation: turn(self.root.rotation, next.root.rotation) };
        Self { time, root, pose, ..*self }
    }
}
