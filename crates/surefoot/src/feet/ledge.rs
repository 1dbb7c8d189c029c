//! Draws a landing that would miss the ground in toward the body's own path, as on a beam or along a ledge.

use glam::Vec3;

use super::profile::find_edge;
use crate::gait::Spot;
use crate::math::{Yaw, level};
use crate::motion::{Sample, Sensor};
use crate::rig::Limb;

/// Halvings that place the edge within a centimetre.
const EDGE_HALVINGS: u32 = 4;
/// Two soles in line keep this far apart.
const SOLE_GAP: f32 = 0.02;

/// The line that the body goes along.
#[derive(Clone, Copy)]
pub(super) struct Midline {
    pub point: Vec3,
    pub facing: Yaw,
}

/// The level move that puts a sole at `spot` on the ground that runs under `midline`, clear of the `other` foot. It is
/// zero if the sole has ground of its own within `max_drop`, or there is none.
pub(super) fn draw_in(
    sensor: &Sensor<'_>,
    limb: &Limb,
    spot: Spot,
    midline: Midline,
    other: Vec3,
    max_drop: f32,
) -> Vec3 {
    let (turn, half) = (midline.facing, limb.shape.half_size());
    let (sole, outward) = (spot.position + Yaw::new(spot.yaw) * limb.shape.centre(), turn.left() * limb.side);
    let own = sensor.ground_at(sole).map_or(f32::NEG_INFINITY, |ground| ground.point.y);
    if own > -max_drop {
        return Vec3::ZERO;
    }
    let inside = sole - outward * (sole - midline.point).dot(outward).max(0.0);
    let holds = |ground: Option<Sample>| {
        ground.is_some_and(|ground| sensor.is_walkable(&ground) && ground.point.y > own + max_drop)
    };
    if !holds(sensor.ground_at(inside)) {
        return Vec3::ZERO;
    }
    let (edge, _) = find_edge(sensor, inside, sole, EDGE_HALVINGS, holds);
    let shift = level(edge - sole) - outward * half.x.min((edge - inside).dot(outward));
    let between = turn.inverse() * (spot.position + shift - other);
    let overlap = (2.0 * half.y + SOLE_GAP - between.z.abs()).max(0.0) * f32::from(between.x.abs() < 2.0 * half.x);
    shift + turn.ahead() * overlap.copysign(between.z)
}
