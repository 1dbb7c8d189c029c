//! Small files, made for each test.

use std::path::PathBuf;

use base64::Engine;
use serde_json::{Value, json};
use surefoot::WorldTransform;
use surefoot_io::{Error, Loaded, Model, Recording, encode_glb, read_character};
use surefoot_scenes::Terrain;

pub const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0];

/// A file or a folder in `tests/samples`.
pub fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/samples", name].iter().collect()
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }
}

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub bin: Vec<u8>,
}

impl Gltf {
    /// Node 0 holds a triangle that is skinned to node 1 and its child, node 2. Accessors 0 to 3 are its positions,
    /// joints, weights and indices, and 4 is the times of a clip.
    pub fn skinned() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": [0, 1] }],
            "nodes": [
                { "name": "skin", "mesh": 0, "skin": 0 },
                { "name": "hip", "translation": [0, 1, 0], "children": [2] },
                { "name": "knee", "matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, -0.5, 0, 1] },
            ],
            "skins": [{ "joints": [1, 2] }],
            "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [0.25, 0.5, 0.75, 1] } }],
            "meshes": [{ "primitives": [
                { "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 }, "indices": 3, "material": 0 }
            ] }],
            "animations": [{
                "name": "wave",
                "samplers": [{ "input": 4, "output": 0 }],
                "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } }],
            }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut gltf = Self { json, bin: Vec::new() };
        gltf.floats("VEC3", 3, &TRIANGLE);
        gltf.bytes("VEC4", 3, &[0, 1, 0, 0].repeat(3));
        let weights = gltf.bytes("VEC4", 3, &[51, 204, 0, 0].repeat(3));
        gltf.json["accessors"][weights]["normalized"] = true.into();
        gltf.bytes("SCALAR", 3, &[0, 1, 2]);
        gltf.floats("SCALAR", 3, &[0.5, 1.0, 2.0]);
        gltf
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len() });
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.bin.len() }]);
        self.push("bufferViews", view)
    }

    pub fn bytes(&mut self, shape: &str, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": 5121, "type": shape, "count": count }))
    }

    pub fn floats(&mut self, shape: &str, count: usize, values: &[f32]) -> usize {
        let index = self.bytes(shape, count, &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>());
        self.json["accessors"][index]["componentType"] = 5126.into();
        index
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn text_with_uri(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        json.to_string()
    }

    pub fn text(&self) -> String {
        let data = base64::engine::general_purpose::STANDARD.encode(&self.bin);
        self.text_with_uri(&format!("data:application/octet-stream;base64,{data}"))
    }

    pub fn glb(&self) -> Vec<u8> {
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let json = self.json.to_string().into_bytes().into();
        gltf::Glb { header, json, bin: Some((&self.bin).into()) }.to_vec().unwrap()
    }

    pub fn from_glb(bytes: &[u8]) -> Self {
        let glb = gltf::Glb::from_slice(bytes).unwrap();
        Self { json: serde_json::from_slice(&glb.json).unwrap(), bin: glb.bin.unwrap().into_owned() }
    }

    /// A model at rest, as it is written.
    pub fn baked(model: &Model) -> Self {
        let skeleton = &model.body().skeleton;
        let mut recording = Recording::new(skeleton, 1.0);
        recording.push(0.0, WorldTransform::IDENTITY, &skeleton.rest_pose()).unwrap();
        Self::from_glb(&encode_glb(model, &Terrain::floor(1.0), &recording).unwrap())
    }

    pub fn bytes_of(&self, view: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][index(view)];
        &self.bin[index(&view["byteOffset"])..][..index(&view["byteLength"])]
    }

    /// Of an accessor that has a view to itself.
    pub fn floats_of(&self, accessor: &Value) -> Vec<f32> {
        let bytes = self.bytes_of(&self.json["accessors"][index(accessor)]["bufferView"]);
        bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
    }

    pub fn read(&self) -> Result<Loaded<Model>, Error> {
        read_character(Folder::new().write("sample.glb", self.glb()))
    }
}

pub fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, Error>, cause: &str) {
    let Err(error) = result else { panic!("accepted, and should have said {cause:?}") };
    let message = error.to_string();
    assert!(message.contains(cause) && !message.contains('\n'), "{message:?} should be one line with {cause:?}");
    assert!(error.path().is_some(), "{message:?} names no file");
}
