//! What the rig finder makes of characters that other people rigged.

use std::path::Path;

use surefoot::rig::{Anatomy, BoneMap, RigError};
use surefoot::{Joint, Rig, Skeleton};
use surefoot_scenes::Body;

const X: [f32; 3] = [1.0, 0.0, 0.0];
const Z: [f32; 3] = [0.0, 0.0, 1.0];
const BACK: [f32; 3] = [0.0, 0.0, -1.0];

/// A file, its facing, and then its legs, head and arms. `{a|b}` stands for the left and the right.
type Expected = (&'static str, [f32; 3], [&'static str; 3]);

const UNREAL: [&str; 3] =
    ["thigh.{l|r}, calf.{l|r}, foot.{l|r}, ball.{l|r}", "head", "upperarm.{l|r}, lowerarm.{l|r}, hand.{l|r}"];
const CESIUM: [&str; 3] = ["#{7|3}, #{8|4}, #{9|5}, #{10|6}", "#20", "#{16|13}, #{17|14}, #{18|15}"];

const PEOPLE: [Expected; 12] = [
    ("characters/cesium_man.glb", X, CESIUM),
    ("format/cesium_split_clips.glb", X, CESIUM),
    ("format/rigged_figure.glb", Z, CESIUM),
    ("characters/mannequiny.glb", Z, UNREAL),
    ("format/mannequiny_walk.glb", Z, UNREAL),
    (
        "characters/m2m_human.glb",
        Z,
        ["thigh_{l|r}, calf_{l|r}, foot_{l|r}, ball_{l|r}", "head", "upperarm_{l|r}, lowerarm_{l|r}, hand_{l|r}"],
    ),
    (
        "characters/ual/ual.gltf",
        Z,
        [
            "DEF-thigh.{L|R}, DEF-shin.{L|R}, DEF-foot.{L|R}, DEF-toe.{L|R}",
            "DEF-head",
            "DEF-upper_arm.{L|R}, DEF-forearm.{L|R}, DEF-hand.{L|R}",
        ],
    ),
    (
        "characters/kaykit_knight.glb",
        Z,
        [
            "upperleg.{l|r}, lowerleg.{l|r}, foot.{l|r}, toes.{l|r}",
            "head",
            "upperarm.{l|r}, lowerarm.{l|r}, wrist.{l|r}",
        ],
    ),
    (
        "characters/robot_expressive.glb",
        Z,
        ["UpperLeg.{L|R}, LowerLeg.{L|R}, Foot.{L|R}", "Head", "UpperArm.{L|R}, LowerArm.{L|R}"],
    ),
    (
        "characters/vrm0_voxel.vrm",
        BACK,
        [
            "{Left|Right} leg, {Left|Right} knee, {Left|Right} ankle, {Left|Right} toe",
            "Head",
            "{Left|Right} arm, {Left|Right} elbow, {Left|Right} wrist",
        ],
    ),
    (
        "format/vrm1_skeleton.vrm",
        Z,
        [
            "upper_leg.{L|R}, lower_leg.{L|R}, foot.{L|R}, toes.{L|R}",
            "head",
            "upper_arm.{L|R}, lower_arm.{L|R}, hand.{L|R}",
        ],
    ),
    (
        "format/babylon_escaped_names.glb",
        Z,
        ["#{70|74}, #{71|75}, #{72|76}, #{73|77}", "head", "#{33|52}, #{34|53}, #{35|54}"],
    ),
];

const CREATURES: [Expected; 2] = [
    ("characters/q_raptor.glb", Z, ["BackUpLeg.{L|R}, BackLowLeg.{L|R}, BackFoot.{L|R}", "Head", ""]),
    ("characters/m2m_bird.glb", Z, ["LowerLeg_{L|R}, AnkleLeg_{L|R}, Foot_{L|R}, Toes_{L|R}", "head", ""]),
];

fn read(file: &str) -> Body {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(file);
    surefoot_io::read_character(path).unwrap_or_else(|error| panic!("{error}")).value.body().clone()
}

fn find(body: &Body, named: bool, skinned: bool) -> Result<Anatomy, RigError> {
    let mut body = body.clone();
    if !named {
        let joints = body.skeleton.joints().iter().map(|joint| Joint::new("", joint.parent, joint.rest));
        (body.skeleton, body.bone_map) = (Skeleton::new(joints.collect()).unwrap(), BoneMap::default());
    }
    body.meshes.retain(|_| skinned);
    Ok(Rig::builder(&body.skeleton).skin(&body.skin()?).bone_map(&body.bone_map).build()?.anatomy().clone())
}

/// The joints of the left limb and of the right, or nothing for an empty list.
fn both_sides(skeleton: &Skeleton, list: &str) -> Vec<Vec<usize>> {
    let joint = |pattern: &str, side: usize| {
        let parts: Vec<&str> = pattern.split(['{', '|', '}']).collect();
        let name = [parts[0], parts[1 + side], parts[3]].concat();
        skeleton.find(&name).unwrap_or_else(|| panic!("no joint {name}"))
    };
    let sides = (0..2).filter(|_| !list.is_empty());
    sides.map(|side| list.split(", ").map(|pattern| joint(pattern, side)).collect()).collect()
}

fn check((file, forward, [legs, head, arms]): Expected, nameless_head: bool) {
    let body = read(file);
    for (named, skinned) in [(true, true), (true, false), (false, true), (false, false)] {
        let context = format!("{file}, named: {named}, skinned: {skinned}");
        let found = find(&body, named, skinned).unwrap_or_else(|error| panic!("{context}: {error}"));
        let found_legs = found.legs.iter().map(|leg| leg.joints.iter().copied().chain([leg.foot]).chain(leg.ball));
        let found_arms = found.arms.iter().map(|arm| [arm.shoulder].into_iter().chain(arm.elbow).chain(arm.wrist));
        assert_eq!(found_legs.map(Vec::from_iter).collect::<Vec<_>>(), both_sides(&body.skeleton, legs), "{context}");
        assert_eq!(found_arms.map(Vec::from_iter).collect::<Vec<_>>(), both_sides(&body.skeleton, arms), "{context}");
        assert_eq!((found.up, found.forward), ([0.0, 1.0, 0.0], forward), "{context}");
        assert_eq!(found.doubts, [""; 0], "{context}");
        if named || nameless_head {
            assert_eq!(found.head, body.skeleton.find(head), "{context}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn people_are_read_with_or_without_names_and_skin() {
    PEOPLE.into_iter().for_each(|expected| check(expected, true));
}

#[test]
#[ignore = "needs ../shared"]
fn two_legged_creatures_have_legs_and_no_arms_to_swing() {
    CREATURES.into_iter().for_each(|expected| check(expected, false));
}

#[test]
#[ignore = "needs ../shared"]
fn legs_of_one_bone_are_refused_for_that_reason() {
    for file in ["characters/kenney_rigid.glb", "format/kenney_mini/soldier.glb"] {
        for named in [true, false] {
            let error = find(&read(file), named, true).unwrap_err();
            assert!(matches!(&error, RigError::UnusableLeg { reason, .. } if reason.contains("one joint")), "{error}");
        }
    }
}
