//! Which joint of the target turns with which of the source.
//!
//! Each rig is put in the same pose, as nearly as its build allows. A joint then turns from that pose as its partner
//! does from its own, so bone axes and rest poses drop out.

use glam::Quat;

use super::arms::{self, Clearance};
use super::{Posed, Retarget, trunk};
use crate::clip::frames::Frames;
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
    /// For each joint of the target: what it follows, and its rotation in the matched pose.
    links: Vec<Option<(Link, Quat)>>,
    /// The joints that are followed, and those that follow.
    followed: Frames,
    following: Frames,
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
        let all = |posed: &Posed<'_>| {
            let mut frames = Frames::new(posed.pose.skeleton(), 0..posed.pose.skeleton().len());
            frames.read(&posed.pose, &posed.figure.to_character);
            frames
        };
        let (from, to) = (all(&source), all(&target));
        let followed = links.iter().flatten().flat_map(|link| link.from).chain([trunk::chest(source.figure)]);
        Self {
            followed: Frames::new(source.pose.skeleton(), followed),
            following: Frames::new(skeleton, (0..skeleton.len()).filter(|&joint| links[joint].is_some())),
            links: links.iter().enumerate().map(|(joint, link)| link.map(|link| (link, to[joint].rotation))).collect(),
            undo: (0..source.pose.skeleton().len()).map(|joint| from[joint].rotation.conjugate()).collect(),
            start: target.pose,
            clearances,
        }
    }

    pub fn start(&self) -> Pose {
        self.start.clone()
    }

    /// Turns the joints of `pose` as those of `given` are turned. `model` is the target's frame in character space.
    pub fn turn(&mut self, source: &Figure, given: &Pose, pose: &mut Pose, model: &Frame) {
        self.followed.read(given, &source.to_character);
        let attitude = |joint: usize| self.followed[joint].rotation * self.undo[joint];
        self.following.write(pose, model, |pose, joint, parent| {
            if let Some((Link { from: [before, after], share }, matched)) = self.links[joint] {
                pose.orient(joint, parent, rotation::mix(attitude(before), attitude(after), share) * matched);
            }
        });
        let chest = attitude(trunk::chest(source));
        self.clearances.iter().for_each(|clearance| clearance.keep(pose, model, chest));
    }
}
