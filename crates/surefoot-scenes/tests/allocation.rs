//! An update allocates nothing. `allocation_counter` is this binary's global allocator, and counts for each thread.

use std::hint::black_box;

use surefoot::clip::Clip;
use surefoot::graph::Graph;
use surefoot::ground::TriangleMesh;
use surefoot::settings::FeetMode;
use surefoot::studio;
use surefoot::{Character, Input, Pose, Rig, Settings, WorldTransform};
use surefoot_scenes::{bodies, courses};

const TICK: f32 = 1.0 / 60.0;

#[derive(Clone)]
struct Scene {
    hero: Character,
    pose: Pose,
    stairs: TriangleMesh,
    /// Each frame's length and root, up the stairs and down again.
    route: Vec<(f32, WorldTransform)>,
}

impl Scene {
    fn new(mode: FeetMode) -> Self {
        let (body, mut settings) = (bodies::mannequin(), Settings::default());
        settings.feet.mode = Some(mode);
        let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
        let (stairs, route) = (courses::terrain("stairs", 1.0).unwrap(), courses::route("stairs", 1.0).unwrap());
        let stairs = stairs.ground().unwrap();
        let frames = route.follow(&stairs, 0.85, 60.0).map(Result::unwrap);
        let route = frames.map(|frame| (frame.dt, frame.root(rig.facing_correction()))).collect();
        let hero = Character::builder(&rig).settings(&settings).build().unwrap();
        Self { hero, pose: rig.rest_pose(), stairs, route }
    }

    /// Makes one update and reads its outputs. Returns how many debug shapes it had.
    fn update(&mut self, case: &str, dt: f32, input: Input<'_>) -> usize {
        let mut shapes = 0;
        let counted = allocation_counter::measure(|| {
            self.hero.update(dt, &input, &self.stairs, &mut self.pose).unwrap();
            black_box((self.hero.footsteps(), self.hero.locomotion()));
            self.hero.debug_shapes(|_| shapes += 1);
        });
        assert_eq!(counted.count_total, 0, "{case}: {} bytes were allocated for {input:?}", counted.bytes_total);
        shapes
    }

    /// Follows the route from frame `first`. Returns the most debug shapes of any frame.
    fn climb(&mut self, case: &str, first: usize) -> usize {
        let (mut footsteps, mut most_shapes) = (0, 0);
        for (dt, root) in self.route.clone().into_iter().skip(first) {
            most_shapes = most_shapes.max(self.update(case, dt, Input::at(root)));
            footsteps += self.hero.footsteps().len();
        }
        assert!(footsteps > 20, "{case}: only {footsteps} footsteps");
        most_shapes
    }
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocation_counter::measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}

#[test]
fn stairs_allocate_nothing_from_the_first_update_in_any_mode() {
    for mode in [FeetMode::Full, FeetMode::Basic, FeetMode::Off] {
        Scene::new(mode).climb(&format!("{mode:?}"), 0);
    }
}

#[test]
fn a_jump_allocates_nothing() {
    let (mut scene, mut flew) = (Scene::new(FeetMode::Full), false);
    for time in (0..180).map(|frame| f64::from(frame) / 60.0) {
        let height = (4.0 * (time - 1.0) - 4.9 * (time - 1.0).powi(2)).max(0.0);
        scene.update("a jump", TICK, Input::at(WorldTransform::at([9.0, height, 3.0 * time])));
        flew |= scene.hero.locomotion().is_falling;
    }
    assert!(flew && !scene.hero.locomotion().is_falling);
}

#[test]
fn teleports_long_frames_and_changes_of_scale_allocate_nothing() {
    let mut scene = Scene::new(FeetMode::Full);
    let at = |z: f64| Input::at(WorldTransform::at([9.0, 0.0, z]));
    scene.update("the start", 0.0, at(0.0));
    scene.update("a teleport", TICK, at(20.0));
    scene.update("an announced teleport", TICK, at(20.5).reset(true));
    for frame in 1..8 {
        scene.update("a long frame", 0.95, at(20.5 + 6.0 * f64::from(frame)));
    }
    assert!(scene.hero.footsteps().len() > 2, "a long frame holds several footsteps");
    scene.update("a gap", 5.0, at(70.0));
    scene.update("a change of scale", TICK, at(70.0).scale(2.0));
}

#[test]
fn recording_traces_allocates_nothing_once_it_has_begun() {
    let mut scene = Scene::new(FeetMode::Full);
    let without = scene.clone().climb("no traces", 0);
    scene.hero.record_traces(true);
    assert!(scene.climb("traces", 0) > without, "no trace was recorded");
}

#[test]
fn a_clone_taken_in_mid_walk_allocates_nothing() {
    let (mut scene, taken) = (Scene::new(FeetMode::Full), 200);
    scene.hero.record_traces(true);
    for (dt, root) in scene.route.clone().into_iter().take(taken) {
        scene.update("the original", dt, Input::at(root));
    }
    scene.clone().climb("the clone", taken);
}

#[test]
fn a_graph_allocates_nothing_and_correct_only_on_its_first_call() {
    let mut scene = Scene::new(FeetMode::Full);
    let rig = scene.hero.rig().clone();
    let set = studio::generate(&rig, &Settings::default(), 1.0).unwrap();
    let clips: Vec<_> = set.iter().map(|made| Clip::new(&rig, &made.animation).unwrap()).collect();
    let walk = clips.iter().find(|clip| clip.name() == "Walk_Forward").unwrap();
    for (frame, (dt, root)) in scene.route.clone().into_iter().enumerate() {
        walk.sample(frame as f32 * TICK, &mut scene.pose);
        let input = Input::at(root).stepping(frame > 600);
        let correct = || scene.hero.correct(dt, &input, &scene.stairs, &mut scene.pose).unwrap();
        let count = allocation_counter::measure(correct).count_total;
        assert!(frame == 0 || count == 0, "{count} allocations in correcting frame {frame}");
    }
    scene.hero = Character::builder(&rig).graph(&Graph::standard(&rig, &clips).unwrap()).build().unwrap();
    scene.clone().climb("a graph", 0);
}
