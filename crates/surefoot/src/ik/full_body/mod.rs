//! Full-body IK.

mod bounds;
mod cost;
mod descent;
mod effector;
mod limit;
mod node;
mod pull;
mod solve;
mod swivel;
mod warm;

use glam::Vec3;

pub use effector::{Effector, Leftover};
pub use limit::Limit;
use limit::Socket;
use node::Fold;
pub(crate) use node::Node;
pub(crate) use pull::Pull;
pub use solve::Scratch;
pub use warm::WarmStart;

use super::IkError;
use super::chain::checked_frame;
use super::error::{PARALLEL, checked_joint, require};
use crate::skeleton::Skeleton;

const USUAL_STEPS: u32 = 24;
const USUAL_TRAVEL_STIFFNESS: f32 = 10.0;

/// Whether the root of a [`FullBody`] leaves its place. It turns as any joint does, unless it is excluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "RootBehavior")]
pub enum Root {
    /// It stays where the input pose has it.
    #[doc(alias = "PinToInput")]
    Pinned,
    /// It gives way as the limbs pull on it. This is the default.
    Free,
    /// It first goes by the mean of the effectors' offsets, and is then free. This suits goals that move as a group.
    #[doc(alias = "PrePull")]
    Pulled,
}

/// Poses a whole body to meet any number of [`Effector`]s. Build it once; it holds no state.
///
/// [`Rig::full_body`](crate::Rig::full_body) makes one with the limits, stiffness and bends of a real body.
///
/// ```
/// use surefoot::ik::{Effector, FullBody, Limit, Space};
/// use surefoot::{Joint, Skeleton, Transform};
///
/// let at = Transform::from_translation;
/// let skeleton = Skeleton::new(vec![
///     Joint::new("pelvis", None, at([0.0, 0.9, 0.0])),
///     Joint::new("knee", Some(0), at([0.0, -0.45, 0.0])),
///     Joint::new("ankle", Some(1), at([0.0, -0.45, 0.0])),
///     Joint::new("shoulder", Some(0), at([0.0, 0.5, 0.0])),
///     Joint::new("wrist", Some(3), at([0.0, 0.0, 0.5])),
/// ])?;
/// let across = [1.0, 0.0, 0.0];
/// let body = FullBody::new(&skeleton, 0)?.limit(1, Limit::hinge(across, 0.0..=2.6))?.preferred_bend(1, across)?;
/// let mut scratch = body.scratch(2);
///
/// // It crouches to touch something low, and the foot stays put.
/// let mut pose = skeleton.rest_pose();
/// let effectors = [Effector::hold(2).pinned(), Effector::at(4, [0.0, 0.3, 0.5])];
/// let leftovers = body.solve(&mut pose, Space::Model, &effectors, &mut scratch)?;
/// assert!(leftovers.iter().all(|leftover| leftover.reached));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("FullBodyIK", "FBIK", "PBIK"))]
#[must_use]
pub struct FullBody {
    skeleton: Skeleton,
    /// The root and every joint below it, depth first.
    bones: Vec<Bone>,
    /// Each joint's place in `bones`.
    places: Vec<Option<usize>>,
    /// The longest run of bones from the root, in the space of its parent.
    size: f32,
    root: Root,
    travel: [[f32; 3]; 2],
    travel_stiffness: f32,
    steps: u32,
    /// Whether an uneven scale is refused.
    is_exact: bool,
}

#[derive(Clone, Debug)]
struct Bone {
    joint: usize,
    /// Just past the last bone below it.
    end: usize,
    /// The child with the longest run of bones below it.
    heir: Option<usize>,
    /// Infinite if it is excluded.
    stiffness: f32,
    limit: Option<(Limit, Socket)>,
    fold: Option<Fold>,
}

impl FullBody {
    /// A solver for `root`, usually the pelvis, and all below it. Every joint starts with no limit and a stiffness of 1.
    /// Those above an effector's joint must be scaled evenly, from the root down.
    pub fn new(skeleton: &Skeleton, root: usize) -> Result<Self, IkError> {
        let solver = Self::approximate(skeleton, root)?;
        checked_frame(&skeleton.rest_pose(), root, true).map_err(|error| error.named(skeleton))?;
        Ok(Self { is_exact: true, ..solver })
    }

    /// As [`Self::new`], but it takes an uneven scale for an even one, as the rest of a character does.
    pub(crate) fn approximate(skeleton: &Skeleton, root: usize) -> Result<Self, IkError> {
        let (root, rest) = (checked_joint(skeleton, root)?, skeleton.rest_pose());
        let (mut bones, mut places) = (Vec::new(), vec![None; skeleton.len()]);
        for &joint in skeleton.parents_first() {
            if joint == root || skeleton.parent(joint).is_some_and(|parent| places[parent].is_some()) {
                places[joint] = Some(bones.len());
                bones.push(Bone { joint, end: bones.len() + 1, heir: None, stiffness: 1.0, limit: None, fold: None });
            }
        }
        let mut runs = vec![0.0; bones.len()];
        for place in (1..bones.len()).rev() {
            let Bone { joint, end, .. } = bones[place];
            let (parent, local) = (skeleton.parent(joint).and_then(|parent| places[parent]), rest.local_frame(joint));
            let (parent, run) = (parent.unwrap_or(0), local.position.length() + runs[place] * local.scale.abs());
            bones[parent].end = bones[parent].end.max(end);
            if run > runs[parent] {
                (runs[parent], bones[parent].heir) = (run, Some(joint));
            }
        }
        let size = runs[0] * rest.local_frame(root).scale.abs();
        if !(1e-12..1e12).contains(&size) {
            let cause = "has no bones below it, or ones of an absurd length";
            return Err(IkError::BadChain { joint: skeleton.label(root), cause });
        }
        Ok(Self {
            skeleton: skeleton.clone(),
            bones,
            places,
            size,
            root: Root::Free,
            travel: [[f32::NEG_INFINITY; 3], [f32::INFINITY; 3]],
            travel_stiffness: USUAL_TRAVEL_STIFFNESS,
            steps: USUAL_STEPS,
            is_exact: false,
        })
    }

    /// How unwilling a joint is to turn, from 0.001 to 1,000,000. Of two that would help alike, one that is twice as
    /// stiff turns half as far. It still turns as far as it must where no other can help.
    pub fn stiffness(mut self, joint: usize, stiffness: f32) -> Result<Self, IkError> {
        self.bone(joint)?.stiffness = checked_stiffness(stiffness)?;
        Ok(self)
    }

    /// Keeps a joint's local rotation as the input pose has it, as for a twist bone. [`Self::stiffness`] undoes this.
    #[doc(alias = "ExcludedBones")]
    pub fn exclude(mut self, joint: usize) -> Result<Self, IkError> {
        self.bone(joint)?.stiffness = f32::INFINITY;
        Ok(self)
    }

    /// How far a joint may turn. `None` takes its limit away.
    pub fn limit(mut self, joint: usize, limit: impl Into<Option<Limit>>) -> Result<Self, IkError> {
        let joint = self.bone(joint)?.joint;
        let rest = |joint: usize| self.skeleton.rest_frame(None, joint).rotation;
        let (parent, own) = (self.skeleton.parent(joint).map(rest).unwrap_or_default(), rest(joint));
        let fitted = limit.into().map(|limit| limit.fitted(parent, own).map(|socket| (limit, socket)));
        self.bone(joint)?.limit = fitted.transpose()?;
        Ok(self)
    }

    /// The axis about which a knee or an elbow folds when its limb is straight and must shorten. It is in the model
    /// space of the rest pose: +X for the knee of a body that faces +Z. Without one, a straight limb may stay locked.
    #[doc(alias = "PreferredAngles")]
    pub fn preferred_bend(mut self, joint: usize, axis: [f32; 3]) -> Result<Self, IkError> {
        let (heir, rest) = (self.bone(joint)?.heir, self.skeleton.rest_pose());
        let (parent, own) = (rest.parent_frame(joint), rest.model_frame(joint));
        let upper = own.position - parent.position;
        let lower = heir.and_then(|heir| (rest.model_frame(heir).position - own.position).try_normalize());
        let (Some(along), Some(lower), true) = (upper.try_normalize(), lower, joint != self.bones[0].joint) else {
            let cause = "cannot fold: it needs a bone above it and one below";
            return Err(IkError::BadChain { joint: self.skeleton.label(joint), cause });
        };
        let outward = along.cross(Vec3::from(axis).normalize_or_zero());
        require(outward.length() > PARALLEL, "the axis of a bend", "finite, not zero and not along the bone")?;
        let unit = rest.parent_frame(self.bones[0].joint).scale.abs();
        self.bone(joint)?.fold = Some(Fold {
            upper: (parent.rotation.conjugate() * along).into(),
            outward: (parent.rotation.conjugate() * outward.normalize()).into(),
            lower: (own.rotation.conjugate() * lower).into(),
            stand_off: 0.5 * upper.length() / unit,
        });
        Ok(self)
    }

    /// Whether the root leaves its place.
    pub fn root(self, root: Root) -> Self {
        Self { root, ..self }
    }

    /// How far the root may go from where the input pose has it, along the model's axes and in its units. Each range
    /// includes 0, and may be infinite, as all are by default.
    pub fn travel(self, least: [f32; 3], most: [f32; 3]) -> Result<Self, IkError> {
        let includes_zero = least.iter().all(|&end| end <= 0.0) && most.iter().all(|&end| end >= 0.0);
        require(includes_zero, "the root's travel", "a range about 0 on each axis")?;
        Ok(Self { travel: [least, most], ..self })
    }

    /// As [`Self::stiffness`] for the root's travel, where the length of the longest run of bones from the root counts
    /// as a radian. The default is 10.
    pub fn travel_stiffness(self, stiffness: f32) -> Result<Self, IkError> {
        Ok(Self { travel_stiffness: checked_stiffness(stiffness)?, ..self })
    }

    /// The most steps that a solve takes, from 1 to 1,000, and up to four more for pinned effectors. It stops as soon as
    /// the goals are met, so this bounds the cost of those that cannot be. The default is 24.
    #[doc(alias = "Iterations")]
    pub fn max_steps(self, steps: u32) -> Result<Self, IkError> {
        require((1..=1000).contains(&steps), "the most steps", "from 1 to 1,000")?;
        Ok(Self { steps, ..self })
    }

    /// A joint's limit, if it has one.
    pub fn limit_of(&self, joint: usize) -> Option<Limit> {
        self.bones[self.place(joint)?].limit.map(|(limit, _)| limit)
    }

    /// A joint's stiffness, or `None` if the solver never turns it.
    pub fn stiffness_of(&self, joint: usize) -> Option<f32> {
        Some(self.bones[self.place(joint)?].stiffness).filter(|stiffness| stiffness.is_finite())
    }

    /// `None` for a joint that is neither the root nor below it.
    pub(crate) fn place(&self, joint: usize) -> Option<usize> {
        *self.places.get(joint)?
    }

    fn bone(&mut self, joint: usize) -> Result<&mut Bone, IkError> {
        match self.place(checked_joint(&self.skeleton, joint)?) {
            Some(place) => Ok(&mut self.bones[place]),
            None => {
                Err(IkError::BadChain { joint: self.skeleton.label(joint), cause: "is not below the solver's root" })
            }
        }
    }
}

fn checked_stiffness(stiffness: f32) -> Result<f32, IkError> {
    require((1e-3..=1e6).contains(&stiffness), "a stiffness", "from 0.001 to 1,000,000").map(|()| stiffness)
}
