//! Bodies that were saved away from their origin. They are measured, and rest, as if they stood on it.

use glam::Vec3;

use super::skin::SkinPoint;
use super::{Build, Figure, Limb, RigError, resting};
use crate::math::level;
use crate::skeleton::Pose;

/// Soles outside these heights are on another floor than the root's.
const FLOOR: std::ops::RangeInclusive<f32> = -0.15..=0.12;
/// The root is not under a body if it is this far from a person's hips, or from the ground between an animal's feet.
const MAX_ASIDE: f32 = 0.4;

impl Figure {
    /// Measures the body again on the root, if it was saved elsewhere.
    pub(super) fn centred(self, skin: &[SkinPoint]) -> Result<Self, RigError> {
        let floor = self.limbs.iter().map(Limb::rest_floor).fold(f32::INFINITY, f32::min);
        let hips = level(self.stance.rest_hips);
        let feet = self.limbs.iter().filter(|_| self.trunk.build != Build::Upright).map(|limb| level(limb.rest_ankle));
        let (least, most) = feet.fold((hips, hips), |(least, most), foot| (least.min(foot), most.max(foot)));
        let aside = if Vec3::ZERO.max(least).min(most).length() > MAX_ASIDE { hips } else { Vec3::ZERO };
        let saved_at = aside.with_y(if FLOOR.contains(&floor) { 0.0 } else { floor });
        if saved_at == Vec3::ZERO {
            return Ok(self);
        }
        let (host, step) = (self.relaxed.skeleton(), self.to_character.local_point(saved_at));
        let mut rest = host.rest_pose();
        self.shift(&mut rest, -saved_at);
        let Some(moved) = resting(&rest) else { return Ok(self) };
        let skin: Vec<_> = skin.iter().map(|point| SkinPoint { position: point.position - step, ..*point }).collect();
        let mut figure = Self::in_place(&moved, self.anatomy, &skin)?;
        figure.relaxed.relabel(host);
        (figure.saved_at, figure.soles) = (saved_at, self.soles);
        Ok(figure)
    }

    /// The skeleton's own rest pose, standing on the root.
    pub fn rest(&self) -> Pose {
        let mut pose = self.relaxed.skeleton().rest_pose();
        self.shift(&mut pose, -self.saved_at);
        pose
    }

    /// Moves the whole body in character space, by the topmost joints over its pelvis and its feet.
    pub fn shift(&self, pose: &mut Pose, by: Vec3) {
        let (skeleton, step) = (self.relaxed.skeleton(), self.to_character.local_point(by));
        let parts = self.limbs.iter().map(|limb| limb.foot).chain([self.anatomy.pelvis]);
        let tops: Vec<usize> = parts.filter_map(|joint| skeleton.lineage(joint).last()).collect();
        for (index, &top) in tops.iter().enumerate() {
            if by != Vec3::ZERO && !tops[..index].contains(&top) {
                pose.set_translation(top, Vec3::from(pose.local(top).translation) + step);
            }
        }
    }
}

impl Limb {
    /// The height of its sole at rest.
    pub fn rest_floor(&self) -> f32 {
        self.rest_ankle.y - self.shape.rocker.ankle_height
    }
}
