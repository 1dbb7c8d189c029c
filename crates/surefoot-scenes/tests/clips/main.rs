//! Animations, their analysis, and the set that is made from the procedural gait.

mod analysis;
mod generated;
mod keys;

use std::sync::LazyLock;

use glam::Vec3;
use surefoot::clip::{Animation, Clip};
use surefoot::{Pose, Rig, Settings};
use surefoot_scenes::clips::{self, Generated};
use surefoot_scenes::{Body, bodies};

static RIG: LazyLock<Rig> = LazyLock::new(|| rig_of(&bodies::mannequin()));
static SET: LazyLock<Vec<Generated>> = LazyLock::new(|| clips::generate(&RIG, &Settings::default(), 1.0).unwrap());

fn rig_of(body: &Body) -> Rig {
    Rig::builder(&body.skeleton).skin(&body.skin().unwrap()).build().unwrap()
}

fn made(name: &str) -> &'static Generated {
    SET.iter().find(|made| made.animation.name() == name).unwrap()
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
