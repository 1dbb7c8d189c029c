//! A run of joints, each below the one before, seen from the parent of the first.
//!
//! Solving in that space leaves whatever lies above it free to be scaled in any way.

use glam::{Quat, Vec3A};

use super::error::{IkError, checked_joint};
use super::space::checked_local;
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
    below(skeleton, first, last)
        .chain([first])
        .try_for_each(|joint| checked_frame(pose, joint, joint != last).map(drop))
}

/// Checks a chain as [`check_pose`] does. Gives the frame of each of its `joints`, and the rotation of that one's parent.
#[inline(always)]
pub(super) fn read<const N: usize>(
    skeleton: &Skeleton,
    pose: &Pose,
    joints: &[usize; N],
) -> Result<([Frame; N], [Quat; N]), IkError> {
    if !skeleton.matches(pose.skeleton()) {
        return Err(IkError::WrongSkeleton);
    }
    let (mut frames, mut carriers) = ([unit_frame(pose, joints[0], true)?; N], [Quat::IDENTITY; N]);
    for index in 1..N {
        let mut parent = frames[index - 1];
        if skeleton.parent(joints[index]) != Some(joints[index - 1]) {
            parent = parent * between(pose, joints[index - 1], joints[index])?;
        }
        (frames[index], carriers[index]) = (parent * unit_frame(pose, joints[index], index + 1 < N)?, parent.rotation);
    }
    Ok((frames, carriers))
}

/// The joints that lie between two others, as one frame.
fn between(pose: &Pose, upper: usize, lower: usize) -> Result<Frame, IkError> {
    let mut joints = below(pose.skeleton(), upper, lower).skip(1);
    joints.try_fold(Frame::IDENTITY, |frame, joint| Ok(unit_frame(pose, joint, true)? * frame))
}

#[inline(always)]
fn unit_frame(pose: &Pose, joint: usize, carries: bool) -> Result<Frame, IkError> {
    let local = checked_frame(pose, joint, carries)?;
    Ok(Frame { rotation: rotation::normalized(local.rotation), ..local })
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

/// The rotation of a joint's parent.
pub(super) fn carrier(pose: &Pose, first: usize, joint: usize) -> Quat {
    let parent = pose.skeleton().parent(joint).filter(|_| joint != first);
    parent.map_or(Quat::IDENTITY, |parent| frame(pose, first, parent).rotation)
}

/// The local rotation that turns a joint by `turn`, which is in the chain's space, if nothing above it changes.
pub(super) fn turned(pose: &Pose, first: usize, joint: usize, turn: Quat) -> Quat {
    turned_under(carrier(pose, first, joint), pose.rotation(joint), turn)
}

/// The same for a `local` rotation whose parent's is `carrier`.
#[inline]
pub(super) fn turned_under(carrier: Quat, local: Quat, turn: Quat) -> Quat {
    carrier.conjugate() * turn * carrier * local
}
