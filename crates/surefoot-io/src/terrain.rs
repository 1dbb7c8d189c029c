//! Terrain files.

use std::path::Path;

use glam::Vec3;
use surefoot_scenes::Terrain;

use crate::document::{Document, Tree};
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::source::{self, Loaded, Log};
use crate::{ReadOptions, obj};

/// Reads the triangles of an OBJ, glTF or GLB file, in metres with +Y up.
///
/// Of a glTF it takes the default scene, each mesh where its node puts it, and leaves out skinned meshes.
pub fn read_terrain(path: impl AsRef<Path>) -> Result<Loaded<Terrain>> {
    ReadOptions::new().read_terrain(path)
}

impl ReadOptions {
    /// [`read_terrain`] with these options.
    pub fn read_terrain(&self, path: impl AsRef<Path>) -> Result<Loaded<Terrain>> {
        let path = path.as_ref();
        source::load(path, |bytes, log| {
            let terrain = match Format::of(path, bytes)? {
                Format::Gltf => from_gltf(&Document::parse(path, bytes, self, log)?, log)?,
                Format::Obj => obj::parse(&source::text(bytes)?)?,
                other => refuse!("is {other}; terrain is read from OBJ, glTF and GLB"),
            };
            if terrain.triangles.is_empty() {
                refuse!("has no faces to stand on");
            }
            Ok(terrain)
        })
    }
}

fn from_gltf(document: &Document, log: &mut Log) -> Result<Terrain> {
    if document.lists("extensionsUsed", "EXT_mesh_gpu_instancing") {
        refuse!("places meshes with EXT_mesh_gpu_instancing, which cannot be read; export it without GPU instances");
    }
    let tree = Tree::of(document)?;
    let matrices = tree.world_matrices();
    let mut terrain = Terrain { points: Vec::new(), triangles: Vec::new() };
    let (skinned, fixed): (Vec<_>, Vec<_>) = tree.mesh_nodes().partition(|&node| tree.nodes[node].skin.is_some());
    if !skinned.is_empty() {
        log.notes.push("its skinned meshes are not counted as ground".to_owned());
    }
    for part in document.parts(&tree, &fixed)? {
        let (matrix, first) = (matrices[part.node], terrain.points.len() as u32);
        let placed = part.positions.iter().map(|&point| matrix.transform_point3(Vec3::from(point).as_dvec3()));
        if !placed.clone().all(|point| point.is_finite()) {
            refuse!("node {} puts its mesh at an infinite distance", part.node);
        }
        terrain.points.extend(placed.map(<[f64; 3]>::from));
        let order = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        terrain.triangles.extend(part.triangles.iter().map(|triangle| order.map(|i| first + triangle[i])));
    }
    Ok(terrain)
}
