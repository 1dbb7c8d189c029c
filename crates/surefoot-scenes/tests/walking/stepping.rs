//! Steps keep up with whatever the root does.

use glam::DVec3;
use surefoot::Settings;
use surefoot::settings::GaitStyle;

use crate::harness::*;

#[test]
fn after_a_teleport_or_a_long_gap_the_feet_are_in_place_at_once() {
    let (land, mut report) = (Land::slope(10.0), Report::default());
    let cases = [("announced", 20.0, true, TICK), ("short and announced", 0.4, true, TICK)];
    let cases = cases.into_iter().chain([("unannounced", 20.0, false, TICK), ("short", 2.0, false, TICK)]);
    for (name, jump, announced, gap) in cases.chain([("5 s without an update", 0.0, false, 5.0)]) {
        for (speed, leaves) in [(0.0, 1.0), (WALK, 1.6), (WALK, 1.9), (RUN, 1.6)] {
            let mut walker = Walker::new(format!("{name}, {speed} m/s, at {leaves} s"));
            walker.film(leaves, &land, along(&land, speed));
            let script = |time| land.stand(0.6 * jump, travelled(time, speed) - 0.8 * jump, 0.0);
            walker.tick = gap;
            let mut film = vec![walker.step(&land, |time| script(time).with(|input| input.reset(announced)))];
            walker.tick = TICK;
            film.extend(walker.film(film[0].time + 1.0, &land, script));

            report.no_footsteps(if speed == 0.0 { &film } else { &film[..1] });
            report.at_most("gap under the lower foot (m)", film[..1].most(|frame| frame.lowest(&land)), 0.005);
            let away = film[..1].most_of_legs(|frame, leg| (frame.ankle(leg) - frame.position()).with_y(0.0).length());
            report.at_most("an ankle's distance from the root's axis (m)", away, 0.15 + 0.25 * speed.min(WALK));
            report.at_most("ground speed (m/s)", film.most(|f| f.locomotion.ground_speed.into()), 1.05 * speed + 0.01);
            report.no_sinking(&film, &land);
        }
    }
}

fn twist(film: &[Frame]) -> Reading {
    film.most_of_legs(|frame, leg| degrees_between(frame.yaw(ANKLES[leg]), frame.yaw("pelvis")))
}

#[test]
fn a_spinning_foot_steps_or_slips_before_it_is_sixty_degrees_from_the_hips() {
    let (land, mut report) = (Land::flat(), Report::default());
    for rate in [90.0, -180.0, 360.0, -720.0, 1080.0] {
        let mut walker = Walker::new(format!("{rate} degrees/s"));
        let film = walker.film(5.0, &land, |time| Cue::at([0.0; 3], rate * time.min(3.0)));
        report.at_most("a foot's turn from the hips (degrees)", twist(&film), 60.0);
        report.no_sinking(&film, &land);
        report.at_least("touchdowns", film.end().reading(film.touchdowns().len() as f64), 4.0);
        let left_over = film.after(4.8).most_of_legs(|f, leg| degrees_between(f.yaw(ANKLES[leg]), 3.0 * rate));
        report.at_most("a settled foot's turn from the root (degrees)", left_over, 25.0);
    }
}

#[test]
fn a_root_that_arrives_ten_times_a_second_twists_no_foot() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (speed, rate) in [(0.0, 90.0), (0.0, 360.0), (0.0, 1080.0), (WALK, 0.0), (WALK, 90.0), (RUN, 0.0)] {
        let film = Walker::new(format!("{speed} m/s, {rate} degrees/s")).film(4.0, &land, |time| {
            let time = (10.0 * time + 1e-6).floor() / 10.0;
            Cue::at(DVec3::Z * travelled(time, speed), rate * time)
        });
        report.at_most("a foot's turn from the hips (degrees)", twist(&film), 60.0);
        report.no_sinking(&film, &land);
        report.within("touchdowns", film.end().reading(film.touchdowns().len() as f64), 4.0, 20.0);
    }
}

#[test]
fn flipping_from_side_to_side_keeps_the_feet_together_and_they_settle() {
    let (land, mut report) = (Land::flat(), Report::default());
    for stop in [3.0, 3.1, 3.15, 3.25] {
        let film = Walker::new(format!("stops at {stop} s")).film(stop + 2.0, &land, |time: f64| {
            Cue::at([3.0 * (0.15 - (time.min(stop) % 0.3 - 0.15).abs()), 0.0, 0.0], 0.0)
        });
        report.at_most("distance between the ankles (m)", film.most(|f| f.ankle(0).distance(f.ankle(1))), 0.9);
        report.no_sinking(&film, &land);
        report.no_footsteps(film.after(stop + 1.0));
        report.standing(film.after(stop + 1.0), &land);
    }
}

/// The least distance between the two shin bones.
fn shin_gap(frame: &Frame) -> f64 {
    let [(knee, ankle), (other_knee, other_ankle)] = LEGS.map(|leg| (frame.at(KNEES[leg]), frame.ankle(leg)));
    let (other, nearest) = (other_ankle - other_knee, |share: f64| knee.lerp(ankle, share) - other_knee);
    let gap = |from: DVec3| from.distance(other * (from.dot(other) / other.length_squared()).clamp(0.0, 1.0));
    (0..=20).map(|cut| gap(nearest(f64::from(cut) / 20.0))).fold(f64::MAX, f64::min)
}

#[test]
fn the_shins_never_pass_through_each_other_at_any_heading() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (speed, way) in [0.5, 1.4, 3.0].into_iter().flat_map(|speed| (0..16).map(move |n| (speed, 22.5 * n as f64))) {
        let mut walker = Walker::new(format!("{speed} m/s toward {way} degrees"));
        let film = walker.film(4.0, &land, |time| Cue::at(heading(way) * travelled_until(time, speed, 2.7), 0.0));
        report.at_least("distance between the shins (m)", film.least(shin_gap), 0.07);
    }
}

#[test]
fn a_minute_at_one_speed_has_no_limp_and_no_hop() {
    let (land, mut report) = (Land::flat(), Report::default());
    for speed in [1.0, 3.5, 8.0] {
        let film = Walker::new(format!("{speed} m/s")).film(60.0, &land, along(&land, speed));
        let (steady, touchdowns) = (film.after(4.0), film.after(4.0).touchdowns());
        let landed = |(frame, step): &(&Frame, surefoot::feet::Footstep)| frame.time - f64::from(step.seconds_ago);
        let steps = touchdowns.array_windows().map(|[from, to]| {
            let top = film.between(from.0.time, to.0.time).most(|frame| frame.hips().y).value;
            (to.0, from.1.leg == to.1.leg, [landed(to) - landed(from), to.1.position[2] - from.1.position[2], top])
        });
        let steps: Vec<_> = steps.collect();
        let hops = Reading::most(steps.iter().map(|(frame, same_leg, _)| frame.reading(f64::from(*same_leg))));
        report.at_most("landings on the same foot as the last", hops, 0.0);
        for (part, what, most) in [(0, "time (s)", 0.01), (1, "length (m)", 0.02), (2, "top of the hips (m)", 0.004)] {
            let readings = || steps.iter().map(|(frame, _, parts)| frame.reading(parts[part]));
            let (high, low) = (Reading::most(readings()), Reading::least(readings()));
            report.at_most(
                &format!("spread of the steps' {what}"),
                Reading { value: high.value - low.value, ..high },
                most,
            );
        }
        report.sure_footed(steady.after(55.0), &land);
    }
}

#[test]
fn a_run_has_a_flight_phase_and_a_walk_has_none() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (speed, least, most) in [(0.5, 0.0, 0.0), (WALK, 0.0, 0.0), (1.8, 0.0, 0.0), (3.0, 0.1, 0.5), (6.0, 0.2, 0.7)] {
        let film = Walker::new(format!("{speed} m/s")).film(5.0, &land, along(&land, speed));
        let (steady, flying) = (film.after(2.0), |frame: &&Frame| frame.lowest(&land) > 0.005);
        let share = steady.iter().filter(flying).count() as f64 / steady.len() as f64;
        report.within("share of the time with both soles off the ground", film.end().reading(share), least, most);
        report.always("it is not falling", &film, |frame| !frame.locomotion.is_falling);
    }
}

#[test]
fn it_starts_and_stops_with_its_feet_settled() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (speed, stop) in [0.4, WALK, RUN].into_iter().flat_map(|speed| [2.0, 2.15, 2.3].map(|stop| (speed, stop))) {
        let mut walker = Walker::new(format!("{speed} m/s, brakes at {stop} s"));
        let film = walker.film(stop + 2.5, &land, |time| Cue::at(DVec3::Z * travelled_until(time, speed, stop), 0.0));
        let settled = film.after(stop + 1.7);
        report.sure_footed(&film, &land);
        report.no_footsteps(settled);
        report.standing(settled, &land);
        report.at_most("distance from home (m)", from_home(settled, &film[0]), 0.09);
    }
}

/// How far a foot is from where it stood, seen from the root, in the frame `home`.
fn from_home(film: &[Frame], home: &Frame) -> Reading {
    film.most_of_legs(|frame, leg| (frame.ankle(leg) - frame.position()).distance(home.ankle(leg) - home.position()))
}

/// Is pushed 10 cm at 1 s, and taken back after `held` seconds.
fn nudged(settings: &Settings, way: f64, held: f64, rate: f64) -> Vec<Frame> {
    let mut walker = Walker::new(format!("nudged toward {way} degrees for {held} s at {rate} Hz")).set(settings);
    walker.tick = rate.recip();
    let push = |time: f64| (time / 0.1).clamp(0.0, 1.0);
    walker.film(4.0, &Land::flat(), |time| {
        Cue::at(heading(way) * 0.1 * (push(time - 1.0) - push(time - 1.1 - held)), 0.0)
    })
}

#[test]
fn a_nudge_that_is_withdrawn_before_the_delay_makes_no_step() {
    let (mut settings, mut report) = (tuned(&[("gait.step_delay", 0.4)]), Report::default());
    settings.gait.style = Some(GaitStyle::Reactive);
    for (way, rate) in [(0.0, 60.0), (90.0, 60.0), (180.0, 30.0), (270.0, 240.0)] {
        report.no_footsteps(&nudged(&settings, way, 0.2, rate));
    }
}

#[test]
fn a_nudge_that_lasts_is_followed_by_each_foot_in_turn_after_the_delay() {
    let (mut settings, mut report) = (tuned(&[("gait.step_delay", 0.4)]), Report::default());
    settings.gait.style = Some(GaitStyle::Reactive);
    for (way, rate) in [(0.0, 60.0), (90.0, 60.0), (180.0, 30.0), (270.0, 240.0)] {
        let film = nudged(&settings, way, 9.0, rate);
        // The feet are 8 cm from home, which is the step distance, at 1.08 s.
        let first = film.iter().find(|frame| !frame.footsteps.is_empty()).unwrap_or(film.end());
        report.within("time of the first lift (s)", first.reading(first.time), 1.42, 1.55);
        report.within("touchdowns", film.end().reading(film.touchdowns().len() as f64), 2.0, 2.0);
        report.always("a foot is planted", &film, |frame| frame.planted.contains(&true));
        report.at_most("distance from home (m)", from_home(film.after(3.5), &film[0]), 0.02);
    }
}

#[test]
fn a_slow_drift_makes_a_step_only_if_it_outlasts_the_delay() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (way, rate, held) in [(0.0, 30.0, 0.0), (90.0, 240.0, 0.0), (0.0, 240.0, 3.0), (90.0, 30.0, 3.0_f64)] {
        let walker = Walker::new(format!("drifts toward {way} degrees and stays {held} s, at {rate} Hz"));
        let mut walker = walker.set(&tuned(&[("gait.step_delay", 1.0)]));
        walker.tick = 1.0 / rate;
        // It is past the step distance from 1.6 s, and is at its farthest at 1.8 s.
        let out = |time: f64| 0.05 * time.clamp(0.0, 1.8);
        let film = walker.film(4.0, &land, |time| Cue::at(heading(way) * (out(time) - out(time - 1.8 - held)), 0.0));
        report.no_footsteps(if held == 0.0 { &film } else { film.between(0.0, 2.2) });
        if held > 0.0 {
            report.within("touchdowns", film.end().reading(film.touchdowns().len() as f64), 2.0, 2.0);
        }
    }
}

#[test]
fn the_reactive_style_is_a_gait_of_its_own() {
    let (land, mut settings, mut report) = (Land::flat(), Settings::default(), Report::default());
    settings.gait.style = Some(GaitStyle::Reactive);
    for (speed, way) in [(0.1, 0.0), (0.5, 0.0), (WALK, 0.0), (0.5, 90.0), (0.5, 180.0)] {
        let mut walker = Walker::new(format!("reactive, {speed} m/s toward {way} degrees")).set(&settings);
        let film = walker.film(6.0, &land, |time| Cue::at(heading(way) * travelled(time, speed), 0.0));
        report.sure_footed(&film, &land);
        report.always("a foot is planted", &film, |frame| frame.planted.contains(&true));
        report.at_most("distance from home (m)", from_home(&film, &film[0]), 0.65);
        let touchdowns = film.touchdowns();
        let repeats = touchdowns.array_windows().map(|[from, to]| to.0.reading(f64::from(from.1.leg == to.1.leg)));
        report.at_most("landings on the same foot as the last", Reading::most(repeats), 0.0);
    }
}
