//! The treads along the line of one stride, so that a foot which feels its way over them need not probe again.

use glam::Vec3;

use super::profile::Profile;
use crate::math::level;
use crate::motion::Sensor;

const MAX_EDGES: usize = 8;
/// A tread is level within this, and the line is trusted this far to either side.
const LEVEL: f32 = 0.012;
const MAX_ASIDE: f32 = 0.16;
/// It is probed this far beyond either foothold.
const BEYOND: f32 = 0.35;

/// Places are from where the foot lifted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Treads {
    way: Vec3,
    length: f32,
    /// Where each begins, and its height.
    treads: [(f32, f32); MAX_EDGES + 1],
    count: usize,
}

impl Treads {
    /// None unless the ground from `from` to `to` is a few level treads.
    pub fn scan(sensor: &Sensor<'_>, from: Vec3, to: Vec3, half_width: f32) -> Option<Self> {
        let (way, length) = level(to - from).normalize_and_length();
        let profile = Profile::scan(sensor, from, way, (-BEYOND, length + BEYOND), half_width);
        let mut found = Self { way, length, ..Self::default() };
        // What is behind may be too far below the root to be stood on.
        for tread in profile.points().chunk_by(|_, next| !next.after_edge).skip_while(|tread| !tread[0].standable) {
            let is_level = tread.iter().all(|point| point.standable && (point.height - tread[0].height).abs() < LEVEL);
            *found.treads.get_mut(found.count).filter(|_| is_level)? = (tread[0].along, tread[0].height - from.y);
            found.count += 1;
        }
        Some(found)
    }

    /// None off the line.
    pub fn height_at(&self, place: Vec3) -> Option<f32> {
        let along = place.dot(self.way);
        let is_on_line = (level(place) - self.way * along).length() < MAX_ASIDE && along < self.length + BEYOND;
        self.treads[..self.count].iter().rfind(|tread| tread.0 <= along).filter(|_| is_on_line).map(|tread| tread.1)
    }
}
