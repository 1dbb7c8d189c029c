//! Roots as controllers really give them, and what a player wishes.

use glam::DVec3;

use crate::harness::*;

const SECONDS: f64 = 6.0;

/// The same steps as under a smooth root, give or take one, and hips that go as smoothly and as high.
fn check_like(report: &mut Report, film: &[Frame], smooth: &[Frame], land: &Land) {
    let (film, smooth) = (film.after(1.5), smooth.after(1.5));
    let steps = smooth.touchdowns().len() as f64;
    report.within("steps", film.end().reading(film.touchdowns().len() as f64), steps - 1.0, steps + 1.0);
    let height = |frame: &Frame| frame.hips().y - land.height(frame.hips().z);
    report.at_least("the hips' height (m)", film.least(height), smooth.least(height).value - 0.03);
    report.at_most("the hips' height (m)", film.most(height), smooth.most(height).value + 0.03);
    report.at_most("jolt (m/s²)", film.jolt(), smooth.jolt().value + 0.5 * GRAVITY);
    report.sure_footed_running(film, land);
}

/// The largest change of the hips' speed along Z in one frame.
fn surge(film: &[Frame]) -> Reading {
    Reading::most(
        film.array_windows().map(|[before, now, after]| {
            now.reading((after.hips().z - 2.0 * now.hips().z + before.hips().z).abs() / TICK)
        }),
    )
}

#[test]
fn a_root_that_arrives_in_ticks_walks_as_a_smooth_one() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (speed, rate) in [WALK, RUN].into_iter().flat_map(|speed| [10.0, 20.0, 30.0, 50.0].map(|rate| (speed, rate))) {
        let smooth = Walker::new("smooth").film(SECONDS, &land, along(&land, speed));
        let ticking = |time: f64| along(&land, speed)((time * rate + 1e-6).floor() / rate);
        let film = Walker::new(format!("{speed} m/s at {rate} Hz")).film(SECONDS, &land, ticking);
        check_like(&mut report, &film, &smooth, &land);
        report.at_most("change of speed in a frame (m/s)", surge(film.after(1.5)), 0.2 * speed);
    }
}

#[test]
fn a_root_that_stutters_walks_as_a_smooth_one() {
    let (land, mut report, mut random) = (Land::flat(), Report::default(), Random(14));
    for speed in [WALK, RUN] {
        let smooth = Walker::new("smooth").film(SECONDS, &land, along(&land, speed));
        let late = |time: f64| along(&land, speed)(time - random.between(0.0, TICK));
        let film = Walker::new(format!("{speed} m/s, up to a frame late")).film(SECONDS, &land, late);
        check_like(&mut report, &film, &smooth, &land);
        report.at_most("change of speed in a frame (m/s)", surge(film.after(1.5)), 0.2 * speed);
    }
}

#[test]
fn a_root_that_floats_or_rides_over_the_ground_walks_as_one_on_it() {
    let mut report = Report::default();
    type Height = fn(f64) -> f64;
    let heights: [(&str, Height); 3] =
        [("on a spring", |time| 0.1 + 0.08 * (9.0 * time).sin()), ("0.3 m up", |_| 0.3), ("0.6 m up", |_| 0.58)];
    for (land, name) in [(Land::flat(), "level"), (Land::slope(15.0), "uphill"), (Land::slope(-15.0), "downhill")] {
        let smooth = Walker::new("smooth").film(SECONDS, &land, along(&land, WALK));
        for (case, height) in heights {
            let film = Walker::new(format!("{name}, {case}")).film(SECONDS, &land, |time| {
                let z = travelled(time, WALK);
                Cue::at([0.0, land.height(z) + height(time), z], 0.0).with(|input| input.grounded(true))
            });
            check_like(&mut report, &film, &smooth, &land);
        }
    }
}

#[test]
fn a_wish_starts_the_first_step_and_the_lean_sooner() {
    let land = Land::flat();
    // An agent that gains 2 m/s in each second, from 1 s on.
    let start = |is_told: bool| {
        Walker::new(format!("told: {is_told}")).film(2.0, &land, |time| {
            let cue = Cue::at(DVec3::Z * (time - 1.0).max(0.0).powi(2), 0.0);
            let wish = [0.0, 0.0, if time < 1.0 { 0.0 } else { 4.0 }];
            if is_told { cue.with(|input| input.wished_velocity(wish)) } else { cue }
        })
    };
    let [untold, told] = [false, true].map(start);
    let lifts = |film: &[Frame]| film.iter().find(|frame| frame.planted != [true; 2]).unwrap().time;
    let lean = |film: &[Frame]| (film.when(1.25).at("head") - film.when(1.25).hips()).z;
    assert!(lifts(&told) <= lifts(&untold), "it lifts at {} s, not by {}", lifts(&told), lifts(&untold));
    assert!(lean(&told) > lean(&untold) + 0.02, "it leans {} m, against {}", lean(&told), lean(&untold));
    Report::default().sure_footed_running(&told, &land);
}

#[test]
fn the_head_leads_toward_a_wished_facing() {
    let land = Land::flat();
    let turn = |is_told: bool| {
        let film = Walker::new(format!("told: {is_told}")).film(1.4, &land, |time| {
            let cue = Cue::at(DVec3::ZERO, 90.0 * (time - 1.0).max(0.0));
            let wish = if time < 1.0 { [0.0, 0.0, 1.0] } else { [1.0, 0.0, 0.0] };
            if is_told { cue.with(|input| input.wished_facing(wish)) } else { cue }
        });
        film.end().yaw("head")
    };
    assert!(turn(true) > turn(false) + 10.0, "{} degrees, against {}", turn(true), turn(false));
}

#[test]
fn a_wish_that_the_root_does_not_follow_is_given_up() {
    let (land, mut report) = (Land::flat(), Report::default());
    let film = Walker::new("held back").film(5.0, &land, |time| {
        let wish = [0.0, 0.0, if time < 1.0 { 0.0 } else { 5.0 }];
        Cue::at(DVec3::ZERO, 0.0).with(|input| input.wished_velocity(wish))
    });
    report.no_footsteps(film.after(2.5));
    report.standing(film.after(2.5), &land);
    let lean = |frame: &Frame| (frame.at("head") - frame.hips()).z;
    report.at_most("lean (m)", film.after(2.5).most(|frame| (lean(frame) - lean(&film[0])).abs()), 0.01);
}
