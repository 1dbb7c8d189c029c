//! What each foot should do.

use glam::Vec3;

use super::landing::Touchdown;
use super::{Act, Clock, Footing, HipsMotion, Intent, Placement, Step, Style, Walker};
use crate::math::curve::{mix, smoothstep};
use crate::math::{rotation, trig};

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
    pub fn intent(&self, leg: usize, clock: &Clock, style: &Style, [own, partner, ahead]: [Footing; 3]) -> Intent {
        let Walker { motion, figure, .. } = self.walker;
        let (standing, shape) = (self.standing(leg), &figure.limbs[leg].shape);
        if motion.air.airborne {
            return self.flying(leg, standing, clock);
        }
        let (lifted_at, seconds) = (clock.lifted_at(leg), clock.seconds(leg));
        let act = match lifted_at {
            Some(lifted_at) => Act::Swing(self.step(leg, lifted_at, clock, style, [partner, ahead])),
            None => Act::Stand { seconds, remaining: clock.until_lift(leg) },
        };
        let behind = (standing.hip - own.spot.position).dot(rotation::heading(own.spot.yaw));
        let spare_pitch =
            |progress: f32| if lifted_at.is_none() { style.spare_pitch(shape, progress, behind) } else { 0.0 };
        if !clock.running {
            return Intent { act, spare_pitch: spare_pitch(0.0), ..standing };
        }
        let (lift, phase) =
            (lifted_at.unwrap_or(clock.duty), trig::fraction(clock.phase(leg) + Intent::PITCH_LEAD * clock.rate()));
        let progress = if phase < lift { phase / lift } else { 1.0 + (phase - lift) / (1.0 - lift) };
        let spare_pitch = spare_pitch(progress);
        let pitch = style.pitch(shape, progress) * share_of_roll(clock);
        Intent { act, pitch, spare_pitch, progress, leaving: smoothstep(LEAVING, 1.0, progress), ..standing }
    }

    fn step(&self, leg: usize, lifted_at: f32, clock: &Clock, style: &Style, [partner, ahead]: [Footing; 2]) -> Step {
        let Walker { motion, figure, tuning, .. } = self.walker;
        let (limb, progress) = (&figure.limbs[leg], (clock.phase(leg) - lifted_at) / (1.0 - lifted_at));
        let (others, own) = clock.remaining(leg);
        let touchdown = Touchdown::forecast(self, others + own, clock.stance_time(leg));
        let Touchdown { remaining, travel, velocity, turn, hips, lead, .. } = touchdown;
        let paced = !self.walker.is_long() && velocity.length() > LEAST_PACED_SPEED;
        Step {
            progress,
            seconds: clock.seconds(leg),
            remaining,
            landing: self.landing(leg, &touchdown, clock, &partner, &ahead),
            body: HipsMotion { yaw: self.facing.yaw, yaw_rate: self.facing.rate(), velocity: motion.frame.velocity() },
            travel,
            turn,
            velocity,
            landing_hip: travel + self.hip(leg, hips),
            landing_pitch: style.pitch(&limb.shape, 2.0) * share_of_roll(clock),
            leeway: if paced { velocity * own + lead } else { Vec3::ZERO },
            paces: clock.paces(leg, self.stride),
            shortest: velocity.length() * tuning.gait.quickest_step * mix(1.0, RUNNING_QUICKNESS, self.stride.run),
            most_rise: self.walker.manner().most_rise.min(if paced || self.walker.is_long() {
                f32::MAX
            } else {
                MAX_STANDING_RISE
            }) * limb.length,
            lift: style.lift(&limb.shape, remaining / (1.0 - progress).max(0.01)),
            flourish: style.kick(&limb.shape, progress),
            claws: style.claws(&limb.shape),
        }
    }
}

#[inline]
fn share_of_roll(clock: &Clock) -> f32 {
    clock.pace.clamp(LEAST_ROLL, 1.0)
}
