//! Where a rolled foot puts its ankle, and which way its knee points.

use glam::Vec3;

use super::foot::Foot;
use super::foothold::{Overhangs, lying};
use crate::math::curve::{smoothstep, soft_max};
use crate::math::{rise, rotation};
use crate::rig::{FootTarget, Limb};

/// In mid-swing the change of pivot from toe to heel is rounded over about this much height.
const PIVOT_ROUNDING: f32 = 0.09;
/// The share of the way from the hips' facing to the foot's that the knee points; less inward, where knees knock.
const KNEE_FOLLOWS_FOOT: f32 = 0.7;
const KNEE_FOLLOWS_INWARD: f32 = 0.35;

impl Foot {
    /// Where the ankle would be with the foot on its foothold at `pitch`.
    pub(super) fn ankle_on_hold(&self, limb: &Limb, pitch: f32) -> Vec3 {
        let (rocker, hold) = (&limb.shape.rocker, &self.hold);
        let bend = rocker.toe_bend(pitch);
        let ankle = rocker.ankle(pitch, bend) + hold.overhangs.settle(rocker, pitch, pitch, bend);
        hold.spot.position + lying(hold.normal, hold.spot.yaw) * ankle
    }

    /// `weight` is how much of the ground's height and slope it takes.
    pub(super) fn target(&self, limb: &Limb, hips_yaw: f32, most_twist: f32, weight: f32) -> FootTarget {
        let (rocker, roll, pitch) =
            (&limb.shape.rocker, &self.roll, self.roll.pitch.value * f32::from(limb.has_foot()));
        let progress = roll.progress.unwrap_or(1.0);
        let rounding = PIVOT_ROUNDING * roll.freedom / (rocker.tip - rocker.heel).max(0.25);
        let toes_up = soft_max(pitch, 0.0, rounding);
        let heel_up = pitch - toes_up;
        let toe_bend = rocker.toe_bend(heel_up) * (1.0 - roll.slack);
        let settle =
            |overhangs: &Overhangs, share: f32| overhangs.settle(rocker, toes_up, heel_up, toe_bend) * share * weight;
        let ankle = rocker.ankle(toes_up, 0.0) + rocker.ankle(heel_up, toe_bend) - rocker.ankle(0.0, 0.0)
            + settle(&self.left_overhangs, smoothstep(0.35, 0.0, progress))
            + settle(&self.hold.overhangs, smoothstep(0.75, 1.0, progress));

        let twist = rotation::wrapped(self.base.yaw.value - hips_yaw).clamp(-most_twist, most_twist);
        let flat = lying(Vec3::Y.lerp(self.base.normal.value, weight).normalize_or(Vec3::Y), hips_yaw + twist);
        let aside =
            rotation::yaw(hips_yaw) * Vec3::X * limb.side * self.aside.value * smoothstep(0.1, 0.9, roll.freedom);
        let aside = aside.with_y(rise(self.base.normal.value, aside).max(0.0));
        let base = (self.base.position() + aside) * Vec3::new(1.0, weight, 1.0);
        let knee_out = soft_max(twist * limb.side * KNEE_FOLLOWS_FOOT, twist * limb.side * KNEE_FOLLOWS_INWARD, 0.1);
        FootTarget {
            ankle: base + flat * ankle + roll.flourish,
            sole: flat * rotation::about(Vec3::NEG_X, pitch),
            toe_bend: toe_bend.min(-pitch.min(0.0)),
            knee_axis: rotation::yaw(hips_yaw + knee_out * limb.side) * limb.axis_in_sole,
        }
    }
}
