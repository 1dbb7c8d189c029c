//! Sink and slide on stairs, measured from the final `GlobalTransform`s.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_surefoot::ground::{GroundSource, Seeker};
use bevy_surefoot::prelude::*;
use surefoot::ground::{Probe, TriangleMesh};
use surefoot::{Ground, Pose, WorldTransform};
use surefoot_scenes::meter::Figures;
use surefoot_scenes::{Body, Meter, Route, Waypoint, courses};

use crate::game::{Game, MANNEQUIN, SAMPLE, STATUE, clip_index, procedural, rig_of};

/// Centimetres: the gait lab's limit for both.
const LIMIT: f32 = 1.0;

pub struct Stairs {
    ground: TriangleMesh,
    size: f64,
}

impl Stairs {
    pub fn new(size: f64) -> Self {
        Self { ground: courses::terrain("stairs", size).unwrap().ground().unwrap(), size }
    }

    /// The centre and size of a box for each tread.
    fn boxes(&self) -> Vec<(Vec3, Vec3)> {
        let mut edges: Vec<_> = courses::terrain("stairs", self.size).unwrap().points.iter().map(|at| at[2]).collect();
        edges.sort_by(f64::total_cmp);
        edges.dedup_by(|a, b| (*a - *b).abs() < 1e-6);
        let tread = |&[near, far]: &[f64; 2]| {
            let middle = near.midpoint(far);
            let top = self.ground.cast(&Probe::ray([0.0, 9.0, middle], [0.0, -1.0, 0.0], 10.0)).unwrap().point[1];
            (Vec3::new(0.0, top as f32 - 1.0, middle as f32), Vec3::new(4.0, 2.0, (far - near) as f32))
        };
        edges.array_windows().map(tread).collect()
    }

    pub fn of_colliders(&self) -> Game {
        let mut game = Game::new();
        for (centre, size) in self.boxes() {
            game.block(centre, size);
        }
        game
    }

    /// Over the stairs at a steady `speed`, or on their own route.
    pub fn cross(&self, game: &mut Game, hero: Entity, body: &Body, speed: Option<f32>) -> Figures {
        let length = 10.0 * self.size;
        let steady = |speed| Route::new(vec![Waypoint::new(0.0, 0.0, 0.0), Waypoint::new(length / speed, 0.0, length)]);
        let route =
            speed.map(|speed| steady(f64::from(speed)).unwrap()).or(courses::route("stairs", self.size)).unwrap();
        let (rig, scale) = (rig_of(body), game.get::<Transform>(hero).scale.x);
        let mut meter = Meter::new(body, &rig, scale);
        let name = |joint: &surefoot::Joint, index| {
            if joint.name.is_empty() { format!("GltfNode{index}") } else { joint.name.clone() }
        };
        let joints: Vec<_> = (body.skeleton.joints().iter().zip(0..))
            .map(|(joint, index)| game.named(hero, &name(joint, index)))
            .collect();
        let lift = Vec3::Y * game.get::<Surefoot>(hero).root_height.unwrap_or(0.0);
        game.edit::<SurefootInput>(hero).reset = true;
        for frame in route.follow(&self.ground, 0.85 * self.size, 60.0) {
            let frame = frame.unwrap();
            let root = frame.root(rig.facing_correction());
            let translation = bevy::math::DVec3::from(root.position).as_vec3() + lift;
            *game.edit(hero) =
                Transform { translation, rotation: Quat::from_array(root.rotation), scale: Vec3::splat(scale) };
            game.update();
            let root = WorldTransform { position: game.place(hero).as_dvec3().into(), ..root };
            meter.record(&frame, root, &drawn_pose(game, hero, body, &joints), &self.ground);
        }
        meter.figures()
    }
}

fn drawn_pose(game: &Game, hero: Entity, body: &Body, joints: &[Entity]) -> Pose {
    let mut pose = body.skeleton.rest_pose();
    for (index, joint) in body.skeleton.joints().iter().enumerate() {
        let parent = game.get::<GlobalTransform>(joint.parent.map_or(hero, |parent| joints[parent]));
        let Transform { translation, rotation, scale } =
            game.get::<GlobalTransform>(joints[index]).reparented_to(parent);
        let local =
            surefoot::Transform { translation: translation.into(), rotation: rotation.into(), scale: scale.into() };
        pose.set_local(index, local);
    }
    pose
}

#[track_caller]
pub fn assert_sure_footed(figures: Figures) {
    println!("{figures:?}");
    assert!(figures.sink < LIMIT && figures.slide < LIMIT && figures.hover < LIMIT, "{figures:?}");
    assert!(figures.steps >= 12, "{figures:?}");
}

fn walk_speed() -> Option<f32> {
    Some(Vec3::from(SAMPLE.clips[clip_index("Walk_Forward")].ground_velocity).length())
}

#[test]
fn a_body_with_no_clips_walks_procedurally() {
    let stairs = Stairs::new(1.0);
    let mut game = stairs.of_colliders();
    let hero = game.character(STATUE, Surefoot::default());
    assert_sure_footed(stairs.cross(&mut game, hero, &SAMPLE.body, None));
    assert_eq!(game.get::<Walker>(hero).active_drive(), Drive::Procedural);
}

#[test]
fn a_body_with_clips_plays_the_graph() {
    let stairs = Stairs::new(1.0);
    let mut game = stairs.of_colliders();
    let hero = game.character(MANNEQUIN, Surefoot::default());
    assert_sure_footed(stairs.cross(&mut game, hero, &SAMPLE.body, None));
    assert_eq!(game.get::<Walker>(hero).active_drive(), Drive::Clips);
}

#[test]
fn an_animation_player_is_corrected_and_sinks_at_weight_zero() {
    let stairs = Stairs::new(1.0);
    let mut game = stairs.of_colliders();
    let (hero, _) = game.animated(MANNEQUIN, clip_index("Walk_Forward"), Surefoot::default());
    assert_sure_footed(stairs.cross(&mut game, hero, &SAMPLE.body, walk_speed()));
    assert_eq!(game.get::<Walker>(hero).active_drive(), Drive::AnimationPlayer);

    game.edit::<SurefootInput>(hero).weight = 0.0;
    assert!(stairs.cross(&mut game, hero, &SAMPLE.body, walk_speed()).sink > 5.0);
}

#[test]
fn the_root_may_be_a_capsules_centre_under_every_drive() {
    let stairs = Stairs::new(1.0);
    for drive in [Drive::Procedural, Drive::Clips, Drive::AnimationPlayer] {
        let mut game = stairs.of_colliders();
        let capsule = (avian3d::prelude::RigidBody::Kinematic, avian3d::prelude::Collider::capsule(0.3, 1.2));
        let feet = Surefoot::new(drive).with_root_height(0.9);
        let (hero, _) = game.animated(MANNEQUIN, clip_index("Walk_Forward"), (feet, capsule));
        assert_sure_footed(stairs.cross(&mut game, hero, &SAMPLE.body, walk_speed()));
    }
}

#[test]
fn a_scaled_character_climbs_marked_meshes_with_no_physics() {
    let (stairs, mut game) = (Stairs::new(0.5), Game::with(SurefootPlugin::default()));
    let cube = game.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::from_length(1.0));
    let level = game.spawn((MeshGround, Transform::default()));
    for (centre, size) in stairs.boxes() {
        game.spawn((Mesh3d(cube.clone()), Transform::from_translation(centre).with_scale(size), ChildOf(level)));
    }
    let hero = game.character(STATUE, (procedural(), Transform::from_scale(Vec3::splat(0.5))));
    assert_sure_footed(stairs.cross(&mut game, hero, &SAMPLE.body, None));
}

#[test]
fn a_game_may_bring_its_own_ground() {
    #[derive(Resource)]
    struct Level(TriangleMesh);

    #[derive(SystemParam)]
    struct OwnGround<'w>(Res<'w, Level>);

    impl GroundSource for OwnGround<'_> {
        fn ground_for(&self, _: Seeker) -> impl Ground {
            &self.0.0
        }
    }

    let (stairs, mut game) = (Stairs::new(1.0), Game::with(SurefootPlugin::default().with_ground::<OwnGround>()));
    game.insert_resource(Level(stairs.ground.clone()));
    let hero = game.character(STATUE, procedural());
    assert_sure_footed(stairs.cross(&mut game, hero, &SAMPLE.body, None));
}
