//! Legs that lack a foot joint, or a knee too. The joints are made up from the skin, so that the rest of the search can
//! treat these legs like any other, and taken out again at the end.

use glam::Vec3;

use super::body::{Body, Bounds};
use super::score::flat;
use crate::math::Transform;
use crate::rig::skin::SkinPoint;
use crate::rig::sole::extent;
use crate::rig::{Anatomy, Leg, RigOverrides};
use crate::skeleton::{Joint, Skeleton};

/// Skin within this share of the body's height of its lowest point stands on the floor.
const ON_FLOOR: f32 = 0.04;
/// A bone that starts lower than this share of the body's height is a foot, unless the body has no legs without it.
pub(super) const USUAL_HEIGHT: f32 = 0.12;
pub(super) const MIN_HEIGHT: f32 = 0.02;
/// Bounds the search.
const MOST_STUMPS: usize = 64;
/// How the name of an added joint starts. It holds no word, and no exporter writes it.
pub(super) const MADE_UP: &str = "\0";

/// A skeleton with joints added at the end of its list, and a skin that follows them.
pub(super) struct Completed {
    pub skeleton: Skeleton,
    pub skin: Vec<SkinPoint>,
    /// Each bone that was given joints, and those joints.
    added: Vec<(usize, Vec<usize>)>,
}

/// The last bones of their chains that stand on the floor, with where they do so in model space. They start at
/// least the share `height` of the way up the body.
pub(super) fn find(body: &Body, up: Vec3, height: f32) -> Vec<(usize, Vec3)> {
    let skin = body.vertices;
    let heights = skin.iter().map(|point| point.position.dot(up));
    let (floor, top) = extent(heights);
    let low: Vec<&SkinPoint> = skin.iter().filter(|p| p.position.dot(up) < floor + ON_FLOOR * (top - floor)).collect();
    let (skeleton, rest) = (body.skeleton, body.skeleton.rest_matrices());
    let is_last = |&joint: &usize| {
        body.is_weighted(joint) && !skeleton.children(joint).iter().any(|&child| body.moves_skin(child))
    };
    let is_high = |&joint: &usize| rest[joint].w_axis.truncate().dot(up) > floor + height * (top - floor);
    let end = |joint: usize| {
        let own = low.iter().filter(|point| point.follows(|each| each == joint)).map(|point| point.position);
        let (least, most) = own.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some((joint, least.midpoint(most).reject_from_normalized(up) + up * floor))
    };
    (0..skeleton.len()).filter(is_last).filter(is_high).filter_map(end).take(MOST_STUMPS).collect()
}

impl Completed {
    /// Adds `count` joints along each stump, the last at its end.
    pub fn new(skeleton: &Skeleton, skin: &[SkinPoint], stumps: &[(usize, Vec3)], count: u8) -> Option<Self> {
        let (mut joints, mut skin, rest) = (skeleton.joints().to_vec(), skin.to_vec(), skeleton.rest_matrices());
        let mut added = Vec::new();
        for &(stump, end) in stumps {
            let step = rest[stump].as_dmat4().inverse().transform_point3(end.as_dvec3()).as_vec3() / f32::from(count);
            let new: Vec<usize> = (joints.len()..joints.len() + usize::from(count)).collect();
            for (parent, &joint) in [stump].iter().chain(&new).zip(&new) {
                joints.push(Joint::new(
                    format!("{MADE_UP}{joint}"),
                    Some(*parent),
                    Transform::from_translation(step.into()),
                ));
                skin.push(SkinPoint { position: end, joints: [joint as u32, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] });
            }
            added.push((stump, new));
        }
        Some(Self { skeleton: Skeleton::new(joints).ok()?, skin, added })
    }

    /// The same overrides, with each leg that ends in a stump carried on to its end.
    pub fn extend(&self, body: &Body, overrides: &RigOverrides) -> RigOverrides {
        let mut overrides = overrides.clone();
        for leg in overrides.legs.iter_mut().flatten() {
            let last = leg.joints.last().and_then(|name| super::stated::joint(body, "rig.legs", name).ok());
            let added = self.added.iter().filter(|(stump, _)| Some(*stump) == last).flat_map(|(_, new)| new);
            leg.joints.extend(added.map(|joint| format!("#{joint}")));
        }
        overrides
    }
}

/// A sole that is fixed to a shin and longer than it would be driven into the ground by a bending knee. Two legs that
/// have such soles swing stiff.
pub(super) fn stiffen(body: &Body, anatomy: &mut Anatomy) {
    let up = Vec3::from(anatomy.up);
    let is_stubby = |leg: &Leg| {
        let is_longer =
            |skin: Bounds| flat(skin.size(), up).max_element() > body.at(leg.foot).dot(up) - skin.bottom(up);
        let is_chain = matches!(leg.joints[..], [hip, knee] if knee == leg.foot && body.carries(hip, knee));
        is_chain && body.branch_skin(leg.foot).is_some_and(is_longer)
    };
    if anatomy.legs.len() == 2 && anatomy.legs.iter().all(is_stubby) {
        for leg in &mut anatomy.legs {
            leg.joints.truncate(1);
            leg.foot = leg.joints[0];
        }
    }
}

/// Takes the joints from `count` on out of `anatomy`. None if one of them was needed for more than a leg's end.
pub(super) fn strip(mut anatomy: Anatomy, count: usize) -> Option<Anatomy> {
    for leg in &mut anatomy.legs {
        leg.ball.take_if(|ball| *ball >= count);
        if leg.foot >= count {
            leg.joints.retain(|&joint| joint < count);
            (leg.foot, leg.ball) = (*leg.joints.last()?, None);
            leg.shoulder.take_if(|_| leg.joints.len() == 1);
        }
    }
    anatomy.markers.retain(|marker| marker.joint < count);
    for marker in anatomy.markers.iter_mut().filter(|marker| marker.follows >= count) {
        marker.follows = anatomy.legs[marker.leg].foot;
    }
    for chains in [&mut anatomy.tails, &mut anatomy.wings] {
        chains.iter_mut().for_each(|chain| chain.retain(|&joint| joint < count));
        chains.retain(|chain| !chain.is_empty());
    }
    let arms = anatomy.arms.iter().flat_map(|arm| [Some(arm.shoulder), arm.elbow, arm.wrist].into_iter().flatten());
    let digits = anatomy.arms.iter().flat_map(|arm| arm.fingers.iter().flatten().chain(&arm.thumb));
    let trunk = anatomy.spine.iter().chain(&anatomy.neck).chain(&anatomy.head);
    let legs = anatomy.legs.iter().flat_map(|leg| leg.joints.iter().chain(&leg.shoulder));
    let is_real = trunk.chain(digits).chain(legs).copied().chain(arms).all(|joint| joint < count);
    is_real.then_some(anatomy)
}
