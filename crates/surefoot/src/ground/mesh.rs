//! Any triangles as ground.

use std::fmt;

use glam::DVec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};

use super::sweep::Sweep;
use super::{Ground, GroundError, Hit, Probe, bundle};
use crate::math::{Order, is_in_world};

/// A triangle narrower than this many metres has no normal to speak of. Its neighbours cover for it.
const SLIVER: f64 = 1e-9;
/// The tree is balanced by volume, and a level triangle has none. So its box grows by this share of its size.
const PADDING: f64 = 1e-3;
/// A leaf of the tree takes some 200 bytes to build, so past this many the triangles share leaves.
const MAX_LEAVES: usize = 1 << 19;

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
    /// Each leaf of the tree holds the next `per_leaf` of them.
    triangles: Vec<[u32; 3]>,
    per_leaf: usize,
    /// The tree is 32-bit, so its boxes are relative to this and rounded outward.
    centre: DVec3,
    tree: Bvh,
}

impl TriangleMesh {
    /// Each triangle is three indices into `points`, wound either way. Those with no area are left out.
    pub fn new(points: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<Self, GroundError> {
        Self::with_leaves(points, triangles, MAX_LEAVES)
    }

    fn with_leaves(points: &[[f64; 3]], triangles: &[[u32; 3]], max_leaves: usize) -> Result<Self, GroundError> {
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
        let mut triangles = triangles.to_vec();
        triangles.retain(|triangle| has_area(corners(triangle)));
        if triangles.is_empty() {
            return Err(GroundError::Empty);
        }
        let centre = triangles.iter().map(|triangle| corners(triangle)[0]).sum::<DVec3>() / triangles.len() as f64;
        let per_leaf = triangles.len().div_ceil(max_leaves);
        if per_leaf > 1 {
            triangles = in_morton_order(&points, &triangles);
        }
        let leaf_box = |leaf: &[[u32; 3]]| padded(extent(&points, leaf).map(|at| at - centre));
        let boxes: Vec<_> = triangles.chunks(per_leaf).map(leaf_box).collect();
        Ok(Self { points, triangles, per_leaf, centre, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) })
    }
}

fn has_area([a, b, c]: [DVec3; 3]) -> bool {
    (b - a).cross(c - a).length() > SLIVER * a.distance(b).max(a.distance(c))
}

/// The least corner and the greatest.
fn extent(points: &[DVec3], triangles: &[[u32; 3]]) -> [DVec3; 2] {
    let corners = triangles.as_flattened().iter().map(|&point| points[point as usize]);
    corners.fold([DVec3::MAX, DVec3::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
}

/// Along a curve that fills space, so that triangles which share a leaf lie together.
fn in_morton_order(points: &[DVec3], triangles: &[[u32; 3]]) -> Vec<[u32; 3]> {
    let index_bits = usize::BITS - triangles.len().leading_zeros();
    let (cell_bits, [low, high]) = ((u64::BITS - index_bits) / 3, extent(points, triangles));
    let to_cell = f64::from((1_u32 << cell_bits) - 1) / (high - low).max_element();
    let key = |(index, triangle): (usize, &[u32; 3])| {
        let cell = ((points[triangle[0] as usize] - low) * to_cell).as_u64vec3();
        let bits = (0..cell_bits).map(|bit| (cell >> bit) & 1).map(|bits| bits.x | bits.y << 1 | bits.z << 2);
        bits.rev().fold(0, |code, bits| code << 3 | bits) << index_bits | index as u64
    };
    let mut keys: Vec<u64> = triangles.iter().enumerate().map(key).collect();
    keys.order_with(Ord::cmp);
    keys.iter().map(|key| triangles[(key & ((1 << index_bits) - 1)) as usize]).collect()
}

fn padded([low, high]: [DVec3; 2]) -> Aabb {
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
        let leaf = |leaf: u32| self.triangles[leaf as usize * self.per_leaf..].iter().take(self.per_leaf);
        self.tree.leaves(in_reach).flat_map(leaf).map(|triangle| triangle.map(|point| self.points[point as usize]))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triangles_that_share_leaves_give_the_same_hits() {
        let scatter = |index: u32| [7, 11, 13].map(|step| f64::from(index * index * step % 101) / 10.0);
        let points: Vec<_> = (0..100).map(scatter).collect();
        let triangles: Vec<_> = (0..97).map(|first| [first, first + 1, first + 3]).collect();
        let [own, shared] = [97, 20].map(|leaves| TriangleMesh::with_leaves(&points, &triangles, leaves).unwrap());
        let rays = (0..400).map(|ray| [ray % 20, 24, ray / 20].map(|part| f64::from(part) / 2.0 + 0.013));
        let heights = |mesh: &TriangleMesh| -> Vec<_> {
            rays.clone().map(|from| Some(mesh.cast(&Probe::ray(from, [0.0, -1.0, 0.0], 20.0))?.point[1])).collect()
        };
        assert_eq!((heights(&shared), shared.per_leaf), (heights(&own), 5));
        assert!(heights(&own).iter().flatten().count() > 100);
    }
}
