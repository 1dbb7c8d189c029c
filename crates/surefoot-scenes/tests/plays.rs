//! The mannequin keeps its posture and its footing on the built-in courses of a restless player.

use surefoot::{Character, Input, Rig};
use surefoot_scenes::meter::Limits;
use surefoot_scenes::{Meter, STANDARD_LEG, bodies, courses};

#[track_caller]
fn assert_within_limits(course: &str) {
    let body = bodies::mannequin();
    let rig = Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap();
    let ground = courses::terrain(course, 1.0).unwrap().ground().unwrap();
    let (mut character, mut pose) = (Character::builder(&rig).build().unwrap(), rig.rest_pose());
    let mut meter = Meter::new(&body, &rig, 1.0);
    for frame in courses::route(course, 1.0).unwrap().follow(&ground, STANDARD_LEG, 60.0).map(Result::unwrap) {
        let root = frame.root(rig.facing_correction());
        let input = frame.grounded.into_iter().fold(Input::at(root), Input::grounded);
        character.update(frame.dt, &input, &ground, &mut pose).unwrap();
        meter.record(&frame, root, &pose, &ground);
    }
    let figures = meter.figures();
    let faults = Limits::of(&rig).exceeded_by(&figures);
    assert!(faults.is_empty(), "too much {}: {figures:?}", faults.join(", "));
}

#[test]
fn dashes_and_taps() {
    assert_within_limits("dash");
}

#[test]
fn reversals_and_cuts() {
    assert_within_limits("zigzag");
}

#[test]
fn stairs_at_a_sprint() {
    assert_within_limits("stairs-sprint");
}

#[test]
fn turning_round_on_stairs() {
    assert_within_limits("stairs-turn");
}

#[test]
fn the_demo() {
    assert_within_limits("demo");
}
