//! The hashed scene and the sample as a WebAssembly module, built as the package's is.

use surefoot_scenes::hashed::{HASH, Scene};
use surefoot_scenes::sample::Sample;
use wasm_bindgen::prelude::*;

/// What the scene gives in Rust, which a test of `surefoot-scenes` holds it to.
#[wasm_bindgen]
pub fn expected() -> u64 {
    HASH
}

/// What it gives here.
#[wasm_bindgen]
pub fn run() -> Result<u64, JsError> {
    Ok(Scene::new().map_err(|error| JsError::new(&error.to_string()))?.run()?)
}

/// The roles that every host must find in the sample.
#[wasm_bindgen]
pub fn sample_roles() -> Vec<String> {
    Sample::new().outcome(true).roles
}

/// The pose that every host must end the sample in, as ten numbers a joint.
#[wasm_bindgen]
pub fn sample_pose() -> Vec<f32> {
    let pose = Sample::new().outcome(true).pose;
    pose.iter().flat_map(|local| [&local.translation[..], &local.rotation, &local.scale].concat()).collect()
}

/// The values of each track of each of the sample's clips, one after another. A GLB of them rounds their rotations again.
#[wasm_bindgen]
pub fn sample_keys() -> Vec<f32> {
    let Sample { own, added, .. } = Sample::new();
    own.iter().chain(&added).flat_map(|clip| clip.tracks()).flat_map(|track| track.values()).copied().collect()
}
