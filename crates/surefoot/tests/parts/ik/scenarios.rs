//! The faults that two-bone solvers are known for.

use proptest::prelude::*;

use super::*;
use crate::seeded;

#[test]
fn the_knee_does_not_pop_as_the_leg_straightens() {
    for input_bend in [0.0, 5.13, 12.0, 30.0, 74.0] {
        let input = leg(input_bend);
        let (solver, mut before) = (solver(&input), None);
        for millimetres in 680..=900 {
            let target = HIP_AT - Vec3::Y * millimetres as f32 * 1e-3;
            let (pose, _) = solved(&solver, &input, &goal(target));
            let (bend, miss) = (knee_degrees(&pose), at(&pose, ANKLE).distance(target));
            let step = before.replace(bend).unwrap_or(bend) - bend;
            assert!((-0.03..=1.0).contains(&step), "{step} degrees at {millimetres} mm, from a bend of {input_bend}");
            // Exact IK turns 5.6 degrees in the last millimetre, so some miss is the price of a smooth knee.
            let allowed = match millimetres {
                ..=815 => 1e-4,
                816..=850 if input_bend >= 5.0 => 0.005 * LENGTH,
                816..=850 => 0.01 * LENGTH,
                _ => 0.051,
            };
            assert!(miss < allowed, "missed by {miss} at {millimetres} mm, from a bend of {input_bend}");
        }
    }
}

#[test]
fn a_pose_that_already_meets_its_target_is_unchanged_however_straight() {
    for share in [0.5, 0.98, 0.995, 0.999, 1.0_f32] {
        let input = leg(2.0 * share.acos().to_degrees());
        assert!((at(&input, ANKLE).distance(HIP_AT) - share * LENGTH).abs() < 1e-6);
        let (pose, reach) = solved(&solver(&input), &input, &goal(at(&input, ANKLE)));
        assert!(reach.reached);
        for joint in [HIP, KNEE, ANKLE, TOES] {
            assert_near(at(&pose, joint), at(&input, joint));
            assert!(degrees_between(turn(&pose, joint), turn(&input, joint)) < 0.01);
        }
    }
}

#[test]
fn a_straight_or_over_extended_leg_bends_toward_its_own_front() {
    let yaw = Quat::from_rotation_y(60_f32.to_radians());
    for (bend, yawed_at_rest) in
        [0.0, 0.2, -1.0, -4.0, -10.0].into_iter().flat_map(|bend| [(bend, true), (bend, false)])
    {
        let mut joints = leg_joints(bend);
        let yawed = Transform { rotation: yaw.to_array(), ..joints[HIP].rest };
        if yawed_at_rest {
            joints[HIP].rest = yawed;
        }
        let mut input = rest(joints);
        input.set_local(HIP, yawed);
        let target = HIP_AT - Vec3::Y * 0.7;
        let (pose, _) = solved(&solver(&input), &input, &goal(target));
        assert_near(at(&pose, ANKLE), target);
        assert_near(knee_direction(&pose), yaw * Vec3::Z);
    }
}

#[test]
fn a_leg_that_is_clearly_bent_backward_stays_so() {
    let input = leg(-40.0);
    assert_near(knee_direction(&solved(&solver(&input), &input, &goal(HIP_AT - Vec3::Y * 0.5)).0), Vec3::NEG_Z);
}

#[test]
fn straight_arms_bend_their_elbows_away_from_the_toes() {
    // The last two have the elbow a little high, as joints placed by eye do.
    for (side, facing, high) in [(1.0, 1.0, 0.0), (-1.0, -1.0, 0.0), (-1.0, 1.0, 0.004), (1.0, -1.0, 0.008)] {
        let mut joints = leg_joints(0.0);
        joints[TOES].rest.translation[2] *= facing;
        joints.extend([
            joint("arm", PELVIS, [0.2 * side, 0.5, 0.0]),
            joint("forearm", 5, [0.3 * side, high, 0.0]),
            joint("hand", 6, [0.3 * side, -high, 0.0]),
            joint("finger", 7, [0.1 * side, -0.02, 0.0]),
        ]);
        let input = rest(joints);
        let arm = TwoBone::new(input.skeleton(), [5, 6, 7]).unwrap();
        let (pose, _) = solved(&arm, &input, &goal(at(&input, 5) + Vec3::X * side * 0.48));
        assert!(
            (at(&pose, 6) - at(&pose, 5)).distance(Vec3::new(0.24 * side, 0.0, -0.18 * facing)) < 0.001 + 2.0 * high
        );
    }
}

#[test]
fn a_straight_limb_can_learn_its_bend_from_a_pose() {
    let input = leg(0.0);
    let mut sideways = input.clone();
    sideways.set_local(KNEE, Transform { rotation: Quat::from_rotation_z(-1.0).to_array(), ..input.local(KNEE) });
    let (pose, _) = solved(&TwoBone::from_pose(&sideways, LEG).unwrap(), &input, &goal(HIP_AT - Vec3::Y * 0.6));
    assert_near(knee_direction(&pose), Vec3::X);
}

#[test]
fn no_bone_flips_as_the_target_sweeps_through_the_joint_target() {
    let input = leg(30.0);
    let solver = solver(&input);
    for pole in [Vec3::Z, Vec3::new(0.0, -0.45, 0.5), Vec3::new(0.5, -0.3, 0.3), Vec3::new(0.1, -0.2, -0.6)] {
        let (through, aside) = (pole.normalize(), pole.cross(Vec3::Y).normalize());
        // From every side, straight through and past it at several distances.
        for (heading, miss) in
            (0..180).step_by(5).flat_map(|heading| [0.0, 0.3, 3.0, 15.0, 28.0_f32].map(|miss| (heading, miss)))
        {
            let axis = Quat::from_axis_angle(through, (heading as f32).to_radians()) * aside;
            let nearest = through * miss.to_radians().cos() + axis * miss.to_radians().sin();
            let mut before: Option<Pose> = None;
            for step in -80..=80 {
                let line = Quat::from_axis_angle(through.cross(axis).cross(nearest), (step as f32 * 0.5).to_radians())
                    * nearest;
                let target = HIP_AT + line * 0.7;
                let (pose, _) = solved(&solver, &input, &goal(target).joint_target(Space::Model, point(HIP_AT + pole)));
                assert_near(at(&pose, ANKLE), target);
                for joint in LEG {
                    let turned = degrees_between(turn(&pose, joint), turn(before.as_ref().unwrap_or(&pose), joint));
                    assert!(
                        turned <= 3.0,
                        "{turned} degrees: pole {pole}, heading {heading}, miss {miss}, step {step}"
                    );
                }
                before = Some(pose);
            }
        }
    }
}

#[test]
fn a_target_straight_opposite_the_limb_is_met() {
    let input = leg(30.0);
    for aside in [0.0, 1e-6, 1e-4, 5e-4, 1e-3, 3e-3, 1e-2] {
        let target = HIP_AT + Vec3::new(aside, 0.7, aside);
        assert_near(at(&solved(&solver(&input), &input, &goal(target)).0, ANKLE), target);
    }
}

#[test]
fn a_target_on_the_hip_folds_the_leg_as_one_just_below_it_does() {
    let input = leg(30.0);
    for pole in [HIP_AT + Vec3::Z, HIP_AT, HIP_AT - Vec3::Y] {
        let [on, below] = [0.0, 1e-3].map(|drop| {
            solved(&solver(&input), &input, &goal(HIP_AT - Vec3::Y * drop).joint_target(Space::Model, point(pole))).0
        });
        assert!(at(&on, ANKLE).distance(HIP_AT) < 0.01 * LENGTH);
        assert!(LEG.iter().all(|&joint| degrees_between(turn(&on, joint), turn(&below, joint)) < 0.1));
    }
}

fn same_as_plain(bend: f32, axes: &[(Quat, Vec3)], target: Vec3) {
    let (plain, odd) = (leg(bend), with_axes(&leg_joints(bend), axes));
    let goal = goal(HIP_AT + target);
    for goal in [goal, goal.joint_target(Space::Model, [1.0, 0.5, 1.0])] {
        let [wanted, found] = [&plain, &odd].map(|input| solved(&solver(input), input, &goal).0);
        for joint in [HIP, KNEE, ANKLE, TOES] {
            assert_near(at(&found, joint), at(&wanted, joint));
        }
    }
}

fn low_target() -> impl Strategy<Value = Vec3> {
    seeded::vector(-0.3..0.3).prop_map(|offset| offset - Vec3::Y * 0.55)
}

fn any_scale() -> impl Strategy<Value = Vec3> {
    (seeded::vector(-1.0..1.0), -2.0_f32..2.0).prop_map(|(signs, power)| signs.signum() * 10_f32.powf(power))
}

proptest! {
    #![proptest_config(seeded::cases(100))]

    #[test]
    fn bone_axes_make_no_difference(axes in prop::array::uniform5(seeded::rotation()), target in low_target()) {
        for bend in [0.0, 30.0] {
            same_as_plain(bend, &axes.map(|turn| (turn, Vec3::ONE)), target);
        }
    }

    #[test]
    fn mirrors_and_scales_make_no_difference(
        axes in prop::array::uniform5((seeded::rotation(), any_scale())),
        target in low_target(),
    ) {
        for bend in [0.0, 30.0] {
            same_as_plain(bend, &axes, target);
        }
    }

    #[test]
    fn any_input_pose_meets_a_target_well_in_reach(
        turns in prop::array::uniform3(seeded::rotation()),
        line in seeded::direction(),
        distance in 0.3_f32..0.8,
    ) {
        let mut input = leg(20.0);
        for (joint, turn) in LEG.into_iter().zip(turns) {
            input.set_local(joint, Transform { rotation: turn.to_array(), ..input.local(joint) });
        }
        let target = HIP_AT + line * distance;
        assert_near(at(&solved(&solver(&input), &input, &goal(target)).0, ANKLE), target);
    }
}

#[test]
fn twist_bones_keep_their_local_transforms() {
    let mut input = rest(vec![
        Joint::new("thigh", None, Transform::from_translation(HIP_AT.into())),
        joint("thigh twist", 0, [0.0, -0.2, 0.02]),
        joint("shin", 1, [0.01, -0.25, 0.04]),
        joint("shin twist", 2, [0.0, -0.2, -0.02]),
        joint("foot", 3, [0.0, -0.2, -0.04]),
        joint("beside the thigh", 0, [0.0, -0.1, 0.0]),
        joint("beside the shin", 2, [0.0, -0.1, 0.0]),
    ]);
    let twists = [1, 3, 5, 6];
    for twist in twists {
        input.set_local(twist, Transform { rotation: Quat::from_rotation_y(0.5).to_array(), ..input.local(twist) });
    }
    let target = Vec3::new(0.25, 0.4, 0.3);
    let (pose, _) = solved(&TwoBone::new(input.skeleton(), [0, 2, 4]).unwrap(), &input, &goal(target));
    assert_near(at(&pose, 4), target);
    assert_eq!(twists.map(|twist| pose.local(twist)), twists.map(|twist| input.local(twist)));
}
