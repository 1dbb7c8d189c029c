//! The nodes that a bake adds to a character, and that reading it back takes away.

use serde_json::Value;

use super::{Document, remove_keys};

/// The key in a node's `extras` that marks it as added by [`encode_glb`](crate::encode_glb).
pub const MARK: &str = "surefoot";

/// Undoes the terrain and the placing of an earlier bake, keeping every index. Says whether there was one.
pub fn drop_staging(document: &mut Document) -> bool {
    let mut found = false;
    for node in document.list_mut("nodes") {
        let staged: &[&str] = match node["extras"][MARK].as_str() {
            Some("terrain") => &["name", "mesh", "extras"],
            Some(_) => &["name", "translation", "rotation", "extras"],
            None => continue,
        };
        remove_keys(node, staged);
        found = true;
    }
    found
}

/// What an earlier bake added, where it is still at the end of every list and so can be cut off with no index changed.
#[derive(Clone, Debug)]
pub struct Staging {
    /// The node that carried the character. Only added nodes come after it.
    pub root: usize,
    accessors: usize,
    views: usize,
    bytes: usize,
}

/// Each gets one entry for the terrain.
const TERRAIN_LISTS: [&str; 5] = ["meshes", "materials", "textures", "images", "samplers"];

impl Staging {
    /// None if the file was not baked, or if another tool has been over it since.
    pub fn find(document: &Document) -> Option<Self> {
        let index = |value: &Value| value.as_u64().map(|index| index as usize);
        let is_last = |value: &Value, list: &str| index(value) == document.list(list).len().checked_sub(1);
        let nodes = document.list("nodes");
        let root = nodes.iter().position(|node| node["extras"][MARK] == "root")?;
        let (animation, primitive) =
            (document.list("animations").first()?, &document.list("meshes").last()?["primitives"][0]);
        let (material, texture) = (document.list("materials").last()?, document.list("textures").last()?);
        let accessors = index(&primitive["attributes"]["POSITION"])?;
        let views = index(&document.list("accessors").get(accessors)?["bufferView"])?;
        let bytes = index(&document.list("bufferViews").get(views)?["byteOffset"])?;
        let ends_before = |view: &Value| Some(index(&view["byteOffset"])? + index(&view["byteLength"])? <= bytes);
        let is_untouched = document.json["asset"]["generator"].as_str()?.starts_with("surefoot")
            && nodes[root..].iter().all(|node| node["extras"][MARK].is_string())
            && is_last(&nodes.get(root + 1)?["mesh"], "meshes")
            && is_last(&primitive["material"], "materials")
            && is_last(&material["pbrMetallicRoughness"]["baseColorTexture"]["index"], "textures")
            && is_last(&texture["source"], "images")
            && is_last(&texture["sampler"], "samplers")
            && animation["name"] == MARK
            && is_last(&animation["samplers"].as_array()?.last()?["output"], "accessors")
            && is_last(&document.list("accessors").last()?["bufferView"], "bufferViews")
            && document.list("bufferViews")[..views].iter().all(|view| ends_before(view) == Some(true));
        is_untouched.then_some(Self { root, accessors, views, bytes })
    }

    /// Cuts off the old terrain and the old animation. The nodes stay.
    pub fn remove_data(&self, document: &mut Document) {
        document.list_mut("animations").remove(0);
        for list in TERRAIN_LISTS {
            document.list_mut(list).pop();
        }
        document.list_mut("accessors").truncate(self.accessors);
        document.list_mut("bufferViews").truncate(self.views);
        document.bin.truncate(self.bytes);
    }
}
