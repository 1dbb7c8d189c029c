//! Animations, their analysis and retargeting, and the set that is made from the procedural gait.

mod analysis;
mod builds;
mod generated;
mod keys;
mod repairs;
mod retarget;
mod takes;

use std::sync::LazyLock;

use glam::Vec3;
use surefoot::clip::{Animation, Clip, Track};
use surefoot::studio::{self, Generated};
use surefoot::{Pose, Rig, Settings};
use surefoot_scenes::{Body, bodies};

static RIG: LazyLock<Rig> = LazyLock::new(|| rig_of(&bodies::mannequin()));
static SET: LazyLock<Vec<Generated>> = LazyLock::new(|| studio::generate(&RIG, &Settings::default(), 1.0).unwrap());

fn rig_of(body: &Body) -> Rig {
    Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap()
}

fn made(name: &str) -> &'static Generated {
    SET.iter().find(|made| made.animation.name() == name).unwrap()
}

/// The mannequin's poses at `rate` keys a second, the first of them one key after time 0.
fn animation_of(name: &str, rate: f32, poses: impl Iterator<Item = Pose>) -> Animation {
    let poses: Vec<Pose> = poses.collect();
    let times: Vec<f32> = (1..=poses.len()).map(|key| key as f32 / rate).collect();
    let tracks = (0..poses[0].locals().len()).flat_map(|joint| {
        let locals = poses.iter().map(|pose| pose.local(joint));
        let moves = Track::translation(joint, times.clone(), locals.clone().map(|local| local.translation).collect());
        [moves, Track::rotation(joint, times.clone(), locals.map(|local| local.rotation).collect())]
    });
    Animation::new(RIG.skeleton(), name, tracks.collect()).unwrap()
}

fn moved(mut pose: Pose, joint: usize, by: Vec3) -> Pose {
    let mut local = pose.local(joint);
    local.translation = (Vec3::from(local.translation) + by).into();
    pose.set_local(joint, local);
    pose
}

fn keyed(animation: &Animation, seconds: f32) -> Pose {
    let mut pose = animation.skeleton().rest_pose();
    animation.sample(seconds, &mut pose);
    pose
}

fn played(clip: &Clip, seconds: f32) -> Pose {
    let mut pose = clip.rig().rest_pose();
    clip.sample(seconds, &mut pose);
    pose
}

/// The farthest that any joint is from itself in the other pose.
fn apart(a: &Pose, b: &Pose) -> f32 {
    let distance = |joint| Vec3::from(a.model_position(joint)).distance(b.model_position(joint).into());
    (0..a.locals().len()).map(distance).fold(0.0, f32::max)
}
