//! The way between a caller's space and a chain's, in 32 bits wherever those are enough.

use glam::{DVec3, Quat, Vec3, Vec3A};

use super::IkError;
use super::space::{Basis, SCALES, Space, checked_near, plain_frame};
use crate::math::{Frame, rotation};
use crate::skeleton::Pose;

#[derive(Clone, Copy)]
pub(super) enum Crossing<'a> {
    /// The chain's space is `frame`, moved to `anchor`.
    Plain {
        anchor: DVec3,
        frame: Frame,
    },
    Exact(&'a Bases),
}

/// The two spaces in 64 bits. They are large and seldom needed, so they are kept apart.
pub(super) struct Bases {
    caller: Basis,
    chain: Basis,
}

impl<'a> Crossing<'a> {
    /// For the chain that starts at `first`. `room` starts empty.
    #[inline(always)]
    pub fn new(space: Space, pose: &Pose, first: usize, room: &'a mut Option<Bases>) -> Result<Self, IkError> {
        let plain = match space {
            Space::Local => Some((DVec3::ZERO, Frame::IDENTITY)),
            Space::Model => plain_parent(pose, first).map(|frame| (DVec3::ZERO, frame)),
            Space::World { root, scale } if root.is_usable() && SCALES.contains(&scale) => {
                let rotation = rotation::normalized(Quat::from_array(root.rotation));
                let model = Frame { rotation, scale, ..Frame::IDENTITY };
                plain_parent(pose, first).map(|frame| (root.position.into(), model * frame))
            }
            _ => None,
        };
        match plain {
            Some((anchor, frame)) if SCALES.contains(&frame.scale) => Ok(Self::Plain { anchor, frame }),
            _ => Ok(Self::Exact(Self::bases(space, pose, first, room)?)),
        }
    }

    #[inline(never)]
    fn bases(space: Space, pose: &Pose, first: usize, room: &'a mut Option<Bases>) -> Result<&'a Bases, IkError> {
        Ok(room.insert(Bases { chain: Basis::of_parent(pose, first)?, caller: Basis::of(space, pose, first)? }))
    }

    /// As [`Self::point`], for a space that has only the one.
    #[inline(never)]
    pub fn point_of(
        space: Space,
        point: [f64; 3],
        pose: &Pose,
        first: usize,
        what: &'static str,
    ) -> Result<Vec3A, IkError> {
        Crossing::new(space, pose, first, &mut None)?.point(point, what)
    }

    /// A caller's point, as the chain sees it.
    #[inline(always)]
    pub fn point(&self, point: [f64; 3], what: &'static str) -> Result<Vec3A, IkError> {
        match self {
            Self::Plain { anchor, frame } => {
                let offset = (DVec3::from(point) - *anchor).as_vec3a() - Vec3A::from(frame.position);
                checked_near(rotation::turned(frame.rotation.conjugate(), offset / frame.scale), what)
            }
            Self::Exact(Bases { caller, chain }) => caller.point_in(chain, point, what).map(Vec3A::from),
        }
    }

    /// The rotation that `joint`, a frame of the chain, needs in order to have the caller's `rotation`.
    #[inline(always)]
    pub fn orientation(&self, rotation: Quat, joint: &Frame) -> Quat {
        match self {
            Self::Plain { frame, .. } => {
                frame.rotation.conjugate() * Basis::MODEL.orientation_in(&Basis::MODEL, rotation, joint)
            }
            Self::Exact(Bases { caller, chain }) => caller.orientation_in(chain, rotation, joint),
        }
    }

    /// A vector of the chain's, as the caller sees it.
    #[inline(always)]
    pub fn back(&self, vector: Vec3A) -> Vec3 {
        match self {
            Self::Plain { frame, .. } => rotation::turned(frame.rotation, vector * frame.scale).into(),
            Self::Exact(Bases { caller, chain }) => chain.to(caller).transform_vector3(vector.as_dvec3()).as_vec3(),
        }
    }
}

/// The model-space frame of a joint's parent, if every joint up to the root is [plain](plain_frame).
#[inline(always)]
fn plain_parent(pose: &Pose, joint: usize) -> Option<Frame> {
    let Some(mut joint) = pose.skeleton().parent(joint) else { return Some(Frame::IDENTITY) };
    let mut frame = plain_frame(pose, joint)?;
    while let Some(parent) = pose.skeleton().parent(joint) {
        (joint, frame) = (parent, plain_frame(pose, parent)? * frame);
    }
    Some(frame)
}
