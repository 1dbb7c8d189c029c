//! Riders of things that move.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::{Game, SAMPLE, STATUE, procedural};

const DRIFT: f32 = 0.002;
const DECK: Vec3 = Vec3::new(8.0, 0.2, 8.0);
/// A lift, a shuttle and a turntable, as a velocity and degrees a second.
const MOTIONS: [(Vec3, f32); 3] =
    [(Vec3::new(0.0, 2.0, 0.0), 0.0), (Vec3::new(3.0, 0.0, 0.0), 0.0), (Vec3::ZERO, 45.0)];

/// Keeps its entity on a spot of a platform, as a controller does.
#[derive(Component)]
struct Rides(Entity);

fn ride(mut riders: Query<(&mut Transform, &Rides)>, platforms: Query<&Transform, Without<Rides>>) {
    for (mut rider, Rides(platform)) in &mut riders {
        if let Ok(platform) = platforms.get(*platform) {
            *rider = *platform * Transform::from_xyz(2.0, 0.5 * DECK.y, 1.0);
        }
    }
}

fn board(game: &mut Game, platform: impl Bundle) -> (Entity, Entity) {
    game.add_systems(Update, ride);
    let platform = game.spawn((platform, Transform::from_xyz(0.0, 5.0, 0.0)));
    let hero = game.character(STATUE, (procedural(), Rides(platform)));
    game.idle(0.5);
    (platform, hero)
}

fn kinematic_deck() -> impl Bundle {
    (RigidBody::Kinematic, Collider::cuboid(DECK.x, DECK.y, DECK.z), TransformInterpolation)
}

fn start(game: &mut Game, platform: Entity, (velocity, degrees): (Vec3, f32)) {
    let spin = AngularVelocity(Vec3::Y * degrees.to_radians());
    game.world_mut().entity_mut(platform).insert((LinearVelocity(velocity), spin));
}

#[track_caller]
fn assert_carried(game: &mut Game, (platform, hero): (Entity, Entity), mut move_it: impl FnMut(&mut Game)) {
    let on_deck = |game: &Game| {
        let into_deck = game.get::<GlobalTransform>(platform).affine().inverse();
        game.soles(hero).map(|sole| into_deck.transform_point3(sole))
    };
    let (first, start) = (on_deck(game), game.place(hero));
    game.run_for(2.0, |game| {
        for (now, first) in on_deck(game).into_iter().zip(first) {
            assert!(now.distance(first) < DRIFT && (now.y - 0.5 * DECK.y).abs() < DRIFT, "{first} went to {now}");
        }
        assert!(!game.get::<Locomotion>(hero).should_move);
        move_it(game);
    });
    assert!(game.place(hero).distance(start) > 2.0);
    assert_eq!(game.footsteps(), []);
}

#[test]
fn a_still_rider_neither_drifts_nor_walks_and_outlives_the_platform() {
    for motion in MOTIONS {
        let mut game = Game::new();
        let (platform, hero) = board(&mut game, kinematic_deck());
        start(&mut game, platform, motion);
        assert_carried(&mut game, (platform, hero), |_| {});

        game.world_mut().despawn(platform);
        game.run_for(1.0, |game| {
            assert!(game.soles(hero).iter().all(|sole| sole.distance(game.place(hero)) < 0.6));
        });
    }
}

#[test]
fn the_drawn_foot_stays_on_the_drawn_platform_with_physics_at_30_hz() {
    for motion in MOTIONS {
        let mut game = Game::new();
        game.insert_resource(Time::<Fixed>::from_hz(30.0));
        game.set_rate(144.0);
        let (platform, hero) = board(&mut game, kinematic_deck());
        start(&mut game, platform, motion);
        assert_carried(&mut game, (platform, hero), |_| {});

        // Feet that are put down while it moves find the drawn deck too.
        for _ in 0..5 {
            game.edit::<SurefootInput>(hero).reset = true;
            game.update();
            game.assert_stands_at(hero, [game.place(platform).y + 0.5 * DECK.y; 2]);
        }
    }
}

#[test]
fn a_marked_mesh_carries_its_rider() {
    for (velocity, degrees) in MOTIONS {
        let mut game = Game::with(SurefootPlugin::default());
        let deck = Mesh3d(game.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::from_size(DECK)));
        let (platform, hero) = board(&mut game, (MeshGround, deck));
        let dt = game.dt;
        assert_carried(&mut game, (platform, hero), |game| {
            let mut place = game.edit::<Transform>(platform);
            place.translation += velocity * dt;
            place.rotate_y(degrees.to_radians() * dt);
        });
    }
}

#[test]
fn an_attachment_sees_this_frames_pose() {
    let mut game = Game::new();
    let hero = game.character(STATUE, procedural());
    let foot = game.get::<Walker>(hero).character().rig().anatomy().legs[0].foot;
    let spur = game.spawn((Transform::default(), ChildOf(game.get::<Walker>(hero).joint(foot).unwrap())));
    assert_eq!(game.get::<ChildOf>(spur).parent(), game.joint(hero, SAMPLE.rig.anatomy().legs[0].foot));
    for _ in 0..60 {
        game.walk(hero, Vec3::Z * 3.0, game.dt);
        let solved = game.place(hero) + Vec3::from(game.get::<Walker>(hero).pose().model_position(foot));
        assert!(game.place(spur).distance(solved) < 1e-4);
    }
}
