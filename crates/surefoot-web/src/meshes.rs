//! Ground from a scene's meshes.

use surefoot::ground::{Ground, Probe, SurfaceId};
use surefoot::host;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::ground::describe;
use crate::values::{exactly, groups};

#[wasm_bindgen]
pub struct Shape(host::Shape);

#[wasm_bindgen]
impl Shape {
    #[wasm_bindgen(constructor)]
    pub fn new(points: &[f64], triangles: &[u32]) -> Result<Self> {
        Ok(Self(host::Shape::new(groups("points", points)?.to_vec(), groups("triangles", triangles)?.to_vec())?))
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Meshes(pub(crate) host::Meshes);

#[wasm_bindgen]
impl Meshes {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn place(&mut self, surface: u32, shape: &Shape, matrix: &[f64]) -> Result<()> {
        self.0.place(SurfaceId(surface.into()), &shape.0, &exactly("matrix", matrix)?);
        Ok(())
    }

    pub fn remove(&mut self, surface: u32) {
        self.0.remove(SurfaceId(surface.into()));
    }

    pub fn tidy(&mut self) {
        self.0.tidy();
    }

    pub fn cast(&self, origin: &[f64], direction: &[f32], length: f32, radius: f32) -> Result<JsValue> {
        let probe = Probe::sphere(exactly("origin", origin)?, exactly("direction", direction)?, length, radius);
        Ok(self.0.cast(&probe).as_ref().map(describe).into())
    }
}
