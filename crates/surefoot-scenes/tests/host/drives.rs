//! The drive that is chosen under what a host plays.

use glam::{Quat, Vec3};
use surefoot::feet::FootstepKind;
use surefoot::ground::Plane;
use surefoot::host::{Actor, Drive, Playback};
use surefoot::{Character, Input, Pose, Rig, Settings, Transform, WorldTransform, studio};
use surefoot_scenes::bodies;

use crate::{DT, rig_of};

const SPEED: f64 = 1.3;

struct Game {
    rig: Rig,
    actor: Actor,
    z: f64,
    /// The first correction allocates.
    has_been_hosted: bool,
}

/// What a stretch of play came to.
#[derive(Debug, Default)]
struct Played {
    steps: usize,
    hosted_frames: usize,
    /// The farthest that an ankle was from the root, along the ground.
    trail: f32,
}

impl Game {
    /// In mid-walk.
    fn new() -> Self {
        let rig = rig_of(&bodies::mannequin());
        let mut game =
            Self { actor: Actor::new(Character::builder(&rig).build().unwrap()), rig, z: 0.0, has_been_hosted: false };
        game.play(1.5, SPEED, Playback::Stopped, |_, _| panic!("nothing plays"));
        game
    }

    fn play(&mut self, seconds: f32, speed: f64, playback: Playback, animate: impl Fn(f32, &mut Pose)) -> Played {
        let mut played = Played::default();
        for frame in 0..(seconds / DT).round() as u32 {
            self.z += speed * f64::from(DT);
            let mut read = |pose: &mut Pose| {
                self.rig
                    .skeleton()
                    .joints()
                    .iter()
                    .enumerate()
                    .for_each(|(index, joint)| pose.set_local(index, joint.rest));
                animate(frame as f32 * DT, pose);
            };
            let input = Input::at(WorldTransform::at([0.0, 0.0, self.z]));
            let allocations = allocation_counter::measure(|| {
                self.actor.update(DT, &input, &Plane::default(), Drive::Auto, playback, &mut read).unwrap();
            });
            let is_hosted = self.actor.active_drive() == Drive::Host;
            assert!(allocations.count_total == 0 || (is_hosted && !self.has_been_hosted));
            self.has_been_hosted |= is_hosted;
            let footsteps = self.actor.character().footsteps().iter();
            played.steps += footsteps.filter(|step| step.kind == FootstepKind::Touchdown).count();
            played.hosted_frames += usize::from(is_hosted);
            let ankles = self.rig.anatomy().legs.iter().map(|leg| self.actor.pose().model_position(leg.foot)[2].abs());
            played.trail = ankles.fold(played.trail, f32::max);
        }
        played
    }

    fn shoulder(&self) -> usize {
        self.rig.anatomy().arms[0].shoulder
    }
}

fn turn(pose: &mut Pose, joint: usize, turn: Quat) {
    let local = pose.local(joint);
    pose.set_local(joint, Transform { rotation: (Quat::from_array(local.rotation) * turn).into(), ..local });
}

/// An arm that swings, over legs that are keyed a little apart.
fn wave(rig: &Rig) -> impl Fn(f32, &mut Pose) + use<> {
    let (shoulder, hip) = (rig.anatomy().arms[0].shoulder, rig.anatomy().legs[0].joints[0]);
    move |time, pose| {
        turn(pose, shoulder, Quat::from_rotation_z(1.0 + 0.3 * (8.0 * time).sin()));
        turn(pose, hip, Quat::from_rotation_z(0.05 + 0.01 * time.sin()));
    }
}

#[test]
fn the_legs_walk_on_during_a_wave_and_after_it() {
    let mut game = Game::new();
    let wave = wave(&game.rig);
    let during = game.play(2.0, SPEED, Playback::Playing, &wave);
    assert!(during.steps >= 3 && during.hosted_frames == 120 && during.trail < 0.7, "{during:?}");
    let after = game.play(2.0, SPEED, Playback::Finished, |_, pose| wave(2.0, pose));
    assert!(after.steps >= 3 && after.hosted_frames <= 1, "{after:?}");
    assert_eq!(game.play(2.0, 0.0, Playback::Finished, |_, pose| wave(2.0, pose)).hosted_frames, 0);
    assert_eq!(game.play(1.0, 0.0, Playback::Playing, &wave).hosted_frames, 60);
    assert!(game.play(2.0, SPEED, Playback::Playing, &wave).steps >= 3);
}

#[test]
fn what_leaves_the_legs_at_rest_is_laid_over_the_walk() {
    let mut game = Game::new();
    let (shoulder, raised) = (game.shoulder(), Quat::from_rotation_z(1.0));
    let blinking = game.play(2.0, SPEED, Playback::Playing, |_, _| {});
    assert!(blinking.steps >= 3 && blinking.hosted_frames == 0, "{blinking:?}");
    let off = |game: &Game| {
        let wanted = Quat::from_array(game.rig.skeleton().joints()[shoulder].rest.rotation) * raised;
        Quat::from_array(game.actor.posed(shoulder).rotation.unwrap()).angle_between(wanted)
    };
    game.play(DT, SPEED, Playback::Playing, |_, pose| turn(pose, shoulder, raised));
    assert!(off(&game) > 1.0);
    let waving = game.play(2.0, SPEED, Playback::Playing, |_, pose| turn(pose, shoulder, raised));
    assert!(waving.steps >= 3 && waving.hosted_frames == 0 && off(&game) < 0.01, "{waving:?}");
    game.play(DT, SPEED, Playback::Stopped, |_, _| {});
    assert!(off(&game) < 0.1);
    game.play(0.3, SPEED, Playback::Stopped, |_, _| {});
    assert!(off(&game) > 1.0);
}

#[test]
fn a_death_holds_though_the_root_slides_on() {
    let mut game = Game::new();
    let pelvis = game.rig.anatomy().pelvis;
    let dead = game.play(2.0, SPEED, Playback::Finished, |_, pose| {
        pose.set_local(pelvis, Transform { translation: [0.0, 0.15, 0.0], ..pose.local(pelvis) });
        turn(pose, pelvis, Quat::from_rotation_x(-1.5));
    });
    assert_eq!(dead.hosted_frames, 120);
    assert!(game.actor.pose().model_position(pelvis)[1] < 0.25);
}

#[test]
fn a_walk_that_the_host_plays_is_corrected_as_if_the_drive_were_named() {
    let rig = rig_of(&bodies::mannequin());
    let made = studio::generate(&rig, &Settings::default(), 1.0).unwrap();
    let walk = made.iter().map(|made| &made.animation).find(|each| each.name() == "Walk_Forward").unwrap();
    let [chosen, named] = [Drive::Auto, Drive::Host].map(|drive| {
        let mut actor = Actor::new(Character::builder(&rig).build().unwrap());
        for frame in 0..240 {
            let time = frame as f32 * DT;
            let input = Input::at(WorldTransform::at([0.0, 0.0, SPEED * f64::from(time)]));
            let mut read = |pose: &mut Pose| walk.sample(time % walk.duration(), pose);
            actor.update(DT, &input, &Plane::default(), drive, Playback::Playing, &mut read).unwrap();
        }
        Vec3::from(actor.pose().model_position(rig.anatomy().legs[0].foot))
    });
    assert_eq!(chosen, named);
}
