//! Ground from meshes, with no physics engine.

use std::sync::{Arc, Weak};

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume};
use bevy::math::{Affine3A, Mat3A};
use bevy::mesh::PrimitiveTopology;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use surefoot::Ground;
use surefoot::ground::{Group, Hit, Probe, TriangleMesh};

use super::{MeshGround, NotGround, surface_id};
use crate::Surefoot;
use crate::placement::{Placements, in_world, point_in_bevy};

/// A scale that has changed by less than this share is the same but for rounding.
const SAME_STRETCH: f32 = 1e-4;
/// Metres added round a mesh's bounds, which are 32-bit.
const MARGIN: f32 = 0.01;

/// Every mesh that is ground in this frame.
#[derive(Resource, Default)]
pub struct Pieces {
    placed: EntityHashMap<Piece>,
    /// Copies of a mesh at one scale share their triangles.
    shapes: HashMap<AssetId<Mesh>, Vec<Weak<Shape>>>,
}

/// A mesh with its scale applied, so that only a rigid move is left.
struct Shape {
    mesh: AssetId<Mesh>,
    stretch: Mat3A,
    /// `None` if it cannot be stood on.
    solid: Option<(Arc<TriangleMesh>, Aabb3d)>,
}

struct Piece {
    shape: Arc<Shape>,
    ground: Group<'static>,
    /// In the world. `None` while it cannot be hit.
    bounds: Option<Aabb3d>,
    is_seen: bool,
}

impl Pieces {
    pub fn contains(&self, entity: Entity) -> bool {
        self.placed.contains_key(&entity)
    }

    pub fn hits(&self, probe: &Probe) -> impl Iterator<Item = Hit> {
        let reach = reach_of(probe, MARGIN);
        let near = self.placed.values().filter(move |piece| piece.bounds.is_some_and(|it| it.intersects(&reach)));
        near.filter_map(|piece| piece.ground.cast(probe))
    }

    fn place(&mut self, entity: Entity, mesh: AssetId<Mesh>, (rigid, stretch): (Transform, Mat3A), scan: &Scan) {
        if !self.placed.get(&entity).is_some_and(|piece| piece.shape.is(mesh, stretch)) {
            let Some(shape) = self.shape(mesh, stretch, scan) else { return };
            let mut ground = Group::new();
            if let Some((triangles, _)) = &shape.solid {
                ground.add_surface(surface_id(entity), triangles.clone(), default()).ok();
            }
            self.placed.insert(entity, Piece { shape, ground, bounds: None, is_seen: true });
        }
        if let Some(piece) = self.placed.get_mut(&entity) {
            let is_placed = piece.ground.set_transform(surface_id(entity), in_world(&rigid)).is_ok();
            let solid = piece.shape.solid.as_ref().filter(|_| is_placed);
            piece.bounds = solid.map(|(_, bounds)| bounds.transformed_by(rigid.translation, rigid.rotation));
            piece.is_seen = true;
        }
    }

    /// `None` until the mesh has loaded.
    fn shape(&mut self, mesh: AssetId<Mesh>, stretch: Mat3A, scan: &Scan) -> Option<Arc<Shape>> {
        let vertices = scan.meshes.get(mesh)?;
        let known = self.shapes.entry(mesh).or_default();
        known.retain(|shape| shape.strong_count() > 0);
        known.iter().filter_map(Weak::upgrade).find(|shape| shape.is(mesh, stretch)).or_else(|| {
            let solid = solid(vertices, stretch).inspect_err(|cause| {
                if known.is_empty() {
                    warn!("the mesh {} is marked as ground, but {cause}", scan.name(mesh));
                }
            });
            let shape = Arc::new(Shape { mesh, stretch, solid: solid.ok() });
            known.push(Arc::downgrade(&shape));
            Some(shape)
        })
    }
}

impl Shape {
    fn is(&self, mesh: AssetId<Mesh>, stretch: Mat3A) -> bool {
        let size = self.stretch.abs().to_cols_array().into_iter().fold(0.0, f32::max);
        self.mesh == mesh && self.stretch.abs_diff_eq(stretch, SAME_STRETCH * size)
    }
}

fn solid(mesh: &Mesh, stretch: Mat3A) -> Result<(Arc<TriangleMesh>, Aabb3d), String> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok().and_then(|values| values.as_float3());
    let positions = positions.ok_or("has no positions in `RenderAssetUsages::MAIN_WORLD`")?;
    let points: Vec<Vec3> = positions.iter().map(|&position| stretch * Vec3::from(position)).collect();
    let corners: Vec<u32> = match mesh.try_indices() {
        Ok(indices) => indices.iter().map(|index| index as u32).collect(),
        Err(_) => (0..points.len() as u32).collect(),
    };
    let triangles: Vec<[u32; 3]> = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => corners.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => corners.array_windows().copied().collect(),
        _ => return Err("is not made of triangles".to_owned()),
    };
    let exact: Vec<[f64; 3]> = points.iter().map(|point| point.as_dvec3().into()).collect();
    let triangles = TriangleMesh::new(&exact, &triangles).map_err(|error| error.to_string())?;
    Ok((Arc::new(triangles), Aabb3d::from_point_cloud(Isometry3d::IDENTITY, points.into_iter())))
}

/// A box round all that the probe could touch, and `margin` more.
pub fn reach_of(probe: &Probe, margin: f32) -> Aabb3d {
    let half = 0.5 * probe.length * Vec3::from(probe.direction);
    Aabb3d::new(point_in_bevy(probe.origin) + half, half.abs() + probe.radius + margin)
}

type Standable = (Without<NotGround>, Without<Surefoot>, Without<SkinnedMesh>);

#[derive(SystemParam)]
pub struct Scan<'w, 's> {
    marked: Query<'w, 's, Entity, With<MeshGround>>,
    nodes: Query<'w, 's, (Option<&'static Mesh3d>, Option<&'static Children>), Standable>,
    placements: Placements<'w, 's>,
    meshes: Res<'w, Assets<Mesh>>,
    server: Res<'w, AssetServer>,
}

impl Scan<'_, '_> {
    fn name(&self, mesh: AssetId<Mesh>) -> String {
        self.server.get_path(mesh).map_or_else(|| mesh.to_string(), |path| path.to_string())
    }

    /// The entity's place and turn in the world, and the scale and shear that are left over.
    fn split(&self, entity: Entity) -> Option<(Transform, Mat3A)> {
        let rigid = self.placements.of(entity)?;
        let whole =
            self.placements.lineage(entity).fold(Affine3A::IDENTITY, |below, (_, at)| at.compute_affine() * below);
        let stretch = Mat3A::from_quat(rigid.rotation.inverse()) * whole.matrix3;
        stretch.is_finite().then_some((rigid, stretch))
    }
}

pub fn gather(
    mut pieces: ResMut<Pieces>,
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut pending: Local<Vec<Entity>>,
    scan: Scan,
) {
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = *event
            && pieces.shapes.remove(&id).is_some()
        {
            pieces.placed.retain(|_, piece| piece.shape.mesh != id);
        }
    }
    pending.extend(&scan.marked);
    while let Some(entity) = pending.pop() {
        let Ok((mesh, children)) = scan.nodes.get(entity) else { continue };
        pending.extend(children.into_iter().flatten());
        if let Some((mesh, split)) = mesh.and_then(|mesh| Some((mesh.id(), scan.split(entity)?))) {
            pieces.place(entity, mesh, split, &scan);
        }
    }
    pieces.placed.retain(|_, piece| std::mem::take(&mut piece.is_seen));
}
