//! A hierarchy of joints, and a pose of it.

pub(crate) mod block;
mod change;
mod joint_set;
mod matrices;
mod pose;
mod slot;

use std::sync::Arc;

use glam::{Mat4, Quat};

pub(crate) use block::{Block, LANES, Lanes};
pub use joint_set::JointSet;
pub use pose::{BlendError, Pose};
pub(crate) use slot::{Descent, Slot};

use crate::math::{Frame, Transform, rotation};

/// One joint of a [`Skeleton`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// It may be empty, and need not be unique.
    pub name: String,
    /// An index into the same list; a parent may come after its child.
    pub parent: Option<usize>,
    /// Relative to the parent.
    pub rest: Transform,
}

impl Joint {
    /// A joint whose `rest` transform is relative to `parent`.
    pub fn new(name: impl Into<String>, parent: Option<usize>, rest: Transform) -> Self {
        Self { name: name.into(), parent, rest }
    }
}

/// Why a list of joints is not a skeleton.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SkeletonError {
    /// There are no joints.
    #[error("the skeleton has no joints")]
    Empty,
    /// A parent's index is past the end of the list.
    #[error("joint {joint} has parent #{parent}, but there are only {count} joints")]
    ParentOutOfRange {
        /// The child.
        joint: String,
        /// The index that it gave.
        parent: usize,
        /// The length of the list.
        count: usize,
    },
    /// Following parents from a joint never reaches a root.
    #[error("the parents of joint {joint} form a cycle")]
    Cycle {
        /// A joint on or below the cycle.
        joint: String,
    },
    /// A rest transform holds NaN or an infinity, or its rotation is all zeros.
    #[error("joint {joint} has a rest transform that is not finite, or a rotation of zero length")]
    BadRest {
        /// The joint.
        joint: String,
    },
}

/// The joints of a character in the host's own order, with their rest pose. Cloning is cheap.
///
/// Any nodes will do, bones or not, with any axes and units and any number of roots.
///
/// ```
/// use surefoot::{Joint, Skeleton, Transform};
///
/// let skeleton = Skeleton::new(vec![
///     Joint::new("hips", None, Transform::from_translation([0.0, 1.0, 0.0])),
///     Joint::new("spine", Some(0), Transform::from_translation([0.0, 0.25, 0.0])),
/// ])?;
/// assert_eq!(skeleton.rest_pose().model_position(1), [0.0, 1.25, 0.0]);
/// # Ok::<(), surefoot::skeleton::SkeletonError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skeleton(Arc<Hierarchy>);

impl PartialEq for Skeleton {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.joints() == other.joints()
    }
}

#[derive(Debug)]
struct Hierarchy {
    joints: Vec<Joint>,
    children: Vec<Vec<usize>>,
    parents_first: Vec<usize>,
    /// Each joint's place in `parents_first`, which is its place in a pose.
    slots: Vec<usize>,
    all: JointSet,
    /// The rest pose, kept so that making a pose is only a copy.
    rest: Vec<Block>,
}

impl Skeleton {
    /// Checks the joints, and brings their rotations to unit length.
    pub fn new(mut joints: Vec<Joint>) -> Result<Self, SkeletonError> {
        let count = joints.len();
        if count == 0 {
            return Err(SkeletonError::Empty);
        }
        let mut children = vec![Vec::new(); count];
        let mut pending = Vec::new();
        for (index, joint) in joints.iter_mut().enumerate() {
            let turn = Quat::from_array(joint.rest.rotation);
            if !joint.rest.is_finite() || !(1e-12..1e12).contains(&turn.length_squared()) {
                return Err(SkeletonError::BadRest { joint: label(index, joint) });
            }
            if (turn.length_squared() - 1.0).abs() > 1e-5 {
                joint.rest.rotation = rotation::normalized(turn).to_array();
            }
            match joint.parent {
                Some(parent) if parent >= count => {
                    return Err(SkeletonError::ParentOutOfRange { joint: label(index, joint), parent, count });
                }
                Some(parent) => children[parent].push(index),
                None => pending.push(index),
            }
        }
        pending.reverse();
        let (mut parents_first, mut slots) = (Vec::with_capacity(count), vec![usize::MAX; count]);
        while let Some(joint) = pending.pop() {
            slots[joint] = parents_first.len();
            parents_first.push(joint);
            pending.extend(children[joint].iter().rev());
        }
        if let Some(index) = slots.iter().position(|&slot| slot == usize::MAX) {
            return Err(SkeletonError::Cycle { joint: label(index, &joints[index]) });
        }
        let all = JointSet::new(&joints, &parents_first, |_| true);
        let mut rest = vec![Block::default(); count.div_ceil(LANES)];
        for (joint, slot) in joints.iter().zip(&slots) {
            rest[slot / LANES].set(slot % LANES, joint.rest);
        }
        Ok(Self(Arc::new(Hierarchy { joints, children, parents_first, slots, all, rest })))
    }

    /// The joints, in the order given.
    pub fn joints(&self) -> &[Joint] {
        &self.0.joints
    }

    /// The first joint of this name. `"#7"` is joint 7, for joints with no name or a shared one.
    pub fn find(&self, name: &str) -> Option<usize> {
        let by_index = || name.strip_prefix('#')?.parse().ok().filter(|&index| index < self.len());
        self.joints().iter().position(|joint| joint.name == name).or_else(by_index)
    }

    /// A new pose in which every joint has its rest transform.
    pub fn rest_pose(&self) -> Pose {
        Pose::rest(self)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.joints.len()
    }

    #[inline]
    pub(crate) fn parent(&self, joint: usize) -> Option<usize> {
        self.0.joints[joint].parent
    }

    pub(crate) fn children(&self, joint: usize) -> &[usize] {
        &self.0.children[joint]
    }

    /// Every joint, depth first, each after its parent.
    pub(crate) fn parents_first(&self) -> &[usize] {
        &self.0.parents_first
    }

    pub(crate) fn all(&self) -> &JointSet {
        &self.0.all
    }

    /// These joints and their ancestors.
    pub(crate) fn set_of(&self, joints: impl IntoIterator<Item = usize>) -> JointSet {
        let mut wanted = vec![false; self.len()];
        joints.into_iter().flat_map(|joint| self.lineage(joint)).for_each(|joint| wanted[joint] = true);
        JointSet::new(self.joints(), self.parents_first(), |joint| wanted[joint])
    }

    /// The joint, then its ancestors.
    pub(crate) fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.parent(joint))
    }

    /// Whether `joint` is `ancestor` or lies below it.
    pub(crate) fn is_within(&self, joint: usize, ancestor: usize) -> bool {
        self.lineage(joint).any(|each| each == ancestor)
    }

    /// How a message names a joint.
    pub(crate) fn label(&self, joint: usize) -> String {
        label(joint, &self.0.joints[joint])
    }

    /// A joint's frame at rest, relative to `ancestor` or to the model. It needs no pose.
    pub(crate) fn rest_frame(&self, ancestor: Option<usize>, joint: usize) -> Frame {
        let above = self.lineage(joint).take_while(|&joint| Some(joint) != ancestor);
        let frames = above.map(|joint| Frame::from_transform(&self.joints()[joint].rest));
        frames.reduce(|below, frame| frame * below).unwrap_or(Frame::IDENTITY)
    }

    /// Each joint's rest transform in model space, exact under any scale.
    pub(crate) fn rest_matrices(&self) -> Vec<Mat4> {
        self.rest_pose().model_matrices().iter().map(Mat4::from_cols_array).collect()
    }

    /// Whether a pose of `other` is laid out as a pose of this one.
    #[inline]
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let same_parents = || self.joints().iter().map(|j| j.parent).eq(other.joints().iter().map(|j| j.parent));
        Arc::ptr_eq(&self.0, &other.0) || same_parents()
    }

    /// A joint's place in a pose.
    #[inline]
    pub(crate) fn slot(&self, joint: usize) -> usize {
        self.0.slots[joint]
    }
}

fn label(index: usize, joint: &Joint) -> String {
    if joint.name.is_empty() { format!("#{index}") } else { format!("{:?}", joint.name) }
}
