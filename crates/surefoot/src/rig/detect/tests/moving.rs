//! Bodies that only their own clips explain.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::model::{LEGS, Model, TRUNK};
use crate::clip::{Animation, Track};
use crate::rig::{Anatomy, Movement, Rig, RigError};
use crate::{Joint, Skeleton, Transform};

fn skeleton(model: &Model) -> Skeleton {
    let joints = model.nodes.iter().map(|node| {
        let step = node.position - node.parent.map_or(Vec3::ZERO, |parent| model.nodes[parent].position);
        Joint::new("", node.parent, Transform::from_translation(step.into()))
    });
    Skeleton::new(joints.collect()).unwrap()
}

/// What is found with no names and no skin: without a clip, and with one in which limbs swing from `hip` and bend at
/// `knee` as they go toward `way` along Z.
fn read(model: &Model, [hip, knee]: [&str; 2], way: f32) -> [Anatomy; 2] {
    let (skeleton, times) = (skeleton(model), || (0..=24_u8).map(|key| f32::from(key) / 24.0));
    let track = |name: String, angle: &dyn Fn(f32) -> f32| {
        let keys = times().map(|time| Quat::from_rotation_x(way * angle(TAU * time)).to_array());
        Track::rotation(model.index(&name), times().collect(), keys.collect())
    };
    let tracks = [("L", 1.0), ("R", -1.0)].map(|(side, sign)| {
        let swing = track(format!("{hip}.{side}"), &|phase| -0.4 * sign * libm::sinf(phase) - 0.2);
        [swing, track(format!("{knee}.{side}"), &|phase| 0.9 * (sign * libm::cosf(phase)).max(0.0))]
    });
    let walk = Animation::new(&skeleton, "", tracks.concat()).unwrap();
    [&[][..], &[walk]]
        .map(|clips| Rig::builder(&skeleton).movement(&Movement::of(clips)).build().unwrap().anatomy().clone())
}

#[test]
fn of_two_copies_of_the_legs_those_that_stride_are_the_legs() {
    let copy = "hips: thigh2.* 9 93 0 > shin2.* 9 51 1 > foot2.* 9 8 -2 > toe2.* 9 2 11";
    let model = Model::new(&[TRUNK, LEGS, copy]);
    for copy in ["", "2"] {
        let [still, moving] = read(&model, [&format!("thigh{copy}"), &format!("shin{copy}")], 1.0);
        assert!(still.doubts.concat().contains("as much like a leg") && moving.doubts.is_empty(), "{moving:?}");
        assert_eq!(model.legs(&moving), "thigh#.* shin#.* > foot#.* > toe#.*".replace('#', copy));
    }
}

#[test]
fn a_body_with_no_toes_faces_the_way_that_it_walks() {
    let model = Model::new(&[TRUNK, "hips: thigh.* 9 93 0 > shin.* 9 51 0 > foot.* 9 8 0"]);
    for way in [1.0, -1.0] {
        let [still, moving] = read(&model, ["thigh", "shin"], way);
        assert!(still.doubts.concat().contains("which way the body faces"));
        assert_eq!((moving.forward, moving.doubts), ([0.0, 0.0, way], vec![]));
    }
}

#[test]
fn the_knee_of_a_straight_leg_is_the_joint_that_bends() {
    let leg = "hips: thigh.* 9 93 0 > shin.* 9 58 0 > twist.* 9 47 0 > foot.* 9 8 0 > toe.* 9 2 13";
    let model = Model::new(&[TRUNK, leg]);
    let found = read(&model, ["thigh", "shin"], 1.0).map(|found| model.legs(&found));
    assert_eq!(found, ["thigh.* twist.* > foot.* > toe.*", "thigh.* shin.* > foot.* > toe.*"]);
}

#[test]
fn a_joint_off_the_line_of_an_arm_that_never_bends_is_a_twist_bone() {
    let arms = "chest: clavicle.* 2 145 0 > arm.* 12 143 0 > twist.* 24 141 0 > forearm.* 38 131 0 > hand.* 58 116 0";
    let model = Model::new(&[TRUNK, LEGS, arms]);
    let [still, moving] = read(&model, ["arm", "forearm"], 1.5).map(|found| model.arms(&found));
    assert!(moving == "clavicle.* | arm.* forearm.* hand.*" && still != moving, "{still}, {moving}");
}

#[test]
fn the_clips_of_another_skeleton_are_refused() {
    let [own, other] = [&[TRUNK, LEGS][..], &[TRUNK]].map(|parts| skeleton(&Model::new(parts)));
    let rise = Track::translation(0, vec![0.0, 1.0], vec![[0.0; 3], [1.0; 3]]);
    let movement = Movement::of(&[Animation::new(&other, "", vec![rise]).unwrap()]);
    assert_eq!(Rig::builder(&own).movement(&movement).build().unwrap_err(), RigError::OtherMovement);
}
