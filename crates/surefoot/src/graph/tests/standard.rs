//! Roles, and the standard graph.

use std::sync::LazyLock;

use glam::Vec3;

use super::kit::*;
use crate::clip::Clip;
use crate::graph::*;
use crate::motion::Locomotion;

/// Crouches, is in the air from 0.3 s to 0.7 s, and lands.
pub fn whole_jump(name: &str) -> Clip {
    let animation = stepping(name, 1.0, |share| {
        let rise = Vec3::Y * (5.0 * (share - 0.3) * (0.7 - share)).max(0.0);
        (rise + Vec3::Y * 0.85, [rise; 2])
    });
    let contacts = [0.0..0.3, 0.7..1.0];
    Clip::builder(&RIG, &animation).looping(false).contacts(0, contacts.clone()).contacts(1, contacts).build().unwrap()
}

static SET: LazyLock<Vec<(Clip, Option<Role>)>> = LazyLock::new(|| {
    let once = |name| bending(name, 0.5, &["spine"], [0.3, 0.0], |clip| clip);
    vec![
        (idle("Rig|Hero_Pistol_Idle", 0.0, 0.0), None),
        (idle("Rig|Hero_Sitting_Idle", 0.4, 0.0), None),
        (idle("Rig|Hero_Idle", 0.0, 0.0), Some(Role::Idle)),
        (idle("Rig|Hero_Idle_2", 0.01, 0.01), Some(Role::IdleVariation)),
        (idle("Rig|Hero_Idle_3", 0.05, 0.2), None),
        (idle("Rig|Hero_CrouchIdle", 0.35, 0.0), Some(Role::CrouchIdle)),
        (WALK.clip("Rig|Hero_Walk_Formal"), None),
        (WALK.clip("Rig|Hero_Swim_Fwd"), None),
        (WALK.clip("Rig|Hero_Walk"), Some(Role::Walk)),
        (WALK.toward(88.0).clip("Rig|Hero_Walk_Left"), Some(Role::Walk)),
        (WALK.toward(-90.0).clip("Rig|Hero_Injured_Walk_Left"), None),
        (Gait { hips: 0.55, ..WALK }.clip("Rig|Hero_Crouch_Fwd"), Some(Role::CrouchWalk)),
        (RUN.clip("Rig|Hero_Jog"), Some(Role::Run)),
        (Gait { speed: 5.0, seconds: 0.5, duty: 0.25, ..RUN }.clip("Rig|Hero_Run"), Some(Role::Sprint)),
        (once("Rig|Hero_Jump_Start"), Some(Role::Jump)),
        (held("Rig|Hero_Jump_Loop", 0.4), Some(Role::Fall)),
        (once("Rig|Hero_Jump_Land"), Some(Role::Land)),
        (whole_jump("Rig|Hero_Jump_Full"), None),
    ]
});

pub fn set() -> Vec<Clip> {
    SET.iter().map(|each| each.0.clone()).collect()
}

fn standard(clips: &[Clip]) -> Stage {
    let mut stage = Stage::of(Player::new(&Graph::standard(&RIG, clips).unwrap()));
    stage.step(DT);
    stage
}

pub fn flying(climb: f32) -> Locomotion {
    Locomotion { velocity: [0.0, climb, 0.0], is_falling: true, ..Locomotion::default() }
}

/// The states that it goes through, with a second of each motion.
pub fn states(stage: &mut Stage, motions: &[Locomotion]) -> String {
    let second = |motion: &Locomotion| stage.go(*motion).record(1.0, |stage| stage.player.state().unwrap().to_owned());
    let mut states: Vec<_> = motions.iter().flat_map(second).collect();
    states.dedup();
    states.join(" ")
}

#[test]
fn clips_are_sorted_by_how_they_move_and_then_by_the_plainest_name() {
    let roles = Roles::find(&set());
    for (index, (clip, role)) in SET.iter().enumerate() {
        assert_eq!(roles.of(index), *role, "{}", clip.name());
    }
    assert!(Roles::find(&[WALK.clip("Jack_Riddle_Walk")]).can_travel());
    let nameless = Roles::find(&[RUN.clip(""), held("", 0.0), idle("", 0.0, 0.0), WALK.clip("")]);
    assert_eq!(
        [0, 1, 2, 3].map(|index| nameless.of(index)),
        [Some(Role::Run), None, Some(Role::Idle), Some(Role::Walk)]
    );
}

#[test]
fn each_gait_is_held_over_its_speeds_and_goes_the_way_that_it_really_travels() {
    let mut stage = standard(&set());
    let sprinting = Locomotion { is_sprinting: true, ..moving(3.0, 0.0) };
    let cases =
        [(0.2, 0.0, "Walk"), (1.65, 0.0, "Walk"), (1.0, 90.0, "Walk_Left"), (2.45, 0.0, "Jog"), (7.0, 0.0, "Run")];
    for (motion, clip) in cases.map(|each| (moving(each.0, each.1), each.2)).into_iter().chain([(sprinting, "Run")]) {
        assert_eq!(stage.go(motion).run(1.0).weight(&format!("Rig|Hero_{clip}")), 1.0, "{motion:?}");
        assert!(stage.player.sources(0).all(|source| source.warped));
    }
    assert_near(stage.go(moving(2.05, 0.0)).run(1.0).weight("Rig|Hero_Jog"), 0.5, 0.01);
    assert!(stage.go(moving(1.0, 180.0)).run(1.0).player.root_motion().translation[2] < -0.9 * DT);
    assert_eq!(stage.set("crouch", 1.0).step(DT).clip(), "Rig|Hero_Crouch_Fwd");
    assert_eq!(stage.go(moving(0.0, 0.0)).step(DT).clip(), "Rig|Hero_CrouchIdle");

    // A giant still walks at the speed at which a person runs.
    stage.set("crouch", 0.0).player.set_scale(4.0).unwrap();
    assert_eq!(stage.go(moving(3.0, 0.0)).run(1.0).weight("Rig|Hero_Walk"), 1.0);
}

#[test]
fn a_jump_goes_through_whichever_states_there_are_clips_for() {
    let still = Locomotion::default();
    let jump = [flying(3.0), flying(-3.0), still, still];
    assert_eq!(states(&mut standard(&set()), &jump), "jump fall land stand");
    assert_eq!(states(&mut standard(&set()), &[flying(-1.0), moving(3.0, 0.0), still]), "fall move stand");
    for (air, wanted) in [
        (vec![], "stand"),
        (vec![held("Falling", 0.3)], "fall stand"),
        (vec![whole_jump("Land")], "fall land stand"),
        (vec![whole_jump("Jump")], "jump fall land stand"),
    ] {
        assert_eq!(states(&mut standard(&[vec![WALK.clip("Walk")], air].concat()), &jump), wanted);
    }
}

#[test]
fn a_whole_jump_plays_from_its_take_off_and_lands_from_its_touchdown() {
    let mut stage = standard(&[WALK.clip("Walk"), whole_jump("Jump")]);
    let mut seconds = |motion, time| stage.go(motion).run(time).player.sources(0).next().unwrap().seconds;
    assert_near(seconds(flying(3.0), DT), 0.3 + DT, 0.03);
    assert!((0.5..0.7).contains(&seconds(flying(-3.0), 2.0)));
    assert_near(seconds(Locomotion::default(), DT), 0.7 + DT, 0.03);
}

#[test]
fn a_whole_jump_leaves_the_rising_to_the_root() {
    let mut stage = standard(&[WALK.clip("Walk"), whole_jump("Jump")]);
    let hips = |stage: &Stage| stage.pose.model_position(RIG.anatomy().pelvis)[1];
    stage.go(flying(3.0)).run(0.2);
    assert_near(stage.player.sources(0).next().unwrap().seconds, 0.5, 0.03);
    assert_near(hips(&stage), 0.85, 0.04);
}

#[test]
fn a_lone_nameless_cycle_serves_every_speed_and_stands_in_the_relaxed_pose() {
    for gait in [WALK, RUN] {
        let mut stage = standard(&[gait.clip("")]);
        assert_eq!(stage.player.sources(0).count(), 0);
        let hand = |pose: &crate::Pose| Vec3::from(pose.model_position(joint("hand_l")));
        assert!(hand(&stage.pose).distance(hand(&RIG.figure().relaxed)) < 1e-4);
        for speed in [0.5, 3.0] {
            assert_near(stage.go(moving(speed, 0.0)).run(1.0).player.root_motion().translation[2], speed * DT, 1e-4);
        }
    }
    let error = Graph::standard(&RIG, &[held("Death", 1.0)]).unwrap_err();
    assert_eq!(error.to_string(), "no clip stands, walks or runs, of the 1 that there are");
}

#[test]
#[cfg(feature = "toml")]
fn the_standard_graph_can_be_printed_and_read_back() {
    let description = Roles::find(&set()).description().unwrap();
    assert_eq!(Description::from_toml(&description.to_toml()).unwrap(), description);
}
