//! Faults that files have, put into a sound walk and idle one at a time.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};
use surefoot::clip::{Animation, Clip, Property, Repair, Retarget, Track};
use surefoot::graph::{Role, Roles};
use surefoot::{Joint, Pose, Rig, Skeleton, Transform};

use crate::{RIG, SET, animation_of, apart, keyed, made, moved, played};

const KEYS: usize = 30;

/// The poses of a loop of the set, from its start to its end.
fn poses(name: &str) -> impl Iterator<Item = Pose> {
    let animation = &made(name).animation;
    (0..=KEYS).map(|key| keyed(animation, animation.duration() * key as f32 / KEYS as f32))
}

fn clip(name: &str, poses: impl Iterator<Item = Pose>) -> Clip {
    Clip::new(&RIG, &animation_of(name, KEYS as f32, poses)).unwrap()
}

fn role(clip: &Clip) -> Option<Role> {
    Roles::find(std::slice::from_ref(clip)).of(0)
}

fn hips(pose: &Pose) -> Vec3 {
    pose.model_position(RIG.anatomy().pelvis).into()
}

/// The mannequin with another rest for its first joint, which carries all the others.
fn rig_with_root(rest: Transform) -> Rig {
    let mut joints = RIG.skeleton().joints().to_vec();
    joints[0].rest = rest;
    Rig::builder(&Skeleton::new(joints).unwrap()).build().unwrap()
}

#[test]
fn sound_clips_need_no_repair() {
    for made in SET.iter() {
        assert_eq!(Clip::new(&RIG, &made.animation).unwrap().repairs(), [], "{}", made.animation.name());
    }
}

#[test]
fn a_rest_pose_on_the_first_or_last_key_is_left_out() {
    for (name, wanted) in [("Idle", Role::Idle), ("Walk_Forward", Role::Walk)] {
        let first = clip(name, [RIG.rest_pose()].into_iter().chain(poses(name)));
        let last = clip(name, poses(name).chain([RIG.rest_pose()]));
        for clip in [first, last] {
            assert_eq!((clip.repairs(), role(&clip)), (&[Repair::StrayKey][..], Some(wanted)), "{name}");
            assert!(clip.is_looping() && apart(&played(&clip, 0.0), &poses(name).next().unwrap()) < 0.01, "{name}");
        }
    }
}

#[test]
fn a_floor_at_another_height_is_brought_to_the_root_unless_the_clip_is_aloft() {
    for (name, height) in [("Walk_Forward", 0.6), ("Walk_Forward", -0.9), ("Idle", 0.1), ("Run_Forward", 2.0)] {
        let clip = clip(name, poses(name).map(|pose| moved(pose, RIG.anatomy().pelvis, Vec3::Y * height)));
        assert_eq!(clip.repairs(), [Repair::Floor], "{name} at {height}");
        assert!(role(&clip).is_some() && apart(&played(&clip, 0.0), &poses(name).next().unwrap()) < 0.02, "{name}");
    }
    let hovering = clip("Hover", poses("Idle").map(|pose| moved(pose, RIG.anatomy().pelvis, Vec3::Y * 0.6)));
    assert!(hovering.repairs().is_empty() && hips(&played(&hovering, 0.0)).y > 1.4);
}

#[test]
fn a_model_that_is_not_on_its_origin_has_its_own_clips_stood_on_it() {
    for offset in [[0.0, -0.95, 0.0], [0.0, 0.4, 0.0], [1.5, 0.0, -2.0]] {
        let rig = rig_with_root(Transform::from_translation(offset));
        for (name, wanted) in [("Idle", Some(Role::Idle)), ("Walk_Forward", Some(Role::Walk))] {
            let own = &made(name).animation;
            let tracks = own.tracks().iter().filter(|track| track.joint() != 0).cloned().collect();
            let clip = Clip::new(&rig, &Animation::new(rig.skeleton(), name, tracks).unwrap()).unwrap();
            assert_eq!(role(&clip), wanted, "{offset:?}");
            assert!(hips(&played(&clip, 0.0)).distance(hips(&keyed(own, 0.0))) < 0.06, "{name} at {offset:?}");
        }
    }
}

#[test]
fn hips_with_no_keys_come_down_until_a_foot_touches() {
    let walk = &made("Walk_Forward").animation;
    let turns = walk.tracks().iter().filter(|track| track.property() == Property::Rotation).cloned().collect();
    let clip = Clip::new(&RIG, &Animation::new(RIG.skeleton(), "Walk", turns).unwrap()).unwrap();
    assert_eq!(clip.repairs(), [Repair::HipsHeight]);
    for seconds in [0.0, 0.2, 0.45, 0.7] {
        assert!((hips(&played(&clip, seconds)).y - hips(&keyed(walk, seconds)).y).abs() < 0.015, "at {seconds} s");
    }
}

#[test]
fn an_idle_that_was_saved_off_centre_says_that_it_was_moved() {
    let clip = clip("Idle", poses("Idle").map(|pose| moved(pose, RIG.anatomy().pelvis, Vec3::new(1.2, 0.0, 2.0))));
    assert!(clip.repairs() == [Repair::OffCentre] && hips(&played(&clip, 0.3)).with_y(0.0).length() < 0.1);
}

#[test]
fn a_walk_round_an_oval_stays_over_a_root_that_goes_round_it_again_and_again() {
    let (pelvis, walk) = (RIG.anatomy().pelvis, &made("Walk_Forward").animation);
    // The turning comes and goes twice a lap, so that the path closes.
    let heading = |share: f32| TAU * share + 0.4 * (2.0 * TAU * share).sin();
    let (count, mut place) = (10 * KEYS, Vec3::ZERO);
    let poses = (0..=count).map(|key| {
        let mut pose = keyed(walk, walk.duration() * (key % KEYS) as f32 / KEYS as f32);
        let (turn, mut local) = (Quat::from_rotation_y(heading(key as f32 / count as f32)), pose.local(pelvis));
        local.translation = (place + turn * Vec3::from(local.translation)).into();
        local.rotation = (turn * Quat::from_array(local.rotation)).into();
        pose.set_local(pelvis, local);
        place += turn * Vec3::Z * 1.3 * walk.duration() / KEYS as f32;
        pose
    });
    let clip = clip("Walk_Circle", poses);
    assert!(clip.is_looping() && role(&clip) == Some(Role::Walk));
    assert!((0..100).all(|tenth| hips(&played(&clip, 0.1 * tenth as f32)).with_y(0.0).length() < 0.25));
    let [first, later, across] = [(0.0, 3.0), (20.0, 23.0), (7.0, 17.0)].map(|(from, to)| clip.root_motion(from, to));
    assert!(Vec3::from(first.translation).distance(later.translation.into()) < 0.01);
    assert!(Vec3::from(across.translation).length() < 0.05 && (across.yaw - TAU).abs() < 0.01, "{across:?}");
}

#[test]
fn a_long_loop_that_ends_part_of_a_key_short_still_loops() {
    let (walk, count) = (made("Walk_Forward"), 2 * KEYS);
    for short in [0.3, 0.5, 0.8] {
        let poses = (0..=count).map(|key| {
            let seconds = walk.animation.duration() * key as f32 / KEYS as f32 * (1.0 - short / count as f32);
            let pose = keyed(&walk.animation, seconds % walk.animation.duration());
            moved(pose, RIG.anatomy().pelvis, Vec3::from(walk.ground_velocity) * seconds)
        });
        assert!(clip("Walk", poses).is_looping(), "{short} of a key short");
    }
}

#[test]
fn an_idle_that_shifts_a_foot_is_the_idle_unless_another_keeps_still() {
    let thigh = RIG.anatomy().legs[0].joints[0];
    let shifting = |name| {
        let shift = |(key, pose)| moved(pose, thigh, Vec3::X * 0.1 * (1.0 - (TAU * key as f32 / KEYS as f32).cos()));
        Clip::new(&RIG, &animation_of(name, 5.0, poses("Idle").enumerate().map(shift))).unwrap()
    };
    assert_eq!([role(&shifting("Idle")), role(&shifting("Taunt"))], [Some(Role::Idle), None]);
    let roles = Roles::find(&[shifting("Idle_1"), clip("Idle_2", poses("Idle"))]);
    assert_eq!([roles.of(0), roles.of(1)], [None, Some(Role::Idle)]);
    assert!(roles.why_unused(0).unwrap().contains("another clip") && roles.why_unused(1).is_none());
}

#[test]
fn keys_that_would_tip_or_resize_the_body_do_not_fit_it() {
    // Each export has a node above the root, and keys the root as it rests.
    let export = |above: Transform, root: Transform| {
        let mut joints = RIG.skeleton().joints().to_vec();
        (joints[0].parent, joints[0].rest) = (Some(joints.len()), root);
        joints.push(Joint::new("Armature", None, above));
        let rig = Rig::builder(&Skeleton::new(joints).unwrap()).build().unwrap();
        let mut tracks = made("Walk_Forward").animation.tracks().to_vec();
        tracks.push(Track::rotation(0, vec![0.0], vec![root.rotation]));
        tracks.push(Track::scale(0, vec![0.0], vec![root.scale]));
        let walk = Animation::new(rig.skeleton(), "Walk", tracks).unwrap();
        (rig, walk)
    };
    let turned = |angle: f32| Transform { rotation: Quat::from_rotation_x(angle).into(), ..Transform::IDENTITY };
    let scaled = |size: f32| Transform { scale: [size; 3], ..Transform::IDENTITY };
    let (source, walk) = export(Transform::IDENTITY, Transform::IDENTITY);
    for (rig, _) in [export(turned(-FRAC_PI_2), turned(FRAC_PI_2)), export(Transform::IDENTITY, scaled(0.7))] {
        assert!(!walk.fits(&rig));
        let carried = Retarget::new(&source, &rig).unwrap().apply(&walk).unwrap();
        assert_eq!(role(&Clip::new(&rig, &carried).unwrap()), Some(Role::Walk));
    }
    // A size that no key overwrites does no harm.
    assert!(walk.fits(&source) && walk.fits(&export(scaled(0.7), Transform::IDENTITY).0));
}
