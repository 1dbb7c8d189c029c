//! Root motion, seams, events and reversal, on a walk that is spoiled in known ways.

use glam::Vec3;
use surefoot::Pose;
use surefoot::clip::Clip;

use crate::{RIG, animation_of, apart, keyed, made, moved, played};

const KEYS: usize = 24;

/// The walk at one of 24 keys a stride.
fn key(index: usize) -> Pose {
    let walk = &made("Walk_Forward").animation;
    keyed(walk, walk.duration() * (index % KEYS) as f32 / KEYS as f32)
}

/// With keys at 24 Hz.
fn clip(name: &str, poses: impl Iterator<Item = Pose>) -> Clip {
    Clip::new(&RIG, &animation_of(name, KEYS as f32, poses)).unwrap()
}

fn off_the_walk(clip: &Clip) -> f32 {
    (0..=2 * KEYS).map(|index| apart(&played(clip, index as f32 / KEYS as f32), &key(index))).fold(0.0, f32::max)
}

#[test]
fn root_motion_adds_up_at_any_rate_whether_the_root_or_the_hips_carry_it() {
    for joint in [0, RIG.anatomy().pelvis] {
        let clip =
            clip("", (0..=KEYS).map(|index| moved(key(index), joint, Vec3::Z * 1.4 * index as f32 / KEYS as f32)));
        assert!(clip.has_root_motion() && off_the_walk(&clip) < 1e-3, "joint {joint}");
        assert_eq!(clip.contacts(1).len(), 1);
        for steps in [1, 7, 150, 1440, 5000] {
            let time = |step: i32| 10.0 * step as f32 / steps as f32;
            let moves = (0..steps).map(|step| f64::from(clip.root_motion(time(step), time(step + 1)).translation[2]));
            assert!((moves.sum::<f64>() - 14.0).abs() < 1e-3, "joint {joint} in {steps} steps");
        }
    }
}

#[test]
fn hips_that_travel_once_give_root_motion_that_ends_with_the_clip() {
    let poses = (0..=60).map(|index| moved(key(index), RIG.anatomy().pelvis, Vec3::Z * 0.05 * index as f32));
    let clip = clip("walk_stop", poses);
    assert!(!clip.is_looping() && (clip.root_motion(0.0, 99.0).translation[2] - 3.0).abs() < 0.02);
    assert!(apart(&played(&clip, 1.25), &key(30)) < 0.05);
}

#[test]
fn a_clean_loop_is_left_alone_and_a_missing_or_doubled_key_is_mended() {
    let cases: [(Vec<usize>, f32); 4] = [
        ((0..=KEYS).collect(), 1e-4),
        ((0..KEYS).collect(), 1e-3),
        ((0..=KEYS).chain([0]).collect(), 1e-4),
        ([0].into_iter().chain(0..=KEYS).collect(), 1e-4),
    ];
    for (keys, tolerance) in cases {
        let clip = clip("", keys.iter().copied().map(key));
        assert!(clip.is_looping() && (clip.duration() - 1.0).abs() < 1e-4, "{keys:?}: {} s", clip.duration());
        assert!(off_the_walk(&clip) < tolerance, "{keys:?}: {}", off_the_walk(&clip));
    }
}

#[test]
fn ends_that_do_not_meet_are_brought_together() {
    let sinking = (0..=KEYS).map(|index| moved(key(index), RIG.anatomy().pelvis, Vec3::NEG_Y * 0.002 * index as f32));
    let clip = clip("walk", sinking);
    assert!(clip.is_looping() && apart(&played(&clip, -1e-4), &played(&clip, 1e-4)) < 2e-3);
}

#[test]
fn a_loop_of_three_strides_has_three_contacts_for_each_leg() {
    let clip = clip("", (0..=3 * KEYS).map(key));
    assert_eq!([clip.contacts(0).len(), clip.contacts(1).len()], [3, 3]);
}

#[test]
fn events_are_met_once_a_loop_and_a_reversed_clip_mirrors_everything() {
    let builder = Clip::builder(&RIG, &made("Walk_Forward").animation).event("start", 0.0).event("late", 0.9);
    let clip = builder.contacts(0, [0.1..0.3, 0.9..1.1]).build().unwrap();
    let end = 10.0 * clip.duration() - 0.01;
    let met =
        (0..333).map(|step| clip.events_between(end * step as f32 / 333.0, end * (step + 1) as f32 / 333.0).count());
    assert_eq!(met.sum::<usize>(), 20);
    assert_eq!([0.01, 0.05, 0.2, 0.5].map(|at| clip.is_planted(0, at)), [true, false, true, false]);

    let back = clip.reversed();
    assert_eq!(back.ground_velocity()[2], -clip.ground_velocity()[2]);
    for seconds in [0.01, 0.05, 0.2, 0.5] {
        assert!(apart(&played(&back, -seconds), &played(&clip, seconds)) < 1e-4);
        assert_eq!(back.is_planted(0, -seconds), clip.is_planted(0, seconds));
    }
}

#[test]
fn playing_allocates_nothing_at_any_time() {
    let (clip, mut pose) = (Clip::new(&RIG, &made("Sprint").animation).unwrap(), RIG.rest_pose());
    for seconds in [0.3, -1e30, f32::INFINITY, f32::NAN] {
        assert_eq!(allocation_counter::measure(|| clip.sample(seconds, &mut pose)).count_total, 0);
        assert!(pose.locals().all(|local| local.is_finite()));
    }
}
