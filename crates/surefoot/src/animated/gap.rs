//! Keeps a pair of feet from being corrected into each other.

use glam::Vec3;

use crate::gait::Footing;
use crate::math::curve::Ramp;
use crate::math::level;

/// Feet keep this far apart, unless their animation has them nearer, as they come abreast over these distances. A
/// planted one makes way at this speed, and a lifted one twice as fast. In haste both are doubled.
const MIN_GAP: f32 = 0.1;
const ABREAST: Ramp = Ramp { from: 0.25, to: 0.5 };
const GAP_TOLERANCE: f32 = 0.04;
const MAKING_WAY: f32 = 1.2;
/// The only foot on the ground lets this much of the gap go first.
const LAST_TO_GIVE: f32 = 0.06;
/// That no longer excuses feet that the correction has raised beside each other, or brought abreast, by these distances.
const ALTERED: Ramp = Ramp { from: 0.12, to: 0.04 };

/// How far `outward` the first of two feet must be. Its animation has its ankle `own` from the other's.
#[inline(always)]
pub(super) fn min_out(dt: f32, haste: f32, outward: Vec3, own: Vec3, [foot, other]: [Footing; 2]) -> f32 {
    let along = |apart: Vec3| level(apart).reject_from_normalized(outward).length();
    let lack = |apart: Vec3| MIN_GAP - 3.0 * MIN_GAP * ABREAST.at(along(apart)) - apart.dot(outward);
    let excused = (lack(own) + GAP_TOLERANCE).max(0.0)
        * ALTERED.at((foot.place.y - other.place.y).abs().max(along(own) - along(foot.ankle - other.ankle)));
    let lacking = lack(foot.ankle - other.ankle) - excused;
    let lacking = lacking - LAST_TO_GIVE * f32::from(foot.is_down && !other.is_down);
    foot.place.dot(outward) + lacking.min((1.0 + haste) * if foot.is_down { MAKING_WAY } else { 2.0 * MAKING_WAY } * dt)
}
