//! A scene's meshes, from which the soles are measured.

use bevy::ecs::entity::EntityHashMap;
use bevy::mesh::VertexAttributeValues::{Float32x4, Uint16x4};
use bevy::mesh::skinning::{self, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use surefoot::rig::{RigError, Skin, SkinnedMesh};

use super::{RestScene, children_of};

impl RestScene<'_> {
    /// `None` if the vertices are kept only by the renderer.
    pub fn skin(
        &self,
        meshes: &Assets<Mesh>,
        bindposes: &Assets<SkinnedMeshInverseBindposes>,
    ) -> Result<Option<Skin>, RigError> {
        let indices: EntityHashMap<usize> = self.nodes.iter().copied().zip(0..).collect();
        let mut skin = Skin::new(&self.skeleton);
        for (joint, &node) in self.nodes.iter().enumerate() {
            for &part in children_of(self.scene, node) {
                let Some(handle) = self.scene.get::<Mesh3d>(part) else { continue };
                let attribute = |id| meshes.get(handle)?.try_attribute(id).ok();
                let Some(positions) = attribute(Mesh::ATTRIBUTE_POSITION).and_then(|values| values.as_float3()) else {
                    return Ok(None);
                };
                let skinning = self.scene.get::<skinning::SkinnedMesh>(part).and_then(|skinned| {
                    let joints: Option<Vec<_>> = skinned.joints.iter().map(|node| indices.get(node).copied()).collect();
                    Some((joints?, bindposes.get(&skinned.inverse_bindposes)?))
                });
                match (skinning, attribute(Mesh::ATTRIBUTE_JOINT_INDEX), attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT)) {
                    (Some((joints, binds)), Some(Uint16x4(influences)), Some(Float32x4(weights))) => {
                        let binds: Vec<_> = binds.iter().map(Mat4::to_cols_array).collect();
                        skin.add_skinned(SkinnedMesh::new(positions, influences, weights, &joints, &binds))?;
                    }
                    _ => {
                        let local = self.scene.get::<Transform>(part).copied().unwrap_or_default();
                        let placed = positions.iter().map(|&position| local.transform_point(position.into()).into());
                        skin.add_rigid(joint, &placed.collect::<Vec<_>>())?;
                    }
                }
            }
        }
        Ok(Some(skin))
    }
}
