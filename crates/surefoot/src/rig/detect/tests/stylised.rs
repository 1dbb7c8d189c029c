//! Cartoon people, and animals in poses that resemble something else.

use super::disguise::{ANY_CLUES, BOTH, Disguise, NAMES, SKIN, check};
use super::model::{ARMS, Model, PLAIN_LEGS, TRUNK};

#[test]
fn legs_may_start_from_one_point() {
    let legs = "hips: thigh.* 0 93 0 > shin.* 9 51 1 > =foot.* 9 8 -2 > toe.* 9 2 11";
    check(&Model::new(&[TRUNK, ARMS, legs]), ANY_CLUES, Model::legs, PLAIN_LEGS);
}

#[test]
fn very_short_legs_are_known_by_the_skin_that_stands_on_them() {
    let trunk = ": ~root 0 0 0 > hips 0 30 0 > chest 0 90 0 > head 0 150 0 > hat 0 330 0";
    for (legs, expected) in [
        ("hips: thigh.* 45 28 0 > shin.* 45 17 1 > =foot.* 45 6 0", "thigh.* shin.* > foot.*"),
        ("hips: =leg.* 45 28 0", "leg.* > leg.*"),
        // A sole that is longer than its shin keeps the knee stiff.
        ("hips: thigh.* 45 28 0 > =shin.* 45 15 0 > ~shin_end.* 45 0 0", "thigh.* > thigh.*"),
    ] {
        let model = Model::new(&[trunk, legs]);
        for clues in [BOTH, SKIN] {
            let found = Disguise::none().read(&model, clues).unwrap_or_else(|error| panic!("{legs}: {error}"));
            assert_eq!((model.legs(&found), found.up), (expected.into(), [0.0, 1.0, 0.0]), "with {clues:?}");
        }
    }
}

#[test]
fn feet_that_float_stride_under_the_trunk() {
    for feet in ["root: =foot.* 12 6 0", "hips: =foot.* 12 6 0"] {
        let model = Model::new(&[TRUNK, ARMS, feet]);
        check(&model, &[BOTH, SKIN], Model::legs, "hips > foot.*");
        check(&model, &[BOTH, SKIN], Model::trunk, "root | spine chest | neck | head");
    }
}

const FOUR_LEGS: &str = "arm.* forearm.* > hand.*; thigh.* shin.* > foot.*";

#[test]
fn a_raised_tail_is_not_a_second_body() {
    for middle in ["~middle 0 0 0", "middle 0 45 0"] {
        let cat = format!(
            ": {middle} > hips 0 45 -28 > tail1 0 50 -36 > tail2 0 68 -40 > tail3 0 86 -41
            middle: chest 0 45 28 > neck 0 56 34 > head 0 72 40
            hips: thigh.* 9 42 -28 > shin.* 9 23 -23 > =foot.* 9 4 -28
            chest: arm.* 9 42 28 > forearm.* 9 23 24 > =hand.* 9 4 28"
        );
        check(&Model::new(&[&cat]), &[BOTH, SKIN], Model::legs, FOUR_LEGS);
    }
}

#[test]
fn a_body_with_its_elbows_out_is_not_stood_on_its_side() {
    let beast = ": ~root 0 0 0 > middle 0 24 0 > hips 0 25 -19 > tail1 0 25 -35 > tail2 0 27 -50
        middle: chest 0 24 20 > neck 0 27 34 > head 0 29 45
        hips: thigh.* 18 24 -19 > shin.* 31 24 -19 > =foot.* 31 2 -19
        chest: arm.* 18 24 20 > forearm.* 31 24 20 > =hand.* 31 2 20";
    check(&Model::new(&[beast]), &[BOTH], Model::legs, FOUR_LEGS);
}

#[test]
fn a_splayed_leg_ends_where_its_toes_fork() {
    let toes = |foot: &str, x: i32, z: i32| {
        let toe = |(index, ahead): (usize, i32)| {
            format!(
                "{foot}.*: {foot}{index}.* {x} 1 {} > ~{foot}{index}_end.* {} 1 {}\n",
                z + ahead,
                x + 6,
                z + 2 * ahead
            )
        };
        [-4, 1, 6].into_iter().enumerate().map(toe).collect::<String>()
    };
    let lizard = ": ~root 0 0 0 > hips 0 16 -30 > chest 0 16 30 > head 0 18 60
        hips: thigh.* 10 15 -30 > shin.* 36 20 -30 > foot.* 52 4 -30
        chest: arm.* 10 15 30 > forearm.* 32 20 30 > hand.* 46 4 30";
    check(
        &Model::new(&[lizard, &toes("foot", 58, -30), &toes("hand", 52, 30)]),
        &[BOTH, NAMES],
        Model::legs,
        FOUR_LEGS,
    );
}
