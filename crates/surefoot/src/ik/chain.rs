//! A run of joints, each below the one before, seen from the parent of the first.
//!
//! Solving in that space leaves whatever lies above it free to be scaled in any way.

use glam::{Quat, Vec3A};

use super::error::{IkError, checked_joint};
use super::space::{checked_local, plain_frame};
use crate::math::{Frame, rotation};
use crate::skeleton::{Pose, Skeleton};

/// Exporters leave scales this share apart by rounding alone.
const EVEN: f32 = 1e-3;

/// Checks that each joint lies below the one before it.
pub(super) fn check_order(skeleton: &Skeleton, joints: &[usize]) -> Result<(), IkError> {
    joints.iter().try_for_each(|&joint| checked_joint(skeleton, joint).map(drop))?;
    match joints.windows(2).find(|pair| pair[0] == pair[1] || !skeleton.is_within(pair[1], pair[0])) {
        Some(pair) => {
            Err(IkError::BadChain { joint: skeleton.label(pair[1]), cause: "is not below the joint given before it" })
        }
        None => Ok(()),
    }
}

/// Checks that the pose is of the skeleton, and that a [`Frame`] is exact from `first` down to `last`.
pub(super) fn check_pose(skeleton: &Skeleton, pose: &Pose, first: usize, last: usize) -> Result<(), IkError> {
    if !skeleton.matches(pose.skeleton()) {
        return Err(IkError::WrongSkeleton);
    }
    below(skeleton, first, last).chain([first]).try_for_each(|joint| unit_frame(pose, joint, joint != last).map(drop))
}

/// Checks that the pose is of the skeleton, and gives the frame of a chain's `first` joint.
#[inline(always)]
pub(super) fn start(skeleton: &Skeleton, pose: &Pose, first: usize) -> Result<Frame, IkError> {
    if skeleton.matches(pose.skeleton()) { unit_frame(pose, first, true) } else { Err(IkError::WrongSkeleton) }
}

/// From a joint that is `above` and its frame: the frame of `joint`, checked, and the rotation of its parent.
#[inline(always)]
pub(super) fn next(pose: &Pose, above: (usize, Frame), joint: usize, carries: bool) -> Result<(Frame, Quat), IkError> {
    let mut parent = above.1;
    if pose.skeleton().parent(joint) != Some(above.0) {
        parent = parent * between(pose, above.0, joint)?;
    }
    Ok((parent * unit_frame(pose, joint, carries)?, parent.rotation))
}

/// The joints that lie between two others, as one frame.
#[inline(never)]
fn between(pose: &Pose, upper: usize, lower: usize) -> Result<Frame, IkError> {
    let mut joints = below(pose.skeleton(), upper, lower).skip(1);
    joints.try_fold(Frame::IDENTITY, |frame, joint| Ok(unit_frame(pose, joint, true)? * frame))
}

/// As [`checked_frame`], with a rotation of unit length.
#[inline(always)]
pub(super) fn unit_frame(pose: &Pose, joint: usize, carries: bool) -> Result<Frame, IkError> {
    #[cold]
    #[inline(never)]
    fn mended(pose: &Pose, joint: usize, carries: bool) -> Result<Frame, IkError> {
        let local = checked_frame(pose, joint, carries)?;
        Ok(Frame { rotation: rotation::normalized(local.rotation), ..local })
    }
    match plain_frame(pose, joint) {
        Some(frame) => Ok(frame),
        None => Ok(mended(pose, joint, carries)?),
    }
}

/// A joint's local frame. One that `carries` more of the chain must be scaled evenly.
#[inline(always)]
pub(super) fn checked_frame(pose: &Pose, joint: usize, carries: bool) -> Result<Frame, IkError> {
    let local = checked_local(pose, joint)?;
    let size = Vec3A::from(local.scale).abs();
    if carries && size.min_element() <= size.max_element() * (1.0 - EVEN) {
        return Err(IkError::BadPose { joint, cause: "is scaled unevenly or to nothing, inside the chain" });
    }
    Ok(Frame::from_transform(&local))
}

/// From `last` up to the joint just below `first`.
pub(super) fn below(skeleton: &Skeleton, first: usize, last: usize) -> impl Iterator<Item = usize> {
    skeleton.lineage(last).take_while(move |&joint| joint != first)
}

/// The frame of a joint of the chain that starts at `first`.
pub(super) fn frame(pose: &Pose, first: usize, joint: usize) -> Frame {
    let lineage = below(pose.skeleton(), first, joint).chain([first]);
    lineage.fold(Frame::IDENTITY, |frame, joint| {
        let local = pose.local_frame(joint);
        Frame { rotation: rotation::normalized(local.rotation), ..local } * frame
    })
}

/// What a `local` rotation becomes with a `turn` in the chain's space, where its parent's is `carrier`. It has the
/// length of `turn`.
#[inline(always)]
pub(super) fn turned_under(carrier: Quat, local: Quat, turn: Quat) -> Quat {
    let axis = rotation::turned(carrier.conjugate(), Vec3A::from_vec4(turn.into()));
    Quat::from_vec4(axis.extend(turn.w)) * local
}
