//! Adds arrays to a document as accessors.

use std::array;

use gltf::json::accessor::{FLOAT, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use serde_json::{Value, json};

use super::Document;

pub trait Component: Copy {
    const GL_TYPE: u32;
    fn bytes(self) -> impl IntoIterator<Item = u8>;
}

macro_rules! components {
    ($($kind:ty = $gl_type:expr),*) => {$(
        impl Component for $kind {
            const GL_TYPE: u32 = $gl_type;
            fn bytes(self) -> impl IntoIterator<Item = u8> {
                self.to_le_bytes()
            }
        }
    )*};
}
components!(f32 = FLOAT, u32 = UNSIGNED_INT, u16 = UNSIGNED_SHORT);

impl Document {
    pub fn push_accessor<T: Component, const N: usize>(&mut self, elements: &[[T; N]]) -> usize {
        let bytes: Vec<u8> = elements.as_flattened().iter().flat_map(|part| part.bytes()).collect();
        let view = self.push_view(&bytes);
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let accessor =
            json!({ "bufferView": view, "componentType": T::GL_TYPE, "count": elements.len(), "type": shape });
        self.push("accessors", accessor)
    }

    /// With the `min` and `max` that glTF demands of positions and key times.
    pub fn push_bounded<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let bound = |pick: fn(f32, f32) -> f32| -> Value {
            let extreme = |i| elements.iter().map(|element| element[i]).reduce(pick).unwrap_or_default();
            array::from_fn::<_, N, _>(extreme).as_slice().into()
        };
        let index = self.push_accessor(elements);
        let accessor = &mut self.list_mut("accessors")[index];
        (accessor["min"], accessor["max"]) = (bound(f32::min), bound(f32::max));
        index
    }

    pub fn push_attribute<T: Component, const N: usize>(&mut self, elements: &[[T; N]]) -> usize {
        let index = self.push_accessor(elements);
        self.target_last_view(ARRAY_BUFFER);
        index
    }

    /// Adds the data of a primitive, and gives its JSON. `normals` may be empty.
    pub fn primitive(&mut self, positions: &[[f32; 3]], normals: &[[f32; 3]], triangles: &[[u32; 3]]) -> Value {
        let positions = self.push_bounded(positions);
        self.target_last_view(ARRAY_BUFFER);
        let mut attributes = json!({ "POSITION": positions });
        if !normals.is_empty() {
            attributes["NORMAL"] = self.push_attribute(normals).into();
        }
        let indices = self.push_accessor(triangles.as_flattened().as_chunks::<1>().0);
        self.target_last_view(ELEMENT_ARRAY_BUFFER);
        json!({ "attributes": attributes, "indices": indices })
    }

    /// Gives a primitive the joints and weights of each of its points.
    pub fn push_weights(&mut self, primitive: &mut Value, pulls: impl Iterator<Item = ([u16; 4], [f32; 4])>) {
        let (joints, weights): (Vec<_>, Vec<_>) = pulls.map(|(joints, weights)| tidy(joints, weights)).unzip();
        primitive["attributes"]["JOINTS_0"] = self.push_attribute(&joints).into();
        primitive["attributes"]["WEIGHTS_0"] = self.push_attribute(&weights).into();
    }

    fn target_last_view(&mut self, target: u32) {
        if let Some(view) = self.list_mut("bufferViews").last_mut() {
            view["target"] = target.into();
        }
    }
}

/// glTF wants each joint once, weights that sum to 1, and joint 0 wherever there is no weight.
fn tidy(joints: [u16; 4], weights: [f32; 4]) -> ([u16; 4], [f32; 4]) {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    let mut merged = [0.0; 4];
    for (i, weight) in weights.into_iter().enumerate() {
        merged[joints.iter().position(|&joint| joint == joints[i]).unwrap_or(i)] += weight / total;
    }
    (array::from_fn(|i| if merged[i] > 0.0 { joints[i] } else { 0 }), merged)
}
