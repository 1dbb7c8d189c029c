//! Rolls a foot over its base, which gives the place of the ankle.

use glam::Vec3;

use super::foot::{Foot, Setting, State};
use super::foothold::{Overhangs, lying};
use crate::gait::{Act, Intent, Step};
use crate::math::curve::{bump, mix, smoothstep, soft_max, soft_min};
use crate::math::{Ease, Spring, Sprung, rotation};
use crate::rig::{FootTarget, Limb};

const PITCH_SPRING: Spring = Spring::critical(1.0 / (std::f32::consts::PI * Intent::PITCH_LEAD));
/// The heel rises to keep the leg within this share of its length.
const EASY_REACH: f32 = 0.988;
/// Going down a step the toes land first, pitched this far; going up the foot lands flat.
const TOES_FIRST: f32 = -0.38;
/// In mid-swing the change of pivot from toe to heel is rounded over about this much height.
const PIVOT_ROUNDING: f32 = 0.09;
/// What is left of a swing that was cut short fades at this rate.
const FADE: Ease = Ease::new(18.0, 18.0);
/// The share of the way from the hips' facing to the foot's that the knee points.
const KNEE_FOLLOWS_FOOT: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Roll {
    pitch: Sprung<f32>,
    /// How far through its swing it is, or 1.
    pub progress: f32,
    /// From 0 on the ground to 1 in mid-swing.
    pub freedom: f32,
    /// How far the toes have straightened.
    slack: f32,
    pub flourish: Vec3,
}

impl Roll {
    pub fn land(&mut self) {
        *self = Self { pitch: self.pitch, progress: 1.0, ..Self::default() };
    }
}

impl Foot {
    pub(super) fn roll_on(&mut self, setting: &Setting<'_>) {
        let (intent, limb) = (setting.intent, setting.limb);
        let mut wished = intent.pitch;
        if let Act::Swing(step) = intent.act {
            let u = step.progress;
            wished = mix(wished, self.landing_pitch(limb, wished, &step), smoothstep(0.3, 0.75, u));
            let slack = smoothstep(0.0, 0.45, u) * smoothstep(1.0, 0.75, u);
            self.roll = Roll { progress: u, freedom: bump(u), slack, flourish: step.flourish, ..self.roll };
        } else {
            let kept = FADE.step(1.0, 0.0, setting.dt);
            let roll = self.roll;
            self.roll = Roll {
                progress: 1.0,
                freedom: roll.freedom * kept,
                slack: roll.slack * kept,
                flourish: roll.flourish * kept,
                ..roll
            };
            wished = self.on_stairs(wished);
        }
        if intent.spare_pitch > 0.0 && matches!(self.state, State::Planted(_)) {
            let hip = intent.hip + setting.motion.velocity * Intent::PITCH_LEAD + Vec3::Y * setting.hips_height;
            let excess = hip.distance(self.ankle_on_hold(limb, wished)) - EASY_REACH * limb.length;
            let needed = soft_max(excess, 0.0, 0.008) / (limb.shape.rocker.lever() + 0.02);
            wished -= soft_min(needed, intent.spare_pitch, 0.3 * intent.spare_pitch);
        }
        self.roll.pitch.follow(&PITCH_SPRING.over(setting.dt), wished);
    }

    /// The pitch to come down with, in place of `wished`.
    pub(super) fn landing_pitch(&self, limb: &Limb, wished: f32, step: &Step) -> f32 {
        let toes_first = smoothstep(-0.04, -0.15, self.climb) * f32::from(step.leeway != Vec3::ZERO);
        mix(self.on_stairs(wished), TOES_FIRST * limb.shape.rocker.heel_scale(), toes_first)
    }

    /// There is no heel strike on a stair.
    fn on_stairs(&self, pitch: f32) -> f32 {
        if pitch > 0.0 { pitch * (1.0 - smoothstep(0.03, 0.12, self.climb.abs())) } else { pitch }
    }

    /// Where the ankle would be with the foot on its foothold at `pitch`.
    pub(super) fn ankle_on_hold(&self, limb: &Limb, pitch: f32) -> Vec3 {
        let (rocker, hold) = (&limb.shape.rocker, &self.hold);
        let bend = rocker.toe_bend(pitch);
        let ankle = rocker.ankle(pitch, bend) + hold.overhangs.settle(pitch, pitch + bend);
        hold.spot.position + lying(hold.normal, hold.spot.yaw) * ankle
    }

    /// `weight` is how much of the ground's height and slope it takes.
    pub(super) fn target(&self, limb: &Limb, hips_yaw: f32, most_twist: f32, weight: f32) -> FootTarget {
        let (rocker, roll, pitch) = (&limb.shape.rocker, &self.roll, self.roll.pitch.value);
        let rounding = PIVOT_ROUNDING * roll.freedom / (rocker.tip - rocker.heel).max(0.25);
        let toes_up = soft_max(pitch, 0.0, rounding);
        let heel_up = pitch - toes_up;
        let toe_bend = rocker.toe_bend(heel_up) * (1.0 - roll.slack);
        let settle = |overhangs: &Overhangs, share: f32| overhangs.settle(toes_up, heel_up + toe_bend) * share * weight;
        let ankle = rocker.ankle(toes_up, 0.0) + rocker.ankle(heel_up, toe_bend) - rocker.ankle(0.0, 0.0)
            + settle(&self.left_overhangs, smoothstep(0.35, 0.0, roll.progress))
            + settle(&self.hold.overhangs, smoothstep(0.75, 1.0, roll.progress));

        let twist = rotation::wrapped(self.base.yaw.value - hips_yaw).clamp(-most_twist, most_twist);
        let flat = lying(Vec3::Y.lerp(self.base.normal.value, weight).normalize_or(Vec3::Y), hips_yaw + twist);
        let base = self.base.position() * Vec3::new(1.0, weight, 1.0);
        FootTarget {
            ankle: base + flat * ankle + roll.flourish,
            sole: flat * rotation::about(Vec3::NEG_X, pitch),
            toe_bend: toe_bend.min(-pitch.min(0.0)),
            knee_axis: rotation::yaw(hips_yaw + twist * KNEE_FOLLOWS_FOOT) * limb.axis_in_sole,
        }
    }
}
