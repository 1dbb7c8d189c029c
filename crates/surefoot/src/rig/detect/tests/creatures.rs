//! Bodies that are not a person's.

use super::disguise::{ANY_CLUES, BOTH, Disguise, NAMES, SKIN, check};
use super::model::Model;
use crate::rig::RigError;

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
    check(&model, ANY_CLUES, Model::arms, "");
}

#[test]
fn a_level_body_on_two_legs_does_not_swing_its_arms() {
    let model = Model::new(&[BEAST, "chest: arm.* 8 58 26 > forearm.* 10 46 24 > hand.* 10 40 34"]);
    check(&model, ANY_CLUES, Model::legs, "thigh.* shin.* hock.* > paw.* > toe.*");
    check(&model, ANY_CLUES, Model::arms, "");
}

#[test]
fn forelegs_that_cannot_walk_are_refused_and_not_left_dragging() {
    let model = Model::new(&[BEAST, "chest: arm.* 9 50 28 > =forearm.* 9 26 23"]);
    for clues in [BOTH, SKIN] {
        let outcome = Disguise::none().read(&model, clues);
        assert!(matches!(outcome, Err(RigError::UnusableLeg { .. })), "{outcome:?}");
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
