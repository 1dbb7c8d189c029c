//! A sole that faces down stairs, and is too long for a tread, lies across two nosings as on a ramp.

use glam::Vec3;

use super::{Cell, DEPTH_HALVINGS, Level, Patch, level_of, limited};
use crate::feet::foothold::{Foothold, Overhang, Overhangs};
use crate::feet::profile::find_edge;
use crate::gait::Spot;
use crate::math::rise;
use crate::motion::Sensor;

/// It reaches at least this far past each nosing.
pub(crate) const BRIDGE_LAP: f32 = 0.03;

impl Patch<'_> {
    /// The foothold of a sole whose heel is over the stair above, and whose tip is over the one below.
    pub(super) fn bridge(&self, sensor: &Sensor<'_>) -> Option<Foothold> {
        let heel = &self.cells()[..self.columns];
        let upper = |cell: &Cell| cell.sample.filter(|sample| cell.level == Level::Wall && sensor.is_walkable(sample));
        let tops = [upper(&heel[0])?, upper(&heel[self.columns - 1])?];
        let lower = self.brinks(sensor, self.rows - 1)?.map(|brink| brink.edge.with_y(brink.last_floor.y));
        let upper = [0, 1].map(|side| {
            let is_top = |sample| level_of(sensor, &tops[side], sample) == Level::Floor;
            let (inside, outside) = find_edge(sensor, tops[side].point, lower[side], DEPTH_HALVINGS, is_top);
            inside.midpoint(outside).with_y(tops[side].point.y)
        });
        let along = lower[0].midpoint(lower[1]) - upper[0].midpoint(upper[1]);
        let normal = along.cross(upper[1] - upper[0] + lower[1] - lower[0]).normalize_or(Vec3::Y);
        let is_easy = limited(sensor, normal, self.turn).abs_diff_eq(normal, 1e-3);
        let height_for = |point: &Vec3| point.y - rise(normal, point - self.spot.position);
        let position = self.spot.position.with_y(upper.iter().chain(&lower).map(height_for).fold(f32::MIN, f32::max));
        let length = (self.shape.rocker.tip - (lower[0].midpoint(lower[1]) - position).length()).max(0.0);
        (is_easy && along.length() < 2.0 * self.shape.half_size().y - BRIDGE_LAP).then(|| Foothold {
            spot: Spot { position, ..self.spot },
            normal,
            surface: Some(sensor.surface(self.floor.surface)),
            overhangs: Overhangs {
                tip: Overhang { length, gap: -along.y * (1.0 - length / along.length()).max(0.0) },
                heel: Overhang::default(),
                bridges: true,
            },
        })
    }
}
