//! The hashed scene as a WebAssembly module, built as the package's is.

use surefoot_scenes::hashed::{HASH, Scene};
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
