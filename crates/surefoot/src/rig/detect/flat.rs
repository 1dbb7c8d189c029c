//! Hierarchies that an export has flattened, so that bones hang side by side from one hub.
//!
//! A joint lies in the skin of the bone that leads to it. That gives back the hierarchy, in which the body is found as
//! usual. The rig is then posed in that hierarchy too.

use glam::{Vec3, Vec4};

use super::body::Body;
use super::mirror::Mirror;
use super::score::least;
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
const BESIDE_TRUNK: f32 = 0.3;
const PAST_TRUNK: f32 = 1.5;
/// Legs that are this many times as long as those found without a graft show that those were only pieces.
const LONGER: f32 = 1.3;

/// A skeleton whose hub's branches have been hung on one another.
pub(super) struct Grafted {
    pub skeleton: Skeleton,
    hub: usize,
    /// The joints that have another parent than the host gives them.
    moved: Vec<usize>,
}

/// The bone of one branch that best leads to the root of another.
#[derive(Clone, Copy)]
struct Link {
    bone: usize,
    cost: f32,
}

/// The joints from which the body may hang flat, likeliest first. `plain` is what was found without grafts.
pub(super) fn hubs(body: &Body, plain: Option<&Anatomy>) -> Vec<usize> {
    let legs = plain.map_or(&[][..], |found| &found.legs);
    let mut hubs: Vec<usize> = body.bones().filter(|&hub| branches(body, hub).count() >= MIN_BRANCHES).collect();
    hubs.retain(|&hub| body.branch_size(hub) <= MAX_BONES && legs.iter().all(|leg| body.carries(hub, leg.joints[0])));
    hubs.order_by_key(|&hub| std::cmp::Reverse(branches(body, hub).count()));
    hubs.truncate(MAX_HUBS);
    hubs
}

fn branches(body: &Body, hub: usize) -> impl Iterator<Item = usize> {
    body.children(hub).filter(|&child| body.moves_skin(child))
}

impl Grafted {
    pub fn new(body: &Body, hub: usize) -> Option<Self> {
        let roots: Vec<usize> = body.is_weighted(hub).then_some(hub).into_iter().chain(branches(body, hub)).collect();
        let mirror =
            Vec3::AXES.map(|axis| Mirror::new(body, &roots, axis)).into_iter().max_by_key(|each| each.twinned)?;
        let is_central = |joint: usize| mirror.holds(body.at(joint));
        let link = |from: usize, to: usize| {
            let links = body.branch(from).take(if from == hub { 1 } else { usize::MAX }).map(|bone| {
                let (skin, place) = (body.skin(bone), body.at(to));
                let gap = skin.map_or(body.distance(bone, to), |skin| skin.distance(place));
                let tail = skin.map_or(body.at(bone), |skin| 2.0 * skin.centre() - body.at(bone));
                // A bone of a limb leads on from its end. The trunk also has limbs beside its joints.
                let reach = match is_central(bone) {
                    true => BESIDE_TRUNK * body.distance(bone, to).min(PAST_TRUNK * tail.distance(place)),
                    false => tail.distance(place),
                };
                Link { bone, cost: gap + reach }
            });
            least(links, |link| link.cost)
        };
        let links = roots.iter().map(|&from| roots.iter().map(|&to| link(from, to)).collect());
        let links: Vec<Vec<Link>> = links.collect::<Option<_>>()?;
        let neighbours = spanning_tree(&links);
        // From the true root, every link leads the way that its skin does.
        let tops = 0..if roots[0] == hub { 1 } else { roots.len() };
        let trees = tops.map(|top| parents_from(top, &neighbours));
        let each_link = |parents: &[Option<usize>]| -> Vec<(usize, Link)> {
            parents.iter().enumerate().filter_map(|(to, from)| Some((roots[to], links[(*from)?][to]))).collect()
        };
        let tree = least(trees.map(|tree| each_link(&tree)), |tree| tree.iter().map(|(_, link)| link.cost).sum())?;

        let (mut joints, rest, mut moved) = (body.skeleton.joints().to_vec(), body.skeleton.rest_matrices(), vec![]);
        for (joint, Link { bone, .. }) in tree.into_iter().filter(|(_, link)| link.bone != hub) {
            joints[joint].parent = Some(bone);
            moved.push(joint);
        }
        // A limb at the end of a bone of the trunk belongs to the next joint, which is its girdle.
        for &limb in moved.iter().filter(|&&joint| !is_central(joint)) {
            let Some(bone) = joints[limb].parent.filter(|&bone| is_central(bone)) else { continue };
            let next = body.branch(hub).filter(|&next| joints[next].parent == Some(bone) && is_central(next));
            let girdles = [bone].into_iter().chain(next.filter(|&next| body.is_weighted(next)));
            joints[limb].parent = least(girdles, |&girdle| body.distance(girdle, limb));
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
        // Clips are moved about by the pelvis in the host's hierarchy, and their toes are read there.
        found.pelvis = body.carrier(&[found.pelvis, self.hub])?;
        for leg in &mut found.legs {
            leg.ball.take_if(|ball| !body.carries(leg.foot, *ball));
        }
        let graft = |&joint: &usize| Some(Graft { joint, leader: self.skeleton.parent(joint)? });
        found.grafts =
            self.skeleton.parents_first().iter().filter(|joint| self.moved.contains(joint)).filter_map(graft).collect();
        Some(found)
    }
}

/// Each branch's neighbours in the cheapest tree that joins them all, whichever way its links lead.
fn spanning_tree(links: &[Vec<Link>]) -> Vec<Vec<usize>> {
    let cost = |a: usize, b: usize| links[a][b].cost.min(links[b][a].cost);
    let (mut neighbours, mut nearest) = (vec![Vec::new(); links.len()], vec![0; links.len()]);
    let mut outside: Vec<usize> = (1..links.len()).collect();
    while let Some(place) = least(0..outside.len(), |&place| cost(outside[place], nearest[outside[place]])) {
        let joined = outside.remove(place);
        neighbours[joined].push(nearest[joined]);
        neighbours[nearest[joined]].push(joined);
        for &other in &outside {
            if cost(other, joined) < cost(other, nearest[other]) {
                nearest[other] = joined;
            }
        }
    }
    neighbours
}

/// Each branch's parent, when the tree hangs from `top`.
fn parents_from(top: usize, neighbours: &[Vec<usize>]) -> Vec<Option<usize>> {
    let (mut parents, mut pending) = (vec![None; neighbours.len()], vec![top]);
    while let Some(branch) = pending.pop() {
        for &next in &neighbours[branch] {
            if parents[branch] != Some(next) {
                parents[next] = Some(branch);
                pending.push(next);
            }
        }
    }
    parents
}
