//! Effectors on a character, and the body giving way to them.

use glam::DVec3;
use surefoot::ground::Plane;
use surefoot::ik::Effector;
use surefoot::settings::Solver;
use surefoot::{Character, Input, Pose, Rig, Settings, UpdateError, WorldTransform};
use surefoot_scenes::{Body, bodies};

const SOLVERS: [Solver; 2] = [Solver::Limbs, Solver::FullBody];
const ROOT: WorldTransform = WorldTransform::IDENTITY;

fn character(body: &Body, solver: Solver) -> Character {
    let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
    let mut settings = Settings::default();
    settings.body.solver = Some(solver);
    Character::builder(&rig).settings(settings).build().unwrap()
}

fn floor() -> Plane {
    Plane::new([0.0; 3], [0.0, 1.0, 0.0])
}

/// The next pose of a copy of `hero`, which must be made without allocating.
fn posed(hero: &Character, effectors: &[Effector]) -> Pose {
    let (mut hero, mut pose) = (hero.clone(), hero.rig().rest_pose());
    let input = Input::at(ROOT).effectors(effectors);
    let counted = allocation_counter::measure(|| hero.update(0.0, &input, &floor(), &mut pose).unwrap());
    assert_eq!(counted.count_total, 0);
    pose
}

fn at(pose: &Pose, joint: usize) -> DVec3 {
    pose.model_position(joint).map(f64::from).into()
}

fn joint(hero: &Character, name: &str) -> usize {
    hero.rig().skeleton().find(name).unwrap()
}

#[test]
fn the_trunk_gives_way_to_a_hand_only_with_the_full_body_solver() {
    for solver in SOLVERS {
        let hero = character(&bodies::mannequin(), solver);
        let ([hand, head], plain) = (["hand_l", "head"].map(|name| joint(&hero, name)), posed(&hero, &[]));
        for (goal, is_near) in [(DVec3::new(0.3, 1.2, 0.3), true), (DVec3::new(0.2, 0.5, 0.5), false)] {
            let pose = posed(&hero, &[Effector::at(hand, goal.into())]);
            assert_eq!(
                at(&pose, hand).distance(goal) < 1e-3,
                is_near || solver == Solver::FullBody,
                "{solver:?}, {goal}"
            );
            assert_eq!(at(&pose, head) == at(&plain, head), solver == Solver::Limbs);
            for foot in ["foot_l", "foot_r", "toe_l", "toe_r"].map(|name| joint(&hero, name)) {
                assert!(at(&pose, foot).distance(at(&plain, foot)) < 1e-3);
            }
        }
        assert_eq!(posed(&hero, &[Effector::at(hand, [1.0; 3]).weight(0.0)]), plain);
    }
}

#[test]
fn a_goal_for_the_hips_the_head_or_a_foot_is_met_with_either_solver() {
    for solver in SOLVERS {
        let hero = character(&bodies::mannequin(), solver);
        let (plain, standing) = (posed(&hero, &[]), joint(&hero, "foot_r"));
        for (name, offset) in [("pelvis", [0.0, -0.3, -0.05]), ("head", [0.1, -0.1, 0.2]), ("foot_l", [0.0, 0.3, 0.3])]
        {
            let goal = at(&plain, joint(&hero, name)) + DVec3::from(offset);
            let pose = posed(&hero, &[Effector::at(joint(&hero, name), goal.into())]);
            assert!(at(&pose, joint(&hero, name)).distance(goal) < 1e-3, "{solver:?}, {name}");
            assert!(at(&pose, standing).distance(at(&plain, standing)) < 1e-3, "{solver:?}, {name}");
        }
    }
}

#[test]
fn every_built_in_body_lowers_its_front_over_feet_that_hold() {
    for name in bodies::names() {
        let hero = character(&bodies::body(name).unwrap(), Solver::FullBody);
        let (anatomy, plain) = (hero.rig().anatomy(), posed(&hero, &[]));
        let (front, leg) = (anatomy.head.unwrap_or(anatomy.pelvis), f64::from(hero.rig().leg_length()));
        let goal = at(&plain, front) - DVec3::Y * 0.1 * leg;
        let pose = posed(&hero, &[Effector::at(front, goal.into())]);
        assert!(at(&pose, front).distance(goal) < 2e-3 * leg, "{name}");
        for foot in anatomy.legs.iter().filter(|leg| leg.has_foot()).map(|leg| leg.foot) {
            assert!(at(&pose, foot).distance(at(&plain, foot)) < 5e-3 * leg, "{name}");
        }
    }
}

#[test]
fn the_body_gives_way_to_a_foot_that_its_leg_cannot_reach() {
    let slip = |solver: Solver| {
        let mut hero = character(&bodies::mannequin(), solver);
        let (foot, mut pose) = (joint(&hero, "foot_l"), hero.rig().rest_pose());
        hero.update(0.0, &Input::at(ROOT), &floor(), &mut pose).unwrap();
        // The root is carried so far before the pose is solved that no lowering of the hips would do.
        let (planted, moved) = (at(&pose, foot), DVec3::X * -0.8);
        hero.solve(WorldTransform::at(moved.into()), &mut pose).unwrap();
        planted.distance(at(&pose, foot) + moved)
    };
    let [limbs, whole] = SOLVERS.map(slip);
    assert!(limbs > 0.02 && whole < 0.5 * limbs, "{limbs}, {whole}");
}

#[test]
fn effectors_are_in_the_world_at_any_scale_and_follow_a_shift_of_its_origin() {
    let mut hero = character(&bodies::mannequin(), Solver::FullBody);
    let (hand, mut pose) = (joint(&hero, "hand_r"), hero.rig().rest_pose());
    let (root, goal) = (WorldTransform::from_yaw([5e3, 0.0, 5e3], 2.0), DVec3::new(-0.3, 1.1, 0.6));
    let effectors = [Effector::at(hand, root.to_world((2.0 * goal).into()))];
    hero.advance(0.0, &Input::at(root).scale(2.0).effectors(&effectors), &floor()).unwrap();
    hero.shift_origin([-5e3, 0.0, -5e3], &floor()).unwrap();
    hero.solve(WorldTransform::from_yaw([0.0; 3], 2.0), &mut pose).unwrap();
    assert!(at(&pose, hand).distance(goal) < 1e-3);
}

#[test]
fn a_corrected_pose_takes_effectors_too() {
    let mut hero = character(&bodies::mannequin(), Solver::FullBody);
    let (hand, goal, mut pose) = (joint(&hero, "hand_l"), DVec3::new(0.2, 0.9, 0.6), hero.rig().rest_pose());
    hero.correct(0.0, &Input::at(ROOT).effectors(&[Effector::at(hand, goal.into())]), &floor(), &mut pose).unwrap();
    assert!(at(&pose, hand).distance(goal) < 1e-3);
}

#[test]
fn bad_effectors_are_refused() {
    let mut hero = character(&bodies::mannequin(), Solver::Limbs);
    let (hand, above) = (joint(&hero, "hand_l"), joint(&hero, "root"));
    let cases = [
        (vec![Effector::at(hand, [f64::NAN; 3])], "finite"),
        (vec![Effector::hold(hand); Input::MAX_EFFECTORS + 1], "at most 8"),
        (vec![Effector::hold(above)], "on the pelvis"),
        (vec![Effector::hold(9999)], "on the pelvis"),
    ];
    for (effectors, cause) in cases {
        let error = hero.advance(0.0, &Input::at(ROOT).effectors(&effectors), &floor()).unwrap_err();
        assert!(matches!(error, UpdateError::BadInput { field: "effectors", expected } if expected.contains(cause)));
    }
}
