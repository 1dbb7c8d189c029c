//! A skeleton with its meshes and its bone map, from which a rig is found.

use surefoot::clip::{Animation, ClipError};
use surefoot::rig::{BoneMap, Movement, RigError, RigOverrides, Skin, SkinnedMesh};
use surefoot::{Joint, Rig, Skeleton};
use wasm_bindgen::prelude::*;

use crate::values::{groups, index};
use crate::{Result, pose};

#[wasm_bindgen]
pub struct Body {
    pub(crate) skeleton: Skeleton,
    skin: Option<Skin>,
    bone_map: BoneMap,
}

#[wasm_bindgen]
impl Body {
    /// A joint with no parent has -1.
    #[wasm_bindgen(constructor)]
    pub fn new(names: Vec<String>, parents: &[f64], rest: &[f32]) -> Result<Self> {
        let mut joints = Vec::new();
        for ((name, &parent), rest) in names.into_iter().zip(parents).zip(groups("rest", rest)?) {
            let parent = if parent == -1.0 { None } else { Some(index("parent", parent)?) };
            joints.push(Joint::new(name, parent, pose::transform(rest)));
        }
        Ok(Self { skeleton: Skeleton::new(joints)?, skin: None, bone_map: BoneMap::default() })
    }

    pub fn add_skinned(
        &mut self,
        positions: &[f32],
        influences: &[u16],
        weights: &[f32],
        joints: &[f64],
        inverse_binds: &[f32],
    ) -> Result<()> {
        let joints = joints.iter().map(|&joint| index("joints", joint)).collect::<Result<Vec<_>>>()?;
        let mesh = SkinnedMesh::new(
            groups("positions", positions)?,
            groups("influences", influences)?,
            groups("weights", weights)?,
            &joints,
            groups("inverseBinds", inverse_binds)?,
        );
        Ok(self.skin().add_skinned(mesh)?)
    }

    pub fn add_rigid(&mut self, joint: f64, positions: &[f32]) -> Result<()> {
        Ok(self.skin().add_rigid(index("joint", joint)?, groups("positions", positions)?)?)
    }

    pub fn map_bone(&mut self, role: &str, joint: f64) -> Result<()> {
        self.bone_map.insert(role, index(role, joint)?);
        Ok(())
    }
}

impl Body {
    pub fn rig(
        &self,
        own: &[std::result::Result<Animation, ClipError>],
        overrides: &RigOverrides,
    ) -> std::result::Result<Rig, RigError> {
        let movement = Movement::of(&own.iter().flatten().cloned().collect::<Vec<_>>());
        let builder = Rig::builder(&self.skeleton).bone_map(&self.bone_map).movement(&movement).overrides(overrides);
        match &self.skin {
            Some(skin) => builder.skin(skin).build(),
            None => builder.build(),
        }
    }

    fn skin(&mut self) -> &mut Skin {
        self.skin.get_or_insert_with(|| Skin::new(&self.skeleton))
    }
}
