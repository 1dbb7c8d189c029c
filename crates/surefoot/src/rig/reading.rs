//! Reads a leg out of a pose, in the terms that the feet stage works in.

use glam::{Mat3A, Vec3};
use wide::f32x4;

use super::{FootShape, FootTarget, Limb, Tilt};
use crate::math::curve::soft_max;
use crate::math::{Frame, Yaw, level, rotation, trig};
use crate::skeleton::Pose;

/// In mid-swing the change of pivot from toe to heel is rounded over about this much height.
pub(crate) const PIVOT_ROUNDING: f32 = 0.09;

/// Toes may be this deep in the ground before the foot is tipped less.
const BURIED: f32 = 0.03;
/// Past this pitch they go no deeper, and it keeps at least this share of its drop.
const UPENDED: f32 = 1.1;
const LEAST_KEPT: f32 = 0.2;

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
    /// A clip that drives its toes well into the ground keeps its ankle, and has the foot tipped less. Lifting it clear
    /// instead would fold the leg.
    pub fn unburied(&self, foot: FootPose) -> FootPose {
        let buried = soft_max(-foot.base.y - BURIED, 0.0, BURIED);
        if buried == 0.0 || foot.tilt.pitch >= 0.0 {
            return foot;
        }
        let under_heel = (foot.ankle.y - foot.base.y - self.shape.rocker.ankle_height).max(0.0);
        let (sine, kept) =
            (trig::sin(-foot.tilt.pitch.max(-UPENDED)), (1.0 - buried / (under_heel + BURIED)).max(LEAST_KEPT));
        let tilt = Tilt { pitch: foot.tilt.pitch * trig::asin(sine * kept) / trig::asin(sine), ..foot.tilt };
        FootPose { base: foot.ankle - Yaw::new(foot.yaw) * self.shape.rolled(&tilt), tilt, ..foot }
    }

    /// `model` is the model's frame in a level space with standard units, such as `Figure::to_character`.
    pub fn read(&self, pose: &Pose, model: &Frame) -> FootPose {
        let frames = self.frames(pose, model);
        let (hip, FootTarget { ankle, sole, .. }) = (frames.hip, self.target_at(pose, &frames));
        let Mat3A { x_axis: across, y_axis: up, z_axis: ahead } = Mat3A::from_quat(sole);
        let yaw = trig::atan2(-across.z, across.x);
        let pitch = trig::atan2(ahead.y, up.y);
        let tilt = Tilt {
            pitch,
            bank: trig::atan2(across.y, level(across.into()).length()),
            toe_bend: self.toe_bend_in(pose),
        };
        FootPose { base: ankle - Yaw::new(yaw) * self.shape.rolled(&tilt), yaw, tilt, hip: hip.position, ankle }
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
    pub fn rolled(&self, &Tilt { pitch, bank, toe_bend }: &Tilt) -> Vec3 {
        let borne = pitch + toe_bend.min(-pitch).max(0.0);
        let (sines, cosines) = trig::sines_cosines(f32x4::from_array([pitch, pitch + toe_bend, borne, bank]));
        let [foot, toes, borne, bank] = std::array::from_fn(|lane| (sines.as_array()[lane], cosines.as_array()[lane]));
        let upright = self.rocker.ankle_over_toes(pitch, foot, borne);
        Vec3::new(-upright.y * bank.0, self.underside.depth(foot, toes, bank), upright.z)
    }
}
