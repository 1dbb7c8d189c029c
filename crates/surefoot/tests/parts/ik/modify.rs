//! Direct changes to one joint.

use proptest::prelude::*;
use surefoot::WorldTransform;
use surefoot::ik::{Change, Modify, rotate_around};

use super::*;
use crate::seeded;

/// A leg with any axes, mirrors and sizes.
fn odd_leg() -> impl Strategy<Value = Pose> {
    let scale = (seeded::vector(-1.0..1.0), 0.5_f32..2.0).prop_map(|(signs, size)| signs.signum() * size);
    prop::array::uniform5((seeded::rotation(), scale)).prop_map(|axes| with_axes(&leg_joints(30.0), &axes))
}

/// Each space for the ankle, with the matrix that takes the model into it.
fn spaces(pose: &Pose) -> [(Space, Mat4); 4] {
    let root = WorldTransform::from_yaw([1.0, 2.0, 3.0], 0.7);
    let world = transform(Vec3::new(1.0, 2.0, 3.0), Quat::from_array(root.rotation), Vec3::splat(2.0));
    [
        (Space::Model, Mat4::IDENTITY),
        (Space::World { root, scale: 2.0 }, Mat4::from_cols_array(&world.to_matrix())),
        (Space::Local, matrix(pose, KNEE).inverse()),
        (Space::Joint(TOES), matrix(pose, TOES).inverse()),
    ]
}

fn modified(input: &Pose, modify: Modify) -> Pose {
    let mut pose = input.clone();
    modify.apply(&mut pose, ANKLE).unwrap();
    assert!([PELVIS, HIP, KNEE, TOES].iter().all(|&joint| pose.local(joint) == input.local(joint)));
    pose
}

#[track_caller]
fn assert_same(found: Mat4, wanted: Mat4) {
    assert!(found.abs_diff_eq(wanted, 1e-4), "{found} is not {wanted}");
}

proptest! {
    #![proptest_config(seeded::cases(64))]

    #[test]
    fn a_joint_turns_about_a_pivot_in_any_space(input in odd_leg(), turn in seeded::rotation(), pivot in seeded::vector(-1.0..1.0)) {
        for (space, seen) in spaces(&input) {
            let mut pose = input.clone();
            rotate_around(&mut pose, ANKLE, space, point(pivot), turn.to_array()).unwrap();
            let about = Mat4::from_rotation_translation(turn, pivot) * Mat4::from_translation(-pivot);
            assert_same(seen * matrix(&pose, ANKLE), about * seen * matrix(&input, ANKLE));
        }
    }

    #[test]
    fn additions_go_along_the_axes_of_the_space(input in odd_leg(), turn in seeded::rotation(), shift in seeded::vector(-1.0..1.0)) {
        for (space, seen) in spaces(&input) {
            let (before, size) = (seen * matrix(&input, ANKLE), Vec3::new(1.0, 2.0, 0.5));
            let modify = Modify::in_space(space).translation(Change::Add(point(shift)));
            let pose = modified(&input, modify.rotation(Change::Add(turn.to_array())).scale(Change::Add(size.into())));
            let mut wanted = Mat4::from_quat(turn) * before * Mat4::from_scale(size);
            wanted.w_axis = before.w_axis + shift.extend(0.0);
            assert_same(seen * matrix(&pose, ANKLE), wanted);
        }
    }

    #[test]
    fn replacements_are_what_the_space_then_sees(input in odd_leg(), turn in seeded::rotation(), place in seeded::vector(-1.0..1.0)) {
        for (space, seen) in spaces(&input) {
            let size = Vec3::from(input.local(ANKLE).scale).signum() * Vec3::new(1.0, 2.0, 0.5);
            let modify = Modify::in_space(space).translation(Change::Replace(point(place)));
            let pose = modified(&input, modify.rotation(Change::Replace(turn.to_array())).scale(Change::Replace(size.into())));
            let hand = (seen * matrix(&input, ANKLE)).determinant().signum();
            let size = if space == Space::Local { size } else { size.abs() * Vec3::new(hand, 1.0, 1.0) };
            assert_same(seen * matrix(&pose, ANKLE), Mat4::from_scale_rotation_translation(size, turn, place));
        }
    }
}

#[test]
fn a_weight_takes_each_part_that_share_of_the_way() {
    let input = leg(30.0);
    let modify = Modify::in_space(Space::Model)
        .translation(Change::Add([0.4, 0.0, 0.0]))
        .rotation(Change::Replace(Quat::from_rotation_y(2.0).to_array()))
        .scale(Change::Replace([5.0; 3]));
    let place = at(&input, ANKLE) + Vec3::X * 0.1;
    let wanted = Mat4::from_scale_rotation_translation(Vec3::splat(2.0), Quat::from_rotation_y(0.5), place);
    assert_same(matrix(&modified(&input, modify.weight(0.25)), ANKLE), wanted);
    assert_eq!(modified(&input, modify.weight(0.0)), input);
    assert_eq!(modified(&input, Modify::in_space(Space::Model).weight(0.3)), input);
}

#[test]
fn a_joint_can_be_hidden_by_scale_and_shown_again() {
    let (input, scaled) = (leg(30.0), |size: f32| Modify::in_space(Space::Model).scale(Change::Replace([size; 3])));
    let hidden = modified(&input, scaled(0.0));
    assert_near(at(&hidden, TOES), at(&hidden, ANKLE));
    assert_eq!(modified(&hidden, scaled(1.0)), input);
}
