//! The ground along the path of the body, blurred. It carries the hips, whatever the root and the feet are doing.

use glam::Vec3;

use crate::math::{Incline, level};
use crate::motion::{Sensor, Shift};

/// Ground counts for less with distance, and for nothing this far along the path.
const BLUR_RADIUS: f32 = 0.5;
/// Well under half a tread, so that stairs blur into a ramp.
const SPACING: f32 = 0.115;
const SAMPLES: usize = 12;
/// Probes fall this far to either side in turn, so the edge of a tread is blurred whichever way the path meets it.
const ASIDE: f32 = 0.13;
/// The path is probed afresh after a turn with a cosine under this.
const SAME_WAY: f32 = 0.9;

/// Each point is probed once, as the body comes near it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    /// A ring, in order along the path.
    points: [Vec3; SAMPLES],
    newest: usize,
    /// Zero until it has been probed.
    way: Vec3,
}

impl Track {
    pub fn stay_behind(&mut self, travel: Vec3) {
        if self.way != Vec3::ZERO {
            self.points.iter_mut().for_each(|point| *point -= travel);
        }
    }

    pub fn shift(&mut self, shift: &Shift) {
        self.points = self.points.map(|point| shift.point(point));
    }

    pub fn forget(&mut self) {
        self.way = Vec3::ZERO;
    }

    /// The ground `ahead` of a `place` that goes the unit `way`. Its height there is about that of `place`.
    pub fn follow(&mut self, sensor: &Sensor<'_>, place: Vec3, way: Vec3, ahead: f32) -> Incline {
        let along = |point: Vec3| level(point - place).dot(way);
        if self.way.dot(way) < SAME_WAY || along(self.points[self.newest]) < 0.0 {
            self.start(sensor, place, way);
        }
        while along(self.points[self.newest]) + SPACING < ahead + BLUR_RADIUS {
            let last = self.points[self.newest];
            self.newest = (self.newest + 1) % SAMPLES;
            (self.points[self.newest], self.way) =
                (felt(sensor, (place + way * (along(last) + SPACING) + aside(way, self.newest)).with_y(last.y)), way);
        }
        self.fit(level(place) + way * ahead, way)
    }

    /// The plane that fits the points near `centre` best.
    fn fit(&self, centre: Vec3, way: Vec3) -> Incline {
        let left = Vec3::Y.cross(way);
        // Each point is along the way, up, and to the left.
        let (mut total, mut sum, mut by_along, mut by_left) = (1e-6, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        for point in self.points {
            let point = Vec3::new((point - centre).dot(way), point.y, (point - centre).dot(left));
            let weight = (1.0 - point.x * point.x / (BLUR_RADIUS * BLUR_RADIUS)).max(0.0).powi(2);
            (total, sum) = (total + weight, sum + point * weight);
            (by_along, by_left) = (by_along + point * (weight * point.x), by_left + point * (weight * point.z));
        }
        let mean = sum / total;
        let (by_along, by_left) = (by_along / total - mean * mean.x, by_left / total - mean * mean.z);
        let slope = by_along.y / by_along.x.max(1e-3);
        let bank = (by_left.y - slope * by_left.x) / by_left.z.max(ASIDE * ASIDE);
        let gradient = way * slope + left * bank;
        Incline { height: mean.y - slope * mean.x - bank * mean.z - gradient.dot(centre), gradient }
    }

    /// Probes backward from `place`.
    fn start(&mut self, sensor: &Sensor<'_>, place: Vec3, way: Vec3) {
        let mut point = place + way * SPACING;
        for (count, (index, slot)) in self.points.iter_mut().enumerate().rev().enumerate() {
            point -= way * SPACING;
            *slot = point + aside(way, index);
            if count as f32 * SPACING < BLUR_RADIUS {
                *slot = felt(sensor, *slot);
                point.y = slot.y;
            }
        }
        (self.newest, self.way) = (SAMPLES - 1, way);
    }
}

fn aside(way: Vec3, index: usize) -> Vec3 {
    Vec3::Y.cross(way) * if index.is_multiple_of(2) { ASIDE } else { -ASIDE }
}

/// The ground at a point. Over a gap, and at a wall or a ledge, the path is taken to go on at the height that it had.
fn felt(sensor: &Sensor<'_>, point: Vec3) -> Vec3 {
    let ground = sensor.ground_at(point);
    let ground =
        ground.filter(|ground| sensor.is_walkable(ground) && ground.point.y > point.y - sensor.tuning.max_drop);
    ground.map_or(point, |ground| ground.point)
}
