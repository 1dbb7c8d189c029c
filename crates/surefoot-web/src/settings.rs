//! Settings by key.

use js_sys::{Array, Object};
use surefoot::settings::{Key, Value};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::values::{list, object};

/// No setting is nested this deep, and a value that holds itself has no end.
const DEEPEST: usize = 4;

#[wasm_bindgen]
#[derive(Default)]
pub struct Settings(pub(crate) surefoot::Settings);

#[wasm_bindgen]
impl Settings {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn keys() -> JsValue {
        list(surefoot::Settings::keys().map(describe))
    }

    pub fn from_toml(text: &str) -> Result<Self> {
        Ok(Self(surefoot::Settings::from_toml(text)?))
    }

    pub fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    pub fn get(&self, key: &str) -> Result<JsValue> {
        Ok(self.0.get(key)?.as_ref().map(written).into())
    }

    pub fn set(&mut self, key: &str, value: &JsValue) -> Result<()> {
        self.0.get(key)?;
        let refusal = || JsError::new(&format!("`{key}` takes only numbers, text, and lists or tables of those"));
        Ok(self.0.set(key, read(value, DEEPEST).ok_or_else(refusal)?)?)
    }

    pub fn unset(&mut self, key: &str) -> Result<()> {
        Ok(self.0.unset(key)?)
    }
}

fn describe(key: Key) -> JsValue {
    object(&[
        ("name", key.name().into()),
        ("about", key.about().into()),
        ("unit", key.unit().into()),
        ("defaultValue", key.default_value().as_ref().map(written).into()),
        ("range", key.range().map(|range| list([*range.start(), *range.end()])).into()),
        ("choices", list(key.choices().iter().copied())),
    ])
}

fn written(value: &Value) -> JsValue {
    match value {
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => list(items.iter().map(written)),
        Value::Table(parts) => object(&parts.iter().map(|(name, part)| (&**name, written(part))).collect::<Vec<_>>()),
        other => other.to_string().into(),
    }
}

fn read(value: &JsValue, depth: usize) -> Option<Value> {
    if let Some(plain) = value.as_f64().map(Value::Number).or_else(|| value.as_string().map(Value::Text)) {
        return Some(plain);
    }
    let inner = |value: JsValue| read(&value, depth.checked_sub(1)?);
    if Array::is_array(value) {
        return Array::from(value).iter().map(inner).collect::<Option<_>>().map(Value::List);
    }
    let entries = Object::entries(Object::try_from(value)?);
    let parts = entries.iter().map(|entry| Array::from(&entry));
    parts.map(|part| Some((part.get(0).as_string()?, inner(part.get(1))?))).collect::<Option<_>>().map(Value::Table)
}
