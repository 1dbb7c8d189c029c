//! A character, its terrain and its motion as one GLB.

mod animation;
mod body;
mod clips;
mod data;
mod terrain;

use glam::DVec3;
use serde_json::{Value, json};
use surefoot_scenes::Terrain;

pub use body::document_of;
pub use clips::{encode_animations, put_first, write_animation};

use crate::document::Document;
use crate::error::{Error, Result, refuse};
use crate::{Model, Recording, limits};

/// The key in a node's `extras` that marks it as added by [`encode_glb`].
const MARK: &str = "surefoot";
/// Metres from the origin within which 32 bits hold a fiftieth of a millimetre.
const NEAR: f64 = 256.0;

/// Makes a GLB of `model` moving over `terrain`.
///
/// The model's nodes keep their indices, names and rest pose, and everything else in its file is kept. Added are a
/// node above it that carries the root and the scale, a node named `terrain`, and a first animation named `surefoot`.
pub fn encode_glb(model: &Model, terrain: &Terrain, recording: &Recording) -> Result<Vec<u8>> {
    let Some(start) = recording.roots.first() else { refuse!("the recording has no frames") };
    let mut document = model.document.clone();
    if recording.tracks.len() != model.body().skeleton.joints().len() {
        refuse!("the recording is of another skeleton");
    }
    // Keys and vertices are 32-bit but a node's translation is text, so a distant place goes in a node above both.
    let start_position = DVec3::from(start.position);
    let origin = if start_position.abs().max_element() < NEAR { DVec3::ZERO } else { start_position.round() };
    let root = json!({
        "name": "surefoot_root",
        "translation": (start_position - origin).to_array(),
        "rotation": start.rotation,
        "scale": ([recording.scale; 3]),
        "children": model.roots,
        "extras": { MARK: "root" },
    });
    let root = document.push("nodes", root);
    let mesh = terrain::add_mesh(&mut document, terrain, origin)?;
    let ground = document.push("nodes", json!({ "name": "terrain", "mesh": mesh, "extras": { MARK: "terrain" } }));
    let mut top = vec![root, ground];
    if origin != DVec3::ZERO {
        let node = json!({
            "name": "surefoot_origin",
            "translation": origin.to_array(),
            "children": top,
            "extras": { MARK: "origin" },
        });
        top = vec![document.push("nodes", node)];
    }
    set_scene(&mut document, &model.roots, &top);
    animation::add(&mut document, recording, root, origin);
    pack(document)
}

/// Undoes the terrain and the placing of an earlier bake, keeping every index. Says whether there was one.
pub(crate) fn drop_staging(document: &mut Document) -> bool {
    let mut found = false;
    for node in document.list_mut("nodes") {
        let staged: &[&str] = match node["extras"][MARK].as_str() {
            Some("terrain") => &["name", "mesh", "extras"],
            Some(_) => &["name", "translation", "rotation", "extras"],
            None => continue,
        };
        remove(node, staged);
        found = true;
    }
    found
}

/// Shows `top` in the default scene. Other scenes lose the nodes in `adopted`, which are roots no longer.
fn set_scene(document: &mut Document, adopted: &[usize], top: &[usize]) {
    for scene in document.list_mut("scenes") {
        if let Some(nodes) = scene.get_mut("nodes").and_then(Value::as_array_mut) {
            nodes.retain(|node| node.as_u64().is_none_or(|node| adopted.binary_search(&(node as usize)).is_err()));
            if nodes.is_empty() {
                remove(scene, &["nodes"]);
            }
        }
    }
    let shown = document.json.get("scene").and_then(Value::as_u64).map_or(0, |index| index as usize);
    let shown = if shown < document.list("scenes").len() { shown } else { document.push("scenes", json!({})) };
    document.list_mut("scenes")[shown]["nodes"] = top.into();
    document.json.insert("scene".into(), shown.into());
}

fn remove(object: &mut Value, keys: &[&str]) {
    if let Some(object) = object.as_object_mut() {
        object.retain(|key, _| !keys.contains(&key.as_str()));
    }
}

fn pack(Document { mut json, bin }: Document) -> Result<Vec<u8>> {
    /// GLB's lengths are 32-bit; this leaves room for its headers.
    const LARGEST: usize = u32::MAX as usize - 64;
    json.insert("buffers".into(), json!([{ "byteLength": bin.len() }]));
    json["asset"]["generator"] = concat!("surefoot ", env!("CARGO_PKG_VERSION")).into();
    // glTF forbids empty arrays.
    json.retain(|_, value| value.as_array().is_none_or(|list| !list.is_empty()));
    let json = serde_json::to_vec(&json).map_err(Error::new)?;
    limits::check(json.len().saturating_add(bin.len()), LARGEST, "bytes of GLB")?;
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: json.into(), bin: Some(bin.into()) }.to_vec().map_err(Error::new)
}
