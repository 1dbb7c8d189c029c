//! The ground along the path of the body, blurred. It carries the hips, whatever the root and the feet are doing.

use glam::Vec3;
use wide::f32x4;

use crate::math::{Incline, level};
use crate::motion::{Sensor, Shift};
use crate::skeleton::block::{gather, scatter, zip};
use crate::skeleton::{LANES, Lanes};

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
    points: [Lanes<3>; SAMPLES / LANES],
    newest: usize,
    /// Zero until it has been probed.
    way: Vec3,
}

impl Track {
    pub fn stay_behind(&mut self, travel: Vec3) {
        if self.way != Vec3::ZERO {
            for [x, y, z] in &mut self.points {
                (*x, *y, *z) = (*x - travel.x, *y - travel.y, *z - travel.z);
            }
        }
    }

    pub fn shift(&mut self, shift: &Shift) {
        (0..SAMPLES).for_each(|index| self.set(index, shift.point(self.point(index))));
    }

    #[inline(always)]
    fn point(&self, index: usize) -> Vec3 {
        gather(&self.points[index / LANES], index % LANES).into()
    }

    fn set(&mut self, index: usize, point: Vec3) {
        scatter(&mut self.points[index / LANES], index % LANES, point.into());
    }

    pub fn forget(&mut self) {
        self.way = Vec3::ZERO;
    }

    /// The ground `ahead` of a `place` that goes the unit `way`. Its height there is about that of `place`.
    pub fn follow(&mut self, sensor: &Sensor<'_>, place: Vec3, way: Vec3, ahead: f32) -> Incline {
        let along = |point: Vec3| level(point - place).dot(way);
        if self.way.dot(way) < SAME_WAY || along(self.point(self.newest)) < 0.0 {
            self.start(sensor, place, way);
        }
        let mut last = self.point(self.newest);
        while along(last) + SPACING < ahead + BLUR_RADIUS {
            self.newest = (self.newest + 1) % SAMPLES;
            last = felt(sensor, (place + way * (along(last) + SPACING) + aside(way, self.newest)).with_y(last.y));
            self.set(self.newest, last);
            self.way = way;
        }
        self.fit(level(place) + way * ahead, way)
    }

    /// The plane that fits the points near `centre` best.
    fn fit(&self, centre: Vec3, way: Vec3) -> Incline {
        let left = Vec3::Y.cross(way);
        let mut sums = [f32x4::ZERO; 9];
        for [x, up, z] in self.points {
            let (x, z) = (x - centre.x, z - centre.z);
            let (along, aside) = (x * way.x + z * way.z, x * left.x + z * left.z);
            let weight = (1.0 - along * along * (BLUR_RADIUS * BLUR_RADIUS).recip()).fast_max(f32x4::ZERO);
            let weight = weight * weight;
            let (by_along, by_aside) = (weight * along, weight * aside);
            let terms = [
                weight,
                by_along,
                weight * up,
                by_aside,
                by_along * along,
                by_along * up,
                by_aside * along,
                by_aside * up,
                by_aside * aside,
            ];
            sums = zip(&sums, &terms, |sum, term| sum + term);
        }
        // Lanes are added in a fixed order, so that every platform rounds alike.
        let added =
            |rows: [f32x4; 4]| f32x4::transpose(rows).into_iter().reduce(|sum, lane| sum + lane).unwrap_or_default();
        let [total, along, up, aside, along_along, along_up, aside_along, aside_up, aside_aside] = sums;
        let total = total.to_array().iter().sum::<f32>() + 1e-6;
        let [along, up, aside, along_along] = (added([along, up, aside, along_along]) / total).to_array();
        let [along_up, aside_along, aside_up, aside_aside] =
            (added([along_up, aside_along, aside_up, aside_aside]) / total).to_array();
        let slope = (along_up - up * along) / (along_along - along * along).max(1e-3);
        let bank = (aside_up - up * aside - slope * (aside_along - along * aside))
            / (aside_aside - aside * aside).max(ASIDE * ASIDE);
        let gradient = way * slope + left * bank;
        Incline { height: up - slope * along - bank * aside - gradient.dot(centre), gradient }
    }

    /// Probes backward from `place`.
    #[inline(never)]
    fn start(&mut self, sensor: &Sensor<'_>, place: Vec3, way: Vec3) {
        let mut point = place + way * SPACING;
        for (count, index) in (0..SAMPLES).rev().enumerate() {
            point -= way * SPACING;
            let mut found = point + aside(way, index);
            if count as f32 * SPACING < BLUR_RADIUS {
                found = felt(sensor, found);
                point.y = found.y;
            }
            self.set(index, found);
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
