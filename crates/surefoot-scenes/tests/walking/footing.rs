//! What is stood on, and what is not.

use glam::DVec3;
use surefoot::WorldTransform;
use surefoot::ground::{Group, TriangleMesh};

use crate::harness::*;

#[test]
fn a_foot_over_a_ledge_makes_no_lasting_crouch_and_no_twitch() {
    let (flat, mut report) = (Land::flat(), Report::default());
    // It walks along the brink and stops, with its right foot over the drop.
    let script = |z: f64| move |time| Cue::at([travelled_until(time, 1.0, 1.5), 0.0, z], 90.0);
    for (drop, z) in [0.45, 3.0].into_iter().flat_map(|drop| [-0.06, -0.01].map(|z| (drop, z))) {
        let (land, mut walker) = (Land::ledge(0.0, -drop), Walker::new(format!("drop of {drop} m, root at {z} m")));
        let (film, usual) = (walker.film(6.0, &land, script(z)), Walker::new("flat").film(6.0, &flat, script(z)));
        let (settled, usual) = (film.after(3.5), usual.after(3.5));
        report.at_most("crouch (m)", settled.most_against(usual, |own, flat| flat.hips().y - own.hips().y), 0.02);
        report.at_most("a joint's move in a frame (m)", settled.most_change(Frame::apart), 0.001);
        report.no_footsteps(settled);
        report.no_sinking(&film, &land);
        report.always("it is not falling", &film, |frame| !frame.locomotion.is_falling);
    }
}

/// Calls `check` with what follows each of many frames in which every probe misses, and with the usual film.
fn with_each_frame_missed(land: &Land, speed: f64, mut check: impl FnMut(&[Frame], &[Frame])) {
    let (script, mut walker) = (along(land, speed), Walker::new("usual"));
    walker.film(2.5, land, script);
    let usual = walker.clone().film(4.5, land, script);
    for start in 0..64 {
        let mut missing = walker.fork(format!("{speed} m/s, probes miss at {:.3} s", walker.next_time()));
        let mut film = vec![missing.step(&Group::new(), script)];
        film.extend(missing.film(film[0].time + 0.6, land, script));
        check(&film, &usual[start..start + film.len()]);
        walker.step(land, script);
    }
}

#[test]
fn probes_that_miss_for_one_frame_do_not_move_a_standing_character() {
    let mut report = Report::default();
    with_each_frame_missed(&Land::slope(20.0), 0.0, |film, usual| {
        report.at_most("a joint's distance from its usual place (m)", film.most_against(usual, Frame::apart), 0.001);
        report.no_footsteps(film);
    });
}

#[test]
fn probes_that_miss_for_one_frame_do_not_trip_a_climb() {
    let (stairs, mut report) = (Land::stairs(0.17), Report::default());
    with_each_frame_missed(&stairs, 0.7, |film, usual| {
        let hips = film.most_against(usual, |own, twin| own.hips().distance(twin.hips()));
        report.at_most("the hips' distance from their usual place (m)", hips, 0.02);
        let usual_sink = usual.most(|frame| -frame.lowest(&stairs)).value.max(0.0);
        report.at_most("added sink (m)", film.most(|frame| -frame.lowest(&stairs) - usual_sink), 0.01);
        report.always("it is not falling", film, |frame| !frame.locomotion.is_falling);
    });
}

#[test]
fn heel_and_toe_both_touch_a_slope_at_any_heading() {
    let mut report = Report::default();
    for (slope, yaw) in [15.0, 30.0, 45.0].into_iter().flat_map(|slope| (0..8).map(move |n| (slope, 45 * n))) {
        let (land, mut walker) = (Land::slope(slope), Walker::new(format!("slope {slope}, yaw {yaw}")));
        let film = walker.film(1.5, &land, |_| Cue::at([0.0; 3], yaw.into()));
        for settled in [&film[..1], film.after(1.4)] {
            report.standing(settled, &land);
            report.at_most("gap under a heel (m)", settled.most_of_legs(|f, leg| f.heel_and_toe(leg, &land).0), 0.01);
            report.at_most("gap under the toes (m)", settled.most_of_legs(|f, leg| f.heel_and_toe(leg, &land).1), 0.01);
        }
        let bank = film.most_of_legs(|frame, leg| frame.axis(ANKLES[leg], glam::Vec3::X).y.asin().abs().to_degrees());
        report.at_most("a foot's bank (degrees)", bank, 32.5);
    }
}

#[test]
fn slopes_are_walked_up_down_and_across() {
    let mut report = Report::default();
    for (slope, yaw) in [15.0, 30.0].into_iter().flat_map(|slope| [0.0, 90.0, 135.0, 180.0].map(|yaw| (slope, yaw))) {
        let (land, mut walker) = (Land::slope(slope), Walker::new(format!("slope {slope}, yaw {yaw}")));
        let film = walker.film(4.0, &land, |time| {
            let at = heading(yaw) * travelled(time, 1.0);
            land.stand(at.x, at.z, yaw)
        });
        report.sure_footed(&film, &land);
    }
}

#[test]
fn a_face_of_eighty_degrees_is_not_stood_on() {
    let (land, mut report) =
        (Land::new(&[[2.0, 0.0], [2.0 + 3.0 / 80_f64.to_radians().tan(), 3.0]]), Report::default());
    for (short, yaw) in [(0.25, 0.0), (0.12, 0.0), (0.12, 90.0), (0.06, 90.0), (0.05, 180.0)] {
        let mut walker = Walker::new(format!("stops {short} m short, yaw {yaw}"));
        let film = walker.film(6.0, &land, |time| Cue::at([0.0, 0.0, travelled_until(time, 1.0, 2.0) - short], yaw));
        let height = film.most_of_legs(|frame, leg| {
            if frame.planted[leg] { frame.soles[leg].iter().map(|point| point.y).fold(f64::MAX, f64::min) } else { 0.0 }
        });
        report.at_most("a planted foot's height over the floor (m)", height, 0.01);
        report.standing(film.after(3.8), &land);
        report.no_footsteps(film.after(3.8));
    }
}

#[test]
fn a_slab_over_a_small_creature_is_not_stood_on() {
    let (flat, mut level, mut report) = (Land::flat(), Group::new(), Report::default());
    let corners = [[-2.0, 0.5], [2.0, 0.5], [2.0, 9.0], [-2.0, 9.0]].map(|[x, z]| [x, 0.45, z]);
    level.add_fixed(flat.placed(WorldTransform::IDENTITY));
    level.add_fixed(TriangleMesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap());
    for start in [0.0, 1.0] {
        let mut walker = Walker::new(format!("36 cm tall, from z {start}"));
        walker.scale = 0.2;
        let script = |time| Cue::at(DVec3::Z * (start + travelled(time, 0.6)), 0.0);
        let (usual, film) = (walker.clone().film(3.0, &flat, script), walker.film(3.0, &level, script));
        report.at_most("a joint's distance from the open walk's (m)", film.most_against(&usual, Frame::apart), 1e-4);
    }
}

/// Each landing is on the top of `land`, with most of the sole.
fn check_landings(report: &mut Report, film: &[Frame], land: &Land) {
    let supported = film.touchdowns().into_iter().map(|(frame, step)| {
        let sole = &frame.soles[step.leg];
        let middle = sole.iter().sum::<DVec3>() / sole.len() as f64;
        let points = sole.iter().map(|point| point.lerp(middle, 0.2));
        frame.reading(points.filter(|point| land.height(point.z) == 0.0).count() as f64 / sole.len() as f64)
    });
    report.at_least("share of a sole that has ground", Reading::least(supported), 0.5);
    report.at_least("the hips' height (m)", film.least(|frame| frame.hips().y), 0.8);
    report.no_sinking(film, land);
}

#[test]
fn feet_land_on_a_beam_and_along_a_ledge() {
    let mut report = Report::default();
    let beam = Land::new(&[[-0.05, -2.0], [-0.05, 0.0], [0.05, 0.0], [0.05, -2.0]]);
    for (land, name) in [(&beam, "beam"), (&Land::ledge(0.03, -2.0), "ledge")] {
        for (speed, has_graph) in [0.6, WALK, RUN].into_iter().flat_map(|speed| [(speed, false), (speed, true)]) {
            let walker = Walker::new(format!("{name} at {speed} m/s, graph: {has_graph}"));
            let mut walker = if has_graph { walker.with_graph(&standard_graph()) } else { walker };
            let film = walker.film(7.0, land, |time| Cue::at([travelled_until(time, speed, 4.0), 0.0, 0.0], 90.0));
            check_landings(&mut report, &film, land);
            report.no_footsteps(film.after(6.0));
        }
    }
}

#[test]
fn feet_land_on_planks_and_not_between_them() {
    let mut report = Report::default();
    for (plank, gap) in [(0.3, 0.1), (0.25, 0.2), (0.4, 0.3)] {
        let hole = |z: f64| [[z, 0.0], [z, -2.0], [z + gap, -2.0], [z + gap, 0.0]];
        let land = Land::new(&(0..50).flat_map(|n| hole(0.5 + f64::from(n) * (plank + gap))).collect::<Vec<_>>());
        for speed in [0.8, WALK, RUN] {
            let film =
                Walker::new(format!("planks of {plank} m, {gap} m apart, at {speed} m/s")).film(5.0, &land, |time| {
                    Cue::at(DVec3::Z * travelled(time, speed), 0.0).with(|input| input.grounded(true))
                });
            check_landings(&mut report, &film, &land);
        }
    }
}
