//! A stick figure, for a character that has no mesh.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Mat4, Vec3};
use surefoot::Rig;
use surefoot::rig::{Side, Sole};
use surefoot_scenes::{Binding, Mesh};

/// Radii, as shares of the leg's length.
const STICK: f32 = 0.03;
const THINNEST: f32 = 0.008;
const HEAD: f32 = 0.11;
/// A short bone, such as a finger's, is no thicker than this share of its length.
const STOUTNESS: f32 = 0.25;
/// Flat sides round a stick, and rings from its barrel to each tip.
const SIDES: u32 = 10;
const RINGS: u32 = 3;
/// The left limbs are darker, so that the eye can tell the legs apart from the side.
const COLOUR: [f32; 4] = [0.85, 0.42, 0.2, 1.0];
const LEFT_COLOUR: [f32; 4] = [0.55, 0.17, 0.06, 1.0];

/// A round stick from each joint of the body to each of its children, a ball for a head, and feet that fill the soles.
pub fn figure(rig: &Rig) -> Vec<Mesh> {
    let (anatomy, joints, leg_length) = (rig.anatomy(), rig.skeleton().joints(), rig.leg_length());
    let rest: Vec<Mat4> = rig.skeleton().rest_pose().model_matrices().iter().map(Mat4::from_cols_array).collect();
    let place = |joint: usize| rest[joint].w_axis.truncate();
    let is_under = |joint: usize, top: usize| {
        std::iter::successors(Some(joint), |&joint| joints[joint].parent).any(|joint| joint == top)
    };
    let hips = anatomy.legs.iter().map(|leg| (leg.side, leg.joints[0]));
    let limbs = hips.chain(anatomy.arms.iter().map(|arm| (arm.side, arm.shoulder)));
    let feet = anatomy.legs.iter().map(|leg| (leg.side, leg.foot));
    let left: Vec<usize> = limbs.chain(feet).filter(|limb| limb.0 == Side::Left).map(|limb| limb.1).collect();
    let stick = |joint: usize, ends: [Vec3; 2], radius: f32| {
        let colour = if left.iter().any(|&limb| is_under(joint, limb)) { LEFT_COLOUR } else { COLOUR };
        capsule(ends, radius, rest[joint].inverse(), Mesh::new(Binding::Rigid(joint), colour))
    };

    let mut meshes = Vec::new();
    let mut shod = Vec::new();
    for (index, leg) in anatomy.legs.iter().enumerate() {
        let Sole { heel, ball, tip, up, thickness, .. } = rig.sole(index);
        if leg.has_foot() && thickness > 0.0 {
            let radius = (STICK * leg_length).min(thickness);
            let lift = rest[leg.foot].transform_vector3(up.into()).normalize_or_zero() * radius;
            let [heel, ball, tip] = [heel, ball, tip].map(|point| rest[leg.foot].transform_point3(point.into()) + lift);
            let ankle = place(leg.foot);
            meshes.extend([[ankle, heel], [heel, ball], [ankle, ball]].map(|ends| stick(leg.foot, ends, radius)));
            meshes.push(stick(leg.ball.unwrap_or(leg.foot), [ball, tip], radius));
            shod.push(leg.foot);
        }
    }
    if let Some(head) = anatomy.head.filter(|_| !anatomy.arms.is_empty()) {
        let crown = (0..joints.len()).find(|&joint| joints[joint].parent == Some(head)).map(place);
        let middle =
            crown.map_or(place(head) + Vec3::from(anatomy.up) * HEAD * leg_length, |top| top.midpoint(place(head)));
        meshes.push(stick(head, [middle; 2], HEAD * leg_length));
    }
    // A joint above the pelvis only carries the body, and is no bone of it.
    let is_bone = |parent: usize, child: usize| {
        let is_of_the_body = is_under(parent, anatomy.pelvis) || !is_under(anatomy.pelvis, parent);
        is_of_the_body && !shod.iter().any(|&foot| is_under(parent, foot)) && place(parent) != place(child)
    };
    for (child, joint) in joints.iter().enumerate() {
        if let Some(parent) = joint.parent.filter(|&parent| is_bone(parent, child)) {
            let radius = STOUTNESS * place(parent).distance(place(child));
            meshes.push(stick(
                parent,
                [parent, child].map(place),
                radius.clamp(THINNEST * leg_length, STICK * leg_length),
            ));
        }
    }
    meshes
}

/// Fills `mesh` with a stick that has round ends, which are given in model space.
fn capsule([from, to]: [Vec3; 2], radius: f32, into_joint: Mat4, mut mesh: Mesh) -> Mesh {
    let along = (to - from).normalize_or(Vec3::Y);
    let (across, deep) = along.any_orthonormal_pair();
    let rise = |ring: u32| FRAC_PI_2 * ring as f32 / RINGS as f32;
    let rings = (0..=RINGS).rev().map(|ring| (from, -rise(ring))).chain((0..=RINGS).map(|ring| (to, rise(ring))));
    for ((centre, rise), ring) in rings.zip(0..) {
        for side in 0..SIDES {
            let (sin, cos) = (TAU * side as f32 / SIDES as f32).sin_cos();
            let normal = (across * cos + deep * sin) * rise.cos() + along * rise.sin();
            mesh.positions.push(into_joint.transform_point3(centre + normal * radius).into());
            mesh.normals.push(into_joint.transform_vector3(normal).into());
            if ring > 0 {
                let [here, next] = [side, (side + 1) % SIDES].map(|side| ring * SIDES + side);
                mesh.triangles.extend([[here - SIDES, next - SIDES, next], [here - SIDES, next, here]]);
            }
        }
    }
    mesh
}
