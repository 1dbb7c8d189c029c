//! An FBX's nodes as glTF's, at rest in the pose that its skins were bound in.

use serde_json::json;
use ufbx::{ElementType, Node, Scene};

use super::bind_pose::bind_pose;
use super::{number, quaternion, vector};
use crate::document::Document;
use crate::error::{Result, quoted, refuse};
use crate::limits;

/// What each node of the scene has become.
pub struct Nodes {
    /// Cameras and lights have none.
    indices: Vec<Option<usize>>,
    /// The scene's numbers for the nodes whose rest is not what the scene gives them.
    pub rebound: Vec<usize>,
}

impl Nodes {
    /// The first is the scene's root, which gives every skin the common root that glTF demands.
    pub fn add(document: &mut Document, scene: &Scene) -> Result<Self> {
        limits::check(scene.nodes.len(), limits::NODES, "nodes")?;
        let mut counter = 0..;
        let indices = kept(scene).into_iter().map(|is_kept| is_kept.then(|| counter.next()).flatten()).collect();
        let mut nodes = Self { indices, rebound: Vec::new() };
        for (node, bound) in scene.nodes.iter().zip(bind_pose(scene)) {
            if nodes.index(node).is_none() {
                continue;
            }
            let name: &str = if node.is_root { "RootNode" } else { &node.element.name };
            let ufbx::Transform { translation, rotation, scale } = node.local_transform;
            let (translation, rotation) = bound.unwrap_or((vector(translation), quaternion(rotation)));
            if !(translation.is_finite() && rotation.is_finite() && vector(scale).is_finite()) {
                refuse!("node {} has a transform that is not finite", quoted(name));
            }
            nodes.rebound.extend(bound.map(|_| number(node)));
            let (translation, rotation, scale) =
                (translation.to_array(), rotation.to_array(), vector(scale).to_array());
            let mut json = json!({ "name": name, "translation": translation, "rotation": rotation, "scale": scale });
            let children: Vec<usize> = node.children.iter().filter_map(|child| nodes.index(child)).collect();
            if !children.is_empty() {
                json["children"] = children.into();
            }
            document.push("nodes", json);
        }
        Ok(nodes)
    }

    pub fn index(&self, node: &Node) -> Option<usize> {
        self.indices[number(node)]
    }

    /// For a node that has a mesh or moves one, which is never left out.
    pub fn index_of_part(&self, node: &Node) -> usize {
        self.index(node).unwrap_or_default()
    }
}

/// Cameras and lights lie far off, and would count toward the size of a body that has no mesh.
fn kept(scene: &Scene) -> Vec<bool> {
    use ElementType::{Camera, CameraSwitcher, Light, StereoCamera};
    let mut kept = vec![false; scene.nodes.len()];
    for joint in scene.skin_clusters.iter().filter_map(|cluster| cluster.bone_node.as_deref()) {
        kept[number(joint)] = true;
    }
    // Children come after their parents.
    for node in scene.nodes.iter().rev() {
        let is_staging = matches!(node.attrib_type, Camera | CameraSwitcher | Light | StereoCamera);
        kept[number(node)] |=
            node.is_root || node.mesh.is_some() || !is_staging || node.children.iter().any(|child| kept[number(child)]);
    }
    kept
}
