//! Local transforms for every joint.

use glam::{Mat4, Quat, Vec3};
use wide::f32x4;

use super::block::{Block, LANES, dot, gather, scatter};
use super::slot::Locate;
use super::{JointSet, Skeleton, matrices};
use crate::math::{Frame, Transform, rotation};

/// A local transform for each joint of a [`Skeleton`], read and written by the host's own joint indices.
///
/// Like a slice, it panics on a joint index that the skeleton does not have.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    skeleton: Skeleton,
    blocks: Vec<Block>,
}

/// Why two poses could not be blended. The pose that was to be written is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlendError {
    /// The share is out of its range, or NaN.
    #[error("the share of a blend must be from 0 to 1")]
    BadShare,
    /// The three poses are not all of one skeleton.
    #[error("the poses of a blend must be of one skeleton")]
    WrongSkeleton,
}

impl Pose {
    pub(super) fn rest(skeleton: &Skeleton) -> Self {
        Self { skeleton: skeleton.clone(), blocks: skeleton.0.rest.clone() }
    }

    /// The skeleton that this is a pose of.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// A joint's transform relative to its parent.
    #[inline(always)]
    pub fn local(&self, joint: usize) -> Transform {
        self.local_at(joint)
    }

    #[inline(always)]
    fn local_at(&self, joint: impl Locate) -> Transform {
        let (block, lane) = self.lane(joint);
        Transform {
            translation: gather(&block.translation, lane),
            rotation: gather(&block.rotation, lane),
            scale: gather(&block.scale, lane),
        }
    }

    /// Sets a joint's transform relative to its parent.
    #[inline]
    pub fn set_local(&mut self, joint: usize, transform: Transform) {
        let (block, lane) = self.lane_mut(joint);
        block.set(lane, transform);
    }

    /// Every local transform, in the host's order.
    pub fn locals(&self) -> impl ExactSizeIterator<Item = Transform> {
        (0..self.skeleton.len()).map(|joint| self.local(joint))
    }

    /// One joint's column-major matrix in model space. For many joints, use [`Self::write_model_matrices`].
    pub fn model_matrix(&self, joint: usize) -> [f32; 16] {
        let lineage = self.skeleton.lineage(joint);
        lineage.fold(Mat4::IDENTITY, |below, joint| self.local(joint).matrix() * below).to_cols_array()
    }

    /// Where a joint is in model space.
    pub fn model_position(&self, joint: usize) -> [f32; 3] {
        let [.., x, y, z, _] = self.model_matrix(joint);
        [x, y, z]
    }

    /// Every joint's column-major matrix in model space, in the host's order.
    pub fn model_matrices(&self) -> Vec<[f32; 16]> {
        let mut matrices = Vec::new();
        self.write_model_matrices(&mut matrices);
        matrices
    }

    /// As [`Self::model_matrices`], into a vector that is resized to fit. Reusing it avoids allocation.
    pub fn write_model_matrices(&self, matrices: &mut Vec<[f32; 16]>) {
        self.write_model_matrices_of(self.skeleton.all(), matrices);
    }

    /// As [`Self::write_model_matrices`] for a set of this skeleton's joints. The other matrices are left as they were.
    pub fn write_model_matrices_of(&self, joints: &JointSet, matrices: &mut Vec<[f32; 16]>) {
        matrices.resize(self.skeleton.len(), matrices::IDENTITY);
        matrices::write(&self.blocks, joints, matrices);
    }

    /// Becomes the pose that is a `share` of the way between two others. Each rotation goes the shorter way round.
    pub fn blend(&mut self, from: &Self, to: &Self, share: f32) -> Result<(), BlendError> {
        if !(0.0..=1.0).contains(&share) {
            return Err(BlendError::BadShare);
        }
        if !(self.skeleton.matches(&from.skeleton) && self.skeleton.matches(&to.skeleton)) {
            return Err(BlendError::WrongSkeleton);
        }
        self.mix(from, to, share);
        Ok(())
    }

    /// [`Self::blend`], for poses and a share that are known to be good.
    pub(crate) fn mix(&mut self, from: &Self, to: &Self, share: f32) {
        for ((block, from), to) in self.blocks.iter_mut().zip(&from.blocks).zip(&to.blocks) {
            let mut mixed = *from;
            mixed.blend(to, f32x4::splat(share));
            *block = mixed;
        }
    }

    /// Takes each joint that is not `kept` a `share` of the way to where `other` has it.
    pub(crate) fn blend_all_but(&mut self, kept: &JointSet, other: &Self, share: f32) {
        for ((block, other), &weights) in self.blocks.iter_mut().zip(&other.blocks).zip(&kept.others) {
            if weights * share == f32x4::ONE {
                *block = *other;
            } else if weights != f32x4::ZERO {
                block.blend(other, weights * share);
            }
        }
    }

    /// Joints are in them in the order of [`Skeleton::parents_first`].
    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub(crate) fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks
    }

    /// Becomes a pose of `skeleton`, unless it is laid out as one already.
    pub(crate) fn adopt(&mut self, skeleton: &Skeleton) {
        if !self.skeleton.matches(skeleton) {
            *self = Self::rest(skeleton);
        }
    }

    /// Becomes a pose of `skeleton`, which has as many joints, with each slot as it is.
    pub(crate) fn relabel(&mut self, skeleton: &Skeleton) {
        self.skeleton = skeleton.clone();
    }

    /// `other` must be of a matching skeleton.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.blocks.copy_from_slice(&other.blocks);
    }

    /// The first joint that is absurdly far, absurdly large or not finite, or whose rotation is far from unit length.
    pub(crate) fn first_unusable(&self) -> Option<usize> {
        let usable = |Block { translation, rotation, scale }: &Block| {
            let (size, length) = (dot(translation, translation) + dot(scale, scale), dot(rotation, rotation));
            (size.simd_lt(f32x4::splat(1e18)) & (length - 1.0).abs().simd_le(f32x4::splat(0.2))).to_bitmask()
        };
        // Lanes past the last joint are zero, and so are never usable.
        let (index, block) = self.blocks.iter().enumerate().find(|(_, block)| usable(block) != 0b1111)?;
        self.skeleton.parents_first().get(LANES * index + usable(block).trailing_ones() as usize).copied()
    }

    #[inline(always)]
    pub(crate) fn local_frame(&self, joint: impl Locate) -> Frame {
        Frame::from_transform(&self.local_at(joint))
    }

    /// A joint's frame relative to `ancestor`, or to the model.
    pub(crate) fn frame_below(&self, ancestor: Option<usize>, joint: usize) -> Frame {
        let (mut frame, mut above) = (self.local_frame(joint), self.skeleton.parent(joint));
        while let Some(joint) = above.filter(|_| above != ancestor) {
            (frame, above) = (self.local_frame(joint) * frame, self.skeleton.parent(joint));
        }
        frame
    }

    pub(crate) fn model_frame(&self, joint: usize) -> Frame {
        self.frame_below(None, joint)
    }

    /// From a joint's own axes to those of its frame, which differ under a mirror.
    pub(crate) fn own_axes(&self, joint: usize) -> Quat {
        Frame::half_turn(self.local(joint).scale.into())
    }

    /// The model-space frame of a joint's parent.
    pub(crate) fn parent_frame(&self, joint: usize) -> Frame {
        self.skeleton.parent(joint).map_or(Frame::IDENTITY, |parent| self.model_frame(parent))
    }

    #[inline(always)]
    pub(crate) fn rotation(&self, joint: impl Locate) -> Quat {
        let (block, lane) = self.lane(joint);
        Quat::from_array(gather(&block.rotation, lane))
    }

    #[inline]
    pub(crate) fn set_rotation(&mut self, joint: usize, rotation: Quat) {
        let (block, lane) = self.lane_mut(joint);
        scatter(&mut block.rotation, lane, rotation::normalized(rotation).to_array());
    }

    /// [`Self::set_rotation`] for one that is of unit length already.
    #[inline(always)]
    pub(crate) fn put_rotation(&mut self, joint: impl Locate, rotation: Quat) {
        let (block, lane) = self.lane_mut(joint);
        scatter(&mut block.rotation, lane, rotation.to_array());
    }

    /// Adds a turn about the joint's own axes.
    #[inline(always)]
    pub(crate) fn turn(&mut self, joint: usize, turn: Quat) {
        let (block, lane) = self.lane_mut(joint);
        let turned = Quat::from_array(gather(&block.rotation, lane)) * turn;
        scatter(&mut block.rotation, lane, rotation::normalized(turned).to_array());
    }

    pub(crate) fn set_translation(&mut self, joint: impl Locate, translation: Vec3) {
        let (block, lane) = self.lane_mut(joint);
        scatter(&mut block.translation, lane, translation.into());
    }

    /// Gives a joint's frame the rotation `wanted`, in the space in which its parent's frame is `parent`.
    #[inline(always)]
    pub(crate) fn orient(&mut self, joint: impl Locate, parent: &Frame, wanted: Quat) {
        self.orient_locally(joint, parent.rotation.conjugate() * wanted);
    }

    /// The same in its parent's space.
    #[inline(always)]
    pub(crate) fn orient_locally(&mut self, joint: impl Locate, mut local: Quat) {
        let (block, lane) = self.lane_mut(joint);
        let scale = gather(&block.scale, lane);
        if scale.iter().fold(0, |signs, part| signs | part.to_bits()).cast_signed() < 0 {
            local = Frame::unmirrored(local, scale.into());
        }
        scatter(&mut block.rotation, lane, rotation::normalized(local).to_array());
    }

    /// As [`Self::orient`], and moves the joint to `position` as well.
    pub(crate) fn place(&mut self, joint: impl Locate, parent: &Frame, position: Vec3, wanted: Quat) {
        // Under a parent that is scaled to nothing, no translation would move it.
        let translation = parent.local_point(position);
        if translation.is_finite() {
            self.set_translation(joint, translation);
        }
        self.orient(joint, parent, wanted);
    }

    #[inline(always)]
    fn lane(&self, joint: impl Locate) -> (&Block, usize) {
        let slot = joint.locate(&self.skeleton);
        (&self.blocks[slot / LANES], slot % LANES)
    }

    #[inline(always)]
    fn lane_mut(&mut self, joint: impl Locate) -> (&mut Block, usize) {
        let slot = joint.locate(&self.skeleton);
        (&mut self.blocks[slot / LANES], slot % LANES)
    }
}
