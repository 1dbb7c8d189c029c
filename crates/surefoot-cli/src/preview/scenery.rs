//! The terrain, as triangles.

use std::collections::TryReserveError;

use glam::{DVec3, Vec3A};
use surefoot_scenes::Terrain;

use super::camera::Camera;
use super::shade::{FOG_END, Face, Finish};

const FLOOR: Vec3A = Vec3A::new(0.62, 0.66, 0.71);
/// Whatever is not the level floor on which the route starts.
const RAISED: Vec3A = Vec3A::new(0.25, 0.42, 0.56);
/// Faces whose normals agree with their corner's by this cosine are parts of one smooth surface.
const CREASE: f32 = 0.94;

struct Piece {
    /// In the world.
    face: Face,
    centre: DVec3,
    radius: f64,
}

pub struct Scenery {
    pieces: Vec<Piece>,
}

impl Scenery {
    /// `floor` is the height at which the route starts, and `unit` the character's size.
    pub fn new(terrain: &Terrain, floor: f64, unit: f64) -> Result<Self, TryReserveError> {
        let count = terrain.points.len();
        let triangles =
            || terrain.triangles.iter().map(|t| t.map(|i| i as usize)).filter(|t| t.iter().all(|&i| i < count));
        let corners = |triangle: [usize; 3]| triangle.map(|corner| DVec3::from(terrain.points[corner]));
        let normal = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).normalize_or_zero().as_vec3a();
        let mut normals = vec![Vec3A::ZERO; count];
        for triangle in triangles() {
            let normal = normal(corners(triangle));
            triangle.iter().for_each(|&corner| normals[corner] += normal);
        }
        let lowest = terrain.points.iter().map(|point| point[1]).fold(f64::MAX, f64::min);
        let pieces = triangles().filter_map(|triangle| {
            let (places, flat) = (corners(triangle), normal(corners(triangle)));
            let smooth = triangle.map(|corner| normals[corner].normalize_or_zero());
            let smooth = if smooth.iter().all(|normal| normal.dot(flat) > CREASE) { smooth } else { [Vec3A::ZERO; 3] };
            let is_level_at = |height: f64| places.iter().all(|place| (place.y - height).abs() < 1e-3 * unit);
            let colour = if is_level_at(floor) || is_level_at(lowest) { FLOOR } else { RAISED };
            let finish = Finish::Ground { casts_shadow: !is_level_at(lowest) };
            let face = Face::new([0, 1, 2].map(|i| (places[i], smooth[i])), colour, finish)?;
            let centre = places.iter().sum::<DVec3>() / 3.0;
            Some(Piece { face, centre, radius: places.iter().map(|place| place.distance(centre)).fold(0.0, f64::max) })
        });
        let mut scenery = Self { pieces: Vec::new() };
        scenery.pieces.try_reserve_exact(terrain.triangles.len())?;
        scenery.pieces.extend(pieces);
        Ok(scenery)
    }

    /// Adds the triangles that the fog does not hide, in the camera's stage space.
    pub fn add_faces(&self, camera: &Camera, faces: &mut Vec<Face>) {
        let reach = f64::from(FOG_END) * camera.unit;
        let is_near = |piece: &&Piece| piece.centre.distance_squared(camera.origin) < (reach + piece.radius).powi(2);
        faces.extend(self.pieces.iter().filter(is_near).map(|piece| Face {
            corners: piece.face.corners.map(|corner| (corner - camera.origin) / camera.unit),
            ..piece.face
        }));
    }
}
