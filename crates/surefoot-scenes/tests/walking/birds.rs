//! Wings, and a level trunk on two legs.

use glam::{Quat, Vec3, vec3};

use crate::harness::*;

pub const FOLD: &str = "body.wing_fold";
const TIPS: [&str; 2] = ["wing_4_l", "wing_4_r"];
/// Metres from the middle of the body to a spread wing's tip.
const SPAN: f64 = 1.7;

fn winged() -> Model {
    let mut draft = Draft::new();
    for (side, sign) in [("l", 1.0), ("r", -1.0)] {
        let mut parent = "spine_03".to_owned();
        for (number, out) in (1..).zip([0.1, 0.5, 1.1, SPAN as f32]) {
            let name = format!("wing_{number}_{side}");
            draft.add(&name, Some(&parent), vec3(out * sign, 1.4, -0.12));
            parent = name;
        }
    }
    draft.skinned = false;
    draft.build().unwrap()
}

fn spread(frame: &Frame, side: usize) -> f64 {
    (frame.at(TIPS[side]).x - frame.hips().x) * [1.0, -1.0][side]
}

#[test]
fn wings_are_folded_on_the_ground_and_open_in_the_air() {
    let (mut report, land) = (Report::default(), Land::flat());
    let script = |time| Cue::at([0.0, thrown(time - 3.0, 5.0).max(0.0), travelled(time, WALK)], 0.0);
    let film = Walker::of(winged(), "a walk and a jump").film(6.0, &land, script);
    for walking in [film.between(0.0, 2.9), film.after(5.0)] {
        report.at_most("spread (m)", walking.most_of_legs(spread), 0.35 * SPAN);
        report.at_most(
            "a tip's way past the midline (m)",
            walking.most_of_legs(|frame, side| -spread(frame, side)),
            0.0,
        );
        report.at_least("a tip's trail (m)", walking.least(|frame| frame.hips().z - frame.at(TIPS[0]).z), 0.7 * SPAN);
    }
    report.at_least("spread in the air (m)", film.between(3.5, 3.9).least(|frame| spread(frame, 1)), 0.95 * SPAN);
    report.at_most("move of a joint in a frame (m)", film.most_change(Frame::unlike), 0.45);
}

#[test]
fn wings_can_be_left_spread_and_are_never_minor_joints() {
    let (mut report, land, model) = (Report::default(), Land::flat(), winged());
    assert!(model.rig.major_joints().joints().contains(&model.rig.skeleton().find(TIPS[0]).unwrap()));
    let mut walker = Walker::of(model, "unfolded").set(&tuned(&[(FOLD, 0.0)]));
    let film = walker.film(2.0, &land, along(&land, WALK));
    report.at_least("spread (m)", film.least(|frame| spread(frame, 0)), 0.95 * SPAN);
}

#[test]
fn a_level_trunk_on_two_legs_lies_along_a_slope_and_an_upright_one_does_not() {
    let mut draft = Draft::new();
    draft.reshape("spine_01", Quat::from_rotation_x(1.4), Vec3::ONE);
    let mut report = Report::default();
    for (model, name, (least, most)) in
        [(draft.build().unwrap(), "level", (0.5, 0.9)), (Model::mannequin(), "upright", (-0.2, 0.05))]
    {
        let filmed = |degrees: f64| {
            let land = Land::slope(degrees);
            Walker::of(model.clone(), format!("{name} on {degrees}")).film(5.0, &land, along(&land, 1.0))
        };
        let pitch = |frame: &Frame| frame.axis("pelvis", Vec3::Z).y.asin().to_degrees();
        let on_the_level = pitch(filmed(0.0).end());
        for degrees in [-25.0, 25.0] {
            let (film, share) = (filmed(degrees), |frame: &Frame| (pitch(frame) - on_the_level) / degrees);
            report.at_least("share of the slope", film.after(3.0).least(share), least);
            report.at_most("share of the slope", film.after(3.0).most(share), most);
            report.sure_footed(&film, &Land::slope(degrees));
        }
    }
}
