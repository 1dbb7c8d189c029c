//! Chest, head and arms.

use glam::{DVec3, Quat, Vec3};
use surefoot::ik::Effector;
use surefoot::settings::Solver;

use crate::harness::*;

const CHEST: &str = "spine_03";
const SHOULDERS: [&str; 2] = ["upper_arm_l", "upper_arm_r"];
const ELBOWS: [&str; 2] = ["forearm_l", "forearm_r"];
const WRISTS: [&str; 2] = ["hand_l", "hand_r"];

#[test]
fn the_chest_twists_toward_the_travel_and_has_no_jump_going_backward() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (speed, rate) in [(1.4, 30.0), (1.4, -30.0), (3.0, 30.0_f64)] {
        // The turn that comes with each step is left out, so that the twist is seen alone.
        let mut walker = Walker::new(format!("{speed} m/s, {rate} degrees/s")).set(&tuned(&[("body.turn", 0.0)]));
        let radius = speed / rate.to_radians();
        let film = walker.film(13.0, &land, |time| Cue::at(heading(rate * time - 90.0) * radius, 0.0));
        let toward = |time: f64| film.when(time).reading(film.when(time).yaw(CHEST) * rate.signum());
        report.at_most("twist (degrees)", film.most(|frame| frame.yaw(CHEST).abs()), 30.5);
        report.at_least("twist toward travel at 90 degrees", toward(3.0), 20.0);
        report.at_most("twist toward travel at 270 degrees", toward(9.0), -20.0);
        let jump = film.most_change(|now, before| degrees_between(now.yaw(CHEST), before.yaw(CHEST)));
        report.at_most("the chest's turn in a frame (degrees)", jump, 1.5);
    }
}

#[test]
fn the_head_lags_a_start_passes_its_place_at_a_stop_and_settles() {
    let (land, mut report) = (Land::flat(), Report::default());
    let [film, bolted] = [1.0, 0.0].map(|trail| {
        let settings = tuned(&[("body.head_trail", trail), ("body.breathing", 0.0)]);
        let script = |time: f64| Cue::at(DVec3::Z * RUN * (time.clamp(0.5, 4.0) - 0.5), 0.0);
        Walker::new("a run from 0.5 s that stops dead at 4 s").set(&settings).film(7.0, &land, script)
    });
    let lead = |frame: &Frame| frame.at("head").z - bolted.when(frame.time).at("head").z;
    report.at_least("lag at the start (m)", film.between(0.5, 1.0).most(|frame| -lead(frame)), 0.02);
    report.at_most("trail at a steady speed (m)", film.between(2.0, 4.0).most(|frame| lead(frame).abs()), 0.002);
    report.within("throw at the stop (m)", film.between(4.0, 4.5).most(lead), 0.02, 0.15);
    report.at_least("sway back past its place (m)", film.between(4.2, 5.0).most(|frame| -lead(frame)), 0.001);
    report.at_most("trail a second after the stop (m)", film.after(5.0).most(|frame| lead(frame).abs()), 0.002);
    let unsettled = film.after(5.0).most(|frame| (frame.at("head").z - film.end().at("head").z).abs());
    report.at_most("the head's distance ahead of its last place, a second after the stop (m)", unsettled, 0.01);
}

#[test]
fn the_head_trails_under_a_graph_and_through_a_full_body_solve() {
    let (land, mut report) = (Land::flat(), Report::default());
    let hand = Model::mannequin().rig.skeleton().find(WRISTS[0]).unwrap();
    for (case, solver) in [("graph", Solver::Limbs), ("full body", Solver::FullBody)] {
        let [leads, bolted] = [1.0, 0.0].map(|trail| {
            let mut settings = tuned(&[("body.head_trail", trail)]);
            settings.body.solver = Some(solver);
            let walker = Walker::new(case).set(&settings);
            let mut walker = if solver == Solver::Limbs { walker.with_graph(&standard_graph()) } else { walker };
            let step = |frame: u16| {
                let place = DVec3::Z * RUN * ((f64::from(frame) * TICK).clamp(0.5, 3.0) - 0.5);
                // A hand that holds something out makes the solver move the trunk.
                let effectors = [Effector::at(hand, (place + DVec3::new(0.25, 1.2, 0.35)).into())];
                let Cue { root, input } = Cue::at(place, 0.0);
                walker.hero.update(TICK as f32, &input.effectors(&effectors), &land, &mut walker.pose).unwrap();
                walker.frame(root).at("head").z
            };
            (0..300).map(step).collect::<Vec<_>>()
        });
        let most = |frames: std::ops::Range<usize>, measure: fn(f64) -> f64| {
            let reading = |frame: usize| Reading {
                value: measure(leads[frame] - bolted[frame]),
                time: frame as f64 * TICK,
                case: case.into(),
            };
            Reading::most(frames.map(reading))
        };
        report.at_least("lag at the start (m)", most(30..60, |lead| -lead), 0.02);
        report.at_most("trail at a steady speed (m)", most(120..180, f64::abs), 0.002);
        report.at_least("throw at the stop (m)", most(180..210, |lead| lead), 0.02);
        report.at_most("trail a second after the stop (m)", most(240..300, f64::abs), 0.002);
    }
}

#[test]
fn the_body_tilts_into_a_turn() {
    let (land, mut report) = (Land::flat(), Report::default());
    for side in [1.0, -1.0] {
        let film = Walker::new(format!("3.5 m/s round a circle of 3 m, side {side}")).film(4.0, &land, |time| {
            let yaw = side * (travelled(time, RUN) / 3.0).to_degrees();
            Cue::at(heading(yaw - 90.0 * side) * 3.0, yaw)
        });
        let inward = |frame: &Frame| {
            (frame.at("neck") - frame.hips()).normalize().dot(-frame.position().normalize()).asin().to_degrees()
        };
        report.at_least("tilt toward the centre (degrees)", film.after(2.0).least(inward), 4.0);
        report.at_most("tilt toward the centre (degrees)", film.most(inward), 30.0);
    }
}

/// The mannequin with its arms this many degrees below the level.
fn with_arms_at(degrees: f32) -> Walker {
    let mut draft = Draft::new();
    for (shoulder, side) in SHOULDERS.into_iter().zip([-1.0, 1.0]) {
        draft.reshape(shoulder, Quat::from_rotation_z(side * degrees.to_radians()), Vec3::ONE);
    }
    Walker::of(draft.build().unwrap(), format!("arms rigged {degrees} degrees down"))
}

fn elbow_bend(frame: &Frame, arm: usize) -> f64 {
    let elbow = frame.at(ELBOWS[arm]);
    (elbow - frame.at(SHOULDERS[arm])).angle_between(frame.at(WRISTS[arm]) - elbow).to_degrees()
}

#[test]
fn arms_come_down_from_a_t_or_an_a_pose() {
    let mut report = Report::default();
    for rigged in [0.0, 45.0, 75.0] {
        let frame = with_arms_at(rigged).step(&Land::flat(), |_| Cue::at([0.0; 3], 0.0));
        for (arm, side) in [(0, 1.0), (1, -1.0)] {
            let [shoulder, elbow, wrist] = [SHOULDERS, ELBOWS, WRISTS].map(|joints| frame.at(joints[arm]));
            let hang = (elbow - shoulder).angle_between(DVec3::NEG_Y).to_degrees();
            report.at_most("an upper arm's angle from the vertical (degrees)", frame.reading(hang), 20.0);
            report.within("an elbow's bend (degrees)", frame.reading(elbow_bend(&frame, arm)), 5.0, 35.0);
            report.at_least("a wrist's distance ahead of its elbow (m)", frame.reading(wrist.z - elbow.z), 0.0);
            report.within("a wrist's distance from the midline (m)", frame.reading(wrist.x * side), 0.19, 0.35);
        }
    }
}

#[test]
fn arms_swing_against_their_legs() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (rigged, speed, bend) in [(0.0, WALK, 5.0), (45.0, WALK, 5.0), (0.0, RUN, 60.0), (45.0, RUN, 60.0)] {
        let walker = with_arms_at(rigged);
        let film = walker.fork(format!("{}, {speed} m/s", walker.case)).film(6.0, &land, along(&land, speed));
        let steady = film.after(2.0);
        for side in LEGS {
            let ahead = |joint: &'static str| move |frame: &Frame| frame.at(joint).z - frame.hips().z;
            let [arm, leg] = [WRISTS[side], KNEES[side]].map(|joint| {
                let mean = steady.iter().map(ahead(joint)).sum::<f64>() / steady.len() as f64;
                steady.iter().map(|frame| ahead(joint)(frame) - mean).collect::<Vec<_>>()
            });
            let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
            let correlation = dot(&arm, &leg) / (dot(&arm, &arm) * dot(&leg, &leg)).sqrt();
            report.at_most("correlation of a wrist with its side's knee", film.end().reading(correlation), -0.7);
            report.within("a wrist's swing (m)", steady.range(ahead(WRISTS[side])), 0.15, 0.6);
            report.at_least("an elbow's bend (degrees)", steady.least(|frame| elbow_bend(frame, side)), bend);
        }
    }
}

#[test]
fn it_breathes_while_idle_and_its_feet_keep_still() {
    let (land, mut report) = (Land::flat(), Report::default());
    let idle = |walker: &mut Walker| walker.film(12.0, &land, |_| Cue::at([0.0; 3], 0.0));
    let film = idle(&mut Walker::new("idle"));
    report.within("the neck's travel to and fro (m)", film.range(|frame| frame.at("neck").z), 0.003, 0.04);
    report.at_most("a joint's move in a frame (m)", film.most_change(Frame::apart), 0.001);
    let drift = film.most_of_legs(|frame, leg| frame.ankle(leg).distance(film[0].ankle(leg)));
    report.at_most("an ankle's drift (m)", drift, 1e-4);
    report.no_footsteps(&film);

    let statue = idle(&mut Walker::new("no breathing").set(&tuned(&[("body.breathing", 0.0)])));
    report.at_most("a joint's drift from the first frame (m)", statue.most(|frame| frame.apart(&statue[0])), 1e-4);
}

#[test]
fn the_head_turns_to_what_it_is_told_to_look_at_within_its_limits() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (yaw, rise) in [(0.0, 0.0), (40.0, 0.0), (-55.0, 0.0), (0.0, 1.5), (25.0, -1.5), (130.0, 0.0), (179.0, 0.0)] {
        let target = DVec3::new(4.0, 1.62 + rise, -2.0) + heading(yaw + 70.0) * 3.0;
        let film = Walker::new(format!("looking {yaw} degrees round and {rise} m up"))
            .film(1.5, &land, |_| Cue::at([4.0, 0.0, -2.0], 70.0).with(|input| input.look_at(target.into())));
        let miss = |frame: &Frame| frame.axis("head", Vec3::Z).angle_between(target - frame.at("head")).to_degrees();
        if yaw < 90.0 {
            report.at_most("the gaze's miss (degrees)", film.after(1.0).most(miss), 8.0);
        }
        let turn = film.most(|frame| degrees_between(frame.yaw("head"), frame.yaw(CHEST)));
        report.at_most("the head's turn from the chest (degrees)", turn, 80.0);
        report.no_footsteps(&film);
    }
}

#[test]
fn a_crouch_lowers_the_hips_smoothly_and_can_be_walked_in() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (crouch, least, most) in [(0.5, 0.1, 0.2), (1.0, 0.25, 0.4)] {
        let film = Walker::new(format!("crouch {crouch}")).film(6.0, &land, |time| {
            along(&land, 1.0)(time - 2.0).with(|input| input.crouch(if time > 0.2 { crouch } else { 0.0 }))
        });
        let lowered = |frame: &Frame| film[0].hips().y - frame.hips().y;
        report.at_least("the hips' drop (m)", film.after(1.5).least(lowered), least);
        report.at_most("the hips' drop (m)", film.most(lowered), most);
        report.at_most("the hips' acceleration up or down (m/s2)", film.jolt(), 20.0);
        report.no_footsteps(film.between(0.0, 2.0));
        report.sure_footed(&film, &land);
    }
}
