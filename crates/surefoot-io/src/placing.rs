//! What the readers of whole scenes share when they make terrain.

use glam::{DMat4, DVec3};
use surefoot_assets::Terrain;

use crate::error::{Result, refuse};
use crate::limits;
use crate::source::Log;

pub const SKINNED_NOTE: &str = "its skinned meshes are not counted as ground";

/// How Unreal's names for collision hulls start.
const HULLS: [&str; 4] = ["UCX_", "UBX_", "UCP_", "USP_"];

/// Leaves out collision hulls, such as a ramp over stairs, since feet belong on what is seen. A file that has nothing
/// else keeps them.
pub fn drop_hulls<T>(meshes: &mut Vec<T>, is_hull: impl Fn(&T) -> bool, log: &mut Log) {
    if meshes.iter().any(&is_hull) && !meshes.iter().all(&is_hull) {
        meshes.retain(|mesh| !is_hull(mesh));
        log.notes.push(format!("its collision hulls ({}) are not counted as ground", HULLS.join(", ")));
    }
}

/// It may be in a namespace, as Maya writes one.
pub fn names_a_hull(name: &str) -> bool {
    let name = name.rsplit(':').next().unwrap_or(name);
    name.get(..4).is_some_and(|start| HULLS.iter().any(|hull| hull.eq_ignore_ascii_case(start)))
}

/// Adds a mesh where `matrix` puts it. Its faces keep their sides under a mirror.
pub fn place(
    terrain: &mut Terrain,
    matrix: DMat4,
    points: impl ExactSizeIterator<Item = DVec3>,
    triangles: &[[u32; 3]],
) -> Result<()> {
    let first = terrain.points.len();
    limits::check(first + points.len(), limits::ELEMENTS, "points")?;
    limits::check(terrain.triangles.len() + triangles.len(), limits::ELEMENTS, "triangles")?;
    terrain.points.extend(points.map(|point| matrix.transform_point3(point).to_array()));
    if !terrain.points[first..].as_flattened().iter().all(|part| part.is_finite()) {
        refuse!("it is placed at an infinite distance");
    }
    let order = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    terrain.triangles.extend(triangles.iter().map(|triangle| order.map(|i| first as u32 + triangle[i])));
    Ok(())
}
