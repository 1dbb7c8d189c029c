//! Pauses, frame rates, bad frames and rollback.

use glam::DVec3;
use surefoot::ground::{Counted, Group, Hit, Probe, SurfaceId};
use surefoot::{Ground, Input, UpdateError, WorldTransform};

use crate::harness::*;

const POISONS: [f64; 4] = [f64::NAN, f64::INFINITY, 3e30, -3e30];

/// A walker on the stairs, with one foot in the air.
fn in_mid_step(stairs: &Land) -> (Walker, Frame) {
    let mut walker = Walker::new("in mid-step");
    walker.film(2.5, stairs, along(stairs, 0.8));
    let mut frames = (0..120).map(|_| walker.step(stairs, along(stairs, 0.8)));
    let frame = frames.find(|frame| frame.clearance(0, stairs) > 0.03 && !frame.planted[0]).expect("it takes no step");
    (walker, frame)
}

fn carry_on_alike(report: &mut Report, mut walker: Walker, mut twin: Walker, stairs: &Land) {
    let [film, usual] = [&mut walker, &mut twin].map(|walker| walker.film(6.0, stairs, along(stairs, 0.8)));
    report.at_most("a joint's distance from its twin (m)", film.most_against(&usual, Frame::apart), 0.0);
    report.always("every bit is its twin's", &film, |frame| frame.is_same(usual.when(frame.time)));
}

#[test]
fn a_pause_in_mid_step_changes_nothing() {
    let (stairs, mut report) = (Land::stairs(0.17), Report::default());
    let (usual, before) = in_mid_step(&stairs);
    let mut paused = usual.fork("paused");
    paused.tick = 0.0;
    let film: Vec<_> = (0..100).map(|_| paused.step(&stairs, along(&stairs, 0.8))).collect();
    report.always("the pose is the same", &film, |frame| frame.pose == before.pose);
    report.no_footsteps(&film);
    paused.tick = TICK;
    carry_on_alike(&mut report, paused, usual, &stairs);
}

#[test]
fn a_clone_taken_in_mid_step_gives_the_same_bits() {
    let stairs = Land::stairs(0.17);
    let (original, _) = in_mid_step(&stairs);
    let mut clone = original.fork("clone");
    // A pose is only ever written, so a clone needs none of the original's.
    clone.pose = clone.hero.rig().rest_pose();
    carry_on_alike(&mut Report::default(), clone, original, &stairs);
}

#[test]
fn bad_input_is_refused_by_name_and_leaves_state_and_pose_as_they_were() {
    let stairs = Land::stairs(0.17);
    let (usual, before) = in_mid_step(&stairs);
    let (mut walker, root, tick) = (usual.fork("after errors"), before.root, TICK as f32);
    let good = Input::at(WorldTransform::at((before.position() + DVec3::Z * 0.01).into()));
    let mut refuse = |field: &str, dt: f32, input: Input<'_>| {
        let error = walker.hero.update(dt, &input, &stairs, &mut walker.pose).expect_err(field);
        assert!(error.to_string().contains(field), "{field}: {error}");
        assert!(walker.frame(root).is_same(&before), "{field}: the error changed the character or its pose");
    };
    for poison in POISONS {
        let narrow = poison as f32;
        refuse("root", tick, Input::at(WorldTransform::at([0.0, poison, 0.0])));
        refuse("root", tick, Input::at(WorldTransform { rotation: [0.0, narrow, 0.0, 1.0], ..root }));
        refuse("scale", tick, good.scale(narrow));
        refuse("up", tick, good.up([0.0, narrow, 0.0]));
        refuse("velocity", tick, good.velocity([narrow, 0.0, 0.0]));
        refuse("acceleration", tick, good.acceleration([narrow, 0.0, 0.0]));
        refuse("look_at", tick, good.look_at([poison, 0.0, 0.0]));
    }
    for poison in [f32::NAN, f32::INFINITY] {
        refuse("dt", poison, good);
        refuse("crouch", tick, good.crouch(poison));
        refuse("weight", tick, good.weight(poison));
        refuse("leg_weights", tick, good.leg_weights(&[1.0, poison]));
    }
    refuse("dt", -tick, good);
    refuse("scale", tick, good.scale(0.0));
    refuse("up", tick, good.up([0.0; 3]));
    refuse("root", tick, Input::at(WorldTransform { rotation: [0.0; 4], ..root }));
    refuse("`leg_weights` has 3 entries", tick, good.leg_weights(&[1.0; 3]));

    let mut draft = Draft::new();
    draft.add("spare", Some("head"), glam::Vec3::Y * 2.0);
    let mut other = draft.build().unwrap().rig.rest_pose();
    assert_eq!(walker.hero.update(tick, &good, &stairs, &mut other), Err(UpdateError::WrongSkeleton));
    assert!(other == other.skeleton().rest_pose(), "the wrong pose was written to");
    assert!(walker.hero.shift_origin([f64::NAN; 3], &stairs).is_err());
    let mut settings = surefoot::Settings::default();
    settings.gait.stride = Some(f32::NAN);
    assert!(walker.hero.set_settings(&settings).is_err());
    carry_on_alike(&mut Report::default(), walker, usual, &stairs);
}

/// A named, still surface that puts `poison` in one part of every answer.
struct Poisoned<'a> {
    land: &'a Land,
    part: &'a str,
    poison: f64,
}

impl Ground for Poisoned<'_> {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        let mut hit = self.land.cast(probe)?.on(SurfaceId(1));
        match self.part {
            "point" => hit.point[1] = self.poison,
            "normal" => hit.normal[0] = self.poison as f32,
            _ => {}
        }
        Some(hit)
    }

    fn surface_transform(&self, _: SurfaceId) -> Option<WorldTransform> {
        Some(WorldTransform::at([if self.part == "transform" { self.poison } else { 0.0 }, 0.0, 0.0]))
    }
}

#[test]
fn one_frame_of_nonsense_from_the_ground_is_no_worse_than_a_miss() {
    let (land, mut report) = (Land::slope(10.0), Report::default());
    let (healthy, script) = (Poisoned { land: &land, part: "", poison: 0.0 }, along(&land, WALK));
    let mut walker = Walker::new("healthy");
    walker.film(2.0, &healthy, script);
    let usual = walker.clone().film(3.5, &healthy, script);
    for start in 0..36 {
        for (part, poison) in [("point", start), ("normal", start + 1), ("transform", start + 2)] {
            let poison = POISONS[poison % POISONS.len()];
            let mut poisoned = walker.fork(format!("{part} of {poison:e} at {:.3} s", walker.next_time()));
            let mut film = vec![poisoned.step(&Poisoned { part, poison, ..healthy }, script)];
            film.extend(poisoned.film(film[0].time + 0.4, &healthy, script));
            let apart = film[1..].most_against(&usual[start + 1..start + film.len()], Frame::apart);
            report.at_most("a joint's distance from its usual place afterward (m)", apart, 0.02);
        }
        walker.step(&healthy, script);
    }
    // The very first frame has nothing to fall back on.
    let first = Walker::new("poisoned at once").step(&Poisoned { part: "point", poison: f64::NAN, ..healthy }, script);
    assert!(first.is_same(&Walker::new("nothing there").step(&Group::new(), script)));
}

/// Walks, runs and stops, with each frame as long as `tick` says.
fn at_rate(case: &str, speed: f64, mut tick: impl FnMut() -> f64) -> Vec<Frame> {
    let (land, mut walker, mut film) = (Land::flat(), Walker::new(format!("{case}, {speed} m/s")), Vec::new());
    while walker.next_time() < 7.0 {
        film.push(walker.step(&land, |time| Cue::at(DVec3::Z * travelled_until(time - 0.2, speed, 4.0), 0.0)));
        walker.tick = tick();
    }
    film
}

#[test]
fn every_frame_rate_takes_the_same_steps() {
    let (mut random, mut report) = (Random(27), Report::default());
    for speed in [0.6, WALK, RUN] {
        let usual = at_rate("60 Hz", speed, || TICK);
        let steady =
            [15.0, 30.0, 144.0, 500.0_f64].map(|rate| (at_rate(&format!("{rate} Hz"), speed, || rate.recip()), rate));
        let jittering = at_rate("30 to 200 Hz", speed, || random.between(0.005, 1.0 / 30.0));
        for (film, rate) in steady.into_iter().chain([(jittering, 30.0)]) {
            let (steps, usual) = (film.touchdowns(), usual.touchdowns());
            report.within("extra touchdowns", film.end().reading(steps.len() as f64 - usual.len() as f64), 0.0, 0.0);
            let apart = steps.iter().zip(&usual).map(|((frame, own), (_, twin))| {
                frame.reading(DVec3::from(own.position).distance(twin.position.into()))
            });
            if rate >= 30.0 {
                report.at_most("a footprint's distance from that at 60 Hz (m)", Reading::most(apart), 0.02);
            }
            report.no_sinking(&film, &Land::flat());
        }
    }
}

#[test]
fn one_long_frame_causes_no_overshoot() {
    let (land, mut report) = (Land::flat(), Report::default());
    for (seconds, speed) in [0.3, 0.9, 5.0, 3e30].into_iter().flat_map(|seconds| [(seconds, WALK), (seconds, RUN)]) {
        let mut walker = Walker::new(format!("a frame of {seconds:e} s at {speed} m/s"));
        let before = walker.film(3.0, &land, along(&land, speed));
        // The root goes on through the long frame, and stands after it.
        let cue = along(&land, speed)(3.0 + f64::min(seconds, 5.0));
        walker.hero.update(seconds as f32, &cue.input, &land, &mut walker.pose).unwrap();
        let mut film = vec![walker.frame(cue.root)];
        film.extend(walker.film(5.0, &land, |_| cue));
        let highest = before.most(|frame| frame.hips().y).value;
        report.at_most("the hips' height (m)", film.most(|frame| frame.hips().y), highest + 0.01);
        report.at_least("the hips' height (m)", film.least(|frame| frame.hips().y), 0.75);
        report.at_most("ground speed (m/s)", film.most(|frame| frame.locomotion.ground_speed.into()), 1.01 * speed);
        let thrown = film.most(|frame| (frame.at("head") - frame.position()).with_y(0.0).length());
        report.at_most("the head's distance from the root's axis (m)", thrown, 0.3);
        report.no_sinking(&film, &land);
    }
}

#[test]
fn one_long_frame_casts_few_probes() {
    let mut report = Report::default();
    for (land, name) in [(Land::flat(), "level"), (Land::stairs(0.17), "up"), (Land::stairs(-0.17), "down")] {
        for (drive, mut walker) in each_drive() {
            for from in [2.0, 2.2, 2.4, 2.6] {
                walker.film(from, &land, along(&land, WALK));
                let (mut late, counted) = (walker.fork(format!("{drive}, {name}")), Counted::new(&land));
                late.tick = 0.5;
                let frame = late.step(&counted, along(&land, WALK));
                report.at_most("probes a leg", frame.reading(counted.probes() as f64 / 2.0), 20.0);
            }
        }
    }
}

#[test]
fn one_tiny_frame_hardly_moves_the_pose() {
    let (land, mut report) = (Land::flat(), Report::default());
    let script = |time| along(&land, WALK)(time - 0.2);
    for (drive, mut walker) in each_drive() {
        while walker.next_time() < 1.5 {
            let before = walker.step(&land, script);
            let usual = walker.clone().film(before.time + 0.2, &land, script);
            for tiny in [1e-4, 1e-7, 1e-9] {
                let mut hurried = walker.fork(format!("{drive}, {tiny} s"));
                hurried.tick = tiny;
                let frame = hurried.step(&land, script);
                report.at_most("move of a joint (m)", frame.reading(frame.apart(&before)), 0.005);
                hurried.tick = TICK;
                let film = hurried.film(before.time + 0.2, &land, script);
                report.at_most(
                    "a joint's distance from its usual place (m)",
                    film.most_against(&usual, Frame::apart),
                    0.03,
                );
            }
        }
    }
}

fn each_drive() -> [(&'static str, Walker); 3] {
    let walker = || Walker::new("before the frame");
    [
        ("gait", walker()),
        ("graph", walker().with_graph(&standard_graph())),
        ("correct", walker().over(playing("Walk_Forward"))),
    ]
}
