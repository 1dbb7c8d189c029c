//! What exporters and riggers do to a body without changing how it looks, or only a little.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3};
use surefoot::{Joint, Skeleton, Transform};
use surefoot_scenes::{Binding, Body};

use crate::harness::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Disguise {
    /// Two trips through an exporter that adds a leaf to every chain.
    DoubledLeaves,
    /// Every bone hangs from the root.
    Flat,
    MovedOrigin,
    /// An armature that is taller or slimmer.
    UnevenScale,
    /// Centimetres and Z up, under an armature that undoes both.
    OtherFrames,
}

impl Disguise {
    pub const ALL: [Self; 5] =
        [Self::DoubledLeaves, Self::Flat, Self::MovedOrigin, Self::UnevenScale, Self::OtherFrames];

    /// The joints keep their indices. Joint 0 must be the root.
    pub fn on(self, body: &Body, seed: u64) -> Body {
        let (mut joints, mut body, mut random) = (body.skeleton.joints().to_vec(), body.clone(), Random(seed));
        let rest: Vec<Mat4> = body.skeleton.rest_pose().model_matrices().iter().map(Mat4::from_cols_array).collect();
        let mut under = |armature: Transform| {
            joints[0].parent = Some(joints.len());
            joints.push(Joint::new("", None, armature));
        };
        match self {
            Self::MovedOrigin => under(Transform::from_translation(random.vector(1.5).as_vec3().into())),
            Self::UnevenScale => {
                let [wide, tall] = [(); 2].map(|()| random.between(0.9, 1.1) as f32);
                under(Transform { scale: [wide, tall, wide], ..Transform::IDENTITY });
            }
            Self::Flat => {
                for (joint, frame) in joints.iter_mut().zip(&rest).skip(1) {
                    (joint.parent, joint.rest) = (Some(0), transform(rest[0].inverse() * *frame));
                }
            }
            Self::DoubledLeaves => {
                let is_leaf = |&joint: &usize| body.skeleton.joints().iter().all(|other| other.parent != Some(joint));
                for leaf in (0..rest.len()).filter(is_leaf) {
                    let step = Transform::from_translation(toward_skin(&body, &rest, leaf).into());
                    joints.push(Joint::new("leaf_end", Some(leaf), step));
                    joints.push(Joint::new("leaf_end_end", Some(joints.len() - 1), step));
                }
            }
            Self::OtherFrames => {
                let change = Mat4::from_rotation_x(-FRAC_PI_2) * Mat4::from_scale(Vec3::splat(0.01));
                under(transform(change));
                for joint in &mut joints[..rest.len()] {
                    joint.rest = transform(change.inverse() * Mat4::from_cols_array(&joint.rest.to_matrix()) * change);
                }
                for mesh in &mut body.meshes {
                    let Binding::Skinned { inverse_binds, .. } = &mut mesh.binding else { panic!("a rigid mesh") };
                    for bind in inverse_binds {
                        *bind = (change.inverse() * Mat4::from_cols_array(bind)).to_cols_array();
                    }
                }
            }
        }
        body.skeleton = Skeleton::new(joints).unwrap();
        body
    }
}

fn transform(matrix: Mat4) -> Transform {
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    Transform { translation: translation.into(), rotation: rotation.into(), scale: scale.into() }
}

/// The tail of a last bone in its own space: its farthest vertex, or else a short way on.
fn toward_skin(body: &Body, rest: &[Mat4], leaf: usize) -> Vec3 {
    let own = body.meshes.iter().flat_map(|mesh| {
        let Binding::Skinned { influences, weights, joints, inverse_binds } = &mesh.binding else {
            panic!("a rigid mesh")
        };
        mesh.positions.iter().zip(influences.iter().zip(weights)).filter_map(move |(&position, (slots, weights))| {
            let slot = usize::from(slots[(0..4).find(|&i| weights[i] > 0.5)?]);
            (joints[slot] == leaf)
                .then(|| Mat4::from_cols_array(&inverse_binds[slot]).transform_point3(position.into()))
        })
    });
    let farthest = own.max_by(|a, b| a.length().total_cmp(&b.length()));
    farthest.unwrap_or(rest[leaf].inverse().transform_vector3(Vec3::Y * 0.01))
}
