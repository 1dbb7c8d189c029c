//! Tells a take that was captured somewhere on a stage from a clip that was made at the origin, facing forward.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;

use super::travel::Shift;
use crate::math::rotation;

/// Hips and feet that start this far from their rest were captured away from the origin.
pub(super) const OFF_CENTRE: f32 = 0.4;
/// A body that is turned this far from head to hips is not facing forward: when it travels, and when it does not.
const ASTRAY: (f32, f32) = (0.2, 1.0);
/// In a strafe the hips turn and the head does not. Within this angle of each other they face one way.
const TOGETHER: f32 = 0.4;
/// Travel within this angle of straight ahead, back or sideways was meant to go exactly that way.
const SQUARE: f32 = 0.25;

/// Whether a body faces away from forward as a whole, given the mean yaws of its hips and of its head.
pub(super) fn is_astray(hips: f32, head: f32, travels: bool) -> bool {
    let least = if travels { ASTRAY.0 } else { ASTRAY.1 };
    rotation::wrapped(hips - head).abs() < TOGETHER
        && [hips, head].iter().all(|&yaw| rotation::wrapped(yaw).abs() > least)
}

/// `yaw` is the way that a body faces, as far as its swaying hips show. Its `travel` may show it better.
pub(super) fn squared(yaw: f32, travel: Vec3) -> f32 {
    let way = rotation::yaw_of(travel) - yaw;
    let off = way - FRAC_PI_2 * libm::roundf(way / FRAC_PI_2);
    if off.abs() < SQUARE { yaw + off } else { yaw }
}

pub(super) fn mean_yaw(path: &[Shift]) -> f32 {
    path.iter().map(|place| place.yaw).sum::<f32>() / path.len() as f32
}
