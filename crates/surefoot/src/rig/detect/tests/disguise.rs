//! Exports a model as a careless tool might, reads it, and gives the answer back in the model's own terms.

use glam::{EulerRot, Mat4, Quat, Vec3};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::model::{Flesh, Model};
use crate::rig::skin::SkinPoint;
use crate::rig::{Anatomy, BoneMap, Movement, RigError, RigOverrides, detect};
use crate::{Joint, Skeleton, Transform};

/// What the finder is given besides the joints' places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clues {
    pub names: bool,
    pub skin: bool,
}

pub const BOTH: Clues = Clues { names: true, skin: true };
pub const NAMES: Clues = Clues { names: true, skin: false };
pub const SKIN: Clues = Clues { names: false, skin: true };
pub const SHAPE: Clues = Clues { names: false, skin: false };
pub const ANY_CLUES: &[Clues] = &[BOTH, NAMES, SKIN, SHAPE];
pub const SOME_CLUE: &[Clues] = &[BOTH, NAMES, SKIN];

#[derive(Clone, Debug)]
pub struct Disguise {
    /// From the model as written to the file's model space.
    pub turn: Quat,
    pub unit: f32,
    pub origin: Vec3,
    /// Each joint's own axes, scale and place in the list, used in rotation.
    quirks: Vec<(Quat, f32, u32)>,
}

impl Disguise {
    pub fn none() -> Self {
        Self { turn: Quat::IDENTITY, unit: 1.0, origin: Vec3::ZERO, quirks: vec![(Quat::IDENTITY, 1.0, 0)] }
    }

    /// Any quarter turn, with Y or Z up, in any unit, with any bone axes, scales, mirrors and joint order.
    pub fn any() -> impl Strategy<Value = Self> {
        let angle = || -3.1_f32..3.1;
        let axes = (angle(), angle(), angle()).prop_map(|(x, y, z)| Quat::from_euler(EulerRot::XYZ, x, y, z));
        let scale = prop::sample::select(vec![1.0, 1.0, 1.0, -1.0, 100.0, 0.01]);
        let quirks = prop::collection::vec((axes, scale, any::<u32>()), 37);
        let unit = prop::sample::select(vec![0.01, 1.0, 0.3937, 1e-4, 30.0]);
        let origin = prop::array::uniform3(-150.0_f32..150.0);
        (0..4_u8, prop::bool::weighted(0.3), unit, origin, quirks).prop_map(|(yaw, z_up, unit, origin, quirks)| {
            let quarters = |count: u8| f32::from(count) * std::f32::consts::FRAC_PI_2;
            let turn = Quat::from_rotation_x(quarters(z_up.into())) * Quat::from_rotation_y(quarters(yaw));
            Self { turn, unit, origin: origin.into(), quirks }
        })
    }

    /// No disguise, and then the same few every time.
    pub fn several() -> impl Iterator<Item = Self> {
        let mut runner = TestRunner::deterministic();
        let drawn = (0..5).map(move |_| Self::any().new_tree(&mut runner).expect("nothing is filtered").current());
        std::iter::once(Self::none()).chain(drawn)
    }

    /// `bone_map` and the answer use the model's indices. The answer's directions are turned back too.
    pub fn read_with(
        &self,
        model: &Model,
        clues: Clues,
        bone_map: &[(&str, &str)],
        overrides: &RigOverrides,
    ) -> Result<Anatomy, RigError> {
        let quirk = |node: usize| self.quirks[node % self.quirks.len()];
        let place = |point: Vec3| self.turn * (point - self.origin) * self.unit;
        let mut order: Vec<usize> = (0..model.nodes.len()).collect();
        order.sort_by_key(|&node| quirk(node).2);
        let mut slots = vec![0; order.len()];
        order.iter().enumerate().for_each(|(slot, &node)| slots[node] = slot);
        let world = |node: usize| {
            let (axes, scale, _) = quirk(node);
            Mat4::from_scale_rotation_translation(Vec3::splat(scale), axes, place(model.nodes[node].position))
        };
        let joints = order.iter().map(|&index| {
            let (node, (axes, scale, _)) = (&model.nodes[index], quirk(index));
            let (above_axes, above_scale, _) = node.parent.map_or((Quat::IDENTITY, 1.0, 0), quirk);
            let offset = place(node.position) - node.parent.map_or(Vec3::ZERO, |p| world(p).w_axis.truncate());
            let rest = Transform {
                translation: (above_axes.inverse() * offset / above_scale).into(),
                rotation: (above_axes.inverse() * axes).into(),
                scale: [scale / above_scale; 3],
            };
            Joint::new(if clues.names { &node.name } else { "" }, node.parent.map(|parent| slots[parent]), rest)
        });
        let skeleton = Skeleton::new(joints.collect()).expect("the model is a tree");
        let skin = (0..order.len()).filter(|_| clues.skin).flat_map(|node| {
            let (slot, is_rigid) = (slots[node] as u32, model.nodes[node].flesh == Flesh::Rigid);
            let joints = if is_rigid { [slot; 4] } else { [slot, 0, 0, 0] };
            let point = move |point| SkinPoint { position: place(point), joints, weights: [1.0, 0.0, 0.0, 0.0] };
            vertices(model, node).into_iter().map(point)
        });
        let mut map = BoneMap::default();
        bone_map.iter().for_each(|(role, name)| map.insert(*role, slots[model.index(name)]));
        let found = detect::anatomy(&skeleton, &skin.collect::<Vec<_>>(), &map, &Movement::default(), overrides)?;
        Ok(self.restored(found, &order))
    }

    pub fn read(&self, model: &Model, clues: Clues) -> Result<Anatomy, RigError> {
        self.read_with(model, clues, &[], &RigOverrides::default())
    }

    fn restored(&self, mut found: Anatomy, order: &[usize]) -> Anatomy {
        let legs = found
            .legs
            .iter_mut()
            .flat_map(|leg| leg.joints.iter_mut().chain([&mut leg.foot]).chain(&mut leg.ball).chain(&mut leg.shoulder));
        let arms = found.arms.iter_mut().flat_map(|arm| {
            let joints = arm.clavicle.iter_mut().chain([&mut arm.shoulder]).chain(&mut arm.elbow).chain(&mut arm.wrist);
            joints.chain(arm.fingers.iter_mut().flatten()).chain(&mut arm.thumb)
        });
        let trunk = found.spine.iter_mut().chain(&mut found.neck).chain(&mut found.head).chain([&mut found.pelvis]);
        let markers = found.markers.iter_mut().flat_map(|marker| [&mut marker.joint, &mut marker.follows]);
        legs.chain(arms)
            .chain(trunk)
            .chain(markers)
            .chain(found.tails.iter_mut().chain(&mut found.wings).flatten())
            .for_each(|joint| *joint = order[*joint]);
        for direction in [&mut found.up, &mut found.forward] {
            *direction = (self.turn.inverse() * Vec3::from(*direction)).into();
        }
        found
    }
}

/// A few vertices round the joint and along its bone, none of them under the floor.
fn vertices(model: &Model, index: usize) -> Vec<Vec3> {
    let node = &model.nodes[index];
    let child = model.nodes[index..].iter().find(|child| child.parent == Some(index)).unwrap_or(node);
    let ends = [node.position, node.position.lerp(child.position, 0.9)];
    let round = ends.into_iter().flat_map(|end| [end - 3.0, end + 3.0]).map(|point| point.with_y(point.y.max(0.5)));
    let sole = [-5.0, 17.0].map(|z| node.position.with_y(0.0) + Vec3::Z * z);
    match node.flesh {
        Flesh::None => Vec::new(),
        Flesh::Limb | Flesh::Rigid => round.collect(),
        Flesh::Sole => round.chain(sole).collect(),
    }
}

/// Checks that `describe` says `expected` of the model under every disguise, and that it is found upright and facing +Z.
#[track_caller]
pub fn check(model: &Model, clues: &[Clues], describe: fn(&Model, &Anatomy) -> String, expected: &str) {
    for (index, disguise) in Disguise::several().enumerate() {
        for &clues in clues {
            let context = format!("with {clues:?} in disguise {index}");
            let found = disguise.read(model, clues).unwrap_or_else(|error| panic!("{error}, {context}"));
            assert_eq!(describe(model, &found), expected, "{context}");
            let is_square =
                Vec3::Y.abs_diff_eq(found.up.into(), 1e-4) && Vec3::Z.abs_diff_eq(found.forward.into(), 1e-4);
            assert!(is_square, "up {:?}, forward {:?}, {context}", found.up, found.forward);
        }
    }
}
