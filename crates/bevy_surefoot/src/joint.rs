//! Shares each joint's `Transform` between the game and the plugin.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot::host::SharedJoint;

use crate::Walker;
use crate::placement::{local_in_bevy, local_in_pose};

/// On each node of a character's scene. Removing it undoes what the plugin wrote there.
#[derive(Component, Debug)]
#[component(clone_behavior = Ignore, on_remove = give_back)]
pub struct Joint {
    owner: Entity,
    index: usize,
    pub shared: SharedJoint,
}

impl Joint {
    pub fn new(owner: Entity, index: usize) -> Self {
        Self { owner, index, shared: default() }
    }
}

pub fn apply(mut joints: Query<(&mut Joint, &mut Transform)>, walkers: Query<&Walker>) {
    joints.par_iter_mut().for_each(|(mut joint, mut transform)| {
        let Ok(walker) = walkers.get(joint.owner) else { return };
        let posed = walker.posed(joint.index);
        let shown = joint.shared.show(local_in_pose(&transform), posed);
        transform.set_if_neq(local_in_bevy(&shown));
    });
}

fn give_back(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let joint = world.get::<Joint>(entity).zip(world.get(entity));
    let animated = joint.map(|(joint, now)| local_in_bevy(&joint.shared.animated(local_in_pose(now))));
    if let Some((animated, mut transform)) = animated.zip(world.get_mut::<Transform>(entity)) {
        transform.set_if_neq(animated);
    }
}
