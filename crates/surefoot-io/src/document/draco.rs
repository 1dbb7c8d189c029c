//! Turns meshes that Draco has compressed into plain accessors.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::accessor::{Accessor, ComponentType, UNSIGNED_INT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, View};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Document;
use super::accessor::layout;
use crate::error::{Error, Result, quoted, refuse};
use crate::limits::{self, saturated};

const EXTENSION: &str = "KHR_draco_mesh_compression";
/// A generous size for all the attributes of one point.
const POINT_BYTES: u64 = 256;
/// A stream's counts may differ a little from those of its accessors, which some tools take before compressing.
const COUNT_SLACK: u64 = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packing {
    buffer_view: usize,
    /// The number of each attribute in the stream.
    attributes: BTreeMap<String, u32>,
}

#[derive(Deserialize)]
struct Primitive {
    attributes: BTreeMap<String, usize>,
    indices: Option<usize>,
}

impl Document {
    pub(super) fn decompress_draco(&mut self) -> Result<()> {
        for mesh in 0..self.list("meshes").len() {
            for number in 0..self.list("meshes")[mesh]["primitives"].as_array().map_or(0, Vec::len) {
                let primitive = &mut self.list_mut("meshes")[mesh]["primitives"][number];
                let Some(packing) = super::remove_extension(primitive, EXTENSION) else { continue };
                let mut primitive = primitive.take();
                self.decompress(&mut primitive, &packing)
                    .map_err(|error| error.within(format_args!("meshes[{mesh}] has broken Draco data")))?;
                self.list_mut("meshes")[mesh]["primitives"][number] = primitive;
            }
        }
        self.forget_extension(EXTENSION);
        Ok(())
    }

    fn decompress(&mut self, json: &mut Value, packing: &Value) -> Result<()> {
        let packing = Packing::deserialize(packing).map_err(Error::new)?;
        let primitive = Primitive::deserialize(&*json).map_err(Error::new)?;
        let mut wanted = Vec::new();
        for (name, &id) in &packing.attributes {
            let Some(&index) = primitive.attributes.get(name) else { continue };
            let accessor: Accessor = self.item("accessors", index)?;
            // One that has data is a plain copy, or is shared with a primitive that has been decompressed.
            if accessor.buffer_view.is_none() {
                wanted.push((name, id, index, accessor));
            }
        }
        let Some(points) = wanted.iter().map(|(.., accessor)| accessor.count.0).max() else { return Ok(()) };
        let indices = primitive.indices.map(|index| self.item::<Accessor>("accessors", index)).transpose()?;
        let mesh =
            self.decode_stream(packing.buffer_view, points, indices.map_or(points, |indices| indices.count.0))?;
        let has_more_weights = primitive.attributes.contains_key("WEIGHTS_1");
        for (name, id, index, accessor) in wanted {
            let Some(attribute) = mesh.attribute_by_unique_id(id) else { refuse!("it lacks {}", quoted(name)) };
            let (kind, width) = layout(&accessor)?;
            if usize::from(attribute.num_components()) != width {
                refuse!("{} has {} numbers where {width} are needed", quoted(name), attribute.num_components());
            }
            self.make_room(mesh.num_points().saturating_mul(width * size_of::<f32>()))?;
            let mut values = attribute.read_f32s(mesh.num_points(), width);
            if name == "WEIGHTS_0" && kind == ComponentType::F32 && !has_more_weights {
                values.chunks_mut(width).for_each(sum_to_one);
            }
            self.fill_attribute(index, &values, kind, width);
        }
        // Several streams can share the accessor of their indices, if their counts are equal.
        let corners: Vec<u8> = mesh.faces().as_flattened().iter().flat_map(|corner| corner.0.to_le_bytes()).collect();
        self.make_room(corners.len())?;
        let view = self.push_view(&corners);
        self.list_mut("bufferViews")[view]["target"] = ELEMENT_ARRAY_BUFFER.into();
        let count = mesh.num_faces() * 3;
        let indices = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR" });
        match primitive.indices.filter(|&index| self.list("accessors")[index].get("bufferView").is_none()) {
            Some(index) => self.list_mut("accessors")[index] = indices,
            None => json["indices"] = self.push("accessors", indices).into(),
        }
        json["mode"] = gltf::json::mesh::TRIANGLES.into();
        Ok(())
    }

    /// The stream may claim little more than the `points` and `corners` that the glTF does.
    fn decode_stream(&self, view: usize, points: u64, corners: u64) -> Result<Mesh> {
        limits::check(saturated(points), limits::ELEMENTS, "points")?;
        limits::check(saturated(corners / 3), limits::ELEMENTS, "triangles")?;
        let most = DecodeLimits::default()
            .with_max_points(points * COUNT_SLACK)
            .with_max_faces(corners * COUNT_SLACK / 3)
            .with_max_decoded_bytes(points * POINT_BYTES);
        let view: View = self.item("bufferViews", view)?;
        let bytes =
            &self.bin[saturated(view.byte_offset.map_or(0, |start| start.0))..][..saturated(view.byte_length.0)];
        let mut mesh = Mesh::new();
        MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(most), &mut mesh).map_err(Error::new)?;
        Ok(mesh)
    }

    fn fill_attribute(&mut self, index: usize, values: &[f32], kind: ComponentType, width: usize) {
        let (size, mut bytes) = (kind.size(), Vec::new());
        let stride = (size * width).next_multiple_of(4);
        for element in values.chunks(width) {
            for &value in element {
                let word = if kind == ComponentType::F32 { value.to_le_bytes() } else { (value as i32).to_le_bytes() };
                bytes.extend(&word[..size]);
            }
            bytes.resize(bytes.len().next_multiple_of(4), 0);
        }
        let view = self.push_view(&bytes);
        let json = &mut self.list_mut("bufferViews")[view];
        (json["byteStride"], json["target"]) = (stride.into(), ARRAY_BUFFER.into());
        let accessor = &mut self.list_mut("accessors")[index];
        accessor["bufferView"] = view.into();
        accessor["byteOffset"] = 0.into();
        accessor["count"] = (values.len() / width).into();
        // glTF wants exact bounds, and compression moves points a little.
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            if let Some(bound) = accessor.get_mut(key) {
                let extreme = |part| values.iter().skip(part).step_by(width).copied().reduce(pick).unwrap_or_default();
                let number = |value: f32| if kind == ComponentType::F32 { json!(value) } else { json!(value as i64) };
                *bound = (0..width).map(extreme).map(number).collect();
            }
        }
    }
}

/// Compression rounds each weight on its own.
fn sum_to_one(weights: &mut [f32]) {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    weights.iter_mut().for_each(|weight| *weight /= total);
}
