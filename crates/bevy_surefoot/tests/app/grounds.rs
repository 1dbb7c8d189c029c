//! What is stood on, and what is left out.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::ground::GroundLayers;
use bevy_surefoot::prelude::*;

use crate::game::{Game, STATUE, procedural};

const STEP: f32 = 0.15;

fn step() -> (Collider, Transform) {
    let (centre, size) = Game::under_first_foot(STEP);
    (Collider::cuboid(size.x, size.y, size.z), Transform::from_translation(centre))
}

fn settle(game: &mut Game, hero: Entity, heights: [f32; 2]) {
    game.idle(0.1);
    game.edit::<SurefootInput>(hero).reset = true;
    game.idle(1.0);
    game.assert_stands_at(hero, heights);
}

#[test]
fn a_sensor_is_left_out_and_the_same_collider_is_not() {
    let mut game = Game::new();
    let (puddle, hero) = (game.spawn((step(), Sensor)), game.character(STATUE, procedural()));
    settle(&mut game, hero, [0.0, 0.0]);
    game.world_mut().entity_mut(puddle).remove::<Sensor>();
    settle(&mut game, hero, [STEP, 0.0]);
}

#[test]
fn colliders_on_and_under_the_character_are_left_out() {
    let mut game = Game::new();
    let hero = game.character(STATUE, (procedural(), RigidBody::Kinematic, Collider::sphere(0.3)));
    game.spawn((step(), ChildOf(hero)));
    settle(&mut game, hero, [0.0, 0.0]);
}

#[test]
fn the_colliders_of_a_controller_above_it_are_left_out() {
    for on_the_controller in [false, true] {
        let mut game = Game::new();
        let controller = game.spawn((RigidBody::Kinematic, Transform::default()));
        game.spawn((Collider::capsule(0.3, 1.2), Transform::from_xyz(0.0, 0.9, 0.0), ChildOf(controller)));
        game.spawn((step(), ChildOf(controller)));
        let model = game.spawn((game.scene(STATUE), ChildOf(controller)));
        let hero = if on_the_controller { controller } else { model };
        game.world_mut().entity_mut(hero).insert(procedural());
        game.wait_for(|game| game.has::<Walker>(hero));
        settle(&mut game, hero, [0.0, 0.0]);
    }
}

#[test]
fn a_body_that_it_only_rides_on_is_ground() {
    let mut game = Game::new();
    let raft = game.spawn((RigidBody::Kinematic, Transform::default()));
    game.spawn((step(), ChildOf(raft)));
    let hero = game.character(STATUE, (procedural(), ChildOf(raft)));
    settle(&mut game, hero, [STEP, 0.0]);
}

#[test]
fn marked_things_and_other_layers_are_left_out() {
    let mut game = Game::new();
    let grass = game.spawn((NotGround, Transform::default()));
    game.spawn((step(), CollisionLayers::new(0b10, LayerMask::ALL), ChildOf(grass)));
    let hero = game.character(STATUE, procedural());
    settle(&mut game, hero, [0.0, 0.0]);
    game.world_mut().entity_mut(grass).remove::<NotGround>();
    settle(&mut game, hero, [STEP, 0.0]);
    game.world_mut().entity_mut(hero).insert(GroundLayers(LayerMask(0b01)));
    settle(&mut game, hero, [0.0, 0.0]);
}

#[test]
fn sphere_probes_and_heightfields_are_met() {
    for radius in [0.0, 0.04] {
        let mut game = Game::new();
        game.spawn((Collider::heightfield(vec![vec![STEP; 9]; 9], Vec3::new(8.0, 1.0, 8.0)), Transform::default()));
        let mut settings = SurefootSettings::default();
        settings.set("feet.probe_radius", radius).unwrap();
        let settings = game.server().add(settings);
        let hero = game.character(STATUE, procedural().with_settings(settings));
        settle(&mut game, hero, [STEP, STEP]);
    }
}

#[test]
fn a_marked_mesh_is_followed_when_it_is_edited_or_unmarked() {
    let mut game = Game::new();
    let (centre, size) = Game::under_first_foot(STEP);
    let mesh = game.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::from_size(size));
    let step = game.spawn((MeshGround, Mesh3d(mesh.clone()), Transform::from_translation(centre)));
    let hero = game.character(STATUE, procedural());
    settle(&mut game, hero, [STEP, 0.0]);
    game.world_mut().resource_mut::<Assets<Mesh>>().get_mut(&mesh).unwrap().translate_by(Vec3::Y * 0.05);
    settle(&mut game, hero, [STEP + 0.05, 0.0]);
    game.world_mut().entity_mut(step).remove::<MeshGround>();
    settle(&mut game, hero, [0.0, 0.0]);
}

#[test]
fn a_model_that_is_scaled_unevenly_keeps_its_feet_where_they_were() {
    let mut game = Game::new();
    game.spawn(step());
    let hero = game.character(STATUE, procedural());
    settle(&mut game, hero, [STEP, 0.0]);
    let before = game.soles(hero);
    game.edit::<Transform>(hero).scale = Vec3::new(1.3, 0.95, 1.05);
    game.update();
    assert!(!game.has::<SurefootFault>(hero));
    assert!(game.soles(hero).iter().zip(before).all(|(now, then)| now.distance(then) < 0.01));
}

#[test]
fn another_characters_capsule_is_not_ground() {
    let mut game = Game::new();
    let (centre, _) = Game::under_first_foot(STEP);
    let controller = game.spawn((RigidBody::Kinematic, Transform::from_xyz(centre.x, 0.0, 0.0)));
    game.spawn((Collider::capsule(0.2, 1.2), Transform::from_xyz(0.0, 0.9, 0.0), ChildOf(controller)));
    game.spawn((step().0, Transform::from_xyz(0.0, centre.y, 0.0), ChildOf(controller)));
    let hero = game.character(STATUE, procedural());
    settle(&mut game, hero, [STEP, 0.0]);
    game.character(STATUE, (procedural(), ChildOf(controller)));
    settle(&mut game, hero, [0.0, 0.0]);
}

#[test]
fn a_probe_that_starts_in_one_part_of_a_compound_meets_the_others() {
    let mut game = Game::new();
    let (tread, at) = step();
    let hedge = (Vec3::Y * 1.3, Quat::IDENTITY, Collider::cuboid(4.0, 2.2, 4.0));
    game.spawn((Collider::compound(vec![(at.translation, Quat::IDENTITY, tread), hedge]), Transform::default()));
    let hero = game.character(STATUE, procedural());
    settle(&mut game, hero, [STEP, 0.0]);
}
