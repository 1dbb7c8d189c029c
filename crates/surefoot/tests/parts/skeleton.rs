//! Skeletons and poses.

use glam::{Mat4, Quat, Vec3};
use proptest::prelude::*;
use surefoot::skeleton::SkeletonError;
use surefoot::{Joint, Skeleton, Transform};

use crate::seeded;

fn joint(name: &str, parent: Option<usize>) -> Joint {
    Joint::new(name, parent, Transform::IDENTITY)
}

#[test]
fn a_broken_hierarchy_is_refused_by_name() {
    let message = |joints: Vec<Joint>| Skeleton::new(joints).unwrap_err().to_string();
    assert_eq!(Skeleton::new(Vec::new()), Err(SkeletonError::Empty));
    assert_eq!(message(vec![joint("a", Some(1))]), "joint \"a\" has parent #1, but there are only 1 joints");
    assert_eq!(message(vec![joint("a", Some(0))]), "the parents of joint \"a\" form a cycle");
    assert!(message(vec![joint("a", None), joint("", Some(2)), joint("c", Some(1))]).contains("#1 form a cycle"));
    for rest in [
        Transform::from_translation([0.0, f32::NAN, 0.0]),
        Transform { rotation: [0.0; 4], ..Transform::IDENTITY },
        Transform { scale: [f32::INFINITY; 3], ..Transform::IDENTITY },
    ] {
        assert!(message(vec![joint("a", None), Joint::new("b", Some(0), rest)]).contains("\"b\" has a rest transform"));
    }
}

#[test]
fn rest_rotations_are_brought_to_unit_length() {
    let rest = Transform { rotation: [0.0, 3.0, 0.0, 4.0], ..Transform::IDENTITY };
    let rotation = Skeleton::new(vec![Joint::new("a", None, rest)]).unwrap().rest_pose().local(0).rotation;
    assert!(Quat::from_array(rotation).abs_diff_eq(Quat::from_xyzw(0.0, 0.6, 0.0, 0.8), 1e-6));
}

#[test]
fn joints_are_found_by_name_and_then_by_index() {
    let skeleton = Skeleton::new(["twin", "twin", "#0", ""].map(|name| joint(name, None)).into()).unwrap();
    let found = ["twin", "#1", "#0", "#3", "#4", "Twin"].map(|name| skeleton.find(name));
    assert_eq!(found, [Some(0), Some(1), Some(2), Some(3), None, None]);
}

#[test]
fn a_very_deep_chain_does_not_overflow_the_stack() {
    let link = |index: usize| Joint::new("", index.checked_sub(1), Transform::from_translation([0.0, 1.0, 0.0]));
    let pose = Skeleton::new((0..100_000).map(link).collect()).unwrap().rest_pose();
    assert_eq!(pose.model_position(99_999), [0.0, 1e5, 0.0]);
}

#[test]
fn matrices_written_into_a_reused_vector_allocate_nothing() {
    let pose = Skeleton::new(vec![joint("a", Some(1)), joint("b", None)]).unwrap().rest_pose();
    let mut matrices = vec![[9.0; 16]; 5];
    assert_eq!(allocation_counter::measure(|| pose.write_model_matrices(&mut matrices)).count_total, 0);
    assert_eq!(matrices, [Transform::IDENTITY.to_matrix(); 2]);
}

/// With mirrors and uneven scale.
fn any_transform() -> impl Strategy<Value = Transform> {
    let scale = (seeded::vector(0.7..1.3), seeded::vector(-1.0..1.0)).prop_map(|(size, signs)| size * signs.signum());
    (seeded::vector(-1.0..1.0), seeded::rotation(), scale).prop_map(|(translation, rotation, scale)| Transform {
        translation: translation.into(),
        rotation: rotation.to_array(),
        scale: scale.into(),
    })
}

const JOINTS: usize = 13;

proptest! {
    #![proptest_config(seeded::cases(64))]

    #[test]
    fn any_joint_order_gives_the_same_pose(
        tree in prop::collection::vec((any::<prop::sample::Index>(), any_transform(), any_transform()), JOINTS),
        places in Just((0..JOINTS).collect::<Vec<_>>()).prop_shuffle(),
    ) {
        let parent = |index: usize| tree[index].0.index(index + 1).checked_sub(1);
        let mut joints = vec![joint("", None); JOINTS];
        for (index, &place) in places.iter().enumerate() {
            joints[place] = Joint::new("", parent(index).map(|parent| places[parent]), tree[index].1);
        }
        let mut pose = Skeleton::new(joints.clone()).unwrap().rest_pose();
        prop_assert!(pose.locals().eq(joints.iter().map(|joint| joint.rest)));

        let mut wanted: Vec<Mat4> = Vec::new();
        for (index, &(_, _, local)) in tree.iter().enumerate() {
            pose.set_local(places[index], local);
            let turned = Mat4::from_rotation_translation(Quat::from_array(local.rotation), local.translation.into());
            let above = parent(index).map_or(Mat4::IDENTITY, |parent| wanted[parent]);
            wanted.push(above * turned * Mat4::from_scale(Vec3::from(local.scale)));
        }
        let matrices = pose.model_matrices();
        for (wanted, place) in wanted.into_iter().zip(places) {
            for found in [matrices[place], pose.model_matrix(place)] {
                prop_assert!(Mat4::from_cols_array(&found).abs_diff_eq(wanted, 1e-4));
            }
        }
    }
}
