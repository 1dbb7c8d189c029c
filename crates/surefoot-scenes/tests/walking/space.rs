//! The same walk anywhere, any way up and at any size.

use glam::{DVec3, Quat, Vec3};
use surefoot::WorldTransform;
use surefoot::ground::{Group, SurfaceId};

use crate::harness::*;

const MILLIMETRE: f64 = 0.001;
const FAR: [f64; 3] = [5000.0, 300.0, -5000.0];
const SPEED: f64 = 0.8;
const SECONDS: f64 = 5.0;

/// Checks a film of the stairs against the plain one.
fn is_the_usual_walk(film: &[Frame]) {
    let stairs = Land::stairs(0.17);
    let (usual, mut report) = (Walker::new("usual").film(SECONDS, &stairs, along(&stairs, SPEED)), Report::default());
    report.at_most(
        "a joint's distance from the usual walk's (m)",
        film.most_against(&usual, Frame::unlike),
        MILLIMETRE,
    );
    let extra = film.touchdowns().len() as f64 - usual.touchdowns().len() as f64;
    report.within("extra touchdowns", film.end().reading(extra), 0.0, 0.0);
}

/// The walk over `stairs`, moved as a whole to `place`.
fn moved(stairs: &Land, place: WorldTransform) -> impl Fn(f64) -> Cue {
    move |time| {
        let position = place.to_world(along(stairs, SPEED)(time).root.position);
        let up = Quat::from_array(place.rotation) * Vec3::Y;
        Cue::new(WorldTransform { position, ..place }).with(|input| input.up(up.into()))
    }
}

#[test]
fn the_walk_is_the_same_five_kilometres_away() {
    let (stairs, place) = (Land::stairs(0.17), WorldTransform::at(FAR));
    is_the_usual_walk(&Walker::new("5 km away").film(SECONDS, &stairs.placed(place), moved(&stairs, place)));
}

#[test]
fn the_walk_is_the_same_with_up_along_z() {
    let rotation = Quat::from_rotation_x(90_f32.to_radians()).into();
    let (stairs, place) = (Land::stairs(0.17), WorldTransform { position: [0.0; 3], rotation });
    is_the_usual_walk(&Walker::new("Z up").film(SECONDS, &stairs.placed(place), moved(&stairs, place)));
}

#[test]
fn the_walk_is_the_same_through_a_shift_of_the_origin() {
    let stairs = Land::stairs(0.17);
    for (named, shift_at) in [(false, 2.2), (false, 2.45), (true, 2.2), (true, 2.45)] {
        let level = |place: WorldTransform| {
            let mut level = Group::new();
            match named {
                true => level.add_surface(SurfaceId(3), &stairs, place).unwrap(),
                false => level.add_fixed(stairs.placed(place)),
            }
            level
        };
        let (before, after) = (WorldTransform::at(FAR), WorldTransform::IDENTITY);
        let mut walker = Walker::new(format!("shift at {shift_at} s, named surface: {named}"));
        let mut film = walker.film(shift_at, &level(before), moved(&stairs, before));
        assert!(film.end().planted.contains(&true), "no foot is in its stance");
        walker.hero.shift_origin(FAR.map(|part| -part), &level(after)).unwrap();
        film.extend(walker.film(SECONDS, &level(after), moved(&stairs, after)));
        is_the_usual_walk(&film);
    }
}

#[test]
fn a_mouse_and_a_giant_walk_alike() {
    let stairs = Land::stairs(0.17);
    for size in [0.03_f64, 12.0] {
        let (mut walker, tempo) = (Walker::new(format!("scale {size}")), size.sqrt());
        (walker.scale, walker.tick) = (size as f32, TICK * tempo);
        is_the_usual_walk(&walker.film(SECONDS * tempo, &stairs.scaled(size), |time| {
            Cue::at(along(&stairs, SPEED)(time / tempo).root.position.map(|part| part * size), 0.0)
        }));
    }
}

#[test]
fn a_root_at_the_centre_of_a_capsule_gives_the_same_walk() {
    let (stairs, mut report) = (Land::stairs(0.17), Report::default());
    let usual = Walker::new("usual").film(SECONDS, &stairs, along(&stairs, SPEED));
    let film =
        Walker::new("root 0.9 m up").set(&tuned(&[("motion.root_height", 0.9)])).film(SECONDS, &stairs, |time| {
            Cue::at(DVec3::from(along(&stairs, SPEED)(time).root.position) + DVec3::Y * 0.9, 0.0)
        });
    for joint in ["head", "hand_l", "pelvis", KNEES[0], ANKLES[0], ANKLES[1]] {
        let apart = film.most_against(&usual, |own, twin| own.at(joint).distance(twin.at(joint)));
        report.at_most(&format!("{joint} from the usual walk's (m)"), apart, MILLIMETRE);
    }
    report.always("it is not falling", &film, |frame| !frame.locomotion.is_falling);
}

#[test]
fn the_walk_is_the_same_round_a_small_planet() {
    let (planet, flat, mut report) = (Planet(6.0), Land::flat(), Report::default());
    let seconds = std::f64::consts::TAU * planet.0 / WALK + 1.0;
    let film = Walker::new("planet of radius 6 m").film(seconds, &planet, |time| {
        let angle = travelled(time, WALK) / planet.0;
        let up = DVec3::new(0.0, angle.cos(), angle.sin());
        let rotation = Quat::from_rotation_x(angle as f32).into();
        Cue::new(WorldTransform { position: (up * planet.0).into(), rotation }).with(|i| i.up(up.as_vec3().into()))
    });
    let usual = Walker::new("flat").film(seconds, &flat, along(&flat, WALK));
    report.sure_footed(&film, &planet);
    let extra = film.touchdowns().len() as f64 - usual.touchdowns().len() as f64;
    report.within("extra touchdowns", film.end().reading(extra), -1.0, 1.0);
    // A foot half a metre from the root is 2 cm lower on this planet, and tipped by 5 degrees.
    report.at_most("a joint's distance from the flat walk's (m)", film.most_against(&usual, Frame::unlike), 0.08);
    report.always("it is not falling", &film, |frame| !frame.locomotion.is_falling);
}
