//! Random people, random trees and very large skeletons.

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::disguise::{Clues, Disguise, SHAPE};
use super::model::{ARMS, Flesh, LEGS, Model, Node, PLAIN_LEGS, TRUNK};

/// Writes a chain from `parent` through `joints`, with a twist bone halfway along each of the `twisted` bones.
fn chain(parent: &str, joints: &[(&str, Vec3)], twisted: std::ops::Range<usize>) -> String {
    let write = |name: &str, at: Vec3| format!("{name}.* {} {} {}", at.x, at.y, at.z);
    let written = joints.iter().enumerate().map(|(index, &(name, at))| match twisted.contains(&index) {
        true => write(name, at) + " > " + &write(&format!("{name}_twist"), at.midpoint(joints[index + 1].1)),
        false => write(name, at),
    });
    format!("{parent}: {}", written.collect::<Vec<_>>().join(" > "))
}

prop_compose! {
    /// The legs, and the height of the hips.
    fn legs()(
        (thigh, shin_share, ankle, foot) in (16.0_f32..55.0, 0.8_f32..1.25, 0.1_f32..0.45, 0.25_f32..0.6),
        (width, splay, knee) in (0.15_f32..0.6, 0.0_f32..0.2, 0.0_f32..0.3),
        (has_twists, has_end) in any::<(bool, bool)>(),
    ) -> (String, f32) {
        let shin = thigh * shin_share;
        let ankle = Vec3::new(thigh * width + splay * (thigh + shin), 1.0 + shin * ankle, 0.0);
        let hip = Vec3::new(thigh * width, ankle.y + thigh + shin, 0.0);
        let knee = ankle.lerp(hip, shin / (thigh + shin)) + Vec3::Z * knee * thigh;
        let toe = ankle.with_y(1.0) + Vec3::Z * shin * foot;
        let joints = [("thigh", hip), ("shin", knee), ("foot", ankle), ("toe", toe), ("~toe_end", toe + Vec3::Z * 6.0)];
        let text = chain("hips", &joints[..4 + usize::from(has_end)], 0..2 * usize::from(has_twists));
        (text.replace("foot.*", "=foot.*"), hip.y)
    }
}

prop_compose! {
    fn person()(
        (legs, hips) in legs(),
        (torso, neck, lean) in (40.0_f32..65.0, 5.0_f32..13.0, -0.05_f32..0.3),
        (shoulder, upper, fore_share, droop) in (0.25_f32..0.5, 0.4_f32..0.7, 0.8_f32..1.15, 0.0_f32..1.5),
        (has_twists, has_end) in any::<(bool, bool)>(),
    ) -> Model {
        let spine = |rise: f32| Vec3::new(0.0, hips + rise, lean * rise);
        let rises = [("hips", 3.0), ("spine", 0.3 * torso), ("chest", 0.65 * torso), ("neck", torso + 4.0)];
        let skull = [("head", torso + 4.0 + neck), ("~head_end", torso + 26.0 + neck)];
        let trunk = rises.iter().chain(&skull[..1 + usize::from(has_end)]);
        let trunk: String = trunk.map(|&(name, rise)| format!(" > {name} 0 {} {}", spine(rise).y, spine(rise).z)).collect();
        let bone = Vec3::new(libm::cosf(droop), -libm::sinf(droop), 0.0) * torso * upper;
        let arm = spine(torso) + Vec3::X * torso * shoulder;
        let joints = [("clavicle", spine(torso) + Vec3::X * 2.0), ("arm", arm), ("forearm", arm + bone), ("hand", arm + bone * (1.0 + fore_share))];
        Model::new(&[&format!(": ~root 0 0 0{trunk}"), &legs, &chain("chest", &joints, 1..1 + 2 * usize::from(has_twists))])
    }
}

fn tree() -> impl Strategy<Value = Model> {
    let flesh = prop::sample::select(vec![Flesh::None, Flesh::Limb, Flesh::Limb, Flesh::Sole, Flesh::Rigid]);
    let node = (0_usize..4, prop::array::uniform3(-2_i8..3), flesh);
    // Each node is added on both sides, so that many of the trees have something like legs.
    prop::collection::vec(node, 1..16).prop_map(|drawn| {
        let mut nodes = vec![Node { name: String::new(), parent: None, position: Vec3::Y * 100.0, flesh: Flesh::Limb }];
        for (back, step, flesh) in drawn {
            for side in [1.0, -1.0] {
                let parent = nodes.len().saturating_sub(2 + 2 * back.saturating_sub(1));
                let step = Vec3::from(step.map(f32::from)) * Vec3::new(5.0 * side, 15.0, 5.0);
                nodes.push(Node {
                    name: String::new(),
                    parent: Some(parent),
                    position: nodes[parent].position + step,
                    flesh,
                });
            }
        }
        Model { nodes }
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_person_is_read_without_names(model in person(), disguise in Disguise::any(), skin in any::<bool>()) {
        let found = disguise.read(&model, Clues { names: false, skin }).unwrap();
        prop_assert_eq!(model.legs(&found), PLAIN_LEGS);
        prop_assert_eq!(model.trunk(&found), "hips | spine chest | neck | head");
        prop_assert_eq!(model.arms(&found), "clavicle.* | arm.* forearm.* hand.*");
        prop_assert!(found.up[1] > 0.9999 && found.forward[2] > 0.9999 && found.doubts.is_empty(), "{:?}", found);
    }

    #[test]
    fn any_tree_is_refused_or_read_into_parts_that_fit(model in tree(), skin in any::<bool>()) {
        let Ok(found) = Disguise::none().read(&model, Clues { names: false, skin }) else { return Ok(()) };
        let is_below = |upper: usize, lower: usize| {
            std::iter::successors(model.nodes[lower].parent, |&node| model.nodes[node].parent).any(|node| node == upper)
        };
        let trunk = found.spine.iter().chain(&found.neck).chain(&found.head).copied().collect::<Vec<_>>();
        let arms = found.arms.iter().map(|arm| [arm.clavicle, Some(arm.shoulder), arm.elbow, arm.wrist].into_iter().flatten().collect());
        let chains: Vec<Vec<usize>> = found.legs.iter().map(|leg| leg.joints.clone()).chain([trunk]).chain(arms).chain(found.tails.clone()).collect();
        for chain in &chains {
            let mut links = std::iter::once(&found.pelvis).chain(chain).zip(chain);
            prop_assert!(links.all(|(&upper, &lower)| is_below(upper, lower)), "{:?}", found);
        }
        let feet = found.legs.iter().flat_map(|leg| leg.ball.into_iter().chain(leg.has_foot().then_some(leg.foot)).chain(leg.shoulder));
        let mut used: Vec<usize> = chains.concat().into_iter().chain(feet).collect();
        used.sort_unstable();
        prop_assert!(used.windows(2).all(|pair| pair[0] != pair[1]), "{:?}", found);
    }
}

#[test]
fn a_rope_of_ten_thousand_joints_and_a_thousand_strands_of_hair_change_nothing() {
    let mut model = Model::new(&[TRUNK, ARMS, LEGS]);
    let mut hang = |from: &str, count: u16, step: Vec3| {
        let mut parent = model.index(from);
        for _ in 0..count {
            let position = model.nodes[parent].position + step;
            model.nodes.push(Node { name: String::new(), parent: Some(parent), position, flesh: Flesh::Limb });
            parent = model.nodes.len() - 1;
        }
    };
    hang("hips", 10_000, Vec3::new(0.0, -0.009, -0.01));
    for strand in 0..1000_u16 {
        let (x, z) = libm::sincosf(f32::from(strand));
        hang("head", 4, Vec3::new(4.0 * x, -12.0, 4.0 * z));
    }
    let found = Disguise::none().read(&model, SHAPE).unwrap();
    assert_eq!([model.legs(&found), model.trunk(&found)], [PLAIN_LEGS, "hips | spine chest | neck | head"]);
}
