//! The pelvis, the spine, the neck and the head.

use glam::Vec3;

use super::body::Body;
use super::names::Word;
use super::score::{bend, flat, least, when};
use crate::rig::Leg;
use crate::rig::build::LEVEL_TRUNK;

/// The spine leaves the legs' lineage within this many joints of where they fork.
const MOST_CLIMBED: usize = 12;
/// A lone bone above the chest that is longer than this share of the torso is more likely the skull than the neck.
const LONGEST_NECK: f32 = 0.3;
/// In legs from the hips: an upper body reaches this far up, or else this far ahead while it sags by less than this.
const UPPER_ABOVE: f32 = 0.3;
const UPPER_AHEAD: f32 = 0.7;
const UPPER_SAG: f32 = 0.1;
/// In legs: a joint within this height of the hips may be in the rump, where a root on the floor is not.
const RUMP_HEIGHT: f32 = 0.25;
/// A bone that is this many times as long as the one before, or turns from it by this angle, is the skull.
const SKULL_LENGTH: f32 = 1.4;
const SKULL_BEND: f32 = 1.0;

/// A body whose legs and facing are known.
pub(super) struct Figure<'a> {
    pub body: &'a Body<'a>,
    pub up: Vec3,
    pub forward: Vec3,
    pub legs: &'a [Leg],
    /// The point between the hindmost hips.
    pub hips: Vec3,
    pub leg_length: f32,
}

impl<'a> Figure<'a> {
    /// `legs` holds at least a pair.
    pub fn new(body: &'a Body<'a>, up: Vec3, forward: Vec3, legs: &'a [Leg]) -> Self {
        let hind = &legs[legs.len() - 2..];
        let hips = body.at(hind[0].joints[0]).midpoint(body.at(hind[1].joints[0]));
        let leg_length = body.length(&hind[0].chain());
        Self { body, up, forward, legs, hips, leg_length }
    }

    pub fn left(&self) -> Vec3 {
        self.up.cross(self.forward)
    }

    pub fn is_in_leg(&self, joint: usize) -> bool {
        self.legs.iter().any(|leg| self.body.carries(leg.joints[0], joint) || self.body.carries(leg.foot, joint))
    }

    pub fn carries_hind_leg(&self, joint: usize) -> bool {
        self.legs.iter().rev().take(2).any(|leg| self.body.carries(joint, leg.joints[0]))
    }

    /// Whether the line from the hips to `joint` is nearer upright than level, seen from the side.
    pub fn is_upright(&self, joint: usize) -> bool {
        flat(self.body.at(joint) - self.hips, self.left()).normalize_or_zero().dot(self.up) > LEVEL_TRUNK
    }

    /// The lowest joint that carries both `fork` and an upper body. A spine may be a sibling of the legs' own bone.
    pub fn base(&self, fork: usize) -> Option<usize> {
        let body = self.body;
        let is_upper = |joint: usize| {
            let offset = body.at(joint) - self.hips;
            let is_clear = offset.dot(self.up) > UPPER_ABOVE * self.leg_length
                || offset.dot(self.up) > -UPPER_SAG * self.leg_length
                    && offset.dot(self.forward) > UPPER_AHEAD * self.leg_length;
            is_clear && body.is_solid(joint) && !self.is_in_leg(joint) && !body.carries(joint, fork)
        };
        body.skeleton.lineage(fork).take(MOST_CLIMBED).find(|&base| body.branch(base).any(is_upper))
    }

    /// The joint that carries the whole body. Many legs may hang from its middle, with the rest of it behind `fork`.
    /// Two may hang from the waist, as in a 3ds Max Biped, where moving that alone would leave the buttocks behind.
    pub fn rump(&self, fork: usize) -> usize {
        let body = self.body;
        let from_hips = |joint: usize| body.at(joint).distance(self.hips);
        let is_between_hips = |joint: usize| {
            self.legs.len() == 2
                && body.skeleton.parent(fork) == Some(joint)
                && from_hips(joint) < 0.5 * from_hips(fork)
        };
        let is_flesh = |&joint: &usize| {
            let is_near = (body.at(joint) - self.hips).dot(self.up).abs() < RUMP_HEIGHT * self.leg_length;
            let has_rear = body.children(joint).any(|child| {
                !body.carries(child, fork) && body.is_solid(child) && body.span(fork, child).dot(self.forward) < 0.0
            });
            let has_rear = self.legs.len() > 2 && has_rear && body.at(joint) != body.at(fork);
            is_near && (body.is_weighted(joint) || has_rear || is_between_hips(joint))
        };
        body.skeleton.lineage(fork).skip(1).take(MOST_CLIMBED).take_while(is_flesh).last().unwrap_or(fork)
    }

    /// The head: on the way from `chest` to the highest and foremost joint near the middle of the body.
    pub fn head(&self, chest: usize, arms: &[usize]) -> Option<usize> {
        let body = self.body;
        let is_free = |&joint: &usize| {
            let is_limb = self.is_in_leg(joint) || arms.iter().any(|&arm| body.in_line(arm, joint));
            joint != chest && !is_limb && !self.legs.iter().any(|leg| body.carries(joint, leg.joints[0]))
        };
        // Against 1 for height. A head leads more on many legs; to be behind or aside counts much on any.
        let lead = if self.legs.len() > 2 { 1.5 } else { 0.6 };
        let prominence = |joint: usize| {
            let offset = body.span(chest, joint);
            let ahead = offset.dot(self.forward);
            offset.dot(self.up) + (lead * ahead).min(1.5 * ahead) - 1.5 * offset.dot(self.left()).abs()
        };
        let free: Vec<usize> = body.branch(chest).filter(is_free).collect();
        let is_head = |&joint: &usize| {
            let is_real =
                body.is_solid(joint) || body.skeleton.parent(joint).is_some_and(|neck| body.is_weighted(neck));
            body.is_named(joint, Word::Head) && is_real && prominence(joint) > 0.0
        };
        let named = free.iter().copied().filter(is_head);
        if let Some(head) = named.min_by_key(|&joint| (!body.is_mapped(joint), !body.is_solid(joint))) {
            return Some(head);
        }
        let parts = free.into_iter().filter(|&joint| body.is_solid(joint) && prominence(joint) > 0.0);
        let top = least(parts, |&joint| when(body.says(joint, Word::Trimming), self.leg_length) - prominence(joint))?;
        let mut path = body.path(chest, top);
        path.retain(|&joint| !self.carries_hind_leg(joint));
        // From the pelvis, the path starts with the spine, whose branches are not a face.
        let first = if self.carries_hind_leg(chest) { path.len() / 2 } else { 0 };
        self.skull(&body.stations(&path[first..])).filter(|&head| !body.says(head, Word::Trimming))
    }

    /// Where the neck ends along `path`, which may run on into an end joint, a hat, an eye or hair.
    fn skull(&self, path: &[usize]) -> Option<usize> {
        let body = self.body;
        let &last = path.last()?;
        let has_face = |place: usize| body.children(path[place]).nth(if place == 0 { 2 } else { 1 }).is_some();
        let is_skull = |place: usize| match (place.checked_sub(1), path.get(place + 1)) {
            (Some(before), Some(&next)) => {
                let is_long =
                    body.distance(path[place], next) > SKULL_LENGTH * body.distance(path[before], path[place]);
                is_long || bend(body, path[before], path[place], next) > SKULL_BEND
            }
            _ => false,
        };
        let is_trimmed = |place: usize| {
            path.get(place + 1).is_some_and(|&next| body.says(next, Word::End) || body.says(next, Word::Trimming))
        };
        let is_neck = |place: usize| body.is_named(path[place], Word::Neck);
        let stop = (0..path.len()).find(|&i| !is_neck(i) && (has_face(i) || is_skull(i) || is_trimmed(i)));
        let has_spare = path.len() > 2 || body.length(path) > LONGEST_NECK * body.at(path[0]).distance(self.hips);
        let is_end = body.is_leaf(last) && has_spare && self.has_end_joints();
        Some(stop.map_or(if is_end { path[path.len() - 2] } else { last }, |place| path[place]))
    }

    /// Whether chains finish in a joint that only marks their end, to judge by the toes.
    pub fn has_end_joints(&self) -> bool {
        self.legs.iter().filter_map(|leg| leg.ball).any(|ball| !self.body.is_leaf(ball))
    }

    /// The chest of a body with no arms or forelegs to show it: the joint below the neck.
    pub fn chest_below(&self, pelvis: usize, head: usize) -> usize {
        let path = self.body.path(pelvis, head);
        let named = path.iter().position(|&joint| self.body.is_named(joint, Word::Neck));
        let neck = named.unwrap_or(path.len().saturating_sub(if path.len() > 2 { 2 } else { 1 }));
        neck.checked_sub(1).map_or(pelvis, |place| path[place])
    }
}
