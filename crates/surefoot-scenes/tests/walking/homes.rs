//! The place that each foot starts from and returns to, and the hips above them.

use glam::{DVec3, Quat, Vec3};
use surefoot::{Pose, Transform, WorldTransform};

use crate::harness::*;

#[test]
fn feet_start_from_the_standing_pose_and_keep_their_places_in_the_world_as_the_root_sways() {
    let (land, mut report) = (Land::flat(), Report::default());
    let start = DVec3::new(7.0, 0.0, -3.0);
    let rest = Walker::new("rest").frame(WorldTransform::from_yaw(start.into(), 40_f32.to_radians()));
    let film = Walker::new("swaying").film(12.0, &land, |time| {
        Cue::at(start + heading(70.0) * 0.04 * (0.5 * time).sin(), 40.0 + 8.0 * (0.6 * time).sin())
    });
    let from = |home: &Frame| film.most_of_legs(|frame, leg| frame.ankle(leg).distance(home.ankle(leg)));
    report.at_most("an ankle's distance from its place at rest (m)", from(&rest), 0.02);
    report.at_most("an ankle's drift (m)", from(&film[0]), 1e-4);
    report.no_footsteps(&film);
}

/// The idle, with one leg put forward and the other back.
fn staggered(_: f64, pose: &mut Pose) {
    playing("Idle")(0.0, pose);
    let mut change = |name: &str, angle: f32, drop: f32| {
        let joint = pose.skeleton().find(name).unwrap();
        let local = pose.local(joint);
        let rotation = (Quat::from_rotation_x(angle) * Quat::from_array(local.rotation)).into();
        let translation = (Vec3::from(local.translation) - Vec3::Y * drop).into();
        pose.set_local(joint, Transform { rotation, translation, ..local });
    };
    for (leg, angle) in [(0, -0.25), (1, 0.25)] {
        change(HIPS[leg], angle, 0.0);
        change(ANKLES[leg], -angle, 0.0);
    }
    change("pelvis", 0.0, 0.85 * (1.0 - 0.25_f32.cos()));
}

#[test]
fn under_a_pose_each_foot_comes_home_to_its_place_in_that_pose() {
    let (land, mut report) = (Land::flat(), Report::default());
    let mut model = Walker::new("the pose");
    staggered(0.0, &mut model.pose);
    let script =
        |time: f64| land.stand(0.0, travelled_until(time - 0.5, 1.0, 3.0), 0.0).with(|input| input.stepping(true));
    let (film, home) =
        (Walker::new("staggered").over(staggered).film(7.0, &land, script), model.frame(script(7.0).root));
    assert!(home.ankle(0).z - home.ankle(1).z > 0.35);
    let astray = film.after(6.0).most_of_legs(|frame, leg| frame.ankle(leg).distance(home.ankle(leg)));
    report.at_most("an ankle's distance from its place in the pose (m)", astray, 0.08);
    report.at_least("touchdowns", film.end().reading(film.touchdowns().len() as f64), 5.0);
    report.sure_footed(&film, &land);
}

#[test]
fn the_legs_step_under_a_clip_that_goes_on_above_them() {
    let (land, mut report) = (Land::flat(), Report::default());
    let script = |time: f64| along(&land, 1.0)(time).with(|input| input.stepping(true));
    let mut walker = Walker::new("looking about").over(playing("Idle_Look"));
    let plain =
        walker.fork("the clip").film(8.0, &land, |time| script(time).with(|input| input.weight(0.0).stepping(false)));
    let film = walker.film(8.0, &land, script);
    report.at_least("range of the head's yaw (degrees)", plain.range(|frame| frame.yaw("head")), 20.0);
    let strayed = film.most_against(&plain, |own, twin| own.axis("head", Vec3::Z).distance(twin.axis("head", Vec3::Z)));
    report.at_most("the head's turn from the clip's (rad)", strayed, 0.002);
    report.at_least("touchdowns", film.end().reading(film.touchdowns().len() as f64), 10.0);
    report.sure_footed(&film, &land);
}

#[test]
fn standing_hips_are_as_high_as_the_lower_leg_allows() {
    let mut report = Report::default();
    for (case, land) in [("level", Land::flat()), ("kerb", Land::ledge(0.0, -0.2)), ("hillside", Land::slope(25.0))] {
        let film = Walker::new(case).film(2.0, &land, |_| Cue::at([0.0; 3], 90.0));
        let reach = |frame: &Frame| LEGS.map(|leg| frame.at(HIPS[leg]).distance(frame.ankle(leg)) / 0.85);
        report.at_least("the straighter leg's reach", film.least(|frame| reach(frame)[0].max(reach(frame)[1])), 0.98);
        report.standing(&film, &land);
    }
}

#[test]
fn a_controller_that_bumps_over_level_ground_does_not_shake_the_hips() {
    let (land, mut report) = (Land::flat(), Report::default());
    let usual = Walker::new("smooth").film(5.0, &land, along(&land, WALK));
    let film = Walker::new("bumps of 4 cm").film(5.0, &land, |time| {
        let bump = if time > 1.0 && time % 0.4 < 0.1 { 0.04 } else { 0.0 };
        Cue::at([0.0, bump, travelled(time, WALK)], 0.0)
    });
    let moved = film.most_against(&usual, |own, twin| (own.hips().y - twin.hips().y).abs());
    report.at_most("the hips' distance from their usual height (m)", moved, 0.005);
    report.sure_footed(&film, &land);
}
