//! Reads a leg out of a pose, in the terms that the feet stage works in.

use glam::Vec3;

use super::{FootShape, FootTarget, Limb, Tilt};
use crate::math::curve::soft_max;
use crate::math::{Frame, level, rotation};
use crate::skeleton::Pose;

/// In mid-swing the change of pivot from toe to heel is rounded over about this much height.
pub(crate) const PIVOT_ROUNDING: f32 = 0.09;

/// A posed foot, taken apart into a flat one and the way it has rolled from there. A foot that rolls on the ground
/// without slipping keeps its `base`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FootPose {
    /// Where the flat foot is: under its ankle, at the height of the real one's lowest point.
    pub base: Vec3,
    pub yaw: f32,
    pub tilt: Tilt,
    pub hip: Vec3,
    pub ankle: Vec3,
}

impl FootPose {
    /// The share `weight` of the way to `other`, with angles going the shorter way round.
    pub fn toward(&self, other: &Self, weight: f32) -> Self {
        let angle = |from: f32, to: f32| from + rotation::wrapped(to - from) * weight;
        let (own, tilt) = (&self.tilt, &other.tilt);
        Self {
            base: self.base.lerp(other.base, weight),
            yaw: angle(self.yaw, other.yaw),
            tilt: Tilt {
                pitch: angle(own.pitch, tilt.pitch),
                bank: angle(own.bank, tilt.bank),
                toe_bend: angle(own.toe_bend, tilt.toe_bend),
            },
            hip: self.hip.lerp(other.hip, weight),
            ankle: self.ankle.lerp(other.ankle, weight),
        }
    }
}

impl Limb {
    /// `model` is the model's frame in a level space with standard units, such as `Figure::to_character`.
    pub fn read(&self, pose: &Pose, model: &Frame) -> FootPose {
        let FootTarget { ankle, sole, .. } = self.target_in(pose, model);
        let across = sole * Vec3::X;
        let yaw = libm::atan2f(-across.z, across.x);
        let pitch = libm::atan2f((sole * Vec3::Z).y, (sole * Vec3::Y).y);
        let tilt =
            Tilt { pitch, bank: libm::atan2f(across.y, level(across).length()), toe_bend: self.toe_bend_in(pose) };
        FootPose {
            base: ankle - rotation::yaw(yaw) * self.shape.rolled(&tilt),
            yaw,
            tilt,
            hip: model.point(pose.model_frame(self.hip).position),
            ankle,
        }
    }
}

impl FootShape {
    /// What must be added to the height of [`Self::rolled`] to round the corner where heel and toe change places.
    /// `freedom` is from 0 on the ground to 1 in mid-swing.
    pub fn corner(&self, pitch: f32, freedom: f32) -> f32 {
        let heel_over_tip = pitch * (self.rocker.tip - self.rocker.heel);
        soft_max(heel_over_tip, 0.0, PIVOT_ROUNDING * freedom) - heel_over_tip.max(0.0)
    }

    /// From the base of a foot that touches level ground at `tilt` to its ankle, in sole space.
    pub fn rolled(&self, tilt: &Tilt) -> Vec3 {
        let upright = self.rocker.ankle_over_toes(tilt.pitch, tilt.toe_bend.min(-tilt.pitch).max(0.0));
        Vec3::new(-upright.y * libm::sinf(tilt.bank), self.underside.depth(tilt), upright.z)
    }
}
