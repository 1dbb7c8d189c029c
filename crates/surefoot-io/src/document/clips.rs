//! Adds animations to a document.

use std::collections::HashMap;

use glam::Vec4;
use serde_json::json;
use surefoot::clip::{Animation, Interpolation, Property, Track};
use surefoot::{Skeleton, Transform};

use super::{Document, remove_keys};
use crate::error::{Result, refuse};

/// Puts `animations` before the document's own.
pub fn put_first(document: &mut Document, skeleton: &Skeleton, animations: &[Animation]) -> Result<()> {
    animations.iter().for_each(|animation| free_name(document, animation.name()));
    for (index, animation) in animations.iter().enumerate() {
        if !parents(animation.skeleton()).eq(parents(skeleton)) {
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

fn parents(skeleton: &Skeleton) -> impl Iterator<Item = Option<usize>> {
    skeleton.joints().iter().map(|joint| joint.parent)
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

/// Players find animations by name, so one that has this name already is numbered.
pub fn free_name(document: &mut Document, name: &str) {
    let animations = document.list_mut("animations");
    while let Some(clash) = animations.iter().position(|animation| animation["name"] == name) {
        let mut names = (1..).map(|number| format!("{name}.{number}"));
        let free = names.find(|name| animations.iter().all(|animation| animation["name"] != **name));
        animations[clash]["name"] = free.into();
    }
}

/// glTF forbids a matrix on an animated node.
pub fn split_matrix(document: &mut Document, node: usize, rest: &Transform) {
    let json = &mut document.list_mut("nodes")[node];
    if json.get("matrix").is_some() {
        remove_keys(json, &["matrix"]);
        json["translation"] = json!(rest.translation);
        json["rotation"] = json!(rest.rotation);
        json["scale"] = json!(rest.scale);
    }
}

/// Rotations of unit length, each with the sign nearer the one before.
fn unit_keys(keys: &[[f32; 4]]) -> Vec<[f32; 4]> {
    let unit = keys.iter().scan(keys[0], |before, &key| {
        *before = nearest_sign(Vec4::from(key).normalize().into(), *before);
        Some(*before)
    });
    unit.collect()
}

/// `q` and `-q` are one rotation, but a player that blends components spins between them.
pub fn nearest_sign(rotation: [f32; 4], to: [f32; 4]) -> [f32; 4] {
    if Vec4::from(rotation).dot(to.into()) < 0.0 { rotation.map(|part| -part) } else { rotation }
}
