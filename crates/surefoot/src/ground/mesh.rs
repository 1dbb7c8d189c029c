//! Any triangles as ground.

use std::fmt;

use glam::DVec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};

use super::sweep::Sweep;
use super::{Ground, GroundError, Hit, Probe, bundle};
use crate::math::is_in_world;

/// A triangle narrower than this many metres has no normal to speak of. Its neighbours cover for it.
const SLIVER: f64 = 1e-9;
/// The tree is balanced by volume, and a level triangle has none. So its box grows by this share of its size.
const PADDING: f64 = 1e-3;

/// A level made of triangles. Needs the `mesh` feature.
///
/// Triangles have two sides, and a hit's normal faces the probe. No ray slips through an edge or a corner, and one in
/// the plane of a riser lands on the tread. It is as exact far from the origin as near it.
///
/// ```
/// use surefoot::ground::{Trace, TriangleMesh};
///
/// let points = [[0.0, 0.2, 0.0], [1.0, 0.2, 0.0], [1.0, 0.2, 1.0], [0.0, 0.2, 1.0]];
/// let tread = TriangleMesh::new(&points, &[[0, 1, 2], [0, 2, 3]])?;
/// let hit = Trace::ray().cast(&tread, [0.5, 0.0, 0.5]).unwrap();
/// assert!((hit.point[1] - 0.2).abs() < 1e-9);
/// assert_eq!(hit.normal, [0.0, 1.0, 0.0]);
/// # Ok::<(), surefoot::ground::GroundError>(())
/// ```
#[derive(Clone)]
pub struct TriangleMesh {
    points: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    /// The tree is 32-bit, so its boxes are relative to this and rounded outward.
    centre: DVec3,
    tree: Bvh,
}

impl TriangleMesh {
    /// Each triangle is three indices into `points`, wound either way. Those with no area are left out.
    pub fn new(points: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<Self, GroundError> {
        if let Some(point) = points.iter().position(|&point| !is_in_world(point.into())) {
            return Err(GroundError::BadPoint { point, position: points[point] });
        }
        for (triangle, corners) in triangles.iter().enumerate() {
            if let Some(&point) = corners.iter().find(|&&point| point as usize >= points.len()) {
                return Err(GroundError::PointOutOfRange { triangle, point, count: points.len() });
            }
        }
        let points: Vec<DVec3> = points.iter().map(|&point| point.into()).collect();
        let corners = |triangle: &[u32; 3]| triangle.map(|point| points[point as usize]);
        let triangles: Vec<_> = triangles.iter().copied().filter(|triangle| has_area(corners(triangle))).collect();
        if triangles.is_empty() {
            return Err(GroundError::Empty);
        }
        let centre = triangles.iter().map(|triangle| corners(triangle)[0]).sum::<DVec3>() / triangles.len() as f64;
        let boxes: Vec<_> = triangles.iter().map(|triangle| bounds(corners(triangle).map(|at| at - centre))).collect();
        Ok(Self { points, triangles, centre, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) })
    }
}

fn has_area([a, b, c]: [DVec3; 3]) -> bool {
    (b - a).cross(c - a).length() > SLIVER * a.distance(b).max(a.distance(c))
}

fn bounds([a, b, c]: [DVec3; 3]) -> Aabb {
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let padding = PADDING * (high - low).max_element();
    let low = (low - padding).as_vec3().to_array().map(f32::next_down);
    let high = (high + padding).as_vec3().to_array().map(f32::next_up);
    Aabb::new(low.into(), high.into())
}

impl TriangleMesh {
    /// The triangles that a sweep may yet touch.
    #[inline]
    fn near<'a>(&'a self, sweep: &'a Sweep) -> impl Iterator<Item = [DVec3; 3]> + 'a {
        let meets = sweep.box_test(self.centre);
        let in_reach = move |node: &BvhNode| meets(node.mins().into(), node.maxs().into());
        let corners = |triangle: u32| self.triangles[triangle as usize].map(|point| self.points[point as usize]);
        self.tree.leaves(in_reach).map(corners)
    }
}

impl Ground for TriangleMesh {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let sweep = Sweep::new(probe)?;
        self.near(&sweep).for_each(|corners| sweep.test(corners));
        sweep.hit()
    }

    fn cast_all(&self, probes: &[Probe], hits: &mut [Option<Hit>]) {
        bundle::cast_all(self, &|sweep, take| self.near(sweep).all(take), probes, hits);
    }
}

impl fmt::Debug for TriangleMesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("TriangleMesh").field("triangles", &self.triangles.len()).finish_non_exhaustive()
    }
}
