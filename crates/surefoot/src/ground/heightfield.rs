//! A grid of heights as ground.

use std::fmt;
use std::ops::RangeInclusive;

use glam::DVec3;

use super::sweep::Sweep;
use super::{Ground, GroundError, Hit, Probe};
use crate::math::is_in_world;

/// Terrain as heights along +Y, on a grid in X and Z. For another up, turn it in a [`Group`](super::Group).
///
/// Each cell is two triangles, split from its corner of least X and Z to the opposite one. They have two sides, and no
/// ray slips between them. Outside the grid there is no ground.
///
/// ```
/// use surefoot::ground::{Heightfield, Trace};
///
/// let ramp = Heightfield::new([0.0; 3], [1.0, 1.0], 2, &[0.0, 0.0, 0.5, 0.5])?;
/// let hit = Trace::ray().cast(&ramp, [0.25, 0.0, 0.5]).unwrap();
/// assert!((hit.point[1] - 0.25).abs() < 1e-9);
/// # Ok::<(), surefoot::ground::GroundError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Heightfield {
    origin: DVec3,
    spacing: [f64; 2],
    /// The number of heights along X and along Z.
    size: [usize; 2],
    heights: Vec<f32>,
    low: DVec3,
    high: DVec3,
}

impl Heightfield {
    /// `heights` is row after row, each of `columns` heights above `origin`. The first lies at `origin`; a row runs
    /// along +X, and rows follow along +Z. `spacing` is the distance between heights in X and in Z.
    pub fn new(origin: [f64; 3], spacing: [f64; 2], columns: usize, heights: &[f32]) -> Result<Self, GroundError> {
        let count = heights.len();
        if columns < 2 || count / columns < 2 || !count.is_multiple_of(columns) {
            return Err(GroundError::BadGrid { count, columns });
        }
        if !spacing.iter().all(|step| step.is_finite() && *step > 0.0) {
            return Err(GroundError::BadSpacing { spacing });
        }
        let (origin, size, heights) = (origin.into(), [columns, count / columns], heights.to_vec());
        let mut field = Self { origin, spacing, size, heights, low: DVec3::MAX, high: DVec3::MIN };
        for point in 0..count {
            let position = field.point(point % columns, point / columns);
            if !is_in_world(position) {
                return Err(GroundError::BadPoint { point, position: position.into() });
            }
            (field.low, field.high) = (field.low.min(position), field.high.max(position));
        }
        Ok(field)
    }

    fn point(&self, column: usize, row: usize) -> DVec3 {
        let height = self.heights[row * self.size[0] + column];
        self.origin + DVec3::new(column as f64 * self.spacing[0], height.into(), row as f64 * self.spacing[1])
    }

    fn row_z(&self, row: usize) -> f64 {
        self.origin.z + row as f64 * self.spacing[1]
    }

    /// The columns (`side` 0) or rows (`side` 1) of cells that a stretch of the probe passes over.
    fn cells(&self, sweep: &Sweep, span: [f64; 2], side: usize) -> RangeInclusive<usize> {
        let [from, to] = span.map(|travel| (sweep.at(travel) - self.origin)[2 * side]);
        let cell = |offset: f64| ((offset / self.spacing[side]) as usize).min(self.size[side] - 2);
        cell(from.min(to) - sweep.margin())..=cell(from.max(to) + sweep.margin())
    }
}

impl Ground for Heightfield {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let sweep = Sweep::new(probe)?;
        let rows = self.cells(&sweep, sweep.span(self.low, self.high)?, 1);
        let (first, last) = rows.clone().into_inner();
        // Rows are taken in the order in which they are met, so that those beyond the first touch are left out.
        for row in rows.map(|row| if sweep.direction().z < 0.0 { first + last - row } else { row }) {
            let (low, high) = (self.low.with_z(self.row_z(row)), self.high.with_z(self.row_z(row + 1)));
            let Some(span) = sweep.span(low, high) else { if sweep.hit().is_some() { break } else { continue } };
            let lowest = sweep.at(span[usize::from(sweep.direction().y < 0.0)]).y - sweep.margin() - self.origin.y;
            let reaches = |at: usize| self.heights[at..at + 2].iter().any(|&height| f64::from(height) >= lowest);
            let starts = [row, row + 1].map(|row| row * self.size[0]);
            for column in self.cells(&sweep, span, 0) {
                if reaches(starts[0] + column) || reaches(starts[1] + column) {
                    let (near, far) = (self.point(column, row), self.point(column + 1, row + 1));
                    sweep.test([near, far, self.point(column + 1, row)]);
                    sweep.test([near, self.point(column, row + 1), far]);
                }
            }
        }
        sweep.hit()
    }
}

impl fmt::Debug for Heightfield {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Heightfield");
        fields.field("origin", &self.origin).field("spacing", &self.spacing).field("size", &self.size);
        fields.finish_non_exhaustive()
    }
}
