//! Hierarchies that an export has flattened, so that bones hang side by side from one hub.
//!
//! A joint lies in the skin of the bone that leads to it, and clips keep it fixed to that bone. That gives back the hierarchy, in which the body is found as
//! usual. The rig is then posed in that hierarchy too.

use glam::{Vec3, Vec4};

use super::body::Body;
use super::mirror::Mirror;
use super::score::{least, when};
use super::{arborescence, steps};
use crate::math::{Order, Transform};
use crate::rig::Anatomy;
use crate::rig::flat::{Graft, MAX_BONES};
use crate::skeleton::Skeleton;

/// Two legs of two bones and a trunk are the fewest that can be flat.
const MIN_BRANCHES: usize = 5;
/// Bounds the search.
const MAX_HUBS: usize = 3;
/// What the distance from a joint of the trunk counts for, against that from the end of a limb's bone, and how much more
/// the distance from the end of the trunk's bone counts.
const BESIDE_TRUNK: f32 = 0.45;
const PAST_TRUNK: f32 = 1.5;
/// Against the distance of a joint from a bone's end, in sizes of the body: that a limb should lead back to the trunk or
/// across it, how much more the joint's drift from the bone in clips counts, and the most that any link costs.
const INWARD: f32 = 2.0;
const DRIFT: f32 = 16.0;
const UNLINKED: f32 = 20.0;
/// A limb leads back to the trunk if it keeps less than this share of its way out from the middle.
const MIN_OUT: f32 = 0.2;
/// In sizes of the body, a socket is this near to its bone's skin. Its distance from the joint counts for less.
const ON_BONE: f32 = 0.03;
const BESIDE_SOCKET: f32 = 0.3;
/// Legs that are this many times as long as those found without a graft show that those were only pieces.
const LONGER: f32 = 1.3;

/// A skeleton whose hub's branches have been hung on one another.
pub(super) struct Grafted {
    pub skeleton: Skeleton,
    hub: usize,
    /// The joints that have another parent than the host gives them.
    moved: Vec<usize>,
}

/// The joints from which the body may hang flat, likeliest first. `plain` is what was found without grafts.
pub(super) fn hubs(body: &Body, plain: Option<&Anatomy>) -> Vec<usize> {
    let legs = plain.map_or(&[][..], |found| &found.legs);
    let mut hubs: Vec<usize> = body.bones().filter(|&hub| branches(body, hub).count() >= MIN_BRANCHES).collect();
    // Feet that hang from the root may have been taken for whole legs.
    let is_adrift = |hip: usize| body.skeleton.lineage(hip).skip(1).all(|above| !body.is_weighted(above));
    let is_open = |hub: usize| legs.iter().all(|leg| body.carries(hub, leg.joints[0]) || is_adrift(leg.joints[0]));
    hubs.retain(|&hub| body.branch_size(hub) <= MAX_BONES && is_open(hub));
    hubs.order_by_key(|&hub| std::cmp::Reverse(branches(body, hub).count()));
    hubs.truncate(MAX_HUBS);
    hubs
}

fn branches(body: &Body, hub: usize) -> impl Iterator<Item = usize> {
    body.children(hub).filter(|&child| body.moves_skin(child))
}

impl Grafted {
    pub fn new(body: &Body, hub: usize) -> Option<Self> {
        let roots: Vec<usize> = [hub].into_iter().chain(branches(body, hub)).collect();
        let mirrors = Vec3::AXES.map(|axis| Mirror::new(body, &roots[usize::from(!body.is_weighted(hub))..], axis));
        let mirror = mirrors.into_iter().max_by_key(|mirror| mirror.count().1)?;
        let is_central = |joint: usize| mirror.is_central(joint);
        let mut is_paired = vec![false; body.skeleton.len()];
        body.branch(hub).for_each(|bone| is_paired[bone] = mirror.has_twin(bone));
        let cost = |bone: usize, to: usize| {
            let (skin, place) = (body.faint_skin(bone), body.at(to));
            let gap = skin.map_or(body.distance(bone, to), |skin| skin.distance(place));
            // A bone of a limb leads on from its end. The trunk also has limbs beside its joints.
            let reach = match is_central(bone) {
                true => BESIDE_TRUNK * body.distance(bone, to).min(PAST_TRUNK * body.tail(bone).distance(place)),
                false => body.tail(bone).distance(place),
            };
            let is_inward = is_paired[bone] && mirror.out(to) / mirror.out(bone) < MIN_OUT;
            (gap + reach + when(is_inward, INWARD) + DRIFT * steps::drift(body, bone, to)).min(UNLINKED)
        };
        // The bone of one branch that best leads to the root of another.
        let leader = |from: usize, to: usize| match from {
            0 => hub,
            _ => least(body.branch(roots[from]), |&bone| cost(bone, roots[to])).unwrap_or(hub),
        };
        let link = |from: usize, to: usize| match from {
            0 if !body.is_weighted(hub) => 2.0 * UNLINKED,
            _ => cost(leader(from, to), roots[to]),
        };
        let (mut joints, rest, mut moved) = (body.skeleton.joints().to_vec(), body.skeleton.rest_matrices(), vec![]);
        for (to, from) in
            arborescence::parents(roots.len(), &link).into_iter().enumerate().filter(|&(_, from)| from > 0)
        {
            joints[roots[to]].parent = Some(leader(from, to));
            moved.push(roots[to]);
        }
        // A limb at the end of a bone of the trunk belongs to the next joint, which is its girdle.
        for &limb in moved.iter().filter(|&&joint| !is_central(joint)) {
            let Some(bone) = joints[limb].parent.filter(|&bone| is_central(bone)) else { continue };
            let next = body.branch(hub).filter(|&next| joints[next].parent == Some(bone) && is_central(next));
            let girdles = [bone].into_iter().chain(next.filter(|&next| body.is_weighted(next)));
            let cost = |&girdle: &usize| body.distance(girdle, limb) + DRIFT * steps::drift(body, girdle, limb);
            joints[limb].parent = least(girdles, cost);
        }
        // Only places matter to the search, and those stay exact under any scale if no joint is turned.
        for (index, joint) in joints.iter_mut().enumerate() {
            let from = joint.parent.map_or(Vec4::ZERO, |parent| rest[parent].w_axis);
            joint.rest = Transform::from_translation((rest[index].w_axis - from).truncate().into());
        }
        Some(Self { skeleton: Skeleton::new(joints).ok()?, hub, moved })
    }

    /// `found` with its grafts, if its legs are flat in the host's own hierarchy and better than `plain`'s.
    pub fn adopt(&self, body: &Body, mut found: Anatomy, plain: Option<&Anatomy>) -> Option<Anatomy> {
        let is_loose = |bone: &[usize]| !body.carries(bone[0], bone[1]);
        let length = |anatomy: &Anatomy| anatomy.legs.iter().map(|leg| body.length(&leg.chain())).sum::<f32>();
        let is_better = plain.is_none_or(|plain| length(&found) > LONGER * length(plain));
        if !is_better || !found.legs.iter().any(|leg| leg.joints.windows(2).any(is_loose)) {
            return None;
        }
        let graft = |&joint: &usize| Some(Graft { joint, leader: self.skeleton.parent(joint)? });
        found.grafts =
            self.skeleton.parents_first().iter().filter(|joint| self.moved.contains(joint)).filter_map(graft).collect();
        // Sockets and end joints have no skin, and ride on the bone that they lie on.
        for joint in body.skeleton.children(self.hub).iter().copied().filter(|&joint| !body.moves_skin(joint)) {
            let gap = |&bone: &usize| {
                let gap = body.faint_skin(bone).map_or(f32::INFINITY, |skin| skin.distance(body.at(joint)));
                gap + DRIFT * steps::drift(body, bone, joint)
            };
            let bones = body.branch(self.hub).filter(|bone| gap(bone) < ON_BONE && body.is_offset(joint));
            let leader = least(bones, |bone| gap(bone) + BESIDE_SOCKET * body.distance(*bone, joint));
            found.grafts.extend(leader.filter(|&leader| leader != self.hub).map(|leader| Graft { joint, leader }));
        }
        Some(found)
    }
}
