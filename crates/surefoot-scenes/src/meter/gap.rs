//! How far a point is from the ground, by casts alone.

use glam::{DVec3, Vec3};
use surefoot::Ground;
use surefoot::ground::Probe;

/// How far above and below a point the ground is looked for, in legs.
const REACH: f64 = 1.2;
/// In legs: surfaces that are closer than this are one.
const SKIN: f64 = 1e-5;
/// The most surfaces above a point that a ray is followed through.
const MOST_LAYERS: usize = 16;
/// Level directions in which a way out of the ground is looked for.
const WAYS_OUT: u32 = 8;

/// The distance from a point to the ground in metres, negative inside it, and the normal there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub distance: f64,
    pub normal: DVec3,
}

/// Measures the points of one leg.
pub(super) struct Gauge<'a, G: ?Sized> {
    ground: &'a G,
    leg: f64,
    hip: DVec3,
    /// The ankle, unless the ground hides it from the hip.
    ankle: Option<DVec3>,
}

impl<'a, G: Ground + ?Sized> Gauge<'a, G> {
    pub fn new(ground: &'a G, leg: f64, hip: DVec3, ankle: DVec3) -> Self {
        let gauge = Self { ground, leg, hip, ankle: None };
        Self { ankle: gauge.meet(hip, ankle).is_none().then_some(ankle), ..gauge }
    }

    pub fn gap(&self, point: DVec3) -> Gap {
        let reach = DVec3::Y * REACH * self.leg;
        let (mut from, mut cover, mut floor) = (point + reach, None, None);
        for _ in 0..MOST_LAYERS {
            let Some((hit, normal)) = self.meet(from, point - reach) else { break };
            let gap = Gap { distance: (point - hit).dot(normal), normal };
            if hit.y <= point.y + SKIN * self.leg {
                floor = Some(gap);
                break;
            }
            (from, cover) = (hit - DVec3::Y * SKIN * self.leg, Some((hit, normal)));
        }
        // Under a ceiling or a stair's nosing a point is covered too, but the leg can still see it.
        let is_hidden =
            || [Some(self.hip), self.ankle].into_iter().flatten().all(|eye| self.meet(eye, point).is_some());
        match cover {
            Some(cover) if floor.is_none() && cover.0.y > self.hip.y || is_hidden() => self.way_out(point, cover),
            _ => floor.unwrap_or(Gap { distance: reach.y, normal: DVec3::Y }),
        }
    }

    /// The nearest surface to a buried point. Rays go inward, since some grounds cannot be hit from behind.
    fn way_out(&self, point: DVec3, cover: (DVec3, DVec3)) -> Gap {
        let depth = cover.0.distance(point);
        let sideways = (0..WAYS_OUT).filter_map(|way| {
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(way) / f64::from(WAYS_OUT));
            self.last_met(point + DVec3::new(sin, 0.0, cos) * depth, point)
        });
        let exits = sideways.chain([cover]).flat_map(|(hit, normal)| {
            // A slanting ray finds the face. One along its normal finds the nearest point, if the face reaches so far.
            let outside = point + normal * ((hit - point).dot(normal) + 100.0 * SKIN * self.leg);
            [Some((hit, normal)), self.last_met(outside, point)].into_iter().flatten()
        });
        let gaps = exits.map(|(hit, normal)| Gap { distance: -hit.distance(point), normal });
        gaps.fold(Gap { distance: -depth, normal: cover.1 }, |a, b| if b.distance > a.distance { b } else { a })
    }

    fn last_met(&self, from: DVec3, to: DVec3) -> Option<(DVec3, DVec3)> {
        let skin = (to - from).normalize_or_zero() * SKIN * self.leg;
        let beyond =
            |&(hit, _): &(DVec3, DVec3)| self.meet(hit + skin, to).filter(|_| (to - hit - skin).dot(skin) > 0.0);
        std::iter::successors(self.meet(from, to), beyond).take(MOST_LAYERS).last()
    }

    /// The first point and normal of the ground between two points.
    fn meet(&self, from: DVec3, to: DVec3) -> Option<(DVec3, DVec3)> {
        let direction = (to - from).try_normalize()?.as_vec3();
        let hit = self.ground.cast(&Probe::ray(from.into(), direction.into(), from.distance(to) as f32))?;
        Some((hit.point.into(), Vec3::from(hit.normal).as_dvec3()))
    }
}
