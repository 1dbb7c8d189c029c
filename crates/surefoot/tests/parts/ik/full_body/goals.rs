//! A person's goals: met, out of reach, and moving.

use super::*;

/// How many of 1,000 sets of goals, taken from legal poses, are met within 5 mm and a degree from the rest pose.
fn met_of_a_thousand(droop: f32, with_rotations: bool) -> usize {
    let (rig, mut dice) = (rig(droop), Dice(1));
    let (solver, rest) = (rig.full_body().unwrap(), rig.rest_pose());
    let is_met = |_: &i32| {
        let wanted = legal_pose(&solver, &rest, &mut dice);
        let (pose, _) = posed(&solver, &rest, &goals_from(&wanted, with_rotations));
        assert_within_limits(&solver, &pose);
        let is_turned = |end: usize| !with_rotations || degrees_between(turn(&pose, end), turn(&wanted, end)) < 1.0;
        ENDS.iter().all(|&end| at(&pose, end).distance(at(&wanted, end)) < 0.005 && is_turned(end))
    };
    (0..1000).filter(is_met).count()
}

#[test]
fn goals_from_legal_poses_are_met_and_no_limit_is_broken() {
    let met = [met_of_a_thousand(0.0, false), met_of_a_thousand(0.8, false), met_of_a_thousand(0.0, true)];
    println!("met from a T pose, from an A pose, and with rotations: {met:?}");
    assert!(met[0] >= 990 && met[1] >= 990 && met[2] >= 980, "{met:?}");
}

#[test]
fn a_goal_out_of_reach_does_not_shake_the_body_or_move_pinned_feet() {
    let (rig, mut dice) = (rig(0.0), Dice(2));
    let (solver, input) = (rig.full_body().unwrap(), standing(&rig));
    for way in
        [Vec3::Z, Vec3::X, Vec3::Y, Vec3::new(0.6, -0.3, 0.7), Vec3::new(0.7, 0.0, -0.7), Vec3::new(-0.6, 0.2, 0.8)]
    {
        let goal = at(&input, HANDS[0] - 2) + 3.0 * way;
        let frames: Vec<Pose> = (0..30)
            .map(|_| {
                // A goal that is worked out afresh each frame is never quite the same.
                let effectors = over_pinned_feet(effector_at(HANDS[0], goal + dice.vector(1e-5)));
                let (pose, leftovers) = posed(&solver, &input, &effectors);
                assert_near(at(&pose, HANDS[0]) + Vec3::from(leftovers[0].remaining), goal);
                assert!(!leftovers[0].reached && at(&pose, HANDS[0]).distance(goal) < 2.5, "{way}: it hardly tried");
                assert!(FEET.iter().all(|&foot| at(&pose, foot).distance(at(&input, foot)) < 1e-3), "{way}");
                assert_within_limits(&solver, &pose);
                pose
            })
            .collect();
        let shake = frames.windows(2).map(|pair| apart(&pair[0], &pair[1])).fold(0.0, f32::max);
        assert!(shake < 1e-4, "{way}: it shakes by {shake}");
    }
}

#[test]
fn the_pose_follows_a_goal_smoothly_into_reach_and_out_again() {
    let rig = rig(0.0);
    let (solver, input) = (rig.full_body().unwrap(), standing(&rig));
    let start = at(&input, HANDS[0]);
    for end in [Vec3::new(0.3, 1.4, 2.5), Vec3::new(2.5, 1.0, 0.3), Vec3::new(0.3, 0.0, 0.6), Vec3::new(0.6, 2.8, 0.8)]
    {
        let pose_at = |distance: f32| {
            posed(&solver, &input, &over_pinned_feet(effector_at(HANDS[0], start.move_towards(end, distance)))).0
        };
        let moves = |from: f32, stride: f32, count: usize| -> Vec<f32> {
            let poses: Vec<Pose> = (0..=count).map(|step| pose_at(from + stride * step as f32)).collect();
            poses.windows(2).map(|pair| apart(&pair[0], &pair[1])).collect()
        };
        let moved = moves(0.0, 0.002, (start.distance(end) / 0.002) as usize);
        // Where the whole body comes to the end of its reach, knees straighten fast. That is a slope and not a jump.
        let fast: Vec<_> = moved.iter().enumerate().filter(|(_, moved)| **moved > 0.01).collect();
        assert!(fast.len() <= moved.len() / 100, "toward {end}: {fast:?}");
        for (step, &whole) in fast {
            let part = moves(0.002 * step as f32, 1e-4, 20).into_iter().fold(0.0, f32::max);
            assert!(whole < 0.04 && part < 0.25 * whole, "toward {end}: {part} of {whole} comes at once");
        }
    }
}

#[test]
fn goals_that_are_met_leave_even_an_illegal_pose_as_it_is() {
    let (rig, mut dice) = (rig(0.0), Dice(3));
    let (solver, mut input) = (rig.full_body().unwrap(), rig.rest_pose());
    for _ in 0..50 {
        for joint in 0..rig.skeleton().joints().len() {
            let rotation = Quat::from_scaled_axis(dice.vector(1.5)).into();
            input.set_local(joint, Transform { rotation, ..input.local(joint) });
        }
        let mut goals = goals_from(&input, true);
        let (pose, leftovers) = posed(&solver, &input, &goals);
        assert!(pose == input && leftovers.iter().all(|leftover| leftover.reached));

        // Nor does it snap to the limits once there is something to do.
        goals[2] = effector_at(HANDS[0], at(&input, HANDS[0]) + dice.vector(3e-4));
        assert!(apart(&posed(&solver, &input, &goals).0, &input) < 3e-3);
    }
}

#[test]
fn straight_legs_bend_forward_to_let_a_hand_reach_the_floor() {
    let rig = rig(0.8);
    let effectors = over_pinned_feet(effector_at(HANDS[0], Vec3::new(0.2, 0.1, 0.4)));
    let (pose, leftovers) = posed(&rig.full_body().unwrap(), &rig.rest_pose(), &effectors);
    assert!(leftovers.iter().all(|leftover| leftover.reached), "{leftovers:?}");
    for foot in FEET {
        assert!(at(&pose, foot - 1).z > at(&pose, foot - 2).midpoint(at(&pose, foot)).z + 0.1);
    }
}

#[test]
fn an_arm_does_the_work_until_it_cannot() {
    let rig = rig(0.0);
    let (solver, input) = (rig.full_body().unwrap(), standing(&rig));
    let head_moves = |ahead: f32| {
        let (pose, leftovers) =
            posed(&solver, &input, &over_pinned_feet(effector_at(HANDS[0], Vec3::new(0.2, 1.2, ahead))));
        assert!(leftovers[0].reached);
        at(&pose, HEAD).distance(at(&input, HEAD))
    };
    let (near, far) = (head_moves(0.3), head_moves(0.9));
    assert!(near < 0.12 && far > 2.5 * near, "{near}, {far}");
}

#[test]
fn a_t_pose_and_an_a_pose_give_a_shoulder_the_same_range() {
    let middle = |droop: f32| {
        let (rig, shoulder) = (rig(droop), HANDS[1] - 2);
        let centre = Quat::from_array(rig.full_body().unwrap().limit_of(shoulder).unwrap().centre());
        let elbow = rig.full_body().unwrap().limit_of(shoulder + 1).unwrap().axes()[0];
        [Vec3::from(rig.rest_pose().local(shoulder + 1).translation), elbow.into()].map(|way| centre * way)
    };
    middle(0.0).into_iter().zip(middle(0.8)).for_each(|(t, a)| assert_near(a, t));
}

#[test]
fn any_bone_axes_mirrors_and_units_give_the_same_pose() {
    let (plain, mut dice, mut gaps) = (rig(0.0), Dice(4), Vec::new());
    let solver = plain.full_body().unwrap();
    for case in 0..30 {
        let axes = joints(0.0).into_iter().map(|_| {
            (Quat::from_scaled_axis(dice.vector(2.0)), dice.vector(1.0).signum() * [1.0, 0.01, 40.0][case % 3])
        });
        let odd = with_axes(&joints(0.0), &axes.collect::<Vec<_>>());
        let goal = Vec3::new(0.3, 1.1, 0.4) + dice.vector(0.3);
        let solve = |solver: &FullBody, input: &Pose| {
            let palm = at(input, HANDS[0]) + Vec3::new(0.07, -0.02, 0.0);
            let offset = matrix(input, HANDS[0]).inverse().transform_point3(palm);
            let rotation = Quat::from_rotation_y(-1.0) * turn(input, HANDS[0]);
            posed(
                solver,
                input,
                &over_pinned_feet(effector_at(HANDS[0], goal).offset(offset.into()).rotation(rotation.into())),
            )
            .0
        };
        let found = solve(&surefoot::Rig::builder(odd.skeleton()).build().unwrap().full_body().unwrap(), &odd);
        gaps.push(apart(&found, &solve(&solver, &plain.rest_pose())));
    }
    // Rounding now and then ends one solve a step before its twin.
    gaps.sort_by(f32::total_cmp);
    assert!(gaps[gaps.len() / 2] < 5e-5 && gaps[gaps.len() - 1] < 2e-3, "{gaps:?}");
}

#[test]
fn solving_allocates_nothing() {
    let rig = rig(0.0);
    let (solver, mut pose) = (rig.full_body().unwrap(), rig.rest_pose());
    let (mut scratch, goals) = (solver.scratch(5), goals_from(&standing(&rig), true));
    let counted = allocation_counter::measure(|| {
        assert!(solver.solve(&mut pose, Space::Model, &goals, &mut scratch).unwrap()[2].reached);
    });
    assert_eq!(counted.count_total, 0);
}
