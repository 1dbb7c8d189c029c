//! Spines, heads, arms and hands.

use glam::Vec3;

use super::disguise::{ANY_CLUES, BOTH, Disguise, NAMES, SKIN, SOME_CLUE, check};
use super::model::{ARMS, LEGS, Model, TRUNK};
use crate::rig::{Anatomy, RigError, RigOverrides};

const PLAIN_TRUNK: &str = "hips | spine chest | neck | head";
const PLAIN_ARMS: &str = "clavicle.* | arm.* forearm.* hand.*";
const WINGS: &str = "chest: wing1.* 8 138 -12 > wing2.* 70 170 -30 > wing3.* 160 175 -40 > wing4.* 250 150 -45";

#[test]
fn arms_are_found_in_any_pose() {
    for (lowered, bent) in [(0.0, 0.0), (45.0, 20.0), (86.0, 5.0), (75.0, 90.0), (-40.0, 0.0)] {
        let model = [("L", -1.0), ("R", 1.0)].iter().fold(Model::new(&[TRUNK, LEGS, ARMS]), |model, (side, sign)| {
            let model = model.turned(&format!("forearm.{side}"), Vec3::Y, bent * sign);
            model.turned(&format!("arm.{side}"), Vec3::Z, lowered * sign)
        });
        check(&model, ANY_CLUES, Model::arms, PLAIN_ARMS);
        check(&model, ANY_CLUES, Model::trunk, PLAIN_TRUNK);
    }
}

#[test]
fn an_arm_may_lack_a_clavicle_a_wrist_or_an_elbow() {
    let cases = [
        ("chest: arm.* 18 144 0 > forearm.* 46 144 0 > hand.* 72 144 0", " | arm.* forearm.* hand.*", ANY_CLUES),
        ("chest: clavicle.* 3 145 0 > arm.* 18 144 0 > forearm.* 46 144 0", "clavicle.* | arm.* forearm.*", ANY_CLUES),
        ("chest: arm.* 18 144 0 > forearm.* 46 144 0 > ~forearm_end.* 80 144 0", " | arm.* forearm.*", SOME_CLUE),
        ("chest: arm.* 18 144 0 > ~arm_end.* 70 144 0", " | arm.*", SOME_CLUE),
        ("chest: arm.* 18 144 0", " | arm.*", &[BOTH, NAMES]),
    ];
    for (arms, expected, clues) in cases {
        check(&Model::new(&[TRUNK, LEGS, arms]), clues, Model::arms, expected);
    }
}

#[test]
fn sleeves_shoulder_pads_and_held_things_are_no_part_of_an_arm() {
    let extras = "forearm.*: sleeve1.* 55 138 -3 > sleeve2.* 55 120 -3 > sleeve3.* 55 100 -3
        clavicle.*: pad.* 20 152 -2
        hand.*: ~socket.* 79 142 -2 > @blade.* 79 142 40";
    let model = Model::new(&[TRUNK, LEGS, ARMS, extras]);
    check(&model, ANY_CLUES, Model::arms, PLAIN_ARMS);
    check(&model, ANY_CLUES, Model::hands, "");
}

#[test]
fn spread_wings_are_found_by_name_or_by_their_span() {
    let wings = |model: &Model, found: &Anatomy| {
        found.wings.iter().map(|wing| model.names(wing.clone())).collect::<Vec<_>>().join("; ")
    };
    let with = |extra: &str| Model::new(&[TRUNK, LEGS, ARMS, extra]);
    check(&with(WINGS), ANY_CLUES, wings, "wing1.L wing2.L wing3.L wing4.L; wing1.R wing2.R wing3.R wing4.R");
    let small = "chest: back 0 138 -10\nback: wing1.* 8 138 -12 > wing2.* 30 150 -16 > wing3.* 50 150 -18";
    check(&with(small), &[NAMES, BOTH], wings, "wing1.L wing2.L wing3.L; wing1.R wing2.R wing3.R");
    let folded = "chest: wing1.* 8 138 -12 > wing2.* 20 165 -30 > wing3.* 22 60 -40";
    let lone = WINGS.replace('*', "L");
    for other in [&small.replace("wing", "strap"), &WINGS.replace("wing", "cloak"), folded, &lone] {
        check(&with(other), &[NAMES, BOTH], wings, "");
    }
}

#[test]
fn long_arms_that_are_left_alone_are_not_taken_for_wings() {
    let model = Model::new(&[TRUNK, LEGS, &WINGS.replace("wing", "limb")]);
    let wings = |arms| {
        Disguise::none()
            .read_with(&model, BOTH, &[], &RigOverrides { arms, ..RigOverrides::default() })
            .unwrap()
            .wings
            .len()
    };
    assert_eq!([None, Some(Vec::new())].map(wings), [2, 0]);
}

#[test]
fn stated_wings_overrule_and_may_not_be_other_limbs() {
    let model = Model::new(&[TRUNK, LEGS, ARMS, WINGS]);
    let read = |wings: &[&[&str]]| {
        let wings = Some(wings.iter().map(|wing| wing.iter().map(|&name| name.into()).collect()).collect());
        Disguise::none().read_with(&model, BOTH, &[], &RigOverrides { wings, ..RigOverrides::default() })
    };
    assert!(read(&[]).unwrap().wings.is_empty());
    assert_eq!(read(&[&["wing2.L", "wing3.L"]]).unwrap().wings, [["wing2.L", "wing3.L"].map(|name| model.index(name))]);
    for wrong in [&["arm.L"][..], &["chest"], &["wing3.L", "wing1.L"], &["nothing"], &[]] {
        assert!(matches!(read(&[wrong]), Err(RigError::BadOverride { key: "rig.wings", .. })), "{wrong:?}");
    }
}

#[test]
fn wings_and_pigtails_are_not_arms() {
    check(&Model::new(&[TRUNK, LEGS, WINGS, ARMS]), ANY_CLUES, Model::arms, PLAIN_ARMS);
    let pigtails = "head: hair1.* 10 172 -4 > hair2.* 20 148 -6 > hair3.* 24 122 -6";
    for extra in [WINGS, pigtails] {
        let model = Model::new(&[TRUNK, LEGS, extra]);
        check(&model, ANY_CLUES, Model::arms, "");
        check(&model, ANY_CLUES, Model::trunk, PLAIN_TRUNK);
    }
}

#[test]
fn the_head_is_found_among_what_is_fixed_to_it_and_near_it() {
    let extras = [
        "head: ~head_end 0 182 0",
        "head: hat 0 180 0 > hat_tip 0 205 -5",
        "head: jaw 0 160 4 > chin 0 154 11\nhead: eye.* 3 168 9",
        "head: hair1 0 174 -9 > hair2 0 150 -16 > hair3 0 120 -16",
        "neck: scarf1 0 148 7 > scarf2 0 135 12",
        "chest: banner1 0 140 -16 > banner2 0 175 -22",
        "root: ~look_at 0 165 120",
    ];
    for extra in extras {
        check(&Model::new(&[TRUNK, LEGS, ARMS, extra]), ANY_CLUES, Model::trunk, PLAIN_TRUNK);
    }
    let jaw_alone = Model::new(&[TRUNK, LEGS, ARMS, "head: jaw 0 159 5"]);
    check(&jaw_alone, ANY_CLUES, Model::trunk, PLAIN_TRUNK);
}

#[test]
fn a_body_may_lack_a_neck_a_head_or_everything_above_the_hips() {
    let to_chest = ": ~root 0 0 0 > hips 0 98 0 > spine 0 110 0 > chest 0 128 0";
    let neckless = Model::new(&[to_chest, LEGS, ARMS, "chest: head 0 152 0 > ~head_end 0 180 0"]);
    check(&neckless, SOME_CLUE, Model::trunk, "hips | spine chest |  | head");
    let headless = Model::new(&[to_chest, LEGS, ARMS]);
    check(&headless, ANY_CLUES, Model::trunk, "hips | spine chest |  | ");
    check(&headless, ANY_CLUES, Model::arms, PLAIN_ARMS);
    check(&Model::new(&[": ~root 0 0 0 > hips 0 98 0", LEGS]), ANY_CLUES, Model::trunk, "hips |  |  | ");
}

#[test]
fn a_spine_that_hangs_beside_the_hips_makes_their_parent_the_pelvis() {
    let trunk = ": ~root 0 0 0 > ~centre 0 100 0 > hips 0 98 0
        centre: spine 0 110 0 > chest 0 128 0 > neck 0 150 -1 > head 0 160 0";
    check(&Model::new(&[trunk, LEGS, ARMS]), ANY_CLUES, Model::trunk, "centre | spine chest | neck | head");
}

#[test]
fn a_thumb_is_told_from_the_fingers_by_where_it_points() {
    let digits = "hand.*: a1.* 78 144 3 > a2.* 80 143 6 > a3.* 81 142 8
        hand.*: b1.* 80 144 0 > b2.* 84 144 0 > b3.* 87 144 0
        hand.*: c1.* 80 144 -4 > c2.* 84 144 -4 > c3.* 87 144 -4";
    let model = Model::new(&[TRUNK, LEGS, ARMS, digits]);
    check(&model, &[SKIN], Model::hands, "a1.* a2.* a3.* | b1.* b2.* b3.* | c1.* c2.* c3.*");
}
