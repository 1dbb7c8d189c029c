//! An FBX's nodes as glTF's, at rest in the pose that its skins were bound in.

use glam::{DMat4, DQuat, DVec3};
use serde_json::json;
use ufbx::{ElementType, Node, Scene};

use super::{matrix, number, quaternion, vector};
use crate::document::Document;
use crate::error::{Result, quoted, refuse};
use crate::limits;

/// Matrices whose entries differ by less than this are the same pose.
const SAME_POSE: f64 = 1e-4;
/// The share by which a joint's scale may differ between its bind pose and the scene.
const SAME_SCALE: f64 = 0.02;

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

/// The local translation and rotation of each node that the bind pose moves.
///
/// An FBX's nodes stand as they did on whichever frame was showing when it was saved. If a skeleton was resized after
/// binding, its bind pose does not fit its takes, and nothing is moved.
fn bind_pose(scene: &Scene) -> Vec<Option<(DVec3, DQuat)>> {
    let count = scene.nodes.len();
    let mut bound = vec![None; count];
    let mut is_seen = vec![false; scene.skin_deformers.len()];
    for node in &scene.nodes {
        let Some(skin) = node.mesh.as_ref().and_then(|mesh| mesh.skin_deformers.first()) else { continue };
        if std::mem::replace(&mut is_seen[skin.element.typed_id as usize], true) {
            continue;
        }
        for cluster in &skin.clusters {
            let Some(joint) = &cluster.bone_node else { continue };
            let world = || matrix(&node.geometry_to_world) * matrix(&cluster.geometry_to_bone).inverse();
            bound[number(joint)].get_or_insert_with(world);
        }
    }
    let (mut worlds, mut moved) = (vec![DMat4::IDENTITY; count], vec![None; count]);
    for node in &scene.nodes {
        let above = node.parent.as_ref().map_or(DMat4::IDENTITY, |parent| worlds[number(parent)]);
        let mut local = matrix(&node.node_to_parent);
        let wanted = bound[number(node)].map(|world| above.inverse() * world);
        if let Some(wanted) = wanted.filter(|wanted| !wanted.abs_diff_eq(local, SAME_POSE)) {
            let scale = vector(node.local_transform.scale);
            let (ratio, rotation, translation) =
                (wanted * DMat4::from_scale(scale.recip())).to_scale_rotation_translation();
            if !(ratio.abs_diff_eq(DVec3::ONE, SAME_SCALE) && rotation.is_finite() && translation.is_finite()) {
                return vec![None; count];
            }
            moved[number(node)] = Some((translation, rotation.normalize()));
            local = DMat4::from_scale_rotation_translation(scale, rotation.normalize(), translation);
        }
        worlds[number(node)] = above * local;
    }
    moved
}
