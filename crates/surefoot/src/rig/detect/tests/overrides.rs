//! What the host states, and what it is told when that cannot be.

use super::disguise::{BOTH, Disguise, SHAPE};
use super::model::{ARMS, LEGS, Model, PLAIN_LEGS, TRUNK};
use crate::rig::{Anatomy, Axis, BoneMap, LegOverride, RigError, RigOverrides, detect};
use crate::{Joint, Skeleton, Transform};

fn person() -> Model {
    Model::new(&[TRUNK, ARMS, LEGS])
}

fn names(list: &str) -> Vec<String> {
    list.split_whitespace().map(String::from).collect()
}

/// Both legs, the right one first.
fn legs(list: &str, ball: Option<&str>) -> RigOverrides {
    let leg = |side| LegOverride { joints: names(&list.replace('*', side)), ball: ball.map(|b| b.replace('*', side)) };
    RigOverrides { legs: Some(vec![leg("R"), leg("L")]), ..RigOverrides::default() }
}

fn with(change: impl FnOnce(&mut RigOverrides)) -> RigOverrides {
    let mut overrides = RigOverrides::default();
    change(&mut overrides);
    overrides
}

fn read(model: &Model, overrides: &RigOverrides) -> Result<Anatomy, RigError> {
    Disguise::none().read_with(model, BOTH, &[], overrides)
}

#[test]
fn a_leg_is_completed_from_its_foot_or_from_its_hip_and_foot() {
    let loose = "hips: thigh.* 9 93 0 > twist.* 9 72 1 > shin.* 9 51 2\nroot: =foot.* 9 8 -2 > toe.* 9 2 11";
    for model in [person(), Model::new(&[TRUNK, loose])] {
        for list in ["foot.*", "thigh.* foot.*", "thigh.* shin.* foot.*"] {
            for disguise in Disguise::several() {
                let found = disguise.read_with(&model, BOTH, &[], &legs(list, None)).unwrap();
                assert_eq!(model.legs(&found), PLAIN_LEGS, "{list}");
                assert!(found.up[1] > 0.999 && found.forward[2] > 0.999, "{list}: {found:?}");
            }
        }
    }
}

#[test]
fn stated_legs_are_taken_as_they_are() {
    let model = person();
    let stated = |list, ball| model.legs(&read(&model, &legs(list, ball)).unwrap());
    assert_eq!(stated("thigh.* shin.* foot.* toe.*", None), "thigh.* shin.* foot.* > toe.*");
    assert_eq!(stated("foot.*", Some("")), "thigh.* shin.* > foot.*");
    let footless = Model::new(&[TRUNK, "hips: thigh.* 9 93 0 > shin.* 9 51 3 > ~end.* 9 0 0"]);
    assert_eq!(footless.legs(&read(&footless, &legs("end.*", None)).unwrap()), "thigh.* shin.* > end.*");
}

#[test]
fn a_stated_facing_decides_the_sides() {
    let model = person();
    let found = read(&model, &with(|rig| rig.forward = Some(Axis::NegativeZ))).unwrap();
    assert_eq!(found.forward, [0.0, 0.0, -1.0]);
    assert_eq!(model.names([found.legs[0].foot, found.arms[0].shoulder]), "foot.R arm.R");
}

#[test]
fn the_upper_body_can_be_stated_part_by_part() {
    let model = person();
    let trunk = |overrides| model.trunk(&read(&model, &overrides).unwrap());
    assert_eq!(trunk(with(|rig| rig.pelvis = Some("root".into()))), "root | spine chest | neck | head");
    assert_eq!(trunk(with(|rig| rig.spine = Some(names("spine")))), "hips | spine | chest neck | head");
    assert_eq!(trunk(with(|rig| rig.spine = Some(Vec::new()))), "hips |  | neck | head");
    assert_eq!(trunk(with(|rig| rig.head = Some("#4".into()))), "hips | spine chest |  | neck");
    assert_eq!(trunk(with(|rig| rig.head = Some(String::new()))), "hips | spine chest |  | ");
    assert_eq!(trunk(with(|rig| rig.arms = Some(Vec::new()))), "hips | spine chest | neck | head");
    let arms = |arms| model.arms(&read(&model, &with(|rig| rig.arms = Some(arms))).unwrap());
    assert_eq!(arms(Vec::new()), "");
    assert_eq!(arms(vec![names("arm.R forearm.R"), names("arm.L forearm.L")]), "clavicle.* | arm.* forearm.*");
}

#[test]
fn a_name_shared_with_a_mesh_node_means_the_bone() {
    let model = Model::new(&[": ~root 0 0 0 > @head 0 0 0", &TRUNK.replace(": ~root 0 0 0 >", "root:"), LEGS]);
    assert_eq!(model.names(read(&model, &with(|rig| rig.head = Some("head".into()))).unwrap().head), "head'");
}

#[test]
fn overrides_that_cannot_be_are_refused_with_their_setting_and_the_cause() {
    let one_leg = with(|rig| rig.legs = Some(vec![LegOverride { joints: names("foot.L"), ball: None }]));
    let cases = [
        (legs("fot.*", None), "rig.legs", r#"no joint "fot.R"; the nearest name is "foot.R""#),
        (legs("#99", None), "rig.legs", "no joint #99"),
        (legs("shin.* thigh.* foot.*", None), "rig.legs", r#""thigh.R" is not a descendant of "shin.R""#),
        (legs("thigh.* shin.* hips", None), "rig.legs", "do not form a chain"),
        (legs("thigh.* shin.* foot.L", None), "rig.legs", "overlap"),
        (legs("thigh.*", None), "rig.legs", "no hip and knee were found"),
        (legs("", None), "rig.legs", "no joints"),
        (legs("foot.*", Some("shin.*")), "rig.legs", r#""shin.L" is not a descendant of "foot.L""#),
        (one_leg, "rig.legs", "in pairs"),
        (with(|rig| rig.pelvis = Some("chest".into())), "rig.pelvis", "does not carry the leg"),
        (with(|rig| rig.spine = Some(names("hips spine"))), "rig.spine", "carries a leg"),
        (with(|rig| rig.spine = Some(names("chest spine"))), "rig.spine", "do not form a chain"),
        (with(|rig| rig.head = Some("toe.L".into())), "rig.head", "part of a leg"),
        (with(|rig| (rig.spine, rig.head) = (Some(names("chest")), Some("spine".into()))), "rig.head", "chain"),
        (with(|rig| rig.arms = Some(vec![names("clavicle.L arm.L forearm.L hand.L")])), "rig.arms", "4 joints"),
        (with(|rig| rig.forward = Some(Axis::PositiveX)), "rig.forward", "one hip is behind the other"),
        (with(|rig| (rig.up, rig.forward) = (Some(Axis::PositiveY), Some(Axis::NegativeY))), "rig.forward", "angles"),
    ];
    for (overrides, setting, cause) in cases {
        let outcome = read(&person(), &overrides);
        let is_clear = matches!(&outcome, Err(RigError::BadOverride { key, cause: given }) if *key == setting && given.contains(cause));
        assert!(is_clear, "{setting}, {cause}: {outcome:?}");
    }
}

#[test]
fn a_stated_up_is_the_only_one_tried() {
    let lying = person().turned("root", glam::Vec3::X, 90.0);
    assert_eq!(read(&lying, &with(|rig| rig.up = Some(Axis::PositiveZ))).unwrap().up, [0.0, 0.0, 1.0]);
    assert!(read(&lying, &with(|rig| rig.up = Some(Axis::NegativeZ))).is_err());
}

fn leg_map(joints: [&'static str; 6]) -> Vec<(&'static str, &'static str)> {
    let roles = ["leftUpperLeg", "leftLowerLeg", "leftFoot", "rightUpperLeg", "rightLowerLeg", "rightFoot"];
    roles.into_iter().zip(joints).collect()
}

#[test]
fn a_bone_map_finds_legs_that_shape_cannot() {
    let unequal =
        "hips: thigh.L 9 93 0 > shin.L 9 80 1 > foot.L 9 8 0\nhips: thigh.R -9 93 0 > shin.R -9 25 1 > foot.R -9 8 0";
    let model = Model::new(&[TRUNK, unequal]);
    assert!(Disguise::none().read(&model, SHAPE).is_err());
    let map = leg_map(["thigh.L", "shin.L", "foot.L", "thigh.R", "shin.R", "foot.R"]);
    let found = Disguise::none().read_with(&model, SHAPE, &map, &RigOverrides::default()).unwrap();
    assert_eq!(model.legs(&found), "thigh.* shin.* > foot.*");
}

#[test]
fn a_bone_map_that_is_plainly_wrong_is_set_aside_with_a_doubt() {
    let (model, map) = (person(), leg_map(["arm.L", "forearm.L", "hand.L", "arm.R", "forearm.R", "hand.R"]));
    let found = Disguise::none().read_with(&model, BOTH, &map, &RigOverrides::default()).unwrap();
    assert_eq!(model.legs(&found), PLAIN_LEGS);
    assert!(found.doubts.concat().contains("bone map"), "{:?}", found.doubts);
}

#[test]
fn a_bone_map_that_points_past_the_skeleton_is_refused() {
    let skeleton = Skeleton::new(vec![Joint::new("hips", None, Transform::IDENTITY)]).unwrap();
    let mut map = BoneMap::default();
    map.insert("head", 5);
    let error = detect::anatomy(&skeleton, &[], &map, &Default::default(), &RigOverrides::default()).unwrap_err();
    assert!(error.to_string().contains("head is joint #5"), "{error}");
}
