//! Ground that moves.

use glam::DVec3;
use surefoot::WorldTransform;
use surefoot::ground::{Group, Heightfield, Plane, SurfaceId};

use crate::harness::*;

const DECK: SurfaceId = SurfaceId(7);
const DRIFT: f64 = 0.002;
/// The floor under every platform.
const FLOOR: f64 = -0.15;

type Platform = (&'static str, fn(f64) -> WorldTransform);

/// Each one starts dead, and the first two also turn back.
const PLATFORMS: [Platform; 3] = [
    ("lift at 2 m/s", |time| WorldTransform::at([0.0, 2.0 * (2.0 - (time - 2.0).abs()), 0.0])),
    ("shuttle at 3 m/s", |time| WorldTransform::at([3.0 * (2.0 - (time - 2.0).abs()), 0.0, 0.0])),
    ("turntable at 45 degrees/s", |time| WorldTransform::from_yaw([0.0; 3], (45.0 * time).to_radians() as f32)),
];

fn level() -> Group<'static> {
    let (mut level, deck) = (Group::new(), Heightfield::new([-8.0, 0.0, -8.0], [16.0, 16.0], 2, &[0.0; 4]).unwrap());
    level.add_fixed(Plane::level(FLOOR));
    level.add_surface(DECK, deck, WorldTransform::IDENTITY).unwrap();
    level
}

/// Rides until `end`, going over the deck at `speed`. The film's soles are in the deck's own space.
fn ride(walker: &mut Walker, level: &mut Group<'_>, (_, place): Platform, speed: f64, end: f64) -> Vec<Frame> {
    let mut film = Vec::new();
    while walker.next_time() < end {
        let deck = place(walker.next_time());
        level.set_transform(DECK, deck).unwrap();
        let mut frame = walker.step(level, |time| {
            Cue::new(WorldTransform { position: deck.to_world([1.5, 0.0, travelled(time, speed) - 1.0]), ..deck })
        });
        frame.soles.iter_mut().flatten().for_each(|point| *point = deck.to_local((*point).into()).into());
        film.push(frame);
    }
    film
}

#[test]
fn a_still_rider_neither_drifts_nor_walks() {
    let mut report = Report::default();
    for platform in PLATFORMS {
        let film = ride(&mut Walker::new(platform.0), &mut level(), platform, 0.0, 4.0);
        let drift = film.most_of_legs(|frame, leg| {
            let points = frame.soles[leg].iter().zip(&film[0].soles[leg]);
            points.map(|(now, first)| now.distance(*first)).fold(0.0, f64::max)
        });
        report.at_most("a sole's drift on the deck (m)", drift, DRIFT);
        report.standing(&film, &Land::flat());
        report.no_footsteps(&film);
        report.always("it is at rest", &film, |frame| !frame.locomotion.should_move && !frame.locomotion.is_falling);
    }
}

#[test]
fn a_rider_walks_on_a_platform_as_on_the_ground() {
    let (flat, mut report) = (Land::flat(), Report::default());
    let usual = Walker::new("on the ground").film(3.99, &flat, along(&flat, WALK));
    for platform in PLATFORMS {
        let film = ride(&mut Walker::new(platform.0), &mut level(), platform, WALK, 3.99);
        let unlike = film.most_against(&usual[..film.len()], Frame::unlike);
        report.at_most("a joint's distance from the walk on the ground (m)", unlike, DRIFT);
        report.always("footsteps name the deck", &film, |f| f.footsteps.iter().all(|step| step.surface == Some(DECK)));
    }
}

#[test]
fn a_rider_whose_platform_is_deleted_comes_down_to_the_floor() {
    let (floor, mut report) = (Land::new(&[[0.0, FLOOR]]), Report::default());
    for (platform, speed) in PLATFORMS.into_iter().flat_map(|platform| [(platform, 0.0), (platform, WALK)]) {
        let (mut walker, mut level) = (Walker::new(format!("{}, rider at {speed} m/s", platform.0)), level());
        let last = ride(&mut walker, &mut level, platform, speed, 1.2).pop().unwrap();
        level.remove(DECK).unwrap();
        let film = walker.film(4.0, &level, |time| {
            let fallen = last.position() + DVec3::Y * thrown(time - last.time, 0.0);
            Cue::new(WorldTransform { position: fallen.with_y(fallen.y.max(FLOOR)).into(), ..last.root })
        });
        let reach = film.most_of_legs(|frame, leg| (frame.ankle(leg) - frame.position()).with_y(0.0).length());
        report.at_most("an ankle's distance from the root's axis (m)", reach, 0.75);
        let crouch = film.least(|frame| frame.hips().y - frame.position().y);
        report.within("the hips' height over the root (m)", crouch, 0.5, 1.0);
        report.no_sinking(&film, &floor);
        report.standing(film.after(3.0), &floor);
        report.no_footsteps(film.after(3.5));
    }
}

#[test]
fn a_foot_that_a_lift_leaves_behind_steps_on() {
    let mut report = Report::default();
    for (has_graph, speed) in [false, true].into_iter().flat_map(|has| [0.3, 1.0, 2.0].map(|speed| (has, speed))) {
        // It faces along the lift's edge, with its right foot on the floor.
        let (mut level, edge) = (Group::new(), -0.02);
        let deck = Heightfield::new([edge, 0.0, -2.0], [4.0, 4.0], 2, &[0.0; 4]).unwrap();
        level.add_fixed(Plane::level(-0.002));
        level.add_surface(DECK, deck, WorldTransform::IDENTITY).unwrap();
        let walker = Walker::new(format!("{speed} m/s, graph: {has_graph}"));
        let (mut walker, mut film) =
            (if has_graph { walker.with_graph(&standard_graph()) } else { walker }, Vec::new());
        while walker.next_time() < 5.0 {
            let height = speed * (walker.next_time() - 1.0).max(0.0);
            level.set_transform(DECK, WorldTransform::at([0.0, height, 0.0])).unwrap();
            film.push(walker.step(&level, |_| Cue::at([0.0, height, 0.0], 0.0).with(|input| input.grounded(true))));
        }
        report.at_least("the hips' height (m)", film.least(|frame| frame.hips().y - frame.position().y), 0.55);
        let (end, deck) = (film.after(4.0), |frame: &Frame| Land::new(&[[0.0, frame.position().y]]));
        report.at_most("gap under a foot (m)", end.most_of_legs(|f, leg| f.clearance(leg, &deck(f)).abs()), 0.005);
        report.at_most("an ankle's way past the edge (m)", end.most_of_legs(|f, leg| edge - f.ankle(leg).x), 0.0);
        report.no_footsteps(end);
    }
}
