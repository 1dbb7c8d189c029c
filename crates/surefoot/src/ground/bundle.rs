//! Many parallel rays that lie close together, such as those through a sole. The triangles near them are found and
//! laid flat once for all.

use glam::{DVec2, DVec3};

use super::sweep::{EDGE_ON, SEAM, Sweep};
use super::{Ground, Hit, Probe};
use crate::math::is_in_world;

/// Fewer rays than this are cast one by one.
const MIN_RAYS: usize = 16;
/// Rays that lie over more triangles than this are split into two bundles.
const MAX_FACETS: usize = 24;

/// A triangle as it is seen along the rays, from the middle of their origins.
#[derive(Clone, Copy, Default)]
struct Facet {
    corners: [DVec3; 3],
    /// How far a ray at `(x, y)` is inside each edge: `inside[0] x + inside[1] y + inside[2]`.
    inside: [DVec3; 3],
    /// Facing the rays.
    normal: DVec3,
    /// The travel to its plane from an origin at `offset` from the middle: `travel + slope · offset`.
    travel: f64,
    slope: DVec3,
}

/// As [`Ground::cast_all`]. `near` offers each triangle that a sweep could touch, until one is refused, and says
/// whether all were taken.
pub(super) fn cast_all(
    ground: &impl Ground,
    near: &impl Fn(&Sweep, &mut dyn FnMut([DVec3; 3]) -> bool) -> bool,
    probes: &[Probe],
    hits: &mut [Option<Hit>],
) {
    let count = probes.len().min(hits.len());
    let (probes, hits) = (&probes[..count], &mut hits[..count]);
    let Some((whole, [low, high])) = enclosing(probes) else {
        return probes.iter().zip(hits).for_each(|(probe, hit)| *hit = ground.cast(probe));
    };
    let (mut facets, mut found) = ([Facet::default(); MAX_FACETS], 0);
    let fits = near(&whole, &mut |corners| {
        let Some(facet) = Facet::new(&whole, corners, [low, high]) else { return true };
        found += 1;
        facets.get_mut(found - 1).map(|slot| *slot = facet).is_some()
    });
    if !fits {
        let halves = probes.chunks(count.div_ceil(2)).zip(hits.chunks_mut(count.div_ceil(2)));
        return halves.for_each(|(probes, hits)| cast_all(ground, near, probes, hits));
    }
    for (probe, hit) in probes.iter().zip(hits) {
        let (ray, offset) = (whole.parallel_ray(probe), DVec3::from(probe.origin) - whole.at(0.0));
        let DVec2 { x, y } = whole.seen(offset);
        for facet in &facets[..found] {
            let inside = facet.inside[0] * x + facet.inside[1] * y + facet.inside[2];
            if inside.x < -2.0 * SEAM || inside.y < -2.0 * SEAM || inside.z < -2.0 * SEAM {
                continue;
            }
            if inside.x > SEAM && inside.y > SEAM && inside.z > SEAM {
                ray.pierce(facet.travel + facet.slope.dot(offset), facet.normal);
            } else {
                ray.test(facet.corners);
            }
        }
        *hit = ray.hit();
    }
}

/// A sphere's sweep that holds all of `probes`, and the box round them as seen along it, if they make a bundle.
fn enclosing(probes: &[Probe]) -> Option<(Sweep, [DVec2; 2])> {
    let first = probes.first().filter(|_| probes.len() >= MIN_RAYS)?;
    let (mut low, mut high, mut length) = (DVec3::MAX, DVec3::MIN, 0.0);
    for probe in probes {
        if !(probe.direction == first.direction && probe.radius == 0.0 && probe.length >= 0.0) {
            return None;
        }
        let origin = Some(DVec3::from(probe.origin)).filter(|&origin| is_in_world(origin))?;
        (low, high) = (low.min(origin), high.max(origin));
        length = if probe.length > length { probe.length } else { length };
    }
    let half = 0.5 * (high - low);
    let whole =
        Sweep::new(&Probe::sphere((low + half).into(), first.direction, length, (half.length() as f32).next_up()))?;
    let reach = DVec3::AXES.map(|axis| whole.seen(axis * half).abs()).into_iter().sum::<DVec2>() + 2.0 * SEAM;
    Some((whole, [-reach, reach]))
}

impl Facet {
    /// `None` if no ray in the box from `low` to `high` can hit it.
    fn new(whole: &Sweep, corners: [DVec3; 3], [low, high]: [DVec2; 2]) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| whole.seen(corner - whole.at(0.0)));
        if a.min(b).min(c).cmpgt(high).any() || a.max(b).max(c).cmplt(low).any() {
            return None;
        }
        let face = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        let facing = Some(face.dot(whole.direction())).filter(|facing| facing.abs() >= EDGE_ON)?;
        let winding = (b - a).perp_dot(c - a).signum();
        let [first, second, third] = [(a, b), (b, c), (c, a)].map(|(from, to)| {
            let inward = (to - from).perp().normalize_or_zero() * winding;
            inward.extend(-inward.dot(from))
        });
        Some(Self {
            corners,
            inside: [0, 1, 2].map(|part| DVec3::new(first[part], second[part], third[part])),
            normal: face * -facing.signum(),
            travel: face.dot(corners[0] - whole.at(0.0)) / facing,
            slope: -face / facing,
        })
    }
}
