//! Each option of the two-bone solver.

use surefoot::WorldTransform;
use surefoot::ik::{Aim, Change, EndRotation, Modify, Stretch, rotate_around};

use super::*;

const TARGET: Vec3 = Vec3::new(0.2, 0.35, 0.15);

#[test]
fn the_knee_faces_a_joint_target_on_any_side() {
    let input = leg(30.0);
    for degrees in (0..360).step_by(15) {
        let pole = Quat::from_rotation_y((degrees as f32).to_radians()) * Vec3::Z;
        let goal = goal(TARGET).joint_target(Space::Model, point(HIP_AT + pole));
        let (pose, _) = solved(&solver(&input), &input, &goal);
        assert_near(knee_direction(&pose), pole.reject_from(TARGET - HIP_AT).normalize());
    }
}

#[test]
fn the_weight_blends_from_the_exact_input() {
    let input = leg(30.0);
    let [none, half, full, over] =
        [0.0, 0.5, 1.0, 7.0].map(|weight| solved(&solver(&input), &input, &goal(TARGET).weight(weight)));
    assert_eq!(none.0, input);
    assert_eq!(over, full);
    assert!((knee_degrees(&half.0) - 0.5 * (30.0 + knee_degrees(&full.0))).abs() < 0.01);
    assert!(full.1.reached && !half.1.reached);
    assert_near(half.1.remaining.into(), TARGET - at(&half.0, ANKLE));
}

#[test]
fn a_target_out_of_reach_gets_a_straight_leg_and_says_what_is_left() {
    let (input, line) = (leg(30.0), Vec3::new(0.0, -0.6, 0.8));
    let (pose, reach) = solved(&solver(&input), &input, &goal(HIP_AT + line * 2.0));
    assert_near(at(&pose, ANKLE), HIP_AT + line * LENGTH);
    assert_near(reach.remaining.into(), line * (2.0 - LENGTH));
    assert_eq!((reach.reached, reach.stretch), (false, 1.0));
}

#[test]
fn no_softness_is_exact_up_to_full_reach() {
    for input in [leg(0.0), leg(30.0)] {
        for distance in [0.83, 0.845, 0.8499, LENGTH] {
            let target = HIP_AT - Vec3::Y * distance;
            assert_near(at(&solved(&solver(&input).softness(0.0), &input, &goal(target)).0, ANKLE), target);
        }
    }
}

#[test]
fn bones_stretch_from_the_start_up_to_the_most() {
    let input = leg(30.0);
    let stretched = |stretch: Stretch, share: f32| {
        let (mut pose, target) = (input.clone(), HIP_AT - Vec3::Y * share * LENGTH);
        let reach = solver(&input).stretch(stretch).solve(&mut pose, &goal(target)).unwrap();
        for (from, to) in [(HIP, KNEE), (KNEE, ANKLE)] {
            assert!((at(&pose, from).distance(at(&pose, to)) - 0.5 * LENGTH * reach.stretch).abs() < 1e-5);
        }
        assert_near(at(&pose, TOES) - at(&pose, ANKLE), at(&input, TOES) - at(&input, ANKLE));
        assert_near(at(&pose, ANKLE) + Vec3::from(reach.remaining), target);
        ((reach.stretch * 100.0).round(), reach.reached)
    };
    let found = [0.9, 1.0, 1.1, 1.5].map(|share| stretched(Stretch::default(), share));
    assert_eq!(found, [(100.0, true), (100.0, true), (110.0, true), (120.0, false)]);
    assert_eq!(stretched(Stretch::new(0.8, 1.2), 0.9), (105.0, true));
}

#[test]
fn the_end_bone_keeps_or_takes_a_rotation() {
    let (input, wanted) = (leg(30.0), Quat::from_rotation_x(0.4) * Quat::from_rotation_y(1.0));
    let with = |end| solved(&solver(&input), &input, &goal(TARGET).end_rotation(end)).0;
    assert!(degrees_between(turn(&with(EndRotation::KeepModel), ANKLE), turn(&input, ANKLE)) < 0.01);
    assert_eq!(with(EndRotation::KeepLocal).local(ANKLE), input.local(ANKLE));
    assert!(degrees_between(turn(&with(EndRotation::Take(wanted.to_array())), ANKLE), wanted) < 0.01);
}

#[test]
fn without_twist_the_bones_only_swing_to_the_same_places() {
    let (input, goal) = (leg(30.0), goal(TARGET).joint_target(Space::Model, [2.0, 0.5, 0.0]));
    let [twisted, swung] = [true, false].map(|twist| solved(&solver(&input).twist(twist), &input, &goal).0);
    let twist = |pose: &Pose, joint: usize| {
        let bone = Vec3::from(pose.local(joint + 1).translation).normalize();
        Quat::from_array(pose.local(joint).rotation).xyz().dot(bone).abs()
    };
    assert!(twist(&twisted, HIP) > 0.3);
    for joint in [HIP, KNEE] {
        assert!(twist(&swung, joint) < 1e-5);
        assert_near(at(&swung, joint + 1), at(&twisted, joint + 1));
    }
}

#[test]
fn a_target_means_the_same_in_every_space() {
    let axes = [0.3, 1.0, 2.0, -1.0, 0.5]
        .map(|angle| (Quat::from_scaled_axis(Vec3::new(angle, 0.4, -angle)), Vec3::splat(0.5)));
    let (input, foot, pole) = (with_axes(&leg_joints(30.0), &axes), Quat::from_rotation_z(0.3), Vec3::ONE);
    let root = WorldTransform::from_yaw([5000.0, 20.0, -5000.0], 1.0);
    let solve = |space: Space, place: &dyn Fn(Vec3) -> [f64; 3], rotation: Quat| {
        let goal = Goal::at(space, place(TARGET)).joint_target(space, place(pole));
        solved(&solver(&input), &input, &goal.end_rotation(EndRotation::Take((rotation * foot).to_array()))).0
    };
    let within = |space: Space, joint: usize| {
        solve(space, &|at| point(matrix(&input, joint).inverse().transform_point3(at)), turn(&input, joint).conjugate())
    };
    let wanted = solve(Space::Model, &point, Quat::IDENTITY);
    let world =
        solve(Space::World { root, scale: 3.0 }, &|at| root.to_world(point(at * 3.0)), Quat::from_array(root.rotation));
    for found in [world, within(Space::Local, PELVIS), within(Space::Joint(TOES), TOES)] {
        for joint in [KNEE, ANKLE, TOES] {
            assert_near(at(&found, joint), at(&wanted, joint));
        }
    }
}

#[test]
fn what_is_left_is_told_in_the_goals_space() {
    let (input, root) = (leg(30.0), WorldTransform::from_yaw([10.0, 0.0, 0.0], 1.0));
    let hip = root.to_world(point(HIP_AT * 2.0));
    let goal = Goal::at(Space::World { root, scale: 2.0 }, [hip[0] + 3.0, hip[1], hip[2]]);
    assert_near(solved(&solver(&input), &input, &goal).1.remaining.into(), Vec3::X * (3.0 - 2.0 * LENGTH));
}

#[test]
fn a_root_that_is_scaled_unevenly_still_meets_its_target() {
    let mut joints = leg_joints(30.0);
    joints[PELVIS].rest.scale = [1.0, 1.2, 1.0];
    let mut pose = rest(joints);
    assert!(solver(&pose).solve(&mut pose, &goal(TARGET)).unwrap().reached);
    assert_near(at(&pose, ANKLE), TARGET);
}

#[test]
fn solving_allocates_nothing() {
    let mut pose = leg(30.0);
    let (limb, aim) = (solver(&pose).stretch(Stretch::default()), Aim::new(pose.skeleton(), &LEG).unwrap());
    let counted = allocation_counter::measure(|| {
        limb.solve(&mut pose, &goal(TARGET).joint_target(Space::Joint(TOES), [1.0; 3])).unwrap();
        limb.solve(&mut pose, &goal(Vec3::NAN)).unwrap_err();
        aim.solve(&mut pose, Space::Model, [1.0; 3], 1.0).unwrap();
        Modify::in_space(Space::Model).scale(Change::Add([2.0; 3])).apply(&mut pose, KNEE).unwrap();
        rotate_around(&mut pose, ANKLE, Space::Model, [0.0; 3], [1.0, 0.0, 0.0, 0.0]).unwrap();
    });
    assert_eq!(counted.count_total, 0);
}
