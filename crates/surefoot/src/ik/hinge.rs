//! The geometry of two bones joined by a hinge.

use glam::{Quat, Vec2, Vec3A};

use crate::math::curve::{smoothstep, soft_cap};
use crate::math::rotation;

/// The sines of the bends over which a hinge comes to show its own plane.
const TELLING_BEND: (f32, f32) = (0.15, 0.4);

/// A closing hinge leans away from the plane that it is bent in by this share, which leads it back toward its own.
const RETURNING: f32 = 0.6;

/// A hinge may be bent this many radians out of its plane, and that limit sets in over this angle.
const MAX_PLAY: f32 = 0.45;
const PLAY_ROUNDING: f32 = 0.15;

/// Two bones as they are now, in any one space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hinge {
    /// From the base joint to the middle one.
    pub upper: Vec3A,
    /// From the middle joint to the end.
    pub lower: Vec3A,
    /// A unit vector: turning the lower bone about it folds the limb. The bones need not be square to it.
    pub axis: Vec3A,
}

/// Turns in the space of the [`Hinge`], each to be applied on the left of a bone's present rotation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HingeTurns {
    pub upper: Quat,
    pub lower: Quat,
}

impl Hinge {
    /// The hinge to solve for `target` with, when an animation may have bent it out of its own plane. It opens in the
    /// plane that it is bent in, so that it can come straight, and closes back toward its own.
    pub fn as_bent(&self, target: Vec3A) -> Self {
        let share = if target.length_squared() > (self.upper + self.lower).length_squared() { 1.0 } else { -RETURNING };
        let bend = self.upper.cross(self.lower) / (self.upper.length() * self.lower.length()).max(1e-12);
        let trust = smoothstep(TELLING_BEND.0, TELLING_BEND.1, bend.dot(self.axis));
        Self { axis: self.axis.lerp(bend.normalize_or_zero(), trust * share).normalize_or(self.axis), ..*self }
    }

    /// Folds the hinge and swings the limb so that its end comes as near as it can to `target`, which is relative to
    /// the base. The limb then rolls until `mark`, a direction that the upper bone carries, is nearest to `wished_axis`.
    pub fn solve(&self, target: Vec3A, mark: Vec3A, wished_axis: Vec3A) -> HingeTurns {
        let fold = self.fold(target.length_squared());
        let swing = rotation::between(self.upper + rotation::turned(fold, self.lower), target);
        let upper = roll(target.normalize_or_zero(), rotation::turned(swing, mark), wished_axis) * swing;
        HingeTurns { upper, lower: upper * fold }
    }

    /// The upper bone's turn, with a roll about its length that leaves the hinge no more than its play. No joint moves.
    pub fn realigned(&self, turns: HingeTurns) -> Quat {
        let (upper, lower) = (rotation::turned(turns.upper, self.upper), rotation::turned(turns.lower, self.lower));
        let (line, axis) = (upper.normalize_or_zero(), rotation::turned(turns.upper, self.axis));
        let (plane, sine) = line.cross(lower.normalize_or_zero()).normalize_and_length();
        if plane.dot(axis) > 1.0 - 0.5 * (MAX_PLAY - PLAY_ROUNDING).powi(2) {
            return turns.upper;
        }
        let play = rotation::angle_about(line.into(), axis.into(), plane.into());
        let trust = smoothstep(TELLING_BEND.0, TELLING_BEND.1, sine) * smoothstep(0.0, TELLING_BEND.1, plane.dot(axis));
        rotation::about(line.into(), (play - soft_cap(play, MAX_PLAY, PLAY_ROUNDING)) * trust) * turns.upper
    }

    /// The turn of the lower bone that puts the end at the given distance from the base.
    #[inline]
    fn fold(&self, distance_squared: f32) -> Quat {
        let (upper, lower) =
            (self.upper.reject_from_normalized(self.axis), self.lower.reject_from_normalized(self.axis));
        let lengths = (upper.length_squared() * lower.length_squared()).sqrt();
        if lengths < 1e-18 {
            return Quat::IDENTITY;
        }
        let (cos_now, sin_now) = (upper.dot(lower) / lengths, upper.cross(lower).dot(self.axis) / lengths);
        let cos = (cos_now + (distance_squared - (self.upper + self.lower).length_squared()) / (2.0 * lengths))
            .clamp(-1.0, 1.0);
        let sin = (1.0 - cos * cos).sqrt();
        turn(self.axis, cos * cos_now + sin * sin_now, sin * cos_now - cos * sin_now)
    }
}

/// The turn about `line` that brings `axis` nearest to `wished`.
#[inline]
pub(crate) fn roll<V: Into<Vec3A>>(line: V, axis: V, wished: V) -> Quat {
    let (line, axis, wished): (Vec3A, Vec3A, Vec3A) = (line.into(), axis.into(), wished.into());
    if line == Vec3A::ZERO {
        return Quat::IDENTITY;
    }
    turn(line, axis.dot(wished) - axis.dot(line) * wished.dot(line), axis.cross(wished).dot(line))
}

/// The turn about `axis` whose cosine and sine are in the ratio given, without trigonometry.
#[inline]
fn turn(axis: Vec3A, cos: f32, sin: f32) -> Quat {
    rotation::normalized(rough_turn(axis, Vec2::new(cos, sin), (cos * cos + sin * sin).sqrt()))
}

/// The same, for a cosine and sine whose `length` is known. It is not of unit length.
#[inline(always)]
pub(super) fn rough_turn(axis: Vec3A, Vec2 { x: cos, y: sin }: Vec2, length: f32) -> Quat {
    // Two forms of the half angle's tangent: each loses precision where the other keeps it.
    let (half_sin, half_cos) = if cos >= 0.0 { (sin, length + cos) } else { (length - cos, sin) };
    Quat::from_vec4((axis * half_sin).extend(half_cos))
}
