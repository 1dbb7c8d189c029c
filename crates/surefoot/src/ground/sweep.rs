//! One probe against triangles, in 64 bits and relative to the probe's origin.
//!
//! The usual 32-bit tests let a ray slip between two triangles, and stairs put feet exactly there.

use std::cell::Cell;

use glam::{DVec2, DVec3, Vec3};

use super::{Hit, Probe};
use crate::math::is_in_world;

/// A ray this many metres outside a triangle still hits it. That closes the cracks that 32-bit files leave.
pub(super) const SEAM: f64 = 1e-5;
/// A ray's hits this close count as one, and the face that looks most squarely at it wins: tread, not riser.
const TIE: f64 = 4.0 * SEAM;
/// The cosine below which a probe runs along a face rather than into it.
pub(super) const EDGE_ON: f64 = 1e-6;
/// The cosine below which a face is a wall to a ray. Walls get no seam, which would reach out over the floor.
const GRAZING: f64 = 1e-2;
/// Rounding must not lose a surface that lies exactly at either end of the probe.
const END_SLACK: f64 = 1e-7;
/// The travel for each metre along an axis that the probe is square to. Unlike infinity, it can be multiplied by 0.
const NEVER: f64 = 1e200;

#[derive(Clone, Copy)]
struct Touch {
    travel: f64,
    /// Relative to the probe's origin.
    point: DVec3,
    normal: DVec3,
    /// How far a ray passed outside the triangle or, below zero, how deep in it a sphere started.
    gap: f64,
}

/// A probe on its way through a ground: it is shown triangles, and keeps the first that it touches.
pub(super) struct Sweep {
    origin: DVec3,
    direction: DVec3,
    /// One over each part of the direction.
    pace: DVec3,
    across: (DVec3, DVec3),
    radius: f64,
    length: f64,
    first: Cell<Option<Touch>>,
}

impl Sweep {
    /// `None` if the probe is not finite or points nowhere.
    pub fn new(probe: &Probe) -> Option<Self> {
        let (origin, direction) = (probe.origin.into(), Vec3::from(probe.direction).as_dvec3().try_normalize()?);
        (is_in_world(origin) && probe.length >= 0.0 && probe.radius.is_finite()).then(|| Self {
            origin,
            direction,
            pace: DVec3::select(direction.cmpeq(DVec3::ZERO), DVec3::splat(NEVER), direction.recip()),
            across: direction.any_orthonormal_pair(),
            radius: probe.radius.max(0.0).into(),
            length: probe.length.into(),
            first: Cell::new(None),
        })
    }

    /// Another ray in the same direction, which must be a usable one.
    #[cfg(feature = "mesh")]
    #[inline]
    pub fn parallel_ray(&self, probe: &Probe) -> Self {
        Self { origin: probe.origin.into(), radius: 0.0, length: probe.length.into(), first: Cell::new(None), ..*self }
    }

    pub fn direction(&self) -> DVec3 {
        self.direction
    }

    /// An offset as it looks along the probe.
    #[inline]
    pub fn seen(&self, offset: DVec3) -> DVec2 {
        DVec2::new(offset.dot(self.across.0), offset.dot(self.across.1))
    }

    /// How far from the probe's line a triangle can be and still be touched.
    pub fn margin(&self) -> f64 {
        self.radius + 2.0 * SEAM
    }

    /// Where the probe's centre is after `travel` metres.
    pub fn at(&self, travel: f64) -> DVec3 {
        self.origin + self.direction * travel
    }

    /// The stretch of travel in which something inside a box could still be the first touch.
    #[inline(always)]
    pub fn span(&self, low: DVec3, high: DVec3) -> Option<[f64; 2]> {
        let (low, high) = (low - self.origin - self.margin(), high - self.origin + self.margin());
        let (from, to) = (low * self.pace, high * self.pace);
        let (enter, leave) =
            (from.min(to).extend(0.0).max_element(), from.max(to).extend(self.farthest()).min_element());
        (enter <= leave).then_some([enter, leave])
    }

    /// Whether there could be a [`Self::span`] in a box whose corners are relative to `centre`. It takes a third of the
    /// work, in 32 bits, and errs toward yes.
    #[cfg(feature = "mesh")]
    #[inline]
    pub fn box_test(&self, centre: DVec3) -> impl Fn([f32; 3], [f32; 3]) -> bool + '_ {
        use glam::Vec3A;
        const ROUNDING: f32 = 4.0 * f32::EPSILON;
        const MAX_PACE: f64 = 1e20;
        let (origin, margin) = ((self.origin - centre).as_vec3a(), self.margin() as f32);
        let margin = margin + ROUNDING * (origin.abs() + margin);
        let pace = self.pace.clamp(DVec3::splat(-MAX_PACE), DVec3::splat(MAX_PACE)).as_vec3a();
        let (over, under) = (origin + margin, origin - margin);
        move |low, high| {
            let (from, to) = ((Vec3A::from(low) - over) * pace, (Vec3A::from(high) - under) * pace);
            let enter = from.min(to).max(Vec3A::ZERO).max_element() * (1.0 - ROUNDING);
            from.max(to).min(Vec3A::splat(self.farthest() as f32)).cmpge(Vec3A::splat(enter)).all()
        }
    }

    /// The travel beyond which nothing can be the first touch.
    #[inline(always)]
    fn farthest(&self) -> f64 {
        self.first.get().map_or(self.length, |first| first.travel + 2.0 * TIE)
    }

    /// Tries a triangle, which must have some area.
    pub fn test(&self, corners: [DVec3; 3]) {
        let face = || (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        let own = [corners[0] - self.origin, corners[1] - self.origin, corners[2] - self.origin];
        let touch = match self.radius > 0.0 {
            true => self.may_touch_first(own).then(|| self.sphere(own, face())).flatten(),
            false => self.ray(own, face),
        };
        if let Some(touch) = touch {
            self.offer(touch);
        }
    }

    /// Takes note of a face that a ray passes through, well inside its edges.
    #[cfg(feature = "mesh")]
    #[inline]
    pub fn pierce(&self, travel: f64, normal: DVec3) {
        self.offer(Touch { travel, point: self.direction * travel, normal, gap: 0.0 });
    }

    #[inline(always)]
    fn offer(&self, touch: Touch) {
        let tie = if self.radius > 0.0 { 0.0 } else { TIE };
        let rank = |touch: &Touch| touch.travel + touch.gap + tie * touch.normal.dot(self.direction);
        if (-END_SLACK..=self.length + END_SLACK).contains(&touch.travel)
            && self.first.get().is_none_or(|first| rank(&touch) < rank(&first))
        {
            self.first.set(Some(touch));
        }
    }

    #[inline]
    pub fn hit(&self) -> Option<Hit> {
        self.first.get().map(|first| Hit::new((self.origin + first.point).into(), first.normal.as_vec3().into()))
    }

    fn ray(&self, corners: [DVec3; 3], face: impl Fn() -> DVec3) -> Option<Touch> {
        // Seen along the ray, two triangles work out the same number for the edge that they share.
        let seen = [self.seen(corners[0]), self.seen(corners[1]), self.seen(corners[2])];
        let weights = DVec3::new(seen[1].perp_dot(seen[2]), seen[2].perp_dot(seen[0]), seen[0].perp_dot(seen[1]));
        // Most triangles are missed by far more than a seam, and are done with here.
        let inward = weights * weights.element_sum().signum();
        let is_beyond =
            |weight: f64, edge: DVec2| weight < 0.0 && weight * weight > 4.0 * SEAM * SEAM * edge.length_squared();
        if is_beyond(inward.x, seen[2] - seen[1])
            || is_beyond(inward.y, seen[0] - seen[2])
            || is_beyond(inward.z, seen[1] - seen[0])
        {
            return None;
        }
        let (face, depths) = (face(), DVec3::from(corners.map(|corner| corner.dot(self.direction))));
        let facing = face.dot(self.direction);
        if facing.abs() < EDGE_ON {
            return None;
        }
        let (travel, gap) = if weights.min_element() >= 0.0 || weights.max_element() <= 0.0 {
            (weights.dot(depths) / weights.element_sum(), 0.0)
        } else if facing.abs() < GRAZING {
            return None;
        } else {
            let on_edges = [(0, 1), (1, 2), (2, 0)].map(|(from, to)| {
                let share = nearest_share(seen[from].extend(0.0), seen[to].extend(0.0));
                let miss = seen[from] + (seen[to] - seen[from]) * share;
                (depths[from] + (depths[to] - depths[from]) * share, miss.length())
            });
            on_edges.into_iter().filter(|&(_, gap)| gap <= SEAM).min_by(|a, b| a.1.total_cmp(&b.1))?
        };
        Some(Touch { travel, point: self.direction * travel, normal: face * -facing.signum(), gap })
    }

    /// Whether a sphere could meet the box round a triangle, as seen along the probe, before its first touch so far.
    fn may_touch_first(&self, corners: [DVec3; 3]) -> bool {
        let seen = |at: DVec3| self.seen(at).extend(at.dot(self.direction));
        let [a, b, c] = [seen(corners[0]), seen(corners[1]), seen(corners[2])];
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let aside = low.max(-high).max(DVec3::ZERO).truncate();
        let bulge = self.margin() * self.margin() - aside.length_squared();
        bulge >= 0.0 && self.first.get().is_none_or(|first| low.z - bulge.sqrt() <= first.travel + TIE)
    }

    fn sphere(&self, corners: [DVec3; 3], face: DVec3) -> Option<Touch> {
        let on_plane = face * face.dot(corners[0]);
        let nearest = if on_plane.length() > self.margin() { on_plane } else { nearest_point(corners, face) };
        let gap = nearest.length() - self.radius;
        if gap <= 0.0 {
            // It starts in touch, which stops it unless it is on its way out.
            let normal = (-nearest).normalize_or(face * -face.dot(self.direction).signum());
            return (normal.dot(self.direction) < -EDGE_ON).then_some(Touch {
                travel: 0.0,
                point: nearest,
                normal,
                gap,
            });
        }
        let normal = face * -face.dot(corners[0]).signum();
        let approach = -self.direction.dot(normal);
        let travel = (-corners[0].dot(normal) - self.radius) / approach;
        let centre = self.direction * travel;
        if approach > 0.0 && travel >= 0.0 && covers(corners.map(|corner| corner - centre), face) {
            return Some(Touch { travel, point: centre - normal * self.radius, normal, gap: 0.0 });
        }
        let on_edges = edges(corners).into_iter().filter_map(|(from, to)| {
            let along = (to - from).normalize();
            let travel =
                self.travel_to(from.reject_from_normalized(along), self.direction.reject_from_normalized(along))?;
            let run = (self.direction * travel - from).dot(along);
            (0.0..=from.distance(to)).contains(&run).then(|| (travel, from + along * run))
        });
        let on_corners =
            corners.into_iter().filter_map(|corner| Some((self.travel_to(corner, self.direction)?, corner)));
        let (travel, point) = on_edges.chain(on_corners).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Touch { travel, point, normal: (self.direction * travel - point).normalize_or(normal), gap: 0.0 })
    }

    /// How long a centre that leaves the origin at `velocity` takes to come within the radius of `point`.
    fn travel_to(&self, point: DVec3, velocity: DVec3) -> Option<f64> {
        let speed_squared = velocity.length_squared();
        let room = self.radius * self.radius * speed_squared - point.cross(velocity).length_squared();
        let travel = (point.dot(velocity) - room.sqrt()) / speed_squared;
        (speed_squared > 0.0 && room >= 0.0 && travel >= 0.0).then_some(travel)
    }
}

fn edges([a, b, c]: [DVec3; 3]) -> [(DVec3, DVec3); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Whether the origin is straight above or below the triangle.
fn covers(corners: [DVec3; 3], face: DVec3) -> bool {
    edges(corners).iter().all(|(from, to)| from.cross(*to).dot(face) >= 0.0)
}

/// How far along an edge it is nearest to the origin, from 0 to 1.
fn nearest_share(from: DVec3, to: DVec3) -> f64 {
    (from.dot(from - to) / from.distance_squared(to).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// The point of a triangle that is nearest to the origin.
fn nearest_point(corners: [DVec3; 3], face: DVec3) -> DVec3 {
    if covers(corners, face) {
        return face * face.dot(corners[0]);
    }
    let on_edges = edges(corners).map(|(from, to)| from + (to - from) * nearest_share(from, to));
    on_edges.into_iter().fold(corners[0], |a, b| if b.length_squared() < a.length_squared() { b } else { a })
}
