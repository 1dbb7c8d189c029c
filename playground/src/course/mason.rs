//! Spawns solids that are both drawn and collided with.

use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::grid;
use crate::graphics::Graphics;

#[derive(SystemParam)]
pub struct Mason<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    images: ResMut<'w, Assets<Image>>,
    graphics: Graphics<'w>,
    grid: Local<'s, Option<Handle<Image>>>,
}

impl Mason<'_, '_> {
    /// An upright box whose bottom's middle is at `foot`.
    pub fn block(&mut self, foot: Vec3, size: Vec3, colour: Color) {
        self.slab(Transform::from_translation(foot + Vec3::Y * 0.5 * size.y), size, colour);
    }

    pub fn slab(&mut self, centre: Transform, size: Vec3, colour: Color) -> EntityCommands<'_> {
        let shape = Cuboid::from_size(size);
        self.solid(centre, shape.into(), shape.into(), colour)
    }

    pub fn solid(&mut self, place: Transform, mesh: Mesh, collider: Collider, colour: Color) -> EntityCommands<'_> {
        let texture =
            self.grid.get_or_insert_with(|| self.images.add(grid::texture(self.graphics.anisotropy()))).clone();
        let matt = StandardMaterial { perceptual_roughness: 0.95, reflectance: 0.15, ..colour.into() };
        let material = self.materials.add(StandardMaterial { base_color_texture: Some(texture), ..matt });
        let mesh = self.meshes.add(grid::mapped(mesh, place.translation));
        self.commands.spawn((place, Mesh3d(mesh), MeshMaterial3d(material), RigidBody::Static, collider))
    }
}
