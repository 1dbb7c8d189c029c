//! A character that a graph drives.

use glam::{DVec3, Quat};
use surefoot::clip::{Animation, Clip, Track};
use surefoot::feet::FootstepKind;
use surefoot::graph::{Action, Graph};
use surefoot::ground::Counted;
use surefoot::settings::FeetMode;
use surefoot::{Character, CharacterError};

use crate::harness::*;

fn standard(case: impl Into<std::sync::Arc<str>>) -> Walker {
    Walker::new(case).with_graph(&standard_graph())
}

pub fn only(names: &[&str], case: &str) -> Walker {
    Walker::new(format!("{names:?}, {case}"))
        .with_graph(&Graph::standard(&Model::mannequin().rig, &clips(names)).unwrap())
}

fn check_turns(report: &mut Report, film: &[Frame]) {
    let repeats = film.touchdowns().windows(2).filter(|pair| pair[0].1.leg == pair[1].1.leg).count();
    report.at_most("landings out of turn", film.end().reading(repeats as f64), 0.0);
}

#[test]
fn it_climbs_stairs_and_slopes_within_the_probe_budget() {
    let mut report = Report::default();
    let lands = [Land::stairs(0.17), Land::stairs(-0.17), Land::slope(20.0), Land::slope(-20.0)];
    for (land, name) in lands.iter().zip(["upstairs", "downstairs", "uphill", "downhill"]) {
        let counted = Counted::new(land);
        let film = standard(name).film(7.0, &counted, along(land, 1.0));
        report.sure_footed(&film, land);
        report.at_most("jolt (m/s²)", film.jolt(), 2.5 * GRAVITY);
        report.at_most("probes a frame", film.end().reading(counted.probes() as f64 / film.len() as f64), 4.0);
    }
}

#[test]
fn at_a_clips_own_speed_it_moves_as_the_clip_does() {
    let (mut report, land) = (Report::default(), Land::flat());
    for (name, speed) in [("Walk_Forward", WALK), ("Run_Forward", RUN)] {
        let mut host = Walker::new("the clip").over(playing(name)).set(&with_feet(FeetMode::Off));
        let films = [&mut standard(name), &mut host].map(|walker| walker.film(8.0, &land, along(&land, speed)));
        type Measure = fn(&Frame) -> f64;
        let measures: [(&str, Measure); 4] = [
            ("height of the hips", |frame| frame.hips().y),
            ("height of an ankle", |frame| frame.ankle(0).y),
            ("lead of an ankle", |frame| frame.ankle(0).z - frame.hips().z),
            ("lead of a hand", |frame| frame.at("hand_l").z - frame.hips().z),
        ];
        for (what, measure) in measures {
            for sign in [1.0, -1.0] {
                let [own, clip] = films.each_ref().map(|film| film.after(4.0).most(|frame| sign * measure(frame)));
                report.within(what, own, clip.value - 0.03, clip.value + 0.03);
            }
        }
    }
}

#[test]
fn a_walk_and_a_run_that_are_blended_evenly_alternate_and_do_not_slide() {
    let (mut report, land) = (Report::default(), Land::flat());
    let mut walker = standard("between gaits");
    let film = walker.film(8.0, &land, along(&land, 2.1));
    let foot = walker.hero.rig().anatomy().legs[0].foot;
    let weights: Vec<_> = walker.hero.player().unwrap().clips_on(foot).map(|source| source.weight).collect();
    assert!(weights.iter().filter(|weight| (0.3..0.7).contains(*weight)).count() == 2, "{weights:?}");
    report.sure_footed(&film, &land);
    check_turns(&mut report, &film);
}

#[test]
fn a_stop_at_any_phase_gives_one_event_for_each_touchdown_and_settles() {
    let (mut report, land) = (Report::default(), Land::flat());
    let mut walker = standard("ten cycles");
    let lead_in = walker.film(8.0, &land, along(&land, 2.1));
    for eighth in 0..8 {
        let stop = 8.0 + 0.11 * f64::from(eighth);
        let script = |time: f64| land.stand(0.0, travelled_until(time, 2.1, stop), 0.0);
        let film = [lead_in.clone(), walker.fork(format!("stop at {stop}")).film(12.0, &land, script)].concat();
        for leg in LEGS {
            let mut aloft = false;
            let seen = film.iter().filter(|frame| {
                let was_aloft = aloft;
                aloft = frame.clearance(leg, &land) > if aloft { 0.003 } else { 0.012 };
                was_aloft && !aloft
            });
            let told = film.touchdowns().iter().filter(|(_, step)| step.leg == leg).count() as f64;
            report.within("touchdowns seen", film.end().reading(seen.count() as f64), told, told);
        }
        report.sure_footed(&film, &land);
        report.standing(film.after(11.0), &land);
        report.no_footsteps(film.after(11.0));
    }
}

#[test]
fn a_stop_into_a_wide_stance_does_not_crouch_while_the_feet_are_still_together() {
    const SPLAY: f32 = 0.35;
    let (mut report, land, rig) = (Report::default(), Land::flat(), Model::mannequin().rig);
    let (skeleton, times) = (rig.skeleton(), || vec![0.0, 1.0]);
    let turned = |(name, angle): (&str, f32)| {
        Track::rotation(skeleton.find(name).unwrap(), times(), vec![Quat::from_rotation_z(angle).to_array(); 2])
    };
    let mut tracks =
        [(HIPS[0], SPLAY), (ANKLES[0], -SPLAY), (HIPS[1], -SPLAY), (ANKLES[1], SPLAY)].map(turned).to_vec();
    let (pelvis, drop) = (rig.anatomy().pelvis, rig.leg_length() * (1.0 - SPLAY.cos()));
    let [x, y, z] = skeleton.joints()[pelvis].rest.translation;
    tracks.push(Track::translation(pelvis, times(), vec![[x, y - drop, z]; 2]));
    let idle = Clip::new(&rig, &Animation::new(skeleton, "Idle", tracks).unwrap()).unwrap();
    let graph = Graph::standard(&rig, &[clips(&["Walk"]), vec![idle]].concat()).unwrap();

    let script = |time: f64| land.stand(0.0, travelled_until(time, WALK, 3.0), 0.0);
    let film = Walker::new("wide").with_graph(&graph).film(7.0, &land, script);
    let (wide, width) = (film.end().hips().y, |frame: &Frame| (frame.ankle(0) - frame.ankle(1)).x);
    report.at_least("width at the end (m)", film.end().reading(width(film.end())), 0.6);
    let together: Vec<_> = film.after(3.6).iter().filter(|frame| width(frame) < 0.3).cloned().collect();
    let above = together.least(|frame| frame.hips().y - wide);
    report.at_least("the hips' height over that of the stance (m)", above, 0.3 * f64::from(drop));
    report.sure_footed(&film, &land);
}

#[test]
fn missing_clips_are_made_up_for() {
    let (mut report, land) = (Report::default(), Land::flat());
    for names in [&["Walk_Forward"][..], &["Run_Forward"], &["Idle", "Walk_Forward", "Run_Forward"], &["Idle"]] {
        for (bearing, speed) in [(0.0, 0.6), (0.0, RUN), (90.0, 1.0), (180.0, 1.0), (-135.0, 2.8)] {
            let script = |time| Cue::at(heading(bearing) * travelled_until(time, speed, 3.0), 0.0);
            let film = only(names, &format!("{speed} m/s at {bearing}")).film(6.0, &land, script);
            if speed > 2.0 {
                report.sure_footed_running(&film, &land)
            } else {
                report.sure_footed(&film, &land)
            }
            report.at_least("touchdowns", film.end().reading(film.touchdowns().len() as f64), 4.0);
            report.at_least("height of the hips (m)", film.least(|frame| frame.hips().y), 0.7);
            report.standing(film.after(5.5), &land);
        }
    }
}

#[test]
fn a_heading_that_flickers_does_not_shake_the_body() {
    let (mut report, land) = (Report::default(), Land::flat());
    for middle in [180.0, 45.0, 120.0] {
        let mut place = DVec3::ZERO;
        let script = |time: f64| {
            let flicker = if ((time / 0.05) as u32).is_multiple_of(2) { 1.0 } else { -1.0 };
            place += heading(middle + flicker) * (travelled(time, 1.0) - travelled(time - TICK, 1.0));
            Cue::at(place, 0.0)
        };
        let film = only(&["Idle", "Walk_Forward"], &format!("{middle} degrees")).film(5.0, &land, script);
        report.at_most("range of the chest's yaw", film.after(2.0).range(|frame| frame.yaw("head")), 15.0);
        report.at_most("jolt (m/s²)", film.after(2.0).jolt(), 1.5 * GRAVITY);
        report.sure_footed(&film, &land);
    }
}

#[test]
fn a_transition_that_is_toggled_does_not_pop_nor_touch_another_character() {
    let (mut report, land) = (Report::default(), Land::flat());
    let (mut toggled, mut other) = (standard("toggled"), standard("other"));
    let script = |time: f64| along(&land, RUN)(time).with(|input| input.sprint((time / 0.05) as u32 % 2 == 1));
    let alone = other.fork("alone").film(4.0, &land, along(&land, RUN));
    let mut film = Vec::new();
    for twin in &alone {
        film.push(toggled.step(&land, script));
        assert!(other.step(&land, along(&land, RUN)).is_same(twin));
    }
    let sprinting =
        standard("sprinting").film(4.0, &land, |time| along(&land, RUN)(time).with(|input| input.sprint(true)));
    let quickest =
        [&alone, &sprinting].map(|film| film.most_change(Frame::unlike).value).into_iter().fold(0.0, f64::max);
    report.at_most("move of a joint in a frame (m)", film.most_change(Frame::unlike), 1.3 * quickest);
    report.sure_footed(&film, &land);
}

#[test]
fn it_jumps_and_lands_with_air_clips_or_without() {
    let (mut report, land) = (Report::default(), Land::flat());
    for speed in [0.0, WALK, RUN] {
        let case = format!("{speed} m/s");
        for mut walker in [standard(case.clone()), only(&["Idle", "Walk", "Run"], &case)] {
            let script = |time| Cue::at([0.0, thrown(time - 2.0, 4.0).max(0.0), travelled(time, speed)], 0.0);
            let film = walker.film(5.0, &land, script);
            report.always("no foot is planted", film.between(2.15, 2.7), |frame| frame.planted == [false; 2]);
            report.no_sinking(&film, &land);
            report.sure_footed(film.after(3.3), &land);
            report.at_most("move of a joint in a frame (m)", film.most_change(Frame::unlike), 0.2);
            report.at_least("height of the hips (m)", film.least(|frame| frame.hips().y), 0.55);
        }
    }
}

#[test]
fn an_action_kicks_with_a_planted_leg_or_waves_over_a_walk() {
    let (mut report, land, rig) = (Report::default(), Land::flat(), Model::mannequin().rig);
    let swing = |name: &str, joint: &str| {
        let turns = [0.0, -1.6, -1.6, 0.0].map(|angle| Quat::from_rotation_x(angle).to_array());
        let track = Track::rotation(rig.skeleton().find(joint).unwrap(), vec![0.0, 0.4, 0.6, 1.0], turns.into());
        Clip::new(&rig, &Animation::new(rig.skeleton(), name, vec![track]).unwrap()).unwrap()
    };
    let set = [clips(&["Idle", "Walk"]), vec![swing("Kick", HIPS[1]), swing("Wave", "head")]].concat();
    let graph = Graph::standard(&rig, &set).unwrap();

    let (mut kicker, still) = (Walker::new("kick").with_graph(&graph), |_| Cue::at(DVec3::ZERO, 0.0));
    kicker.film(1.0, &land, still);
    kicker.hero.player_mut().unwrap().start_action(Action::new("Kick")).unwrap();
    let film = kicker.film(4.0, &land, still);
    report.at_least("height of the kick (m)", film.most(|frame| frame.ankle(1).y), 0.85);
    report.always("the other foot stays", film.between(1.0, 2.0), |frame| frame.planted[0]);
    report.at_most("move of a joint in a frame (m)", film.most_change(Frame::apart), 0.16);
    report.no_sinking(&film, &land);
    report.standing(film.after(3.5), &land);

    let mut waver = Walker::new("wave").with_graph(&graph);
    waver.film(2.0, &land, along(&land, WALK));
    let plain = waver.fork("plain").film(4.0, &land, along(&land, WALK));
    waver.hero.player_mut().unwrap().start_action(Action::new("Wave").mask("upper_body")).unwrap();
    let film = waver.film(4.0, &land, along(&land, WALK));
    report.at_least("change above the waist (m)", film.most_against(&plain, Frame::apart), 0.1);
    report.at_most(
        "change of a foot (m)",
        film.most_against(&plain, |own, twin| own.ankle(0).distance(twin.ankle(0))),
        0.002,
    );
    assert_eq!(film.events(FootstepKind::Lift).len(), plain.events(FootstepKind::Lift).len());
}

#[test]
fn a_graph_of_another_rig_is_refused() {
    let mut draft = Draft::new();
    draft.add("hat", Some("head"), draft.position("head"));
    let refused = Character::builder(&draft.build().unwrap().rig).graph(&standard_graph()).build();
    assert_eq!(refused.unwrap_err(), CharacterError::WrongGraph);
}

#[test]
fn a_side_on_idle_stands_as_its_clip_does_after_a_walk() {
    let (mut report, land, rig) = (Report::default(), Land::flat(), Model::mannequin().rig);
    let skeleton = rig.skeleton();
    for (hips, toes) in [(-45.0, 0.0), (-45.0, -45.0), (60.0, 30.0)] {
        let turned = |(name, degrees): (&str, f32)| {
            let turn = Quat::from_rotation_y(degrees.to_radians()).to_array();
            Track::rotation(skeleton.find(name).unwrap(), vec![0.0, 1.0], vec![turn; 2])
        };
        let tracks = [("pelvis", hips), ("head", -hips), (HIPS[usize::from(hips < 0.0)], toes)].map(turned);
        let animation = Animation::new(skeleton, "Idle", tracks.into()).unwrap();
        let graph = Graph::standard(&rig, &[clips(&["Walk"]), vec![Clip::new(&rig, &animation).unwrap()]].concat());
        let mut walker = Walker::new(format!("hips at {hips} degrees, a foot {toes} more")).with_graph(&graph.unwrap());
        let film = walker.film(13.5, &land, |time| land.stand(0.0, travelled_until(time, WALK, 3.0), 0.0));

        animation.sample(0.0, &mut walker.pose);
        let (own, still) = (walker.frame(film.end().root), film.after(4.5));
        for (joint, most) in [("pelvis", 5.0), (ANKLES[0], 20.0), (ANKLES[1], 20.0)] {
            let turned = still.most(|frame| degrees_between(frame.yaw(joint), own.yaw(joint)));
            report.at_most(&format!("turn of {joint} from the clip's (degrees)"), turned, most);
        }
        report.no_footsteps(still);
        report.standing(still, &land);
    }
}
