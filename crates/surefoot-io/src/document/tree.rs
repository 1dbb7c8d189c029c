//! A glTF's nodes, and which of them its scene shows.

use glam::{DMat4, DQuat, DVec3};
use serde::Deserialize;
use surefoot::{Joint, Skeleton, Transform};

use super::Document;
use crate::error::{Error, Result, refuse};
use crate::limits;

/// The `gltf` crate's node is 32-bit, which would move a level that lies far from the origin.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub name: Option<String>,
    children: Vec<usize>,
    matrix: Option<[f64; 16]>,
    translation: [f64; 3],
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
    extensions: serde_json::Value,
}

impl Node {
    fn parts(&self) -> (DVec3, DQuat, DVec3) {
        let Some(matrix) = self.matrix.as_ref().map(DMat4::from_cols_array) else {
            let rotation = self.rotation.map_or(DQuat::IDENTITY, DQuat::from_array);
            return (self.scale.map_or(DVec3::ONE, DVec3::from), rotation, self.translation.into());
        };
        // Exporters hide a node by scaling it to nothing, which leaves no rotation to find.
        if matrix.determinant() == 0.0 {
            let lengths = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.length());
            return (lengths.into(), DQuat::IDENTITY, matrix.w_axis.truncate());
        }
        matrix.to_scale_rotation_translation()
    }

    fn local_matrix(&self) -> DMat4 {
        let (scale, rotation, translation) = self.parts();
        let composed = || DMat4::from_scale_rotation_translation(scale, rotation.normalize(), translation);
        self.matrix.as_ref().map_or_else(composed, DMat4::from_cols_array)
    }

    fn rest(&self) -> Transform {
        let (scale, rotation, translation) = self.parts();
        Transform {
            translation: translation.as_vec3().into(),
            rotation: rotation.as_quat().to_array(),
            scale: scale.as_vec3().into(),
        }
    }
}

#[derive(Deserialize)]
struct Scene {
    #[serde(default)]
    nodes: Vec<usize>,
}

/// Nodes that are known to form trees.
#[derive(Debug)]
pub struct Tree {
    pub nodes: Vec<Node>,
    parents: Vec<Option<usize>>,
    parents_first: Vec<usize>,
    /// The root above each node.
    roots: Vec<usize>,
    /// For each root, whether the default scene has it.
    shown: Vec<bool>,
}

impl Tree {
    pub fn of(document: &Document) -> Result<Self> {
        let count = document.list("nodes").len();
        let nodes: Vec<Node> = (0..count).map(|index| document.item("nodes", index)).collect::<Result<_>>()?;
        let mut parents = vec![None; count];
        for (index, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                let Some(parent) = parents.get_mut(child) else {
                    refuse!("nodes[{index}] has child {child}, but there are only {count} nodes");
                };
                if let Some(other) = parent.replace(index) {
                    refuse!(
                        "nodes[{child}] is a child of both nodes[{other}] and nodes[{index}]: a cycle, or a shared node"
                    );
                }
            }
        }
        let mut parents_first = Vec::with_capacity(count);
        let mut roots = vec![usize::MAX; count];
        let mut pending: Vec<_> = (0..count).filter(|&node| parents[node].is_none()).map(|n| (n, n, 1)).collect();
        while let Some((node, root, depth)) = pending.pop() {
            limits::check(depth, limits::DEPTH, "nodes in one chain")?;
            roots[node] = root;
            parents_first.push(node);
            pending.extend(nodes[node].children.iter().map(|&child| (child, root, depth + 1)));
        }
        if let Some(node) = roots.iter().position(|&root| root == usize::MAX) {
            refuse!("the parents of nodes[{node}] form a cycle");
        }
        let mut tree = Self { nodes, parents, parents_first, roots, shown: Vec::new() };
        let scene = default_scene(document)?;
        tree.shown = vec![scene.is_empty(); count];
        for node in scene {
            let root = tree.root_of(node).map_err(|error| error.within("the scene"))?;
            tree.shown[root] = true;
        }
        Ok(tree)
    }

    /// The nodes that are shown and have a mesh.
    pub fn mesh_nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].mesh.is_some() && self.shown[self.roots[node]])
    }

    /// A node's own name, or else its parent's: optimisers move a mesh to a new child that has none.
    pub fn name(&self, node: usize) -> Option<&str> {
        let named = |node: usize| self.nodes[node].name.as_deref().filter(|name| !name.is_empty());
        named(node).or_else(|| named(self.parents[node]?))
    }

    /// For each node, whether `KHR_node_visibility` hides it or one above it.
    pub fn hidden(&self) -> Vec<bool> {
        let mut hidden = vec![false; self.nodes.len()];
        for &node in &self.parents_first {
            hidden[node] = self.nodes[node].extensions["KHR_node_visibility"]["visible"] == false
                || self.parents[node].is_some_and(|parent| hidden[parent]);
        }
        hidden
    }

    /// The first scene with a mesh on a node that is `wanted`, if the one that is shown has none.
    pub(super) fn better_scene(&self, document: &Document, wanted: impl Fn(&Node) -> bool) -> Option<usize> {
        if self.mesh_nodes().any(|node| wanted(&self.nodes[node])) {
            return None;
        }
        let mut holds = vec![false; self.nodes.len()];
        self.nodes.iter().zip(&self.roots).for_each(|(node, &root)| holds[root] |= node.mesh.is_some() && wanted(node));
        let holds = |&node: &usize| self.roots.get(node).is_some_and(|&root| holds[root]);
        (0..document.list("scenes").len())
            .find(|&index| document.item::<Scene>("scenes", index).is_ok_and(|scene| scene.nodes.iter().any(holds)))
    }

    /// Shows as well whatever holds the joints of a skin that is shown, since that must move as the character does.
    pub fn with_skeletons(mut self, document: &Document) -> Self {
        let mut skins = vec![Vec::new(); self.nodes.len()];
        self.nodes.iter().zip(&self.roots).for_each(|(node, &root)| skins[root].extend(node.mesh.and(node.skin)));
        let mut unread: Vec<_> = document.list("skins").iter().map(|skin| skin["joints"].as_array()).collect();
        let mut pending = self.shown_roots();
        while let Some(root) = pending.pop() {
            let joints = skins[root].iter().filter_map(|&skin| unread.get_mut(skin)?.take()).flatten();
            let holders = joints.filter_map(|joint| self.roots.get(joint.as_u64()? as usize).copied());
            pending.extend(holders.filter(|&holder| !std::mem::replace(&mut self.shown[holder], true)));
        }
        self
    }

    pub fn shown_roots(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&node| self.shown[node] && self.parents[node].is_none()).collect()
    }

    pub fn world_matrices(&self) -> Vec<DMat4> {
        let mut matrices = vec![DMat4::IDENTITY; self.nodes.len()];
        for &node in &self.parents_first {
            let above = self.parents[node].map_or(DMat4::IDENTITY, |parent| matrices[parent]);
            matrices[node] = above * self.nodes[node].local_matrix();
        }
        matrices
    }

    /// Every node as a joint, at its own index.
    pub fn skeleton(&self) -> Result<Skeleton> {
        if self.nodes.is_empty() {
            refuse!("has no nodes");
        }
        limits::check(self.nodes.len(), limits::NODES, "nodes")?;
        let joint =
            |(node, &parent): (&Node, _)| Joint::new(node.name.clone().unwrap_or_default(), parent, node.rest());
        Skeleton::new(self.nodes.iter().zip(&self.parents).map(joint).collect()).map_err(Error::new)
    }

    pub fn root_of(&self, node: usize) -> Result<usize> {
        let Some(&root) = self.roots.get(node) else {
            refuse!("node {node} is named, but there are only {}", self.roots.len())
        };
        Ok(root)
    }
}

fn default_scene(document: &Document) -> Result<Vec<usize>> {
    if document.list("scenes").is_empty() {
        return Ok(Vec::new());
    }
    let index = document.json.get("scene").and_then(|scene| scene.as_u64()).unwrap_or(0);
    Ok(document.item::<Scene>("scenes", index as usize)?.nodes)
}
