//! Ground as a list of triangles.

use glam::{DQuat, DVec3};
use surefoot::ground::{GroundError, TriangleMesh};

/// Ground as triangles in the world, in metres, with +Y up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// The corners.
    pub points: Vec<[f64; 3]>,
    /// Indices into `points`, counter-clockwise from outside where the source has a rule.
    pub triangles: Vec<[u32; 3]>,
}

impl Terrain {
    /// Nothing is checked until [`Self::ground`].
    pub fn new(points: Vec<[f64; 3]>, triangles: Vec<[u32; 3]>) -> Self {
        Self { points, triangles }
    }

    /// A level square at height 0 that reaches `reach` metres each way from the origin.
    pub fn floor(reach: f64) -> Self {
        let mut floor = Self::default();
        floor.add_quad([[-reach, 0.0, -reach], [-reach, 0.0, reach], [reach, 0.0, reach], [reach, 0.0, -reach]]);
        floor
    }

    /// Adds another terrain, turned by `yaw` radians and then moved to `position`.
    pub fn add(&mut self, other: &Self, position: [f64; 3], yaw: f64) {
        let (first, turn) = (self.points.len() as u32, DQuat::from_rotation_y(yaw));
        let place = |&point: &[f64; 3]| (turn * DVec3::from(point) + DVec3::from(position)).to_array();
        self.points.extend(other.points.iter().map(place));
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
    }

    /// Adds a face whose corners run counter-clockwise from outside. A half with no area is left out.
    pub fn add_quad(&mut self, corners: [[f64; 3]; 4]) {
        let has_area = |half: &[u32; 3]| {
            let [a, b, c] = half.map(|corner| DVec3::from(corners[corner as usize]));
            (b - a).cross(c - a).length() > 1e-12
        };
        let (first, halves) = (self.points.len() as u32, [[0, 1, 2], [0, 2, 3]]);
        self.triangles.extend(halves.into_iter().filter(has_area).map(|half| half.map(|corner| first + corner)));
        self.points.extend(corners);
    }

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
