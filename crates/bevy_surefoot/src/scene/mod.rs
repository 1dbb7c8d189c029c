//! Reads a character from its scene asset, which keeps the rest pose whatever the spawned copies are doing.

mod clips;
mod skin;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use surefoot::skeleton::SkeletonError;
use surefoot::{Joint, Skeleton};

pub use clips::plugin;

use crate::placement::local_in_pose;

/// A scene asset's nodes as joints, parents first.
pub struct RestScene<'a> {
    scene: &'a World,
    nodes: Vec<Entity>,
    pub skeleton: Skeleton,
}

impl<'a> RestScene<'a> {
    pub fn of(scene: &'a WorldAsset) -> Result<Self, SkeletonError> {
        let scene = &scene.world;
        let tops = scene.iter_entities().filter(|node| node.contains::<Transform>() && !node.contains::<ChildOf>());
        let mut pending: Vec<_> = tops.map(|node| (node.id(), None)).collect();
        let (mut nodes, mut joints) = (Vec::new(), Vec::new());
        while let Some((node, parent)) = pending.pop() {
            let children = children_of(scene, node);
            // Bevy hangs each of a node's primitives under it, as an entity of its own.
            let is_primitive = scene.get::<Mesh3d>(node).is_some() && children.is_empty() && parent.is_some();
            let Some(rest) = scene.get::<Transform>(node).filter(|_| !is_primitive) else { continue };
            pending.extend(children.iter().rev().map(|&child| (child, Some(nodes.len()))));
            joints.push(Joint::new(scene.get::<Name>(node).map_or("", Name::as_str), parent, local_in_pose(rest)));
            nodes.push(node);
        }
        Ok(Self { scene, nodes, skeleton: Skeleton::new(joints)? })
    }
}

fn children_of(scene: &World, node: Entity) -> &[Entity] {
    scene.get::<Children>(node).map_or(&[], |children| children)
}

pub type Nodes<'w, 's> = Query<'w, 's, (Option<&'static Name>, Option<&'static Children>)>;

/// The entity of each joint in the copy under `holder`. They are matched by name and order, so the game may have added
/// entities of its own, or despawned some.
pub fn spawned_joints(skeleton: &Skeleton, holder: Entity, nodes: &Nodes) -> Vec<Option<Entity>> {
    let mut found: Vec<Option<Entity>> = Vec::with_capacity(skeleton.joints().len());
    let mut taken = EntityHashSet::default();
    for joint in skeleton.joints() {
        let parent = joint.parent.map_or(Some(holder), |parent| found[parent]);
        let siblings = parent.and_then(|parent| nodes.get(parent).ok()?.1).map_or(&[][..], |children| children);
        let is_named = |node| nodes.get(node).is_ok_and(|(name, _)| name.map_or("", Name::as_str) == joint.name);
        found.push(siblings.iter().copied().find(|&node| is_named(node) && taken.insert(node)));
    }
    found
}
