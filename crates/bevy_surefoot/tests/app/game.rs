//! A game to put characters in. It sees them as a renderer would, through their `GlobalTransform`s.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use avian3d::prelude::*;
use bevy::gltf::GltfPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_surefoot::prelude::*;
use surefoot::clip::Animation;
use surefoot::studio::{Generated, generate};
use surefoot::{Rig, Settings};
use surefoot_scenes::{Body, bodies};
use tempfile::TempDir;

pub const MANNEQUIN: &str = "mannequin.glb";
/// The same body with no clips.
pub const STATUE: &str = "statue.glb";

pub struct Sample {
    pub body: Body,
    pub rig: Rig,
    pub clips: Vec<Generated>,
}

pub static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    let body = bodies::mannequin();
    let rig = rig_of(&body);
    Sample { clips: generate(&rig, &Settings::default(), 1.0).unwrap(), body, rig }
});

pub fn rig_of(body: &Body) -> Rig {
    Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap()
}

pub fn glb(body: &Body, animations: &[Animation]) -> Vec<u8> {
    surefoot_io::encode_animations(&body.clone().into(), animations).unwrap()
}

pub fn clip_index(name: &str) -> usize {
    SAMPLE.clips.iter().position(|made| made.animation.name() == name).unwrap()
}

#[derive(Resource, Default)]
struct Heard(Vec<Footstep>);

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    app: App,
    folder: TempDir,
    pub dt: f32,
}

impl Game {
    /// With physics, and a floor at height 0.
    pub fn new() -> Self {
        let mut game = Self::with((SurefootPlugin::default(), PhysicsPlugins::default()));
        game.block(Vec3::new(0.0, -0.5, 0.0), Vec3::new(400.0, 1.0, 400.0));
        game
    }

    pub fn with<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        static FILES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
            let animations: Vec<_> = SAMPLE.clips.iter().map(|made| made.animation.clone()).collect();
            [glb(&SAMPLE.body, &animations), glb(&SAMPLE.body, &[])]
        });
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        let assets = AssetPlugin { file_path: folder.path().display().to_string(), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, WorldSerializationPlugin, MeshPlugin))
            .add_plugins((ImagePlugin::default(), GltfPlugin::default(), AnimationPlugin))
            .add_plugins(plugins)
            .init_resource::<Heard>()
            .add_observer(|step: On<Footstep>, mut heard: ResMut<Heard>| heard.0.push(*step));
        app.finish();
        app.cleanup();
        let mut game = Self { app, folder, dt: 0.0 };
        game.set_rate(60.0);
        game.write(MANNEQUIN, &FILES[0]);
        game.write(STATUE, &FILES[1]);
        game
    }

    pub fn set_rate(&mut self, hertz: f32) {
        self.dt = hertz.recip();
        let step = Duration::from_secs_f32(self.dt);
        self.insert_resource(TimeUpdateStrategy::ManualDuration(step));
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), bytes).unwrap();
    }

    pub fn server(&self) -> &AssetServer {
        self.world().resource()
    }

    pub fn scene(&self, file: &str) -> WorldAssetRoot {
        WorldAssetRoot(self.server().load(GltfAssetLabel::Scene(0).from_asset(file.to_owned())))
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn block(&mut self, centre: Vec3, size: Vec3) -> Entity {
        self.spawn((RigidBody::Static, Collider::cuboid(size.x, size.y, size.z), Transform::from_translation(centre)))
    }

    /// Spawns a character, and waits until it has been posed.
    pub fn character(&mut self, file: &str, bundle: impl Bundle) -> Entity {
        let hero = self.spawn((self.scene(file), bundle));
        self.wait_for(|game| game.has::<Walker>(hero));
        hero
    }

    /// Loading takes real time. The limit only keeps a failure from hanging.
    pub fn wait_for(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 60, "it never happened");
            std::thread::sleep(Duration::from_millis(2));
            self.update();
        }
    }

    pub fn run_for(&mut self, seconds: f32, mut before_each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.dt).round() as usize {
            before_each(self);
            self.update();
        }
    }

    pub fn idle(&mut self, seconds: f32) {
        self.run_for(seconds, |_| {});
    }

    pub fn walk(&mut self, hero: Entity, velocity: Vec3, seconds: f32) {
        let step = velocity * self.dt;
        self.run_for(seconds, |game| game.edit::<Transform>(hero).translation += step);
    }

    /// Loops a clip on the `AnimationPlayer` under `hero`, and gives that entity. The game must hold the `Gltf`.
    pub fn play(&mut self, hero: Entity, file: &Handle<Gltf>, clip: usize) -> Entity {
        self.wait_for(|game| game.server().is_loaded(file));
        let clip = self.world().resource::<Assets<Gltf>>().get(file).unwrap().animations[clip].clone();
        let (graph, node) = AnimationGraph::from_clip(clip);
        let graph = AnimationGraphHandle(self.world_mut().resource_mut::<Assets<AnimationGraph>>().add(graph));
        let player = self.below(hero).into_iter().find(|&node| self.has::<AnimationPlayer>(node)).unwrap();
        self.world_mut().entity_mut(player).insert(graph);
        self.edit::<AnimationPlayer>(player).play(node).repeat();
        player
    }

    /// Spawns a character from a whole `Gltf`, as a game that plays its clips does.
    pub fn animated(&mut self, file: &str, clip: usize, bundle: impl Bundle) -> (Entity, Entity) {
        let gltf: Handle<Gltf> = self.server().load(file.to_owned());
        self.wait_for(|game| game.server().is_loaded_with_dependencies(&gltf));
        let scene = self.world().resource::<Assets<Gltf>>().get(&gltf).unwrap().scenes[0].clone();
        let hero = self.spawn((WorldAssetRoot(scene), bundle));
        self.wait_for(|game| game.has::<Children>(hero));
        let player = self.play(hero, &gltf, clip);
        // Bevy takes a few frames to start a new graph.
        self.idle(0.1);
        (hero, player)
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.world().get::<C>(entity).is_some()
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn below(&self, entity: Entity) -> Vec<Entity> {
        let children = self.world().get::<Children>(entity).into_iter().flatten();
        children.flat_map(|&child| [vec![child], self.below(child)].concat()).collect()
    }

    pub fn named(&self, hero: Entity, name: &str) -> Entity {
        let is_named = |node: &Entity| self.world().get::<Name>(*node).is_some_and(|each| each.as_str() == name);
        self.below(hero).into_iter().find(is_named).unwrap_or_else(|| panic!("no node is named {name}"))
    }

    /// The entity of one of the mannequin's joints.
    pub fn joint(&self, hero: Entity, joint: usize) -> Entity {
        self.named(hero, &SAMPLE.body.skeleton.joints()[joint].name)
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    /// The middle of each of the mannequin's soles.
    pub fn soles(&self, hero: Entity) -> [Vec3; 2] {
        [0, 1].map(|leg| {
            let (foot, sole) = (self.joint(hero, SAMPLE.rig.anatomy().legs[leg].foot), SAMPLE.rig.sole(leg));
            self.get::<GlobalTransform>(foot).transform_point(Vec3::from(sole.heel).midpoint(sole.ball.into()))
        })
    }

    #[track_caller]
    pub fn assert_stands_at(&self, hero: Entity, heights: [f32; 2]) {
        let soles = self.soles(hero).map(|sole| sole.y);
        assert!((0..2).all(|leg| (soles[leg] - heights[leg]).abs() < 0.005), "{soles:?} is not {heights:?}");
    }

    /// A box under the first foot of a mannequin that stands at the origin.
    pub fn under_first_foot(height: f32) -> (Vec3, Vec3) {
        let side = SAMPLE.rig.rest_pose().model_position(SAMPLE.rig.anatomy().legs[0].foot)[0].signum();
        (Vec3::new(0.51 * side, 0.5 * height, 0.0), Vec3::new(1.0, height, 2.0))
    }

    /// Those since the last call.
    pub fn footsteps(&mut self) -> Vec<Footstep> {
        std::mem::take(&mut self.world_mut().resource_mut::<Heard>().0)
    }
}

pub fn procedural() -> Surefoot {
    Surefoot::new(Drive::Procedural)
}
