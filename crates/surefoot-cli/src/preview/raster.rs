//! Clips polygons, and fills them into a depth buffer.

use std::ops::Range;

use glam::{DVec3, DVec4};

/// A triangle gains at most one corner from each plane that clips it.
const MOST_CORNERS: usize = 8;

/// A convex polygon.
#[derive(Clone, Copy, Debug)]
pub struct Polygon {
    corners: [DVec3; MOST_CORNERS],
    count: usize,
}

impl Polygon {
    pub fn new(triangle: [DVec3; 3]) -> Self {
        let mut corners = [DVec3::ZERO; MOST_CORNERS];
        corners[..3].copy_from_slice(&triangle);
        Self { corners, count: 3 }
    }

    /// The part on the positive side of a plane.
    pub fn clipped(&self, plane: DVec4) -> Self {
        let side = |corner: DVec3| plane.dot(corner.extend(1.0));
        if self.corners[..self.count].iter().all(|&corner| side(corner) >= 0.0) {
            return *self;
        }
        let mut part = Self { count: 0, ..*self };
        for (from, to) in self.edges() {
            let (near, far) = (side(from), side(to));
            let crossing = ((near >= 0.0) != (far >= 0.0)).then(|| from.lerp(to, near / (near - far)));
            for corner in (near >= 0.0).then_some(from).into_iter().chain(crossing).take(MOST_CORNERS - part.count) {
                part.corners[part.count] = corner;
                part.count += 1;
            }
        }
        part
    }

    pub fn map(mut self, change: impl Fn(DVec3) -> DVec3) -> Self {
        self.corners[..self.count].iter_mut().for_each(|corner| *corner = change(*corner));
        self
    }

    /// Calls `fill` with each row of samples that the polygon covers in a buffer of `size`: the samples' indices, the
    /// first one's z, and the change of z from one to the next. Corners are in samples, whose centres are at halves.
    pub fn scan(&self, [width, height]: [usize; 2], mut fill: impl FnMut(Range<usize>, f32, f32)) {
        let corners = &self.corners[..self.count];
        let (low, high) = corners.iter().fold((DVec3::MAX, DVec3::MIN), |(low, high), &c| (low.min(c), high.max(c)));
        let rows = sample_at(low.y, height)..sample_at(high.y, height);
        if rows.is_empty() || sample_at(low.x, width) >= sample_at(high.x, width) {
            return;
        }
        let first = corners[0];
        let normal: DVec3 = self.edges().map(|(from, to)| (from - first).cross(to - first)).sum();
        let slope = -normal.truncate() / normal.z;
        if !slope.is_finite() {
            return;
        }
        // Each edge is taken from its top, so that two polygons that share it agree on it to the last bit.
        let mut edges = [[0.0; 4]; MOST_CORNERS];
        for (edge, (from, to)) in edges.iter_mut().zip(self.edges()) {
            let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
            *edge = [top.y, bottom.y, top.x, (bottom.x - top.x) / (bottom.y - top.y)];
        }
        for row in rows {
            let y = row as f64 + 0.5;
            let crossed = edges[..self.count].iter().filter(|[top, bottom, ..]| (*top..*bottom).contains(&y));
            let crossings = crossed.map(|[top, _, x, lean]| x + (y - top) * lean);
            let (left, right) = crossings.fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)));
            let (start, end) = (sample_at(left, width), sample_at(right, width));
            if start < end {
                let z = first.z + slope.x * (start as f64 + 0.5 - first.x) + slope.y * (y - first.y);
                fill(row * width + start..row * width + end, z as f32, slope.x as f32);
            }
        }
    }

    fn edges(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        (0..self.count).map(|i| (self.corners[i], self.corners[if i + 1 < self.count { i + 1 } else { 0 }]))
    }
}

/// The first sample whose centre is past a coordinate.
fn sample_at(coordinate: f64, count: usize) -> usize {
    ((coordinate + 0.5) as usize).min(count)
}
