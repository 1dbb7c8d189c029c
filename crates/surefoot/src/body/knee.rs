//! Keeps a knee from snapping, whatever is asked of it. Smoothness comes before contact, so the foot gives way.

use glam::Vec3;

use crate::math::{Limiter, trig};

/// In radians a second squared: about twice a sprinter's sharpest.
const MAX_ACCELERATION: f32 = 1000.0;
/// A leg that moves fast keeps this bend, since near straight the least change of reach would snap it.
const HASTY_BEND: f32 = 0.36;
/// To that end a foot is pushed no deeper than this into the ground.
const MAX_SINK: f32 = 0.008;

/// The bend of a leg, as if it had two equal bones. Within its limit it is exactly what is asked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Knee {
    bend: Limiter,
    /// What that adds to the distance from hip to ankle.
    lengthening: f32,
}

impl Knee {
    /// A leg of `length` is asked to span `distance`.  Its foot is `clearance` over the ground.
    pub fn follow(&mut self, dt: f32, distance: f32, limb: &crate::rig::Limb, clearance: f32, haste: f32) {
        let length = limb.length;
        let dt = if limb.sprawls { f32::INFINITY } else { dt };
        let extension = (distance / length).min(1.0);
        let (asked, least) = (2.0 * trig::acos(extension), HASTY_BEND * haste);
        self.bend.follow(
            dt,
            crate::math::curve::soft_max(asked, least, 0.5 * least),
            MAX_ACCELERATION * if limb.is_long() { 1.7 } else { 1.0 },
            0.0,
        );
        let shown = if self.bend.shown.value == asked { extension } else { trig::cos(0.5 * self.bend.shown.value) };
        self.lengthening = ((shown - extension) * length).min(MAX_SINK + clearance);
    }

    pub fn apply(&self, hip: Vec3, ankle: Vec3, length: f32) -> Vec3 {
        if self.lengthening == 0.0 {
            return ankle;
        }
        let (way, distance) = (ankle - hip).normalize_and_length();
        hip + way * (distance.min(length) + self.lengthening)
    }
}
