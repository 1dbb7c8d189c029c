//! Cycles in phase, their events, warping and root motion.

use glam::Vec3;

use super::kit::*;
use crate::graph::*;

/// A walk and a run of different lengths that start on opposite feet, blended by `x`.
pub fn gaits(run: Gait) -> Stage {
    let blend = BlendSpace::along("x").point([0.0], "walk").point([1.0], "run");
    Stage::new(&[WALK.clip("walk"), run.clip("run")], &only(Warp::new("blend")).node("blend", blend))
}

#[test]
fn an_even_blend_of_unlike_cycles_alternates_its_contacts_and_does_not_slide() {
    let mut stage = gaits(Gait { speed: 2.0, duty: WALK.duty, strides: 2, ..RUN });
    stage.set("x", 0.5).go(moving(1.7, 0.0));
    let frames = stage.record(5.0, |stage| {
        let planted = [0, 1].map(|leg| stage.player.sources(leg).all(|each| each.clip.is_planted(leg, each.seconds)));
        (planted, stage.pose.model_position(joint("foot_l")))
    });
    assert!(frames.iter().filter(|frame| frame.0[0] == frame.0[1]).count() <= 2);
    let stances: Vec<_> = frames.chunk_by(|a, b| a.0 == b.0).filter(|run| run[0].0[0]).collect();
    assert!(stances.len() >= 6);
    for stance in stances {
        let places = stance.iter().zip(0..).map(|(frame, i)| Vec3::from(frame.1) + Vec3::Z * 1.7 * DT * i as f32);
        assert!(places.clone().all(|place| place.distance(stance[0].1.into()) < 0.005));
    }
}

#[test]
fn blended_cycles_give_one_event_for_each_touchdown_at_any_frame_rate_and_none_after_a_stop() {
    for (case, rate) in [7.0, 24.0, 60.0, 144.0, 500.0].into_iter().cycle().take(20).enumerate() {
        let mut stage = gaits(RUN);
        let (mut events, mut strides, mut frame) = (Vec::new(), 0.0, 0);
        stage.go(moving(2.0, 0.0)).step(0.0);
        while strides < 10.0 + case as f32 * 0.053 {
            let before = stage.player.phase();
            frame += 1;
            stage.set("x", 0.5 + 0.4 * (frame as f32 / rate * (9.0 + case as f32)).sin()).step(1.0 / rate);
            strides += (stage.player.phase() - before).rem_euclid(1.0);
            events.extend(stage.events());
        }
        events.extend(stage.go(moving(0.0, 0.0)).record(1.0, |stage| stage.events()).concat());
        // The run's events come a little after its touchdowns.
        let touchdowns = (2.0 * (strides - RUN.late)).ceil() as usize..=(2.0 * strides).ceil() as usize;
        assert!(touchdowns.contains(&events.len()), "{} in {strides} strides", events.len());
        assert!(events.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn root_motion_and_events_add_up_over_ten_loops_at_any_rate() {
    for sync in [true, false] {
        for (frames, rate) in [(1, 1.0), (7, 1.0), (600, 1.0), (2400, 1.0), (333, 2.5)] {
            let walk = Gait { late: 0.2, ..WALK }.clip("walk");
            let mut stage = Stage::new(&[walk], &only(Play::new("walk").sync(sync).rate(rate)));
            let (mut gone, mut events) = (0.0, 0);
            for _ in 0..frames {
                gone += f64::from(stage.step(10.0 / rate / frames as f32).player.root_motion().translation[2]);
                events += stage.events().len();
                assert!(stage.pose.model_position(0)[2].abs() < 0.01);
            }
            assert_near(gone as f32, 14.0, 0.001);
            assert_eq!(events, 20);
            assert!(stage.step(0.0).events().is_empty() && stage.player.root_motion() == Default::default());
        }
    }
}

#[test]
fn a_warped_cycle_follows_the_true_speed_and_size() {
    for (speed, scale, rate) in [(0.7, 1.0, 0.5), (2.1, 1.0, 1.5), (1.4, 2.0, 0.5), (99.0, 1.0, 3.0)] {
        let mut stage = gaits(RUN);
        stage.player.set_scale(scale).unwrap();
        let source = stage.go(moving(speed, 0.0)).step(DT).player.sources(0).next().unwrap();
        assert!(source.warped);
        assert_near(source.rate, rate, 1e-3);
    }
}

#[test]
fn a_choice_between_cycles_keeps_their_phase() {
    let mut stage = Stage::new(&[WALK.clip("walk"), RUN.clip("run")], &only(ByBool::new("on", "run", "walk")));
    let before = stage.run(0.3).player.phase();
    assert_near(stage.turn(true).step(DT).player.phase() - before, DT / RUN.seconds, 1e-4);
    assert!(stage.player.sources(0).all(|each| each.clip.name() == "run" && each.clip.is_planted(0, each.seconds)));
}

#[test]
fn a_choice_by_the_direction_of_travel_keeps_the_same_foot_down() {
    let ways = [("right", 90.0, 0.5), ("backward", 180.0, 0.2), ("left", -90.0, 0.7), ("forward", 0.0, 0.0)];
    let clips = ways.map(|(name, degrees, first_landing)| Gait { first_landing, ..WALK.toward(degrees) }.clip(name));
    let by_travel = ways[..3].iter().fold(ByEnum::new("travel"), |node, way| node.case(way.0, way.0, 0.2));
    let mut stage = Stage::new(&clips, &only(by_travel.otherwise("forward", 0.2)));
    let mut straight = stage.go(moving(1.4, 0.0)).run(0.11).clone();
    let down = |stage: &mut Stage| {
        // Half a frame off the moments at which a contact begins or ends.
        [0, 1].map(|leg| stage.player.sources(leg).all(|each| each.clip.is_planted(leg, each.seconds + 0.5 * DT)))
    };
    for (name, degrees, _) in ways {
        assert_eq!(stage.go(moving(1.4, degrees)).record(0.7, down), straight.record(0.7, down), "{name}");
        assert_eq!(stage.clip(), name);
    }
}
