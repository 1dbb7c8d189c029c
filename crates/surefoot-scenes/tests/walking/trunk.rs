//! The trunk, the head and the tail of a long body.

use glam::{DVec3, Vec3};

use crate::harness::*;

const HOVER: f64 = 0.01;
/// Metres: the belly is probed at a few points, so a sharp edge between two can graze it.
const GRAZE: f64 = 0.02;
/// Each creature, and the joint at the middle of its trunk.
const TRUNKS: [(&str, &str); 3] = [("dog", "spine_02"), ("beetle", "body"), ("spider", "body")];

fn circling(speed: f64, radius: f64) -> impl Fn(f64) -> Cue {
    move |time| {
        let turned = (travelled(time, speed) / radius).to_degrees();
        Cue::at(radius * (DVec3::X + heading(turned - 90.0)), turned)
    }
}

#[test]
fn the_trunk_lies_along_a_slope_from_the_first_frame() {
    let mut report = Report::default();
    for (name, trunk) in TRUNKS {
        for degrees in [-35.0, 15.0, 35.0] {
            let (creature, land) = (Creature::new(name), Land::slope(degrees));
            let standing = creature.film(&format!("standing on {degrees}"), 1.0, &land, |_| Cue::at([0.0; 3], 0.0));
            let walking = creature.film(&format!("walking on {degrees}"), 5.0, &land, along(&land, 0.9)).after(1.0);
            report.at_most(
                "the first frame's pitch off the slope's",
                standing.reading((standing.shots[0].pitch(trunk) - degrees).abs()),
                7.0,
            );
            for take in [standing, walking] {
                report.at_most(
                    "mean pitch off the slope's",
                    take.mean(|shot| (shot.pitch(trunk) - degrees).abs()),
                    9.0,
                );

                take.check_feet(&mut report, &land, HOVER);
            }
        }
    }
}

#[test]
fn a_crawler_rolls_with_a_bank_and_a_dog_stays_nearly_upright() {
    let (land, mut report) = (Land::slope(20.0), Report::default());
    for ((name, trunk), (least, most)) in TRUNKS.into_iter().zip([(2.0, 9.0), (15.0, 21.0), (15.0, 21.0)]) {
        let take = Creature::new(name)
            .film("along a bank", 5.0, &land, |time| Cue::at(DVec3::NEG_X * travelled(time, 1.0), -90.0));
        report.within("roll (degrees)", take.mean(|shot| shot.axis(trunk, Vec3::X).y.asin().to_degrees()), least, most);
        take.check_feet(&mut report, &land, HOVER);
    }
}

#[test]
fn the_belly_clears_stairs_and_crests() {
    let mut report = Report::default();
    let lands = [
        ("upstairs", Land::stairs(0.17)),
        ("downstairs", Land::stairs(-0.17)),
        ("crest", Land::new(&[[1.0, 0.0], [2.0, 0.6], [3.0, 0.0]])),
        ("kerb", Land::new(&[[2.0, 0.0], [2.0, 0.28], [2.25, 0.28], [2.25, 0.0]])),
    ];
    for (name, _) in TRUNKS {
        for (case, land) in &lands {
            let take = Creature::new(name).film(case, 10.0, land, along(land, 0.7));
            report.at_least("room under the belly (m)", take.least(|shot| shot.belly_clearance(land)), -GRAZE);
            report.at_most("jolt (g)", take.jolt(), 5.0);
        }
    }
}

#[test]
fn four_feet_take_stairs_on_the_treads() {
    let mut report = Report::default();
    for (rise, speed) in [(0.17, 0.6), (0.17, 1.1), (-0.17, 0.6), (-0.17, 1.1)] {
        let land = Land::stairs(rise);
        let take = Creature::new("dog").film(
            &format!("{rise} m risers at {speed} m/s"),
            7.5 / speed,
            &land,
            along(&land, speed),
        );
        take.check_feet(&mut report, &land, HOVER);
        let overhang = |sole: &[DVec3]| {
            let lowest = sole.iter().map(|at| at.y).fold(f64::INFINITY, f64::min);
            sole.iter().filter(|at| land.height(at.z) < lowest - 0.05).count() as f64 / sole.len() as f64
        };
        let worst = take.legs().map(|leg| take.most(|shot| overhang(&shot.soles[leg]) * f64::from(shot.planted[leg])));
        report.at_most("the share of a planted sole that is over an edge", Reading::most(worst), 0.35);
    }
}

#[test]
fn a_creatures_clips_are_planted_on_a_slope_by_the_graph_and_by_correct() {
    let (mut report, land) = (Report::default(), Land::slope(15.0));
    for (name, _) in TRUNKS {
        let (host, speed) = Creature::new(name).over("Walk_Forward");
        for (case, creature) in [("corrected", host), ("graph", Creature::new(name).with_graph())] {
            let take = creature.film(case, 5.0, &land, along(&land, speed)).after(1.5);
            take.check_feet(&mut report, &land, 2.0 * HOVER);
            assert!(take.legs().all(|leg| take.landings(leg).len() >= 2), "{name}, {case}");
        }
    }
}

#[test]
fn the_back_bends_into_a_turn_and_the_tail_follows_the_path() {
    let (land, mut report) = (Land::flat(), Report::default());
    let left_of =
        |shot: &Shot, from: &str, to: &str| shot.axis(to, Vec3::Z).dot(shot.axis(from, Vec3::X)).asin().to_degrees();
    for radius in [2.0, -2.0_f64] {
        let take = Creature::new("dog").film("circling", 16.0, &land, circling(WALK, radius)).after(3.0);
        report.within(
            "bend (degrees)",
            take.mean(|shot| left_of(shot, "pelvis", "spine_03") * radius.signum()),
            10.0,
            30.0,
        );
        report.at_least("tail (degrees)", take.mean(|shot| left_of(shot, "tail_05", "pelvis") * radius.signum()), 3.0);
        take.check_feet(&mut report, &land, HOVER);
    }
}

#[test]
fn a_gallop_flexes_and_rocks_the_back_and_a_trot_does_not() {
    let (land, dog, mut report) = (Land::flat(), Creature::new("dog"), Report::default());
    for (speed, (least, most)) in [(3.0, (0.0, 5.0)), (6.5, (10.0, 40.0))] {
        let take = dog.film(&format!("{speed} m/s"), 6.0, &land, along(&land, speed)).after(4.0);
        report.within("flex (degrees)", take.range(|shot| shot.pitch("spine_03") - shot.pitch("pelvis")), least, most);
        let rock = |shot: &Shot| (shot.at("spine_03") - shot.at("pelvis")).normalize().y.asin().to_degrees();
        report.within("rock (degrees)", take.range(rock), 0.5 * least, 0.5 * most);
        report.at_most("the head's pitching (degrees)", take.range(|shot| shot.pitch("head")), 8.0);
    }
}

#[test]
fn a_walk_nods_the_neck_and_a_standing_animal_breathes_and_swishes_its_tail() {
    let (land, dog, mut report) = (Land::flat(), Creature::new("dog"), Report::default());
    let walking = dog.film("walking", 6.0, &land, along(&land, WALK)).after(3.0);
    report.within("nod (degrees)", walking.range(|shot| shot.pitch("neck_02")), 4.0, 16.0);
    let standing = dog.film("standing", 12.0, &land, |_| Cue::at([0.0; 3], 0.0));
    report.within("breath (m)", standing.range(|shot| shot.at("spine_02").y), 0.002, 0.02);
    report.within("swish (m)", standing.range(|shot| shot.at("tail_05").x), 0.03, 0.3);
    report.at_least("feet down", standing.least(Shot::down), 4.0);
}

/// The numeric settings that do not show on a person: each with a value, and a speed round a curve at which it shows.
pub const CHANGES: [(&str, f64, f64); 3] =
    [("gait.gallop_speed", 3.0, RUN), ("body.spine_bend", 0.3, WALK), ("body.tail_swing", 0.3, WALK)];

#[test]
fn every_setting_for_creatures_changes_the_motion() {
    let mut report = Report::default();
    for (key, value, speed) in CHANGES {
        let [usual, changed] = [&[][..], &[(key, value)]].map(|numbers| {
            Creature::new("dog").set(&tuned(numbers)).film(key, 3.0, &Land::flat(), circling(speed, 4.0))
        });
        let joints = usual.shots.iter().zip(&changed.shots).flat_map(|(a, b)| a.joints.iter().zip(&b.joints));
        let moved = joints.map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
        report.at_least("the farthest that it moves a joint (m)", changed.reading(moved), 0.005);
    }
}
