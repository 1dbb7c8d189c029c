//! What is read from the movement of the root.

use glam::{DVec3, Vec3};
use surefoot::ground::{Group, Plane, SurfaceId};
use surefoot::motion::TravelDirection::{Backward, Forward, Left, Right};
use surefoot::motion::{Locomotion, MotionTracker, TravelDirection, direction};
use surefoot::{Settings, WorldTransform};

use crate::harness::*;

#[test]
fn direction_is_the_signed_angle_to_the_right_for_any_up() {
    let mut random = Random(2);
    for degrees in (-179..180).map(f64::from) {
        let (turn, facing) = (random.rotation(), random.between(-180.0, 180.0));
        let turned = |vector: DVec3| (turn * vector.as_vec3()).into();
        let velocity = heading(facing - degrees) * random.between(0.1, 9.0) + DVec3::Y * random.between(-3.0, 3.0);
        let found = direction(turned(velocity), turned(heading(facing)), turned(DVec3::Y));
        assert!((f64::from(found) - degrees).abs() < 0.01, "{found} for {degrees}");
    }
    let [ahead, up] = [Vec3::Z, Vec3::Y].map(Into::into);
    assert_eq!(direction([0.0, 0.0, -1.0], ahead, up).abs(), 180.0);
    assert_eq!([[0.0; 3], [0.0, 5.0, 0.0], [1e-6, -50.0, 0.0]].map(|still| direction(still, ahead, up)), [0.0; 3]);
}

#[test]
fn travel_directions_have_the_stated_borders_and_hold_a_little_past_them() {
    let borders = [(-135.0, Backward, Left), (-45.0, Left, Forward), (45.0, Forward, Right), (135.0, Right, Backward)];
    for (border, below, above) in borders {
        assert_eq!([border, border + 0.01].map(TravelDirection::from_degrees), [below, above], "at {border}");
        assert_eq!([below.following(border + 9.0), above.following(border - 9.0)], [below, above], "at {border}");
        assert_eq!([below.following(border + 11.0), above.following(border - 11.0)], [above, below], "at {border}");
    }
    assert_eq!([179.0, -179.0, 180.0, -180.0].map(|degrees| Backward.following(degrees)), [Backward; 4]);
}

/// Films a character on level ground, and checks that a tracker alone reads the same.
fn tracked(case: &str, end: f64, script: impl Fn(f64) -> Cue) -> Vec<Frame> {
    let (land, mut walker) = (Land::flat(), Walker::new(case));
    let mut tracker = MotionTracker::new(walker.hero.rig(), &Settings::default()).unwrap();
    let film = walker.film(end, &land, &script);
    for frame in &film {
        let alone = tracker.update(if frame.time == 0.0 { 0.0 } else { TICK as f32 }, &script(frame.time).input, &land);
        assert_eq!(alone, Ok(frame.locomotion), "[{case}] the tracker and the character at {:.3} s", frame.time);
    }
    film
}

#[test]
fn locomotion_gives_velocity_speed_and_direction_and_keeps_the_last_travel() {
    let mut report = Report::default();
    for (right, travel) in [(0.0, Forward), (80.0, Right), (-100.0, Left), (170.0, Backward)] {
        let velocity = heading(50.0 - right) * 2.0;
        let script = |time: f64| Cue::at(DVec3::new(40.0, 0.0, 7.0) + velocity * time.min(2.0), 50.0);
        let film = tracked(&format!("{right} degrees to the right"), 3.5, script);
        assert_eq!(film[0].locomotion, Locomotion::default(), "the first frame is still");
        let steady = film.between(1.0, 2.0);
        let error = steady.most(|frame| Vec3::from(frame.locomotion.velocity).as_dvec3().distance(velocity));
        report.at_most("error in velocity (m/s)", error, 0.005);
        report.within("top ground speed (m/s)", film.most(|f| f.locomotion.ground_speed.into()), 1.995, 2.005);
        let error = steady.most(|frame| degrees_between(frame.locomotion.direction.into(), right));
        report.at_most("error in direction (degrees)", error, 0.1);
        report.always("it should move", steady, |frame| frame.locomotion.should_move && !frame.locomotion.is_sprinting);
        report.always("the travel is kept", film.after(0.2), |frame| frame.locomotion.travel == travel);
        report.always("it has stopped", film.after(2.5), |frame| !frame.locomotion.should_move);
        assert_eq!(film.end().locomotion.direction, 0.0, "still gives 0");
    }
}

#[test]
fn a_diagonal_that_flickers_across_a_border_changes_the_travel_at_most_once() {
    let film = tracked("44 and 46 degrees", 4.0, |time| Cue::at(heading(-45.0) * time, (time * 20.0).sin().signum()));
    let changes = film.array_windows().filter(|[a, b]| a.locomotion.travel != b.locomotion.travel).count();
    assert!(changes <= 1, "the travel changed {changes} times");
}

#[test]
fn a_heading_that_flickers_across_the_back_stays_backward() {
    let film = tracked("179 and -179 degrees", 4.0, |time| Cue::at(DVec3::NEG_Z * time, (time * 20.0).sin().signum()));
    let mut report = Report::default();
    report.always("it goes backward", film.after(0.2), |frame| frame.locomotion.travel == Backward);
    report.at_least("range of the direction", film.after(0.2).range(|f| f.locomotion.direction.into()), 357.0);
}

#[test]
fn it_should_move_above_three_centimetres_a_second_while_the_player_asks() {
    let cases = [(0.025, None, false), (0.035, None, true), (2.0, Some(1.0), true), (2.0, Some(0.0), false)];
    for (speed, asked, moves) in cases {
        let film = tracked("sprint held", 1.0, |time| {
            let cue = Cue::at(DVec3::Z * speed * time, 0.0).with(|input| input.sprint(true));
            cue.with(|input| asked.map_or(input, |asked| input.acceleration([0.0, 0.0, asked])))
        });
        let state = film.end().locomotion;
        assert_eq!([state.should_move, state.is_sprinting], [moves; 2], "{speed} m/s, asked {asked:?}");
        assert!((f64::from(state.ground_speed) - speed).abs() < 0.001, "{state:?}");
    }
}

#[test]
fn a_velocity_from_the_host_is_believed_from_the_first_frame() {
    let film = tracked("told", 0.5, |_| Cue::at([0.0; 3], 0.0).with(|input| input.velocity([0.0, 0.3, 1.0])));
    let error = film.most(|frame| (f64::from(frame.locomotion.ground_speed) - 1.0).abs());
    Report::default().at_most("error in ground speed (m/s)", error, 0.001);
}

#[test]
fn a_tracker_sees_a_jump_and_no_speed_in_a_teleport_or_a_ride() {
    let (mut tracker, mut level, deck) = (MotionTracker::default(), Group::new(), SurfaceId(1));
    level.add_surface(deck, Plane::default(), WorldTransform::IDENTITY).unwrap();
    for time in (0..300).map(|frame| f64::from(frame) * TICK) {
        let (carried, jumped) = (DVec3::new(3.0, 0.5, 0.0) * time.min(2.0), thrown(time - 3.0, 4.0).max(0.0));
        level.set_transform(deck, WorldTransform::at(carried.into())).unwrap();
        let cue = Cue::at(carried + DVec3::new(0.0, jumped, if time > 1.0 { 30.0 } else { 0.0 }), 0.0);
        let state = tracker.update(TICK as f32, &cue.input, &level).unwrap();
        assert!(state.ground_speed < 0.001 && !state.should_move, "at {time:.3} s: {state:?}");
        assert!(state.is_falling == (jumped > 0.2) || (1e-9..=0.2).contains(&jumped), "at {time:.3} s: {state:?}");
    }
}
