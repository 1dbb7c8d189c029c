//! The limit of the legs' reach, which has the last word on the hips and on any foot that is free to move.

use glam::Vec3;

use crate::feet::DISPLACED;
use crate::math::curve::{smoothstep, soft_max, soft_min};
use crate::math::{Yaw, level};
use crate::motion::Wall;
use crate::rig::{FORE, FootTarget, HIND, Limb, Trunk};

/// No leg is asked for more than this share of its length, and the limit sets in over this distance. A knee near
/// straight turns a great deal for a small change of reach, so a hard limit would snap it.
const MOST_REACH: f32 = 0.9985;
const ROUNDING: f32 = 0.004;
/// A leg that is just as its animation has it is credited with this much room, which keeps it clear of that.
const POSED_ROOM: f32 = 1.5 * ROUNDING;
/// The share of its length at which a foot out to the side is given up on, for an upright leg and a sprawling one, and
/// the share over which that sets in.
const FARTHEST_OUT: (f32, f32) = (0.84, 0.96);
const OUT_ROUNDING: f32 = 0.15;
/// A foot in mid-swing can be lifted by this much before it pulls on the hips. Its leg keeps this share of its length
/// in hand, and that limit sets in over this distance.
const FREE_SLACK: f32 = 0.5;
const FREE_SPARE: (f32, f32) = (0.006, 0.025);

/// A free foot stays a share of the leg under its hip when the square of its distance aside is less than this. That
/// share and its rounding follow: for the gait's own steps, and for an animation's, which pass the hip faster.
const CRAMPED_WITHIN: f32 = 0.25;
const LEAST_DROP: (f32, f32) = (0.26, 0.1);
const LEAST_ANIMATED_DROP: (f32, f32) = (0.2, 0.25);
/// To that end an animated foot gives up no more than this share of its clearance.
const SPARE_CLEARANCE: f32 = 0.7;
/// An animated leg stays this share of its length short of folding flat, and the limit sets in over this distance.
const LEAST_OPENING: (f32, f32) = (0.12, 0.1);

/// The room that a knee joint and a sole keep from a wall. Those limits set in over this distance.
const KNEE_WALL_GAP: f32 = 0.13;
const FOOT_WALL_GAP: f32 = 0.02;
const WALL_ROUNDING: f32 = 0.04;
/// The most that a knee is turned away from a wall.
const MAX_SWIVEL: f32 = 0.7;

/// One leg between its hip and its target.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub limb: &'a Limb,
    pub to_hip: Vec3,
    /// From 0 on the ground to 1 in mid-swing.
    pub freedom: f32,
    /// From ankle to hip as an animation has it, if the foot follows one. Whatever that does is taken to be right.
    pub own: Option<Vec3>,
    /// How far the foot is above the ground, if an animation has a part in that.
    pub clearance: Option<f32>,
    pub wall: &'a Option<Wall>,
    /// The way the hips face.
    pub yaw: f32,
}

impl Span<'_> {
    /// Brings a `target` to where the leg can comfortably have it.
    #[inline(always)]
    pub fn limit(&self, target: &mut FootTarget) {
        let hip = target.ankle + self.to_hip;
        if self.is_free() {
            let (drop, most) =
                self.clearance.map_or((LEAST_DROP, f32::INFINITY), |gap| (LEAST_ANIMATED_DROP, SPARE_CLEARANCE * gap));
            target.ankle = self.lifted(target.ankle, drop, most);
            if self.clearance.is_some() {
                target.ankle = self.unfolded(hip, target.ankle);
            }
        }
        if let Some(wall) = self.wall.filter(|wall| !self.limb.sprawls && wall.gap(hip) < self.limb.length) {
            self.keep_off(&wall, hip, target);
        }
    }

    /// Turns the knee away from a wall, and draws a free foot back until both are clear of it.
    #[inline(never)]
    fn keep_off(&self, wall: &Wall, hip: Vec3, target: &mut FootTarget) {
        let (ankle, facing, shape) = (target.ankle, Yaw::new(self.yaw), &self.limb.shape);
        let bulge = 0.5 * (self.limb.length.powi(2) - hip.distance_squared(ankle)).max(0.0).sqrt();
        let knee_way = |axis: Vec3| (ankle - hip).cross(axis).normalize_or_zero();
        let depth = |axis: Vec3| KNEE_WALL_GAP - wall.gap(hip.midpoint(ankle) + knee_way(axis) * bulge);
        let away = (2.0 * facing.left().dot(wall.normal)).clamp(-1.0, 1.0);
        let squareness = -facing.ahead().dot(wall.normal);
        let is_inward = self.own.is_some() && away * self.limb.side < 0.0 && squareness > 0.5;
        let away = if is_inward { 0.5 * away } else { away };
        target.knee_axis =
            Yaw::new(away * MAX_SWIVEL * smoothstep(0.0, KNEE_WALL_GAP, depth(target.knee_axis))) * target.knee_axis;

        let toes = shape.reach_along(target.sole.conjugate() * wall.normal) + FOOT_WALL_GAP
            - wall.gap(ankle + target.sole * shape.centre());
        // A knee moves about half as far as its ankle.
        let depth = soft_max(soft_max(toes, 2.0 * depth(target.knee_axis), WALL_ROUNDING), 0.0, WALL_ROUNDING);
        // An animation's other leg makes no room, so a foot that would be pushed into it is drawn back instead.
        let way = if is_inward { -facing.ahead() / squareness } else { wall.normal };
        target.ankle += way * depth.min(0.5 * self.limb.length) * smoothstep(0.0, 0.5, self.freedom);
    }

    /// Keeps an animated leg from folding flat, or locking.
    fn unfolded(&self, hip: Vec3, lifted: Vec3) -> Vec3 {
        let (limb, rounding, own) = (self.limb, FREE_SPARE.1 * self.freedom, self.own.map(Vec3::length));
        let (least, most) = (limb.shortest + LEAST_OPENING.0 * limb.length, MOST_REACH * limb.length);
        let (least, most) =
            own.map_or((least, most), |own| (least.min(own - LEAST_OPENING.1), most.max(own + rounding)));
        let (way, distance) = (lifted - hip).normalize_and_length();
        hip + way * soft_min(soft_max(distance, least, LEAST_OPENING.1), most, rounding)
    }

    fn is_free(&self) -> bool {
        self.freedom > 0.0 && !self.limb.sprawls
    }

    /// A free foot is lifted sooner than its knee be locked. Nor is it drawn up into its own hip: it is pushed back
    /// down, by no more than `most`.
    #[inline(always)]
    fn lifted(&self, mut ankle: Vec3, (drop, rounding): (f32, f32), most: f32) -> Vec3 {
        if self.is_free() {
            let (length, spare) = (self.limb.length, (FREE_SPARE.0 * self.freedom, FREE_SPARE.1 * self.freedom));
            let lift = soft_max(-self.headroom(MOST_REACH - spare.0, spare.1), 0.0, spare.1);
            let cramped = |to_hip: Vec3| {
                drop * (1.0 - level(to_hip / length).length_squared() / CRAMPED_WITHIN) - to_hip.y / length
            };
            let excused = self.own.map_or(0.0, |own| (cramped(own) + rounding).max(0.0));
            let push = soft_max(cramped(self.to_hip - Vec3::Y * lift) - excused, 0.0, rounding) * length;
            ankle.y += lift - soft_min(push, most, 0.5 * most.min(length)) * self.freedom;
        }
        ankle
    }

    /// How far the hip can rise. A leg that is just as its animation has it is credited with `room`.
    #[inline]
    fn headroom(&self, reach: f32, room: f32) -> f32 {
        let excused = self.own.map_or(0.0, |own| {
            (room * smoothstep(DISPLACED, 0.0, own.distance(self.to_hip)) - headroom(self.limb, own, reach)).max(0.0)
        });
        headroom(self.limb, self.to_hip, reach) + excused
    }
}

/// How far a hip can rise before it is the share `reach` of its leg from its ankle. A foot far out to the side is given
/// up on gradually, since the answer would plunge as the leg neared the level.
#[inline]
pub(super) fn headroom(limb: &Limb, ankle_to_hip: Vec3, reach: f32) -> f32 {
    let (reach, farthest) = (reach * limb.length, if limb.sprawls { FARTHEST_OUT.1 } else { FARTHEST_OUT.0 });
    let out = soft_min(level(ankle_to_hip).length(), farthest * reach, OUT_ROUNDING * reach);
    (reach * reach - out * out).sqrt() - ankle_to_hip.y
}

/// How far each end of a trunk could rise, or must fall, but by no more than it can `give`. Each leg comes with how
/// far ahead of the middle its hip is.
#[inline(always)]
pub(super) fn rooms<'a>(trunk: &Trunk, legs: impl Iterator<Item = (f32, Span<'a>)>, give: [f32; 2]) -> [f32; 2] {
    let mut rooms = [f32::INFINITY; 2];
    for (ahead, span) in legs {
        // A leg that lies near level would need the body to plunge for a little more reach, so it falls short instead.
        if span.limb.sprawls {
            continue;
        }
        let own = span.headroom(MOST_REACH, POSED_ROOM) + FREE_SLACK * span.freedom * span.freedom;
        for (room, own) in rooms.iter_mut().zip(trunk.rooms(ahead, own)).filter(|(_, own)| own.is_finite()) {
            *room = soft_min(*room, own, ROUNDING);
        }
    }
    [HIND, FORE].map(|end| rooms[end].max(-give[end]))
}

/// The heights of a trunk's ends, lowered to where the legs can hold them.
#[inline]
pub(super) fn limited(heights: [f32; 2], rooms: [f32; 2]) -> [f32; 2] {
    [HIND, FORE].map(|end| heights[end] + soft_min(0.0, rooms[end], ROUNDING))
}
