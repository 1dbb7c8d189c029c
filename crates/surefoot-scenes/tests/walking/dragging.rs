//! Tails and long arms stay out of the ground.

use glam::{Quat, Vec3};

use crate::harness::*;

const TAIL: [&str; 6] = ["tail_1", "tail_2", "tail_3", "tail_4", "tail_5", "tail_6"];

fn check(draft: &Draft, joints: &[&str]) {
    let (mut report, model) = (Report::default(), draft.build().unwrap());
    let lands = [
        ("flat", Land::flat()),
        ("up", Land::stairs(0.17)),
        ("down", Land::stairs(-0.17)),
        ("slope", Land::slope(-25.0)),
    ];
    for ((name, land), crouch) in lands.iter().flat_map(|land| [(land, 0.0), (land, 1.0)]) {
        let script = |time| land.stand(0.0, travelled_until(time, 0.8, 4.0), 0.0).with(|input| input.crouch(crouch));
        let film = Walker::of(model.clone(), format!("{name}, crouch {crouch}")).film(6.0, land, script);
        for joint in joints {
            report.at_least(joint, film.least(|frame| frame.at(joint).y - land.height(frame.at(joint).z)), -0.01);
            report.at_most("its move (m)", film.most_change(|one, next| one.at(joint).distance(next.at(joint))), 0.08);
        }
    }
}

#[test]
fn a_long_low_tail_lies_over_stairs_and_slopes() {
    let mut draft = Draft::new();
    let (mut parent, hips) = ("pelvis", draft.position("pelvis"));
    for (index, name) in TAIL.into_iter().enumerate() {
        draft.add(name, Some(parent), hips + Vec3::new(0.0, -0.15, -0.2) * index as f32 - Vec3::Z * 0.1);
        parent = name;
    }
    draft.settings.set("rig.tails", [TAIL]).unwrap();
    check(&draft, &TAIL);
}

#[test]
fn an_ape_keeps_its_hands_out_of_the_ground() {
    let mut draft = Draft::new();
    for arm in ["upper_arm_l", "upper_arm_r"] {
        draft.reshape(arm, Quat::IDENTITY, Vec3::splat(2.1));
    }
    check(&draft, &["hand_l", "hand_r"]);
}
