//! How far a point is from the ground, by casts alone.

use glam::{DVec3, Vec3};
use surefoot::Ground;
use surefoot::ground::{Hit, Probe};

/// How far above and below a point the ground is looked for, in legs.
const REACH: f64 = 1.2;
/// In legs: surfaces that are closer than this are one.
const SKIN: f64 = 1e-5;
/// The most surfaces above a point that a ray is followed through.
const MOST_LAYERS: usize = 16;
/// Level directions in which a way out of the ground is looked for.
const LEVEL_WAYS: [[f64; 2]; 8] =
    [[1.0, 0.0], [0.7, 0.7], [0.0, 1.0], [-0.7, 0.7], [-1.0, 0.0], [-0.7, -0.7], [0.0, -1.0], [0.7, -0.7]];
/// In legs: a point that is deeper than this is worth a closer search.
const DEEP: f64 = 0.03;
/// That search turns its ray by each of these slopes in turn, closing in on the nearest way out.
const SEARCH_TURNS: [f64; 5] = [0.4, 0.2, 0.1, 0.05, 0.025];

/// A point on the ground, and the normal there.
type Contact = (DVec3, DVec3);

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

    /// The gap at each point. Their first rays are cast together, and are nearly always all that is needed.
    pub fn gaps(&self, points: &[DVec3]) -> Vec<Gap> {
        let reach = REACH * self.leg;
        let down =
            |point: &DVec3| Probe::ray((point + DVec3::Y * reach).into(), [0.0, -1.0, 0.0], (2.0 * reach) as f32);
        let mut hits = vec![None; points.len()];
        self.ground.cast_all(&points.iter().map(down).collect::<Vec<_>>(), &mut hits);
        let gap = |(&point, hit): (&DVec3, &Option<Hit>)| match hit.as_ref().map(contact) {
            Some((hit, normal)) if self.is_floor(hit, point) => Gap { distance: (point - hit).dot(normal), normal },
            top => self.gap_under(point, top),
        };
        points.iter().zip(&hits).map(gap).collect()
    }

    fn is_floor(&self, hit: DVec3, point: DVec3) -> bool {
        hit.y <= point.y + SKIN * self.leg
    }

    /// `top` is the first thing met on the way down to the point.
    #[inline(never)]
    fn gap_under(&self, point: DVec3, top: Option<Contact>) -> Gap {
        let reach = DVec3::Y * REACH * self.leg;
        let (mut next, mut cover, mut floor) = (top, None, None);
        for _ in 0..MOST_LAYERS {
            let Some((hit, normal)) = next else { break };
            let gap = Gap { distance: (point - hit).dot(normal), normal };
            if self.is_floor(hit, point) {
                floor = Some(gap);
                break;
            }
            (next, cover) = (self.meet(hit - DVec3::Y * SKIN * self.leg, point - reach), Some((hit, normal)));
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
    fn way_out(&self, point: DVec3, cover: Contact) -> Gap {
        let nearer = |best: Contact, way: DVec3| {
            let depth = best.0.distance(point);
            let Some((hit, normal)) = self.last_met(point + way.normalize() * depth, point) else { return best };
            // A slanting ray finds the face. One along its normal finds the nearest point, if the face reaches so far.
            let outside = point + normal * ((hit - point).dot(normal) + 100.0 * SKIN * self.leg);
            let found = [Some((hit, normal)), self.last_met(outside, point)].into_iter().flatten();
            found.fold(best, |best, each| if each.0.distance(point) < best.0.distance(point) { each } else { best })
        };
        let round = |rise: f64| LEVEL_WAYS.map(|[x, z]| DVec3::new(x, rise, z));
        let mut best = round(0.0).into_iter().chain([cover.1]).fold(cover, nearer);
        // From deep under stairs the nearest way out is through the crease behind a tread, which has to be searched for.
        if best.0.distance(point) > DEEP * self.leg {
            best = round(1.0).into_iter().fold(best, nearer);
            for turn in SEARCH_TURNS {
                let way = (best.0 - point).normalize();
                let (across, along) = way.any_orthonormal_pair();
                best = [across, -across, along, -along].map(|side| way + side * turn).into_iter().fold(best, nearer);
            }
        }
        Gap { distance: -best.0.distance(point), normal: best.1 }
    }

    fn last_met(&self, from: DVec3, to: DVec3) -> Option<Contact> {
        let skin = (to - from).normalize_or_zero() * SKIN * self.leg;
        let beyond = |&(hit, _): &Contact| self.meet(hit + skin, to).filter(|_| (to - hit - skin).dot(skin) > 0.0);
        std::iter::successors(self.meet(from, to), beyond).take(MOST_LAYERS).last()
    }

    /// The first point and normal of the ground between two points.
    fn meet(&self, from: DVec3, to: DVec3) -> Option<Contact> {
        let direction = (to - from).try_normalize()?.as_vec3();
        let hit = self.ground.cast(&Probe::ray(from.into(), direction.into(), from.distance(to) as f32))?;
        Some(contact(&hit))
    }
}

#[inline]
fn contact(hit: &Hit) -> Contact {
    (hit.point.into(), Vec3::from(hit.normal).as_dvec3())
}
