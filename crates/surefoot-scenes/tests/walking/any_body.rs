//! Bodies of any build are found and walk, with no names to go by.

use glam::Vec3;
use surefoot::feet::FootstepKind;
use surefoot::{Character, Input, Pose, Rig};
use surefoot_scenes::{Body, Meter, STANDARD_LEG, bodies, courses};

use crate::harness::Report;

const SEEDS: u64 = 40;
/// Centimetres on a standard leg.
const MOST_SLIDE: f32 = 2.0;
const MOST_SINK: f32 = 2.0;

fn rig_of(body: &Body) -> Result<Rig, surefoot::rig::RigError> {
    Rig::builder(&body.skeleton).skin(&body.skin()?).build()
}

/// The length of each bone of each leg. A leg of one bone slides at its hip, and has none that could change.
fn bones(rig: &Rig, pose: &Pose) -> Vec<f32> {
    let at = |joint: usize| Vec3::from(pose.model_position(joint));
    let chains = rig.anatomy().legs.iter().map(|leg| leg.shoulder.iter().chain(&leg.joints).chain([&leg.foot]));
    let chains = chains.map(|chain| chain.map(|&joint| at(joint)).collect::<Vec<_>>());
    chains.flat_map(|chain| chain.windows(2).map(|bone| bone[0].distance(bone[1])).collect::<Vec<_>>()).collect()
}

/// Walks the first seconds of the level course.
fn walk(report: &mut Report, case: &str, body: &Body, rig: &Rig) {
    let leg = f64::from(rig.leg_length());
    let (size, mut meter) = (leg / STANDARD_LEG, Meter::new(body, rig, 1.0));
    let (ground, route) = (surefoot::ground::Plane::default(), courses::route("flat", size).unwrap());
    let (mut hero, mut pose) = (Character::builder(rig).build().unwrap(), rig.rest_pose());
    let (rest, mut stretch, mut steps) = (bones(rig, &pose), 0.0_f32, vec![0; rig.anatomy().legs.len()]);
    for frame in route.follow(&ground, leg, 60.0 / size.sqrt()).take(270).map(Result::unwrap) {
        let root = frame.root(rig.facing_correction());
        hero.update(frame.dt, &Input::at(root), &ground, &mut pose).unwrap();
        meter.record(&frame, root, &pose, &ground);
        assert!(pose.locals().all(|local| local.is_finite()), "[{case}] at {} s", frame.time);
        stretch = bones(rig, &pose).iter().zip(&rest).map(|(now, rest)| (now - rest).abs()).fold(stretch, f32::max);
        hero.footsteps()
            .iter()
            .filter(|step| step.kind == FootstepKind::Touchdown)
            .for_each(|step| steps[step.leg] += 1);
    }
    let figures = meter.figures();
    let is_sure = figures.slide < MOST_SLIDE && figures.sink < MOST_SINK && figures.steps >= 2 * steps.len();
    if !is_sure || stretch > 1e-4 || steps.iter().any(|&count| count < 2) {
        report.fail(format_args!("[{case}] {figures:?}, bones changed by {stretch} m, steps {steps:?}"));
    }
}

#[test]
fn any_body_of_two_to_eight_legs_is_found() {
    let mut report = Report::default();
    for drawn in (0..5 * SEEDS).map(bodies::random) {
        let found = rig_of(&drawn.body).map(|rig| {
            let anatomy = rig.anatomy();
            (anatomy.legs.iter().map(|leg| leg.joints[0]).collect::<Vec<_>>(), anatomy.up, anatomy.forward)
        });
        if found != Ok((drawn.hips.clone(), [0.0, 1.0, 0.0], drawn.forward)) {
            report.fail(format_args!("[{}] {found:?}, not {:?} facing {:?}", drawn.about, drawn.hips, drawn.forward));
        }
    }
}

#[test]
fn any_body_of_two_to_eight_legs_walks() {
    let mut report = Report::default();
    for drawn in (0..SEEDS).map(bodies::random) {
        match rig_of(&drawn.body) {
            Ok(rig) => walk(&mut report, &drawn.about, &drawn.body, &rig),
            Err(error) => report.fail(format_args!("[{}] {error}", drawn.about)),
        }
    }
}

#[test]
fn the_built_in_creatures_are_found_whole_and_walk() {
    let mut report = Report::default();
    for (name, legs, shoulders, tails) in [("dog", 4, 2, 1), ("beetle", 6, 6, 0), ("spider", 8, 8, 1)] {
        let body = bodies::body(name).unwrap();
        let rig = rig_of(&body).unwrap();
        let found = rig.anatomy();
        assert!(found.legs.iter().map(|leg| leg.joints.len()).eq(vec![3; legs]), "{name}: {found:?}");
        assert_eq!(found.legs.iter().filter_map(|leg| leg.shoulder).count(), shoulders, "{name}");
        assert_eq!(
            (found.tails.len(), found.head, found.doubts.len()),
            (tails, body.skeleton.find("head"), 0),
            "{name}"
        );
        walk(&mut report, name, &body, &rig);
    }
}
