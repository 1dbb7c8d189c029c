//! What the readers of whole scenes share when they make terrain.

use glam::{DMat4, DVec3};
use surefoot_scenes::Terrain;

use crate::error::{Result, refuse};

pub const SKINNED_NOTE: &str = "its skinned meshes are not counted as ground";

/// Adds a mesh where `matrix` puts it. Its faces keep their sides under a mirror.
pub fn place(
    terrain: &mut Terrain,
    matrix: DMat4,
    points: impl Iterator<Item = DVec3>,
    triangles: &[[u32; 3]],
) -> Result<()> {
    let first = terrain.points.len();
    terrain.points.extend(points.map(|point| matrix.transform_point3(point).to_array()));
    if !terrain.points[first..].as_flattened().iter().all(|part| part.is_finite()) {
        refuse!("it is placed at an infinite distance");
    }
    let order = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    terrain.triangles.extend(triangles.iter().map(|triangle| order.map(|i| first as u32 + triangle[i])));
    Ok(())
}
