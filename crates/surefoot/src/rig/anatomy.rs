//! Which joint is which.

use super::flat::Graft;
use crate::skeleton::Skeleton;

/// The character's own left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Toward `up × forward`.
    Left,
    /// Toward `forward × up`.
    Right,
}

/// The joints of one leg.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// Which side of the body it is on.
    pub side: Side,
    /// A shoulder blade or a spider's coxa: the joint above the hip, which swings a little toward the foot.
    pub shoulder: Option<usize>,
    /// The joints that bend, from the hip down, each below the one before: hip and knee for a person.
    /// Twist bones and extra segments between them are left out.
    ///
    /// Feet that float with no legs share one: the joint of the trunk that they stride under.
    pub joints: Vec<usize>,
    /// The ankle: the joint that carries the foot. It need not be a descendant of the last of `joints`.
    ///
    /// In a leg with no foot joint it is the last of `joints`: see [`Self::has_foot`].
    pub foot: usize,
    /// The joint at the ball of the foot, below `foot`, that carries the toes.
    pub ball: Option<usize>,
}

impl Leg {
    /// Whether it has a foot joint. If not, its last bone meets the ground itself.
    pub fn has_foot(&self) -> bool {
        self.joints.last() != Some(&self.foot)
    }

    /// The joints that bend, and then any foot.
    pub(crate) fn chain(&self) -> Vec<usize> {
        self.joints.iter().copied().chain(self.has_foot().then_some(self.foot)).collect()
    }
}

/// The joints of an arm that swings like a person's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arm {
    /// Which side of the body it is on.
    pub side: Side,
    /// The collar bone.
    pub clavicle: Option<usize>,
    /// The joint that carries the upper arm.
    pub shoulder: usize,
    /// The joint that carries the forearm.
    pub elbow: Option<usize>,
    /// The joint that carries the hand.
    pub wrist: Option<usize>,
    /// Each finger's joints from its knuckle outward, without the thumb. The finger next to the thumb comes first.
    pub fingers: Vec<Vec<usize>>,
    /// The thumb's joints from the hand outward.
    pub thumb: Vec<usize>,
}

/// A joint that is kept on a solved leg: a helper such as `ik_foot_l`, or a skinned part that hangs elsewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// The helper.
    pub joint: usize,
    /// An index into [`Anatomy::legs`].
    pub leg: usize,
    /// The joint of that leg that it is fixed to, which is usually the foot.
    pub follows: usize,
}

/// Which joint of a skeleton is which. Joints are the host's own indices.
///
/// In a flat hierarchy, whose bones hang side by side, "below" and "carries" are as the body is jointed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Anatomy {
    /// The unit vector in model space that points up.
    pub up: [f32; 3],
    /// The unit vector in model space that the character faces, at right angles to `up`.
    pub forward: [f32; 3],
    /// The joint that carries every leg, the spine and the flesh of the hips.
    pub pelvis: usize,
    /// Left then right, pair by pair from the front.
    pub legs: Vec<Leg>,
    /// From the joint above the pelvis to the chest, each below the one before. None of them carries a hind leg.
    pub spine: Vec<usize>,
    /// The joints between the chest and the head.
    pub neck: Vec<usize>,
    /// The head.
    pub head: Option<usize>,
    /// Left then right.
    pub arms: Vec<Arm>,
    /// Each tail's joints from its root outward. An insect's abdomen counts as one.
    pub tails: Vec<Vec<usize>>,
    /// Each spread wing's joints along its leading edge, from the shoulder outward.
    pub wings: Vec<Vec<usize>>,
    /// Parents before children.
    pub markers: Vec<Marker>,
    /// Guesses that may be wrong, each as a sentence. The settings that would decide it stand between backticks, as
    /// lines of a settings file.
    pub doubts: Vec<String>,
    /// Empty unless the hierarchy is flat.
    pub(super) grafts: Vec<Graft>,
    /// The end joints on end joints.
    pub(super) doubled: Vec<usize>,
}

impl Anatomy {
    /// Whether its feet float under the body, with no legs.
    pub(super) fn is_legless(&self) -> bool {
        self.legs[0].joints == self.legs[1].joints
    }

    /// Every joint that a character poses by itself.
    pub(super) fn major_joints(&self, skeleton: &Skeleton) -> impl Iterator<Item = usize> {
        let legs =
            self.legs.iter().flat_map(|leg| leg.joints.iter().copied().map(Some).chain([Some(leg.foot), leg.ball]));
        let arms = self.arms.iter().flat_map(|arm| [arm.clavicle, Some(arm.shoulder), arm.elbow, arm.wrist]);
        let trunk = self.spine.iter().chain(&self.neck).chain(&self.head).chain(self.tails.iter().flatten());
        let is_in_wing = move |&joint: &usize| self.wings.iter().any(|edge| skeleton.is_within(joint, edge[0]));
        let others = self.markers.iter().map(|marker| marker.joint).chain((0..skeleton.len()).filter(is_in_wing));
        let loose = self.grafts.iter().map(|graft| graft.joint);
        legs.chain(arms).flatten().chain(trunk.copied()).chain(others).chain(loose)
    }
}
