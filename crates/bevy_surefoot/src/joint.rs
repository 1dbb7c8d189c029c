//! Shares each joint's `Transform` between the game and the plugin.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::Walker;

/// On each node of a character's scene. Removing it undoes what the plugin wrote there.
#[derive(Component, Debug)]
#[component(clone_behavior = Ignore, on_remove = give_back)]
pub struct Joint {
    owner: Entity,
    index: usize,
    /// The game's transform, and the one that the plugin put in its place.
    replaced: Option<(Transform, Transform)>,
}

impl Joint {
    pub fn new(owner: Entity, index: usize) -> Self {
        Self { owner, index, replaced: None }
    }

    /// What the transform would be without the plugin. A part that the game has not written since is as it was then,
    /// so corrections do not pile up.
    pub fn animated(&self, now: &Transform) -> Transform {
        fn part<T: PartialEq>(now: T, written: T, before: T) -> T {
            if now == written { before } else { now }
        }
        let Some((before, written)) = &self.replaced else { return *now };
        Transform {
            translation: part(now.translation, written.translation, before.translation),
            rotation: part(now.rotation, written.rotation, before.rotation),
            scale: part(now.scale, written.scale, before.scale),
        }
    }
}

pub fn apply(mut joints: Query<(&mut Joint, &mut Transform)>, walkers: Query<&Walker>) {
    joints.par_iter_mut().for_each(|(mut joint, mut transform)| {
        let Ok(walker) = walkers.get(joint.owner) else { return };
        let (animated, posed) = (joint.animated(&transform), walker.posed(joint.index));
        joint.replaced = posed.map(|posed| (animated, posed));
        transform.set_if_neq(posed.unwrap_or(animated));
    });
}

fn give_back(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let animated = world.get::<Joint>(entity).zip(world.get(entity)).map(|(joint, now)| joint.animated(now));
    if let Some((animated, mut transform)) = animated.zip(world.get_mut::<Transform>(entity)) {
        transform.set_if_neq(animated);
    }
}
