//! Terrain files.

use std::path::Path;

use glam::Vec3;
use surefoot_scenes::Terrain;

use crate::document::{Document, Tree};
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::heightmap::{self, Picture};
use crate::placing::{SKINNED_NOTE, place};
use crate::source::{self, Loaded, Log};
use crate::{ReadOptions, fbx, obj};

/// Reads the triangles of an OBJ, glTF, GLB or FBX file, in metres with +Y up.
///
/// Of a glTF it takes the default scene, each mesh where its node puts it, and leaves out skinned meshes. An FBX
/// is converted from its own units and axes. A PNG, `.raw`, `.r8` or `.r16` file is a heightmap, and needs
/// [`ReadOptions::heightmap_size`].
pub fn read_terrain(path: impl AsRef<Path>) -> Result<Loaded<Terrain>> {
    ReadOptions::new().read_terrain(path)
}

impl ReadOptions {
    /// [`read_terrain`] with these options.
    pub fn read_terrain(&self, path: impl AsRef<Path>) -> Result<Loaded<Terrain>> {
        let path = path.as_ref();
        source::load(path, |bytes, log| {
            let format = Format::of(path, bytes)?;
            if self.heightmap_size.is_some() && !matches!(format, Format::Image | Format::RawHeights) {
                log.notes.push(format!("is {format}, so the size of a heightmap is not used"));
            }
            let terrain = match format {
                Format::Fbx => fbx::terrain(bytes, log)?,
                Format::Image => heightmap::terrain(&Picture::png(bytes)?, self.heightmap_size, log)?,
                Format::RawHeights => heightmap::terrain(&Picture::raw(bytes, log)?, self.heightmap_size, log)?,
                Format::Gltf => from_gltf(&Document::parse(path, bytes, self, log)?, log)?,
                Format::Obj => obj::parse(&source::text(bytes)?)?,
                other => refuse!("is {other}; terrain is read from OBJ, glTF, GLB, FBX, and PNG or raw heightmaps"),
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
    let mut terrain = Terrain::default();
    let (skinned, fixed): (Vec<_>, Vec<_>) = tree.mesh_nodes().partition(|&node| tree.nodes[node].skin.is_some());
    if !skinned.is_empty() {
        log.notes.push(SKINNED_NOTE.to_owned());
    }
    for part in document.parts(&tree, &fixed)? {
        let points = part.positions.iter().map(|&point| Vec3::from(point).as_dvec3());
        place(&mut terrain, matrices[part.node], points, &part.triangles)
            .map_err(|error| error.within(format_args!("nodes[{}]", part.node)))?;
    }
    Ok(terrain)
}
