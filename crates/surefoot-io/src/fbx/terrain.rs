//! An FBX's meshes as ground.

use surefoot_scenes::Terrain;

use super::scene::{self, Wanted};
use super::{faces, matrix, vector};
use crate::error::Result;
use crate::placing::{SKINNED_NOTE, place};
use crate::source::Log;

/// This does not go through glTF, so that points far from the origin keep their 64 bits.
pub fn terrain(bytes: &[u8], log: &mut Log) -> Result<Terrain> {
    let scene = scene::load(bytes, Wanted::Meshes, log)?;
    let (fixed, skinned): (Vec<_>, Vec<_>) =
        faces::shown(&scene, log)?.into_iter().partition(|(_, mesh)| mesh.skin_deformers.is_empty());
    if !skinned.is_empty() {
        log.notes.push(SKINNED_NOTE.to_owned());
    }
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
