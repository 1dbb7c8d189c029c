//! An FBX's meshes as glTF's.

use std::collections::HashMap;

use glam::Vec3;
use serde_json::{Value, json};
use ufbx::{Mesh, Node, Scene, Texture};

use super::material::{Materials, base_texture};
use super::nodes::Nodes;
use super::skin::Skin;
use super::{faces, matrix, shapes, vector};
use crate::document::Document;
use crate::error::Result;
use crate::source::Log;

/// What the faces that meet at a point may give it. The numbers are bits, so that equal corners can be found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    point: u32,
    normal: [u32; 3],
    uv: [u32; 2],
    colour: [u32; 3],
}

pub fn add_all(
    document: &mut Document,
    scene: &Scene,
    nodes: &Nodes,
    shown: &[(&Node, &Mesh)],
    materials: &mut Materials<'_>,
    log: &mut Log,
) -> Result<()> {
    let mut known = HashMap::new();
    for &(node, mesh) in shown {
        // Instances of one mesh may wear other materials.
        let worn: Vec<u32> = node.materials.iter().map(|material| material.element.typed_id).collect();
        let key = (mesh.element.typed_id, worn);
        let (index, skin) = match known.get(&key) {
            Some(&added) => added,
            None => add(document, nodes, node, mesh, materials, log).map_err(|error| faces::in_mesh(error, node))?,
        };
        known.insert(key, (index, skin));
        let json = &mut document.list_mut("nodes")[nodes.index_of_part(node)];
        json["mesh"] = index.into();
        if let Some(skin) = skin {
            json["skin"] = skin.into();
        }
    }
    shapes::note_losses(scene, log);
    if shown.iter().any(|(_, mesh)| mesh.skin_deformers.len() > 1) {
        log.notes.push("a mesh has several skins, and only the first is kept".to_owned());
    }
    Ok(())
}

/// Gives the indices of the mesh and of any skin.
fn add(
    document: &mut Document,
    nodes: &Nodes,
    node: &Node,
    mesh: &Mesh,
    materials: &mut Materials<'_>,
    log: &mut Log,
) -> Result<(usize, Option<usize>)> {
    let (skin, mut primitives) = (Skin::of(node, mesh)?, Vec::new());
    for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
        let material = node.materials.get(part.index as usize).map(|material| &**material);
        let texture = material.and_then(base_texture);
        let triangles = faces::triangles(mesh, part.face_indices.iter().map(|&face| mesh.faces[face as usize]));
        let mut primitive = primitive(document, mesh, &triangles, texture, skin.as_ref())?;
        primitive["material"] = materials.index(document, material, mesh.vertex_uv.exists, log)?.into();
        primitives.push(primitive);
    }
    let mut json = json!({ "name": &*node.element.name, "primitives": primitives });
    shapes::describe(&mut json, mesh);
    let index = document.push("meshes", json);
    Ok((index, skin.map(|skin| skin.add(document, nodes))))
}

/// `texture` chooses the set of UVs, and how they are tiled.
fn primitive(
    document: &mut Document,
    mesh: &Mesh,
    triangles: &[[usize; 3]],
    texture: Option<&Texture>,
    skin: Option<&Skin<'_>>,
) -> Result<Value> {
    let named = texture.and_then(|texture| mesh.uv_sets.iter().find(|set| *set.name == *texture.uv_set));
    let uvs = named.map(|set| &set.vertex_uv).filter(|uvs| uvs.exists).unwrap_or(&mesh.vertex_uv);
    let tiling = texture.map_or(glam::DMat4::IDENTITY, |texture| matrix(&texture.texture_to_uv));
    // Under a texture, vertex colours are nearly always masks for a shader, and glTF would multiply them in.
    let (normals, colours) = (&mesh.vertex_normal, &mesh.vertex_color);
    let is_painted = texture.is_none() && colours.values.iter().any(|colour| colour.x + colour.y + colour.z > 0.0);
    let corner = |index: usize| {
        let normal = value(&normals.values, &normals.indices, index).map_or(Vec3::Y, |at| vector(at).as_vec3());
        let uv = value(&uvs.values, &uvs.indices, index).unwrap_or_default();
        let uv = tiling.transform_point3([uv.x, uv.y, 0.0].into()).as_vec3();
        // FBX's V runs up the image, and glTF's down.
        let uv = if uv.is_finite() { [uv.x, 1.0 - uv.y] } else { [0.0; 2] };
        let colour = value(&colours.values, &colours.indices, index).filter(|_| is_painted);
        let colour = colour.map_or([1.0; 3], |colour| [colour.x, colour.y, colour.z].map(super::material::share));
        Corner {
            point: mesh.vertex_indices[index],
            normal: normal.normalize_or(Vec3::Y).to_array().map(f32::to_bits),
            uv: uv.map(f32::to_bits),
            colour: colour.map(f32::to_bits),
        }
    };
    let (mut corners, mut numbers) = (Vec::new(), HashMap::new());
    let mut share = |corner: Corner| {
        *numbers.entry(corner).or_insert_with(|| {
            corners.push(corner);
            corners.len() as u32 - 1
        })
    };
    let triangles: Vec<[u32; 3]> = triangles.iter().map(|each| each.map(|index| share(corner(index)))).collect();
    document.make_room(size_of_val(corners.as_slice()) * 2 + size_of_val(triangles.as_slice()))?;

    let points = || corners.iter().map(|corner| corner.point as usize);
    let positions: Vec<[f32; 3]> = points().map(|point| vector(mesh.vertices[point]).as_vec3().into()).collect();
    let normals = if normals.exists { column(&corners, |corner| corner.normal) } else { Vec::new() };
    let mut primitive = document.primitive(&positions, &normals, &triangles);
    let attributes = &mut primitive["attributes"];
    if uvs.exists {
        attributes["TEXCOORD_0"] = document.push_attribute(&column(&corners, |corner| corner.uv)).into();
    }
    if is_painted {
        attributes["COLOR_0"] = document.push_attribute(&column(&corners, |corner| corner.colour)).into();
    }
    if let Some(skin) = skin {
        let sets = points().map(|point| skin.pulls[point].len().div_ceil(4)).max().unwrap_or(1);
        document.make_room(corners.len().saturating_mul(sets * size_of::<([u16; 4], [f32; 4])>()))?;
        document.push_weights(&mut primitive, sets, points().map(|point| skin.pulls[point].iter().copied()));
    }
    shapes::add_targets(document, &mut primitive, mesh, &points().collect::<Vec<_>>())?;
    Ok(primitive)
}

/// What an attribute gives a corner, if anything.
fn value<T: Copy>(values: &[T], indices: &[u32], corner: usize) -> Option<T> {
    values.get(*indices.get(corner)? as usize).copied()
}

fn column<const N: usize>(corners: &[Corner], bits: fn(&Corner) -> [u32; N]) -> Vec<[f32; N]> {
    corners.iter().map(|corner| bits(corner).map(f32::from_bits)).collect()
}
