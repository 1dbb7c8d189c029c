//! The rest pose in character space, from which every limb is measured.
//!
//! Character space has +Y up, +Z forward and +X to the left. Its unit makes the leg [`STANDARD_LEG`] long, so one set of
//! constants serves a mouse and a giant.

use glam::{Mat3, Mat4, Quat, Vec3};

use super::skin::SkinPoint;
use super::uneven::{self, ScaleTest};
use super::{Anatomy, Leg, RigError, Side, tip};
use crate::ik::linkage::MOST_BONES;
use crate::math::{Frame, STANDARD_LEG, Transform};
use crate::skeleton::{Pose, Skeleton};

/// A scale under this share of the joint's largest flattens it.
const MIN_SCALE: f32 = 1e-3;
/// A bone under this share of its leg's length only joins two joints that are stacked.
const LEAST_BONE: f32 = 0.02;
/// In model units: wide enough for any unit, and narrow enough that a square fits in an `f32`.
const LEG_LENGTHS: std::ops::Range<f32> = 1e-9..1e9;

pub(super) struct Survey<'a> {
    pub skeleton: &'a Skeleton,
    /// With even scales, and with each doubled end joint on the one before it.
    pub rest: Pose,
    /// The true rest pose in model space.
    pub matrices: Vec<Mat4>,
    /// Whether the legs' scales had to be evened.
    pub is_uneven: bool,
    pub to_character: Frame,
    /// In model units.
    pub leg_length: f32,
    /// The skin, in character space. That of a marker counts for the joint that it follows.
    pub points: Vec<SkinPoint>,
}

impl<'a> Survey<'a> {
    pub fn new(skeleton: &'a Skeleton, anatomy: &Anatomy, skin: &[SkinPoint]) -> Result<Self, RigError> {
        check_scales(skeleton, anatomy)?;
        let (mut rest, matrices) = (skeleton.rest_pose(), skeleton.rest_matrices());
        let legs = anatomy.legs.iter().flat_map(Leg::chain);
        let is_uneven = ScaleTest::new(skeleton, legs.flat_map(|joint| skeleton.lineage(joint))).finds_uneven(&rest);
        if is_uneven {
            uneven::even_out(&mut rest, &matrices);
        }
        anatomy.doubled.iter().for_each(|&joint| rest.set_translation(joint, Vec3::ZERO));
        let mut skin = on_leaders(skeleton, anatomy, skin);
        let (up, forward) = (Vec3::from(anatomy.up), Vec3::from(anatomy.forward));
        let lengths =
            anatomy.legs.iter().map(|leg| leg_length(&rest, leg, end_of(&rest, &Frame::IDENTITY, &skin, up, leg)));
        let lengths = lengths.collect::<Result<Vec<_>, _>>()?;
        let leg_length = lengths.iter().sum::<f32>() / lengths.len() as f32;
        let rotation = Quat::from_mat3(&Mat3::from_cols(up.cross(forward), up, forward)).conjugate();
        let to_character = Frame { position: Vec3::ZERO, rotation, scale: STANDARD_LEG / leg_length };
        skin.iter_mut().for_each(|point| point.position = to_character.point(point.position));
        Ok(Self { skeleton, rest, matrices, is_uneven, to_character, leg_length, points: skin })
    }

    /// Gives a pose that was made from [`Self::rest`] the host's own scales and bone lengths again.
    pub fn restore(&self, pose: &mut Pose) {
        for (index, joint) in self.skeleton.joints().iter().enumerate() {
            let local = pose.local(index);
            let is_unmoved = local.translation == self.rest.local(index).translation;
            let translation = if is_unmoved { joint.rest.translation } else { local.translation };
            pose.set_local(index, Transform { translation, scale: joint.rest.scale, ..local });
        }
    }

    pub fn frame(&self, joint: usize) -> Frame {
        self.frame_in(&self.rest, joint)
    }

    pub fn frame_in(&self, pose: &Pose, joint: usize) -> Frame {
        self.to_character * pose.model_frame(joint)
    }

    pub fn position(&self, joint: usize) -> Vec3 {
        self.frame(joint).position
    }

    /// Where a leg's bones end: at its foot joint, if it has one.
    pub fn end_of(&self, leg: &Leg) -> Vec3 {
        end_of(&self.rest, &self.to_character, &self.points, Vec3::Y, leg)
    }

    /// For each joint, whether it is one of `roots` or lies below one.
    pub fn subtree(&self, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut within = vec![false; self.skeleton.len()];
        for root in roots {
            within[root] = true;
        }
        for &joint in self.skeleton.parents_first() {
            within[joint] |= self.skeleton.parent(joint).is_some_and(|parent| within[parent]);
        }
        within
    }

    /// The point that is farthest from `root`, of these `joints` and of the skin that `root` carries.
    pub fn farthest_from(&self, root: usize, joints: impl Iterator<Item = usize>) -> Vec3 {
        let (from, within) = (self.position(root), self.subtree([root]));
        let skin = self.carried_by(&within).map(|point| point.position);
        let parts = joints.map(|joint| self.position(joint)).chain(skin);
        parts.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
    }

    /// The vertices that mostly follow the joints marked in `within`.
    pub fn carried_by<'b>(&'b self, within: &'b [bool]) -> impl Iterator<Item = &'b SkinPoint> {
        self.points.iter().filter(|point| point.follows(|joint| within[joint]))
    }
}

impl Side {
    /// Its sign along character space's X.
    pub(crate) fn sign(self) -> f32 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

/// Where a leg's bones end. `model` is the model's frame in the space of `skin` and `up`.
fn end_of(rest: &Pose, model: &Frame, skin: &[SkinPoint], up: Vec3, leg: &Leg) -> Vec3 {
    match leg.has_foot() {
        true => model.point(rest.model_frame(leg.foot).position),
        false => tip::end_of(rest, model, skin, up, leg),
    }
}

fn leg_length(rest: &Pose, leg: &Leg, end: Vec3) -> Result<f32, RigError> {
    let unusable = |cause: &str| RigError::UnusableLeg { foot: rest.skeleton().label(leg.foot), cause: cause.into() };
    if leg.joints.len() > MOST_BONES {
        return Err(unusable(&format!("it has more than {MOST_BONES} joints that bend; list fewer in `rig.legs`")));
    }
    let chain: Vec<Vec3> = leg.joints.iter().map(|&joint| rest.model_frame(joint).position).chain([end]).collect();
    let bones: Vec<f32> = chain.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    let length: f32 = bones.iter().sum();
    let real = bones.iter().filter(|&&bone| bone > LEAST_BONE * length).count();
    if !LEG_LENGTHS.contains(&length) || real < bones.len().min(2) {
        return Err(unusable("its hip, knee and ankle are not at different places"));
    }
    Ok(length)
}

/// `skin`, with what follows a marker given to the joint that the marker is fixed to.
fn on_leaders(skeleton: &Skeleton, anatomy: &Anatomy, skin: &[SkinPoint]) -> Vec<SkinPoint> {
    let mut leaders: Vec<Option<usize>> = vec![None; skeleton.len()];
    anatomy.markers.iter().for_each(|marker| leaders[marker.joint] = Some(marker.follows));
    for &joint in skeleton.parents_first() {
        leaders[joint] = leaders[joint].or(skeleton.parent(joint).and_then(|parent| leaders[parent]));
    }
    let leader = |joint: u32| leaders[joint as usize].map_or(joint, |leader| leader as u32);
    skin.iter().map(|point| SkinPoint { joints: point.joints.map(leader), ..*point }).collect()
}

/// Under a joint that is scaled to nothing, no solver can put a foot where it should be.
fn check_scales(skeleton: &Skeleton, anatomy: &Anatomy) -> Result<(), RigError> {
    let legs = anatomy.legs.iter().flat_map(Leg::chain);
    let posed = legs.chain(anatomy.spine.iter().copied());
    for joint in posed.flat_map(|joint| skeleton.lineage(joint)) {
        let scale = skeleton.joints()[joint].rest.scale;
        let size = Vec3::from(scale).abs();
        if size.min_element() <= size.max_element() * MIN_SCALE {
            return Err(RigError::UnevenScale { joint: skeleton.label(joint), scale });
        }
    }
    Ok(())
}
