//! The mannequin, made over as other people's rigs are.

use glam::{Mat4, Quat, Vec3};
use surefoot::{Joint, Skeleton, Transform};
use surefoot_scenes::{Binding, Body, bodies};

/// The heights of the mannequin's ankles, hip joints and pelvis.
const ANKLE: f32 = 0.09;
const HIP: f32 = 0.9394;
const PELVIS: f32 = 0.98;

/// Each joint keeps its index. `shape` moves every point of the body, and `axes` gives each joint's rotation.
pub fn reshaped(shape: impl Fn(Vec3) -> Vec3, axes: impl Fn(usize) -> Quat) -> Body {
    let mut body = bodies::mannequin();
    let (rest, joints) = (body.skeleton.rest_pose(), body.skeleton.joints());
    let frame = |joint| Mat4::from_rotation_translation(axes(joint), shape(rest.model_position(joint).into()));
    let remade = joints.iter().enumerate().map(|(index, joint)| {
        let local = joint.parent.map_or(Mat4::IDENTITY, frame).inverse() * frame(index);
        let (_, rotation, translation) = local.to_scale_rotation_translation();
        let rest = Transform { rotation: rotation.into(), ..Transform::from_translation(translation.into()) };
        Joint::new(&joint.name, joint.parent, rest)
    });
    for mesh in &mut body.meshes {
        mesh.positions.iter_mut().for_each(|place| *place = shape((*place).into()).into());
        let Binding::Skinned { inverse_binds, .. } = &mut mesh.binding else { panic!("it is all skinned") };
        *inverse_binds = (0..joints.len()).map(|joint| frame(joint).inverse().to_cols_array()).collect();
    }
    Body::new(Skeleton::new(remade.collect()).unwrap(), body.meshes, body.bone_map)
}

/// Only the legs change, between ankle and hip, to put the pelvis at this height.
pub fn with_hips_at(height: f32) -> Body {
    let stretch =
        |place: Vec3| place + Vec3::Y * (height - PELVIS) * ((place.y - ANKLE) / (HIP - ANKLE)).clamp(0.0, 1.0);
    reshaped(stretch, |_| Quat::IDENTITY)
}

/// In centimetres, facing +X, with joints whose axes point anywhere.
pub fn askew() -> Body {
    let axes = |joint: usize| {
        Quat::from_scaled_axis(Vec3::from([1.7, 2.9, 4.3].map(|rate| (rate * joint as f32).sin())) * 2.0)
    };
    reshaped(|place| Vec3::new(place.z, place.y, -place.x) * 100.0, axes)
}

pub fn edited(body: Body, edit: impl Fn(usize, &mut Joint)) -> Body {
    let mut joints = body.skeleton.joints().to_vec();
    joints.iter_mut().enumerate().for_each(|(index, joint)| edit(index, joint));
    Body::new(Skeleton::new(joints).unwrap(), body.meshes, body.bone_map)
}

pub fn nameless(body: Body) -> Body {
    edited(body, |_, joint| joint.name.clear())
}

pub fn in_an_a_pose() -> Body {
    edited(bodies::mannequin(), |_, joint| match &*joint.name {
        "upper_arm_l" => joint.rest.rotation = Quat::from_rotation_z(-0.8).into(),
        "upper_arm_r" => joint.rest.rotation = Quat::from_rotation_z(0.8).into(),
        _ => {}
    })
}

/// At rest in a moment of its own walk, with the legs well apart.
pub fn in_mid_stride() -> Body {
    let walk = &crate::made("Walk_Forward").animation;
    let pose = crate::keyed(walk, 0.08 * walk.duration());
    edited(bodies::mannequin(), |index, joint| joint.rest = pose.local(index))
}
