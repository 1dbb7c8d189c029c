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
        let description = match toml {
            Some(toml) => Description::from_toml(&toml)?,
            None => clips.roles().description()?,
        };
        Ok(Self(surefoot::graph::Graph::new(&clips.rig, &clips.clips, &description)?))
    }
}
