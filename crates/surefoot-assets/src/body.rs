//! A skeleton with its meshes.

use glam::{Mat4, Vec3};
use surefoot::Skeleton;
use surefoot::rig::{BoneMap, RigError, Skin, SkinnedMesh};

/// How the vertices of a [`Mesh`] follow a skeleton.
#[derive(Clone, Debug, PartialEq)]
pub enum Binding {
    /// Fixed to one joint, with positions in that joint's space.
    Rigid(usize),
    /// Blended between up to four joints a vertex.
    Skinned {
        /// For each vertex, indices into `joints` and `inverse_binds`.
        influences: Vec<[u16; 4]>,
        /// For each vertex, the share of each influence.
        weights: Vec<[f32; 4]>,
        /// Indices into the skeleton.
        joints: Vec<usize>,
        /// Column-major matrices from the mesh's space into each joint's.
        inverse_binds: Vec<[f32; 16]>,
    },
}

/// Triangles of one colour that follow a skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// One for each vertex.
    pub positions: Vec<[f32; 3]>,
    /// One for each vertex, or none at all.
    pub normals: Vec<[f32; 3]>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// Linear red, green, blue and alpha.
    pub colour: [f32; 4],
    /// How it follows the skeleton.
    pub binding: Binding,
}

impl Mesh {
    /// A mesh with no vertices yet.
    pub fn new(binding: Binding, colour: [f32; 4]) -> Self {
        Self { positions: Vec::new(), normals: Vec::new(), triangles: Vec::new(), colour, binding }
    }

    /// The joints that move a vertex: each one's index in the skeleton, the matrix into its space, and its weight.
    /// The weights sum to 1. A vertex with no weight has none.
    pub fn pulls(&self, vertex: usize) -> impl Iterator<Item = (usize, Mat4, f32)> {
        (0..4).filter_map(move |i| match &self.binding {
            Binding::Rigid(joint) => (i == 0).then_some((*joint, Mat4::IDENTITY, 1.0)),
            Binding::Skinned { influences, weights, joints, inverse_binds } => {
                let (slot, weights) = (usize::from(influences.get(vertex)?[i]), weights.get(vertex)?);
                let (joint, bind) = (*joints.get(slot)?, inverse_binds.get(slot)?);
                let total: f32 = weights.iter().map(|weight| weight.max(0.0)).sum();
                (weights[i] > 0.0).then(|| (joint, Mat4::from_cols_array(bind), weights[i] / total))
            }
        })
    }

    /// Each vertex's position and unit normal, given a matrix for each joint, such as
    /// [`Pose::model_matrices`](surefoot::Pose::model_matrices). The normal is zero if the mesh has none.
    pub fn posed(&self, matrices: &[[f32; 16]]) -> impl Iterator<Item = ([f32; 3], [f32; 3])> {
        self.positions.iter().enumerate().map(move |(vertex, &position)| {
            let normal = self.normals.get(vertex).map_or(Vec3::ZERO, |&normal| normal.into());
            let (mut posed, mut turned) = (Vec3::ZERO, Vec3::ZERO);
            for (joint, bind, weight) in self.pulls(vertex) {
                let matrix = matrices.get(joint).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
                posed += matrix.transform_point3(bind.transform_point3(position.into())) * weight;
                turned += matrix.transform_vector3(bind.transform_vector3(normal)) * weight;
            }
            (posed.into(), turned.normalize_or_zero().into())
        })
    }
}

/// A character as a file holds it: joints, meshes, and any roles that its joints are given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The joints.
    pub skeleton: Skeleton,
    /// There may be none.
    pub meshes: Vec<Mesh>,
    /// It may be empty.
    pub bone_map: BoneMap,
}

impl Body {
    /// The meshes and the map must be of this skeleton.
    pub fn new(skeleton: Skeleton, meshes: Vec<Mesh>, bone_map: BoneMap) -> Self {
        Self { skeleton, meshes, bone_map }
    }

    /// Every mesh, as the skin from which a rig measures its soles.
    pub fn skin(&self) -> Result<Skin, RigError> {
        let mut skin = Skin::new(&self.skeleton);
        for mesh in &self.meshes {
            match &mesh.binding {
                Binding::Rigid(joint) => skin.add_rigid(*joint, &mesh.positions)?,
                Binding::Skinned { influences, weights, joints, inverse_binds } => {
                    skin.add_skinned(SkinnedMesh::new(&mesh.positions, influences, weights, joints, inverse_binds))?;
                }
            }
        }
        Ok(skin)
    }
}
