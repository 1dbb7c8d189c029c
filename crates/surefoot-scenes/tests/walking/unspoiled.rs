//! `Character::correct` leaves alone what needs no mending.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use surefoot::Pose;
use surefoot::settings::FeetMode;

use crate::harness::*;

/// The film of `host` as it is, and as it is corrected.
fn both(
    case: &str,
    host: impl Fn(f64, &mut Pose) + Clone + Send + Sync + 'static,
    land: &Land,
    script: impl Fn(f64) -> Cue,
) -> [Vec<Frame>; 2] {
    let walker = Walker::new(case).over(host);
    [walker.clone().set(&with_feet(FeetMode::Off)), walker].map(|mut walker| walker.film(5.0, land, &script))
}

/// A host that plays what the gait did with the same script.
fn recorded(script: impl Fn(f64) -> Cue) -> impl Fn(f64, &mut Pose) + Clone + Send + Sync + 'static {
    let film = Arc::new(Walker::new("model").film(5.0, &Land::flat(), script));
    move |time, pose| *pose = film.when(time).pose.clone()
}

fn turn(pose: &mut Pose, name: &str, by: Quat) {
    let joint = pose.skeleton().find(name).unwrap();
    let mut local = pose.local(joint);
    local.rotation = (by * Quat::from_array(local.rotation)).into();
    pose.set_local(joint, local);
}

fn shift(pose: &mut Pose, by: Vec3) {
    let pelvis = Model::mannequin().rig.anatomy().pelvis;
    let mut local = pose.local(pelvis);
    local.translation = (Vec3::from(local.translation) + by).into();
    pose.set_local(pelvis, local);
}

/// Rises smoothly from 0 to 1 and back over `seconds` from `start`.
fn swell(time: f64, start: f64, seconds: f64) -> f32 {
    (PI * ((time - start) / seconds).clamp(0.0, 1.0)).sin().powi(2) as f32
}

/// The right leg's hip, knee and ankle.
fn bend(pose: &mut Pose, angles: [f32; 3]) {
    for (joint, angle) in [HIPS[1], KNEES[1], ANKLES[1]].into_iter().zip(angles) {
        turn(pose, joint, Quat::from_rotation_x(angle));
    }
}

fn kicking(time: f64, pose: &mut Pose) {
    playing("Idle")(0.0, pose);
    // The knee comes up with the sole level, and the leg snaps out from there.
    let (up, out) = (swell(time, 1.0, 1.4), swell(time, 1.45, 0.5));
    bend(pose, [-1.1 * up - 0.8 * out, 2.0 * up - 1.9 * out, -0.9 * up + out]);
}

#[test]
fn with_no_weight_the_pose_comes_out_exactly_as_it_went_in() {
    let (land, mut wished) = (Land::stairs(0.17), Model::mannequin().rig.rest_pose());
    let script = |time: f64| along(&land, WALK)(time).with(|input| input.weight(0.0));
    for frame in Walker::new("no weight").over(playing("Walk_Forward")).film(4.0, &land, script) {
        playing("Walk_Forward")(frame.time, &mut wished);
        assert_eq!(frame.pose, wished, "at {} s", frame.time);
    }
}

#[test]
fn motion_that_is_right_on_level_ground_comes_out_unchanged() {
    let (mut report, land) = (Report::default(), Land::flat());
    let going =
        |bearing: f64, speed: f64| move |time| Cue::at(heading(bearing) * travelled_until(time - 0.5, speed, 2.5), 0.0);
    let scripts: [(&str, &dyn Fn(f64) -> Cue); 7] = [
        ("standing", &going(0.0, 0.0)),
        ("walking", &going(0.0, WALK)),
        ("running", &going(0.0, RUN)),
        ("backing", &going(180.0, 1.0)),
        ("strafing", &going(90.0, 0.8)),
        ("turning", &|time| Cue::at(DVec3::ZERO, 90.0 * travelled_until(time - 0.5, 1.0, 2.0))),
        ("crouching", &|time| Cue::at(DVec3::ZERO, 0.0).with(|input| input.crouch(swell(time, 0.5, 3.0)))),
    ];
    for (case, script) in scripts {
        let [plain, mended] = both(case, recorded(script), &land, script);
        let feet = |own: &Frame, twin: &Frame| {
            LEGS.map(|leg| own.ankle(leg).distance(twin.ankle(leg))).into_iter().fold(0.0, f64::max)
        };
        report.at_most("move of an ankle (m)", mended.most_against(&plain, feet), 0.02);
        let mean = mended.iter().zip(&plain).map(|(own, twin)| feet(own, twin)).sum::<f64>() / plain.len() as f64;
        report.at_most("mean move of an ankle (m)", mended.end().reading(mean), 0.004);
        report.at_most(
            "move of the hips (m)",
            mended.most_against(&plain, |own, twin| own.hips().distance(twin.hips())),
            0.004,
        );
        report.at_most("move of any joint (m)", mended.most_against(&plain, Frame::apart), 0.04);
    }
}

#[test]
fn legs_that_are_all_but_straight_stay_so_on_level_ground() {
    let (mut report, land) = (Report::default(), Land::flat());
    let resting = |_: f64, pose: &mut Pose| *pose = pose.skeleton().rest_pose();
    let [plain, mended] = both("at rest", resting, &land, |_| Cue::at(DVec3::ZERO, 0.0));
    report.at_least("reach", plain.least(|frame| frame.at(HIPS[0]).distance(frame.ankle(0)) / 0.85), 0.999);
    report.at_most("move of any joint (m)", mended.most_against(&plain, Frame::apart), 0.001);
}

#[test]
fn a_kick_keeps_its_path_on_the_level_and_its_height_on_a_slope() {
    let (mut report, flat, slope) = (Report::default(), Land::flat(), Land::slope(-15.0));
    let [plain, mended] = both("level", kicking, &flat, |_| Cue::at(DVec3::ZERO, 0.0));
    report.at_most("move of any joint (m)", mended.most_against(&plain, Frame::apart), 0.025);
    report.no_sinking(&mended, &flat);

    let [plain, mended] = both("slope", kicking, &slope, |_| slope.stand(0.0, 4.0, 0.0));
    let top = plain.most(|frame| frame.ankle(1).y - frame.hips().y).value;
    report.within(
        "height of the kick (m)",
        mended.most(|frame| frame.ankle(1).y - frame.hips().y),
        top - 0.03,
        top + 0.03,
    );
    report.no_sinking(&mended, &slope);
    report.standing(mended.after(4.0), &slope);
}

#[test]
fn a_dance_keeps_its_hops_and_its_pivots() {
    let (mut report, land) = (Report::default(), Land::flat());
    let ball =
        Walker::new("model").over(playing("Idle")).step(&land, |_| Cue::at(DVec3::ZERO, 0.0)).at("toe_l").as_vec3();
    let dancing = move |time: f64, pose: &mut Pose| {
        playing("Idle")(0.0, pose);
        shift(pose, Vec3::Y * 0.2 * swell(time, 0.5, 0.4));
        // It spins on the ball of the left foot, with the right knee up.
        let (knee_up, spin) = (swell(time, 1.5, 3.0).sqrt(), Quat::from_rotation_y(2.0 * swell(time, 2.0, 2.0)));
        bend(pose, [-0.9, 1.7, -0.8].map(|angle| angle * knee_up));
        let pelvis = Model::mannequin().rig.anatomy().pelvis;
        let arm = Vec3::from(pose.model_position(pelvis)) - ball;
        shift(pose, spin * arm - arm);
        turn(pose, &pose.skeleton().joints()[pelvis].name.clone(), spin);
    };
    let [plain, mended] = both("dance", dancing, &land, |_| Cue::at(DVec3::ZERO, 0.0));
    report.at_most("move of any joint (m)", mended.most_against(&plain, Frame::apart), 0.02);
    report.at_most(
        "turn of the pivoting foot",
        mended.most_against(&plain, |own, twin| degrees_between(own.yaw(ANKLES[0]), twin.yaw(ANKLES[0]))),
        1.0,
    );
    report.no_sinking(&mended, &land);
}

#[test]
fn a_jump_lets_go_of_the_ground_and_lands_without_sinking() {
    let mut report = Report::default();
    for (land, speed) in [(Land::flat(), 0.0), (Land::flat(), 3.0), (Land::slope(15.0), 0.0)] {
        let place = |time: f64| 4.0 + travelled(time, speed);
        let leap = |land: &Land, time: f64| {
            Cue::at([0.0, land.height(place(time)) + thrown(time - 2.0, 4.0).max(0.0), place(time)], 0.0)
        };
        let host = recorded(|time| leap(&Land::flat(), time));
        let [plain, mended] = both(&format!("{speed} m/s"), host, &land, |time| leap(&land, time));
        report.always("no foot is planted", mended.between(2.15, 2.7), |frame| frame.planted == [false; 2]);
        report.at_most(
            "change at the top (m)",
            mended.between(2.5, 2.6).most_against(plain.between(2.5, 2.6), Frame::apart),
            0.02,
        );
        report.no_sinking(&mended, &land);
        report.mended(mended.after(3.2), &land);
        let lowest = plain.after(2.7).least(|frame| frame.hips().y).value;
        report.at_least("hips in the landing (m)", mended.after(2.7).least(|frame| frame.hips().y), lowest - 0.06);
    }
}
