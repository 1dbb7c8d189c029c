//! What each foot should do.

use glam::Vec3;

use super::landing::Touchdown;
use super::plan::LegPlan;
use super::{Act, Clock, Footing, HipsMotion, Intent, Placement, Step, Style, Walker};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Yaw, rotation, trig};

/// Below this speed the ground does not set the pace: a step that is moved is just a step somewhere else.
const LEAST_PACED_SPEED: f32 = 0.3;
/// A run may take stairs in steps this share of `gait.quickest_step`.
const RUNNING_QUICKNESS: f32 = 0.72;
/// Short steps have no room for a full roll, but keep this share of it.
const LEAST_ROLL: f32 = 0.6;
/// Two feet would rather not stand farther apart in height than this share of a leg.
const MAX_STANDING_RISE: f32 = 0.28;
/// A lift is near from this share of a stance on.
const LEAVING: f32 = 0.65;

impl Placement<'_> {
    /// Brings a leg's `intent` up to this slice. Its landing is planned at the lift, and again if the slice `plans`.
    #[inline]
    pub fn intend(
        &self,
        leg: usize,
        clock: &Clock,
        plan: &LegPlan,
        plans: bool,
        footing: &impl Fn(usize) -> Footing,
        intent: &mut Intent,
    ) {
        (intent.home, intent.hip) = (self.home(leg, self.facing.yaw, plan.place), self.hip(leg, self.facing.turn));
        (intent.pitch, intent.spare_pitch, intent.progress, intent.leaving) = (0.0, 0.0, 0.0, 0.0);
        if self.walker.motion.air.airborne {
            return self.fly(leg, clock, intent);
        }
        let (lifted_at, style) = (clock.lifted_at(leg), &plan.style);
        if clock.running {
            let (lift, phase) =
                (lifted_at.unwrap_or(clock.duty), trig::fraction(clock.phase(leg) + Intent::PITCH_LEAD * clock.rate()));
            let progress = if phase < lift { phase / lift } else { 1.0 + (phase - lift) / (1.0 - lift) };
            (intent.progress, intent.leaving) = (progress, smoothstep(LEAVING, 1.0, progress));
            intent.pitch = style.pitch(progress) * share_of_roll(clock);
        }
        let Some(lifted_at) = lifted_at else {
            let spot = footing(leg).spot;
            intent.spare_pitch =
                style.spare_pitch(intent.progress, (intent.hip - spot.position).dot(rotation::heading(spot.yaw)));
            intent.act = Act::Stand { seconds: clock.seconds(leg), remaining: clock.until_lift(leg) };
            return;
        };
        let (others, own) = clock.remaining(leg);
        match &mut intent.act {
            Act::Swing(step) if !plans => self.keep_landing(step, others + own, others == 0.0),
            act => {
                *act = Act::Swing(self.plan_landing(
                    leg,
                    clock,
                    (others, own),
                    [leg ^ 1, leg.saturating_sub(2)].map(footing),
                ))
            }
        }
        if let Act::Swing(step) = &mut intent.act {
            self.swing(step, (clock.phase(leg) - lifted_at) / (1.0 - lifted_at), style, share_of_roll(clock));
            step.seconds = clock.seconds(leg);
        }
    }

    /// `others` and `own` are as [`Clock::remaining`] gives them.
    #[inline(never)]
    fn plan_landing(
        &self,
        leg: usize,
        clock: &Clock,
        (others, own): (f32, f32),
        [partner, ahead]: [Footing; 2],
    ) -> Step {
        let Walker { figure, tuning, .. } = *self.walker;
        let touchdown = Touchdown::forecast(self, others + own, clock.stance_time(leg));
        let Touchdown { remaining, travel, velocity, turn, hips, lead, .. } = touchdown;
        let paced = !self.walker.is_long() && velocity.length() > LEAST_PACED_SPEED;
        let most_rise = if paced || self.walker.is_long() { f32::MAX } else { MAX_STANDING_RISE };
        Step {
            remaining,
            landing: self.landing(leg, &touchdown, clock, &partner, &ahead),
            travel,
            turn,
            velocity,
            facing: hips,
            strides: paced,
            landing_hip: travel + self.hip(leg, hips),
            leeway: if paced { velocity * own + lead } else { Vec3::ZERO },
            paces: clock.paces(leg, self.stride),
            shortest: velocity.length() * tuning.gait.quickest_step * mix(1.0, RUNNING_QUICKNESS, self.stride.run),
            most_rise: self.walker.manner().most_rise.min(most_rise) * figure.limbs[leg].length,
            ..Step::default()
        }
    }

    /// Keeps a landing where it was planned against the body, which will be there in `remaining` seconds.
    #[inline(always)]
    fn keep_landing(&self, step: &mut Step, remaining: f32, sets_pace: bool) {
        let moved = self.walker.motion.travel_in(remaining) - step.travel;
        (step.remaining, step.travel) = (remaining, step.travel + moved);
        (step.landing.position, step.landing_hip) = (step.landing.position + moved, step.landing_hip + moved);
        step.leeway += moved * f32::from(step.strides && sets_pace);
        if step.body.yaw != self.facing.yaw {
            step.turn = self.facing.turn_in(remaining);
            step.facing = Yaw::new(self.facing.yaw + step.turn);
        }
    }

    /// Evaluates a step at this `progress`, with this `share` of its roll.
    #[inline(always)]
    fn swing(&self, step: &mut Step, progress: f32, style: &Style, share: f32) {
        let (facing, velocity) = (self.facing, self.walker.motion.frame.velocity());
        step.body = HipsMotion { yaw: facing.yaw, facing: facing.turn, yaw_rate: facing.rate(), velocity };
        (step.progress, step.landing_pitch, step.claws) = (progress, style.landing_pitch * share, style.claws);
        step.lift = style.lift(step.remaining / (1.0 - progress).max(0.01));
        step.flourish = facing.turn * style.kick(progress);
    }
}

#[inline]
fn share_of_roll(clock: &Clock) -> f32 {
    clock.pace.clamp(LEAST_ROLL, 1.0)
}
