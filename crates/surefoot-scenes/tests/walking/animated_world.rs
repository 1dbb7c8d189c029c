//! Corrected poses and graphs on platforms, through teleports and pauses, and under wild input.

use glam::DVec3;
use surefoot::WorldTransform;
use surefoot::ground::{Group, Plane, SurfaceId};

use crate::harness::*;

fn both(clip: &str) -> [Walker; 2] {
    [Walker::new(format!("over {clip}")).over(playing(clip)), Walker::new("graph").with_graph(&standard_graph())]
}

#[test]
fn a_pause_changes_nothing_and_a_clone_goes_on_alike() {
    let land = Land::stairs(0.17);
    for mut walker in both("Walk_Forward") {
        let before = walker.film(2.2, &land, along(&land, WALK));
        let mut twin = walker.fork("never paused");
        walker.tick = 0.0;
        for _ in 0..100 {
            let paused = walker.step(&land, along(&land, WALK));
            assert!(paused.footsteps.is_empty() && paused.apart(before.end()) < 1e-6, "{}", walker.case);
        }
        walker.tick = TICK;
        let [own, other] = [&mut walker, &mut twin].map(|each| each.film(4.0, &land, along(&land, WALK)));
        assert!(own.iter().zip(&other).all(|(own, other)| own.is_same(other)), "{}", walker.case);
    }
}

#[test]
fn after_a_teleport_the_feet_are_in_place_at_once() {
    let (mut report, land) = (Report::default(), Land::slope(20.0));
    for mut walker in both("Idle") {
        let film = walker.film(3.0, &land, |time| land.stand(if time < 1.0 { 0.0 } else { 5.0 }, 4.0, 70.0));
        report.standing(&film, &land);
        report.no_footsteps(&film);
    }
}

#[test]
fn a_still_rider_stays_put_on_a_platform_that_moves_and_turns() {
    let (mut report, mut ground) = (Report::default(), Group::new());
    ground.add_surface(SurfaceId(1), Plane::level(0.0), WorldTransform::IDENTITY).unwrap();

    let place = |time: f64| WorldTransform::from_yaw([3.0 * time, 2.0 * time, 0.0], 0.8 * time as f32);
    for mut walker in both("Idle") {
        let film: Vec<_> = (0..180)
            .map(|_| {
                ground.set_transform(SurfaceId(1), place(walker.next_time())).unwrap();

                walker.step(&ground, |time| {
                    Cue::new(WorldTransform { position: place(time).to_world([1.0, 0.0, 0.0]), ..place(time) })
                })
            })
            .collect();
        report.no_footsteps(&film);
        let on_deck = |frame: &Frame, leg: usize| DVec3::from(frame.root.to_local(frame.ankle(leg).into()));
        report.at_most(
            "drift (m)",
            film.most_of_legs(|frame, leg| on_deck(frame, leg).distance(on_deck(&film[0], leg))),
            0.002,
        );
    }
}

#[test]
fn wild_input_keeps_the_pose_finite() {
    let land = Land::stairs(0.17);
    for seed in 0..12 {
        for mut walker in both(["Walk_Left", "Sprint", "Jump"][seed as usize % 3]) {
            let (mut random, mut place) = (Random(seed), DVec3::ZERO);
            let mut frames = 0;
            while frames < 200 {
                walker.tick = 10_f64.powf(random.between(-5.0, -0.3));
                let (speed, yaw) = (10_f64.powf(random.between(-2.0, 1.5)), random.between(-180.0, 180.0));
                let (velocity, weight) = (random.vector(speed), random.between(-0.2, 1.5) as f32);
                for _ in 0..random.between(1.0, 20.0) as u32 {
                    place += velocity * walker.tick;
                    let cue = Cue::at(place, yaw).with(|input| input.weight(weight).stepping(yaw > 90.0));
                    let astray = walker.step(&land, |_| cue).hips() - place;
                    assert!(astray.length() < 3.0, "{}, seed {seed}, frame {frames}: {astray}", walker.case);
                    frames += 1;
                }
            }
        }
    }
}
