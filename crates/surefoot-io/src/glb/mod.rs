//! A character, its terrain and its motion as one GLB.

mod animation;
mod terrain;

use glam::DVec3;
use serde_json::{Value, json};
use surefoot::clip::Animation;
use surefoot_assets::Terrain;

use crate::document::{Document, MARK, put_first, remove_keys};
use crate::error::{Error, Result, refuse};
use crate::recording::Track;
use crate::{Model, Recording, limits};

/// Metres from the origin within which 32 bits hold a fiftieth of a millimetre.
const NEAR: f64 = 256.0;

/// Makes a GLB of `model` moving over `terrain`.
///
/// The model's nodes keep their indices, names and rest pose, and everything else in its file is kept. Added are a
/// node above it that carries the root and the scale, a node named `terrain`, and a first animation named `surefoot`.
pub fn encode_glb(model: &Model, terrain: &Terrain, recording: &Recording) -> Result<Vec<u8>> {
    let Some(start) = recording.roots.first() else { refuse!("the recording has no frames") };
    if !(recording.scale.is_finite() && recording.scale > 0.0) {
        refuse!("the recording's scale must be finite and over 0, not {}", recording.scale);
    }
    if recording.tracks.len() != model.body().skeleton.joints().len() {
        refuse!("the recording is of another skeleton");
    }
    let mut document = model.document.clone();
    let (mut children, mut scale) = (json!(model.roots), [recording.scale; 3]);
    if let Some(staging) = &model.staging {
        staging.remove_data(&mut document);
        // The new root takes the place of the old, unless the character has come to move by that.
        let is_alone = model.roots.iter().all(|&root| root >= staging.root);
        if is_alone && recording.tracks[staging.root..].iter().all(Track::is_at_rest) {
            children = document.list_mut("nodes")[staging.root]["children"].take();
            scale = recording.tracks[staging.root].scale.rest.map(|old| old * recording.scale);
            document.list_mut("nodes").truncate(staging.root);
        }
    }
    // Keys and vertices are 32-bit but a node's translation is text, so a distant place goes in a node above both.
    let start_position = DVec3::from(start.position);
    let origin = if start_position.abs().max_element() < NEAR { DVec3::ZERO } else { start_position.round() };
    let root = json!({
        "name": "surefoot_root",
        "translation": (start_position - origin).to_array(),
        "rotation": start.rotation,
        "scale": scale,
        "children": children,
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

/// Makes a GLB of `model` in which `animations` of its skeleton come first.
///
/// Everything in the model's file is kept. One of its own animations that has the name of a new one is numbered.
pub fn encode_animations(model: &Model, animations: &[Animation]) -> Result<Vec<u8>> {
    let (mut document, skeleton) = (model.document.clone(), &model.body().skeleton);
    if document.list("scenes").is_empty() {
        set_scene(&mut document, &[], &model.roots);
    }
    put_first(&mut document, skeleton, animations)?;
    pack(document)
}

/// Shows `top` in the default scene. The nodes in `adopted` are roots no longer, so any other scene that had one of
/// them shows the first of `top` instead.
fn set_scene(document: &mut Document, adopted: &[usize], top: &[usize]) {
    let shown = document.json.get("scene").and_then(Value::as_u64).map_or(0, |index| index as usize);
    for (index, scene) in document.list_mut("scenes").iter_mut().enumerate() {
        if let Some(nodes) = scene.get_mut("nodes").and_then(Value::as_array_mut) {
            let count = nodes.len();
            nodes.retain(|node| node.as_u64().is_none_or(|node| adopted.binary_search(&(node as usize)).is_err()));
            if nodes.len() < count && index != shown {
                nodes.extend(top.first().map(|&node| Value::from(node)));
            }
            if nodes.is_empty() {
                remove_keys(scene, &["nodes"]);
            }
        }
    }
    let shown = if shown < document.list("scenes").len() { shown } else { document.push("scenes", json!({})) };
    document.list_mut("scenes")[shown]["nodes"] = top.into();
    document.json.insert("scene".into(), shown.into());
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
