//! Character files.

use std::path::Path;

use serde_json::Value;
use surefoot::clip::Animation;
use surefoot::rig::BoneMap;
use surefoot_scenes::{Binding, Body};

use crate::document::{Document, Tree};
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::glb;
use crate::source::{self, Loaded, Log};

/// A character, with everything from its file that [`encode_glb`](crate::encode_glb) carries over.
#[derive(Clone, Debug)]
pub struct Model {
    body: Body,
    animations: Vec<Animation>,
    pub(crate) document: Document,
    /// The nodes without a parent that move with the character.
    pub(crate) roots: Vec<usize>,
}

impl Model {
    /// The skeleton, in which joint `i` is the file's node `i`, with the meshes and any VRM bone map.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The file's animations, in order. One that cannot be played has no tracks, and a note says why.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }
}

impl From<Body> for Model {
    fn from(body: Body) -> Self {
        let (document, roots) = glb::document_of(&body);
        Self { body, animations: Vec::new(), document, roots }
    }
}

/// Reads a glTF, GLB or VRM file.
pub fn read_character(path: impl AsRef<Path>) -> Result<Loaded<Model>> {
    let path = path.as_ref();
    source::load(path, |bytes, log| match Format::of(path, bytes)? {
        Format::Gltf => from_gltf(path, bytes, log),
        other => refuse!("is {other}; characters are read from glTF, GLB and VRM"),
    })
}

fn from_gltf(path: &Path, bytes: &[u8], log: &mut Log) -> Result<Model> {
    let mut document = Document::parse(path, bytes, log)?;
    document.embed_images(path, log)?;
    if glb::drop_staging(&mut document) {
        log.notes.push("was baked by surefoot; its terrain and its place on the route are left out".to_owned());
    }
    let tree = Tree::of(&document)?;
    let skeleton = tree.skeleton()?;
    let parts = document.parts(&tree, &tree.mesh_nodes().collect::<Vec<_>>())?;
    let meshes: Vec<_> = parts.into_iter().map(|part| document.bound_mesh(&tree, part)).collect::<Result<_>>()?;
    let skinning = meshes.iter().flat_map(|mesh| match &mesh.binding {
        Binding::Skinned { joints, .. } => joints.as_slice(),
        Binding::Rigid(_) => &[],
    });
    let roots = tree.roots_with(skinning.copied())?;
    let animations = document.animations(&skeleton, log)?;
    let body = Body { skeleton, meshes, bone_map: bone_map(&document, &tree)? };
    Ok(Model { body, animations, document, roots })
}

/// VRM 1.0 keys its bones by role, and VRM 0.x lists them.
fn bone_map(document: &Document, tree: &Tree) -> Result<BoneMap> {
    let extensions = document.json.get("extensions").unwrap_or(&Value::Null);
    let listed = extensions["VRM"]["humanoid"]["humanBones"].as_array().into_iter().flatten();
    let listed = listed.filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
    let keyed = extensions["VRMC_vrm"]["humanoid"]["humanBones"].as_object().into_iter().flatten();
    let mut map = BoneMap::default();
    for (role, bone) in listed.chain(keyed.map(|(role, bone)| (role.as_str(), bone))) {
        // VRM 0.x gives -1 for a role that no node plays.
        if let Some(node) = index(&bone["node"]) {
            tree.root_of(node).map_err(|error| error.within(format_args!("VRM bone {role:?}")))?;
            map.insert(role, node);
        }
    }
    Ok(map)
}

fn index(value: &Value) -> Option<usize> {
    value.as_u64().map(|index| usize::try_from(index).unwrap_or(usize::MAX))
}
