//! Legs, feet and facing on bodies that make them hard to find.

use glam::{Quat, Vec3};

use super::disguise::{ANY_CLUES, BOTH, Clues, Disguise, NAMES, SHAPE, SKIN, SOME_CLUE, check};
use super::model::{ARMS, LEGS, Model, PLAIN_LEGS, TRUNK};
use crate::rig::{Anatomy, RigError};

const NO_BALL: &str = "thigh.* shin.* > foot.*";
const TO_KNEE: &str = "hips: thigh.* 9 93 0 > shin.* 9 51 3";

#[track_caller]
fn check_legs(parts: &[&str], clues: &[Clues], expected: &str) {
    check(&Model::new(&[&[TRUNK, ARMS], parts].concat()), clues, Model::legs, expected);
}

#[test]
fn control_bones_on_the_floor_are_not_legs() {
    let controls = "root: ~a.* 9 0 20 > ~b.* 9 0 -8 > ~c.* 9 2 11 > ~d.* 9 8 -2
        root: ~pole.* 9 51 60 > ~pole_end.* 9 61 60
        hips: ~shadow 0 0 0 > ~shadow_end 0 0 30";
    check_legs(&[LEGS, controls], ANY_CLUES, PLAIN_LEGS);
}

#[test]
fn pivots_stacked_on_each_joint_are_passed_over() {
    let leg = "hips: ~thigh_move.* 9 93 0 > ~thigh_turn.* 9 93 0 > thigh.* 9 93 0 > ~shin_move.* 9 51 1 > shin.* 9 51 1
        shin.*: ~foot_move.* 9 8 -2 > =foot.* 9 8 -2 > ~toe_move.* 9 2 11 > toe.* 9 2 11";
    check_legs(&[leg], ANY_CLUES, PLAIN_LEGS);
}

#[test]
fn a_hip_offset_bone_is_not_the_hip() {
    for offset in ["2 100 0", "5 104 -3", "8 99 0"] {
        let legs = LEGS.replace("hips:", &format!("hips: side.* {offset} >"));
        check_legs(&[&legs], ANY_CLUES, PLAIN_LEGS);
    }
}

#[test]
fn several_twist_bones_in_a_straight_leg_are_left_out() {
    let leg = "hips: thigh.* 9 93 0 > a.* 9 79 0 > b.* 9 65 0 > shin.* 9 51 0 > c.* 9 37 0 > d.* 9 17 0 > =foot.* 9 8 0
        foot.*: toe.* 9 2 12";
    check_legs(&[leg], ANY_CLUES, PLAIN_LEGS);
}

#[test]
fn a_foot_that_hangs_from_the_root_is_matched_to_the_end_of_its_shin() {
    let foot = "shin.*: ~shin_end.* 9 8 -2\nroot: =foot.* 9 8 -2 > toe.* 9 2 11 > ~toe_end.* 9 2 18";
    check_legs(&[TO_KNEE, foot], ANY_CLUES, PLAIN_LEGS);
}

#[test]
fn a_foot_that_hangs_from_the_root_is_matched_to_a_shin_with_no_end() {
    let poles = "root: ~pole.* 9 51 60";
    check_legs(&[TO_KNEE, poles, "root: =foot.* 9 8 -2 > toe.* 9 2 11"], ANY_CLUES, PLAIN_LEGS);
    check_legs(&[TO_KNEE, poles, "root: =foot.* 9 8 -2"], ANY_CLUES, NO_BALL);
    check_legs(&[TO_KNEE, "root: ~ik.* 9 0 -6 > =foot.* 9 8 -2 > toe.* 9 2 11"], SOME_CLUE, PLAIN_LEGS);
}

#[test]
fn a_leg_may_end_at_its_ankle_with_a_marker_on_it() {
    check_legs(&[TO_KNEE, "shin.*: =foot.* 9 8 -2\nroot: ~ik_foot.* 9 8 -2"], ANY_CLUES, NO_BALL);
}

#[test]
fn the_end_of_a_foot_is_not_its_ball() {
    check_legs(&[TO_KNEE, "shin.*: =foot.* 9 8 -2 > ~foot_end.* 9 1 18"], SOME_CLUE, NO_BALL);
    check_legs(&[TO_KNEE, "shin.*: =foot.* 9 8 -2 > ~foot_end.* 9 0 -2"], ANY_CLUES, NO_BALL);
}

#[test]
fn a_high_heel_keeps_its_ankle() {
    let foot = "shin.*: =foot.* 9 16 0 > toe.* 9 2 6 > ~toe_end.* 9 1 13\nfoot.*: heel.* 9 0 -3";
    check_legs(&["hips: thigh.* 9 95 0 > shin.* 9 55 1", foot], ANY_CLUES, PLAIN_LEGS);
}

#[test]
fn an_instep_or_a_heel_on_the_way_to_the_toes_is_neither_ankle_nor_ball() {
    for between in ["9 6 1", "9 1 -6"] {
        let foot = format!("shin.*: =foot.* 9 8 -2 > between.* {between} > toe.* 9 2 11 > ~toe_end.* 9 2 18");
        check_legs(&[TO_KNEE, &foot], ANY_CLUES, PLAIN_LEGS);
    }
}

#[test]
fn toes_side_by_side_give_no_ball() {
    let toes = "shin.*: =foot.* 9 8 -2 > toe_a.* 5 2 10 > toe_a2.* 4 1 15
        foot.*: toe_b.* 9 2 11 > toe_b2.* 9 1 17
        foot.*: toe_c.* 13 2 9 > toe_c2.* 14 1 14";
    check_legs(&[TO_KNEE, toes], ANY_CLUES, NO_BALL);
}

#[test]
fn feet_as_long_as_the_shins_are_still_feet() {
    let stubby = ": ~root 0 0 0 > hips 0 36 0 > chest 0 70 0 > head 0 100 0
        hips: thigh.* 14 40 0 > shin.* 14 25 2 > =foot.* 14 11 0 > toe.* 14 2 12 > ~toe_end.* 14 2 24";
    check(&Model::new(&[stubby]), ANY_CLUES, Model::legs, PLAIN_LEGS);
}

#[test]
fn skirts_capes_tails_and_staffs_that_reach_the_floor_are_not_legs() {
    let skirt = (0..6_u8).map(|strand| {
        let (x, z) = libm::sincosf(0.26 + 0.52 * f32::from(strand));
        let joint =
            |(row, (radius, y)): (usize, (f32, f32))| format!("skirt{strand}{row}.* {} {y} {}", radius * x, radius * z);
        let rows = [(15.0, 96.0), (24.0, 64.0), (32.0, 32.0), (42.0, 0.0)].into_iter().enumerate().map(joint);
        format!("hips: {}\n", rows.collect::<Vec<_>>().join(" > "))
    });
    let rest = "chest: cape1.* 12 146 -10 > cape2.* 16 76 -20 > cape3.* 20 6 -30 > cape4.* 20 0 -45
        hips: tail1 0 95 -10 > tail2 0 52 -30 > tail3 0 8 -36 > tail4 0 1 -52
        hand.L: staff1 74 140 0 > staff2 74 70 0 > staff3 74 -6 0";
    let skirt: String = skirt.collect();
    check_legs(&[LEGS, &skirt, rest], ANY_CLUES, PLAIN_LEGS);
    check_legs(&[TO_KNEE, "shin.*: =foot.* 9 8 -2", &skirt, rest], SOME_CLUE, NO_BALL);
}

const APE: &str = ": ~root 0 0 0 > hips 0 62 -10 > spine 0 85 -2 > chest 0 110 8 > neck 0 130 16 > head 0 138 22
    chest: clavicle.* 4 124 12 > arm.* 28 122 10 > forearm.* 34 66 6 > hand.* 34 12 16 > finger.* 34 1 24";

#[test]
fn arms_that_reach_the_floor_are_not_legs() {
    let model = Model::new(&[APE, "hips: thigh.* 13 58 -10 > shin.* 15 33 -3 > =foot.* 15 8 -11 > toe.* 15 2 2"]);
    check(&model, ANY_CLUES, Model::legs, PLAIN_LEGS);
    check(&model, ANY_CLUES, Model::arms, "clavicle.* | arm.* forearm.* hand.*");
}

#[test]
fn a_rest_pose_in_mid_stride_or_in_a_crouch_is_read() {
    let posed = |turns: &[(&str, f32)]| {
        let standing = Model::new(&[TRUNK, ARMS, LEGS]);
        turns.iter().fold(standing, |model, &(joint, degrees)| model.turned(joint, Vec3::X, degrees))
    };
    let walk = posed(&[("thigh.L", -28.0), ("shin.L", 8.0), ("thigh.R", 15.0), ("shin.R", 25.0), ("foot.R", 20.0)]);
    let run = posed(&[("thigh.L", -45.0), ("shin.L", 50.0), ("thigh.R", 20.0), ("shin.R", 75.0), ("foot.R", 15.0)]);
    let bends = [("thigh", -55.0), ("shin", 95.0), ("foot", -40.0)];
    let crouch = ["L", "R"].iter().flat_map(|side| bends.map(|(joint, degrees)| (format!("{joint}.{side}"), degrees)));
    let crouch = crouch.fold(posed(&[]), |model, (joint, degrees)| model.turned(&joint, Vec3::X, degrees));
    for model in [walk.turned("hips", Vec3::Y, -14.0), run, crouch] {
        check(&model, &[NAMES, SHAPE], Model::legs, PLAIN_LEGS);
    }
}

#[test]
fn each_clue_to_the_facing_is_enough_alone() {
    let stilts = |knee: u8, foot: &str| format!("hips: thigh.* 9 93 0 > shin.* 9 51 {knee} > {foot}.* 9 8 0");
    for (legs, clues) in [(stilts(0, "=foot"), SKIN), (stilts(4, "foot"), SHAPE), (stilts(0, "foot"), NAMES)] {
        check_legs(&[&legs], &[clues], NO_BALL);
    }
    let blind = Disguise::none().read(&Model::new(&[TRUNK, &stilts(0, "foot")]), SHAPE).unwrap();
    assert!(blind.doubts.concat().contains("`rig.forward = "));
}

#[test]
fn toes_outvote_knees_that_bend_backward() {
    check_legs(&["hips: thigh.* 9 93 0 > shin.* 9 51 -18 > =foot.* 9 8 0 > toe.* 9 2 13"], ANY_CLUES, PLAIN_LEGS);
}

#[test]
fn shape_outvotes_names_that_lie() {
    let swapped = "hips: thigh.* -9 93 0 > shin.* -9 51 1 > =foot.* -9 8 -2 > toe.* -9 2 11";
    check(&Model::new(&[TRUNK, swapped]), ANY_CLUES, |model, found| model.names([found.legs[0].foot]), "foot.R");
    let shifted = "hips: knee.* 9 93 0 > ankle.* 9 51 1 > =toe.* 9 8 -2 > foot.* 9 2 11";
    check_legs(&[shifted], ANY_CLUES, "knee.* ankle.* > toe.* > foot.*");
    let arms = "chest: thigh2.* 18 144 0 > shin2.* 22 114 -2 > foot2.* 24 86 2 > toe2.* 24 78 6";
    let legs = "hips: arm.* 9 93 0 > forearm.* 9 51 1 > =hand.* 9 8 -2 > finger.* 9 2 11";
    check(&Model::new(&[TRUNK, arms, legs]), ANY_CLUES, Model::legs, "arm.* forearm.* > hand.* > finger.*");
}

#[test]
fn a_word_that_every_name_shares_means_nothing() {
    let mut model = Model::new(&[TRUNK, ARMS, LEGS]);
    model.nodes.iter_mut().for_each(|node| node.name.insert_str(0, "Sword_"));
    check(&model, &[NAMES], Model::arms, "Sword_clavicle.* | Sword_arm.* Sword_forearm.* Sword_hand.*");
}

#[test]
fn the_facing_snaps_to_an_axis_only_when_it_is_near_one() {
    for (yaw, expected) in [(4.0_f32, 0.0_f32), (-86.0, -90.0), (20.0, 20.0), (135.0, 135.0)] {
        let model = Model::new(&[TRUNK, ARMS, LEGS]).turned("root", Vec3::Y, yaw);
        let forward = Vec3::from(Disguise::none().read(&model, SHAPE).unwrap().forward);
        assert!(forward.abs_diff_eq(Quat::from_rotation_y(expected.to_radians()) * Vec3::Z, 1e-4), "{yaw}: {forward}");
    }
}

#[test]
fn a_skin_that_leaves_out_the_legs_or_the_trunk_does_not_hide_them() {
    let bare = |part: &str| part.replace("> =", "> ").replace("> ", "> ~").replace(": ", ": ~").replace("~~", "~");
    for parts in [[TRUNK.into(), ARMS.into(), bare(LEGS)], [bare(TRUNK), bare(ARMS), LEGS.into()]] {
        let model = Model::new(&parts.each_ref().map(String::as_str));
        check(&model, &[BOTH, SKIN], Model::legs, PLAIN_LEGS);
        check(&model, &[BOTH, SKIN], Model::trunk, "hips | spine chest | neck | head");
    }
}

#[test]
fn legs_without_feet_end_at_their_last_bone_and_hanging_arms_are_not_taken_instead() {
    let hanging = "chest: arm.* 18 144 0 > forearm.* 21 110 -2 > hand.* 22 76 2 > finger.* 22 68 6";
    let cases = [
        ("hips: =leg.* 9 90 0", "leg.* > leg.*", &[BOTH, SKIN][..]),
        ("hips: =leg.* 9 90 0 > ~leg_end.* 9 0 0", "leg.* > leg.*", &[BOTH, SKIN]),
        ("hips: thigh.* 9 93 0 > =shin.* 9 51 3", "thigh.* shin.* > shin.*", &[BOTH, SKIN]),
        ("hips: thigh.* 9 93 0 > shin.* 9 51 3 > ~shin_end.* 9 0 0", "thigh.* shin.* > shin.*", SOME_CLUE),
    ];
    for (legs, expected, clues) in cases {
        let model = Model::new(&[TRUNK, hanging, legs]);
        for (disguise, &clues) in Disguise::several().filter(|d| (d.turn * Vec3::Y).y > 0.9).zip(clues.iter().cycle()) {
            let found = disguise.read(&model, clues).unwrap_or_else(|error| panic!("{legs} with {clues:?}: {error}"));
            assert_eq!(model.legs(&found), expected, "with {clues:?}");
        }
    }
}

#[test]
fn legs_that_stop_at_the_knee_are_refused_if_no_skin_shows_their_ends() {
    let outcome = Disguise::none().read(&Model::new(&[TRUNK, TO_KNEE]), NAMES);
    assert!(
        matches!(&outcome, Err(RigError::UnusableLeg { cause, .. }) if cause.contains("two joints")),
        "{outcome:?}"
    );
}

#[test]
fn a_body_with_no_legs_is_refused() {
    let snake = ": a 0 5 0 > b 0 5 20 > c 0 5 40 > d 0 20 55";
    for parts in [&[TRUNK][..], &[snake], &[": lone 0 0 0"], &[": a 0 0 0 > b 0 0 0 > c 0 0 0"], &[TRUNK, ARMS]] {
        for &clues in ANY_CLUES {
            let outcome = Disguise::none().read(&Model::new(parts), clues);
            assert!(matches!(outcome, Err(RigError::NoLegs { .. })), "{parts:?} with {clues:?}: {outcome:?}");
        }
    }
}

#[test]
fn a_double_knee_bends_at_one_of_its_joints() {
    let model =
        Model::new(&[TRUNK, "hips: thigh.* 9 93 0 > knee.* 9 54 8 > shin.* 9 48 8 > =foot.* 9 8 0 > toe.* 9 2 13"]);
    let either = |model: &Model, found: &Anatomy| model.legs(found).replace("knee", "shin");
    check(&model, ANY_CLUES, either, PLAIN_LEGS);
}

#[test]
fn cameras_and_scenery_far_from_the_body_change_nothing() {
    let scene =
        ": ~scene 0 0 0 > ~lights 900 2000 0 > ~lamp 9000 5000 -4000\nscene: ~level 0 -300 0 > @pit 500 -3000 9000";
    check_legs(&[LEGS, scene], ANY_CLUES, PLAIN_LEGS);
}

#[test]
fn a_second_character_in_the_file_is_a_doubt_and_not_more_legs() {
    for offset in [Vec3::ZERO, Vec3::X * 80.0, Vec3::Z * 120.0] {
        let mut model = Model::new(&[TRUNK, ARMS, LEGS]);
        let count = model.nodes.len();
        for mut node in model.nodes.clone().split_off(1) {
            node.parent = node.parent.map(|parent| if parent == 0 { 0 } else { parent + count - 1 });
            node.position += offset;
            model.nodes.push(node);
        }
        for disguise in Disguise::several() {
            let found = disguise.read(&model, SKIN).unwrap();
            assert_eq!(model.legs(&found).replace('\'', ""), PLAIN_LEGS);
            assert!(found.doubts.concat().contains("`rig.legs = "));
        }
    }
}

#[test]
fn long_feet_that_point_along_minus_y_are_not_the_legs_of_a_z_up_body() {
    let legs = "hips: thigh.* 9 93 0 > shin.* 9 51 1 > foot.* 9 5 0 > toe.* 9 1 18 > toe_end.* 9 1 34";
    let model = Model::new(&[TRUNK, legs]).turned("root", Vec3::X, 90.0);
    let found = Disguise::none().read(&model, SHAPE).unwrap();
    assert_eq!((model.legs(&found), found.up), (PLAIN_LEGS.into(), [0.0, 0.0, 1.0]));
}

#[test]
fn a_loose_foot_is_preferred_to_its_own_toes_whatever_it_is_called() {
    for end in ["", "shin.*: ~shin_end.* 9 12 0"] {
        let foot = "root: =ik_leg.* 9 12 0 > ff.* 9 6 3 > ~ff_end.* 9 4 9";
        check_legs(&[TO_KNEE, end, foot], ANY_CLUES, "thigh.* shin.* > ik_leg.* > ff.*");
    }
}

#[test]
fn a_stance_far_off_every_axis_leaves_a_doubt() {
    let model = Model::new(&[TRUNK, LEGS]).turned("thigh.L", Vec3::X, -20.0).turned("hips", Vec3::Y, -40.0);
    assert!(Disguise::none().read(&model, SHAPE).unwrap().doubts.concat().contains("`rig.forward = "));
}

#[test]
fn a_body_that_is_all_control_rig_is_read_whole_with_a_doubt() {
    let mut model = Model::new(&[TRUNK, ARMS, LEGS]);
    model.nodes.iter_mut().for_each(|node| node.name.insert_str(0, "ctrl_"));
    model.nodes.extend(Model::new(&[": mesh 0 0 0"; 12]).nodes);
    check(&model, &[NAMES], Model::trunk, "ctrl_hips | ctrl_spine ctrl_chest | ctrl_neck | ctrl_head");
    assert!(Disguise::none().read(&model, NAMES).unwrap().doubts.concat().contains("control rig"));
}
