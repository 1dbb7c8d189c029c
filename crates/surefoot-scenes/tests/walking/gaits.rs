//! The gaits of four, six and eight legs.

use glam::DVec3;
use surefoot::settings::GaitStyle;
use surefoot::{Character, Settings};

use crate::harness::*;

const CREATURES: [&str; 3] = ["dog", "beetle", "spider"];
const HOVER: f64 = 0.01;
/// A dog's legs, in the order in which gait tables list them.
const LEFT_HIND: usize = 2;
const TABLE_ORDER: [usize; 4] = [LEFT_HIND, 0, 3, 1];

/// Takes a second for each 3 m/s to reach `speed`.
fn setting_off(speed: f64) -> impl Fn(f64) -> Cue {
    let slowing = (speed / 1.5).max(1.0);
    move |time| Cue::at(DVec3::Z * travelled(time / slowing, speed) * slowing, 0.0)
}

fn steady(creature: &Creature, speed: f64, seconds: f64) -> Take {
    creature.film(&format!("{speed} m/s"), 5.0 + seconds, &Land::flat(), setting_off(speed)).after(5.0)
}

fn duty(take: &Take) -> Reading {
    take.mean(|shot| shot.down() / shot.planted.len() as f64)
}

#[test]
fn four_legs_walk_trot_and_gallop() {
    let (dog, mut report) = (Creature::new("dog"), Report::default());
    for (speed, phases, (least, most)) in [
        (0.8, [0.0, 0.25, 0.5, 0.75], (0.63, 0.72)),
        (2.6, [0.0, 0.5, 0.5, 0.0], (0.38, 0.51)),
        (6.0, [0.0, 0.5, 0.1, 0.6], (0.19, 0.32)),
    ] {
        let take = steady(&dog, speed, 5.0);
        for (leg, phase) in TABLE_ORDER.into_iter().zip(phases) {
            report.at_most(&format!("leg {leg}'s error of phase"), take.phase_error(LEFT_HIND, leg, phase), 0.05);
        }
        report.within("duty", duty(&take), least, most);
    }
}

#[test]
fn six_legs_walk_in_a_wave_from_the_back_and_run_in_two_sets() {
    let (beetle, mut report) = (Creature::new("beetle"), Report::default());
    for (speed, lag, least_down) in [(0.22, 1.0 / 5.0, 4.0), (3.5, 0.5, 3.0)] {
        let take = steady(&beetle, speed, 8.0);
        for leg in 0..4 {
            report.at_most(&format!("leg {leg}'s error of phase"), take.phase_error(leg + 2, leg, lag), 0.04);
        }
        report.at_least("feet down", take.least(Shot::down), least_down);
    }
}

#[test]
fn a_minute_at_any_speed_has_no_limp_and_no_hop() {
    let (land, mut report) = (Land::flat(), Report::default());
    for creature in CREATURES.map(Creature::new) {
        for speed in [1.0, 3.5, 8.0] {
            let take = steady(&creature, speed, 60.0);
            let (legs, gallops) = (take.legs().len(), take.legs().len() == 4 && speed > 5.0);
            for left in take.legs().step_by(2) {
                report.at_most("limp", take.phase_error(left, left + 1, if gallops { 0.14 } else { 0.5 }), 0.03);
                let cycles: Vec<f64> = take.landings(left).array_windows().map(|[start, end]| end - start).collect();
                let [least, most] = [f64::min, f64::max].map(|pick| cycles.iter().copied().reduce(pick).unwrap());
                report.at_most("the longest cycle over the shortest", take.reading(most / least), 1.05);
            }
            if legs > 4 {
                report.at_least("feet down", take.least(Shot::down), 0.5 * legs as f64);
            }
            report.at_most("rise and fall (m)", take.range(|shot| shot.hips().y), if legs > 4 { 0.02 } else { 0.08 });
            take.after(55.0).check_feet(&mut report, &land, HOVER);
        }
    }
}

#[test]
fn gaits_change_without_a_stumble() {
    let (land, mut report) = (Land::flat(), Report::default());
    // Up to 7 m/s and down again, at 1 m/s each second.
    let distance = |time: f64| 0.5 * time.min(7.0).powi(2) + 24.5 - 0.5 * (14.0 - time).clamp(0.0, 7.0).powi(2);
    for creature in CREATURES.map(Creature::new) {
        let take = creature.film("up and down", 16.0, &land, |time| Cue::at(DVec3::Z * distance(time), 0.0));
        take.check_feet(&mut report, &land, HOVER);
        report.at_most("jolt (g)", take.jolt(), 3.0);
        if take.legs().len() > 4 {
            report.at_least("feet down", take.least(Shot::down), 0.5 * take.legs().len() as f64);
        }
    }
}

/// The least distance between the soles of any two legs.
fn nearest_feet(shot: &Shot) -> f64 {
    let middles: Vec<DVec3> = shot.soles.iter().map(|sole| sole.iter().sum::<DVec3>() / sole.len() as f64).collect();
    let pairs =
        middles.iter().enumerate().flat_map(|(leg, own)| middles[..leg].iter().map(|other| own.distance(*other)));
    pairs.fold(f64::INFINITY, f64::min)
}

#[test]
fn a_long_body_turns_strafes_and_backs_with_its_feet_apart_and_then_settles() {
    let (land, mut report) = (Land::flat(), Report::default());
    let go =
        |speed: f64, bearing: f64| move |time: f64| Cue::at(heading(bearing) * travelled_until(time, speed, 4.0), 0.0);
    let spin = |rate: f64| move |time: f64| Cue::at([0.0; 3], travelled_until(time, rate, 4.0));
    let circle = |time: f64| {
        let turned = travelled_until(time, 50.0, 4.0);
        Cue::at(1.5 * (DVec3::X + heading(turned - 90.0)), turned)
    };
    let moves: [(&str, &dyn Fn(f64) -> Cue); 8] = [
        ("walk", &go(WALK, 0.0)),
        ("run", &go(RUN, 0.0)),
        ("strafe", &go(0.8, 90.0)),
        ("diagonal", &go(1.0, -135.0)),
        ("backward", &go(0.9, 180.0)),
        ("turn", &spin(45.0)),
        ("spin", &spin(-120.0)),
        ("circle", &circle),
    ];
    // A paw is wider than the point of an insect's leg.
    for (creature, least_apart) in CREATURES.map(Creature::new).into_iter().zip([0.07, 0.015, 0.015]) {
        for (case, script) in moves {
            let take = creature.film(case, 8.0, &land, script);
            take.check_feet(&mut report, &land, HOVER);
            report.at_least("the distance between two feet (m)", take.least(nearest_feet), least_apart);
            let (settled, last) = (take.after(6.5), script(8.0));
            report.at_least("feet down at the end", settled.least(Shot::down), take.legs().len() as f64);
            let fresh = creature.film(case, 0.0, &land, |_| last);
            let astray = |shot: &Shot| {
                let feet = shot.soles.iter().zip(&fresh.shots[0].soles);
                feet.map(|(own, home)| own[0].distance(home[0])).fold(0.0, f64::max)
            };
            report.at_most("a foot's distance from its home (m)", settled.most(astray), 0.12);
        }
    }
}

#[test]
fn reactive_legs_step_only_when_left_behind_and_take_turns_with_their_neighbours() {
    let (land, mut report, mut settings) = (Land::flat(), Report::default(), Settings::default());
    settings.gait.style = Some(GaitStyle::Reactive);
    for creature in CREATURES.map(|name| Creature::new(name).set(&settings)) {
        let nudged = creature.film("nudged", 2.0, &land, |time| Cue::at(DVec3::Z * (0.3 * time).min(0.05), 0.0));
        report.at_least("feet down", nudged.least(Shot::down), nudged.legs().len() as f64);
        for speed in [0.1, 0.5, 1.2] {
            let take = creature.film(&format!("reactive at {speed} m/s"), 8.0, &land, setting_off(speed));
            let both_up = |shot: &Shot| {
                let up = |leg: usize| shot.planted.get(leg) == Some(&false);
                take.legs().filter(|&leg| up(leg) && (up(leg ^ 1) || up(leg + 2))).count() as f64
            };
            report.at_most("legs in the air beside another", take.most(both_up), 0.0);
            let fewest = take.legs().map(|leg| take.landings(leg).len()).min().unwrap();
            report.at_least("the steps of the laziest leg", take.reading(fewest as f64), 3.0);
            // A foot that waits to be left behind may be peeled off the ground.
            take.check_feet(&mut report, &land, 2.0 * HOVER);
        }
    }
}

#[test]
fn a_table_of_phases_and_a_duty_replace_the_gaits() {
    let (land, mut report, mut settings) = (Land::flat(), Report::default(), Settings::default());
    let (pace, bound) = ([0.0, 0.5, 0.0, 0.5], [0.5, 0.5, 0.0, 0.0]);
    (settings.gait.phases, settings.gait.duty) = (Some(pace.into()), Some(0.75));
    (settings.gait.run_phases, settings.gait.run_duty) = (Some(bound.into()), Some(0.3));
    let dog = Creature::new("dog").set(&settings);
    for (speed, phases, wished) in [(0.8, pace, 0.75), (RUN, bound, 0.3)] {
        let take = steady(&dog, speed, 5.0);
        for (leg, phase) in phases.into_iter().enumerate() {
            report.at_most("error of phase", take.phase_error(LEFT_HIND, leg, phase.into()), 0.02);
        }
        report.within("duty", duty(&take), wished - 0.03, wished + 0.03);
        take.check_feet(&mut report, &land, HOVER);
    }
}

#[test]
fn a_table_that_does_not_fit_the_rig_is_refused_by_name() {
    let (rig, mut settings) = (Creature::new("beetle").rig, Settings::default());
    let mut hero = Character::builder(&rig).build().unwrap();
    settings.gait.run_phases = Some(vec![0.0, 0.5, 0.5, 0.0]);
    let error = Character::builder(&rig).settings(&settings).build().unwrap_err();
    assert!(error.to_string().starts_with("`gait.run_phases` has 4 numbers, but the rig has 6 legs"), "{error}");
    assert_eq!(hero.set_settings(&settings).unwrap_err().to_string(), error.to_string());
    assert_eq!(hero.settings(), &Settings::default());
}

#[test]
fn a_spider_keeps_up_at_a_sprint_over_the_brow_of_a_hill() {
    let mut report = Report::default();
    let hill = Land::new(&[[4.0, 0.0], [10.0, 4.2]]);
    let take = Creature::new("spider").film("5 m/s", 3.5, &hill, along(&hill, 5.0));
    let sink = |shot: &Shot| take.legs().map(|leg| -shot.clearance(leg, &hill)).fold(0.0, f64::max);
    report.at_most("sink (m)", take.most(sink), 0.02);
}
