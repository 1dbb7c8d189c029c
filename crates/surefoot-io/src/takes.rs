//! The animations of a file of any format, on the file's own skeleton.

use std::path::Path;

use surefoot::Skeleton;
use surefoot::clip::Animation;
use surefoot::rig::BoneMap;

use crate::document::{Document, Tree};
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::source::Log;
use crate::{ReadOptions, bvh, fbx};

pub struct Takes {
    pub skeleton: Skeleton,
    /// Empty unless the file is a VRM.
    pub bone_map: BoneMap,
    /// One that cannot be played has no tracks, and a note says why.
    pub animations: Vec<Animation>,
}

impl Takes {
    /// Meshes and images are not read.
    pub fn parse(path: &Path, bytes: &[u8], options: &ReadOptions, log: &mut Log) -> Result<Self> {
        match Format::of(path, bytes)? {
            Format::Gltf => Self::of(&Document::parse(path, bytes, options, log)?, log),
            Format::Bvh => {
                let (skeleton, animations) = bvh::parse(path, bytes, options, log)?;
                Ok(Self { skeleton, bone_map: BoneMap::default(), animations })
            }
            Format::Fbx => Self::of(&fbx::animations(bytes, log)?, log),
            other => refuse!("is {other}; animations are read from glTF, GLB, VRM, FBX and BVH"),
        }
    }

    fn of(document: &Document, log: &mut Log) -> Result<Self> {
        let tree = Tree::of(document)?;
        let skeleton = tree.skeleton()?;
        Ok(Self { bone_map: document.bone_map(&tree)?, animations: document.animations(&skeleton, log)?, skeleton })
    }
}
