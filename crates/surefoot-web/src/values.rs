//! Plain JavaScript values, in and out.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::Result;

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        // It fails only for what is not an object.
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

pub fn list<T: Into<JsValue>>(items: impl IntoIterator<Item = T>) -> JsValue {
    let list = Array::new();
    for item in items {
        list.push(&item.into());
    }
    list.into()
}

/// Flat numbers as groups of `N`.
pub fn groups<'a, T, const N: usize>(name: &str, numbers: &'a [T]) -> Result<&'a [[T; N]]> {
    match numbers.as_chunks() {
        (groups, []) => Ok(groups),
        _ => Err(JsError::new(&format!("`{name}` has {} numbers, which is not a multiple of {N}", numbers.len()))),
    }
}

pub fn exactly<T: Copy, const N: usize>(name: &str, numbers: &[T]) -> Result<[T; N]> {
    numbers.try_into().map_err(|_| JsError::new(&format!("`{name}` must have {N} numbers, not {}", numbers.len())))
}

/// JavaScript's own conversion would read 1.5 as 1, and `undefined` as 0.
pub fn index(name: &str, number: f64) -> Result<usize> {
    let whole = f64::from(number as u32) == number;
    whole.then_some(number as usize).ok_or_else(|| JsError::new(&format!("`{name}` must be an index, not {number}")))
}
