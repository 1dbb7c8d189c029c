//! The settings that a doubt offers can be pasted into a file.

use surefoot::rig::Anatomy;
use surefoot::{Joint, Rig, Settings, Skeleton, Transform};

/// People on one root, with no toes or knees to show which way they face.
fn stilt_walkers(count: u8) -> Skeleton {
    let mut joints = vec![Joint::new("root", None, Transform::IDENTITY)];
    let mut chain = |name: &str, mut parent: usize, steps: &[[f32; 3]]| {
        for &step in steps {
            joints.push(Joint::new(
                format!("{name} {}", joints.len()),
                Some(parent),
                Transform::from_translation(step),
            ));
            parent = joints.len() - 1;
        }
        parent
    };
    for walker in 0..count {
        let hips = chain("a", 0, &[[2.0 * f32::from(walker), 0.95, 0.0]]);
        chain("b", hips, &[[0.0, 0.2, 0.0]; 3]);
        chain("c", hips, &[[0.1, -0.05, 0.0], [0.0, -0.42, 0.0], [0.0, -0.42, 0.0]]);
        chain("\"d\"", hips, &[[-0.1, -0.05, 0.0], [0.0, -0.42, 0.0], [0.0, -0.42, 0.0]]);
    }
    Skeleton::new(joints).unwrap()
}

/// What is found with each setting of `key` that the doubts offer.
fn offered(skeleton: &Skeleton, key: &str) -> Vec<Anatomy> {
    let doubts = Rig::builder(skeleton).build().unwrap().anatomy().doubts.concat();
    let pasted = |line: &str| {
        let settings = Settings::from_toml(&format!("version = 1\n{line}")).unwrap();
        let found = Rig::builder(skeleton).overrides(&settings.rig).build().unwrap().anatomy().clone();
        assert!(!found.doubts.concat().contains(key), "{line} leaves {:?}", found.doubts);
        found
    };
    doubts.split('`').filter(|part| part.starts_with(key)).map(pasted).collect()
}

#[test]
fn either_facing_can_be_pasted() {
    let facings: Vec<_> = offered(&stilt_walkers(1), "rig.forward").iter().map(|found| found.forward).collect();
    assert_eq!(facings, [[0.0, 0.0, 1.0], [0.0, 0.0, -1.0]]);
}

#[test]
fn either_pair_of_legs_can_be_pasted() {
    let mut pelvises: Vec<_> = offered(&stilt_walkers(2), "rig.legs").iter().map(|found| found.pelvis).collect();
    pelvises.sort_unstable();
    assert_eq!(pelvises, [1, 11]);
}
