//! Looking at a point.

use proptest::prelude::*;
use surefoot::ik::{Aim, Aimed};

use super::*;
use crate::seeded;

const CHEST: usize = 0;
const NECK: usize = 1;
const HEAD: usize = 3;
const NOSE: usize = 4;
const EYE_LEVEL: Vec3 = Vec3::new(0.0, 1.6, 0.0);

fn bust() -> Vec<Joint> {
    vec![
        Joint::new("chest", None, Transform::from_translation([0.0, 1.3, 0.0])),
        joint("neck", CHEST, [0.0, 0.18, -0.03]),
        joint("neck twist", NECK, [0.0, 0.06, 0.0]),
        joint("head", 2, [0.0, 0.06, 0.03]),
        joint("nose", HEAD, [0.0, 0.0, 0.1]),
    ]
}

fn aim(pose: &Pose) -> Aim {
    Aim::new(pose.skeleton(), &[NECK, HEAD]).unwrap()
}

fn aimed(aim: &Aim, input: &Pose, target: Vec3, weight: f32) -> (Pose, Aimed) {
    let mut pose = input.clone();
    let aimed = aim.solve(&mut pose, Space::Model, point(target), weight).unwrap();
    assert_only_turned(input, &pose);
    assert_eq!([pose.local(CHEST), pose.local(2)], [input.local(CHEST), input.local(2)]);
    (pose, aimed)
}

fn gaze(pose: &Pose) -> Vec3 {
    (at(pose, NOSE) - at(pose, HEAD)).normalize()
}

fn heading(yaw: f32, pitch: f32) -> Vec3 {
    Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(-pitch.to_radians()) * Vec3::Z
}

proptest! {
    #![proptest_config(seeded::cases(100))]

    #[test]
    fn the_head_looks_at_a_point_within_its_limits_whatever_its_axes(
        axes in prop::array::uniform5((seeded::rotation(), seeded::vector(-1.0..1.0).prop_map(Vec3::signum))),
        (yaw, pitch, distance) in (-60.0_f32..60.0, -35.0_f32..35.0, 0.5_f32..20.0),
    ) {
        let (input, target) = (with_axes(&bust(), &axes), EYE_LEVEL + heading(yaw, pitch) * distance);
        let (pose, aimed) = aimed(&aim(&input), &input, target, 1.0);
        prop_assert!(aimed.reached);
        assert_near(gaze(&pose), (target - at(&pose, HEAD)).normalize());
    }
}

#[test]
fn the_joints_share_the_turn_and_the_weight_scales_it() {
    let input = rest(bust());
    for weight in [1.0, 0.5] {
        let (pose, _) = aimed(&aim(&input), &input, EYE_LEVEL + heading(60.0, 0.0) * 1e4, weight);
        assert!(degrees_between(turn(&pose, NECK), Quat::from_rotation_y(30_f32.to_radians() * weight)) < 0.01);
        assert_near(gaze(&pose), heading(60.0 * weight, 0.0));
    }
    assert_eq!(aimed(&aim(&input), &input, Vec3::X, 0.0).0, input);
}

#[test]
fn limits_are_measured_from_the_chest_and_not_from_the_posed_head() {
    let mut input = rest(bust());
    for (joint, degrees) in [(CHEST, 90_f32), (HEAD, 25.0)] {
        let rotation = Quat::from_rotation_y(degrees.to_radians()).to_array();
        input.set_local(joint, Transform { rotation, ..input.local(joint) });
    }
    let aim = aim(&input).limits(40_f32.to_radians(), 20_f32.to_radians());
    for ((yaw, pitch), (got_yaw, got_pitch), left) in
        [((190.0, 0.0), (130.0, 0.0), 60.0), ((0.0, 0.0), (50.0, 0.0), 50.0), ((90.0, -50.0), (90.0, -20.0), 30.0)]
    {
        let (pose, aimed) = aimed(&aim, &input, EYE_LEVEL + heading(yaw, pitch) * 1e4, 1.0);
        assert_near(gaze(&pose), heading(got_yaw, got_pitch));
        assert!(!aimed.reached && (aimed.remaining.to_degrees() - left).abs() < 0.01);
    }
}

#[test]
fn the_head_does_not_snap_as_the_point_passes_behind_or_overhead() {
    let input = rest(bust());
    let aim = aim(&input);
    for axis in [Vec3::Y, Vec3::X, Vec3::Z, Vec3::ONE, Vec3::new(1.0, 0.05, 0.0), Vec3::new(1.0, 0.4, 0.2)] {
        let (axis, mut before) = (axis.normalize(), None);
        for step in 0..=720 {
            let line = Quat::from_axis_angle(axis, (step as f32 * 0.5).to_radians()) * axis.any_orthonormal_vector();
            let now = turn(&aimed(&aim, &input, EYE_LEVEL + line * 2.0, 1.0).0, HEAD);
            let turned = degrees_between(now, before.replace(now).unwrap_or(now));
            assert!(turned < 1.5, "{turned} degrees at step {step} about {axis}");
        }
    }
}

#[test]
fn a_model_can_face_any_way() {
    let mut joints = bust();
    let lying = Quat::from_rotation_x(90_f32.to_radians());
    joints[CHEST].rest.rotation = lying.to_array();
    let input = rest(joints);
    let aim = aim(&input).facing([0.0, -1.0, 0.0], [0.0, 0.0, 1.0]);
    assert_near(gaze(&aimed(&aim, &input, lying * heading(60.0, 20.0) * 1e5, 1.0).0), lying * heading(60.0, 20.0));
}

#[test]
fn a_point_inside_the_head_turns_nothing() {
    let input = rest(bust());
    let aim = aim(&input);
    assert_near(gaze(&aimed(&aim, &input, at(&input, HEAD), 1.0).0), Vec3::Z);
}
