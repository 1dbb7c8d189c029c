//! What each option of the solver and of an effector does.

use std::f32::consts::PI;

use surefoot::WorldTransform;

use super::*;

/// Three bones of a metre along +Y, under a root that is turned by `rest`.
fn pole(rest: Quat) -> (Pose, FullBody) {
    let mut joints = vec![Joint::new("root", None, transform(Vec3::ZERO, rest, Vec3::ONE))];
    joints.extend((0..3).map(|parent| joint("bone", parent, [0.0, 1.0, 0.0])));
    let pose = super::rest(joints);
    let solver = FullBody::new(pose.skeleton(), 0).unwrap().root(Root::Pinned);
    (pose, solver)
}

#[test]
fn a_joint_that_rests_near_a_half_turn_keeps_its_limit_on_both_sides() {
    let most = 45_f32.to_radians();
    for rest in [PI - 0.02, PI, PI + 0.02] {
        let (input, solver) = pole(Quat::from_rotation_x(rest));
        let along = at(&input, 1).into();
        for limit in [Limit::hinge([1.0, 0.0, 0.0], -most..=most), Limit::cone(along, most, 0.0..=0.0)] {
            let solver = solver.clone().limit(0, limit).unwrap();
            for (asked, allowed) in [(40.0, 40.0), (-40.0, -40.0), (60.0, 45.0), (-60.0, -45.0_f32)] {
                let turned = |degrees: f32| Quat::from_rotation_x(rest + degrees.to_radians());
                let by_rotation = Effector::hold(0).rotation(turned(asked).into());
                for effector in [effector_at(1, turned(asked) * Vec3::Y), by_rotation] {
                    let (pose, leftovers) = posed(&solver, &input, &[effector]);
                    assert!(degrees_between(turn(&pose, 0), turned(allowed)) < 0.02, "{rest}, {asked}, {limit:?}");
                    assert_eq!(leftovers[0].reached, asked == allowed);
                }
                let left = posed(&solver, &input, &[by_rotation]).1[0].remaining_angle.to_degrees();
                assert!((left - (asked - allowed).abs()).abs() < 0.02);
            }
        }
    }
}

#[test]
fn a_stiffer_joint_turns_less_and_an_excluded_one_not_at_all() {
    let (input, solver) = pole(Quat::IDENTITY);
    let solver = solver.stiffness(0, 3.0).unwrap().exclude(1).unwrap().exclude(3).unwrap();
    let effector = Effector::hold(3).position_weight(0.0).rotation(Quat::from_rotation_z(0.4).into());
    let (pose, _) = posed(&solver, &input, &[effector]);
    let turns = [0, 1, 2, 3].map(|joint| Quat::from_array(pose.local(joint).rotation).to_scaled_axis().z);
    assert!(
        (turns[0] - 0.1).abs() < 1e-3 && (turns[2] - 0.3).abs() < 1e-3 && turns[1] == 0.0 && turns[3] == 0.0,
        "{turns:?}"
    );
}

#[test]
fn a_straight_chain_folds_the_way_that_it_prefers() {
    let (input, solver) = pole(Quat::IDENTITY);
    for sign in [1.0, -1.0] {
        let solver = solver.clone().preferred_bend(1, [sign, 0.0, 0.0]).unwrap();
        let (pose, leftovers) = posed(&solver, &input, &[effector_at(2, Vec3::Y * 1.6)]);
        assert!(leftovers[0].reached && (at(&pose, 1).z + 0.6 * sign).abs() < 1e-3, "{}", at(&pose, 1));
    }
}

#[test]
fn the_root_is_pinned_free_or_pulled_and_keeps_within_its_travel() {
    let (input, solver) = pole(Quat::IDENTITY);
    let root_goes = |solver: FullBody| at(&posed(&solver, &input, &[effector_at(3, Vec3::new(0.5, 3.0, 0.0))]).0, 0);
    assert_eq!(root_goes(solver.clone()), Vec3::ZERO);
    assert!((0.001..0.25).contains(&root_goes(solver.clone().root(Root::Free)).x));
    assert_near(root_goes(solver.clone().root(Root::Pulled)), Vec3::X * 0.5);
    let tethered = root_goes(solver.root(Root::Pulled).travel([-0.1; 3], [0.2, 0.0, 0.0]).unwrap());
    assert!((tethered.x - 0.2).abs() < 1e-3 && tethered.x < 0.2 + 1e-6 && tethered.y <= 0.0, "{tethered}");
}

#[test]
fn a_weight_goes_that_share_of_the_way_and_fades_into_absence() {
    let rig = rig(0.0);
    let (solver, input) = (rig.full_body().unwrap(), standing(&rig));
    let (start, goal) = (at(&input, HANDS[1]), Vec3::new(-0.3, 1.2, 0.4));
    // The other hand pulls the trunk over, and this one with it.
    let others = over_pinned_feet(effector_at(HANDS[0], Vec3::new(0.3, 1.2, 0.75)));
    let faded = |weight: f32| {
        let hand = effector_at(HANDS[1], goal).rotation(Quat::from_rotation_y(1.5).into()).weight(weight);
        posed(&solver, &input, &[&others[..], &[hand]].concat()).0
    };
    assert!(at(&faded(0.5), HANDS[1]).distance(start.midpoint(goal)) < 1e-3);
    let mut last = posed(&solver, &input, &others).0;
    assert!(apart(&faded(0.0), &last) < 1e-5);
    for step in 1..=500 {
        let pose = faded(step as f32 / 500.0);
        assert!(apart(&pose, &last) < 0.01, "it jumps by {} at step {step}", apart(&pose, &last));
        last = pose;
    }
}

#[test]
fn every_joint_of_a_long_chain_can_have_an_effector() {
    let mut joints = vec![Joint::new("root", None, Transform::IDENTITY)];
    joints.extend((0..40).map(|parent| joint("bone", parent, [0.0, 0.05, 0.0])));
    let (input, mut wanted) = (rest(joints.clone()), rest(joints));
    for index in 0..40 {
        wanted.set_local(index, Transform { rotation: Quat::from_rotation_z(0.02).into(), ..input.local(index) });
    }
    let effectors: Vec<_> = (1..=40).map(|index| effector_at(index, at(&wanted, index))).collect();
    let solver = FullBody::new(input.skeleton(), 0).unwrap().root(Root::Pinned);
    let (pose, leftovers) = posed(&solver, &input, &effectors);
    assert!(leftovers.len() == 40 && apart(&pose, &wanted) < 1e-3, "{}", apart(&pose, &wanted));
}

#[test]
fn of_two_that_conflict_the_pinned_one_wins_and_the_one_that_gives_loses() {
    let (input, solver) = pole(Quat::IDENTITY);
    let [left, right] = [0.1, -0.1].map(|x| effector_at(3, Vec3::new(x, 2.5, 1.0)));
    let side = |effectors: [Effector; 2]| at(&posed(&solver, &input, &effectors).0, 3).x;
    assert!(side([left, right]).abs() < 1e-3);
    assert!((side([left.pinned(), right]) - 0.1).abs() < 1e-3);
    assert!((side([left.give(0.5), right]) + 0.1).abs() < 1e-3);
}

#[test]
fn goals_and_leftovers_are_in_the_space_given_under_any_scale_above_the_root() {
    let above = transform(Vec3::new(1.0, 2.0, 3.0), Quat::from_rotation_z(0.7), Vec3::new(1.0, 1.2, -1.0));
    let mut joints = vec![Joint::new("node", None, above)];
    joints.extend((0..3).map(|parent| joint("bone", parent, [0.0, 1.0, 0.0])));
    let (input, root) = (rest(joints), WorldTransform::from_yaw([5e3, 0.0, -5e3], 1.0));
    let (solver, space) =
        (FullBody::new(input.skeleton(), 1).unwrap().root(Root::Pinned), Space::World { root, scale: 2.0 });
    let in_world = |at: Vec3| glam::DVec3::from(root.to_world(point(2.0 * at)));
    for (offset, is_near) in [(Vec3::new(0.5, 0.5, 1.0), true), (Vec3::Z * 9.0, false)] {
        let (mut pose, goal) = (input.clone(), in_world(at(&input, 1) + offset));
        let leftover =
            solver.solve(&mut pose, space, &[Effector::at(3, goal.into())], &mut Default::default()).unwrap()[0];
        assert_eq!(leftover.reached, is_near);
        assert_near(leftover.remaining.into(), (goal - in_world(at(&pose, 3))).as_vec3());
    }
}
