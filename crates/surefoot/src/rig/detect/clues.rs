//! What is known of a skeleton besides its shape. It is gathered once, for every reading.

use super::leaves;
use super::names::Meaning;
use crate::rig::skin::SkinPoint;
use crate::rig::{BoneMap, Movement};
use crate::skeleton::Skeleton;

/// The lists go by the host's joints. A reading may add joints after those, of which nothing is known.
pub(super) struct Clues<'a> {
    pub bone_map: &'a BoneMap,
    pub movement: &'a Movement,
    pub meanings: Vec<Meaning>,
    /// Whether each is an end joint on an end joint.
    pub doubled: Vec<bool>,
}

impl<'a> Clues<'a> {
    /// Every joint in `bone_map` must be in the skeleton.
    pub fn new(skeleton: &Skeleton, skin: &[SkinPoint], bone_map: &'a BoneMap, movement: &'a Movement) -> Self {
        let mut meanings = Meaning::of_each(skeleton.joints().iter().map(|joint| joint.name.as_str()));
        let mut doubled = leaves::doubled(skeleton, skin, &meanings);
        for (role, joint) in bone_map.roles() {
            (meanings[joint], doubled[joint]) = (Meaning::of(role), false);
        }
        Self { bone_map, movement, meanings, doubled }
    }
}
