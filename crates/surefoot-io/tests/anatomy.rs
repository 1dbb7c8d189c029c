//! What the rig finder makes of characters that other people rigged.

use std::path::Path;

use surefoot::rig::{Anatomy, BoneMap, Leg, RigError};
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

/// A file; its legs, pair by pair from the front and without their toes; its shoulders; and then its pelvis, spine,
/// neck, head and tails.
type Creature = (&'static str, &'static [&'static str], &'static str, &'static str);

const CREATURES: [Creature; 8] = [
    (
        "m2m_horse",
        &[
            "front_humerus_{l|r}, front_leg_upper_{l|r}, front_leg_lower_{l|r}, front_leg_ankle_{l|r}",
            "back_leg_upper_{l|r}, back_leg_lower_{l|r}, back_leg_ankle_{l|r}, back_leg_foot_{l|r}",
        ],
        "front_scapula_l",
        "hips | spine_1 spine_2 spine_3 spine_4 | spine_5 spine_6 | head | tail_1 tail_2 tail_3 tail_4",
    ),
    (
        "fox",
        &[
            "b_{LeftUpperArm_09|RightUpperArm_06}, b_{LeftForeArm_010|RightForeArm_07}, b_{LeftHand_011|RightHand_08}",
            "b_{LeftLeg01_015|RightLeg01_019}, b_{LeftLeg02_016|RightLeg02_020}, \
            b_{LeftFoot01_017|RightFoot01_021}, b_{LeftFoot02_018|RightFoot02_022}",
        ],
        "",
        "b_Hip_01 | b_Spine01_02 b_Spine02_03 | b_Neck_04 | b_Head_05 | b_Tail01_012 b_Tail02_013 b_Tail03_014",
    ),
    (
        "q_wolf",
        &[
            "FrontUpperLeg.{L|R}, FrontLowerLeg.{L|R}, IKFrontLeg.{L|R}",
            "BackLeg.{L|R}, BackUpperLeg.{L|R}, BackLowerLeg.{L|R}, IKBackLeg.{L|R}",
        ],
        "FrontShoulder.L",
        "Back | Torso Torso2 | Torso3 Neck1 Neck2 Neck3 | Head | Tail1 Tail2 Tail3 Tail4 Tail5 Tail6 Tail7 Tail8",
    ),
    (
        "m2m_dragon",
        &["front_leg_{l|r}, front_ankle_{l|r}, front_foot_{l|r}", "back_leg_{l|r}, back_ankle_{l|r}, back_foot_{l|r}"],
        "front_leg_collar_l",
        "hips | spine_0 spine_1 | spine_2 spine_3 spine_4 | head | tail_1 tail_2 tail_3 tail_4 tail_5 tail_6 tail_tip",
    ),
    (
        "q_raptor",
        &["BackLeg.{L|R}, BackUpLeg.{L|R}, BackLowLeg.{L|R}, BackFoot.{L|R}"],
        "",
        "Body | Hips Torso Shoulders | Neck | Head | Back Tail1 Tail2 Tail3 Tail4 Tail5",
    ),
    (
        "m2m_bird",
        &["UpperLeg_{L|R}, LowerLeg_{L|R}, AnkleLeg_{L|R}, Foot_{L|R}"],
        "",
        "hips | spine_0 spine_1 spine_2 | spine_3 | head | tail_1 tail_2 tail_3 tail_tip",
    ),
    (
        "q_spider",
        &[
            "FrontLeg.{L|R}, FrontLeg2.{L|R}, FrontLeg3.{L|R}, FrontFoot{.L|2.R}",
            "MidFrontLeg.{L|R}, MidFrontLeg2.{L|R}, MidFrontLeg3.{L|R}, MidFrontFoot.{L|R}",
            "MidBackLeg.{L|R}, MidBackLeg2.{L|R}, MidBackLeg3.{L|R}, MidBackFoot.{L|R}",
            "BackLeg.{L|R}, BackLeg2.{L|R}, BackLeg3.{L|R}, BackFoot.{L|R}",
        ],
        "",
        "Body | Thorax |  | Head | Abdomen",
    ),
    (
        "m2m_spider",
        &[
            "leg_a_1_{l|r}, leg_a_2_{l|r}, leg_a_3_{l|r}, leg_a_tip_{l|r}",
            "leg_b_1_{l|r}, leg_b_2_{l|r}, leg_b_3_{l|r}, leg_b_tip_{l|r}",
            "leg_c_1_{l|r}, leg_c_2_{l|r}, leg_c_3_{l|r}, leg_c_tip_{l|r}",
            "leg_d_1_{l|r}, leg_d_2_{l|r}, leg_d_3_{l|r}, leg_d_tip_{l|r}",
        ],
        "legs_anchor_1_l legs_anchor_2_l legs_anchor_3_l legs_anchor_4_l",
        "hips |  | spine_2 | head | tail_1 tail_2 tail_3 tail_tip",
    ),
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

fn check((file, forward, [legs, head, arms]): Expected) {
    let body = read(file);
    for (named, skinned) in [(true, true), (true, false), (false, true), (false, false)] {
        let context = format!("{file}, named: {named}, skinned: {skinned}");
        let found = find(&body, named, skinned).unwrap_or_else(|error| panic!("{context}: {error}"));
        let found_legs = found.legs.iter().map(|leg| leg.joints.iter().copied().chain([leg.foot]).chain(leg.ball));
        let found_arms = found.arms.iter().map(|arm| [arm.shoulder].into_iter().chain(arm.elbow).chain(arm.wrist));
        assert_eq!(found_legs.map(Vec::from_iter).collect::<Vec<_>>(), both_sides(&body.skeleton, legs), "{context}");
        assert_eq!(found_arms.map(Vec::from_iter).collect::<Vec<_>>(), both_sides(&body.skeleton, arms), "{context}");
        assert_eq!((found.up, found.forward), ([0.0, 1.0, 0.0], forward), "{context}");
        // That file's only meshes are test cards, which its legs do not move.
        let is_bare = skinned && file.ends_with("vrm1_skeleton.vrm");
        let doubts: Vec<bool> = found.doubts.iter().map(|doubt| doubt.contains("moves none of the skin")).collect();
        assert_eq!(doubts, Vec::from_iter(is_bare.then_some(true)), "{context}: {:?}", found.doubts);
        assert_eq!((found.head, found.tails.len()), (body.skeleton.find(head), 0), "{context}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn people_are_read_with_or_without_names_and_skin() {
    PEOPLE.into_iter().for_each(check);
}

#[test]
#[ignore = "needs ../shared"]
fn a_creatures_legs_are_found_by_shape_and_it_has_no_arms_to_swing() {
    let mut faults = Vec::new();
    for (file, legs, ..) in CREATURES {
        let body = read(&format!("characters/{file}.glb"));
        let legs: Vec<Vec<usize>> = legs.iter().flat_map(|pair| both_sides(&body.skeleton, pair)).collect();
        let child_of = |joint| body.skeleton.joints().iter().position(|each| each.parent == Some(joint)).unwrap();
        for (named, skinned) in [(true, true), (true, false), (false, true), (false, false)] {
            let found = find(&body, named, skinned).map(|found| {
                // With no skin, a joint that is named as a tip is taken at its word, and is no foot.
                let end = |leg: &Leg| if leg.has_foot() || skinned { leg.foot } else { child_of(leg.foot) };
                let legs = found.legs.iter().map(|leg| [&leg.joints[..], &[end(leg)]].concat());
                (legs.collect(), found.forward, found.arms.len())
            });
            if found != Ok((legs.clone(), Z, 0)) {
                faults.push(format!("{file}, named: {named}, skinned: {skinned}: {found:?}, not {legs:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn a_creatures_trunk_shoulders_and_tail_are_found() {
    for (file, _, shoulders, trunk) in CREATURES {
        let body = read(&format!("characters/{file}.glb"));
        let names = |joints: &[usize]| {
            joints.iter().map(|&joint| &*body.skeleton.joints()[joint].name).collect::<Vec<_>>().join(" ")
        };
        let Anatomy { pelvis, spine, neck, head, tails, legs, doubts, .. } = find(&body, true, true).unwrap();
        let parts = [&[pelvis], &spine[..], &neck, head.as_slice(), &tails.concat()].map(names);
        assert_eq!((parts.join(" | "), doubts), (trunk.into(), Vec::new()), "{file}");
        assert_eq!(names(&Vec::from_iter(legs.iter().step_by(2).filter_map(|leg| leg.shoulder))), shoulders, "{file}");
        let nameless = find(&body, false, true).unwrap();
        assert_eq!((nameless.pelvis, nameless.tails), (pelvis, tails), "{file}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn legs_of_one_bone_are_found_by_their_skin() {
    for file in ["characters/kenney_rigid.glb", "format/kenney_mini/soldier.glb"] {
        let body = read(file);
        for named in [true, false] {
            let found = find(&body, named, true).unwrap();
            let legs: Vec<Vec<usize>> = found.legs.iter().map(|leg| leg.joints.clone()).collect();
            assert_eq!((legs, found.forward), (both_sides(&body.skeleton, "leg-{left|right}"), Z), "{file}");
            assert!(found.legs.iter().all(|leg| !leg.has_foot()) && (!named || found.arms.len() == 2), "{file}");
        }
        let error = find(&body, true, false).unwrap_err();
        assert!(matches!(&error, RigError::UnusableLeg { cause, .. } if cause.contains("no skin")), "{error}");
    }
}
