//! The solvers, checked through forward kinematics.

mod aim;
mod bad_input;
mod full_body;
mod modify;
mod multi_bone;
mod options;
mod scenarios;

use glam::{Mat3, Mat4, Quat, Vec3};
use surefoot::ik::{Goal, Reach, Space, TwoBone};
use surefoot::{Joint, Pose, Skeleton, Transform};

const PELVIS: usize = 0;
const HIP: usize = 1;
const KNEE: usize = 2;
const ANKLE: usize = 3;
const TOES: usize = 4;
const LEG: [usize; 3] = [HIP, KNEE, ANKLE];
const LENGTH: f32 = 0.85;
const HIP_AT: Vec3 = Vec3::new(0.1, 0.95, 0.0);

fn transform(translation: Vec3, rotation: Quat, scale: Vec3) -> Transform {
    Transform { translation: translation.into(), rotation: rotation.to_array(), scale: scale.into() }
}

fn joint(name: &str, parent: usize, translation: [f32; 3]) -> Joint {
    Joint::new(name, Some(parent), Transform::from_translation(translation))
}

/// A leg that faces +Z with its ankle under its hip, and its knee bent by so many degrees.
fn leg_joints(bend: f32) -> Vec<Joint> {
    let (ahead, down) = (0.5 * bend.to_radians()).sin_cos();
    let bone = |ahead: f32| [0.0, -0.5 * LENGTH * down, 0.5 * LENGTH * ahead];
    vec![
        Joint::new("pelvis", None, Transform::from_translation([0.0, HIP_AT.y, 0.0])),
        joint("thigh", PELVIS, [HIP_AT.x, 0.0, 0.0]),
        joint("shin", HIP, bone(ahead)),
        joint("foot", KNEE, bone(-ahead)),
        joint("toes", ANKLE, [0.0, -0.07, 0.14]),
    ]
}

fn rest(joints: Vec<Joint>) -> Pose {
    Skeleton::new(joints).unwrap().rest_pose()
}

fn leg(bend: f32) -> Pose {
    rest(leg_joints(bend))
}

/// The same joints in the same places, each with other axes and another scale. Parents must come first.
fn with_axes(joints: &[Joint], axes: &[(Quat, Vec3)]) -> Pose {
    let linear = |joint: usize| Mat3::from_quat(axes[joint].0) * Mat3::from_diagonal(axes[joint].1);
    let (plain, mut joints) = (rest(joints.to_vec()), joints.to_vec());
    for (index, joint) in joints.iter_mut().enumerate() {
        let to_parent = joint.parent.map_or(Mat3::IDENTITY, |parent| linear(parent).inverse());
        let offset = at(&plain, index) - joint.parent.map_or(Vec3::ZERO, |parent| at(&plain, parent));
        let local = to_parent * linear(index);
        // The signs are kept as given, on whichever axes, unless the handedness needs one more.
        let mut scale = axes[index].1.signum() * local.x_axis.length();
        scale.z *= scale.element_product().signum() * local.determinant().signum();
        joint.rest =
            transform(to_parent * offset, Quat::from_mat3(&(local * Mat3::from_diagonal(scale.recip()))), scale);
    }
    rest(joints)
}

fn matrix(pose: &Pose, joint: usize) -> Mat4 {
    Mat4::from_cols_array(&pose.model_matrix(joint))
}

fn at(pose: &Pose, joint: usize) -> Vec3 {
    pose.model_position(joint).into()
}

fn turn(pose: &Pose, joint: usize) -> Quat {
    matrix(pose, joint).to_scale_rotation_translation().1.normalize()
}

fn degrees_between(a: Quat, b: Quat) -> f32 {
    2.0 * (a * b.conjugate()).xyz().length().min(1.0).asin().to_degrees()
}

fn knee_degrees(pose: &Pose) -> f32 {
    let (upper, lower) = (at(pose, KNEE) - at(pose, HIP), at(pose, ANKLE) - at(pose, KNEE));
    upper.cross(lower).length().atan2(upper.dot(lower)).to_degrees()
}

/// The way that the knee stands off the line from hip to ankle.
fn knee_direction(pose: &Pose) -> Vec3 {
    (at(pose, KNEE) - at(pose, HIP)).reject_from(at(pose, ANKLE) - at(pose, HIP)).normalize()
}

fn point(point: Vec3) -> [f64; 3] {
    point.as_dvec3().into()
}

fn goal(target: Vec3) -> Goal {
    Goal::at(Space::Model, point(target))
}

fn solver(pose: &Pose) -> TwoBone {
    TwoBone::new(pose.skeleton(), LEG).unwrap()
}

/// Solves a copy, and checks what must hold of every result.
#[track_caller]
fn solved(solver: &TwoBone, input: &Pose, goal: &Goal) -> (Pose, Reach) {
    let mut pose = input.clone();
    let reach = solver.solve(&mut pose, goal).unwrap();
    assert_only_turned(input, &pose);
    (pose, reach)
}

#[track_caller]
fn assert_only_turned(input: &Pose, pose: &Pose) {
    for (index, joint) in input.skeleton().joints().iter().enumerate() {
        assert!(pose.local(index).is_finite(), "{} is not finite", joint.name);
        let length = |pose: &Pose| joint.parent.map_or(0.0, |parent| at(pose, index).distance(at(pose, parent)));
        assert!((length(pose) - length(input)).abs() < 1e-5, "{} changed its length", joint.name);
    }
}

#[track_caller]
fn assert_near(found: Vec3, wanted: Vec3) {
    assert!(found.distance(wanted) < 1e-4, "{found} is not within 0.1 mm of {wanted}");
}
