//! Rolls a foot over its base, which gives the place of the ankle.

use std::f32::consts::PI;

use glam::Vec3;

use super::foot::{Foot, Setting, State};
use super::foothold::{Overhangs, lying, rise};
use crate::gait::{Act, Intent, Step};
use crate::math::curve::{bump, mix, smoothstep, soft_max, soft_min, soft_start};
use crate::math::{Ease, Spring, Sprung, level, rotation};
use crate::rig::{FootTarget, Limb};

const PITCH_SPRING: Spring = Spring::critical(1.0 / (PI * Intent::PITCH_LEAD));
/// The heel rises to keep the leg within this share of its length, and to break the knee before the lift.
const EASY_REACH: f32 = 0.991;
const LEAVING_REACH: f32 = 0.968;
/// It also rises once the shin leans this far over the foot, as it does going down stairs or up a slope.
const MOST_FLEX: f32 = 0.45;
/// A raised heel comes down no faster than this, in radians a second: in mid-stance, and just after a landing.
const HEEL_LOWERING: (f32, f32) = (0.9, 6.0);
/// Going down a step the toes land first, pitched this far; going up the foot lands flat.
const TOES_FIRST: f32 = -0.38;
/// In mid-swing the change of pivot from toe to heel is rounded over about this much height.
const PIVOT_ROUNDING: f32 = 0.09;
/// A swing shorter than this has a lower arch.
const EASY_SWING: f32 = 0.36;
/// The arch peaks this much early, as a person's heel does.
const ARCH_SKEW: f32 = 0.4;
/// The least and the most of a swing over which its arch eases in or out.
const GENTLE: (f32, f32) = (0.03, 0.36);
/// The least height between a kicked-up ankle and the hips.
const KICKING_ROOM: f32 = 0.25;
/// What is left of a swing that was cut short fades at this rate.
const FADE: Ease = Ease::new(18.0, 18.0);
/// The share of the way from the hips' facing to the foot's that the knee points; less inward, where knees knock.
const KNEE_FOLLOWS_FOOT: f32 = 0.7;
const KNEE_FOLLOWS_INWARD: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Roll {
    pitch: Sprung<f32>,
    wished: f32,
    /// How much farther the heel had to rise than was wished.
    strain: f32,
    /// How far through its swing it is, if it is swinging.
    progress: Option<f32>,
    /// From 0 on the ground to 1 in mid-swing.
    pub freedom: f32,
    /// The height of this swing's arch, and the shares of it over which it eases off the ground and back.
    lift: f32,
    gentle: [f32; 2],
    /// How much of the drive's flourish it takes: little, if it began in the air.
    kicks: f32,
    /// The pitch that the swing began with, and the share of the swing over which it lets go of that.
    lifted_at: f32,
    unrolling: f32,
    /// From 1 at a landing, down to 0.
    fresh: f32,
    /// How far the toes have straightened.
    slack: f32,
    pub flourish: Vec3,
}

impl Roll {
    pub fn land(&mut self) {
        *self = Self { pitch: self.pitch, wished: self.wished, fresh: 1.0, ..Self::default() };
    }
}

impl Foot {
    pub(super) fn roll_on(&mut self, setting: &Setting<'_>) {
        let (intent, limb) = (setting.intent, setting.limb);
        let mut wished = intent.pitch;
        if let Act::Swing(step) = intent.act {
            let u = step.progress;
            wished = mix(wished, self.landing_pitch(limb, wished, &step), smoothstep(0.3, 0.75, u));
            if self.roll.progress.is_none() {
                self.begin_swing(setting, &step, wished);
            }
            wished -= self.roll.strain * smoothstep(0.6, 0.0, u);
            // A foot that left the ground flat, as in a first step, does not point its toes as one that pushed off does.
            wished -= wished.min(0.0)
                * 0.5
                * smoothstep(-0.45, 0.0, self.roll.lifted_at)
                * smoothstep(0.0, 0.3, u)
                * smoothstep(0.85, 0.55, u);
            wished = mix(self.roll.lifted_at, wished, smoothstep(0.0, self.roll.unrolling, u));
            let gently = smoothstep(0.0, self.roll.gentle[0], u) * smoothstep(0.0, self.roll.gentle[1], 1.0 - u);
            let arch = bump(u + ARCH_SKEW * u * (1.0 - u)) * gently;
            // A heel is not kicked up into the hips, when the ground has raised it already.
            let ankle = self.base.height.value + limb.shape.rocker.ankle_height + limb.shape.rocker.tip;
            let room = soft_max(setting.hips_height.value - ankle - KICKING_ROOM, 0.0, 0.1);
            let kick = step.flourish * self.roll.kicks * soft_min(1.0, room / step.flourish.y.max(1e-3), 0.5);
            let flourish = kick + Vec3::Y * self.roll.lift * arch;
            let slack = smoothstep(0.0, 0.45, u) * smoothstep(1.0, 0.75, u);
            self.roll =
                Roll { progress: Some(u), freedom: soft_start(bump(u), 0.5) * gently, slack, flourish, ..self.roll };
        } else {
            let kept = FADE.step(1.0, 0.0, setting.dt);
            let roll = self.roll;
            self.roll = Roll {
                progress: None,
                fresh: roll.fresh * kept.sqrt().sqrt(),
                freedom: roll.freedom * kept,
                slack: roll.slack * kept,
                flourish: roll.flourish * kept,
                ..roll
            };
            wished = self.on_stairs(wished);
        }
        if matches!(self.state, State::Planted(_)) {
            let spare = intent.spare_pitch.max(self.heel_held(limb));
            let hip = intent.hip
                + setting.motion.velocity * Intent::PITCH_LEAD
                + Vec3::Y * setting.hips_height.ahead(Intent::PITCH_LEAD + setting.dt);
            let to_hip = hip - self.ankle_on_hold(limb, wished);
            let excess = to_hip.length() - mix(EASY_REACH, LEAVING_REACH, intent.leaving) * limb.length;
            let for_reach = soft_max(excess, 0.0, 0.008) / (limb.shape.rocker.lever() + 0.02);
            let passed = smoothstep(0.0, 0.12, to_hip.dot(rotation::heading(self.hold.spot.yaw)));
            let needed = for_reach.max(passed * soft_max(self.ankle_flex(limb, to_hip) + wished - MOST_FLEX, 0.0, 0.1));
            self.roll.strain = soft_min(needed, spare, 0.3 * spare);
            wished -= self.roll.strain;
            if self.roll.wished < 0.0 {
                wished =
                    wished.min(self.roll.wished + mix(HEEL_LOWERING.0, HEEL_LOWERING.1, self.roll.fresh) * setting.dt);
            }
        }
        self.roll.wished = wished;
        self.roll.pitch.follow(&PITCH_SPRING.over(setting.dt), wished);
    }

    /// A foot leaves the ground with some upward speed, so that it is clear before it moves along. Under a straight
    /// knee that would be a jolt, so there it starts gently.
    fn begin_swing(&mut self, setting: &Setting<'_>, step: &Step, wished: f32) {
        self.roll.lift = step.lift * (step.remaining * self.pace / EASY_SWING).sqrt().clamp(0.6, 1.0);
        self.roll.kicks = smoothstep(0.3, 0.05, self.base.height.value - self.from.y);
        let straightness = self.straightness(setting);
        let length = level(self.hold.spot.position - self.from).length();
        // So it does where it waits to clear a riser, and so cannot scuff.
        let waits = if let State::Swinging(swing) = self.state { [swing.depart, 1.0 - swing.arrive] } else { [0.0; 2] };
        let waits = waits.map(|wait| smoothstep(0.04, 0.13, wait));
        let gentleness = [straightness.max(waits[0]), smoothstep(0.9, 0.2, length).max(waits[1])];
        self.roll.unrolling = mix(GENTLE.0, GENTLE.1, straightness);
        self.roll.gentle = gentleness.map(|gentleness| mix(GENTLE.0, GENTLE.1, gentleness));
        self.roll.lifted_at = self.roll.pitch.ahead(Intent::PITCH_LEAD + 0.5 * setting.dt);
        self.roll.strain = wished - self.roll.lifted_at;
    }

    /// From 0 for a knee that is well bent, to 1 for one that is about straight.
    pub(super) fn straightness(&self, setting: &Setting<'_>) -> f32 {
        let ankle = self.target(setting.limb, setting.hips_yaw, PI, 1.0).ankle;
        smoothstep(
            0.965,
            0.994,
            (setting.intent.hip + Vec3::Y * setting.hips_height.value).distance(ankle) / setting.limb.length,
        )
    }

    /// How far the shin leans over a flat foot, for a leg whose two bones are about equal.
    fn ankle_flex(&self, limb: &Limb, to_hip: Vec3) -> f32 {
        let own = lying(self.hold.normal, self.hold.spot.yaw).conjugate() * to_hip;
        libm::atan2f(own.z, own.y) + libm::acosf((to_hip.length() / limb.length).min(1.0))
    }

    /// How far the heel may stay up after a landing on the toes.
    pub(super) fn heel_held(&self, limb: &Limb) -> f32 {
        -TOES_FIRST * limb.shape.rocker.heel_scale() * smoothstep(-0.04, -0.15, self.climb) * self.roll.fresh
    }

    /// The pitch to come down with, in place of `wished`.
    pub(super) fn landing_pitch(&self, limb: &Limb, wished: f32, step: &Step) -> f32 {
        mix(self.on_stairs(wished), TOES_FIRST * limb.shape.rocker.heel_scale(), self.toes_first(step))
    }

    /// From 0 to 1: how much of a step down it is taking in its stride.
    pub(super) fn toes_first(&self, step: &Step) -> f32 {
        smoothstep(-0.04, -0.15, self.climb) * f32::from(step.leeway != Vec3::ZERO)
    }

    /// There is no heel strike on a stair.
    pub(super) fn on_stairs(&self, pitch: f32) -> f32 {
        if pitch > 0.0 { pitch * (1.0 - smoothstep(0.03, 0.12, self.climb.abs())) } else { pitch }
    }

    /// Where the ankle would be with the foot on its foothold at `pitch`.
    pub(super) fn ankle_on_hold(&self, limb: &Limb, pitch: f32) -> Vec3 {
        let (rocker, hold) = (&limb.shape.rocker, &self.hold);
        let bend = rocker.toe_bend(pitch);
        let ankle = rocker.ankle(pitch, bend) + hold.overhangs.settle(rocker, pitch, pitch, bend);
        hold.spot.position + lying(hold.normal, hold.spot.yaw) * ankle
    }

    /// `weight` is how much of the ground's height and slope it takes.
    pub(super) fn target(&self, limb: &Limb, hips_yaw: f32, most_twist: f32, weight: f32) -> FootTarget {
        let (rocker, roll, pitch) = (&limb.shape.rocker, &self.roll, self.roll.pitch.value);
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
        FootTarget {
            ankle: base + flat * ankle + roll.flourish,
            sole: flat * rotation::about(Vec3::NEG_X, pitch),
            toe_bend: toe_bend.min(-pitch.min(0.0)),
            knee_axis: rotation::yaw(
                hips_yaw
                    + soft_max(twist * limb.side * KNEE_FOLLOWS_FOOT, twist * limb.side * KNEE_FOLLOWS_INWARD, 0.1)
                        * limb.side,
            ) * limb.axis_in_sole,
        }
    }
}
