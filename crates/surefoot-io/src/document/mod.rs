//! A glTF file: its JSON, kept whole so that it can be written out again, checked reading of its data, and
//! the means to add more.
//!
//! The `gltf` crate supplies the schema. Its readers trust a file's offsets and counts, so data is fetched here
//! instead.

mod accessor;
mod animation;
mod arrays;
mod body;
mod buffers;
mod clips;
mod container;
mod demands;
mod draco;
mod images;
mod instances;
mod links;
mod mesh;
mod meshopt;
mod scenes;
mod staging;
mod tree;
mod vrm;

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

pub use body::document_of;
pub use clips::{free_name, nearest_sign, put_first, split_matrix, write_animation};
pub use links::{Linked, read_linked};
pub use staging::{MARK, Staging, drop_staging};
pub use tree::Tree;

use crate::ReadOptions;
use crate::error::{Error, Result, refuse};
use crate::source::Log;

/// The arrays that a writer adds to or edits.
const LISTS: [&str; 11] = [
    "accessors",
    "animations",
    "buffers",
    "bufferViews",
    "images",
    "materials",
    "meshes",
    "nodes",
    "samplers",
    "scenes",
    "textures",
];

/// Every buffer is decompressed and merged into `bin`. Each of [`LISTS`] is absent or an array of objects.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub json: Map<String, Value>,
    pub bin: Vec<u8>,
}

impl Document {
    pub fn parse(path: &Path, bytes: &[u8], options: &ReadOptions, log: &mut Log) -> Result<Self> {
        let (json, chunk) = container::open(bytes, log)?;
        let mut document = Self { json, bin: Vec::new() };
        document.check_readable()?;
        document.merge_buffers(path, chunk, options, log)?;
        document.decompress_draco()?;
        document.note_unknown_extensions(log);
        Ok(document)
    }

    /// A top-level array, empty if it is absent.
    pub fn list(&self, name: &str) -> &[Value] {
        self.json.get(name).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// One of [`LISTS`], made if it is absent.
    pub fn list_mut(&mut self, name: &str) -> &mut Vec<Value> {
        let list = self.json.entry(name).or_insert_with(|| Value::Array(Vec::new()));
        list.as_array_mut().expect("checked when the document was parsed")
    }

    /// Adds to one of [`LISTS`], and gives the new index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        self.list_mut(list).push(item);
        self.list(list).len() - 1
    }

    /// Adds data with a buffer view of its own, and gives the view's index.
    pub fn push_view(&mut self, bytes: &[u8]) -> usize {
        let start = self.append(bytes);
        self.push("bufferViews", serde_json::json!({ "buffer": 0, "byteOffset": start, "byteLength": bytes.len() }))
    }

    /// An entry of a top-level array, as a type of the schema.
    pub fn item<'a, T: Deserialize<'a>>(&'a self, list: &str, index: usize) -> Result<T> {
        let items = self.list(list);
        let Some(item) = items.get(index) else {
            refuse!("{list}[{index}] is named, but there are only {}", items.len())
        };
        T::deserialize(item).map_err(|error| Error::new(error).within(format_args!("{list}[{index}]")))
    }

    fn append(&mut self, bytes: &[u8]) -> usize {
        let start = self.bin.len().next_multiple_of(4);
        self.bin.resize(start, 0);
        self.bin.extend_from_slice(bytes);
        start
    }

    fn check_readable(&self) -> Result<()> {
        self.check_version()?;
        let is_list = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_object));
        if let Some(name) = LISTS.iter().find(|&&name| !self.json.get(name).is_none_or(is_list)) {
            refuse!("`{name}` is not an array of objects");
        }
        Ok(())
    }

    /// For an extension that nothing uses any more.
    fn forget_extension(&mut self, extension: &str) {
        for list in ["extensionsUsed", "extensionsRequired"] {
            if let Some(names) = self.json.get_mut(list).and_then(Value::as_array_mut) {
                names.retain(|name| name != extension);
            }
        }
    }
}

/// Takes what an object says under an extension.
fn remove_extension(object: &mut Value, extension: &str) -> Option<Value> {
    let extensions = object.get_mut("extensions")?.as_object_mut()?;
    let removed = extensions.shift_remove(extension)?;
    if extensions.is_empty() {
        object.as_object_mut()?.shift_remove("extensions");
    }
    Some(removed)
}

pub fn remove_keys(object: &mut Value, keys: &[&str]) {
    if let Some(object) = object.as_object_mut() {
        object.retain(|key, _| !keys.contains(&key.as_str()));
    }
}
