//! What exporters and control rigs do to a skeleton, and the doubts that are raised where the skin disagrees.

use super::disguise::{BOTH, Disguise, NAMES, SKIN, SOME_CLUE, check};
use super::model::{ARMS, LEGS, Model, PLAIN_LEGS, TRUNK};
use crate::rig::{Anatomy, RigError};

fn markers(model: &Model, found: &Anatomy) -> String {
    let left = found.markers.iter().filter(|marker| marker.leg == 0);
    left.map(|marker| model.names([marker.joint, marker.follows])).collect::<Vec<_>>().join(", ")
}

fn doubts(parts: &[&str]) -> String {
    Disguise::none().read(&Model::new(parts), BOTH).unwrap().doubts.concat()
}

#[test]
fn end_joints_on_end_joints_are_no_part_of_a_leg() {
    let loose = "hips: thigh.* 9 93 0 > shin.* 9 51 9 > ~shin_end.* 9 8 -2\nroot: =foot.* 9 8 -2 > ~foot_end.* 9 8 9";
    let model = Model::new(&[TRUNK, loose]).with_leaves().with_leaves();
    check(&model, SOME_CLUE, Model::legs, "thigh.* shin.* > foot.*");
    let block = Model::new(&[TRUNK, "hips: =leg.* 9 90 0 > ~leg_end.* 9 4 0"]).with_leaves();
    for clues in [BOTH, SKIN] {
        assert_eq!(block.legs(&Disguise::none().read(&block, clues).unwrap()), "leg.* > leg.*");
    }
}

#[test]
fn a_twist_bone_that_is_drawn_off_its_line_is_not_the_shoulder() {
    let arms =
        "chest: clavicle.* 2 145 0 > arm.* 12 143 0 > arm_twist.* 24 141 0 > forearm.* 38 131 0 > hand.* 58 116 0";
    check(&Model::new(&[TRUNK, LEGS, arms]), &[BOTH, NAMES], Model::arms, "clavicle.* | arm.* forearm.* hand.*");
}

#[test]
fn of_two_feet_on_one_ankle_the_one_with_the_sole_is_the_foot_and_the_other_follows_it() {
    let spur = Model::new(&[TRUNK, "hips: thigh.* 9 93 0 > shin.* 9 51 4 > spur.* 9 8 -2\nroot: =foot.* 9 8 -2"]);
    check(&spur, &[BOTH, SKIN], Model::legs, "thigh.* shin.* > foot.*");
    check(&spur, &[BOTH, SKIN], markers, "spur.L foot.L");
    let claw = Model::new(&[TRUNK, LEGS, "root: claw.* 9 3 -12"]);
    check(&claw, &[BOTH, SKIN], Model::legs, PLAIN_LEGS);
    check(&claw, &[BOTH, SKIN], markers, "claw.L foot.L");
}

#[test]
fn loose_feet_are_matched_to_the_skin_of_shins_whose_ends_are_misplaced() {
    let legs = "hips: thigh.* 9 93 0 > shin.* 9 51 9 > ~shin_end.* 9 8 -2\nroot: =foot.* 9 8 -2";
    let mut model = Model::new(&[TRUNK, legs]);
    for side in ["L", "R"] {
        let end = model.index(&format!("shin_end.{side}"));
        model.nodes[end].position.y -= 12.0;
    }
    check(&model, &[BOTH, SKIN], Model::legs, "thigh.* shin.* > foot.*");
}

#[test]
fn feet_for_which_no_legs_are_found_are_a_doubt() {
    let said = doubts(&[TRUNK, ARMS, LEGS, "root: =paw.* 30 6 -70"]);
    assert!(said.contains("paw") && said.contains("no leg was found"), "{said}");
}

#[test]
fn legs_that_move_none_of_the_skin_are_a_doubt() {
    let bare = "hips: ~thigh.* 9 93 0 > ~shin.* 9 51 1 > ~foot.* 9 8 -2 > ~toe.* 9 2 11";
    let said = doubts(&[TRUNK, ARMS, bare]);
    assert!(said.contains("moves none of the skin") && said.contains("`rig.legs = "), "{said}");
}

#[test]
fn skin_that_a_leg_would_leave_behind_is_a_doubt() {
    let said = doubts(&[TRUNK, ARMS, LEGS, "root: greave.* 9 35 0"]);
    assert!(said.contains("greave") && said.contains("left behind"), "{said}");
}

#[test]
fn skin_far_under_the_soles_is_a_doubt() {
    let mut model = Model::new(&[TRUNK, ARMS, LEGS, "hips: anchor 0 1 -30"]);
    model.nodes.iter_mut().filter(|node| node.name != "anchor").for_each(|node| node.position.y += 40.0);
    let foot = [model.index("foot.L"), model.index("foot.R")];
    foot.into_iter().for_each(|foot| model.nodes[foot].flesh = super::model::Flesh::Limb);
    let said = Disguise::none().read(&model, BOTH).unwrap().doubts.concat();
    assert!(said.contains("anchor") && said.contains("in the ground"), "{said}");
}

#[test]
fn a_body_with_a_skin_is_not_refused_for_having_none() {
    let model = Model::new(&[": ~root 0 0 0 > =hips 0 30 0 > chest 0 60 0", "hips: fin.* 20 25 0 > tip.* 40 25 0"]);
    let error = Disguise::none().read(&model, BOTH).unwrap_err();
    assert!(
        matches!(&error, RigError::UnusableLeg { cause, .. } if cause.contains("its skin does not stand")),
        "{error}"
    );
}
