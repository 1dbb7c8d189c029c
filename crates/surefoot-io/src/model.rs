//! Character files.

use std::path::Path;

use surefoot::Rig;
use surefoot::clip::Animation;
use surefoot::rig::{BoneMap, Movement, RigError, RigOverrides};
use surefoot_assets::Body;

use crate::document::{Document, Staging, document_of, drop_staging, put_first};
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::source::{self, Loaded, Log};
use crate::{ReadOptions, bvh, fbx};

/// A character, with everything from its file that [`encode_glb`](crate::encode_glb) carries over.
#[derive(Clone, Debug)]
pub struct Model {
    body: Body,
    animations: Vec<Animation>,
    pub(crate) document: Document,
    /// The nodes without a parent that move with the character.
    pub(crate) roots: Vec<usize>,
    /// What a new bake replaces.
    pub(crate) staging: Option<Staging>,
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

    /// Its rig, found with all that the file shows: the skin, any bone map and the animations.
    pub fn rig(&self, overrides: &RigOverrides) -> Result<Rig, RigError> {
        let (body, movement) = (&self.body, Movement::of(&self.animations));
        let builder = Rig::builder(&body.skeleton).bone_map(&body.bone_map).movement(&movement);
        builder.skin(&body.skin()?).overrides(overrides).build()
    }
}

impl From<Body> for Model {
    fn from(body: Body) -> Self {
        let (document, roots) = document_of(&body);
        Self { body, animations: Vec::new(), document, roots, staging: None }
    }
}

/// Reads a glTF, GLB, VRM, FBX or BVH file. An FBX is converted to metres with +Y up.
pub fn read_character(path: impl AsRef<Path>) -> Result<Loaded<Model>> {
    ReadOptions::new().read_character(path)
}

impl ReadOptions {
    /// [`read_character`] with these options.
    pub fn read_character(&self, path: impl AsRef<Path>) -> Result<Loaded<Model>> {
        let path = path.as_ref();
        source::load(path, |bytes, log| match Format::of(path, bytes)? {
            Format::Bvh => from_bvh(path, bytes, self, log),
            Format::Gltf => {
                let mut document = Document::parse(path, bytes, self, log)?;
                document.embed_images(path, self, log)?;
                from_document(document, log)
            }
            Format::Fbx => from_document(fbx::character(path, bytes, self, log)?, log),
            other => refuse!("is {other}; characters are read from glTF, GLB, VRM, FBX and BVH"),
        })
    }
}

fn from_bvh(path: &Path, bytes: &[u8], options: &ReadOptions, log: &mut Log) -> Result<Model> {
    let (skeleton, animations) = bvh::parse(path, bytes, options, log)?;
    let mut model = Model::from(Body::new(skeleton, Vec::new(), BoneMap::default()));
    // Importers make an armature only of the joints of a skin.
    let joints: Vec<usize> = (0..model.body.skeleton.joints().len()).collect();
    if model.roots.len() == 1 {
        model.document.push("skins", serde_json::json!({ "joints": joints }));
    }
    put_first(&mut model.document, &model.body.skeleton, &animations)?;
    Ok(Model { animations, ..model })
}

fn from_document(mut document: Document, log: &mut Log) -> Result<Model> {
    let staging = Staging::find(&document);
    if drop_staging(&mut document) {
        log.notes.push("was baked by surefoot; its terrain and its place on the route are left out, and a new bake replaces its walk".to_owned());
    }
    let tree = document.choose_scene(|node| node.skin.is_some(), log)?.with_skeletons(&document);
    let skeleton = tree.skeleton()?;
    let parts = document.parts(&tree, &tree.mesh_nodes().collect::<Vec<_>>())?;
    let meshes: Vec<_> = parts.into_iter().map(|part| document.bound_mesh(&tree, part)).collect::<Result<_>>()?;
    let animations = document.animations(&skeleton, log)?;
    let body = Body::new(skeleton, meshes, document.bone_map(&tree)?);
    Ok(Model { body, animations, document, roots: tree.shown_roots(), staging })
}
