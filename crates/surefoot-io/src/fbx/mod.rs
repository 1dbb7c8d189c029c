//! FBX, read by `ufbx`. Characters and takes become glTF documents, so that all that follows knows one format.

mod bind_pose;
mod ending;
mod faces;
mod material;
mod mesh;
mod nodes;
mod scene;
mod shapes;
mod skin;
mod takes;
mod terrain;
mod texture;

use std::path::Path;

use glam::{DMat4, DVec3};
use serde_json::json;
use ufbx::{Mesh, Node, Scene};

pub use terrain::terrain;

use crate::ReadOptions;
use crate::document::Document;
use crate::error::Result;
use crate::source::Log;
use nodes::Nodes;
use scene::Wanted;

/// Nodes, meshes, skins, materials, textures and takes.
pub fn character(path: &Path, bytes: &[u8], options: &ReadOptions, log: &mut Log) -> Result<Document> {
    let scene = scene::load(bytes, Wanted::All, log)?;
    let shown = faces::shown(&scene, false, log)?;
    let (mut document, nodes) = animated_nodes(&scene, &shown, bytes, log)?;
    let mut materials = material::Materials::new(texture::Textures::new(path, options));
    mesh::add_all(&mut document, &scene, &nodes, &shown, &mut materials, log)?;
    Ok(document)
}

/// Nodes and takes.
pub fn animations(bytes: &[u8], log: &mut Log) -> Result<Document> {
    let scene = scene::load(bytes, Wanted::Takes, log)?;
    Ok(animated_nodes(&scene, &[], bytes, log)?.0)
}

fn animated_nodes(scene: &Scene, shown: &[(&Node, &Mesh)], bytes: &[u8], log: &mut Log) -> Result<(Document, Nodes)> {
    let mut document = Document::default();
    document.json.insert("asset".into(), json!({ "version": "2.0" }));
    document.json.insert("scene".into(), 0.into());
    let nodes = Nodes::add(&mut document, scene)?;
    document.push("scenes", json!({ "nodes": [nodes.index(&scene.root_node)] }));
    takes::add_all(&mut document, scene, &nodes, shown, scene::budget(bytes), log)?;
    Ok((document, nodes))
}

/// A node's place in the scene's list.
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
