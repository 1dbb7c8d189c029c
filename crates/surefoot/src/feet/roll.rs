//! The pitch of a foot through its step, and the arch of its swing.

use std::f32::consts::PI;

use glam::Vec3;

use super::foot::{Foot, Situation, State};
use super::foothold::{Foothold, lying};
use super::tipping::STEEPEST;
use crate::gait::{Act, Intent, Step};
use crate::math::curve::{Ramp, bump, mix, smoothstep, soft_max, soft_min};
use crate::math::{Ease, Sprung, level, rotation, trig};
use crate::rig::Limb;

/// The heel rises to keep the leg within this share of its length, and to break the knee before the lift.
const EASY_REACH: f32 = 0.991;
const LEAVING_REACH: f32 = 0.968;
/// It also rises once the shin leans this far over the foot, as it does going down stairs or up a slope, if the hip has
/// passed the ankle by this much.
const MOST_FLEX: f32 = 0.45;
const PASSED: f32 = 0.12;
/// Those two limits set in over this distance and this angle, and that of the spare pitch over this share of it.
const ROUNDING: (f32, f32) = (0.008, 0.1);
const SPARE_ROUNDING: f32 = 0.3;
/// A leg that its animation has straight is excused that, until the foot is this far from where the animation has it.
const DISPLACED_FAR: f32 = 0.1;
/// This is added to a foot's lever, so that a very short one is not asked for a vast pitch.
const LEAST_LEVER: f32 = 0.02;
/// A raised heel comes down no faster than this, in radians a second: in mid-stance, and just after a landing.
const HEEL_LOWERING: (f32, f32) = (0.9, 6.0);
/// The one becomes the other at this rate.
const FRESHNESS: Ease = Ease::new(4.5, 4.5);

/// Over these shares of a swing, a foot whose leg falls short by more than this comes to point down, by up to this angle.
const REACHING: Ramp = Ramp { from: 0.6, to: 0.85 };
const SHORTFALL: Ramp = Ramp { from: 0.0, to: 0.03 };
const MAX_REACHING: f32 = 0.9;
/// It does so by this many times the shortfall over its lever, since a steep foot gains less and less.
const REACHING_GAIN: f32 = 2.0;
/// Over these distances from having its leg folded, a swinging foot is carried flat.
const CRAMPED: Ramp = Ramp { from: 0.2, to: 0.05 };

/// Going down a step of these heights the toes land first, pitched this far. A step of these, up or down, has no heel
/// strike.
const STEP_DOWN: (f32, f32) = (-0.04, -0.15);
const TOES_FIRST: f32 = -0.38;
const STAIR: (f32, f32) = (0.03, 0.12);

/// Shares of a swing: by which the strain of the lift has worn off, and over which the landing's pitch takes over.
const STRAIN_LASTS: f32 = 0.6;
const LANDING: (f32, f32) = (0.3, 0.75);
/// A foot that left the ground flat, as in a first step, points its toes less by this share than one that pushed off
/// to this pitch. That comes and goes over these shares of the swing.
const FLAT_LOSS: f32 = 0.5;
const PUSHED_OFF: f32 = -0.45;
const FLAT_SPAN: [(f32, f32); 2] = [(0.0, 0.3), (0.85, 0.55)];
/// The toes straighten and bend again over these.
const SLACK_SPAN: [(f32, f32); 2] = [(0.0, 0.45), (1.0, 0.75)];

/// A swing shorter than this has a lower arch, down to this share.
const EASY_SWING: f32 = 0.36;
const LOWEST_ARCH: f32 = 0.6;
/// The arch peaks this much early, as a person's heel does.
const ARCH_SKEW: f32 = 0.4;
/// The least and the most of a swing over which its arch eases in or out.
const GENTLE: (f32, f32) = (0.03, 0.36);
/// It tends to the most over these shares of the leg's length, waits at a riser, and lengths of step.
const STRAIGHT: (f32, f32) = (0.965, 0.994);
const WAITING: (f32, f32) = (0.04, 0.13);
const SHORT_STEP: (f32, f32) = (0.9, 0.2);
/// An animation gives no warning of a lift, so the hips have not waited, and its foot is only this gentle.
const TRACKED_GENTLENESS: f32 = 0.1;

/// The least height between a kicked-up ankle and the hips. That limit sets in over this distance, and this share
/// of a kick.
pub(super) const KICKING_ROOM: f32 = 0.25;
const KICK_ROUNDING: (f32, f32) = (0.1, 0.5);
/// A swing that begins at these heights over the ground loses its kick.
const BEGUN_ALOFT: (f32, f32) = (0.3, 0.05);
/// What is left of a swing that was cut short fades at this rate.
const FADE: Ease = Ease::new(18.0, 18.0);
/// A knee that is drawn up takes its foot this share as far ahead, and needs a swing of this long to go all the way.
const KNEE_AHEAD: f32 = 0.5;
const KNEE_SWING: f32 = 0.36;
/// It is highest a little after mid-swing, by a quarter of this share.
const KNEE_DELAY: f32 = 0.15;
/// It comes in over these speeds, since a step to stand on has no room for it.
const KNEE_SPEEDS: Ramp = Ramp { from: 0.2, to: 0.6 };
/// It comes in over these heights of an animated foot.
const KNEE_POSED: Ramp = Ramp { from: 0.0, to: 0.04 };

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Roll {
    pub pitch: Sprung<f32>,
    wished: f32,
    /// How much farther the heel had to rise than was wished.
    strain: f32,
    /// How far through its swing it is, if it is swinging.
    pub progress: Option<f32>,
    /// From 0 on the ground to 1 in mid-swing.
    pub freedom: f32,
    /// The height of this swing's arch, and the shares of it over which it eases off the ground and back.
    lift: f32,
    gentle: [f32; 2],
    /// How much higher the knee is drawn up in it.
    knee_lift: f32,
    /// How much of the drive's flourish it takes: little, if it began in the air.
    kicks: f32,
    /// The pitch that the swing began with, and the share of the swing over which it lets go of that.
    lifted_at: f32,
    unrolling: f32,
    /// From 1 at a landing, down to 0.
    fresh: f32,
    /// How far the toes have straightened.
    pub slack: f32,
    pub flourish: Vec3,
    /// How far its leg falls short of its foothold, as it lands or stands.
    pub shortfall: f32,
}

impl Roll {
    pub fn land(&mut self) {
        *self = Self { pitch: self.pitch, wished: self.wished, fresh: 1.0, ..Self::default() };
    }

    /// Carries the pitch that the foot lifted with over into the drive's `wished` one.
    fn swinging_pitch(&self, wished: f32, progress: f32) -> f32 {
        let wished = wished - self.strain * smoothstep(STRAIN_LASTS, 0.0, progress);
        let [coming, going] = FLAT_SPAN.map(|(from, to)| smoothstep(from, to, progress));
        let flat = smoothstep(PUSHED_OFF, 0.0, self.lifted_at) * coming * going;
        mix(self.lifted_at, wished - FLAT_LOSS * flat * wished.min(0.0), smoothstep(0.0, self.unrolling, progress))
    }

    fn fade(&mut self, dt: f32) {
        (self.progress, self.fresh) = (None, FRESHNESS.step(self.fresh, 0.0, dt));
        if self.freedom != 0.0 || self.slack != 0.0 || self.flourish != Vec3::ZERO {
            let kept = FADE.step(1.0, 0.0, dt);
            (self.freedom, self.slack, self.flourish) = (self.freedom * kept, self.slack * kept, self.flourish * kept);
        }
    }
}

impl Foot {
    pub(super) fn roll_on(&mut self, situation: &Situation<'_>) {
        // The roll is what is added to an animation's own pitch.
        let posed = situation.intent.posed_pitch();
        let mut wished = situation.intent.pitch + posed;
        if let Act::Swing(step) = &situation.intent.act {
            let landing = smoothstep(LANDING.0, LANDING.1, step.progress);
            wished = mix(wished, self.landing_pitch(situation.limb, wished, step), landing) - posed;
            if self.roll.progress.is_none() {
                self.begin_swing(situation, step, wished);
            }
            wished = self.roll.swinging_pitch(wished, step.progress);
            wished -= (wished + posed).min(0.0) * self.cramped(situation) * self.roll.freedom;
            self.arch(situation, step);
        } else {
            self.roll.fade(situation.dt);
            wished = self.on_stairs(wished);
            // An animation is down a moment before a foot that has a stair to go down.
            if matches!(self.state, State::Dropping(_)) && self.is_tracked() {
                let toes_first = wished.min(TOES_FIRST * situation.limb.shape.rocker.heel_scale());
                (wished, self.roll.fresh) = (mix(wished, toes_first, self.stepping_down()), self.stepping_down());
            }
            wished -= posed;
        }
        if self.posed.is_some() {
            wished = self.tipping.ease(wished + posed) - posed;
        }
        if self.is_planted() {
            wished = self.raise_heel(situation, wished);
        }
        self.roll.wished = wished;
        wished -= self.reach_with_toes(situation, wished + posed);
        self.roll.pitch.follow(&Intent::PITCH_SPRING.over(situation.dt), wished);
    }

    fn arch(&mut self, situation: &Situation<'_>, step: &Step) {
        // A step that was short as it began may have grown, and would then scuff its way down.
        if step.progress < 1.0 - GENTLE.1 && self.aim.even {
            let length = level(self.hold.spot.position - self.from).length();
            self.roll.gentle[1] =
                self.roll.gentle[1].min(mix(GENTLE.0, GENTLE.1, smoothstep(SHORT_STEP.0, SHORT_STEP.1, length)));
        }
        let raised = self.raised(situation);
        let (roll, rocker, progress) = (&mut self.roll, &situation.limb.shape.rocker, step.progress);
        let gently = smoothstep(0.0, roll.gentle[0], progress) * smoothstep(0.0, roll.gentle[1], 1.0 - progress);
        let arch = bump(progress + ARCH_SKEW * progress * (1.0 - progress)) * gently;
        // A heel is not kicked up into the hips, when the ground has raised it already.
        let ankle = self.base.height.value + rocker.ankle_height + rocker.tip;
        let room = soft_max(situation.hips_height.value - ankle - KICKING_ROOM, 0.0, KICK_ROUNDING.0);
        let [coming, going] = SLACK_SPAN.map(|(from, to)| smoothstep(from, to, progress));
        roll.slack = coming * going;
        let hanging = -roll.pitch.ahead(situation.dt).min(0.0) * roll.slack;
        let flourish = step.flourish.with_y(step.flourish.y + step.claws * hanging);
        let kick = if self.posed.is_some() {
            // An animation's own way along is given up over broken ground.
            (flourish * self.evenness.value).with_y(flourish.y * (1.0 - raised))
        } else {
            flourish * soft_min(1.0, room / flourish.y.max(1e-3), KICK_ROUNDING.1)
        } * roll.kicks;
        roll.flourish = kick + Vec3::Y * roll.lift * arch;
        if roll.knee_lift > 0.0 {
            let lift = soft_min(roll.knee_lift, room * (1.0 - raised), KICK_ROUNDING.0 * room * (1.0 - raised));
            let late = bump(progress - KNEE_DELAY * progress * (1.0 - progress)).powi(2);
            // An animation's foot may land at any moment that it is low.
            let high = self.posed.filter(|posed| posed.ankle.is_some()).map_or(1.0, |posed| KNEE_POSED.at(posed.lift));
            let ahead = KNEE_AHEAD * self.evenness.value;
            roll.flourish += (rotation::heading(situation.hips_yaw) * ahead + Vec3::Y) * lift * late * high;
        }
        (roll.progress, roll.freedom) = (Some(progress), Step::freedom(progress) * gently);
    }

    /// From 0 to 1: how near a long leg is to folded. A foot that points down needs it folded farther.
    fn cramped(&self, situation: &Situation<'_>) -> f32 {
        let limb = situation.limb;
        if !limb.is_long() || limb.sprawls || self.is_tracked() {
            return 0.0;
        }
        let hip = situation.intent.hip + Vec3::Y * (situation.hips_height.value - limb.shape.rocker.ankle_height);
        CRAMPED.at(hip.distance(self.base.position()) - limb.folded_length())
    }

    /// How much farther down a foot at `pitch` must point to meet ground that its leg falls short of.
    fn reach_with_toes(&mut self, situation: &Situation<'_>, pitch: f32) -> f32 {
        let (limb, lead) = (situation.limb, Intent::PITCH_LEAD);
        self.roll.shortfall = 0.0;
        // Under a calm body the hips make up for it.
        if situation.motion.agitation == 0.0 || self.is_tracked() || limb.sprawls {
            return 0.0;
        }
        let weight = self.roll.progress.map_or(f32::from(self.is_planted()), |progress| REACHING.at(progress));
        let weight = weight * situation.motion.unsteadiness();
        if weight == 0.0 {
            return 0.0;
        }
        let passing = situation.motion.frame.velocity() * lead * f32::from(self.is_planted());
        let hip = situation.intent.hip + passing + Vec3::Y * situation.hips_height.ahead(lead);
        let ankle = self.hold.ankle(limb, pitch) + level(self.base.position() - self.hold.spot.position);
        let short = hip.distance(ankle) - EASY_REACH * limb.length;
        self.roll.shortfall = short;
        (REACHING_GAIN * short / (limb.shape.rocker.lever() + LEAST_LEVER)).min(pitch + MAX_REACHING).max(0.0)
            * SHORTFALL.at(short)
            * weight
    }

    /// The pitch of a planted foot: `wished`, or with the heel as much higher as the leg needs.
    fn raise_heel(&mut self, situation: &Situation<'_>, wished: f32) -> f32 {
        let (intent, limb) = (situation.intent, situation.limb);
        let hip = |height: &Sprung<f32>| {
            intent.hip
                + situation.motion.velocity * Intent::PITCH_LEAD
                + Vec3::Y * height.ahead(Intent::PITCH_LEAD + situation.dt)
        };
        let (mut reach, mut flex) = (mix(EASY_REACH, LEAVING_REACH, intent.leaving) * limb.length, MOST_FLEX);
        // Whatever an animation asks of its own leg is no strain.
        if let Some(track) = intent.track() {
            let own = Foothold::in_thin_air(track.spot);
            let to_hip = hip(&situation.level_height) - own.ankle(limb, intent.posed_pitch());
            let displaced = to_hip.distance(hip(&situation.hips_height) - self.hold.ankle(limb, intent.posed_pitch()));
            reach = (LEAVING_REACH * limb.length).max(to_hip.length() + ROUNDING.0);
            reach -= (reach - EASY_REACH * limb.length).max(0.0) * smoothstep(0.0, DISPLACED_FAR, displaced);
            flex = flex.max(ankle_flex(limb, &own, to_hip) + intent.posed_pitch() + ROUNDING.1);
        }
        let pitch = wished + intent.posed_pitch();
        let to_hip = hip(&situation.hips_height) - self.hold.ankle(limb, pitch);
        let for_reach = soft_max(to_hip.length() - reach, 0.0, ROUNDING.0) / (limb.shape.rocker.lever() + LEAST_LEVER);
        let passed = smoothstep(0.0, PASSED, to_hip.dot(rotation::heading(self.hold.spot.yaw)));
        let flexed = || soft_max(ankle_flex(limb, &self.hold, to_hip) + pitch - flex, 0.0, ROUNDING.1);
        let for_flex = if passed > 0.0 { passed * flexed() } else { 0.0 };

        let spare = intent.spare_pitch.max(self.heel_held(limb));
        let spare = if intent.posed.is_some() { spare.min((pitch - STEEPEST).max(0.0)) } else { spare };
        self.roll.strain = soft_min(for_reach.max(for_flex), spare, SPARE_ROUNDING * spare);
        let lowered = self.roll.wished + mix(HEEL_LOWERING.0, HEEL_LOWERING.1, self.roll.fresh) * situation.dt;
        (wished - self.roll.strain).min(if self.roll.wished < 0.0 { lowered } else { f32::INFINITY })
    }

    /// A foot leaves the ground with some upward speed, so that it is clear before it moves along. Under a straight
    /// knee that would be a jolt, so there it starts gently.
    #[inline(never)]
    fn begin_swing(&mut self, situation: &Situation<'_>, step: &Step, wished: f32) {
        self.roll.lift = step.lift * (step.remaining * self.pace / EASY_SWING).sqrt().clamp(LOWEST_ARCH, 1.0);
        self.roll.kicks = smoothstep(BEGUN_ALOFT.0, BEGUN_ALOFT.1, self.base.height.value - self.from.y);
        let calm = (1.0 - situation.motion.unsteadiness()) * (1.0 - situation.run) * self.roll.kicks;
        let unhurried = (step.remaining * self.pace / KNEE_SWING).min(1.0).powi(2);
        self.roll.knee_lift =
            situation.sensor.tuning.knee_lift * calm * unhurried * KNEE_SPEEDS.at(situation.motion.root_speed());
        let straightness = self.straightness(situation);
        let length = level(self.hold.spot.position - self.from).length();
        // It is gentle too where it waits to clear a riser, since it cannot scuff there.
        let waits = if let State::Swinging = self.state {
            [self.swing.path.timing.depart, 1.0 - self.swing.path.timing.arrive]
        } else {
            [0.0; 2]
        };
        let waits = waits.map(|wait| smoothstep(WAITING.0, WAITING.1, wait));
        let lifting = if self.is_tracked() { TRACKED_GENTLENESS } else { straightness.max(waits[0]) };
        let landing = smoothstep(SHORT_STEP.0, SHORT_STEP.1, length).max(waits[1]);
        self.roll.unrolling = mix(GENTLE.0, GENTLE.1, straightness);
        self.roll.gentle = [lifting, landing].map(|gentleness| mix(GENTLE.0, GENTLE.1, gentleness));
        self.roll.lifted_at = self.roll.pitch.ahead(Intent::PITCH_LEAD + 0.5 * situation.dt);
        self.roll.strain = wished - self.roll.lifted_at;
    }

    /// From 0 for a knee that is well bent, to 1 for one that is about straight.
    pub(super) fn straightness(&self, situation: &Situation<'_>) -> f32 {
        let ankle =
            self.find_target(situation.limb, situation.hips_yaw, self.twist_from(situation.hips_yaw, PI), 1.0).ankle;
        let hip = situation.intent.hip + Vec3::Y * situation.hips_height.value;
        smoothstep(STRAIGHT.0, STRAIGHT.1, hip.distance(ankle) / situation.limb.length)
    }

    /// How far the heel may stay up after a landing on the toes.
    pub(super) fn heel_held(&self, limb: &Limb) -> f32 {
        -TOES_FIRST * limb.shape.rocker.heel_scale() * self.stepping_down() * self.roll.fresh
    }

    /// The pitch to come down with, in place of `wished`.
    pub(super) fn landing_pitch(&self, limb: &Limb, wished: f32, step: &Step) -> f32 {
        mix(self.on_stairs(wished), TOES_FIRST * limb.shape.rocker.heel_scale(), self.toes_first(step))
    }

    /// From 0 to 1: how much of a step down it is taking in its stride.
    pub(super) fn toes_first(&self, step: &Step) -> f32 {
        self.stepping_down() * f32::from(step.strides)
    }

    /// From 0 on the level to 1 for a whole stair down.
    pub(super) fn stepping_down(&self) -> f32 {
        if self.climb < STEP_DOWN.0 { smoothstep(STEP_DOWN.0, STEP_DOWN.1, self.climb) } else { 0.0 }
    }

    /// There is no heel strike on a stair.
    pub(super) fn on_stairs(&self, pitch: f32) -> f32 {
        match pitch > 0.0 {
            true if self.hold.overhangs.bridges => 0.0,
            true if self.climb != 0.0 => pitch * smoothstep(STAIR.1, STAIR.0, self.climb.abs()),
            _ => pitch,
        }
    }
}

/// How far the shin leans over a flat foot, for a leg whose two bones are about equal.
fn ankle_flex(limb: &Limb, hold: &Foothold, to_hip: Vec3) -> f32 {
    let own = rotation::turned(lying(hold.normal, hold.spot.yaw).conjugate(), to_hip.into());
    // The lean of the whole leg and half the bend of its knee, added as two turns.
    let cos = (to_hip.length() / limb.length).min(1.0);
    let sin = ((1.0 - cos) * (1.0 + cos)).sqrt();
    trig::atan2(own.z * cos + own.y * sin, own.y * cos - own.z * sin)
}
