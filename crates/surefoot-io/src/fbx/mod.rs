//! FBX, read by `ufbx`. Characters and takes become glTF documents, so that all that follows knows one format.

mod faces;
mod material;
mod mesh;
mod scene;
mod skin;
mod takes;
mod terrain;
mod texture;

use std::path::Path;

use glam::{DMat4, DVec3};
use serde_json::json;
use ufbx::{Node, Scene};

pub use terrain::terrain;

use crate::document::Document;
use crate::error::{Result, quoted, refuse};
use crate::source::Log;
use crate::{ReadOptions, limits};
use scene::Wanted;

/// Nodes, meshes, skins, materials, textures and takes.
pub fn character(path: &Path, bytes: &[u8], options: &ReadOptions, log: &mut Log) -> Result<Document> {
    let scene = scene::load(bytes, Wanted::All, log)?;
    let mut document = animated_nodes(&scene, bytes)?;
    let mut materials = material::Materials::new(texture::Textures::new(path, options));
    mesh::add_all(&mut document, &scene, &mut materials, log)?;
    Ok(document)
}

/// Nodes and takes.
pub fn animations(bytes: &[u8], log: &mut Log) -> Result<Document> {
    let scene = scene::load(bytes, Wanted::Takes, log)?;
    animated_nodes(&scene, bytes)
}

/// Each node keeps its number. The first is the scene's root, which gives every skin the common root that glTF demands.
fn animated_nodes(scene: &Scene, bytes: &[u8]) -> Result<Document> {
    limits::check(scene.nodes.len(), limits::NODES, "nodes")?;
    let mut document = Document::default();
    document.json.insert("asset".into(), json!({ "version": "2.0" }));
    document.json.insert("scene".into(), 0.into());
    document.push("scenes", json!({ "nodes": [number(&scene.root_node)] }));
    for node in &scene.nodes {
        let name: &str = if node.is_root { "RootNode" } else { &node.element.name };
        let ufbx::Transform { translation, rotation, scale } = node.local_transform;
        let (translation, rotation, scale) = (vector(translation), quaternion(rotation), vector(scale));
        if !(translation.is_finite() && rotation.is_finite() && scale.is_finite()) {
            refuse!("node {} has a transform that is not finite", quoted(name));
        }
        let (translation, rotation, scale) = (translation.to_array(), rotation.to_array(), scale.to_array());
        let mut json = json!({ "name": name, "translation": translation, "rotation": rotation, "scale": scale });
        if !node.children.is_empty() {
            json["children"] = node.children.iter().map(|child| number(child)).collect();
        }
        document.push("nodes", json);
    }
    takes::add_all(&mut document, scene, scene::budget(bytes))?;
    Ok(document)
}

fn number(node: &Node) -> usize {
    node.element.typed_id as usize
}

fn vector(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> DVec3 {
    DVec3::new(x, y, z)
}

fn quaternion(ufbx::Quat { x, y, z, w }: ufbx::Quat) -> glam::DQuat {
    glam::DQuat::from_xyzw(x, y, z, w)
}

fn matrix(m: &ufbx::Matrix) -> DMat4 {
    DMat4::from_cols_array_2d(&[
        [m.m00, m.m10, m.m20, 0.0],
        [m.m01, m.m11, m.m21, 0.0],
        [m.m02, m.m12, m.m22, 0.0],
        [m.m03, m.m13, m.m23, 1.0],
    ])
}
