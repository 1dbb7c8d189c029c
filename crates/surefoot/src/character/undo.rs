//! Keeps corrections from piling up on joints that the host does not animate.

use wide::f32x4;

use super::switch::Switch;
use crate::rig::Rig;
use crate::skeleton::block::zip;
use crate::skeleton::{Block, Lanes, Pose};

/// Copying a transform through an engine's matrices changes it by no more than this share of its size.
const SAME: f32 = 1e-6;

/// The last pose that was corrected, as it came in and as it went out.
#[derive(Clone, Debug)]
pub(super) struct Undo {
    pub before: Pose,
    pub after: Pose,
    pub switch: Switch,
}

impl Undo {
    pub fn new(rig: &Rig) -> Box<Self> {
        Box::new(Self { before: rig.rest_pose(), after: rig.rest_pose(), switch: Switch::new(rig) })
    }

    /// Gives back its animated value to each translation and rotation that the host has left as it was corrected.
    pub fn restore(&mut self, pose: &mut Pose) {
        let last = self.before.blocks().iter().zip(self.after.blocks());
        for (block, (before, after)) in
            pose.blocks_mut().iter_mut().zip(last).filter(|(_, (before, after))| differs(before, after))
        {
            restore(&mut block.translation, &before.translation, &after.translation, [1.0]);
            restore(&mut block.rotation, &before.rotation, &after.rotation, [1.0, -1.0]);
        }
        self.before.copy_from(pose);
    }
}

/// Values mean the same under any of `signs`.
fn restore<const N: usize, const S: usize>(now: &mut Lanes<N>, before: &Lanes<N>, after: &Lanes<N>, signs: [f32; S]) {
    let largest = |parts: &Lanes<N>| parts.iter().fold(f32x4::ZERO, |most, part| most.fast_max(part.abs()));
    let near = largest(after) * SAME;
    let is_same = |sign: f32| largest(&zip(now, after, |now, after| now * sign - after)).simd_le(near);
    let same = signs.into_iter().fold(f32x4::ZERO, |same, sign| same | is_same(sign));
    *now = zip(before, now, |before, now| same.select(before, now));
}

/// A correction changes no scale.
#[inline(always)]
fn differs(before: &Block, after: &Block) -> bool {
    let parts = before.translation.iter().zip(&after.translation).chain(before.rotation.iter().zip(&after.rotation));
    parts.fold(f32x4::ZERO, |any, (&before, &after)| any | before.simd_ne(after)).any()
}
