//! What the solvers refuse.

use surefoot::WorldTransform;
use surefoot::ik::{Aim, Change, EndRotation, IkError, Modify, Stretch, rotate_around};

use super::*;

#[track_caller]
fn assert_refused<T>(input: &Pose, words: &str, solve: impl FnOnce(&mut Pose) -> Result<T, IkError>) {
    let mut pose = input.clone();
    let message = solve(&mut pose).err().expect("it was not refused").to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
    // As text, since NaN does not equal itself.
    assert_eq!(format!("{pose:?}"), format!("{input:?}"));
}

#[test]
fn a_chain_that_cannot_be_solved_is_refused_by_name() {
    let built =
        |input: &Pose, joints, words| assert_refused(input, words, |pose| TwoBone::new(pose.skeleton(), joints));
    built(&leg(30.0), [HIP, KNEE, 9], "no joint #9");
    built(&leg(30.0), [HIP, ANKLE, KNEE], "\"shin\" is not below");
    built(&leg(30.0), [HIP, HIP, ANKLE], "\"thigh\" is not below");
    for (joint, transform, words) in [
        (ANKLE, Transform::IDENTITY, "\"shin\" starts a bone of no length"),
        (HIP, Transform { scale: [1.0, 1.2, 1.0], ..Transform::IDENTITY }, "\"thigh\" is scaled unevenly"),
        (PELVIS, Transform { scale: [0.0; 3], ..Transform::IDENTITY }, "\"pelvis\" has a scale of zero"),
    ] {
        let mut joints = leg_joints(30.0);
        joints[joint].rest = transform;
        built(&rest(joints), LEG, words);
    }
    assert_refused(&leg(30.0), "one joint or more", |pose| Aim::new(pose.skeleton(), &[]));
    assert_refused(&leg(30.0), "\"thigh\" is not below", |pose| Aim::new(pose.skeleton(), &[KNEE, HIP]));
}

#[test]
fn numbers_that_are_not_finite_are_refused_and_the_pose_is_left_alone() {
    let input = leg(30.0);
    let (limb, aim) = (solver(&input), Aim::new(input.skeleton(), &LEG).unwrap());
    let (fine, modify) = (goal(Vec3::ZERO), Modify::in_space(Space::Model).translation(Change::Add([1.0; 3])));
    for bad in [f32::NAN, f32::INFINITY, -3e30] {
        let (place, turn) = ([0.0, bad.into(), 0.0], [0.0, 0.0, bad, 1.0]);
        let world = |root, scale| Goal::at(Space::World { root, scale }, [0.0; 3]);
        for (goal, words) in [
            (Goal::at(Space::Model, place), "the target"),
            (fine.joint_target(Space::Model, place), "the joint target"),
            (fine.end_rotation(EndRotation::Take(turn)), "the rotation"),
            (world(WorldTransform::at(place), 1.0), "the root"),
            (world(WorldTransform::IDENTITY, bad), "scale"),
        ] {
            assert_refused(&input, words, |pose| limb.solve(pose, &goal));
        }
        assert_refused(&input, "softness", |pose| limb.clone().softness(bad).solve(pose, &fine));
        assert_refused(&input, "stretch", |pose| limb.clone().stretch(Stretch::new(1.0, bad)).solve(pose, &fine));
        assert_refused(&input, "the point", |pose| aim.solve(pose, Space::Model, place, 1.0));
        assert_refused(&input, "yaw", |pose| aim.clone().limits(bad, 0.5).solve(pose, Space::Model, [1.0; 3], 1.0));
        assert_refused(&input, "the translation", |pose| modify.translation(Change::Replace(place)).apply(pose, KNEE));
        assert_refused(&input, "the rotation", |pose| modify.rotation(Change::Add(turn)).apply(pose, KNEE));
        assert_refused(&input, "the pivot", |pose| {
            rotate_around(pose, KNEE, Space::Model, place, [0.0, 0.0, 0.0, 1.0])
        });
        for joint in [PELVIS, HIP, ANKLE] {
            let mut broken = input.clone();
            broken.set_local(joint, Transform::from_translation([bad; 3]));
            let words = format!("joint #{joint}");
            assert_refused(&broken, &words, |pose| limb.solve(pose, &fine));
            assert_refused(&broken, &words, |pose| aim.solve(pose, Space::Model, [1.0; 3], 1.0));
            assert_refused(&broken, &words, |pose| modify.apply(pose, ANKLE));
        }
    }
    assert_refused(&input, "the weight", |pose| limb.solve(pose, &fine.weight(f32::NAN)));
    assert_refused(&input, "the scale", |pose| modify.scale(Change::Add([f32::NAN; 3])).apply(pose, KNEE));
    let parallel = aim.facing([0.0, 1.0, 0.0], [0.0, 2.0, 0.0]);
    assert_refused(&input, "parallel", |pose| parallel.solve(pose, Space::Model, [1.0; 3], 1.0));
}

#[test]
fn another_skeleton_or_a_missing_joint_is_refused() {
    let (input, other) = (leg(30.0), rest(leg_joints(30.0)[..3].to_vec()));
    assert_refused(&other, "another skeleton", |pose| solver(&input).solve(pose, &goal(Vec3::ZERO)));
    assert_refused(&input, "no joint #5", |pose| solver(&input).solve(pose, &Goal::at(Space::Joint(5), [0.0; 3])));
    assert_refused(&input, "no joint #5", |pose| Modify::in_space(Space::Local).apply(pose, 5));
    assert_refused(&input, "no joint #5", |pose| rotate_around(pose, 5, Space::Local, [0.0; 3], [0.0, 0.0, 0.0, 1.0]));
}

#[test]
fn any_size_of_limb_and_target_is_solved_or_refused() {
    for (size, distance) in
        (-9..=11).flat_map(|size| (-12..=11).map(move |distance| (10_f32.powi(size), 10_f32.powi(distance))))
    {
        let mut pose = leg(30.0);
        let (limb, aim) = (solver(&pose), Aim::new(pose.skeleton(), &LEG).unwrap());
        pose.set_local(HIP, Transform { scale: [size; 3], ..Transform::IDENTITY });
        let target = point(Vec3::new(0.6, -0.8, 0.0) * distance);
        let reach = limb.solve(&mut pose, &Goal::at(Space::Local, target).joint_target(Space::Local, [1e11; 3]));
        assert!(reach.is_ok() || !(1e-3..1e6).contains(&size));
        assert!(reach.iter().all(|reach| Vec3::from(reach.remaining).is_finite()));
        assert!(aim.solve(&mut pose, Space::Local, target, 1.0).iter().all(|aimed| aimed.remaining.is_finite()));
        assert!(pose.locals().all(|local| local.is_finite()), "size {size}, distance {distance}");
    }
}
