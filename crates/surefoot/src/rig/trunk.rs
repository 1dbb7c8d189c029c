//! The body between the legs: its ends, its back and its belly.

use glam::{Quat, Vec3};

use super::sole::extent;
use super::survey::Survey;
use super::{Anatomy, Build, Leg, Limb};
use crate::math::curve::{mix, smoothstep};
use crate::math::{rotation, trig};
use crate::skeleton::Descent;

pub(crate) const HIND: usize = 0;
pub(crate) const FORE: usize = 1;
/// The belly is measured at up to this many places, from back to front. A beast's is high, and needs few.
pub(crate) const BELLY_POINTS: usize = 9;
const HIGH_BELLY_POINTS: usize = 3;
/// The ends of a body are taken to be at least this far apart.
const LEAST_SPAN: f32 = 0.3;
/// From hind hips to fore: a back as short as the first does not bend, and one as long as the second bends fully.
const SUPPLE: (f32, f32) = (0.25, 0.6);
/// One whose hips are wider than this bends less, since a bend carries them away from their feet.
const SLENDER: f32 = 0.4;
/// The steepest that a trunk is pitched, as a sine.
const MOST_RISE: f32 = 0.85;
/// An end with less leverage than this hardly moves a place.
const LEAST_LEVERAGE: f32 = 0.1;
/// How far the belly of a body with no mesh hangs under its hips.
const USUAL_BELLY: f32 = 0.1;
/// Each place on the belly takes in the skin within this share of their spacing: over half, so that none is missed.
const BELLY_SLICE: f32 = 0.6;

/// Places are from the middle of the hips in the rest pose. A body on two legs has one end, the hind one.
#[derive(Clone, Debug)]
pub(crate) struct Trunk {
    pub build: Build,
    /// From the model to the pelvis.
    pub to_pelvis: Descent,
    /// How far ahead the hind end is, and the fore end.
    pub ends: [f32; 2],
    /// The joints of the spine that belong to a long back. The rest of the spine is an upright torso.
    back: Vec<Vec3>,
    /// For each leg, how many of them carry it.
    carried: Vec<usize>,
    /// From 0 to 1: how well the back bends.
    pub suppleness: f32,
    /// The lowest points of a long body.
    pub belly: Vec<Vec3>,
    /// The head, and how far it is ahead of the root of the neck.
    pub head: Vec3,
    pub neck_reach: f32,
}

impl Trunk {
    pub(super) fn new(survey: &Survey<'_>, anatomy: &Anatomy, limbs: &[Limb]) -> Self {
        let build = Build::of(survey, anatomy, limbs);
        let middle = limbs.iter().map(|limb| limb.rest_hip).sum::<Vec3>() / limbs.len() as f32;
        let place = |joint: usize| survey.position(joint) - middle;
        let carriers =
            |limb: &Limb| anatomy.spine.iter().filter(|&&joint| survey.skeleton.is_within(limb.hip, joint)).count();
        let carried: Vec<usize> = limbs.iter().map(carriers).collect();
        let joints = match (build.is_long(), anatomy.arms.is_empty()) {
            (false, _) => 0,
            (true, true) => anatomy.spine.len(),
            (true, false) => carried[0],
        };

        // A crawler's hips are bunched together, so its ends are over its feet.
        let ahead = |limb: &Limb| if build == Build::Crawler { limb.rest_ankle.z } else { limb.rest_hip.z } - middle.z;
        let (hind, fore) = extent(limbs.chunks(2).map(|pair| 0.5 * (ahead(&pair[0]) + ahead(&pair[1]))));
        let widening = 0.5 * (LEAST_SPAN - (fore - hind)).max(0.0);
        let ends = if build.is_long() { [hind - widening, fore + widening] } else { [0.0; 2] };
        let head = anatomy.head.map_or(Vec3::ZERO, place);
        let slenderness = SLENDER / limbs[0].rest_hip.distance(limbs[1].rest_hip).max(SLENDER);
        let length = limbs[0].rest_hip.z - limbs[limbs.len() - 1].rest_hip.z;
        Self {
            build,
            to_pelvis: Descent::new(survey.skeleton, None, anatomy.pelvis),
            ends,
            back: anatomy.spine[..joints].iter().map(|&joint| place(joint)).collect(),
            suppleness: if carried[0] > 0 { smoothstep(SUPPLE.0, SUPPLE.1, length) * slenderness } else { 0.0 },
            carried,
            belly: if build.is_long() { belly(survey, anatomy, build, middle, ends) } else { Vec::new() },
            head,
            neck_reach: anatomy.neck.first().map_or(0.0, |&neck| head.z - place(neck).z),
        }
    }

    /// The ends that it has.
    pub fn each_end(&self) -> std::ops::Range<usize> {
        HIND..if self.build.is_long() { FORE + 1 } else { FORE }
    }

    pub fn span(&self) -> f32 {
        (self.ends[FORE] - self.ends[HIND]).max(LEAST_SPAN)
    }

    /// From 0 at the hind end to 1 at the fore end, for a place that is `ahead` of the middle.
    #[inline]
    pub fn share(&self, ahead: f32) -> f32 {
        if self.build.is_long() { (ahead - self.ends[HIND]) / self.span() } else { 0.0 }
    }

    /// What is `ahead` of the middle, given what is at each end.
    #[inline]
    pub fn between(&self, ends: [f32; 2], ahead: f32) -> f32 {
        if self.build.is_long() { mix(ends[HIND], ends[FORE], self.share(ahead)) } else { ends[HIND] }
    }

    /// The pitch, nose up, that puts the ends at these heights.
    #[inline]
    pub fn pitch(&self, ends: [f32; 2]) -> f32 {
        if !self.build.is_long() {
            return 0.0;
        }
        trig::asin((self.between(ends, 1.0) - self.between(ends, 0.0)).clamp(-MOST_RISE, MOST_RISE))
    }

    /// The least moves of the two ends that move the place `ahead` of the middle by one unit.
    pub fn leverage(&self, ahead: f32) -> [f32; 2] {
        let fore = self.share(ahead).clamp(0.0, 1.0);
        [1.0 - fore, fore].map(|share| share / (fore * fore + (1.0 - fore) * (1.0 - fore)))
    }

    /// How far each end can rise, if the place `ahead` of the middle has `room` to. An end that hardly moves it is free.
    #[inline]
    pub fn rooms(&self, ahead: f32, room: f32) -> [f32; 2] {
        if !self.build.is_long() {
            return [room, f32::INFINITY];
        }
        self.leverage(ahead).map(|leverage| match leverage {
            ..LEAST_LEVERAGE => f32::INFINITY,
            _ if room < 0.0 => room * leverage,
            _ => room / leverage,
        })
    }

    /// How many joints of the spine belong to the back.
    pub fn back_joints(&self) -> usize {
        self.back.len()
    }

    /// The turn of each joint of the back, when they share the rotation vector `bend`.
    pub fn joint_turn(&self, bend: Vec3) -> Quat {
        rotation::from_vector(bend / self.back.len().max(1) as f32)
    }

    /// Where a leg's `hip` goes when each joint of the back takes `turn` and the pelvis stays.
    pub fn bent(&self, leg: usize, hip: Vec3, turn: Quat) -> Vec3 {
        self.back.iter().take(self.carried[leg]).rev().fold(hip, |hip, &joint| joint + turn * (hip - joint))
    }
}

fn belly(survey: &Survey<'_>, anatomy: &Anatomy, build: Build, middle: Vec3, ends: [f32; 2]) -> Vec<Vec3> {
    let limbs = anatomy.legs.iter().flat_map(Leg::chain);
    let others = survey.subtree(limbs.chain(anatomy.neck.first().copied().filter(|_| build != Build::Crawler)));
    let body: Vec<bool> = others.iter().map(|other| !other).collect();
    // A crawler is low from its nose to its tail, however far its feet reach.
    let (back, front) = extent(survey.carried_by(&body).map(|point| point.position.z - middle.z));
    let (count, ends) = match build {
        Build::Crawler if back < front => (BELLY_POINTS, [back, front]),
        Build::Crawler => (BELLY_POINTS, ends),
        _ => (HIGH_BELLY_POINTS, ends),
    };
    let spacing = (ends[FORE] - ends[HIND]) / (count - 1) as f32;
    let lowest = |ahead: f32| {
        let points = survey.carried_by(&body).map(|point| point.position - middle);
        let near = points.filter(|point| (point.z - ahead).abs() < BELLY_SLICE * spacing);
        Vec3::new(0.0, near.map(|point| point.y).reduce(f32::min).unwrap_or(-USUAL_BELLY), ahead)
    };
    (0..count).map(|point| lowest(ends[HIND] + spacing * point as f32)).collect()
}
