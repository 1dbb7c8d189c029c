//! A character with more animations, as one GLB.

use std::collections::HashMap;

use serde_json::json;
use surefoot::Skeleton;
use surefoot::clip::{Animation, Interpolation, Property, Track};

use super::animation::{free_name, split_matrix, unit_keys};
use crate::Model;
use crate::document::Document;
use crate::error::{Result, refuse};

/// Makes a GLB of `model` in which `animations` of its skeleton come first.
///
/// Everything in the model's file is kept. One of its own animations that has the name of a new one is numbered.
pub fn encode_animations(model: &Model, animations: &[Animation]) -> Result<Vec<u8>> {
    let (mut document, skeleton) = (model.document.clone(), &model.body().skeleton);
    if document.list("scenes").is_empty() {
        super::set_scene(&mut document, &[], &model.roots);
    }
    put_first(&mut document, skeleton, animations)?;
    super::pack(document)
}

/// Puts `animations` before the document's own.
pub fn put_first(document: &mut Document, skeleton: &Skeleton, animations: &[Animation]) -> Result<()> {
    animations.iter().for_each(|animation| free_name(document, animation.name()));
    for (index, animation) in animations.iter().enumerate() {
        if animation.skeleton().joints().len() != skeleton.joints().len() {
            refuse!("animation {:?} is of another skeleton", animation.name());
        }
        let json = write_animation(document, animation)
            .map_err(|error| error.within(format_args!("animation {:?}", animation.name())))?;
        document.list_mut("animations").insert(index, json);
        for track in animation.tracks() {
            split_matrix(document, track.joint(), &skeleton.joints()[track.joint()].rest);
        }
    }
    Ok(())
}

/// Adds an animation's keys, and gives its JSON.
pub fn write_animation(document: &mut Document, animation: &Animation) -> Result<serde_json::Value> {
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    let mut inputs: HashMap<Vec<u32>, usize> = HashMap::new();
    let tracks = animation.tracks();
    // Of two tracks for one channel, the later wins.
    let channel = |track: &Track| (track.joint(), track.property().to_string());
    let latest: HashMap<_, _> = tracks.iter().map(channel).zip(0..).collect();
    for (index, track) in tracks.iter().enumerate() {
        if latest[&channel(track)] != index {
            continue;
        }
        let (times, values) = (track.times(), track.values());
        if times[0] < 0.0 || times.windows(2).any(|pair| pair[0] == pair[1]) {
            refuse!("glTF needs times that start at 0 or later, and rise");
        }
        let input = inputs.entry(times.iter().map(|time| time.to_bits()).collect());
        let input = *input.or_insert_with(|| document.push_bounded(times.as_chunks::<1>().0));
        let output = match (track.property(), track.interpolation()) {
            (Property::Rotation, Interpolation::CubicSpline) => document.push_accessor(values.as_chunks::<4>().0),
            (Property::Rotation, _) => document.push_accessor(&unit_keys(values.as_chunks().0)),
            _ => document.push_accessor(values.as_chunks::<3>().0),
        };
        let interpolation = match track.interpolation() {
            Interpolation::Step => "STEP",
            Interpolation::CubicSpline => "CUBICSPLINE",
            _ => "LINEAR",
        };
        let target = json!({ "node": track.joint(), "path": track.property().to_string() });
        channels.push(json!({ "sampler": samplers.len(), "target": target }));
        samplers.push(json!({ "input": input, "output": output, "interpolation": interpolation }));
    }
    if channels.is_empty() {
        refuse!("it has no tracks, which glTF does not allow");
    }
    Ok(json!({ "name": animation.name(), "samplers": samplers, "channels": channels }))
}
