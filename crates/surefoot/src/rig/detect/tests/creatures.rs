//! Bodies that are not a person's.

use super::disguise::{ANY_CLUES, BOTH, Disguise, NAMES, SKIN, check};
use super::model::{LEGS, Model, TRUNK};
use crate::rig::{Anatomy, RigError, RigOverrides};

const BEAST: &str = ": ~root 0 0 0 > hips 0 62 -30 > spine 0 64 -5 > chest 0 63 22 > neck 0 70 38 > head 0 82 50
    head: ear.* 5 92 48
    head: jaw 0 77 56
    hips: tail1 0 62 -40 > tail2 0 36 -52 > tail3 0 6 -56
    hips: thigh.* 9 58 -32 > shin.* 9 38 -22 > hock.* 9 20 -38 > paw.* 9 3 -35 > toe.* 9 1 -29";

#[test]
fn four_legs_are_listed_from_the_front() {
    let forelegs = "chest: blade.* 3 66 22 > arm.* 9 50 28 > forearm.* 9 28 23 > hand.* 9 5 26 > finger.* 9 1 32";
    let model = Model::new(&[BEAST, forelegs]);
    let legs = "arm.* forearm.* > hand.* > finger.*; thigh.* shin.* hock.* > paw.* > toe.*";
    check(&model, ANY_CLUES, Model::legs, legs);
    check(&model, ANY_CLUES, Model::trunk, "hips | spine chest | neck | head");
    check(&model, ANY_CLUES, |m, found| m.names(found.legs.iter().filter_map(|leg| leg.shoulder)), "blade.L blade.R");
    check(&model, ANY_CLUES, Model::arms, "");
}

#[test]
fn a_level_body_on_two_legs_does_not_swing_its_arms() {
    let model = Model::new(&[BEAST, "chest: arm.* 8 58 26 > forearm.* 10 46 24 > hand.* 10 40 34"]);
    check(&model, ANY_CLUES, Model::legs, "thigh.* shin.* hock.* > paw.* > toe.*");
    check(&model, ANY_CLUES, Model::arms, "");
}

#[test]
fn forelegs_with_no_feet_stand_on_their_last_bone() {
    let model = Model::new(&[BEAST, "chest: arm.* 9 50 28 > =forearm.* 9 26 23"]);
    check(&model, &[BOTH, SKIN], Model::legs, "arm.* forearm.* > forearm.*; thigh.* shin.* hock.* > paw.* > toe.*");
}

#[test]
fn the_bone_above_a_backward_knee_is_the_thigh() {
    let bird = ": ~root 0 0 0 > hips 0 70 -10 > spine 0 72 20 > neck 0 78 60 > head 0 86 90
        hips: a.* 2 66 -21 > b.* 17 59 -12 > c.* 13 34 -29 > =d.* 13 4 -9 > e.* 13 3 8";
    check(&Model::new(&[bird]), ANY_CLUES, Model::legs, "a.* b.* c.* > d.* > e.*");
}

#[test]
fn tails_are_found_and_coats_are_not() {
    let tails = |model: &Model, found: &Anatomy| {
        found.tails.iter().map(|tail| model.names(tail.clone())).collect::<Vec<_>>().join("; ")
    };
    check(&Model::new(&[BEAST]), ANY_CLUES, tails, "tail1 tail2 tail3");
    let fox = "hips: a 0 95 -12 > b 0 85 -35 > c 0 80 -60 > d 0 85 -80";
    check(&Model::new(&[TRUNK, LEGS, fox]), ANY_CLUES, tails, "a b c d");
    let coat = "hips: a 0 95 -12 > b 0 70 -18 > c 0 45 -22 > d 0 25 -25";
    check(&Model::new(&[TRUNK, LEGS, coat]), ANY_CLUES, tails, "");
}

#[test]
fn a_stated_tail_is_used_unless_it_moves_another_part() {
    let model = Model::new(&[BEAST]);
    let read = |tail: &[&str]| {
        let tails = Some(vec![tail.iter().map(|&name| name.into()).collect()]);
        Disguise::none().read_with(&model, BOTH, &[], &RigOverrides { tails, ..RigOverrides::default() })
    };
    assert_eq!(read(&["tail2", "tail3"]).unwrap().tails, [["tail2", "tail3"].map(|name| model.index(name))]);
    for wrong in [&["shin.L"][..], &["neck"], &["tail3", "tail1"], &[]] {
        assert!(matches!(read(wrong), Err(RigError::BadOverride { key: "rig.tails", .. })), "{wrong:?}");
    }
}

#[test]
fn legs_that_arch_out_sideways_are_found() {
    let spider = ": ~root 0 0 0 > body 0 20 0 > head 0 22 22
        head: fang.* 4 16 30 > fang2.* 3 6 34
        body: a1.* 10 20 12 > a2.* 35 55 45 > a3.* 55 35 75 > a4.* 65 1 90
        body: b1.* 12 20 2 > b2.* 55 55 8 > b3.* 90 35 12 > b4.* 105 1 14
        body: c1.* 10 20 -8 > c2.* 42 55 -35 > c3.* 68 35 -58 > c4.* 80 1 -70";
    let legs = "a1.* a2.* a3.* > a4.*; b1.* b2.* b3.* > b4.*; c1.* c2.* c3.* > c4.*";
    check(&Model::new(&[spider]), &[BOTH, NAMES], Model::legs, legs);
}
