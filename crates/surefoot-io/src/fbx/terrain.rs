//! An FBX's meshes as ground.

use surefoot_assets::Terrain;

use super::scene::{self, Wanted};
use super::{faces, matrix, vector};
use crate::error::Result;
use crate::placing::{SKINNED_NOTE, drop_hulls, names_a_hull, place};
use crate::source::Log;

/// This does not go through glTF, so that points far from the origin keep their 64 bits.
pub fn terrain(bytes: &[u8], log: &mut Log) -> Result<Terrain> {
    let scene = scene::load(bytes, Wanted::Meshes, log)?;
    let (mut fixed, skinned): (Vec<_>, Vec<_>) =
        faces::shown(&scene, true, log)?.into_iter().partition(|(_, mesh)| mesh.skin_deformers.is_empty());
    if !skinned.is_empty() {
        log.notes.push(SKINNED_NOTE.to_owned());
    }
    let is_hull = |node: &ufbx::Node| {
        let owner = node.parent.as_deref().filter(|_| node.is_geometry_transform_helper).unwrap_or(node);
        names_a_hull(&owner.element.name)
    };
    drop_hulls(&mut fixed, |(node, _)| is_hull(node), log);
    let mut terrain = Terrain::default();
    for (node, mesh) in fixed {
        let mut triangles = Vec::new();
        for corners in faces::triangles(mesh, mesh.faces.iter().copied()) {
            triangles.push(corners.map(|corner| mesh.vertex_indices[corner]));
        }
        let points = mesh.vertices.iter().copied().map(vector);
        place(&mut terrain, matrix(&node.geometry_to_world), points, &triangles)
            .map_err(|error| faces::in_mesh(error, node))?;
    }
    Ok(terrain)
}
