//! Where each foot belongs.

use glam::Vec3;

use super::{Facing, Reach, Spot, Stride, Walker, by_gait};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Yaw, level, rotation};
use crate::rig::Range;

/// Over these speeds the feet go from the width that they stand at to the one that they walk at.
const TRACKING: (f32, f32) = (0.2, 0.9);
/// Side-stepping feet open and close, and must not cross when they close. So each home moves out by this share of a
/// cycle's sideways travel, in a walk and in a run, up to a limit.
const OPENING: [f32; 2] = [0.24, 0.13];
const MOST_OPENING: f32 = 0.2;
/// A swinging foot passes each end of its stroke by this share of the way that the body goes meanwhile.
const OVERSHOOT: f32 = 0.1;
/// A body on sprawling legs rides higher over steep ground, which narrows their range by this much a unit of slope.
const STEEP_NARROWING: f32 = 0.3;
/// A home is drawn in toward its hip by no more than this share of the way.
const MOST_DRAWN_IN: f32 = 0.6;

/// A walker, once the way that it faces and its stride are settled for the slice.
#[derive(Clone, Copy)]
pub(super) struct Placement<'a> {
    pub walker: &'a Walker<'a>,
    pub facing: &'a Facing,
    pub stride: &'a Stride,
    /// Of the ground under a long body.
    pub gradient: Vec3,
    /// A body that lies on a slope covers less ground, by these factors along its own axes.
    pub foreshortening: Vec3,
}

impl<'a> Placement<'a> {
    #[inline]
    pub fn new(walker: &'a Walker<'a>, facing: &'a Facing, stride: &'a Stride, gradient: Vec3) -> Self {
        let mut foreshortening = Vec3::ONE;
        if gradient != Vec3::ZERO {
            let slopes = facing.turn.inverse() * gradient * Vec3::new(walker.manner().bank.0, 0.0, 1.0);
            foreshortening = slopes.map(|slope| (1.0 + slope * slope).sqrt().recip());
        }
        Self { walker, facing, stride, gradient, foreshortening }
    }

    /// The middle of the stance when the hips have this `turn`. A long body turns as a whole about the root.
    #[inline]
    pub fn centre(&self, turn: Yaw) -> Vec3 {
        (if self.walker.is_long() { turn } else { self.walker.motion.facing }) * self.walker.stance.centre
    }

    /// A hip when the hips have this `turn`, from the middle of their height.
    #[inline]
    pub fn hip(&self, leg: usize, turn: Yaw) -> Vec3 {
        self.centre(turn) + turn * (self.walker.stance.homes[leg].hip * self.foreshortening)
    }

    pub fn reach(&self, leg: usize) -> Reach {
        let Walker { figure, stance, tuning, plane, .. } = *self.walker;
        let (hip, home) = (self.hip(leg, self.facing.turn), &stance.homes[leg]);
        let centre = if self.walker.is_long() { hip + self.facing.turn * (home.standing - home.hip) } else { hip };
        Reach::new(
            &figure.limbs[leg],
            hip + Vec3::Y * stance.walking_height,
            centre,
            tuning.feet.release_distance,
            self.facing.turn.left() * figure.limbs[leg].side,
            &plane,
        )
    }

    /// That of a leg's home.
    #[inline]
    pub fn velocity(&self, leg: usize) -> Vec3 {
        self.walker.home_velocity(self.facing, leg)
    }

    /// Where a foot belongs now, along the axes of the hips.
    pub fn own_place(&self, leg: usize) -> Vec3 {
        self.place(leg, self.facing.turn.inverse() * self.velocity(leg))
    }

    /// Where it would belong if the body stood still and the hips faced `yaw`.
    pub fn still_home(&self, leg: usize, yaw: f32) -> Spot {
        self.home(leg, yaw, self.place(leg, Vec3::ZERO))
    }

    /// Draws a `place` in until the whole of its stroke is within an animal's reach.
    #[inline(never)]
    fn in_range(&self, leg: usize, range: &Range, place: Vec3, velocity: Vec3) -> Vec3 {
        let Self { walker, stride, .. } = self;
        let half_stroke = velocity * stride.cycle * (0.5 * stride.duty + OVERSHOOT * (1.0 - stride.duty));
        let (centre, room) = (level(walker.stance.homes[leg].hip) + range.centre, walker.manner().starting_room);
        let steepness = self.gradient.length() * f32::from(walker.figure.limbs[leg].sprawls);
        let radius = range.radius / (1.0 + STEEP_NARROWING * steepness);
        let out = (place - centre).clamp_length_max((radius - room).max(0.5 * radius));
        centre + out * within(out, half_stroke, radius)
    }

    /// `velocity` is that of the home, along the axes of the hips.
    pub fn place(&self, leg: usize, velocity: Vec3) -> Vec3 {
        let Self { walker, stride, .. } = self;
        let (home, side) = (&walker.stance.homes[leg], walker.figure.limbs[leg].side);
        let x = mix(home.standing.x, home.track, smoothstep(TRACKING.0, TRACKING.1, velocity.length()));
        let spare = (x.abs() - home.least_track) * f32::from(walker.is_long());
        let opening = ((velocity.x * stride.cycle).abs() * by_gait(OPENING, stride.run) - spare).max(0.0);
        let width = (x.abs() + 0.5 * walker.tuning.gait.extra_width).max(0.0) + opening.min(MOST_OPENING);
        let mut place = home.standing.with_x(width * side);
        if let Some(range) = walker.figure.ranges.legs.get(leg) {
            place = self.in_range(leg, range, place, velocity);
        }
        place * self.foreshortening
    }

    /// A leg's `place` when the hips face `yaw`.
    #[inline(always)]
    pub fn home(&self, leg: usize, yaw: f32, place: Vec3) -> Spot {
        let turn = if yaw == self.facing.yaw { self.facing.turn } else { Yaw::new(yaw) };
        Spot { position: self.centre(turn) + turn * place, yaw: rotation::wrapped(yaw + self.walker.home_yaw(leg)) }
    }
}
/// The largest share of `out` from which a stroke of `half` either way stays within `radius` of the origin.
fn within(out: Vec3, half: Vec3, radius: f32) -> f32 {
    let (square, along) = (out.length_squared().max(1e-6), out.dot(half).abs());
    let spare = (radius * radius - half.length_squared()).max(0.0);
    (((along * along + square * spare).sqrt() - along) / square).clamp(1.0 - MOST_DRAWN_IN, 1.0)
}
