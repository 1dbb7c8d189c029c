//! Adds arrays to a document as accessors.

use std::array;

use glam::Vec3;
use gltf::json::accessor::{FLOAT, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use serde_json::{Value, json};

use super::Document;
use crate::error::Result;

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

    /// Gives a primitive the joints and weights of each of its points, in so many `sets` of four.
    pub fn push_weights(
        &mut self,
        primitive: &mut Value,
        sets: usize,
        pulls: impl Iterator<Item = impl Iterator<Item = (u16, f32)>>,
    ) {
        let (mut joints, mut weights) = (vec![Vec::new(); sets], vec![Vec::new(); sets]);
        for pulls in pulls {
            for (set, four) in tidy(pulls.collect(), 4 * sets).as_chunks::<4>().0.iter().enumerate() {
                joints[set].push(four.map(|(joint, _)| joint));
                weights[set].push(four.map(|(_, weight)| weight));
            }
        }
        for set in 0..sets {
            primitive["attributes"][format!("JOINTS_{set}")] = self.push_attribute(&joints[set]).into();
            primitive["attributes"][format!("WEIGHTS_{set}")] = self.push_attribute(&weights[set]).into();
        }
    }

    /// For offsets that are mostly zero, as a morph target's are. Only the others are stored.
    pub fn push_sparse(&mut self, offsets: &[[f32; 3]]) -> Result<usize> {
        let moved = || (0_u32..).zip(offsets).filter(|(_, offset)| **offset != [0.0; 3]);
        let bound =
            |pick: fn(Vec3, Vec3) -> Vec3| offsets.iter().map(|&offset| offset.into()).reduce(pick).unwrap_or_default();
        let [min, max] = [Vec3::min, Vec3::max].map(|pick| bound(pick).to_array());
        let mut accessor =
            json!({ "componentType": FLOAT, "count": offsets.len(), "type": "VEC3", "min": min, "max": max });
        let places: Vec<u8> = moved().flat_map(|(place, _)| place.bytes()).collect();
        let values: Vec<u8> = moved().flat_map(|(_, offset)| offset).flat_map(|part| part.bytes()).collect();
        self.make_room(places.len() + values.len())?;
        if !places.is_empty() {
            accessor["sparse"] = json!({
                "count": moved().count(),
                "indices": { "bufferView": self.push_view(&places), "componentType": UNSIGNED_INT },
                "values": { "bufferView": self.push_view(&values) },
            });
        }
        Ok(self.push("accessors", accessor))
    }

    fn target_last_view(&mut self, target: u32) {
        if let Some(view) = self.list_mut("bufferViews").last_mut() {
            view["target"] = target.into();
        }
    }
}

/// glTF wants each joint once, weights that sum to 1, and joint 0 wherever there is no weight.
fn tidy(pulls: Vec<(u16, f32)>, slots: usize) -> Vec<(u16, f32)> {
    let total = pulls.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
    let mut merged = vec![(0, 0.0); slots];
    for (slot, &(joint, weight)) in pulls.iter().enumerate() {
        let (kept, sum) = &mut merged[pulls.iter().position(|&(other, _)| other == joint).unwrap_or(slot)];
        *sum += weight / total;
        *kept = if *sum > 0.0 { joint } else { 0 };
    }
    merged
}
