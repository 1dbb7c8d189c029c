//! What each foot should do, and where it should land.

use glam::Vec3;

use super::{Act, Clock, Footing, Intent, Placement, Spot, Step, Style};
use crate::math::curve::{mix, smoothstep, soft_max, soft_min};
use crate::math::{Yaw, rotation, trig};

/// A foot lands turned no more than this from its home: inward the toes would meet.
const MOST_TOE_IN: f32 = 0.12;
const MOST_TOE_OUT: f32 = 0.55;
/// Side-stepping shins slant, so the feet land this much farther apart for each unit of sideways speed.
const SIDE_STEP_GAP: f32 = 0.04;
/// Below this speed the ground does not set the pace: a step that is moved is just a step somewhere else.
const LEAST_PACED_SPEED: f32 = 0.3;

/// A run may take stairs in steps this share of `gait.quickest_step`.
const RUNNING_QUICKNESS: f32 = 0.72;
/// How much farther ahead a foot lands for each unit of slope.
const SLOPE_LEAD: f32 = 0.14;
/// How high the feet are drawn up in a jump, and how far apart in a leap.
const TUCK: f32 = 0.2;
const LEAP: f32 = 0.3;

impl Placement<'_> {
    pub fn intent(&self, leg: usize, clock: &Clock, style: &Style, [own, partner]: [Footing; 2]) -> Intent {
        let (standing, shape) = (self.standing(leg), &self.figure.limbs[leg].shape);
        if self.motion.air.airborne {
            return self.flying(leg, standing, self.leads_leap(leg, clock));
        }
        let (lifted_at, seconds) = (clock.lifted_at(leg), clock.seconds(leg));
        let act = match lifted_at {
            Some(lifted_at) => Act::Swing(self.step(leg, lifted_at, clock, style, [own, partner])),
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
        // Short steps have no room for a full roll.
        let pitch = style.pitch(shape, progress) * clock.pace.clamp(0.6, 1.0);
        Intent { act, pitch, spare_pitch, progress, leaving: smoothstep(0.65, 1.0, progress), ..standing }
    }

    fn step(
        &self,
        leg: usize,
        lifted_at: f32,
        clock: &Clock,
        style: &Style,
        [own_footing, partner]: [Footing; 2],
    ) -> Step {
        let (limb, home, gait) = (&self.figure.limbs[leg], &self.stance.homes[leg], &self.tuning.gait);
        let progress = (clock.phase(leg) - lifted_at) / (1.0 - lifted_at);
        let ((others, own), stance) = (clock.remaining(leg), clock.stance_time(leg));
        let (remaining, lead_time) = (others + own, stance * self.stride.lead);
        let (travel, velocity) = self.motion.forecast(remaining);
        let lead = self.motion.forecast(remaining + lead_time).0 - travel;
        // Uphill it is the trailing leg that runs out of reach, and downhill the leading one.
        let slope = own_footing.slope + self.gradient.dot(velocity.normalize_or_zero());
        let uphill = velocity.clamp_length_max(1.0) * SLOPE_LEAD * slope.clamp(-0.6, 0.4);
        let lead = lead.clamp_length_max(gait.longest_step);

        let turn = self.facing.turn_in(remaining);
        let more = (self.facing.lasting_rate * 0.5 * stance * limb.side).clamp(-MOST_TOE_IN, MOST_TOE_OUT) * limb.side;
        let hips_yaw = self.facing.yaw + turn;
        let mut landing = self.home(leg, hips_yaw + more);
        let long = self.figure.trunk.build.is_long();
        if long {
            // The turn carries its foot as far as the travel does, so that too is forecast for mid-stance.
            landing.position = self.home(leg, self.facing.yaw + self.facing.turn_in(remaining + lead_time)).position;
        }
        landing.position += travel + lead + uphill;

        // A walker's other foot is still down at the landing, so the step must neither cross it nor do the splits.
        let hips = Yaw::new(hips_yaw);
        let outward = hips.left() * limb.side;
        let apart = (landing.position - partner.spot.position).dot(outward);
        let running_past =
            self.stride.run * smoothstep(0.55, 0.72, self.stride.forward.abs()) * (1.0 - self.motion.erratic);
        let nearest = 2.0 * home.least_track - 0.005
            + SIDE_STEP_GAP * self.velocity(leg).dot(self.facing.turn.left()).abs().min(1.5);
        let uncrossed = mix(soft_max(apart, nearest, 0.005), apart, running_past);
        let allowed = soft_min(uncrossed, self.manner().widest.max(2.5 * home.standing.x.abs()), 0.1);
        landing.position += outward * (allowed - apart);

        let paced = !long && velocity.length() > LEAST_PACED_SPEED;
        Step {
            progress,
            seconds: clock.seconds(leg),
            remaining,
            landing,
            landing_hip: travel + self.hip(leg, hips),
            landing_pitch: style.pitch(&limb.shape, 2.0) * clock.pace.clamp(0.6, 1.0),
            leeway: if paced { velocity * own + lead } else { Vec3::ZERO },
            paces: clock.paces(leg, self.stride),
            shortest: velocity.length() * gait.quickest_step * mix(1.0, RUNNING_QUICKNESS, self.stride.run),
            most_rise: self.manner().most_rise * limb.length,
            lift: style.lift(&limb.shape, remaining / (1.0 - progress).max(0.01)),
            flourish: style.kick(&limb.shape, progress),
            claws: style.claws(&limb.shape),
        }
    }

    /// A long body leaps with its forefeet ahead, and any other with the foot that it lifted last.
    fn leads_leap(&self, leg: usize, clock: &Clock) -> bool {
        if self.figure.trunk.build.is_long() { 2 * leg < self.figure.limbs.len() } else { clock.last_lifted == leg }
    }

    /// The legs stay stretched after a push-off, are drawn up near the top, and reach for the ground as it comes near.
    fn flying(&self, leg: usize, standing: Intent, leads: bool) -> Intent {
        let (motion, climb) = (self.motion, self.motion.raw_velocity.y);
        let room = smoothstep(0.0, 0.45, motion.air.clearance + climb.min(0.0) * 0.09)
            * smoothstep(-9.0, -2.0, climb).max(0.3)
            * smoothstep(3.6, 1.6, climb).max(0.15);
        let leap = smoothstep(0.3, 3.0, self.stride.speed);
        let along = motion.velocity.normalize_or_zero() * LEAP * leap;
        let (reach, tuck, pitch) = if leads {
            (along + self.facing.turn.ahead() * 0.05 * room, TUCK * room, mix(-0.15 - 0.2 * room, 0.1, leap))
        } else {
            (along * -1.3, TUCK * (0.7 * room + leap * 0.8), -0.2 - 0.3 * room - 0.6 * leap)
        };
        let spot =
            Spot { position: standing.home.position + (reach + Vec3::Y * tuck) * self.manner().leap, ..standing.home };
        Intent { act: Act::Fly(spot), pitch: pitch * self.figure.limbs[leg].shape.rocker.heel_scale(), ..standing }
    }
}
