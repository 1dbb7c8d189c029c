//! The set that is made from the procedural gait.

use glam::Vec3;
use surefoot::clip::Clip;
use surefoot::studio::{self, Generated};
use surefoot::{Rig, Settings};
use surefoot_scenes::bodies;

use crate::{RIG, SET, apart, keyed, made, rig_of};

fn assert_analysed_as_made(rig: &Rig, made: &Generated) {
    let clip = Clip::new(rig, &made.animation).unwrap();
    let (name, seconds, velocity) = (clip.name(), clip.duration(), Vec3::from(made.ground_velocity));
    assert_eq!(clip.is_looping(), made.is_looping, "{name}");
    let found = Vec3::from(clip.ground_velocity());
    assert!(found.distance(velocity) <= 0.02 * velocity.length(), "{name}: {found} for {velocity}");
    for (leg, spans) in made.contacts.iter().enumerate() {
        let ([span], [found]) = (&spans[..], clip.contacts(leg)) else { panic!("{name}: {spans:?}") };
        for miss in [found.start - span.start, found.end - span.end].map(|miss| miss / seconds) {
            assert!((miss - miss.round()).abs() < 0.05, "{name}: {found:?} for {span:?} in {seconds} s");
        }
    }
}

#[test]
fn analysis_gives_back_the_velocity_and_contacts_that_each_clip_was_made_with() {
    assert_eq!(SET.iter().filter(|made| made.contacts.len() == 2).count(), 9);
    SET.iter().for_each(|made| assert_analysed_as_made(&RIG, made));
}

#[test]
fn a_dog_gets_the_set_too() {
    let rig = rig_of(&bodies::body("dog").unwrap());
    let set = studio::generate(&rig, &Settings::default(), 1.0).unwrap();
    let walk = set.iter().find(|made| made.animation.name() == "Walk_Forward").unwrap();
    assert_eq!((set.len(), walk.contacts.len()), (SET.len(), 4));
    assert_analysed_as_made(&rig, walk);
}

#[test]
fn loops_end_as_they_begin_and_bend_no_more_at_the_seam_than_elsewhere() {
    for Generated { animation, .. } in SET.iter().filter(|made| made.is_looping) {
        let (name, seconds) = (animation.name(), animation.duration());
        assert!(apart(&keyed(animation, 0.0), &keyed(animation, seconds)) < 1e-6, "{name}");
        let keys = animation.tracks().iter().map(|track| track.times().len() - 1).max().unwrap();
        let poses: Vec<_> = (0..keys).map(|key| keyed(animation, seconds * key as f32 / keys as f32)).collect();
        let bend = |key: usize| {
            let at = |by: usize, joint| Vec3::from(poses[(key + keys - 1 + by) % keys].model_position(joint));
            let bends = (0..poses[0].locals().len()).map(|joint| at(0, joint) - 2.0 * at(1, joint) + at(2, joint));
            bends.map(Vec3::length).fold(0.0, f32::max)
        };
        assert!(bend(0) <= 1.5 * (1..keys).map(bend).fold(1e-5, f32::max), "{name}");
    }
}

#[test]
fn the_idles_differ_and_a_landing_gives_at_the_knees() {
    assert!(apart(&keyed(&made("Idle").animation, 3.0), &keyed(&made("Idle_Look").animation, 5.7)) > 0.01);
    let land = &made("Land").animation;
    let hips = |seconds| keyed(land, seconds).model_position(RIG.anatomy().pelvis)[1];
    assert!(hips(0.1) < hips(land.duration()) - 0.04, "{} and {}", hips(0.1), hips(land.duration()));
}

#[test]
fn the_feet_leave_the_ground_in_a_jump_and_come_back_in_a_landing() {
    for (name, planted) in [("Jump", [true, false]), ("Fall", [false, false]), ("Land", [false, true])] {
        let clip = Clip::new(&RIG, &made(name).animation).unwrap();
        for leg in 0..2 {
            let found = [0.0, 0.6].map(|share| clip.is_planted(leg, share * clip.duration()));
            assert_eq!(found, planted, "{name}: {:?}", clip.contacts(leg));
        }
    }
}
