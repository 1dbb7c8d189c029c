//! The nodes that a bake adds to a character, and that reading it back takes away.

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
