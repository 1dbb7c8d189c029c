//! The game's own pose is never lost, and never corrected twice.

use bevy::animation::{AnimationTargetId, RepeatAnimation};
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::{Game, MANNEQUIN, SAMPLE, STATUE, clip_index, procedural};

const STEP: f32 = 0.2;

fn uneven() -> Game {
    let (mut game, (centre, size)) = (Game::new(), Game::under_first_foot(STEP));
    game.block(centre, size);
    game
}

fn locals(game: &Game, hero: Entity) -> Vec<Transform> {
    game.below(hero).into_iter().map(|node| *game.get::<Transform>(node)).collect()
}

#[track_caller]
fn assert_holds_still_and_restores(game: &mut Game, hero: Entity) {
    game.idle(0.1);
    let animated = locals(game, hero);
    game.world_mut().entity_mut(hero).insert(Surefoot::new(Drive::AnimationPlayer));
    game.idle(2.0);
    game.assert_stands_at(hero, [STEP, 0.0]);
    let places = |game: &Game| game.below(hero).into_iter().map(|node| game.place(node)).collect::<Vec<_>>();
    let settled = places(game);
    game.idle(1000.0 * game.dt);
    assert!(settled.iter().zip(places(game)).all(|(then, now)| then.distance(now) < 1e-4));

    game.world_mut().entity_mut(hero).remove::<Surefoot>();
    assert_eq!(locals(game, hero), animated);
    game.idle(0.1);
    assert_eq!(locals(game, hero), animated);
    assert!(!game.has::<Walker>(hero));
}

#[test]
fn corrections_do_not_pile_up_on_a_paused_clip() {
    let mut game = uneven();
    let (hero, player) = game.animated(MANNEQUIN, clip_index("Idle"), ());
    game.edit::<AnimationPlayer>(player).pause_all();
    assert_holds_still_and_restores(&mut game, hero);
}

#[test]
fn corrections_do_not_pile_up_on_bones_that_no_clip_animates() {
    let mut game = uneven();
    let (hero, player) = game.animated(MANNEQUIN, clip_index("Idle"), ());
    game.idle(0.1);
    game.edit::<AnimationPlayer>(player).pause_all();
    let anatomy = SAMPLE.rig.anatomy();
    for &joint in anatomy.legs[0].joints.iter().chain([&anatomy.pelvis]) {
        let joint = game.joint(hero, joint);
        game.world_mut().entity_mut(joint).remove::<AnimationTargetId>();
    }
    assert_holds_still_and_restores(&mut game, hero);
}

#[test]
fn removing_it_in_mid_stride_restores_the_rest_pose_under_any_drive() {
    let mut game = Game::new();
    let hero = game.spawn(game.scene(MANNEQUIN));
    game.wait_for(|game| game.has::<Children>(hero));
    let rest = locals(&game, hero);
    game.world_mut().entity_mut(hero).insert(Surefoot::default());
    for drive in [Drive::Procedural, Drive::Clips, Drive::AnimationPlayer, Drive::Procedural] {
        game.edit::<Surefoot>(hero).drive = drive;
        game.walk(hero, Vec3::Z * 1.3, 0.7);
        assert_eq!(game.get::<Walker>(hero).active_drive(), drive);
    }
    assert_ne!(locals(&game, hero), rest);
    game.world_mut().entity_mut(hero).remove::<Surefoot>();
    assert_eq!(locals(&game, hero), rest);
}

#[test]
fn a_node_that_no_drive_moves_is_left_to_the_game() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    let is_mesh = |node: &Entity| game.has::<Mesh3d>(*node);
    let node = game.get::<ChildOf>(game.below(hero).into_iter().find(is_mesh).unwrap()).parent();
    game.edit::<Transform>(node).scale = Vec3::splat(2.0);
    game.walk(hero, Vec3::Z, 0.5);
    assert_eq!(game.get::<Transform>(node).scale, Vec3::splat(2.0));
}

#[test]
fn a_finished_animation_gives_the_legs_back() {
    let mut game = Game::new();
    let (hero, player) = game.animated(MANNEQUIN, clip_index("Idle_Look"), Surefoot::default());
    for (_, animation) in game.edit::<AnimationPlayer>(player).playing_animations_mut() {
        animation.set_repeat(RepeatAnimation::Never).set_speed(20.0);
    }
    game.idle(1.0);
    assert_eq!(game.get::<Walker>(hero).active_drive(), Drive::AnimationPlayer);
    game.walk(hero, Vec3::Z * 1.3, 2.0);
    assert_eq!(game.get::<Walker>(hero).active_drive(), Drive::Clips);
    assert!(game.footsteps().len() >= 6);
}
