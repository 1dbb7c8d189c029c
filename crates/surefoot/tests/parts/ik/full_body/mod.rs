//! Full-body IK.

mod bad_input;
mod goals;
mod options;
mod person;
mod reference;
mod warm;

use glam::{Mat3, Vec2, Vec3};
use person::*;
use surefoot::ik::{Effector, FullBody, Leftover, Limit, Root};

use super::*;

/// Solves a copy, and checks that nothing but the root has moved in its parent.
#[track_caller]
fn posed(solver: &FullBody, input: &Pose, effectors: &[Effector]) -> (Pose, Vec<Leftover>) {
    let (mut pose, mut scratch) = (input.clone(), solver.scratch(effectors.len()));
    let leftovers = solver.solve(&mut pose, Space::Model, effectors, &mut scratch).unwrap().to_vec();
    assert!(pose.locals().all(|local| local.is_finite()));
    let moved = pose.locals().zip(input.locals()).filter(|(a, b)| (a.translation, a.scale) != (b.translation, b.scale));
    assert!(moved.count() <= 1, "a bone changed its length");
    (pose, leftovers)
}

/// The farthest that any joint of one pose is from itself in the other.
fn apart(a: &Pose, b: &Pose) -> f32 {
    let places = |pose: &Pose| pose.model_matrices().into_iter().map(|matrix| Vec3::from_slice(&matrix[12..]));
    places(a).zip(places(b)).map(|(a, b)| a.distance(b)).fold(0.0, f32::max)
}

fn over_pinned_feet(effector: Effector) -> [Effector; 3] {
    [effector, Effector::hold(FEET[0]).pinned(), Effector::hold(FEET[1]).pinned()]
}

/// Measures each joint's twist and swing from the rest pose, as [`Limit`] describes them.
#[track_caller]
fn assert_within_limits(solver: &FullBody, pose: &Pose) {
    const ROUNDING: f32 = 1e-4;
    let rest = pose.skeleton().rest_pose();
    for (index, joint) in pose.skeleton().joints().iter().enumerate() {
        let Some(limit) = solver.limit_of(index) else { continue };
        let parent = joint.parent.map_or(Quat::IDENTITY, |parent| turn(&rest, parent));
        let local = Quat::from_array(pose.local(index).rotation) * Quat::from_array(joint.rest.rotation).inverse();
        let whole = parent * local * parent.inverse() * Quat::from_array(limit.centre()).inverse();
        let (axes, [twist, first, second]) = (Mat3::from_cols_array_2d(&limit.axes()), limit.ranges());
        let twisted = 2.0 * (whole.xyz().dot(axes.x_axis) / whole.w).atan();
        assert!((twist[0] - ROUNDING..=twist[1] + ROUNDING).contains(&twisted), "{} twists by {twisted}", joint.name);
        let swing = whole * Quat::from_axis_angle(axes.x_axis, -twisted);
        let swing = axes.transpose() * (swing * swing.w.signum()).to_scaled_axis();
        let swing = Vec2::new(swing.y, swing.z);
        let is_legal = swing.length() < ROUNDING || outness(swing, [first, second]) <= 1.0 + ROUNDING;
        assert!(is_legal, "{} swings by {swing}", joint.name);
    }
}
