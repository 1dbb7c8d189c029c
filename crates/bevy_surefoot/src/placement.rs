//! Where entities are drawn this frame, and the way between Bevy's transforms and surefoot's.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::WorldTransform;

/// `GlobalTransform`s are a frame old until they are propagated, so the plugin works out its own.
#[derive(SystemParam)]
pub struct Placements<'w, 's> {
    nodes: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

impl Placements<'_, '_> {
    /// The entity, then its ancestors, with each one's local transform.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = (Entity, &Transform)> {
        let node = |entity| Some((entity, self.nodes.get(entity).ok()?));
        std::iter::successors(node(entity), move |(_, (_, parent))| node((*parent)?.parent()))
            .map(|(entity, (local, _))| (entity, local))
    }

    /// Its transform in the world, leaving out any shear.
    pub fn of(&self, entity: Entity) -> Option<Transform> {
        self.lineage(entity).map(|(_, local)| *local).reduce(|below, above| {
            let mut whole = above * below;
            // Bevy multiplies scales axis by axis, though a turn lies between them.
            if above.scale != Vec3::splat(above.scale.x) {
                let sizes = Vec3::AXES.map(|axis| (above.scale * (below.rotation * axis)).length());
                whole.scale = (below.scale * Vec3::from(sizes)).copysign(whole.scale);
            }
            whole
        })
    }
}

pub fn in_world(transform: &Transform) -> WorldTransform {
    WorldTransform { position: point_in_world(transform.translation), rotation: transform.rotation.to_array() }
}

pub fn point_in_world(point: Vec3) -> [f64; 3] {
    point.as_dvec3().into()
}

pub fn point_in_bevy(point: [f64; 3]) -> Vec3 {
    bevy::math::DVec3::from(point).as_vec3()
}

pub fn local_in_pose(local: &Transform) -> surefoot::Transform {
    let Transform { translation, rotation, scale } = *local;
    surefoot::Transform { translation: translation.into(), rotation: rotation.into(), scale: scale.into() }
}

pub fn local_in_bevy(local: &surefoot::Transform) -> Transform {
    let surefoot::Transform { translation, rotation, scale } = *local;
    Transform { translation: translation.into(), rotation: Quat::from_array(rotation), scale: scale.into() }
}
