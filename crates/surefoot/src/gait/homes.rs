//! Where each foot belongs, and how badly a planted one wants to step.

use glam::Vec3;

use super::{Facing, Footing, Intent, Manner, Spot, Stride};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Yaw, level, rotation};
use crate::motion::Motion;
use crate::rig::{Figure, Range, Stance};
use crate::settings::{GaitStyle, Tuning};

/// A standing foot is judged against where its home will be this much later, so that a walk starts promptly.
const ANTICIPATION: f32 = 0.35;
/// A planted foot may trail this much farther than it does in a steady stride before the step is hurried.
const SPARE_TRAIL: f32 = 0.07;
/// The share of `feet.release_distance` at which a foot is lifted out of turn.
const STRANDED: f32 = 0.88;
const LEAST_TRAIL: f32 = 0.3;
/// A foot may stand this far outside its range before the step is hurried.
const SPARE_RANGE: f32 = 0.03;
/// A swinging foot passes each end of its stroke by this share of the way that the body goes meanwhile.
const OVERSHOOT: f32 = 0.1;
/// A body on sprawling legs rides higher over steep ground, which narrows their range by this much a unit of slope.
const STEEP_NARROWING: f32 = 0.3;
/// A home is drawn in toward its hip by no more than this share of the way.
const MOST_DRAWN_IN: f32 = 0.6;

#[derive(Clone, Copy)]
pub(super) struct Placement<'a> {
    pub motion: &'a Motion,
    pub figure: &'a Figure,
    pub stance: &'a Stance,
    pub tuning: &'a Tuning,
    pub facing: &'a Facing,
    pub stride: &'a Stride,
    /// Of the ground under a long body.
    pub gradient: Vec3,
    /// A body that lies on a slope covers less ground, by these factors along its own axes.
    pub foreshortening: Vec3,
}

/// How fast a leg's home moves. In a turn, the ends of a long body go different ways.
#[inline]
pub(super) fn home_velocity(motion: &Motion, figure: &Figure, stance: &Stance, facing: &Facing, leg: usize) -> Vec3 {
    if !figure.trunk.build.is_long() {
        return motion.velocity;
    }
    let arm = facing.turn * (stance.centre + stance.homes[leg].standing);
    motion.velocity + Vec3::Y.cross(arm) * facing.rate()
}

impl Placement<'_> {
    pub fn manner(&self) -> &'static Manner {
        Manner::of(self.figure.trunk.build)
    }

    /// The middle of the stance when the hips have this `turn`. A long body turns as a whole about the root.
    #[inline]
    pub fn centre(&self, turn: Yaw) -> Vec3 {
        (if self.figure.trunk.build.is_long() { turn } else { self.motion.facing }) * self.stance.centre
    }

    /// A hip when the hips have this `turn`, from the middle of their height.
    #[inline]
    pub fn hip(&self, leg: usize, turn: Yaw) -> Vec3 {
        self.centre(turn) + turn * (self.stance.homes[leg].hip * self.foreshortening)
    }

    #[inline]
    pub fn velocity(&self, leg: usize) -> Vec3 {
        home_velocity(self.motion, self.figure, self.stance, self.facing, leg)
    }

    /// How far a foot is from its home, where 1 is far enough to step.
    pub fn strain(&self, leg: usize, footing: &Footing, partner: &Footing) -> f32 {
        let home = self.still_home(leg, self.facing.goal + self.motion.yaw_rate.value * 0.3 * ANTICIPATION);
        // The ground may have pushed the other foot into this one's home.
        let (outward, own) = (Yaw::new(self.facing.goal).left() * self.figure.limbs[leg].side, &self.stance.homes[leg]);
        let crowded =
            (partner.spot.position - partner.asked).dot(outward) - 2.0 * (own.standing.x.abs() - own.least_track);
        let ahead = if self.tuning.gait.style == GaitStyle::Rhythmic {
            self.motion.velocity * ANTICIPATION
        } else {
            Vec3::ZERO
        };
        let away = level(footing.asked - home.position) - ahead - outward * crowded.max(0.0);
        let turned = rotation::wrapped(footing.spot.yaw - home.yaw).abs();
        (away.length() / self.tuning.gait.step_distance).max(turned / self.tuning.gait.step_angle)
    }

    /// Other things being equal, the foot on the side of the travel or the turn goes first.
    pub fn eagerness(&self, leg: usize, footing: &Footing) -> f32 {
        let to_home =
            self.still_home(leg, self.facing.yaw).position + self.motion.velocity * ANTICIPATION - footing.asked;
        let sideways = (self.facing.turn.inverse() * to_home).x / self.tuning.gait.step_distance;
        let toward = (sideways + self.motion.yaw_rate.value * 3.0).clamp(-1.0, 1.0);
        0.5 * toward * self.figure.limbs[leg].side
    }

    /// Seconds until a planted foot is left too far behind, or twisted too far.
    pub fn time_left(&self, leg: usize, footing: &Footing) -> f32 {
        let velocity = self.velocity(leg);
        let (home, way) = (self.home(leg, self.facing.yaw), velocity.normalize_or_zero());
        let usual = self.stride.contact_length() * (1.0 - self.stride.lead);
        let trail = (usual + SPARE_TRAIL).max(LEAST_TRAIL).min((STRANDED - 0.03) * self.tuning.feet.release_distance);
        let mut room = trail + (footing.spot.position - home.position).dot(way);
        if let Some(range) = self.figure.ranges.legs.get(leg).filter(|_| way != Vec3::ZERO) {
            let centre = self.hip(leg, self.facing.turn) + self.facing.turn * range.centre;
            let (out, radius) = (level(footing.spot.position - centre), range.radius + SPARE_RANGE);
            let across = out.reject_from_normalized(way).length_squared();
            room = room.min(out.dot(way) + (radius * radius - across).max(0.0).sqrt());
        }
        let speed = (self.motion.forecast(ANTICIPATION).1 + (velocity - self.motion.velocity)).length().max(1e-3);
        let rate = self.motion.yaw_rate.value + rotation::wrapped(self.facing.goal - self.facing.yaw) / ANTICIPATION;
        let twist = rotation::wrapped(footing.spot.yaw - self.facing.yaw) * rate.signum();
        (room / speed).min((0.8 * self.tuning.feet.release_angle + twist) / rate.abs().max(1e-3))
    }

    /// Whether a planted foot is about to be dragged.
    pub fn is_stranded(&self, leg: usize, footing: &Footing) -> bool {
        let away = level(footing.spot.position - self.still_home(leg, self.facing.yaw).position);
        away.length() > STRANDED * self.tuning.feet.release_distance && away.dot(self.motion.raw_velocity) < 0.0
    }

    pub fn standing(&self, leg: usize) -> Intent {
        Intent { home: self.home(leg, self.facing.yaw), hip: self.hip(leg, self.facing.turn), ..Intent::default() }
    }

    /// Where a foot belongs when the hips face `yaw`.
    pub fn home(&self, leg: usize, yaw: f32) -> Spot {
        self.home_at(leg, yaw, self.facing.turn.inverse() * self.velocity(leg))
    }

    fn still_home(&self, leg: usize, yaw: f32) -> Spot {
        self.home_at(leg, yaw, Vec3::ZERO)
    }

    /// Draws a `place` in until the whole of its stroke is within an animal's reach.
    #[inline(never)]
    fn in_range(&self, leg: usize, range: &Range, place: Vec3, velocity: Vec3) -> Vec3 {
        let half_stroke =
            velocity * self.stride.cycle * (0.5 * self.stride.duty + OVERSHOOT * (1.0 - self.stride.duty));
        let (centre, room) = (level(self.stance.homes[leg].hip) + range.centre, self.manner().starting_room);
        let steepness = self.gradient.length() * f32::from(self.figure.limbs[leg].sprawls);
        let radius = range.radius / (1.0 + STEEP_NARROWING * steepness);
        let out = (place - centre).clamp_length_max((radius - room).max(0.5 * radius));
        centre + out * within(out, half_stroke, radius)
    }

    /// `velocity` is that of the home, along the axes of the hips.
    #[inline(always)]
    fn home_at(&self, leg: usize, yaw: f32, velocity: Vec3) -> Spot {
        let (home, side, stride) = (&self.stance.homes[leg], self.figure.limbs[leg].side, self.stride);
        let x = mix(home.standing.x, home.track, smoothstep(0.2, 0.9, velocity.length()));
        // Side-stepping feet open and close, and must not cross when they close.
        let spare = (x.abs() - home.least_track) * f32::from(self.figure.trunk.build.is_long());
        let opening = ((velocity.x * stride.cycle).abs() * mix(0.24, 0.13, stride.run) - spare).max(0.0);
        let width = (x.abs() + 0.5 * self.tuning.gait.extra_width).max(0.0) + opening.min(0.2);
        let mut place = home.standing.with_x(width * side);
        if let Some(range) = self.figure.ranges.legs.get(leg) {
            place = self.in_range(leg, range, place, velocity);
        }
        let turn = if yaw == self.facing.yaw { self.facing.turn } else { Yaw::new(yaw) };
        Spot {
            position: self.centre(turn) + turn * (place * self.foreshortening),
            yaw: rotation::wrapped(yaw + home.yaw),
        }
    }
}

/// The largest share of `out` from which a stroke of `half` either way stays within `radius` of the origin.
fn within(out: Vec3, half: Vec3, radius: f32) -> f32 {
    let (square, along) = (out.length_squared().max(1e-6), out.dot(half).abs());
    let spare = (radius * radius - half.length_squared()).max(0.0);
    (((along * along + square * spare).sqrt() - along) / square).clamp(1.0 - MOST_DRAWN_IN, 1.0)
}
