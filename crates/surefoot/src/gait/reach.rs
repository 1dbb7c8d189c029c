//! The one rule of where a leg can have its foot. A landing is promised, and a contact is kept, only within it.

use glam::Vec3;

use super::Spot;
use crate::math::curve::{Ramp, mix};
use crate::math::{Incline, level, rotation};
use crate::rig::{FootShape, Limb};

/// The share of its length that a leg is planned to. The rest keeps its knee from locking.
const MAX_EXTENSION: f32 = 0.985;
/// A heel is counted on to rise over these cosines of the angle from the foot to the travel.
const HEEL_RISING: Ramp = Ramp { from: -0.05, to: 0.3 };
/// Going any other way, a foot on its toes still has this share of that height.
const MIN_HEEL_RISE: f32 = 0.5;
/// An ankle stays within this share of `feet.release_distance`, so a foot steps before it is dragged.
const RADIUS_SHARE: f32 = 0.8;
/// A planted foot may end up this far across the midline, unless the body crosses it slower than this.
const MAX_CROSSING: f32 = 0.12;
const MIN_CROSSING_SPEED: f32 = 0.5;
/// Under a hip that is slower than this, a foot is in no danger of being left behind.
const MIN_SPEED: f32 = 0.3;

/// The ground that carries the hips.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SupportPlane {
    pub ground: Incline,
    /// How far under their height on level ground the hips may be, for the legs' sake.
    pub budget: f32,
}

/// A ball round the hip at its lowest, and a disc on the ground under it, which keeps the legs from the splits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    hip: Vec3,
    length: f32,
    /// The middle of the disc, its radius along the ground, and the way that ground rises.
    centre: Vec3,
    radius: f32,
    gradient: Vec3,
    /// Away from the other leg.
    outward: Vec3,
}
impl Reach {
    /// `hip` and `centre` are as on level ground.
    pub fn new(
        limb: &Limb,
        hip: Vec3,
        centre: Vec3,
        release_distance: f32,
        outward: Vec3,
        plane: &SupportPlane,
    ) -> Self {
        let on_ground = |point: Vec3| point + Vec3::Y * plane.ground.height_at(point);
        Self {
            // The hips do not come down for a sprawling leg.
            hip: on_ground(hip) - Vec3::Y * plane.budget * f32::from(!limb.sprawls),
            length: MAX_EXTENSION * limb.length,
            centre: on_ground(level(centre)),
            radius: RADIUS_SHARE * release_distance,
            gradient: plane.ground.gradient,
            outward,
        }
    }

    /// Seconds until a foot on `spot` is out of reach, if the hip goes on at the level `velocity`. Negative if it is.
    pub fn time_left(&self, shape: &FootShape, spot: &Spot, velocity: Vec3) -> f32 {
        if velocity.length_squared() < MIN_SPEED * MIN_SPEED {
            return f32::INFINITY;
        }
        let (velocity, forward) = (self.along_ground(velocity), rotation::heading(spot.yaw));
        let rolled = HEEL_RISING.at(velocity.normalize_or_zero().dot(forward));
        let (flat, raised) = (shape.rocker.flat, shape.rocker.raised);
        let ankle =
            spot.position + forward * (raised.z * rolled) + Vec3::Y * mix(flat.y, raised.y, rolled.max(MIN_HEEL_RISE));
        let in_ball = time_within(self.hip - ankle, velocity, self.length);
        let uncrossed =
            (spot.position.dot(self.outward) + MAX_CROSSING).max(0.0) / velocity.dot(self.outward).max(1e-6);
        let uncrossed = if velocity.dot(self.outward) > MIN_CROSSING_SPEED { uncrossed } else { f32::INFINITY };
        in_ball.min(time_within(self.along_ground(self.centre - ankle), velocity, self.radius)).min(uncrossed)
    }

    /// The largest share of the level way `out` from `home` at which a foot can land on the plane.
    pub fn landing_share(&self, shape: &FootShape, home: Vec3, out: Vec3) -> f32 {
        let (home, out) = (self.centre + self.along_ground(home - self.centre), self.along_ground(out));
        let in_ball = time_within(home + shape.rocker.flat - self.hip, out, self.length);
        in_ball.min(time_within(home - self.centre, out, self.radius)).clamp(0.0, 1.0)
    }

    fn along_ground(&self, vector: Vec3) -> Vec3 {
        vector.with_y(self.gradient.dot(level(vector)))
    }
}

/// When a point at `offset` from the middle of a ball, going at `velocity`, leaves it, or would be nearest to it.
fn time_within(offset: Vec3, velocity: Vec3, radius: f32) -> f32 {
    let (square, along) = (velocity.length_squared().max(1e-6), offset.dot(velocity));
    ((along * along + square * (radius * radius - offset.length_squared())).max(0.0).sqrt() - along) / square
}
