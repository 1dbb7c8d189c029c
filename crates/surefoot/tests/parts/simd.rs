//! The SIMD paths, against plain arithmetic on one joint at a time.

use glam::{Mat4, Quat, Vec3};
use proptest::prelude::*;
use surefoot::clip::{Animation, Clip, Track};
use surefoot::graph::{BlendSpace, Description, Graph, Play, Player};
use surefoot::motion::Locomotion;
use surefoot::skeleton::BlendError;
use surefoot::{Joint, Rig, Skeleton, Transform};

fn transform() -> impl Strategy<Value = Transform> {
    let vector = |most: f32| prop::array::uniform3(-most..most);
    (vector(1.0), vector(0.8), vector(1.5)).prop_map(|(translation, turn, scale)| Transform {
        translation,
        rotation: Quat::from_scaled_axis(turn.into()).into(),
        scale,
    })
}

/// Two legs, and `props` more joints on the hips.
fn rig(props: usize) -> Rig {
    let at = Transform::from_translation;
    let mut joints = vec![Joint::new("hips", None, at([0.0, 0.95, 0.0]))];
    for side in [0.1, -0.1] {
        for (index, place) in
            [[side, 0.0, 0.0], [0.0, -0.43, 0.02], [0.0, -0.43, -0.02], [0.0, -0.07, 0.14]].into_iter().enumerate()
        {
            joints.push(Joint::new("", Some(if index == 0 { 0 } else { joints.len() - 1 }), at(place)));
        }
    }
    joints.extend((0..props).map(|_| Joint::new("", Some(0), at([0.0, 0.1, 0.0]))));
    Rig::builder(&Skeleton::new(joints).unwrap()).build().unwrap()
}

/// The last joints go from one list of transforms to another in a thirtieth of a second.
fn clip(rig: &Rig, name: &str, from: &[Transform], to: &[Transform]) -> Clip {
    let (first, times) = (rig.skeleton().joints().len() - from.len(), || vec![0.0, 1.0 / 30.0]);
    let tracks = (first..).zip(from.iter().zip(to)).flat_map(|(joint, (from, to))| {
        [
            Track::translation(joint, times(), vec![from.translation, to.translation]),
            Track::rotation(joint, times(), vec![from.rotation, to.rotation]),
            Track::scale(joint, times(), vec![from.scale, to.scale]),
        ]
    });
    Clip::builder(rig, &Animation::new(rig.skeleton(), name, tracks.collect()).unwrap()).looping(false).build().unwrap()
}

fn mixed(from: &Transform, to: &Transform, share: f32) -> Mat4 {
    let mix = |from: [f32; 3], to: [f32; 3]| Vec3::from(from).lerp(to.into(), share);
    let rotation = Quat::from_array(from.rotation).lerp(Quat::from_array(to.rotation), share);
    Mat4::from_scale_rotation_translation(mix(from.scale, to.scale), rotation, mix(from.translation, to.translation))
}

#[test]
fn a_blend_refuses_another_skeleton_and_a_share_out_of_range() {
    let (mut pose, own, other) = (rig(1).rest_pose(), rig(1).rest_pose(), rig(2).rest_pose());
    assert_eq!(pose.blend(&own, &other, 0.5), Err(BlendError::WrongSkeleton));
    for share in [-0.1, 1.1, f32::NAN] {
        assert_eq!(pose.blend(&own, &own, share), Err(BlendError::BadShare));
    }
    assert_eq!(pose, own);
}

proptest! {
    #![proptest_config(crate::seeded::cases(24))]

    #[test]
    fn model_matrices_are_the_products_of_the_local_ones(joints in prop::collection::vec((transform(), 0..40_usize), 1..23)) {
        // Parents come after their children, and some joints have none.
        let parent = |joint: usize, pick: usize| Some(joint + 1 + pick % 5).filter(|&parent| parent < joints.len());
        let list = joints.iter().enumerate().map(|(joint, &(rest, pick))| Joint::new("", parent(joint, pick), rest));
        let pose = Skeleton::new(list.collect()).unwrap().rest_pose();
        for (joint, matrix) in pose.model_matrices().iter().enumerate() {
            prop_assert!(Mat4::from_cols_array(matrix).abs_diff_eq(Mat4::from_cols_array(&pose.model_matrix(joint)), 1e-4));
        }
    }

    #[test]
    fn sampling_and_blending_mix_each_joint_by_itself(keys in prop::collection::vec((transform(), transform()), 1..9), share in 0.01..0.99_f32) {
        let (from, to): (Vec<_>, Vec<_>) = keys.iter().copied().unzip();
        let rig = rig(keys.len());
        let (mut sampled, mut blended) = (rig.rest_pose(), rig.rest_pose());
        clip(&rig, "both", &from, &to).sample(share / 30.0, &mut sampled);

        let space = BlendSpace::along("share").point([0.0], "from").point([1.0], "to");
        let description = Description::new("mix").float("share", share).node("mix", space).node("from", Play::new("a")).node("to", Play::new("b"));
        let clips = [clip(&rig, "a", &from, &from), clip(&rig, "b", &to, &to)];
        let mut player = Player::new(&Graph::new(&rig, &clips, &description).unwrap());
        player.advance(0.0, &Locomotion::default()).unwrap();
        player.write_pose(&mut blended);

        let ([mut start, mut end], mut by_hand) = ([rig.rest_pose(), rig.rest_pose()], rig.rest_pose());
        clips[0].sample(0.0, &mut start);
        clips[1].sample(0.0, &mut end);
        by_hand.blend(&start, &end, share).unwrap();

        for pose in [sampled, blended, by_hand] {
            for (local, (from, to)) in pose.locals().skip(rig.skeleton().joints().len() - keys.len()).zip(&keys) {
                prop_assert!(Mat4::from_cols_array(&local.to_matrix()).abs_diff_eq(mixed(from, to, share), 1e-4));
            }
        }
    }
}
