use std::ffi::c_void;
use std::mem::offset_of;

use surefoot::ground::Plane;
use surefoot::ik::Effector;
use surefoot::{Character, Input, Rig};
use surefoot_c::*;

use crate::host::*;

#[test]
fn every_input_reaches_the_character() {
    let mut host = Host::new();
    let rig = Rig::builder(&host.skeleton).build().unwrap();
    let (mut twin, mut pose) = (Character::builder(&rig).build().unwrap(), rig.rest_pose());
    let wrist = rig.anatomy().arms[0].wrist.unwrap();
    let (velocity, acceleration, look_at, weights) = ([0.1, 0.0, 1.1], [0.0, 0.0, 2.0], [3.0, 1.0, 9.0], [1.0, 0.5]);
    let (rotation, offset) = ([0.0, 0.6, 0.0, 0.8], [0.02, 0.0, 0.0]);
    host.floor.position[1] = -0.0625;
    for frame in 0..90 {
        let root = walking(frame).root;
        let position = [0.4, 1.2, root.position[2] + 0.3];
        let (joint, reset) = (wrist as u32, frame == 70);
        let hand =
            sized!(SurefootEffector { joint, weight: 0.8, position, rotation: rotation.as_ptr(), offset, give: 0.1 });
        ok(host.update(&SurefootInput {
            scale: 1.1,
            crouch: 0.3,
            sprint: true,
            reset,
            velocity: velocity.as_ptr(),
            acceleration: acceleration.as_ptr(),
            grounded: &true,
            look_at: look_at.as_ptr(),
            weight: &0.9,
            leg_weights: weights.as_ptr(),
            leg_count: 2,
            effectors: &hand,
            effector_count: 1,
            ..walking(frame)
        }));
        let hand = [Effector::at(wrist, position).weight(0.8).rotation(rotation).offset(offset).give(0.1)];
        let input = Input::at(root.into()).scale(1.1).crouch(0.3).sprint(true).reset(reset).velocity(velocity);
        let input = input.acceleration(acceleration).grounded(true).look_at(look_at).weight(0.9).leg_weights(&weights);
        twin.update(DT, &input.effectors(&hand), &Plane::level(-0.0625), &mut pose).unwrap();
        for (given, expected) in host.pose.iter().zip(pose.locals()) {
            let apart = given.rotation.iter().zip(expected.rotation).map(|(a, b)| (a - b).abs()).sum::<f32>();
            assert!(apart < 1e-3, "frame {frame}: {given:?} is not {expected:?}");
        }
    }
}

#[test]
fn it_stands_still_on_a_moving_platform() {
    let mut host = Host::new();
    for frame in 0..120 {
        host.floor.position = [f64::from(frame) * 0.03, f64::from(frame) * 0.01, 0.0];
        ok(host.update(&input_at(host.floor.position)));
        assert_eq!(host.footsteps(), []);
    }
    let mut planted = [false; 2];
    ok(unsafe { surefoot_character_planted(Some(&host.character), planted.as_mut_ptr(), 2) });
    assert_eq!(planted, [true; 2]);
}

#[test]
fn footsteps_and_locomotion_tell_of_a_strafe() {
    let (mut host, mut steps) = (Host::new(), Vec::new());
    for frame in 0..180 {
        ok(host.update(&input_at([f64::from(frame) * 0.01, 0.0, 0.0])));
        steps.extend(host.footsteps().into_iter().filter(|step| step.kind == SurefootFootstepKind::Touchdown));
    }
    assert!(steps.len() >= 4 && steps.windows(2).all(|pair| pair[0].leg != pair[1].leg));
    assert!(steps.iter().all(|step| step.has_surface && step.surface == PLATFORM && step.position[1].abs() < 1e-3));
    let mut state = SurefootLocomotion::default();
    ok(unsafe { surefoot_character_locomotion(Some(&host.character), &mut state, size_of_val(&state)) });
    assert!(state.should_move && !state.is_falling && (state.ground_speed - 0.6).abs() < 0.01);
    assert_eq!((state.travel, state.suited_play_rate), (SurefootTravelDirection::Left, 1.0));
}

#[test]
fn a_play_rate_of_nothing_is_refused_by_name() {
    let input = SurefootInput { play_rate: &0.0, ..input_at([0.0; 3]) };
    assert!(Host::new().correct(&input) != SurefootStatus::Ok && last_error().contains("play_rate"));
}

#[test]
fn correcting_lowers_the_feet_to_the_floor_once() {
    let mut host = Host::new();
    let foot = host.legs()[0].foot as usize;
    let at_rest = host.model_position(foot)[1];
    host.floor.position[1] = -0.1;
    for _ in 0..60 {
        ok(host.correct(&SurefootInput { grounded: &true, ..walking(0) }));
    }
    assert!((host.model_position(foot)[1] - at_rest + 0.1).abs() < 0.005);
}

#[test]
fn a_clone_that_advances_and_solves_keeps_up_after_the_origin_shifts() {
    let (mut host, mut twin) = (Host::new(), Host::new());
    (0..40).for_each(|frame| ok(host.update(&walking(frame))));
    twin.character = made(|copy| unsafe { surefoot_character_clone(Some(&host.character), copy) });
    twin.floor.position = [512.0, 0.0, 0.0];
    let (ground, joints) = (twin.floor.ground(), twin.pose.len());
    ok(unsafe { surefoot_character_shift_origin(Some(&mut twin.character), twin.floor.position.as_ptr(), &ground) });
    for frame in 40..80 {
        let mut input = walking(frame);
        ok(host.update(&input));
        input.root.position[0] = 512.0;
        ok(unsafe { surefoot_character_advance(Some(&mut twin.character), DT, &input, &ground) });
        let pose = twin.pose.as_mut_ptr();
        ok(unsafe { surefoot_character_solve(Some(&mut twin.character), Some(&input.root), pose, joints) });
    }
    for (ours, theirs) in host.pose.iter().zip(&twin.pose) {
        assert!(ours.rotation.iter().zip(theirs.rotation).all(|(a, b)| (a - b).abs() < 1e-4));
    }
}

#[test]
fn with_no_pose_it_gives_footsteps_and_leaves_the_buffer() {
    let (mut host, mut steps) = (Host::new(), 0);
    ok(unsafe { surefoot_character_set_detail(Some(&mut host.character), &sized!(SurefootDetail { no_pose: true })) });
    host.pose[0].scale = [9.0; 3];
    for frame in 0..90 {
        ok(host.update(&walking(frame)));
        steps += host.footsteps().len();
    }
    assert!(steps >= 4);
    assert_eq!(host.pose[0].scale, [9.0; 3]);
}

#[test]
fn an_update_allocates_nothing_after_the_first_correction() {
    let mut host = Host::new();
    ok(host.correct(&walking(0)));
    let (mut steps, mut count) = ([SurefootFootstep::default(); 8], 0);
    let counted = allocation_counter::measure(|| {
        for frame in 0..120 {
            ok(if frame < 60 { host.update(&walking(frame)) } else { host.correct(&walking(frame)) });
            let size = size_of::<SurefootFootstep>();
            ok(unsafe { surefoot_character_footsteps(Some(&host.character), steps.as_mut_ptr(), size, 8, &mut count) });
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn debug_shapes_show_every_kind() {
    unsafe extern "C" fn keep(user: *mut c_void, shape: *const SurefootDebugShape) {
        unsafe { (*user.cast::<Vec<(SurefootDebugKind, usize)>>()).push(((*shape).kind, (*shape).point_count)) };
    }
    let (mut host, mut shapes) = (Host::new(), Vec::<(SurefootDebugKind, usize)>::new());
    ok(surefoot_character_record_traces(Some(&mut host.character), true));
    ok(host.update(&walking(0)));
    ok(unsafe { surefoot_character_debug_shapes(Some(&host.character), Some(keep), (&raw mut shapes).cast()) });
    use SurefootDebugKind::*;
    assert!([(Trace, 2), (Target, 1), (JointTarget, 1), (Foothold, 4)].iter().all(|shape| shapes.contains(shape)));
}

#[test]
fn a_caller_with_shorter_structs_is_read_and_written_no_further() {
    let (mut old, mut new) = (Host::new(), Host::new());
    for frame in 0..30 {
        let struct_size = offset_of!(SurefootInput, scale);
        let beyond = SurefootInput { struct_size, scale: f32::NAN, effector_count: 99, ..walking(frame) };
        ok(old.update(&beyond));
        ok(new.update(&walking(frame)));
    }
    assert_eq!(old.pose, new.pose);

    let (mut numbers, mut count) = ([i32::MIN; 7], 0);
    let short = offset_of!(SurefootLeg, heel);
    ok(unsafe { surefoot_rig_legs(Some(&old.rig), numbers.as_mut_ptr().cast(), short, 2, &mut count) });
    let expected = old.legs().into_iter().flat_map(|leg| [leg.hip, leg.foot, leg.ball]).chain([i32::MIN]);
    assert_eq!(numbers.to_vec(), expected.collect::<Vec<_>>());
}
