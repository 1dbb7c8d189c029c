//! A blend of styles, gathered one by one.

use surefoot::Style;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::settings::Settings;
use crate::values::list;

#[wasm_bindgen]
#[derive(Default)]
pub struct Styles(pub(crate) Vec<(Style, f32)>);

#[wasm_bindgen]
impl Styles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn names() -> JsValue {
        list(Style::names())
    }

    pub fn add_preset(&mut self, name: &str, weight: f32) -> Result<()> {
        self.0.push((Style::named(name)?, weight));
        Ok(())
    }

    pub fn add(&mut self, settings: &Settings, weight: f32) -> Result<()> {
        self.0.push((Style::new(&settings.0)?, weight));
        Ok(())
    }
}
