//! Ground from Avian's colliders.

use avian3d::parry::math::Pose;
use avian3d::parry::query::{ShapeCastOptions, cast_shapes};
use avian3d::parry::shape::Ball;
use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::ground::{Hit, Probe};

use super::meshes::reach_of;
use super::{NotGround, Seeker, surface_id};
use crate::placement::{Placements, point_in_bevy, point_in_world};

/// The farthest in metres that a collider is drawn from where physics has it: one step at 30 Hz and 9 m/s.
const MOST_LAG: f32 = 0.3;
/// A ray can slip between a mesh's or a heightfield's triangles. It is then cast again, this far aside.
const ASIDE: Vec3 = Vec3::new(2e-4, 1.3e-4, 0.7e-4);

/// Put it beside [`Surefoot`](crate::Surefoot) to keep that character's feet to colliders that are members of these
/// layers. Needs the `avian` feature.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug)]
pub struct GroundLayers(pub LayerMask);

type Solid = (Without<Sensor>, Without<ColliderDisabled>);

#[derive(SystemParam)]
pub struct Colliders<'w, 's> {
    index: SpatialQuery<'w, 's>,
    solids: Query<'w, 's, (&'static Collider, Option<&'static CollisionLayers>), Solid>,
    bodies: Query<'w, 's, &'static RigidBodyColliders>,
    hidden: Query<'w, 's, (), With<NotGround>>,
    layers: Query<'w, 's, &'static GroundLayers>,
    placements: Placements<'w, 's>,
}

/// The colliders that one character may stand on.
pub struct Sieve<'a, 'w, 's> {
    colliders: &'a Colliders<'w, 's>,
    /// Everything from here down is the character's own.
    own: Entity,
    layers: LayerMask,
}

impl<'w, 's> Colliders<'w, 's> {
    pub fn seen_by(&self, Seeker { entity, hips }: Seeker) -> Sieve<'_, 'w, 's> {
        let holds_hips = |collider: Entity| {
            let placed = self.solids.get(collider).ok().zip(self.placements.of(collider));
            placed.is_some_and(|((shape, _), at)| shape.contains_point(at.translation, at.rotation, hips))
        };
        // A body above the character is its controller, unless the character only rides on it.
        let mut above = self.placements.lineage(entity).skip(1).map(|(ancestor, _)| ancestor);
        let controller = above.find(|&ancestor| {
            holds_hips(ancestor) || self.bodies.get(ancestor).is_ok_and(|body| body.iter().any(holds_hips))
        });
        let layers = self.layers.get(entity).map_or(LayerMask::ALL, |layers| layers.0);
        Sieve { colliders: self, own: controller.unwrap_or(entity), layers }
    }
}

impl Sieve<'_, '_, '_> {
    pub fn contains(&self, entity: Entity) -> bool {
        self.colliders.solids.contains(entity)
    }

    /// Each collider is met where it is drawn, which under interpolation is not where physics has it.
    pub fn cast(&self, probe: &Probe) -> Option<Hit> {
        let reach = reach_of(probe, MOST_LAG);
        let (mut length, mut nearest) = (probe.length, None);
        let reach = ColliderAabb::from_min_max(reach.min.into(), reach.max.into());
        self.colliders.index.aabb_intersections_with_aabb_callback(reach, |entity| {
            if let Some(touch) = self.ground(entity).and_then(|(shape, at)| touch(shape, &at, probe, length)) {
                length = touch.travel;
                nearest = Some(Hit::new(point_in_world(touch.point), touch.normal.into()).on(surface_id(entity)));
            }
            true
        });
        nearest
    }

    fn ground(&self, entity: Entity) -> Option<(&Collider, Transform)> {
        let Colliders { solids, hidden, placements, .. } = self.colliders;
        let (shape, layers) = solids.get(entity).ok()?;
        let is_left_out = layers.copied().unwrap_or_default().memberships & self.layers == LayerMask::NONE
            || placements.lineage(entity).any(|(each, _)| each == self.own || hidden.contains(each));
        if is_left_out { None } else { Some((shape, placements.of(entity)?)) }
    }
}

struct Touch {
    travel: f32,
    point: Vec3,
    normal: Vec3,
}

/// A probe that starts inside a collider passes through it, as it would through a wall made of triangles.
fn touch(collider: &Collider, at: &Transform, probe: &Probe, length: f32) -> Option<Touch> {
    let (origin, direction) = (point_in_bevy(probe.origin), Vec3::from(probe.direction));
    let shape = collider.shape_scaled();
    let touch = if probe.radius > 0.0 {
        let (place, start) = (Pose::from_parts(at.translation, at.rotation), Pose::from_translation(origin));
        let options = ShapeCastOptions::with_max_time_of_impact(length);
        let hit = cast_shapes(&place, Vec3::ZERO, shape.as_ref(), &start, direction, &Ball::new(probe.radius), options);
        let hit = hit.ok()??;
        Touch { travel: hit.time_of_impact, point: place * hit.witness1, normal: at.rotation * hit.normal1 }
    } else {
        let cast = |from: Vec3| collider.cast_ray(at.translation, at.rotation, from, direction, length, true);
        let has_seams = shape.as_heightfield().is_some() || shape.as_trimesh().is_some();
        let (travel, normal) = cast(origin).or_else(|| has_seams.then(|| cast(origin + ASIDE))?)?;
        Touch { travel, point: origin + direction * travel, normal: normal * -normal.dot(direction).signum() }
    };
    (touch.travel > 0.0).then_some(touch)
}
