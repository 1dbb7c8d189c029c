//! The graph that plays a set of clips.

use surefoot::graph::Description;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::clips::Clips;

#[wasm_bindgen]
pub struct Graph(pub(crate) surefoot::graph::Graph);

#[wasm_bindgen]
impl Graph {
    #[wasm_bindgen(constructor)]
    pub fn new(clips: &Clips, toml: Option<String>) -> Result<Self> {
        let description = toml.as_deref().map(Description::from_toml).transpose()?;
        Ok(Self(clips.0.graph(description.as_ref())?))
    }
}
