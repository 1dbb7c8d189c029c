//! The time of one full-body solve for a person with five effectors.

#[path = "../../surefoot/tests/parts/ik/full_body/person.rs"]
mod person;

use criterion::{BatchSize, Criterion};
use glam::Vec3;
use person::{Dice, ENDS, FEET, HANDS, HEAD, dance, effector_at, goals_from, legal_pose, placement};
use surefoot::Pose;
use surefoot::ik::{Effector, Space};

/// A point on a path that winds about within `reach` of the origin on each axis, at about twice that a second.
fn wandering(frame: usize, reach: f32) -> Vec3 {
    (Vec3::new(2.3, 1.7, 2.9) * frame as f32 / 60.0).map(f32::sin) * reach
}

fn full_body(criterion: &mut Criterion) {
    let rig = person::rig(0.0);
    let (solver, rest, standing) = (rig.full_body().unwrap(), rig.rest_pose(), person::standing(&rig));
    let mut bench = |name: &str, input: &Pose, goals: &dyn Fn(&mut Dice) -> [Effector; 5]| {
        let (mut dice, mut scratch) = (Dice(1), solver.scratch(5));
        let goals: Vec<_> = (0..1000).map(|_| goals(&mut dice)).collect();
        let mut goals = goals.iter().cycle();
        criterion.bench_function(&format!("full body/{name}"), |bencher| {
            bencher.iter_batched_ref(
                || (input.clone(), goals.next().unwrap()),
                |(pose, goals)| solver.solve(pose, Space::Model, *goals, &mut scratch).unwrap()[0],
                BatchSize::NumIterations(50),
            );
        });
    };
    let near = |joint: usize, offset: Vec3| effector_at(joint, placement(&standing, joint).0 + offset);
    let over_pinned_feet = |hand: Effector| {
        let [left, right] = FEET.map(|foot| Effector::hold(foot).pinned());
        [left, right, hand, Effector::hold(HANDS[1]).give(0.5), Effector::hold(HEAD).give(0.5)]
    };
    bench("already met", &standing, &|_| ENDS.map(Effector::hold));
    bench("an animated pose, each goal up to 5 cm off", &standing, &|dice| {
        ENDS.map(|end| near(end, dice.vector(0.03)))
    });
    bench("a hand on a rail", &standing, &|dice| {
        over_pinned_feet(near(HANDS[0], Vec3::new(0.15, 0.2, 0.3) + dice.vector(0.1)))
    });
    bench("any legal pose from a T pose", &rest, &|dice| goals_from(&legal_pose(&solver, &rest, dice), false));
    bench("the same with rotations", &rest, &|dice| goals_from(&legal_pose(&solver, &rest, dice), true));
    bench("out of reach", &standing, &|dice| over_pinned_feet(near(HANDS[0], 3.0 * dice.vector(1.0).normalize())));

    let mut follow = |name: &str, input: &Pose, goals: Vec<[Effector; 5]>| {
        // There and back, so that the goals never jump.
        let (mut goals, mut warm) = (goals.iter().chain(goals.iter().rev()).cycle(), solver.warm_start(5));
        criterion.bench_function(&format!("full body/from frame to frame/{name}"), |bencher| {
            bencher.iter_batched_ref(
                || (input.clone(), goals.next().unwrap()),
                |(pose, goals)| solver.solve_warm(pose, Space::Model, *goals, &mut warm).unwrap()[0],
                BatchSize::NumIterations(50),
            );
        });
    };
    let hand = |middle: Vec3, reach: f32| {
        (0..900).map(|frame| over_pinned_feet(near(HANDS[0], middle + wandering(frame, reach)))).collect()
    };
    let dance = dance(&solver, &rest, &mut Dice(5), 900);
    follow("a hand on a rail", &standing, hand(Vec3::new(0.15, 0.2, 0.3), 0.1));
    follow("any legal pose", &rest, dance.iter().map(|pose| goals_from(pose, false)).collect());
    follow("the same with rotations", &rest, dance.iter().map(|pose| goals_from(pose, true)).collect());
    follow("out of reach", &standing, hand(Vec3::new(1.0, 0.5, 2.5), 1.0));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    full_body(&mut criterion);
    criterion.final_summary();
}
