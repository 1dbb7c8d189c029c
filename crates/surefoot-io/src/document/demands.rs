//! What a glTF asks of its reader: a version, and extensions.

use serde_json::Value;

use super::Document;
use crate::error::{Result, quoted, refuse};
use crate::source::Log;

/// How the names start of extensions that are understood, or that bear only on looks and so can be passed on unread.
const HARMLESS: [&str; 11] = [
    "EXT_mesh_gpu_instancing",
    "KHR_animation_pointer",
    "KHR_node_visibility",
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "EXT_texture_",
    "EXT_lights_",
    "MSFT_texture_",
    "VRM",
];

impl Document {
    /// A later 2.x may be read as 2.0, unless its `minVersion` forbids that.
    pub(super) fn check_version(&self) -> Result<()> {
        let asset = self.json.get("asset").unwrap_or(&Value::Null);
        match (asset["version"].as_str(), asset["minVersion"].as_str()) {
            (None, _) => refuse!("is not glTF: it has no `asset.version`"),
            (Some(version), _) if !version.starts_with("2.") => {
                refuse!("is glTF version {}; only version 2 can be read", quoted(version))
            }
            (_, Some(least)) if least != "2.0" => refuse!("needs a reader of glTF {}, and this is 2.0", quoted(least)),
            _ => Ok(()),
        }
    }

    pub(super) fn note_unknown_extensions(&self, log: &mut Log) {
        let required = self.list("extensionsRequired").iter().filter_map(Value::as_str);
        for name in required.filter(|name| !HARMLESS.iter().any(|start| name.starts_with(start))) {
            log.notes.push(format!("may be misread: it needs the extension {}, which is not known", quoted(name)));
        }
    }
}
