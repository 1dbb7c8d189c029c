//! Jumps in place and in time.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::{Game, MANNEQUIN, STATUE, procedural};

#[track_caller]
fn assert_arrives_settled(game: &mut Game, hero: Entity, place: Vec3) {
    game.edit::<Transform>(hero).translation = place;
    game.footsteps();
    for _ in 0..30 {
        game.update();
        game.assert_stands_at(hero, [place.y; 2]);
        assert!(game.soles(hero).iter().all(|sole| sole.distance(place) < 0.3));
        assert!(game.get::<Locomotion>(hero).ground_speed < 0.01);
    }
    assert_eq!(game.footsteps(), []);
}

#[test]
fn a_teleport_needs_no_announcing() {
    for file in [STATUE, MANNEQUIN] {
        let mut game = Game::new();
        game.block(Vec3::new(30.0, 1.0, 0.0), Vec3::splat(2.0));
        let hero = game.character(file, Surefoot::default());
        game.walk(hero, Vec3::Z * 1.3, 1.2);
        assert_arrives_settled(&mut game, hero, Vec3::new(30.0, 2.0, 0.0));
    }
}

#[test]
fn a_short_teleport_is_announced_once() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    game.idle(0.5);
    game.edit::<SurefootInput>(hero).reset = true;
    assert_arrives_settled(&mut game, hero, Vec3::X * 0.6);
    assert!(!game.get::<SurefootInput>(hero).reset);
}

#[test]
fn five_seconds_without_an_update_are_not_a_stride() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    game.walk(hero, Vec3::Z * 1.3, 1.2);
    game.world_mut().entity_mut(hero).insert_recursive::<Children>(Disabled);
    game.idle(5.0);
    game.world_mut().entity_mut(hero).remove_recursive::<Children, Disabled>();
    let nearby = game.place(hero) + Vec3::X * 0.6;
    assert_arrives_settled(&mut game, hero, nearby);
}
