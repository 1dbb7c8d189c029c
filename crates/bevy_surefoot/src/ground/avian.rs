//! Ground from Avian's colliders.

use avian3d::parry::math::Pose;
use avian3d::parry::query::{Ray, ShapeCastOptions, cast_shapes};
use avian3d::parry::shape::{Ball, Shape};
use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::ground::{Hit, Probe};

use super::{NotGround, Seeker, surface_id};
use crate::placement::{Placements, point_in_bevy, point_in_world};
use crate::{SurefootInput, Walker};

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

/// The top entity of each character, which is its controller if it has one.
#[derive(Resource, Default)]
pub struct Controllers(EntityHashSet);

#[derive(SystemParam)]
pub struct Solids<'w, 's> {
    shapes: Query<'w, 's, (&'static Collider, Option<&'static CollisionLayers>), Solid>,
    bodies: Query<'w, 's, &'static RigidBodyColliders>,
    placements: Placements<'w, 's>,
}

#[derive(SystemParam)]
pub struct Colliders<'w, 's> {
    index: SpatialQuery<'w, 's>,
    solids: Solids<'w, 's>,
    controllers: Res<'w, Controllers>,
    hidden: Query<'w, 's, (), With<NotGround>>,
    layers: Query<'w, 's, &'static GroundLayers>,
}

/// The colliders that one character may stand on.
pub struct Sieve<'a, 'w, 's> {
    colliders: &'a Colliders<'w, 's>,
    /// Everything from here down is the character's own.
    own: Entity,
    layers: LayerMask,
}

impl Solids<'_, '_> {
    /// A body above the character is its controller, unless the character only rides on it.
    fn top_of(&self, Seeker { entity, hips }: Seeker) -> Entity {
        let holds_hips = |collider: Entity| {
            let shape = self.shapes.get(collider).ok();
            let placed = shape.and_then(|(shape, _)| Some((shape, self.placements.of(collider)?)));
            placed.is_some_and(|(shape, at)| shape.contains_point(at.translation, at.rotation, hips))
        };
        let mut above = self.placements.lineage(entity).skip(1).map(|(ancestor, _)| ancestor);
        let controller = above.find(|&ancestor| {
            holds_hips(ancestor) || self.bodies.get(ancestor).is_ok_and(|body| body.iter().any(holds_hips))
        });
        controller.unwrap_or(entity)
    }
}

pub fn find_controllers(
    mut controllers: ResMut<Controllers>,
    walkers: Query<(Entity, &Walker, &SurefootInput)>,
    solids: Solids,
) {
    controllers.0.clear();
    controllers.0.extend(walkers.iter().filter_map(|(entity, walker, input)| {
        let root = solids.placements.of(walker.root())?;
        Some(solids.top_of(walker.seeker(entity, &root, input.up)))
    }));
}

impl<'w, 's> Colliders<'w, 's> {
    pub fn seen_by(&self, seeker: Seeker) -> Sieve<'_, 'w, 's> {
        let layers = self.layers.get(seeker.entity).map_or(LayerMask::ALL, |layers| layers.0);
        Sieve { colliders: self, own: self.solids.top_of(seeker), layers }
    }
}

impl Sieve<'_, '_, '_> {
    pub fn contains(&self, entity: Entity) -> bool {
        self.colliders.solids.shapes.contains(entity)
    }

    /// Each collider is met where it is drawn, which under interpolation is not where physics has it.
    pub fn cast(&self, probe: &Probe) -> Option<Hit> {
        let (mut length, mut nearest) = (probe.length, None);
        let (start, margin) = (point_in_bevy(probe.origin), probe.radius + MOST_LAG);
        let end = start + Vec3::from(probe.direction) * probe.length;
        let reach = ColliderAabb::from_min_max(start.min(end) - margin, start.max(end) + margin);
        self.colliders.index.aabb_intersections_with_aabb_callback(reach, |entity| {
            let touch = self.ground(entity).and_then(|(collider, at)| {
                touch(collider.shape_scaled().as_ref(), &Pose::from_parts(at.translation, at.rotation), probe, length)
            });
            if let Some(touch) = touch {
                length = touch.travel;
                nearest = Some(Hit::new(point_in_world(touch.point), touch.normal.into()).on(surface_id(entity)));
            }
            true
        });
        nearest
    }

    fn ground(&self, entity: Entity) -> Option<(&Collider, Transform)> {
        let Colliders { solids: Solids { shapes, placements, .. }, hidden, controllers, .. } = self.colliders;
        let (shape, layers) = shapes.get(entity).ok()?;
        // Another character is ground only for one that rides on it.
        let is_ridden = |other| placements.lineage(self.own).any(|(above, _)| above == other);
        let is_character = |each| each == self.own || (controllers.0.contains(&each) && !is_ridden(each));
        let is_left_out = layers.copied().unwrap_or_default().memberships & self.layers == LayerMask::NONE
            || placements.lineage(entity).any(|(each, _)| is_character(each) || hidden.contains(each));
        if is_left_out { None } else { Some((shape, placements.of(entity)?)) }
    }
}

struct Touch {
    travel: f32,
    point: Vec3,
    normal: Vec3,
}

/// A probe that starts inside a shape passes through it, as it would through a wall made of triangles.
fn touch(shape: &dyn Shape, place: &Pose, probe: &Probe, length: f32) -> Option<Touch> {
    let (origin, direction) = (point_in_bevy(probe.origin), Vec3::from(probe.direction));
    let first = if probe.radius > 0.0 {
        let (start, options) = (Pose::from_translation(origin), ShapeCastOptions::with_max_time_of_impact(length));
        let hit =
            cast_shapes(place, Vec3::ZERO, shape, &start, direction, &Ball::new(probe.radius), options).ok()??;
        Touch { travel: hit.time_of_impact, point: *place * hit.witness1, normal: place.rotation * hit.normal1 }
    } else {
        let cast = |from: Vec3| shape.cast_ray_and_get_normal(place, &Ray::new(from, direction), length, true);
        let has_seams = shape.as_heightfield().is_some() || shape.as_trimesh().is_some();
        let hit = cast(origin).or_else(|| has_seams.then(|| cast(origin + ASIDE))?)?;
        let (travel, normal) = (hit.time_of_impact, hit.normal);
        Touch { travel, point: origin + direction * travel, normal: normal * -normal.dot(direction).signum() }
    };
    if first.travel > 0.0 {
        return Some(first);
    }
    // Of a compound, it passes only through the parts that it starts in.
    let parts = shape.as_compound()?.shapes().iter();
    let touches = parts.filter_map(|(at, part)| touch(part.as_ref(), &(*place * *at), probe, length));
    touches.min_by(|one, other| one.travel.total_cmp(&other.travel))
}
