//! Weights, modes of the feet, and the two halves of an update.

use glam::DVec3;
use surefoot::ground::Counted;
use surefoot::settings::FeetMode;
use surefoot::{Character, Rig, Settings, UpdateError, WorldTransform};

use crate::harness::*;

/// Across a slope that rises toward +Z, so that the left foot is the lower.
fn traverse(time: f64) -> Cue {
    Cue::at(DVec3::X * travelled(time - 1.0, 1.0), 90.0)
}

#[test]
fn at_weight_zero_it_walks_on_a_level_floor_at_the_height_of_its_root() {
    let (flat, mut report) = (Land::flat(), Report::default());
    for (name, land, yaw) in [("slope", Land::slope(25.0), 90.0), ("stairs", Land::stairs(0.17), 0.0)] {
        let place = |time| heading(yaw) * travelled(time, 0.8);
        let level = Walker::new("flat").film(5.0, &flat, |time| Cue::at(place(time), yaw));
        let film = Walker::new(format!("weight 0 on {name}"))
            .film(5.0, &land, |time| land.stand(place(time).x, place(time).z, yaw).with(|input| input.weight(0.0)));
        report.at_most("a joint's distance from the level walk's (m)", film.most_against(&level, Frame::unlike), 0.01);
    }
}

#[test]
fn each_leg_adapts_by_its_own_weight_times_the_whole() {
    let (slope, flat, mut report) = (Land::slope(25.0), Land::flat(), Report::default());
    let stand = |ground: &Land, weight: f32, legs: &'static [f32]| {
        let mut walker = Walker::new(format!("weight {weight}, leg weights {legs:?}"));
        walker.film(1.0, ground, |_| traverse(0.0).with(|input| input.weight(weight).leg_weights(legs))).pop().unwrap()
    };
    let (none, full) = (stand(&flat, 1.0, &[]), stand(&slope, 1.0, &[]));
    let cases: [(f32, &[f32; 2]); 5] =
        [(1.0, &[1.0, 0.0]), (1.0, &[0.0, 1.0]), (0.5, &[1.0, 1.0]), (0.5, &[1.0, 0.5]), (0.0, &[1.0, 1.0])];
    for (weight, legs) in cases {
        let frame = stand(&slope, weight, legs);
        for leg in LEGS {
            let expected = none.ankle(leg).lerp(full.ankle(leg), f64::from(weight * legs[leg]));
            let error = frame.reading(frame.ankle(leg).distance(expected));
            report.at_most(&format!("ankle {leg} from its share of the way (m)"), error, 0.005);
        }
    }
    assert!(none.ankle(0).distance(full.ankle(0)) > 0.03, "the slope does not move the ankle");
}

#[test]
fn with_feet_off_it_casts_no_probe_and_walks_level_with_its_root() {
    let (flat, ground, mut report) = (Land::flat(), Counted::new(Land::slope(15.0)), Report::default());
    let mut walker = Walker::new("feet off").set(&with_feet(FeetMode::Off));
    let level = walker.fork("feet off, flat").film(4.0, &flat, along(&flat, WALK));
    let film = walker.film(4.0, &ground, along(ground.inner(), WALK));
    assert_eq!(ground.probes(), 0);
    report.sure_footed(&level, &flat);
    report.at_most("a joint's distance from the level walk's (m)", film.most_against(&level, Frame::unlike), 0.001);
}

#[test]
fn basic_feet_cast_one_trace_a_foot_and_follow_a_slope() {
    let (ground, mut report) = (Counted::new(Land::slope(20.0)), Report::default());
    let film = Walker::new("basic feet").set(&with_feet(FeetMode::Basic)).film(4.0, &ground, traverse);
    report.within("probes a frame", film.end().reading(ground.probes() as f64 / film.len() as f64), 2.0, 2.0);
    report.standing(film.between(0.0, 1.0), ground.inner());
    report.no_sinking(&film, ground.inner());
    report.at_most("gap under the lower foot (m)", film.most(|frame| frame.lowest(ground.inner())), 0.01);
}

#[test]
fn full_feet_beat_basic_ones_on_stairs() {
    let stairs = Land::stairs(0.17);
    let [full, basic] = [FeetMode::Full, FeetMode::Basic].map(|mode| {
        let film = Walker::new(format!("{mode:?}")).set(&with_feet(mode)).film(6.0, &stairs, along(&stairs, 0.7));
        film.most(|frame| -frame.lowest(&stairs))
    });
    let mut report = Report::default();
    report.within("sink (m)", basic, 0.03, 0.17);
    report.at_most("sink (m)", full, 0.01);
}

#[test]
fn a_change_of_settings_does_not_break_the_stride() {
    let (land, mut report) = (Land::slope(10.0), Report::default());
    let longer = tuned(&[("gait.stride", 1.2)]);
    for (from, to) in
        [(FeetMode::Full, FeetMode::Basic), (FeetMode::Basic, FeetMode::Full), (FeetMode::Off, FeetMode::Full)]
    {
        let mut walker = Walker::new(format!("from {from:?} to {to:?} at 3 s")).set(&with_feet(from));
        walker.film(3.0, &land, along(&land, WALK));
        walker.hero.set_settings(with_feet(to)).unwrap();
        let film = walker.film(6.0, &land, along(&land, WALK));
        report.at_most("sink once it has settled (m)", film.after(4.2).most(|frame| -frame.lowest(&land)), 0.04);
        report.at_least("the hips' height over the root (m)", film.least(|f| f.hips().y - f.position().y), 0.7);
    }
    let mut walker = Walker::new("longer steps from 3 s");
    let mut film = walker.film(3.0, &land, along(&land, WALK));
    walker.hero.set_settings(&longer).unwrap();
    assert_eq!(walker.hero.settings(), &longer);
    film.extend(walker.film(6.0, &land, along(&land, WALK)));
    report.sure_footed(&film, &land);
}

#[test]
fn advance_then_solve_is_an_update_and_solving_changes_nothing() {
    let (stairs, mut whole) = (Land::stairs(0.17), Walker::new("update"));
    let (mut halves, script) = (whole.fork("advance and solve"), along(&stairs, 0.8));
    assert_eq!(halves.hero.solve(WorldTransform::IDENTITY, &mut halves.pose), Err(UpdateError::NotAdvanced));
    for (count, usual) in whole.film(4.0, &stairs, script).into_iter().enumerate() {
        halves.hero.advance(if count == 0 { 0.0 } else { TICK as f32 }, &script(usual.time).input, &stairs).unwrap();
        assert_eq!(halves.hero.footsteps(), usual.footsteps, "at {:.3} s", usual.time);
        // A server never solves, and a host may do so twice.
        for _ in 0..count % 3 {
            halves.hero.solve(usual.root, &mut halves.pose).unwrap();
            assert!(halves.frame(usual.root).is_same(&usual), "the halves differ at {:.3} s", usual.time);
        }
    }
}

#[test]
fn a_root_that_moves_before_solve_takes_the_body_and_leaves_the_feet() {
    let (land, mut report) = (Land::flat(), Report::default());
    let mut walker = Walker::new("moved 4 cm and turned 10 degrees");
    let before = walker.film(0.5, &land, |_| Cue::at([2.0, 0.0, 1.0], 30.0)).pop().unwrap();
    let (shift, root) = (DVec3::new(0.032, 0.0, 0.024), Cue::at([2.032, 0.0, 1.024], 40.0).root);
    walker.hero.solve(root, &mut walker.pose).unwrap();
    let after = [walker.frame(root)];
    let left = after.most_of_legs(|frame, leg| frame.ankle(leg).distance(before.ankle(leg)));
    report.at_most("an ankle's move (m)", left, 0.001);
    let taken = after.most(|frame| (frame.hips() - before.hips() - shift).with_y(0.0).length());
    report.at_most("the hips' distance from where the root took them (m)", taken, 0.003);
    for joint in ["pelvis", "spine_03", "head"] {
        let turn = after.most(|frame| frame.yaw(joint) - before.yaw(joint));
        report.within(&format!("turn of {joint} (degrees)"), turn, 8.0, 12.0);
    }
}

#[test]
fn a_character_can_be_sent_and_shared_between_threads() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let (land, walker) = (Land::stairs(0.17), Walker::new("threads"));
    let _: (&Character, &Rig, &Settings) = shared((&walker.hero, walker.hero.rig(), walker.hero.settings()));
    let walk = || shared(walker.clone()).film(2.0, &land, along(&land, WALK)).pop().unwrap();
    let there = std::thread::scope(|scope| scope.spawn(walk).join().unwrap());
    assert!(there.is_same(&walk()));
}
