//! What the solver refuses, and what it survives.

use surefoot::ik::IkError;

use super::*;

#[test]
fn a_bad_set_up_is_refused_with_its_cause() {
    let rig = rig(0.0);
    let (all, x) = (|| rig.full_body().unwrap(), [1.0, 0.0, 0.0]);
    let refusals = [
        (FullBody::new(rig.skeleton(), 99), "no joint #99"),
        (FullBody::new(rig.skeleton(), HEAD), "\"head\" has no bones below it"),
        (FullBody::new(rig.skeleton(), 1).unwrap().exclude(FEET[0]), "\"foot_l\" is not below the solver's root"),
        (all().stiffness(1, f32::NAN), "a stiffness"),
        (all().travel_stiffness(0.0), "a stiffness"),
        (all().limit(1, Limit::hinge([0.0; 3], 0.0..=1.0)), "a limit's axes"),
        (all().limit(1, Limit::hinge(x, 0.0..=90.0)), "a limit's twist"),
        (all().limit(1, Limit::cone(x, -1.0, 0.0..=0.0)), "a limit's swing"),
        (all().limit(1, Limit::hinge(x, 0.0..=1.0).centred([0.0; 4])), "unit length"),
        (all().preferred_bend(HEAD, x), "\"head\" cannot fold"),
        (all().preferred_bend(HANDS[0] - 1, x), "not along the bone"),
        (all().travel([0.1; 3], [1.0; 3]), "the root's travel"),
        (all().max_steps(0), "the most steps"),
    ];
    for (refusal, cause) in refusals {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_bad_effector_or_pose_is_refused_and_the_pose_is_kept() {
    let rig = rig(0.0);
    let (solver, good) = (FullBody::new(rig.skeleton(), 1).unwrap(), effector_at(HANDS[0], Vec3::ONE));
    let refused = |input: &Pose, effector: Effector| -> IkError {
        let mut pose = input.clone();
        let error = solver.solve(&mut pose, Space::Model, &[good, effector], &mut Default::default()).unwrap_err();
        assert_eq!(pose, *input);
        error
    };
    let effectors = [
        (Effector::hold(99), "no joint #99"),
        (Effector::hold(FEET[0]), "an effector's joint"),
        (effector_at(HEAD, Vec3::NAN), "position"),
        (good.rotation([0.0; 4]), "rotation"),
        (good.offset([f32::INFINITY; 3]), "offset"),
        (good.rotation_weight(f32::NAN), "weight"),
        (good.give(-1.0), "give"),
    ];
    for (effector, cause) in effectors {
        assert!(refused(&rig.rest_pose(), effector).to_string().contains(cause), "{effector:?}");
    }
    assert_eq!(refused(&leg(0.0), good), IkError::WrongSkeleton);
    let mut sheared = rig.rest_pose();
    sheared.set_local(2, Transform { scale: [1.0, 2.0, 1.0], ..sheared.local(2) });
    assert!(matches!(refused(&sheared, good), IkError::BadPose { joint: 2, .. }));
}

#[test]
fn wild_goals_give_a_finite_and_legal_pose() {
    let (rig, mut dice) = (rig(0.0), Dice(5));
    let solver = rig.full_body().unwrap();
    for case in 0..400 {
        let input = legal_pose(&solver, &rig.rest_pose(), &mut dice);
        let effectors = (0..case % 13).map(|index| {
            let (joint, reach) = (dice.between([0.0, 22.0]) as usize, [1e-6, 1.0, 30.0, 1e11][(case + index) % 4]);
            let effector =
                effector_at(joint, dice.vector(reach)).rotation(Quat::from_scaled_axis(dice.vector(3.0)).into());
            let effector = effector.weight(dice.between([-0.5, 2.0])).give(dice.between([-2.0, 1.0]).max(0.0));
            if index % 3 == 0 { effector.pinned() } else { effector }
        });
        assert_within_limits(&solver, &posed(&solver, &input, &effectors.collect::<Vec<_>>()).0);
    }
}
