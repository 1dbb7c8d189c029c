//! Moves that a game's controller makes and no body could.

use glam::DVec3;
use surefoot::WorldTransform;
use surefoot::ground::{Group, SurfaceId};
use surefoot::settings::FeetMode;

use crate::harness::*;

/// Standing hips are 0.93 m over the root.
fn hips_over_root(frame: &Frame) -> f64 {
    frame.hips().y - frame.position().y
}

/// The gait lab's limits under a player's hands: how far the hips may dip, the ankles part and a sole sink, in metres,
/// and the hips' jolt at 30 Hz, in g.
const DIP: f64 = 0.24;
const SPREAD: f64 = 1.2;
const JOLT: f64 = 6.0;
const PLAY_SINK: f64 = 0.02;

fn check_posture(report: &mut Report, film: &[Frame], solid: &dyn Solid) {
    let stride = (1.0 / (30.0 * (film[1].time - film[0].time))).round() as usize;
    let at_30_hz: Vec<_> = film.iter().step_by(stride).cloned().collect();
    report.at_most("jolt (m/s²)", at_30_hz.jolt(), JOLT * GRAVITY);
    report.at_most("spread (m)", film.most(|frame| frame.ankle(0).distance(frame.ankle(1))), SPREAD);
    report.at_most("sink (m)", film.most(|frame| -frame.lowest(solid)), PLAY_SINK);
}

#[test]
fn instant_starts_turns_and_reversals_do_not_bring_it_to_its_knees() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (speed, turn) in [1.5, 4.0, 7.0].into_iter().flat_map(|speed| [0.0, 90.0, 180.0].map(|turn| (speed, turn))) {
        for (turns_at, rate) in [(2.0, 60.0), (2.2, 60.0), (2.4, 240.0)] {
            let mut walker = Walker::new(format!("{speed} m/s, {turn} degrees at {turns_at} s, {rate} Hz"));
            walker.tick = 1.0 / rate;
            let film = walker.film(4.5, &land, |time| {
                let (first, second) = (time.clamp(0.5, turns_at) - 0.5, time.clamp(turns_at, 3.2) - turns_at);
                Cue::at((DVec3::Z * first + heading(turn) * second) * speed, if second > 0.0 { turn } else { 0.0 })
            });
            report.at_least("the hips' height (m)", film.least(hips_over_root), 0.93 - DIP);
            check_posture(&mut report, &film, &land);
            report.standing(film.after(4.45), &land);
        }
    }
}

#[test]
fn a_sprint_over_stairs_keeps_the_body_out_of_them() {
    let mut report = Report::default();
    for (speed, rise) in [5.0, 7.0].into_iter().flat_map(|speed| [0.18, -0.18].map(|rise| (speed, rise))) {
        let (land, mut walker) = (Land::stairs(rise), Walker::new(format!("{speed} m/s, rise {rise}")));
        let film = walker.film(3.5, &land, |time| {
            land.stand(0.0, travelled(time, speed) - 6.0, 0.0).with(|input| input.grounded(true))
        });
        // The root is up to half a riser above the line of the flight.
        report.at_least("the hips' height (m)", film.least(hips_over_root), 0.93 - DIP - 0.09);
        check_posture(&mut report, &film, &land);
    }
}

#[test]
fn the_feet_go_with_a_root_that_leaves_their_level() {
    let mut report = Report::default();
    let crate_top = Land::ledge(0.0, 0.8);
    let mantle = |time: f64| Cue::at(if time < 1.0 { [0.0, 0.0, -0.25] } else { [0.0, 0.8, 0.25] }, 0.0);
    let film = Walker::new("snapped on to a crate").film(3.5, &crate_top, mantle);
    report.standing(film.after(3.0), &crate_top);
    report.at_least("the hips' height (m)", film.after(3.0).least(hips_over_root), 0.9);

    let ladder = |time: f64| Cue::at([0.0, (time - 1.0).clamp(0.0, 2.0), 0.0], 0.0).with(|input| input.grounded(true));
    let film = Walker::new("up a ladder").film(4.0, &Land::flat(), ladder);
    report.at_least("the hips' height (m)", film.least(hips_over_root), 0.4);
    report.at_least("the hips' height at the top (m)", film.after(3.5).least(hips_over_root), 0.9);
}

#[test]
fn no_foot_goes_into_a_wall_that_stops_the_root_dead() {
    let (mut level, mut report) = (Group::new(), Report::default());
    level.add_fixed(Land::flat().placed(WorldTransform::IDENTITY));
    level.add_fixed(Land::ledge(0.0, 3.0).placed(WorldTransform::IDENTITY));
    for (speed, start) in [1.5, 4.0].into_iter().flat_map(|speed| [3.0, 3.2, 3.4, 3.6].map(|start| (speed, start))) {
        let mut walker = Walker::new(format!("{speed} m/s from {start} m away"));
        let film = walker.film(4.5, &level, |time| Cue::at(DVec3::Z * (travelled(time, speed) - start).min(-0.3), 0.0));
        let farthest =
            film.most_of_legs(|frame, leg| frame.soles[leg].iter().map(|point| point.z).fold(f64::MIN, f64::max));
        report.at_most("a sole's depth in the wall (m)", farthest, 0.01);
    }
}

#[test]
fn a_foot_on_a_belt_does_not_make_a_still_character_walk() {
    let (mut level, belt, mut report) = (Group::new(), SurfaceId(3), Report::default());
    level.add_fixed(Land::ledge(0.04, -5.0).placed(WorldTransform::IDENTITY));
    level
        .add_surface(
            belt,
            Land::new(&[[0.04, -5.0], [0.04, 0.0]]).placed(WorldTransform::IDENTITY),
            WorldTransform::IDENTITY,
        )
        .unwrap();
    let (mut walker, mut film) = (Walker::new("left foot on the belt"), Vec::new());
    while walker.next_time() < 3.0 {
        level.set_transform(belt, WorldTransform::at([walker.next_time(), 0.0, 0.0])).unwrap();
        film.push(walker.step(&level, |_| Cue::at([0.0; 3], -90.0)));
    }
    let on_belt = film.touchdowns().iter().filter(|(_, step)| step.surface == Some(belt)).count();
    report.at_least("touchdowns on the belt", film.end().reading(on_belt as f64), 1.0);
    report.at_most("ground speed (m/s)", film.most(|frame| frame.locomotion.ground_speed.into()), 0.01);
}

#[test]
fn a_character_that_starts_in_the_air_is_falling_and_lifts_no_foot() {
    let mut report = Report::default();
    let falling = |time| Cue::at([0.0, 5.0 + thrown(time, 0.0), 0.0], 0.0).with(|input| input.grounded(false));
    let film = Walker::new("spawned 5 m up").film(0.5, &Land::flat(), falling);
    report.always("it is falling", &film, |frame| frame.locomotion.is_falling && frame.planted == [false; 2]);
    report.no_footsteps(&film);
}

#[test]
fn a_change_of_feet_mode_on_a_kerb_settles_at_once_without_a_squat() {
    let (kerb, mut report) = (Land::ledge(0.0, -0.2), Report::default());
    let modes = [FeetMode::Full, FeetMode::Basic, FeetMode::Off];
    for (from, to) in modes.into_iter().flat_map(|from| modes.map(|to| (from, to))) {
        let script = |_| Cue::at([0.0; 3], 90.0);
        let usual = Walker::new("usual").set(&with_feet(to)).film(1.0, &kerb, script);
        let mut walker = Walker::new(format!("{from:?} to {to:?}")).set(&with_feet(from));
        let before = walker.film(0.5, &kerb, script);
        walker.hero.set_settings(with_feet(to)).unwrap();
        let film = walker.film(1.0, &kerb, script);
        report.at_least("the hips' height (m)", film.least(hips_over_root), 0.68);
        // To and from no correction at all, the feet have somewhere else to go.
        if from != FeetMode::Off && to != FeetMode::Off {
            report.at_most("a joint's jump at the change (m)", film[0].reading(film[0].apart(before.end())), 0.04);
        }
        let left_over = (hips_over_root(film.end()) - hips_over_root(usual.end())).abs();
        report.at_most("the hips' distance from their usual height (m)", film.end().reading(left_over), 0.015);
    }
}

#[test]
fn the_body_stays_on_its_leash_and_comes_home() {
    let farthest = |leash: f32| {
        let (mut walker, land, mut offsets) = (Walker::new(format!("leash {leash}")), Land::flat(), Vec::new());
        while walker.next_time() < 4.0 {
            walker.step(&land, |time| {
                let along = 1.0 - (time.clamp(0.5, 2.5) - 1.5).abs();
                Cue::at(DVec3::Z * along * 5.0, 0.0).with(|input| input.leash(leash))
            });
            offsets.push(glam::Vec3::from(walker.hero.body_offset().translation).length());
        }
        assert!(offsets.last().is_some_and(|&offset| offset < 0.01), "it ends {:?} m off", offsets.last());
        offsets.into_iter().fold(0.0, f32::max)
    };
    let (full, half, none) = (farthest(1.0), farthest(0.5), farthest(0.0));
    assert!((0.1..0.23).contains(&full) && half < 0.12 && none < 0.01, "{full}, {half} and {none} m");
}
