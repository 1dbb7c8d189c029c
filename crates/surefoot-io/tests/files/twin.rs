//! Compares a character with `samples/gltf/legs.gltf`, of which other samples are twins.

use glam::{Mat3, Vec3};
use surefoot::Pose;
use surefoot_io::{Model, read_character};

use crate::sample::sample;

/// The pose at rest, or at a time of the kick.
pub fn pose(model: &Model, seconds: Option<f32>) -> Pose {
    let mut pose = model.body().skeleton.rest_pose();
    if let Some(seconds) = seconds {
        model.animations().iter().find(|each| each.name() == "kick").unwrap().sample(seconds, &mut pose);
    }
    pose
}

pub fn place(model: &Model, joint: &str, seconds: Option<f32>) -> Vec3 {
    pose(model, seconds).model_position(model.body().skeleton.find(joint).unwrap()).into()
}

/// Every point of the meshes, and the way that each triangle faces.
fn surface(model: &Model, seconds: Option<f32>) -> (Vec<Vec3>, Vec<Vec3>) {
    let (matrices, mut all, mut facings) = (pose(model, seconds).model_matrices(), Vec::new(), Vec::new());
    for mesh in &model.body().meshes {
        let points: Vec<Vec3> = mesh.posed(&matrices).map(|(point, _)| point.into()).collect();
        let corners = mesh.triangles.iter().map(|triangle| triangle.map(|corner| points[corner as usize]));
        facings.extend(corners.map(|[a, b, c]| (b - a).cross(c - a).normalize()));
        all.extend(points);
    }
    (all, facings)
}

/// Its joints and its skin are within `metres` of the plain sample's, at rest and all through the kick, once that is
/// scaled, turned or mirrored by `change`.
#[track_caller]
pub fn assert_twin(model: &Model, change: Mat3, metres: f32) {
    let plain = read_character(sample("gltf/legs.gltf")).unwrap().value;
    let back = change.inverse();
    let covers = |these: &[Vec3], those: &[Vec3], near: f32| {
        these.len() == those.len() && those.iter().all(|that| these.iter().any(|this| this.distance(*that) < near))
    };
    for seconds in [None, Some(0.0), Some(0.4), Some(1.0)] {
        for joint in ["hips", "head", "thigh.L", "shin.L", "foot.L", "toe.L", "foot.R", "toe.R"] {
            let (found, wanted) = (back * place(model, joint, seconds), place(&plain, joint, seconds));
            assert!(found.distance(wanted) < metres, "{joint} at {seconds:?} is at {found}, and should be at {wanted}");
        }
        let ((points, facings), wanted) = (surface(model, seconds), surface(&plain, seconds));
        let points: Vec<Vec3> = points.into_iter().map(|point| back * point).collect();
        assert!(covers(&points, &wanted.0, metres), "at {seconds:?}, {points:?} should be {:?}", wanted.0);
        let facings: Vec<Vec3> = facings.into_iter().map(|facing| (back * facing).normalize()).collect();
        assert!(covers(&facings, &wanted.1, 0.01), "at {seconds:?}, {facings:?} should be {:?}", wanted.1);
    }
}
