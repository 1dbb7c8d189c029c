//! The humanoid bones of a VRM.

use serde_json::Value;
use surefoot::rig::BoneMap;

use super::{Document, Tree};
use crate::error::Result;
use crate::limits::saturated;

impl Document {
    /// VRM 1.0 and its animation files key their bones by role, and VRM 0.x lists them.
    pub fn bone_map(&self, tree: &Tree) -> Result<BoneMap> {
        let extensions = self.json.get("extensions").unwrap_or(&Value::Null);
        let listed = extensions["VRM"]["humanoid"]["humanBones"].as_array().into_iter().flatten();
        let listed = listed.filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
        let keyed =
            ["VRMC_vrm", "VRMC_vrm_animation"].map(|name| extensions[name]["humanoid"]["humanBones"].as_object());
        let keyed = keyed.into_iter().flatten().flatten();
        let mut map = BoneMap::default();
        for (role, bone) in listed.chain(keyed.map(|(role, bone)| (role.as_str(), bone))) {
            // VRM 0.x gives -1 for a role that no node plays.
            if let Some(node) = bone["node"].as_u64().map(saturated) {
                tree.root_of(node).map_err(|error| error.within(format_args!("VRM bone {role:?}")))?;
                map.insert(role, node);
            }
        }
        Ok(map)
    }
}
