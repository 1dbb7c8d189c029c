//! How a mesh of an FBX follows its joints.

use std::collections::HashMap;

use glam::DMat4;
use serde_json::json;
use ufbx::{Mesh, Node};

use super::nodes::Nodes;
use super::{matrix, number};
use crate::document::Document;
use crate::error::{Result, quoted, refuse};

#[derive(Default)]
pub struct Skin<'a> {
    /// For each point, the places in `joints` of those that move it, each with its weight.
    pub pulls: Vec<Vec<(u16, f32)>>,
    joints: Vec<&'a Node>,
    inverse_binds: Vec<[f32; 16]>,
    places: HashMap<usize, u16>,
}

impl<'a> Skin<'a> {
    pub fn of(node: &'a Node, mesh: &'a Mesh) -> Result<Option<Self>> {
        let Some(deformer) = mesh.skin_deformers.first().filter(|skin| !skin.weights.is_empty()) else {
            return Ok(None);
        };
        let (mut skin, mut places) = (Self::default(), Vec::new());
        for cluster in &deformer.clusters {
            let joint = cluster.bone_node.as_deref().unwrap_or(node);
            let (name, count) = (quoted(&joint.element.name), mesh.num_vertices);
            if let Some(point) = cluster.vertices.iter().find(|&&point| point as usize >= count) {
                refuse!("joint {name} moves point {point}, but there are only {count}");
            }
            let inverse_bind = matrix(&cluster.geometry_to_bone);
            if !inverse_bind.as_mat4().is_finite() {
                refuse!("joint {name} has a bind matrix that is not finite");
            }
            places.push(skin.place(joint, inverse_bind));
        }
        for point in 0..mesh.num_vertices {
            // They come heaviest first.
            let pulls = deformer.vertices.get(point).map_or(&[][..], |vertex| {
                &(*deformer.weights)[vertex.weight_begin as usize..][..vertex.num_weights as usize]
            });
            let weighted =
                |pull: &ufbx::SkinWeight| (places[pull.cluster_index as usize], (pull.weight / pulls[0].weight) as f32);
            let mut pulls: Vec<(u16, f32)> = pulls.iter().map(weighted).collect();
            if !pulls.iter().all(|(_, weight)| weight.is_finite()) {
                refuse!("point {point} has a weight that is not finite");
            }
            // A point that no joint moves stays with the mesh's own node.
            if pulls.is_empty() {
                pulls.push((skin.place(node, matrix(&node.geometry_to_node)), 1.0));
            }
            skin.pulls.push(pulls);
        }
        Ok(Some(skin))
    }

    /// Gives the skin's index.
    pub fn add(self, document: &mut Document, nodes: &Nodes) -> usize {
        let joints: Vec<usize> = self.joints.iter().map(|joint| nodes.index_of_part(joint)).collect();
        let matrices = document.push_accessor(&self.inverse_binds);
        document.push("skins", json!({ "joints": joints, "inverseBindMatrices": matrices }))
    }

    /// glTF lists a joint once, however many clusters it has. The limit on nodes keeps its place within 16 bits.
    fn place(&mut self, joint: &'a Node, inverse_bind: DMat4) -> u16 {
        *self.places.entry(number(joint)).or_insert_with(|| {
            self.joints.push(joint);
            self.inverse_binds.push(inverse_bind.as_mat4().to_cols_array());
            (self.joints.len() - 1) as u16
        })
    }
}
