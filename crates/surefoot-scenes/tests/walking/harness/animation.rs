//! The mannequin's generated clips.

use std::sync::LazyLock;

use surefoot::clip::Clip;
use surefoot::graph::Graph;
use surefoot::studio::{Generated, generate};
use surefoot::{Pose, Settings};

use super::{Model, Walker};

static SET: LazyLock<Vec<Generated>> =
    LazyLock::new(|| generate(&Model::mannequin().rig, &Settings::default(), 1.0).unwrap());
static CLIPS: LazyLock<Vec<Clip>> =
    LazyLock::new(|| SET.iter().map(|made| Clip::new(&Model::mannequin().rig, &made.animation).unwrap()).collect());

/// Those whose names start with any of `names`.
pub fn clips(names: &[&str]) -> Vec<Clip> {
    CLIPS.iter().filter(|clip| names.iter().any(|name| clip.name().starts_with(name))).cloned().collect()
}

pub fn standard_graph() -> Graph {
    Graph::standard(&Model::mannequin().rig, &CLIPS).unwrap()
}

/// A host that loops one of them.
pub fn playing(name: &str) -> impl Fn(f64, &mut Pose) + Copy + use<> {
    let animation = &SET.iter().find(|made| made.animation.name() == name).unwrap().animation;
    move |time, pose| animation.sample((time % f64::from(animation.duration())) as f32, pose)
}

/// A walker under each drive, for a walk at this `speed`.
pub fn in_each_drive(case: &str, speed: f64) -> [Walker; 3] {
    let clip = match speed {
        0.0 => "Idle",
        ..2.0 => "Walk_Forward",
        _ => "Run_Forward",
    };
    [
        Walker::new(format!("gait, {case}")),
        Walker::new(format!("graph, {case}")).with_graph(&standard_graph()),
        Walker::new(format!("correct, {case}")).over(playing(clip)),
    ]
}
