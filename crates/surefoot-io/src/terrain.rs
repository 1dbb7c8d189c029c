//! Terrain files.

use std::path::Path;

use glam::Vec3;
use surefoot_assets::Terrain;

use crate::document::Document;
use crate::error::{Error, Result, refuse};
use crate::format::Format;
use crate::heightmap::{self, Picture};
use crate::placing::{SKINNED_NOTE, drop_hulls, names_a_hull, place};
use crate::source::{self, Loaded, Log};
use crate::{ReadOptions, fbx, obj};

/// Reads the triangles of an OBJ, glTF, GLB or FBX file, in metres with +Y up.
///
/// Of a glTF it takes the default scene, each mesh where its node puts it, with any instances. Skinned meshes,
/// hidden ones and collision hulls are left out. An FBX is converted from its own units and axes. A PNG, `.raw`, `.r8`,
/// `.r16` or `.r32` file is a heightmap, and needs [`ReadOptions::heightmap_size`].
pub fn read_terrain(path: impl AsRef<Path>) -> Result<Loaded<Terrain>> {
    ReadOptions::new().read_terrain(path)
}

impl ReadOptions {
    /// [`read_terrain`] with these options.
    pub fn read_terrain(&self, path: impl AsRef<Path>) -> Result<Loaded<Terrain>> {
        let path = path.as_ref();
        source::load(path, |bytes, log| {
            let format = Format::of(path, bytes)?;
            let is_heightmap = matches!(format, Format::Image | Format::RawHeights);
            if self.heightmap_size.is_some() && !is_heightmap {
                log.notes.push(format!("is {format}, so the size of a heightmap is not used"));
            }
            if self.is_terrain_z_up && is_heightmap {
                refuse!("is a heightmap, whose heights are always along +Y; leave out --terrain-up");
            }
            let size = self.heightmap_size;
            let mut terrain = match format {
                Format::Fbx => fbx::terrain(bytes, log)?,
                Format::Image => heightmap::terrain(&Picture::png(bytes)?, size, log)?,
                Format::RawHeights => heightmap::terrain(&Picture::raw(path, bytes, size, log)?, size, log)?,
                Format::Gltf => from_gltf(Document::parse(path, bytes, self, log)?, log)?,
                Format::Obj => obj::parse(&source::text(bytes, log)?, log)?,
                other => refuse!("is {other}; terrain is read from OBJ, glTF, GLB, FBX, and PNG or raw heightmaps"),
            };
            if terrain.triangles.is_empty() {
                refuse!("has no faces to stand on");
            }
            if self.is_terrain_z_up {
                terrain.points.iter_mut().for_each(|point| *point = [point[0], point[2], -point[1]]);
            }
            match self.terrain_scale {
                Some(scale) if scale.is_finite() && scale > 0.0 => Ok(terrain.scaled(scale)),
                Some(scale) => refuse!("its scale must be finite and over 0, not {scale}"),
                None => Ok(terrain),
            }
        })
    }
}

fn from_gltf(mut document: Document, log: &mut Log) -> Result<Terrain> {
    let tree = document.choose_scene(|node| node.skin.is_none(), log)?;
    let (matrices, hidden) = (tree.world_matrices(), tree.hidden());
    let shown = tree.mesh_nodes().filter(|&node| !hidden[node]);
    let (skinned, mut fixed): (Vec<_>, Vec<_>) = shown.partition(|&node| tree.nodes[node].skin.is_some());
    let unseen = tree.nodes.iter().filter(|node| node.mesh.is_some()).count() - skinned.len() - fixed.len();
    if unseen > 0 {
        log.notes.push(format!("meshes that are hidden or are not in the scene are left out: {unseen}"));
    }
    if !skinned.is_empty() {
        log.notes.push(SKINNED_NOTE.to_owned());
    }
    let mesh_name = |node: usize| document.list("meshes").get(tree.nodes[node].mesh?)?["name"].as_str();
    drop_hulls(&mut fixed, |&node| tree.name(node).or_else(|| mesh_name(node)).is_some_and(names_a_hull), log);
    let mut terrain = Terrain::default();
    for part in document.parts(&tree, &fixed)? {
        let in_node = |error: Error| error.within(format_args!("nodes[{}]", part.node));
        for instance in document.instances(part.node).map_err(in_node)? {
            let points = part.positions.iter().map(|&point| Vec3::from(point).as_dvec3());
            place(&mut terrain, matrices[part.node] * instance, points, &part.triangles).map_err(in_node)?;
        }
    }
    Ok(terrain)
}
