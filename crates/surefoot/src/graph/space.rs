//! The weights of the points of a blend space.

use glam::Vec2;

use super::error::{GraphError, Result};
use crate::math::Order;

const TURN: f32 = 360.0;
/// Degrees that count for as much as the whole range of the other axis.
const DEGREES_A_UNIT: f32 = 90.0;
/// The hips can turn toward a travel that is nearly this many degrees from forward; beyond it a body goes backward.
const BACKING: f32 = 110.0;

/// The same angle in degrees, from -180 to 180.
pub(super) fn wrapped(degrees: f32) -> f32 {
    if degrees.abs() <= 0.5 * TURN { degrees } else { libm::remainderf(degrees, TURN) }
}

fn refuse_twins(count: usize, are_twins: impl Fn(usize, usize) -> bool) -> Result<()> {
    match (0..count).flat_map(|b| (0..b).map(move |a| (a, b))).find(|&(a, b)| are_twins(a, b)) {
        Some((a, b)) => Err(GraphError::new(format_args!("points {} and {} are in the same place", a + 1, b + 1))),
        None if count == 0 => Err(GraphError::new("it needs at least one point")),
        None => Ok(()),
    }
}

/// Points along one axis.
#[derive(Debug)]
pub(super) struct Line {
    /// Each point's place and index, in the order of their places.
    points: Vec<(f32, usize)>,
    wraps: bool,
}

/// The points either side of a place.
struct Gap {
    points: [usize; 2],
    start: f32,
    width: f32,
    /// How far across the place is, from 0 to 1.
    share: f32,
}

impl Line {
    pub fn new(places: impl Iterator<Item = f32>, wraps: bool) -> Result<Self> {
        let mut points: Vec<_> = places.map(|at| if wraps { wrapped(at) } else { at }).zip(0..).collect();
        refuse_twins(points.len(), |a, b| {
            let apart = points[a].0 - points[b].0;
            (if wraps { wrapped(apart) } else { apart }).abs() < 1e-6
        })?;
        points.order_by(|each| each.0);
        Ok(Self { points, wraps })
    }

    /// Adds to `weights`, which start at 0.
    pub fn weigh(&self, at: f32, weights: &mut [f32]) {
        let gap = self.gap(at);
        weights[gap.points[0]] += 1.0 - gap.share;
        weights[gap.points[1]] += gap.share;
    }

    /// As [`Self::weigh`], but across a gap that is over `widest` it chooses one side, by the angle `held`.
    pub fn weigh_or_choose(&self, at: f32, held: f32, widest: f32, weights: &mut [f32]) {
        let gap = self.gap(at);
        if gap.width <= widest {
            return self.weigh(at, weights);
        }
        let from_start = |angle: f32| 0.5 * gap.width + wrapped(angle - gap.start - 0.5 * gap.width);
        let is_well_inside = |border: &f32| (0.15..0.85).contains(&(border / gap.width));
        let mut borders = [BACKING, -BACKING].map(from_start).into_iter().filter(is_well_inside);
        let border = borders.next().filter(|_| borders.next().is_none()).unwrap_or(0.5 * gap.width);
        weights[gap.points[usize::from(from_start(held) > border)]] += 1.0;
    }

    fn gap(&self, at: f32) -> Gap {
        let (at, last) = (if self.wraps { wrapped(at) } else { at }, self.points.len() - 1);
        let above = self.points.partition_point(|point| point.0 <= at);
        let (mut low, mut high) = (self.points[above.saturating_sub(1)], self.points[above.min(last)]);
        if self.wraps && above == 0 {
            low = (self.points[last].0 - TURN, self.points[last].1);
        } else if self.wraps && above > last {
            high = (self.points[0].0 + TURN, self.points[0].1);
        }
        let width = high.0 - low.0;
        let share = if width > 0.0 { ((at - low.0) / width).clamp(0.0, 1.0) } else { 0.0 };
        Gap { points: [low.1, high.1], start: low.0, width, share }
    }
}

/// Points anywhere over two axes, weighed by Johansen's gradient bands: a point fades toward each of the others.
#[derive(Debug)]
pub(super) struct Plane {
    /// Divided by `unit`.
    points: Vec<Vec2>,
    unit: Vec2,
    bounds: [Vec2; 2],
    wraps: bool,
    /// The point that has no direction.
    hub: Option<usize>,
}

impl Plane {
    pub fn new(places: &[Vec2], wraps: bool) -> Result<Self> {
        let least = places.iter().fold(Vec2::MAX, |least, &at| least.min(at));
        let most = places.iter().fold(Vec2::MIN, |most, &at| most.max(at));
        let range = Vec2::select((most - least).cmpgt(Vec2::splat(1e-6)), most - least, Vec2::ONE);
        let unit = if wraps { range.with_x(DEGREES_A_UNIT) } else { range };
        let mut still = (0..places.len()).filter(|&index| wraps && least.y == 0.0 && places[index].y == 0.0);
        let hub = still.next().filter(|_| still.next().is_none());
        let points = places.iter().map(|&at| at / unit).collect();
        let plane = Self { points, unit, bounds: [least, most], wraps, hub };
        refuse_twins(places.len(), |a, b| plane.between(plane.points[a], plane.points[b]).length() < 1e-6)?;
        Ok(plane)
    }

    pub fn weigh(&self, at: Vec2, weights: &mut [f32]) {
        let inside = at.clamp(self.bounds[0], self.bounds[1]);
        let at = (if self.wraps { inside.with_x(at.x) } else { inside }) / self.unit;
        for (index, weight) in weights.iter_mut().enumerate() {
            let away = self.between(self.points[index], at);
            *weight = self.band(index, away);
            if self.wraps && self.hub != Some(index) {
                *weight += self.band(index, Self::other_way(away));
            }
        }
        // The nearest point always has at least a half.
        let total: f32 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
    }

    /// The influence of a point at the offset `away` from it.
    fn band(&self, index: usize, away: Vec2) -> f32 {
        let fade = |toward: Vec2| if toward == Vec2::ZERO { 1.0 } else { 1.0 - away.dot(toward) / toward.dot(toward) };
        let mut influence = 1.0_f32;
        for (other, &point) in self.points.iter().enumerate() {
            let toward = self.between(self.points[index], point);
            influence = influence.min(match self.hub {
                Some(hub) if hub == index || hub == other => fade(toward.with_x(0.0)),
                _ if self.wraps => fade(toward).min(fade(Self::other_way(toward))).min(Self::lap(away)),
                _ => fade(toward),
            });
        }
        influence.max(0.0)
    }

    fn between(&self, from: Vec2, to: Vec2) -> Vec2 {
        let offset = to - from;
        if self.wraps { offset.with_x(wrapped(offset.x * DEGREES_A_UNIT) / DEGREES_A_UNIT) } else { offset }
    }

    /// The same offset, the longer way round.
    fn other_way(offset: Vec2) -> Vec2 {
        offset.with_x(offset.x - (TURN / DEGREES_A_UNIT).copysign(offset.x))
    }

    /// A point fades toward itself, a whole turn away.
    fn lap(away: Vec2) -> f32 {
        1.0 - away.x.abs() * DEGREES_A_UNIT / TURN
    }
}
