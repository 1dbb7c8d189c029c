//! Footsteps and locomotion out, targets in, and gizmos.

use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot::motion::TravelDirection;
use surefoot::rig::Side;

use crate::game::{Game, MANNEQUIN, SAMPLE, STATUE, clip_index, procedural};

#[test]
fn footsteps_name_their_surface_and_come_as_messages_too() {
    #[derive(Resource, Default)]
    struct Read(Vec<Footstep>);

    let mut game = Game::new();
    game.init_resource::<Read>();
    game.add_systems(Last, |mut steps: MessageReader<Footstep>, mut read: ResMut<Read>| read.0.extend(steps.read()));
    let carpet = game.block(Vec3::new(0.0, 0.01, 52.0), Vec3::new(4.0, 0.02, 100.0));
    let hero = game.character(STATUE, procedural());
    game.walk(hero, Vec3::Z * 1.3, 5.0);

    let steps = game.footsteps();
    assert_eq!(steps, game.world().resource::<Read>().0);
    let landings: Vec<_> = steps.iter().filter(|step| step.kind == FootstepKind::Touchdown).collect();
    assert!(landings.len() >= 8 && landings.array_windows().all(|[a, b]| a.leg != b.leg));
    assert!(landings.iter().all(|step| step.entity == hero && step.surface.is_some()));
    let clear_of_the_edge = landings.iter().filter(|step| (step.position.z - 2.0).abs() > 0.3);
    assert!(clear_of_the_edge.into_iter().all(|step| (step.surface == Some(carpet)) == (step.position.z > 2.0)));
}

#[test]
fn locomotion_follows_the_root_and_the_input() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    game.edit::<SurefootInput>(hero).sprint = true;
    game.walk(hero, Vec3::X * 2.0, 1.0);
    let state = *game.get::<Locomotion>(hero);
    assert!(state.velocity.distance(Vec3::X * 2.0) < 0.02 && (state.direction + 90.0).abs() < 1.0);
    assert!(state.travel == TravelDirection::Left && state.is_sprinting && !state.is_falling);
    game.edit::<SurefootInput>(hero).grounded = Some(false);
    game.idle(0.1);
    assert!(game.get::<Locomotion>(hero).is_falling);
}

#[test]
fn the_head_and_a_hand_ease_to_their_targets_and_back() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    let anatomy = SAMPLE.rig.anatomy();
    let wrist = game.joint(hero, anatomy.arms.iter().find(|arm| arm.side == Side::Left).unwrap().wrist.unwrap());
    let head = game.joint(hero, anatomy.head.unwrap());
    let (hanging, ahead) = (game.place(wrist), game.get::<GlobalTransform>(head).rotation());
    let lever = game.spawn(Transform::from_xyz(0.4, 1.4, 0.3));
    game.world_mut().entity_mut(hero).insert(SurefootTargets::default().with_look_at(lever).with_left_hand(lever));

    let mut last = hanging;
    let mut without_a_jump = |game: &mut Game| {
        let now = game.place(wrist);
        assert!(std::mem::replace(&mut last, now).distance(now) < 0.15);
    };
    game.run_for(1.5, &mut without_a_jump);
    assert!(game.place(wrist).distance(game.place(lever)) < 0.005);
    assert!((game.get::<GlobalTransform>(head).rotation() * ahead.inverse() * Vec3::Z).x > 0.5);
    game.world_mut().despawn(lever);
    game.run_for(1.5, &mut without_a_jump);
    assert!(game.place(wrist).distance(hanging) < 0.03);
}

#[test]
fn it_takes_a_style_an_aim_a_grip_and_a_shove_and_gives_them_up() {
    let mut game = Game::new();
    let (hero, anatomy) = (game.character(STATUE, procedural()), SAMPLE.rig.anatomy());
    let [left, right] = [0, 1].map(|arm| game.joint(hero, anatomy.arms[arm].wrist.unwrap()));
    let (head, target) = (game.joint(hero, anatomy.head.unwrap()), game.spawn(Transform::from_xyz(2.0, 2.0, 9.0)));
    let (upright, axis) = (game.place(head), game.get::<GlobalTransform>(right).rotation().inverse() * Vec3::NEG_Y);
    let asked = (
        SurefootStyles(vec![(Style::named("sneak").unwrap(), 1.0)]),
        SurefootAim { target, joint: right, axis },
        SurefootGrip { hand: left, joint: right, position: -0.3 * axis, rotation: None },
    );
    game.world_mut().entity_mut(hero).insert(asked);
    game.run_for(2.0, &mut |_: &mut Game| {});
    let hand = *game.get::<GlobalTransform>(right);
    assert!((hand.rotation() * axis).angle_between(game.place(target) - hand.translation()) < 0.01);
    assert!(game.place(left).distance(hand.transform_point(-0.3 * axis)) < 0.005);
    assert!(game.place(head).y < upright.y - 0.15);

    game.world_mut().entity_mut(hero).remove::<(SurefootStyles, SurefootAim, SurefootGrip)>();
    assert!(game.edit::<Walker>(hero).shove(target, Vec3::X).is_err());
    game.edit::<Walker>(hero).shove(head, Vec3::X * 2.0).unwrap();
    game.run_for(0.3, &mut |_: &mut Game| {});
    assert!(game.place(head).x > upright.x + 0.2);
    game.run_for(4.0, &mut |_: &mut Game| {});
    assert!(game.place(head).distance(upright) < 0.05);
}

#[test]
fn gizmos_are_drawn_only_for_those_who_ask() {
    let mut game = Game::with((SurefootPlugin::default(), GizmoPlugin));
    let hero = game.character(STATUE, procedural());
    let points = |game: &mut Game| {
        game.walk(hero, Vec3::Z, 0.2);
        let drawn = game.world().resource::<Assets<GizmoAsset>>().iter();
        drawn.map(|(_, gizmo)| gizmo.buffer().list_positions.len()).sum::<usize>()
    };
    assert_eq!(points(&mut game), 0);
    game.world_mut().entity_mut(hero).insert(SurefootGizmos);
    assert!(points(&mut game) > 0);
}

#[test]
fn the_suited_play_rate_follows_the_speed_and_the_rate_that_is_stated() {
    let mut game = Game::new();
    let (hero, _) = game.animated(MANNEQUIN, clip_index("Walk_Forward"), Surefoot::new(Drive::AnimationPlayer));
    for stated in [1.0, 0.8] {
        game.edit::<SurefootInput>(hero).play_rate = stated;
        game.walk(hero, Vec3::Z * 2.0, 4.0);
        let suited = game.get::<Locomotion>(hero).suited_play_rate;
        assert!((suited - stated * 2.0 / 1.3).abs() < 0.1, "{suited} at {stated}");
    }
}
