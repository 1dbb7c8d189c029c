//! The WebAssembly half of surefoot's npm package. Its API is the TypeScript in `ts/`; these are flat calls for that.
//!
//! Arrays are copied across the boundary, but for a character's input and pose, which JavaScript sees in place.

mod body;
mod character;
mod clips;
mod cue;
mod graph;
mod ground;
mod meshes;
mod player;
mod pose;
mod rig;
mod settings;
mod styles;
mod values;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
