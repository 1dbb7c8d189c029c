//! Chooses the legs: the pairs of limbs that mirror each other, look like legs and reach the floor.

use glam::Vec3;

use super::body::Body;
use super::feet::MOST_FOOT_JOINTS;
use super::limbs::{self, Limb};
use super::mirror::Mirror;
use super::score::{excess, flat, least, mismatch, when};
use super::shape::{self, Reading};
use super::{advice, sprawl, steps};
use crate::math::Order;

/// A pair that costs more than this is not a pair of legs.
const MOST_COST: f32 = 1.7;
/// A pair that costs more than this is worth a doubt.
const ODD_COST: f32 = 1.2;
/// What a further pair may cost, once the body is known to stand on the floor that it reaches.
const MOST_FURTHER_COST: f32 = 2.2;
/// Another pair within this cost of the best is worth a doubt.
const CLOSE_CALL: f32 = 0.1;
/// How much better the legs must look along another axis before it is taken for up.
const OTHER_AXIS_COST: f32 = 0.6;
/// What it counts for that a clip shows a pair striding: less than a plain pair of legs, and more than their names.
const STRIDING: f32 = 0.8;
/// How many of the best pairs get the checks that look at the whole body.
const SHORTLIST: usize = 48;
/// As a share of the body's size. A shorter chain is more likely a finger or a toe.
pub(super) const SHORTEST_LEG: f32 = 0.1;
/// In legs: a sole within this height of the floor stands on it, hips are at least this far apart, and a trunk rises
/// at least this far from them.
const ON_FLOOR: f32 = 0.2;
pub(super) const LEAST_WIDTH: f32 = 0.02;
const LEAST_TRUNK: f32 = 0.5;
/// Against the pairs before it, a further one is at most about twice or half as long, has at least this cosine between
/// the lines of their hips, and is at least this many legs ahead or behind.
const MOST_MISMATCH: f32 = 0.7;
const PARALLEL: f32 = 0.9;
pub(super) const LEAST_AHEAD: f32 = 0.55;
/// In legs: only skin within this height of the floor bears weight, and a tail or a neck leans out by at least this.
const BEARING: f32 = 0.1;
const MIN_LEAN: f32 = 0.1;
/// In legs: hips that are farther apart than this are more likely shoulders.
const MAX_WIDTH: f32 = 1.2;
/// A body is mirrored if this share of the joints that are off its middle have twins, and at least this many.
const MIN_TWINNED: f32 = 0.8;
const MIN_TWINS: usize = 4;
/// Only this many joints are compared, which bounds the search.
const MAX_COMPARED: usize = 256;

/// The legs that a body stands on.
pub(super) struct Stance {
    pub up: Vec3,
    /// Each leg's bending joints and then its foot. Legs `2n` and `2n + 1` are a pair, in either order.
    pub legs: Vec<Vec<usize>>,
    pub doubts: Vec<String>,
    pub cost: f32,
}

#[derive(Clone)]
struct Pair {
    legs: [Reading; 2],
    fork: usize,
    cost: f32,
    /// What the clips have taken off the cost.
    credit: f32,
}

impl Pair {
    fn hips(&self, body: &Body) -> Vec3 {
        body.at(self.legs[0].hip()).midpoint(body.at(self.legs[1].hip()))
    }

    fn across(&self, body: &Body) -> Vec3 {
        body.across(&self.legs[0].joints, &self.legs[1].joints)
    }

    fn length(&self, body: &Body) -> f32 {
        self.legs.iter().map(|leg| body.length(&leg.joints)).sum::<f32>() / 2.0
    }

    /// The height of the lower sole.
    fn bottom(&self, body: &Body, up: Vec3) -> f32 {
        underside(body, up, self.legs[0].foot()).min(underside(body, up, self.legs[1].foot()))
    }

    /// A small cost that keeps each leg with its own partner where a rig holds two copies of them.
    fn estrangement(&self, body: &Body) -> f32 {
        let hips = self.legs.each_ref().map(Reading::hip);
        let [one, other] = hips.map(|hip| &body.skeleton.joints()[hip].name);
        let between = hips.map(|hip| body.path(self.fork, hip).len().min(4));
        0.1 * (1.0 - strsim::normalized_levenshtein(one, other) as f32) + 0.01 * (between[0] + between[1]) as f32
    }

    /// Whether a trunk of its own rises from the pair.
    fn is_under_trunk(&self, body: &Body, up: Vec3) -> bool {
        let (hips, length) = (self.hips(body), self.length(body));
        body.branch(self.fork).any(|joint| (body.at(joint) - hips).dot(up) > LEAST_TRUNK * length)
    }

    /// Whether the highest thing over the pair leans away from `other`, as a raised tail or neck does.
    fn leans_from(&self, body: &Body, up: Vec3, other: &Self) -> bool {
        let (hips, top) = (self.hips(body), least(body.branch(self.fork), |&joint| -body.at(joint).dot(up)));
        let away = flat(hips - other.hips(body), up).normalize_or_zero();
        top.is_some_and(|top| (body.at(top) - hips).dot(away) > MIN_LEAN * self.length(body))
    }

    /// Whether the skin shows that the body stands on this pair and on nothing else.
    fn bears_all(&self, body: &Body, up: Vec3, floor: f32) -> bool {
        let height = floor + BEARING * self.length(body);
        let mut low =
            body.bones().filter(|&joint| body.skin(joint).is_some_and(|skin| skin.bottom(up) < height)).peekable();
        low.peek().is_some()
            && low.all(|joint| {
                self.legs.iter().any(|leg| body.carries(leg.hip(), joint) || body.carries(leg.foot(), joint))
            })
    }

    fn overlaps(&self, body: &Body, other: &Self) -> bool {
        self.legs.iter().any(|a| other.legs.iter().any(|b| a.overlaps(body, b)))
    }
}

/// The best stance along any of `axes`, of which the first is expected.
pub(super) fn find(body: &Body, axes: &[Vec3]) -> Option<Stance> {
    let mut best: Option<Stance> = None;
    for (index, &up) in axes.iter().enumerate() {
        if axes.len() > 1 && is_mirrored(body, up) {
            continue;
        }
        if let Some(mut stance) = along(body, up) {
            stance.cost += when(index > 0, OTHER_AXIS_COST);
            best = least(best.into_iter().chain([stance]), |stance| stance.cost).filter(|best| best.cost < MOST_COST);
        }
    }
    best
}

/// Whether the body is its own mirror image along `axis`, which then leads to its side and cannot be up.
fn is_mirrored(body: &Body, axis: Vec3) -> bool {
    let parts = body.bones().filter(|&joint| body.is_placed(joint) && body.is_solid(joint));
    let (aside, twinned) = Mirror::new(body, &parts.take(MAX_COMPARED).collect::<Vec<_>>(), axis).count();
    twinned >= MIN_TWINS && twinned as f32 >= MIN_TWINNED * aside as f32
}

fn along(body: &Body, up: Vec3) -> Option<Stance> {
    let (limbs, floor) = (limbs::lowest(body, up), floor(body, up));
    let whole = limbs::to_ankles(body, &limbs);
    if let Some(legs) = sprawl::arched(body, up, floor, &whole) {
        return Some(Stance { up, legs, doubts: Vec::new(), cost: -OTHER_AXIS_COST });
    }
    let mut pairs = mirrored_pairs(body, up, floor, &limbs);
    for pair in &mut pairs {
        let is_on_floor = pair.bottom(body, up) - floor < ON_FLOOR * pair.length(body);
        let strides = is_on_floor && steps::stride(body, up, &pair.legs[0].joints, &pair.legs[1].joints);
        pair.credit = when(strides, STRIDING);
        pair.cost += when(hangs_from_chest(body, up, pair), MOST_COST) + pair.estrangement(body) - pair.credit;
    }
    pairs.order_by(|each| each.cost);
    let Some(best) = pairs.first().filter(|pair| pair.cost < MOST_COST) else {
        return sprawl::outstretched(body, up, &whole).map(|legs| Stance { up, legs, doubts: Vec::new(), cost: 0.0 });
    };
    let mut chosen = vec![best];
    for pair in pairs.iter().filter(|pair| pair.cost < MOST_FURTHER_COST) {
        if chosen.iter().all(|other| stands_apart(body, up, pair, other)) {
            chosen.push(pair);
        }
    }
    let is_rival = |pair: &&Pair| pair.cost < best.cost + CLOSE_CALL && !chosen.iter().any(|c| c.overlaps(body, pair));
    let with = |first: &Pair| {
        advice::legs(
            body,
            [first].into_iter().chain(chosen[1..].iter().copied()).flat_map(|pair| &pair.legs).map(|leg| &leg.joints),
        )
    };
    let doubt = pairs.iter().find(is_rival).map(|rival| {
        let [taken, other] = [best, rival].map(|pair| body.label(pair.legs[0].foot()));
        let [keep, swap] = [best, rival].map(with);
        format!("The chain that ends at {other} looks as much like a leg as the one at {taken}; {keep} confirms the choice, and {swap} takes the other.")
    });
    let doubt = doubt.or((best.cost > ODD_COST && !best.bears_all(body, up, floor)).then(|| {
        let (foot, keep) = (body.label(best.legs[0].foot()), with(best));
        format!("The chain that ends at {foot} was taken for a leg, but looks little like one; {keep} confirms it.")
    }));
    let legs = chosen.iter().flat_map(|pair| &pair.legs).map(|leg| leg.joints.clone()).collect();
    // Sprawling legs seem to stride when they are seen from the front, so clips only make up for a poor shape.
    let cost = best.cost.max((best.cost + best.credit).min(CLOSE_CALL));
    Some(Stance { up, legs, doubts: Vec::from_iter(doubt), cost })
}

/// The height of the lowest part of the body.
fn floor(body: &Body, up: Vec3) -> f32 {
    let parts = body.bones().filter(|&joint| body.is_on_long_chain(joint) && body.is_solid(joint));
    parts.map(|joint| body.height_of(joint, up)).fold(f32::MAX, f32::min)
}

/// The height of the lowest thing that `foot` carries.
fn underside(body: &Body, up: Vec3, foot: usize) -> f32 {
    let joints = || body.branch(foot).take(MOST_FOOT_JOINTS).map(|j| body.at(j).dot(up)).fold(f32::MAX, f32::min);
    body.branch_skin(foot).map_or_else(joints, |skin| skin.bottom(up))
}

/// The likeliest pairs, each once.
fn mirrored_pairs(body: &Body, up: Vec3, floor: f32, limbs: &[Limb]) -> Vec<Pair> {
    // For each limb, its readings from each fork that has been tried.
    let mut known: Vec<Vec<(usize, Vec<Reading>)>> = vec![Vec::new(); limbs.len()];
    let mut pairs = Vec::new();
    for (index, one) in limbs.iter().enumerate() {
        for (earlier, other) in limbs[..index].iter().enumerate() {
            let Some(fork) = one.fork(body, other).filter(|_| other.fork(body, one).is_some()) else { continue };
            let [ones, others] = [index, earlier]
                .map(|index| {
                    let (limb, known) = (&limbs[index], &mut known[index]);
                    let place = known.iter().position(|&(tried, _)| tried == fork).unwrap_or_else(|| {
                        let stands = |leg: &[usize]| limb.may_stand_on(body, leg[leg.len() - 1]);
                        known.push((fork, shape::readings(body, up, &limb.chain(body, fork), stands)));
                        known.len() - 1
                    });
                    (index, place)
                })
                .map(|(index, place)| &known[index][place].1);
            let both = ones.iter().flat_map(|a| others.iter().map(move |b| [a, b]));
            let costed = both.filter_map(|legs| Some((legs, pair_cost(body, up, fork, legs)?)));
            if let Some((legs, cost)) = least(costed, |&(_, cost)| cost) {
                let mut pair = Pair { legs: legs.map(Reading::clone), fork, cost, credit: 0.0 };
                pair.legs.order_by_key(Reading::hip);
                let length = pair.length(body);
                let hover = excess(pair.bottom(body, up), floor) / length;
                let stubby = 15.0 * excess(SHORTEST_LEG, length);
                pair.cost += 0.5 * hover + 2.0 * excess(hover, ON_FLOOR) + stubby;
                // Short and far apart is unlike legs, unless they are all that the skin stands on.
                let wide = excess(flat(pair.across(body), up).length() / length, MAX_WIDTH);
                if stubby + wide > 0.0 && hover < BEARING && pair.bears_all(body, up, floor) {
                    pair.cost -= stubby + wide + 0.1 * wide;
                }
                pairs.push(pair);
            }
        }
    }
    pairs.order_by(|each| each.cost);
    let mut shortlist: Vec<Pair> = Vec::new();
    for pair in pairs {
        let same = |kept: &Pair| kept.legs.iter().zip(&pair.legs).all(|(a, b)| a.joints == b.joints);
        if shortlist.len() < SHORTLIST && !shortlist.iter().any(same) {
            shortlist.push(pair);
        }
    }
    shortlist
}

/// How unlike a left and a right leg two readings are. Only lengths are compared, so any rest pose will do.
fn pair_cost(body: &Body, up: Vec3, fork: usize, [a, b]: [&Reading; 2]) -> Option<f32> {
    let length = body.length(&a.joints);
    let across = body.across(&a.joints, &b.joints);
    let width = flat(across, up).length();
    if a.joints.len() != b.joints.len() || a.overlaps(body, b) || width < LEAST_WIDTH * length {
        return None;
    }
    let bones = a.joints.windows(2).zip(b.joints.windows(2));
    let unequal: f32 = bones.map(|(a, b)| mismatch(body.length(a), body.length(b))).sum();
    let lopsided = (body.distance(fork, a.hip()) - body.distance(fork, b.hip())).abs() + across.dot(up).abs();
    // A first segment that leads outward from the spine is a hip bone or a shoulder blade, and no part of the leg.
    let knee_width = body.span(a.joints[1], b.joints[1]).dot(across).abs() / across.length();
    let start_together = body.start_together(&a.joints, &b.joints);
    let inboard =
        when(a.joints.len() > 3 && (start_together || width < 0.7 * knee_width), 0.8) + when(start_together, 0.5);
    let wide = 0.1 * width / length + excess(width / length, MAX_WIDTH);
    Some((a.cost + b.cost) / 2.0 + 1.5 * unequal + 2.5 * lopsided / length + inboard + wide)
}

/// Whether the trunk goes on down from the pair to where other limbs hang, as it does from arms, hair and capes.
fn hangs_from_chest(body: &Body, up: Vec3, pair: &Pair) -> bool {
    const MOST_TRUNK_JOINTS: usize = 24;
    let (length, hips) = (pair.length(body), pair.hips(body));
    let height = |joint| body.at(joint).dot(up);
    let feet = height(pair.legs[0].foot());
    let trunk: Vec<usize> = body.skeleton.lineage(pair.fork).take(MOST_TRUNK_JOINTS).collect();
    trunk.iter().zip(&trunk[1..]).any(|(&spine, &waist)| {
        let rise = hips - body.at(waist);
        let is_below = rise.dot(up) > (0.25 * length).max(flat(rise, up).length());
        // A root on the floor has controls round it too, but nothing hangs down from them.
        let is_raised = height(waist) > feet + 0.15 * length;
        let is_hip = |&joint: &usize| {
            let hangs = || body.children(joint).any(|knee| height(knee) < height(waist) - 0.1 * length);
            (0.02 * length..0.4 * length).contains(&body.distance(joint, waist))
                && height(joint) < height(waist) + 0.1 * length
                && body.is_solid(joint)
                && !body.carries(spine, joint)
                && (is_raised || hangs())
        };
        is_below && body.branch(waist).filter(is_hip).nth(1).is_some()
    })
}

/// Whether `pair` stands on the same floor as `other`, and ahead of it or behind it as a skirt or a cape does not.
fn stands_apart(body: &Body, up: Vec3, pair: &Pair, other: &Pair) -> bool {
    let (length, other_length) = (pair.length(body), other.length(body));
    let across = other.across(body).normalize_or_zero();
    let offset = pair.hips(body) - other.hips(body);
    let ahead = offset.dot(across.cross(up)).abs();
    let is_another_character = || {
        let is_joined = body.carrier(&[pair.fork, other.fork]).is_some_and(|back| body.is_weighted(back));
        let are_ends = pair.leans_from(body, up, other) && other.leans_from(body, up, pair);
        let is_one_body = body.in_line(pair.fork, other.fork) || is_joined || are_ends;
        !is_one_body && [pair, other].iter().all(|each| each.is_under_trunk(body, up))
    };
    !pair.overlaps(body, other)
        && !is_another_character()
        && mismatch(length, other_length) < MOST_MISMATCH
        && (pair.bottom(body, up) - other.bottom(body, up)).abs() < ON_FLOOR * length
        && pair.across(body).normalize_or_zero().dot(across).abs() > PARALLEL
        && ahead
            > (LEAST_AHEAD * length.min(other_length)).max(offset.dot(up).abs()).max(3.0 * offset.dot(across).abs())
}
