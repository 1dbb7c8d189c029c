//! The parts that work without a character.

use std::sync::Mutex;

use glam::{DVec3, Quat};
use surefoot::body::{Follower, Lean};
use surefoot::feet::BasicFeet;
use surefoot::gait::Rhythm;
use surefoot::ground::{Counted, Hit, Probe};
use surefoot::math::Spring;
use surefoot::{Ground, Settings, WorldTransform};

use crate::harness::*;

/// One frame of basic foot IK on the rest pose.
fn mended(feet: &mut BasicFeet, case: &str, ground: &dyn Ground, cue: Cue) -> Frame {
    let mut walker = Walker::new(case);
    feet.apply(TICK as f32, &cue.input, ground, &mut walker.pose).unwrap();
    walker.frame(cue.root)
}

fn basic_feet() -> BasicFeet {
    BasicFeet::new(&Model::mannequin().rig, &Settings::default()).unwrap()
}

#[test]
fn basic_feet_stand_any_pose_on_the_ground_and_drop_the_pelvis_to_the_lower_foot() {
    let mut report = Report::default();
    let lands =
        [("slope", Land::slope(20.0)), ("kerb down", Land::ledge(0.0, -0.2)), ("kerb up", Land::ledge(0.0, 0.2))];
    for (name, land) in lands {
        let (ground, cue) = (Counted::new(&land), Cue::at([0.0; 3], 90.0));
        let (frame, rest) = (mended(&mut basic_feet(), name, &ground, cue), Walker::new("rest").frame(cue.root));
        assert_eq!(ground.probes(), 2, "{name}");
        let lower = land.height(rest.ankle(0).z).min(land.height(rest.ankle(1).z));
        report.within("the hips' move (m)", frame.reading(frame.hips().y - rest.hips().y), lower - 0.01, lower + 0.001);
        report.standing(&[frame], &land);
    }
}

#[test]
fn basic_feet_leave_a_pose_alone_on_level_ground_at_weight_zero_and_in_the_air() {
    let (slope, cue, mut report) = (Land::slope(20.0), Cue::at([0.0; 3], 90.0), Report::default());
    let rest = Walker::new("rest").frame(cue.root);
    let level = mended(&mut basic_feet(), "level ground", &Land::flat(), cue);
    report.at_most("a joint's move (m)", level.reading(level.apart(&rest)), 0.001);
    assert!(mended(&mut basic_feet(), "weight 0", &slope, cue.with(|input| input.weight(0.0))).pose == rest.pose);

    let mut feet = basic_feet();
    let moved = [true, false].map(|grounded| mended(&mut feet, "leaving", &slope, cue.with(|i| i.grounded(grounded))));
    assert!(moved[1].apart(&rest) > 0.5 * moved[0].apart(&rest), "the correction left at once");
    let aloft = (0..60).map(|_| mended(&mut feet, "aloft", &slope, cue.with(|input| input.grounded(false))));
    assert!(aloft.reduce(|_, later| later).unwrap().pose == rest.pose, "a second in the air left a correction");
}

/// Empty space that remembers what was cast through it.
#[derive(Default)]
struct Listening(Mutex<Vec<Probe>>);

impl Ground for Listening {
    fn cast(&self, probe: &Probe) -> Option<Hit> {
        self.0.lock().unwrap().push(*probe);
        None
    }
}

#[test]
fn a_basic_trace_is_five_centimetres_ahead_of_the_ankle_from_thirty_above_to_fifty_below() {
    for yaw in [0.0, 70.0, 200.0] {
        let (ground, cue) = (Listening::default(), Cue::at([3.0, 2.0, 1.0], yaw));
        let (frame, probes) = (mended(&mut basic_feet(), "traced", &ground, cue), ground.0.into_inner().unwrap());
        assert_eq!(probes.len(), 2);
        for (leg, probe) in probes.iter().enumerate() {
            let start = (frame.ankle(leg) + heading(yaw) * 0.05).with_y(2.3);
            let end =
                DVec3::from(probe.origin) + glam::Vec3::from(probe.direction).as_dvec3() * f64::from(probe.length);
            assert!(start.distance(probe.origin.into()) < 0.001, "yaw {yaw}: {probe:?} should start at {start}");
            assert!(end.distance(start.with_y(1.5)) < 0.001, "yaw {yaw}: {probe:?}");
        }
    }
}

#[test]
fn basic_feet_ease_to_a_new_height() {
    let (mut feet, cue, step) = (basic_feet(), Cue::at([0.0; 3], 0.0), Land::new(&[[0.0, 0.2]]));
    let start = mended(&mut feet, "level", &Land::flat(), cue).ankle(0).y;
    let rises: Vec<_> = (0..60).map(|_| mended(&mut feet, "raised", &step, cue).ankle(0).y - start).collect();
    assert!(rises.is_sorted_by(|a, b| *a <= b + 1e-6) && (0.01..0.1).contains(&rises[0]), "{rises:.4?}");
    assert!((rises[59] - 0.2).abs() < 0.001, "it rose by {}", rises[59]);
}

/// Which legs are down at each of many moments of a cycle.
fn supports(rhythm: Rhythm, legs: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..240_u8).map(move |moment| {
        let since = |leg: usize| ((f32::from(moment) + 0.5) / 240.0 - rhythm.phase(leg)).rem_euclid(1.0);
        (0..legs).filter(|&leg| since(leg) < rhythm.duty()).collect()
    })
}

#[test]
fn a_walking_rhythm_keeps_half_the_legs_down() {
    for (legs, speed) in [2, 4, 6, 8].into_iter().flat_map(|legs| [0.1, 1.0, 2.0].map(|speed| (legs, speed))) {
        for down in supports(Rhythm::new(speed, 0.85, legs), legs) {
            // A horse's walk does pass through two legs of one side; an insect's never does.
            let on_each_side = legs < 6 || [0, 1].iter().all(|&side| down.iter().any(|leg| leg % 2 == side));
            assert!(down.len() >= legs / 2 && on_each_side, "{legs} legs at {speed} m/s: only {down:?} are down");
        }
    }
}

#[test]
fn each_pair_of_legs_alternates_and_many_legs_run_in_two_sets() {
    for (legs, speed) in [2, 4, 6, 8].into_iter().flat_map(|legs| [1.0, 3.5].map(|speed| (legs, speed))) {
        let rhythm = Rhythm::new(speed, 0.85, legs);
        let apart = |a: usize, b: usize| (rhythm.phase(a) - rhythm.phase(b)).rem_euclid(1.0);
        for left in (0..legs).step_by(2) {
            assert!((apart(left, left + 1) - 0.5).abs() < 1e-6, "{legs} legs at {speed} m/s, leg {left}");
            if speed > 3.0 && left > 0 {
                assert!(apart(left, left - 1) < 1e-6, "{legs} legs: leg {left} is not in time with its diagonal");
            }
        }
        assert!((rhythm.steps_per_minute() * rhythm.cycle() - 60.0 * legs as f32).abs() < 1e-3);
    }
    for speed in [3.5, 8.0] {
        assert!(supports(Rhythm::new(speed, 0.85, 6), 6).all(|down| down.len() >= 3), "six legs at {speed} m/s");
        assert!(supports(Rhythm::new(speed, 0.85, 2), 2).any(|down| down.is_empty()), "no flight at {speed} m/s");
    }
}

#[test]
fn rhythm_quickens_with_speed_and_scales_with_the_root_of_the_leg() {
    for legs in [2, 4, 6, 8] {
        let rhythms = [0.7, 1.3, 1.9, 3.0, 8.0].map(|speed| (speed, Rhythm::new(speed, 0.85, legs)));
        assert!(rhythms.is_sorted_by(|a, b| a.1.cycle() > b.1.cycle() && a.1.duty() >= b.1.duty()), "{rhythms:?}");
        for (speed, person) in rhythms {
            let giant = Rhythm::new(3.0 * speed, 9.0 * 0.85, legs);
            let ratio = giant.cycle() / person.cycle();
            assert!((ratio - 3.0).abs() < 1e-3, "{legs} legs at {speed} m/s: the cycle is {ratio} times as long");
            assert!((giant.duty() - person.duty()).abs() < 1e-4, "{legs} legs at {speed} m/s");
        }
    }
}

#[test]
fn a_character_on_level_ground_keeps_the_public_rhythm() {
    let (land, mut report) = (Land::flat(), Report::default());
    for speed in [0.8, WALK, RUN] {
        let film = Walker::new(format!("{speed} m/s")).film(8.0, &land, along(&land, speed));
        let steps = film.after(3.0).touchdowns();
        let cycle = 2.0 * (steps[steps.len() - 1].0.time - steps[0].0.time) / (steps.len() - 1) as f64;
        let ratio = cycle / f64::from(Rhythm::new(speed as f32, 0.85, 2).cycle());
        report.within("its cycle over the rhythm's", film.end().reading(ratio), 0.97, 1.03);
    }
}

fn settled_lean(velocity: DVec3, acceleration: DVec3) -> Lean {
    let mut lean = Lean::default();
    lean.step(velocity.as_vec3().into(), acceleration.as_vec3().into(), &Settings::default(), 5.0);
    lean
}

#[test]
fn lean_twists_toward_the_travel_without_a_jump_and_tilts_into_acceleration() {
    let twist = |way: i32| settled_lean(heading(way.into()) * 2.0, DVec3::ZERO).twist().to_degrees();
    for way in -180..180 {
        let (now, next) = (twist(way), twist(way + 1));
        assert!(now.abs() <= 30.001 && (next - now).abs() < 1.0, "{now} then {next} degrees at {way}");
        assert!(now * way as f32 >= -1e-3, "{now} degrees is away from travel at {way}");
    }
    assert!(twist(90) > 29.0 && twist(0) == 0.0);
    for (way, push) in [(0.0, 3.0), (90.0, 3.0), (200.0, 8.0), (-45.0, 1e4)] {
        let tilt = glam::Vec3::from(settled_lean(DVec3::ZERO, heading(way) * push).tilt()).as_dvec3();
        let (degrees, toward) = (tilt.length().to_degrees(), tilt.cross(DVec3::Y).normalize());
        assert!((5.0..=30.001).contains(&degrees), "{degrees} degrees for {push} m/s2");
        assert!(toward.distance(heading(way)) < 1e-3, "it tilts toward {toward} for a push toward {way} degrees");
    }
}

#[test]
fn lean_turns_the_chest_of_any_pose_and_leaves_the_legs() {
    let mut report = Report::default();
    let leaning = |case: &str, lean: Lean| {
        let mut walker = Walker::new(case);
        lean.apply(walker.hero.rig(), &mut walker.pose).unwrap();
        walker.frame(WorldTransform::IDENTITY)
    };
    let (rest, pushed) = (leaning("still", Lean::default()), settled_lean(DVec3::ZERO, DVec3::Z * 4.0));
    let (twisted, tilted) = (leaning("twisted", settled_lean(DVec3::X * 2.0, DVec3::ZERO)), leaning("tilted", pushed));
    report.within("the chest's yaw (degrees)", twisted.reading(twisted.yaw("spine_03")), 29.5, 30.5);
    let error = tilted.axis("spine_03", glam::Vec3::Y).z.asin() - f64::from(pushed.tilt()[0]);
    report.within("error in the chest's tilt (radians)", tilted.reading(error), -0.005, 0.005);
    assert!(rest.pose == rest.pose.skeleton().rest_pose() && twisted.soles == rest.soles && tilted.soles == rest.soles);
}

/// How far ahead of its target a follower is in each frame, in metres and in radians. Both move from 0 s to 2 s.
fn leads(rate: u32) -> Vec<[f64; 2]> {
    let mut follower = Follower::new(Spring::new(2.2, 0.55), Spring::new(3.0, 0.7));
    let lead = |frame: u32| {
        let time = (f64::from(frame) / f64::from(rate)).min(2.0);
        let target = WorldTransform::from_yaw([5000.0, 1.0, RUN * time], 2.0 * time as f32);
        let at = follower.step(target, (rate as f32).recip());
        let turn = Quat::from_array(at.rotation) * Quat::from_array(target.rotation).conjugate();
        [at.position[2] - target.position[2], f64::from(2.0 * (turn.y * turn.w.signum()).asin())]
    };
    (0..4 * rate).map(lead).collect()
}

#[test]
fn a_follower_lags_catches_up_passes_its_place_and_settles_at_any_rate() {
    for rate in [30, 60, 240] {
        let (leads, second) = (leads(rate), rate as usize);
        for (part, name) in ["position", "rotation"].into_iter().enumerate() {
            let span = |from: usize, to: usize| leads[from..to].iter().map(|lead| lead[part]);
            let lag = span(0, second / 2).fold(0.0, f64::min);
            let trail = span(3 * second / 2, 2 * second).map(f64::abs).fold(0.0, f64::max);
            let throw = span(2 * second, 3 * second).fold(0.0, f64::max);
            let left = span(3 * second, 4 * second).map(f64::abs).fold(0.0, f64::max);
            let figures =
                format!("{name} at {rate} Hz: lag {lag:.4}, trail {trail:.4}, throw {throw:.4}, left {left:.4}");
            assert!(lag < -0.02 && trail < 0.002 && throw > 0.02 && left < 0.002, "{figures}");
        }
    }
}

#[test]
fn a_follower_ignores_nonsense_and_starts_afresh_when_reset() {
    let mut follower = Follower::new(Spring::critical(2.0), Spring::critical(2.0));
    follower.step(WorldTransform::IDENTITY, 0.0);
    let (target, far) = (WorldTransform::at([0.1, 0.0, 0.0]), WorldTransform::at([90.0, 0.0, 0.0]));
    let moving = follower.step(target, 0.02);
    for (target, dt) in [(WorldTransform::at([f64::NAN; 3]), 0.02), (target, f32::NAN), (target, 0.0)] {
        assert_eq!(follower.step(target, dt), moving);
    }
    follower.reset();
    assert_eq!(follower.step(far, 0.02), far);
}
