//! Solves that start from the last frame's.

use surefoot::ik::WarmStart;

use super::*;

fn followed(solver: &FullBody, input: &Pose, effectors: &[Effector], warm: &mut WarmStart) -> (Pose, bool) {
    let mut pose = input.clone();
    let leftovers = solver.solve_warm(&mut pose, Space::Model, effectors, warm).unwrap();
    let is_met =
        leftovers.iter().all(|left| Vec3::from(left.remaining).length() < 0.005 && left.remaining_angle < 0.0175);
    (pose, is_met)
}

#[test]
fn moving_goals_from_legal_poses_are_met_and_no_limit_is_broken() {
    let rig = rig(0.0);
    let (solver, rest) = (rig.full_body().unwrap(), rig.rest_pose());
    let dance = dance(&solver, &rest, &mut Dice(11), 1000);
    let met = [false, true].map(|with_rotations| {
        let mut warm = solver.warm_start(5);
        let is_met = |wanted: &&Pose| {
            let (pose, is_met) = followed(&solver, &rest, &goals_from(wanted, with_rotations), &mut warm);
            assert_within_limits(&solver, &pose);
            is_met
        };
        dance.iter().filter(is_met).count()
    });
    println!("met from frame to frame, without and with rotations: {met:?}");
    assert!(met[0] >= 980 && met[1] >= 940, "{met:?}");
}

#[test]
fn a_goal_out_of_reach_is_followed_as_far_and_the_body_comes_to_rest() {
    let (rig, mut dice) = (rig(0.0), Dice(2));
    let (solver, input) = (rig.full_body().unwrap(), standing(&rig));
    for way in [Vec3::Z, Vec3::X, Vec3::Y, Vec3::new(0.6, -0.3, 0.7), Vec3::new(0.7, 0.0, -0.7)] {
        let (start, mut warm) = (at(&input, HANDS[0]), solver.warm_start(5));
        let goal = |frame: usize| start + way * 0.025 * frame.min(120) as f32;
        let frames: Vec<Pose> = (0..300)
            .map(|frame| {
                let effectors = over_pinned_feet(effector_at(HANDS[0], goal(frame) + dice.vector(1e-5)));
                let (pose, _) = followed(&solver, &input, &effectors, &mut warm);
                assert!(FEET.iter().all(|&foot| at(&pose, foot).distance(at(&input, foot)) < 1e-3), "{way} {frame}");
                pose
            })
            .collect();
        let cold = posed(&solver, &input, &over_pinned_feet(effector_at(HANDS[0], goal(120)))).0;
        let [cold, warm] = [&cold, &frames[125]].map(|pose| at(pose, HANDS[0]).distance(goal(120)));
        assert!(warm < cold + 0.02, "{way}: short by {warm} against {cold}");
        let shake = frames[270..].windows(3).map(|three| {
            let bend = |joint| (at(&three[0], joint) - 2.0 * at(&three[1], joint) + at(&three[2], joint)).length();
            (0..rig.skeleton().joints().len()).map(bend).fold(0.0, f32::max)
        });
        let shake = shake.fold(0.0, f32::max);
        assert!(shake < 2e-4, "{way}: it shakes by {shake}");
    }
}

#[test]
fn the_body_does_not_drift_and_goes_back_to_its_animation_with_the_goal() {
    let rig = rig(0.0);
    let (solver, input) = (rig.full_body().unwrap(), standing(&rig));
    let (start, mut warm) = (at(&input, HANDS[0]), solver.warm_start(5));
    let mut pose_at =
        |offset: Vec3| followed(&solver, &input, &over_pinned_feet(effector_at(HANDS[0], start + offset)), &mut warm).0;
    let circle = |frame: usize| {
        Vec3::new(0.1, 0.3, 0.3) + Quat::from_rotation_z(frame as f32 * std::f32::consts::TAU / 60.0) * Vec3::X * 0.2
    };
    let laps: Vec<Pose> = (0..=1200).map(|frame| pose_at(circle(frame))).collect();
    assert!(apart(&laps[120], &laps[1200]) < 0.002, "{}", apart(&laps[120], &laps[1200]));
    let back: Vec<Pose> = (0..30).rev().map(|frame| pose_at(circle(0) * frame as f32 / 30.0)).collect();
    assert!(back.windows(2).all(|pair| apart(&pair[0], &pair[1]) < 0.04));
    assert!(back[29] == input);
}

#[test]
fn the_first_solve_and_one_after_a_jump_or_a_reset_are_cold_and_none_allocates() {
    let rig = rig(0.0);
    let (solver, input) = (rig.full_body().unwrap(), standing(&rig));
    let goals = |x: f32| over_pinned_feet(effector_at(HANDS[0], Vec3::new(x, 1.2, 0.4)));
    let mut warm = solver.warm_start(5);
    let is_cold = |x: f32, warm: &mut WarmStart| {
        let mut pose = input.clone();
        let solve = || assert!(solver.solve_warm(&mut pose, Space::Model, &goals(x), warm).is_ok());
        assert_eq!(allocation_counter::measure(solve).count_total, 0);
        pose == posed(&solver, &input, &goals(x)).0
    };
    assert_eq!([0.0, 0.02, 0.6, 0.62].map(|x| is_cold(x, &mut warm)), [true, false, true, false]);
    warm.reset();
    assert!(is_cold(0.64, &mut warm));
}

#[test]
fn effectors_may_come_and_go_and_bad_ones_leave_the_memory_as_it_was() {
    let rig = rig(0.0);
    let (solver, input) = (rig.full_body().unwrap(), standing(&rig));
    let [hand, left, right] = over_pinned_feet(effector_at(HANDS[0], Vec3::new(0.2, 1.2, 0.4)));
    let goals = [left, right, hand, Effector::hold(HANDS[1]).give(0.5), Effector::hold(HEAD).give(0.5)];
    let mut warm = WarmStart::default();
    for count in [3, 5, 2, 4, 0, 3] {
        let (pose, _) = followed(&solver, &input, &goals[..count], &mut warm);
        assert!(if count > 2 { at(&pose, HANDS[0]).distance(Vec3::new(0.2, 1.2, 0.4)) < 1e-3 } else { pose == input });
    }
    let (mut before, bad) = (warm.clone(), [effector_at(HANDS[0], Vec3::NAN)]);
    assert!(solver.solve_warm(&mut input.clone(), Space::Model, &bad, &mut warm).is_err());
    assert!(followed(&solver, &input, &goals, &mut warm) == followed(&solver, &input, &goals, &mut before));
}
