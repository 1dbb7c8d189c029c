//! Ground from meshes, with no physics engine.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::mesh::PrimitiveTopology;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use surefoot::host::{Meshes, Shape};

use super::{MeshGround, NotGround, surface_id};
use crate::Surefoot;
use crate::placement::{Placements, point_in_world};

/// Every mesh that is ground in this frame.
#[derive(Resource, Default)]
pub struct Pieces {
    pub ground: Meshes,
    placed: EntityHashMap<Piece>,
    /// `None` for a mesh that cannot be stood on.
    shapes: HashMap<AssetId<Mesh>, Option<Shape>>,
}

struct Piece {
    mesh: AssetId<Mesh>,
    matrix: Affine3A,
    is_seen: bool,
}

impl Pieces {
    fn place(&mut self, entity: Entity, mesh: AssetId<Mesh>, matrix: Affine3A, scan: &Scan) {
        if let Some(piece) = self.placed.get_mut(&entity).filter(|piece| (piece.mesh, piece.matrix) == (mesh, matrix)) {
            piece.is_seen = true;
            return;
        }
        let Some(vertices) = scan.meshes.get(mesh) else { return };
        let shape = self.shapes.entry(mesh).or_insert_with(|| {
            let warn = |cause: &String| warn!("the mesh {} is marked as ground, but {cause}", scan.name(mesh));
            shape(vertices).inspect_err(warn).ok()
        });
        if let Some(shape) = shape {
            self.ground.place(surface_id(entity), shape, &Mat4::from(matrix).as_dmat4().to_cols_array());
            self.placed.insert(entity, Piece { mesh, matrix, is_seen: true });
        }
    }

    fn retain(&mut self, mut is_kept: impl FnMut(&mut Piece) -> bool) {
        let dropped = self.placed.extract_if(|_, piece| !is_kept(piece));
        dropped.for_each(|(entity, _)| self.ground.remove(surface_id(entity)));
    }
}

fn shape(mesh: &Mesh) -> Result<Shape, String> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok().and_then(|values| values.as_float3());
    let positions = positions.ok_or("has no positions in `RenderAssetUsages::MAIN_WORLD`")?;
    let points: Vec<_> = positions.iter().map(|&position| point_in_world(position.into())).collect();
    let corners: Vec<u32> = match mesh.try_indices() {
        Ok(indices) => indices.iter().map(|index| index as u32).collect(),
        Err(_) => (0..points.len() as u32).collect(),
    };
    let triangles: Vec<[u32; 3]> = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => corners.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => corners.array_windows().copied().collect(),
        _ => return Err("is not made of triangles".to_owned()),
    };
    Shape::new(points, triangles).map_err(|error| error.to_string())
}

type Standable = (Without<NotGround>, Without<Surefoot>, Without<SkinnedMesh>);

#[derive(SystemParam)]
pub struct Scan<'w, 's> {
    marked: Query<'w, 's, Entity, With<MeshGround>>,
    nodes: Query<'w, 's, (&'static Transform, Option<&'static Mesh3d>, Option<&'static Children>), Standable>,
    placements: Placements<'w, 's>,
    meshes: Res<'w, Assets<Mesh>>,
    server: Res<'w, AssetServer>,
}

impl Scan<'_, '_> {
    fn name(&self, mesh: AssetId<Mesh>) -> String {
        self.server.get_path(mesh).map_or_else(|| mesh.to_string(), |path| path.to_string())
    }

    /// Of all that is above the entity, shear included.
    fn parent_matrix(&self, entity: Entity) -> Affine3A {
        self.placements.lineage(entity).skip(1).fold(Affine3A::IDENTITY, |below, (_, at)| at.compute_affine() * below)
    }
}

pub fn gather(
    mut pieces: ResMut<Pieces>,
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut pending: Local<Vec<(Entity, Affine3A)>>,
    scan: Scan,
) {
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = *event
            && pieces.shapes.remove(&id).is_some()
        {
            pieces.retain(|piece| piece.mesh != id);
        }
    }
    pending.extend(scan.marked.iter().map(|entity| (entity, scan.parent_matrix(entity))));
    while let Some((entity, parent)) = pending.pop() {
        let Ok((local, mesh, children)) = scan.nodes.get(entity) else { continue };
        let matrix = parent * local.compute_affine();
        // One that is marked itself has its own turn.
        let unmarked = children.into_iter().flatten().filter(|&&child| !scan.marked.contains(child));
        pending.extend(unmarked.map(|&child| (child, matrix)));
        if let Some(mesh) = mesh {
            pieces.place(entity, mesh.id(), matrix, &scan);
        }
    }
    pieces.retain(|piece| std::mem::take(&mut piece.is_seen));
    pieces.ground.tidy();
}
