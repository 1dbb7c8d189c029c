//! Ground as a list of triangles.

use glam::DVec3;
use surefoot::ground::{GroundError, TriangleMesh};

/// Ground as triangles in the world, in metres, with +Y up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terrain {
    /// The corners.
    pub points: Vec<[f64; 3]>,
    /// Indices into `points`, counter-clockwise from outside where the source has a rule.
    pub triangles: Vec<[u32; 3]>,
}

impl Terrain {
    /// The same triangles, ready for casts.
    pub fn ground(&self) -> Result<TriangleMesh, GroundError> {
        TriangleMesh::new(&self.points, &self.triangles)
    }

    /// The same terrain, `size` times as large about the origin.
    #[must_use]
    pub fn scaled(mut self, size: f64) -> Self {
        self.points.iter_mut().flatten().for_each(|part| *part *= size);
        self
    }

    /// Each triangle's corners. One that names a missing point is left out.
    pub fn corners(&self) -> impl Iterator<Item = [[f64; 3]; 3]> {
        let point = |index: u32| self.points.get(index as usize).copied();
        self.triangles.iter().filter_map(move |&[a, b, c]| Some([point(a)?, point(b)?, point(c)?]))
    }

    /// The heights at which a vertical line meets triangles that are wound to face up.
    pub(crate) fn tops(&self, x: f64, z: f64) -> impl Iterator<Item = f64> {
        self.corners().filter_map(move |corners| {
            let [a, b, c] = corners.map(|corner| DVec3::from(corner) - DVec3::new(x, 0.0, z));
            let shares = DVec3::new(b.cross(c).y, c.cross(a).y, a.cross(b).y);
            let area = shares.element_sum();
            (area > 0.0 && shares.min_element() >= -1e-9 * area).then(|| shares.dot(DVec3::new(a.y, b.y, c.y)) / area)
        })
    }
}
