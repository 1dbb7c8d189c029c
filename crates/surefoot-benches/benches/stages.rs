//! The time of each solver and each stage of an update, for the built-in bodies.

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use surefoot::clip::Clip;
use surefoot::graph::{Graph, Player};
use surefoot::ground::Plane;
use surefoot::ik::{Aim, Goal, MultiBone, Space, TwoBone};
use surefoot::motion::Locomotion;
use surefoot::studio;
use surefoot::{Character, Input, Pose, Rig, Settings, WorldTransform};
use surefoot_scenes::{Body, bodies};

const DT: f32 = 1.0 / 60.0;

fn rig(body: &Body) -> Rig {
    Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap()
}

fn solvers(criterion: &mut Criterion, person: &Rig, dog: &Rig) {
    let mut bench = |name: &str, rig: &Rig, solve: &dyn Fn(&mut Pose)| {
        criterion.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| rig.rest_pose(), solve, BatchSize::NumIterations(50))
        });
    };
    let chain = |rig: &Rig, leg: usize| [&rig.anatomy().legs[leg].joints[..], &[rig.anatomy().legs[leg].foot]].concat();
    let raised = |rig: &Rig, leg: usize| {
        let [x, y, z] = rig.rest_pose().model_position(rig.anatomy().legs[leg].foot).map(f64::from);
        Goal::at(Space::Model, [x, y + 0.1, z + 0.1])
    };
    let (leg, goal) =
        (TwoBone::new(person.skeleton(), chain(person, 0).try_into().unwrap()).unwrap(), raised(person, 0));
    bench("solver/two bones", person, &|pose| assert!(leg.solve(pose, &goal).unwrap().reached));
    let (leg, goal) = (MultiBone::new(dog.skeleton(), &chain(dog, 2)).unwrap(), raised(dog, 2));
    bench("solver/a dog's hind leg", dog, &|pose| {
        black_box(leg.solve(pose, &goal).unwrap());
    });
    let head = Aim::new(person.skeleton(), &[person.anatomy().head.unwrap()]).unwrap();
    bench("solver/aim", person, &|pose| {
        black_box(head.solve(pose, Space::Model, [1.0, 1.5, 2.0], 1.0).unwrap());
    });
}

fn poses(criterion: &mut Criterion, graph: &Graph, walk: &Clip) {
    let (mut pose, mut matrices) = (walk.rig().rest_pose(), Vec::new());
    criterion.bench_function("pose/sample", |bencher| bencher.iter(|| walk.sample(black_box(0.31), &mut pose)));
    let (mut player, mut between_gaits) = (Player::new(graph), Locomotion::default());
    (between_gaits.ground_speed, between_gaits.should_move) = (2.05, true);
    player.advance(DT, &between_gaits).unwrap();
    criterion.bench_function("pose/sample and blend two", |bencher| {
        bencher.iter(|| player.write_pose(black_box(&mut pose)))
    });
    criterion.bench_function("pose/model space", |bencher| {
        bencher.iter(|| pose.write_model_matrices(black_box(&mut matrices)))
    });
}

fn halves(criterion: &mut Criterion, name: &str, mut hero: Character) {
    let (mut pose, mut root) = (hero.rig().rest_pose(), WorldTransform::IDENTITY);
    let mut advance = |hero: &mut Character| {
        root.position[2] += 1.3 * f64::from(DT);
        hero.advance(DT, &Input::at(root), &Plane::default()).map(|()| root).unwrap()
    };
    criterion.bench_function(&format!("{name}/advance"), |bencher| bencher.iter(|| advance(&mut hero)));
    let root = advance(&mut hero);
    criterion
        .bench_function(&format!("{name}/solve"), |bencher| bencher.iter(|| hero.solve(root, black_box(&mut pose))));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let (person, dog) = (rig(&bodies::mannequin()), rig(&bodies::dog()));
    let set = studio::generate(&person, &Settings::default(), 1.0).unwrap();
    let clips: Vec<_> = set.iter().map(|made| Clip::new(&person, &made.animation).unwrap()).collect();
    let graph = Graph::standard(&person, &clips).unwrap();
    solvers(&mut criterion, &person, &dog);
    poses(&mut criterion, &graph, clips.iter().find(|clip| clip.name() == "Walk_Forward").unwrap());
    halves(&mut criterion, "procedural", Character::builder(&person).build().unwrap());
    halves(&mut criterion, "graph", Character::builder(&person).graph(&graph).build().unwrap());
    halves(&mut criterion, "dog", Character::builder(&dog).build().unwrap());
    criterion.final_summary();
}
