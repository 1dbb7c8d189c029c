//! Which joint of the target turns with which of the source.
//!
//! Each rig is put in the same pose, as nearly as its build allows. A joint then turns from that pose as its partner
//! does from its own, so bone axes and rest poses drop out.

use glam::Quat;

use super::arms::{self, Clearance};
use super::{Posed, Retarget, trunk};
use crate::clip::matching;
use crate::math::{Frame, rotation};
use crate::rig::Figure;
use crate::skeleton::Pose;

/// A joint that stays within this angle of its rest pose has not been animated.
const UNMOVED: f32 = 1e-3;

/// A place on a chain of the source: `share` of the way from one joint to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub from: [usize; 2],
    pub share: f32,
}

impl Link {
    pub fn to(joint: usize) -> Self {
        Self { from: [joint; 2], share: 0.0 }
    }
}

/// The two rigs, while they are being brought to the same pose.
pub(super) struct Pairing<'a> {
    pub source: Posed<'a>,
    pub target: Posed<'a>,
    /// The frames of the source's animation.
    pub given: &'a [Pose],
    /// For each joint of the target.
    pub links: Vec<Option<Link>>,
}

impl Pairing<'_> {
    pub fn link(&mut self, source: usize, target: usize) {
        self.links[target] = Some(Link::to(source));
    }

    /// Whether the animation ever turns a joint of the source from its rest pose.
    pub fn is_animated(&self, joint: usize) -> bool {
        let rest = Quat::from_array(self.source.pose.skeleton().joints()[joint].rest.rotation);
        self.given.iter().any(|pose| rotation::to_vector(rest.conjugate() * pose.rotation(joint)).length() > UNMOVED)
    }

    /// Joints that neither anatomy knows, such as a jaw, a ponytail or a twist bone.
    fn link_namesakes(&mut self) {
        let (from, to) = (self.source.pose.skeleton().clone(), self.target.pose.skeleton().clone());
        let mut is_used = vec![false; from.len()];
        self.links.iter().flatten().flat_map(|link| link.from).for_each(|joint| is_used[joint] = true);
        let is_spare = |posed: &Posed<'_>, joint: usize| {
            let (anatomy, skeleton) = (&posed.figure.anatomy, posed.pose.skeleton());
            let digits = anatomy.arms.iter().flat_map(|arm| arm.fingers.iter().flatten().chain(&arm.thumb));
            let mut own = anatomy.legs.iter().flat_map(|leg| [&leg.joints[0], &leg.foot]).chain(digits);
            skeleton.is_within(joint, anatomy.pelvis) && !own.any(|&part| skeleton.is_within(joint, part))
        };
        for (source, target) in matching::matches(&from, &to).into_iter().enumerate() {
            if let Some(target) = target.filter(|&target| self.links[target].is_none() && !is_used[source])
                && is_spare(&self.source, source)
                && is_spare(&self.target, target)
                && self.is_animated(source)
            {
                self.link(source, target);
            }
        }
    }
}

pub(super) struct Links {
    /// The target in the matched pose, and where it starts each frame from.
    start: Pose,
    /// Parents first: a joint, what it follows, and its rotation in the matched pose.
    links: Vec<(usize, Link, Quat)>,
    /// For each joint of the source, the inverse of its rotation in the matched pose.
    undo: Vec<Quat>,
    clearances: Vec<Clearance>,
}

impl Links {
    /// `source` is the rig of the `given` frames: that of `retarget`, or the same after it has been stood up.
    pub fn new(retarget: &Retarget, source: &Figure, given: &[Pose]) -> Self {
        let target = retarget.target.figure();
        let skeleton = target.relaxed.skeleton();
        let links = vec![None; skeleton.len()];
        let mut pairing = Pairing { source: Posed::relaxed(source), target: Posed::relaxed(target), given, links };
        trunk::pair(&mut pairing, trunk::is_striding(retarget.source.figure()));
        let mut clearances = arms::pair(&mut pairing);
        pairing.link_namesakes();
        for &(joint, partner) in &retarget.stated {
            pairing.links[joint] = partner.map(Link::to);
        }
        clearances.retain(|clearance| pairing.links[clearance.shoulder].is_some());
        let Pairing { source, target, links, .. } = pairing;
        let linked = |&joint: &usize| Some((joint, links[joint]?, target.frame(joint).rotation));
        Self {
            links: skeleton.parents_first().iter().filter_map(linked).collect(),
            undo: (0..source.pose.skeleton().len()).map(|joint| source.frame(joint).rotation.conjugate()).collect(),
            start: target.pose,
            clearances,
        }
    }

    pub fn start(&self) -> Pose {
        self.start.clone()
    }

    /// Turns the joints of `pose` as those of `given` are turned. `model` is the target's frame in character space.
    pub fn turn(&self, source: &Figure, given: &Pose, pose: &mut Pose, model: &Frame) {
        let attitude = |joint: usize| source.frame_in(given, joint).rotation * self.undo[joint];
        for &(joint, Link { from: [before, after], share }, matched) in &self.links {
            let turn = rotation::mix(attitude(before), attitude(after), share);
            pose.orient(joint, &(*model * pose.parent_frame(joint)), turn * matched);
        }
        let chest = attitude(trunk::chest(source));
        self.clearances.iter().for_each(|clearance| clearance.keep(pose, model, chest));
    }
}
