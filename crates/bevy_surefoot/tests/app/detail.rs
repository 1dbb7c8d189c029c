//! Levels of detail.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::{Game, MANNEQUIN, STATUE, procedural};

fn detail(game: &mut Game, hero: Entity) -> Detail {
    game.update();
    game.get::<Walker>(hero).character().detail()
}

fn looking_from(z: f32) -> Transform {
    Transform::from_xyz(0.0, 1.0, z)
}

#[test]
fn the_level_follows_distance_size_and_zoom() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    let levels = DetailLevels::default().by_distance.clone();
    assert_eq!(detail(&mut game, hero), Detail::FULL);
    let camera = game.spawn((Camera3d::default(), looking_from(0.0)));
    let walk_back = [(5.0, Detail::FULL), (30.0, levels[0].1), (60.0, levels[1].1), (200.0, levels[2].1)];
    for (distance, expected) in walk_back {
        *game.edit::<Transform>(camera) = looking_from(distance);
        assert_eq!(detail(&mut game, hero), expected, "at {distance} m");
    }
    game.edit::<Transform>(hero).scale = Vec3::splat(4.0);
    assert_eq!(detail(&mut game, hero), levels[1].1);
    *game.edit::<Projection>(camera) = PerspectiveProjection { fov: 0.1, ..default() }.into();
    assert_eq!(detail(&mut game, hero), Detail::FULL);
    game.world_mut().entity_mut(hero).insert(SurefootDetail(Detail::FULL.rate(5.0)));
    assert_eq!(detail(&mut game, hero), Detail::FULL.rate(5.0));
}

#[test]
fn a_camera_that_sways_at_a_border_does_not_flip_the_level() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    let camera = game.spawn((Camera3d::default(), looking_from(0.0)));
    let mut is_full_at = |distance: f32| {
        *game.edit::<Transform>(camera) = looking_from(distance);
        detail(&mut game, hero) == Detail::FULL
    };
    let border = (100..400).map(|tenths| tenths as f32 / 10.0).find(|&distance| !is_full_at(distance)).unwrap();
    assert!(!is_full_at(border - 1.0) && is_full_at(border - 3.0) && is_full_at(border - 1.0));
}

#[test]
fn what_no_camera_shows_is_unseen_unless_it_is_near() {
    let mut game = Game::new();
    let (hero, unseen) = (game.character(STATUE, procedural()), DetailLevels::default().unseen);
    let camera = game.spawn((Camera3d::default(), looking_from(-12.0)));
    assert_eq!(detail(&mut game, hero), unseen);
    let mirror = game.spawn((Camera3d::default(), looking_from(12.0)));
    assert_eq!(detail(&mut game, hero), Detail::FULL);
    game.world_mut().entity_mut(hero).insert(Visibility::Hidden);
    assert_eq!(detail(&mut game, hero), unseen);
    game.world_mut().entity_mut(hero).insert(Visibility::Inherited);
    game.edit::<Camera>(mirror).is_active = false;
    assert_eq!(detail(&mut game, hero), unseen);
    *game.edit::<Transform>(camera) = looking_from(-5.0);
    assert_eq!(detail(&mut game, hero), Detail::FULL);
}

#[test]
fn no_joint_jumps_as_the_level_changes() {
    let fastest_joint = |changes: bool| {
        let mut game = Game::new();
        let hero = game.character(MANNEQUIN, Surefoot::new(Drive::Clips));
        let camera = game.spawn((Camera3d::default(), looking_from(15.0)));
        game.walk(hero, 1.3 * Vec3::Z, 2.0);
        let joints = game.below(hero);
        let places = |game: &Game| joints.iter().map(|&joint| game.place(joint)).collect::<Vec<_>>();
        let (mut last, mut fastest) = (places(&game), 0.0_f32);
        for frame in 0..300 {
            let distance = if changes { [35.0, 70.0, 200.0, -50.0, 15.0][frame / 37 % 5] } else { 15.0 };
            *game.edit::<Transform>(camera) = looking_from(distance);
            game.walk(hero, 1.3 * Vec3::Z, game.dt);
            let now = places(&game);
            fastest = now.iter().zip(&last).map(|(now, last)| now.distance(*last)).fold(fastest, f32::max);
            last = now;
        }
        assert!(game.footsteps().len() > 16);
        fastest
    };
    let (steady, changing) = (fastest_joint(false), fastest_joint(true));
    assert!(changing < 1.5 * steady && changing != steady, "{changing} against {steady}");
}
