//! An FBX's blend shapes as glTF's morph targets.

use glam::Vec3;
use serde_json::{Value, json};
use ufbx::{BlendChannel, Mesh, Scene};

use super::vector;
use crate::document::Document;
use crate::error::{Result, quoted, refuse};
use crate::source::Log;

fn channels(mesh: &Mesh) -> impl Iterator<Item = &BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels).filter(|channel| channel.target_shape.is_some())
}

/// `points` are the mesh's numbers for the primitive's vertices.
pub fn add_targets(document: &mut Document, primitive: &mut Value, mesh: &Mesh, points: &[usize]) -> Result<()> {
    let mut targets = Vec::new();
    for shape in channels(mesh).filter_map(|channel| channel.target_shape.as_deref()) {
        let offset = |&point: &usize| vector(ufbx::get_blend_shape_vertex_offset(shape, point)).as_vec3().to_array();
        let offsets: Vec<[f32; 3]> = points.iter().map(offset).collect();
        if !offsets.iter().all(|&offset| Vec3::from(offset).is_finite()) {
            refuse!("blend shape {} is not finite", quoted(&shape.element.name));
        }
        targets.push(json!({ "POSITION": document.push_sparse(&offsets)? }));
    }
    if !targets.is_empty() {
        primitive["targets"] = targets.into();
    }
    Ok(())
}

/// Gives a glTF mesh its targets' weights, and their names where importers look for them.
pub fn describe(json: &mut Value, mesh: &Mesh) {
    if channels(mesh).next().is_some() {
        let weight = |channel: &BlendChannel| if channel.weight.is_finite() { channel.weight } else { 0.0 };
        json["weights"] = channels(mesh).map(weight).collect();
        json["extras"]["targetNames"] = channels(mesh).map(|channel| &*channel.element.name).collect();
    }
}

pub fn note_losses(scene: &Scene, log: &mut Log) {
    if scene.blend_channels.iter().any(|channel| channel.keyframes.len() > 1) {
        log.notes.push("the in-between shapes of its blend shapes are left out".to_owned());
    }
    if scene.anim_layers.iter().flat_map(|layer| &layer.anim_props).any(|keyed| &*keyed.prop_name == "DeformPercent") {
        log.notes.push("its blend shapes are kept, but not the keys that its takes give them".to_owned());
    }
}
