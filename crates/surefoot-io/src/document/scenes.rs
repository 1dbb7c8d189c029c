//! Which of a glTF's scenes is read.

use super::tree::Node;
use super::{Document, Tree};
use crate::error::Result;
use crate::source::Log;

impl Document {
    /// The tree of the default scene, or of the first that has a mesh on a node that is `wanted` if that one has none.
    pub fn choose_scene(&mut self, wanted: impl Fn(&Node) -> bool, log: &mut Log) -> Result<Tree> {
        let tree = Tree::of(self)?;
        let Some(scene) = tree.better_scene(self, wanted) else { return Ok(tree) };
        log.notes.push(format!("its default scene has nothing to use, so scenes[{scene}] is read"));
        self.json.insert("scene".into(), scene.into());
        Tree::of(self)
    }
}
