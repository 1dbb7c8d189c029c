//! A recording as a glTF animation.

use glam::DVec3;
use serde_json::{Value, json};
use surefoot::Transform;

use crate::Recording;
use crate::document::{Document, free_name, split_matrix};

const NAME: &str = "surefoot";

/// Puts the recording first among the animations. `root` is the node that carries the model, placed from `origin`.
pub fn add(document: &mut Document, recording: &Recording, root: usize, origin: DVec3) {
    free_name(document, NAME);
    let times = key_times(&recording.times);
    let mut ends = vec![times[0], times[times.len() - 1]];
    ends.dedup();
    let every_frame = document.push_bounded(&times);
    let mut writer =
        Writer { document, every_frame, ends, ends_accessor: None, samplers: Vec::new(), channels: Vec::new() };

    let place = |position: [f64; 3]| (DVec3::from(position) - origin).as_vec3().to_array();
    let (places, turns): (Vec<_>, Vec<_>) =
        recording.roots.iter().map(|root| (place(root.position), root.rotation)).unzip();
    writer.sampled(root, "translation", every_frame, &places);
    writer.channel(root, "rotation", &turns);
    for (node, track) in recording.tracks.iter().enumerate() {
        let before = writer.channels.len();
        writer.channel(node, "translation", &track.translation.keys);
        writer.channel(node, "rotation", &track.rotation.keys);
        writer.channel(node, "scale", &track.scale.keys);
        if writer.channels.len() > before {
            let rest = Transform {
                translation: track.translation.rest,
                rotation: track.rotation.rest,
                scale: track.scale.rest,
            };
            split_matrix(writer.document, node, &rest);
        }
    }
    let animation = json!({ "name": NAME, "samplers": writer.samplers, "channels": writer.channels });
    document.list_mut("animations").insert(0, animation);
}

/// Key times must rise, even where two of them round to the same 32 bits.
fn key_times(seconds: &[f64]) -> Vec<[f32; 1]> {
    let rising = seconds.iter().scan(-1.0_f32, |last, &time| {
        *last = last.next_up().max(time as f32);
        Some([*last])
    });
    rising.collect()
}

struct Writer<'a> {
    document: &'a mut Document,
    every_frame: usize,
    /// The first and last times, which are all that a constant channel needs.
    ends: Vec<[f32; 1]>,
    ends_accessor: Option<usize>,
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

impl Writer<'_> {
    fn channel<const N: usize>(&mut self, node: usize, path: &str, keys: &[[f32; N]]) {
        let Some(first) = keys.first() else { return };
        if keys.iter().all(|key| key == first) {
            let times = *self.ends_accessor.get_or_insert_with(|| self.document.push_bounded(&self.ends));
            self.sampled(node, path, times, &keys[..self.ends.len()]);
        } else {
            self.sampled(node, path, self.every_frame, keys);
        }
    }

    fn sampled<const N: usize>(&mut self, node: usize, path: &str, times: usize, keys: &[[f32; N]]) {
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": path } }));
        self.samplers
            .push(json!({ "input": times, "output": self.document.push_accessor(keys), "interpolation": "LINEAR" }));
    }
}
