//! The WebAssembly half of surefoot's npm package. Its API is the TypeScript in `ts/`; these are flat calls for that.
//!
//! Arrays are copied across the boundary, so JavaScript holds no view that a growing memory could detach.

mod body;
mod character;
mod clips;
mod cue;
mod graph;
mod ground;
mod player;
mod pose;
mod rig;
mod settings;
mod values;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
