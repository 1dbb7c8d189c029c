//! An FBX's blend shapes as glTF's morph targets.

use glam::Vec3;
use serde_json::{Value, json};
use ufbx::{BakedAnim, BlendChannel, Mesh, Scene};

use super::takes::cut;
use super::vector;
use crate::document::Document;
use crate::error::{Result, quoted, refuse};
use crate::source::Log;

fn channels(mesh: &Mesh) -> impl Iterator<Item = &BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels).filter(|channel| channel.target_shape.is_some())
}

fn weight(channel: &BlendChannel) -> f64 {
    if channel.weight.is_finite() { channel.weight } else { 0.0 }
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
        json["weights"] = channels(mesh).map(weight).collect();
        json["extras"]["targetNames"] = channels(mesh).map(|channel| &*channel.element.name).collect();
    }
}

pub fn note_losses(scene: &Scene, log: &mut Log) {
    if scene.blend_channels.iter().any(|channel| channel.keyframes.len() > 1) {
        log.notes.push("the in-between shapes of its blend shapes are left out".to_owned());
    }
}

/// The weight of each of a mesh's blend shapes through one take.
pub struct Curves {
    /// Every time at which any has a key.
    times: Vec<f32>,
    /// For each shape, its own times and percentages.
    shapes: Vec<(Vec<f32>, Vec<f32>)>,
}

impl Curves {
    /// None if the take keys none of them.
    pub fn of(mesh: &Mesh, baked: &BakedAnim, span: [f64; 2]) -> Result<Option<Self>> {
        let (mut times, mut shapes) = (Vec::new(), Vec::new());
        for channel in channels(mesh) {
            let id = channel.element.element_id;
            let element = baked.elements.binary_search_by_key(&id, |element| element.element_id).ok();
            let keyed =
                element.and_then(|at| baked.elements[at].props.iter().find(|prop| &*prop.name == "DeformPercent"));
            shapes.push(match keyed.filter(|keyed| !keyed.keys.is_empty()) {
                Some(keyed) => {
                    let (own, values) = cut(&keyed.keys, keyed.constant_value, span)?;
                    times.extend(&own);
                    (own, values.iter().map(|value| value[0]).collect())
                }
                None => (vec![0.0], vec![100.0 * weight(channel) as f32]),
            });
        }
        times.sort_by(f32::total_cmp);
        times.dedup();
        Ok((!times.is_empty()).then_some(Self { times, shapes }))
    }

    /// glTF keys every shape at once.
    pub fn key_count(&self) -> usize {
        self.times.len().saturating_mul(self.shapes.len())
    }

    /// Adds them to a glTF animation, for the mesh on `node`.
    pub fn add(&self, document: &mut Document, animation: &mut Value, node: usize) {
        let at = |time: f32, (times, values): &(Vec<f32>, Vec<f32>)| {
            let next = times.partition_point(|&key| key <= time);
            let (before, after) = (next.saturating_sub(1), next.min(times.len() - 1));
            let share = if before < after { (time - times[before]) / (times[after] - times[before]) } else { 0.0 };
            [(values[before] * (1.0 - share) + values[after] * share) / 100.0]
        };
        let weights: Vec<_> =
            self.times.iter().flat_map(|&time| self.shapes.iter().map(move |shape| at(time, shape))).collect();
        let (input, output) = (document.push_bounded(self.times.as_chunks::<1>().0), document.push_accessor(&weights));
        let sampler = animation["samplers"].as_array().map_or(0, Vec::len);
        let channel = json!({ "sampler": sampler, "target": { "node": node, "path": "weights" } });
        for (list, item) in [("samplers", json!({ "input": input, "output": output })), ("channels", channel)] {
            if let Some(list) = animation[list].as_array_mut() {
                list.push(item);
            }
        }
    }
}
