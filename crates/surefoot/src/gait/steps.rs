//! What each foot should do, and where it should land.

use glam::Vec3;

use super::{Act, Clock, Footing, Intent, Placement, Step, Style, Walker};
use crate::math::curve::{mix, smoothstep, soft_max, soft_min};
use crate::math::{Yaw, rotation, trig};

/// A foot lands turned no more than this from its home: inward the toes would meet.
const MOST_TOE_IN: f32 = 0.12;
const MOST_TOE_OUT: f32 = 0.55;
/// A pair of feet may land this much nearer together than their least track, and the limit sets in over as much again.
const CROSSING: f32 = 0.005;
/// Side-stepping shins slant, so the feet land this much farther apart for each unit of sideways speed, up to this
/// speed.
const SIDE_STEP_GAP: f32 = 0.04;
const FASTEST_SIDE_STEP: f32 = 1.5;

/// A body with a wide stance may land its feet this many half-widths apart, and the limit sets in over this distance.
const WIDEST: f32 = 2.5;
const WIDEST_ROUNDING: f32 = 0.1;

/// Below this speed the ground does not set the pace: a step that is moved is just a step somewhere else.
const LEAST_PACED_SPEED: f32 = 0.3;
/// A run may take stairs in steps this share of `gait.quickest_step`.
const RUNNING_QUICKNESS: f32 = 0.72;
/// How much farther ahead a foot lands for each unit of slope, between these slopes.
const SLOPE_LEAD: f32 = 0.14;
const LEADING_SLOPES: (f32, f32) = (-0.6, 0.4);
/// Short steps have no room for a full roll, but keep this share of it.
const LEAST_ROLL: f32 = 0.6;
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
        let Walker { motion, figure, stance, tuning, .. } = self.walker;
        let (limb, home, gait) = (&figure.limbs[leg], &stance.homes[leg], &tuning.gait);
        let progress = (clock.phase(leg) - lifted_at) / (1.0 - lifted_at);
        let ((others, own), stance_time) = (clock.remaining(leg), clock.stance_time(leg));
        let (remaining, lead_time) = (others + own, stance_time * self.stride.lead);
        let (travel, velocity) = motion.forecast(remaining);
        let resting = smoothstep(0.5, 0.1, motion.root_speed());
        let lead =
            motion.forecast(remaining + mix(lead_time, 1.0, resting * motion.erratic.min(0.1) * 10.0)).0 - travel;
        // Uphill it is the trailing leg that runs out of reach, and downhill the leading one.
        let slope = self.walker.plane.ground.gradient.dot(velocity.normalize_or_zero());
        let uphill = velocity.clamp_length_max(1.0) * SLOPE_LEAD * slope.clamp(LEADING_SLOPES.0, LEADING_SLOPES.1);
        // A foot is set down against the push: ahead to brake, behind to drive off, and outside a cut.
        let brace = (motion.push() * -0.008).clamp_length_max(0.16) * motion.erratic * smoothstep(0.3, 0.05, remaining);
        let lead = (lead + brace).clamp_length_max(gait.longest_step);

        let turn = self.facing.turn_in(remaining);
        let more = (self.facing.lasting_rate * 0.5 * stance_time * limb.side)
            .clamp(-MOST_TOE_IN, (MOST_TOE_OUT - self.walker.posed_toe_out(leg) * limb.side).clamp(0.0, MOST_TOE_OUT))
            * limb.side;
        let hips_yaw = self.facing.yaw + turn;
        let mut landing = self.home(leg, hips_yaw + more);
        let long = self.walker.is_long();
        if long {
            // The turn carries its foot as far as the travel does, so that too is forecast for mid-stance.
            landing.position = self.home(leg, self.facing.yaw + self.facing.turn_in(remaining + lead_time)).position;
        }
        let share = self.reach(leg).landing_share(&limb.shape, landing.position, lead + uphill);
        landing.position += travel + (lead + uphill) * share;

        // A walker's other foot is still down at the landing, so the step must neither cross it nor do the splits.
        let hips = Yaw::new(hips_yaw);
        let outward = hips.left() * limb.side;
        let apart = (landing.position - partner.spot.position).dot(outward);

        let nearest = 2.0 * home.least_track - CROSSING
            + SIDE_STEP_GAP * self.velocity(leg).dot(self.facing.turn.left()).abs().min(FASTEST_SIDE_STEP);
        let uncrossed = soft_max(apart, nearest, CROSSING);
        let allowed =
            soft_min(uncrossed, self.walker.manner().widest.max(WIDEST * home.standing.x.abs()), WIDEST_ROUNDING);
        // A runner's other foot will be gone by then, and it need only keep to its own side.
        let alone = if clock.is_planted(leg ^ 1) {
            smoothstep(0.03, -0.06, clock.until_lift(leg ^ 1) - remaining)
        } else {
            1.0
        } * self.stride.run.max(smoothstep(0.0, 0.3, motion.erratic));
        let crossed = 0.5 * home.least_track - (landing.position - travel - self.centre(hips)).dot(outward);
        landing.position += outward * mix(allowed - apart, crossed.max(0.0), alone);

        if leg >= 2 && clock.is_planted(leg - 2) {
            // It stops short of the foot ahead, if that will still be there.
            let (between, room) =
                (hips.inverse() * (landing.position - ahead.spot.position), 2.0 * limb.shape.half_size() + 0.04);
            let in_the_way = smoothstep(room.x + 0.04, room.x, between.x.abs())
                * smoothstep(-0.06, -0.01, clock.until_lift(leg - 2) - remaining);
            landing.position -= hips.ahead() * (between.z + room.y).clamp(0.0, 0.2) * in_the_way;
        }
        if let Some(wall) = motion.wall() {
            let turn = Yaw::new(landing.yaw);
            landing.position += wall.push(
                landing.position + turn * limb.shape.centre(),
                limb.shape.reach_along(turn.inverse() * wall.normal) + 0.04,
            );
        }
        let paced = !long && velocity.length() > LEAST_PACED_SPEED;
        Step {
            progress,
            seconds: clock.seconds(leg),
            remaining,
            landing,
            body: super::BodyFrame {
                yaw: self.facing.yaw,
                yaw_rate: self.facing.rate(),
                velocity: motion.body_velocity(),
            },
            travel,
            turn,
            velocity,
            landing_hip: travel + self.hip(leg, hips),
            landing_pitch: style.pitch(&limb.shape, 2.0) * share_of_roll(clock),
            leeway: if paced { velocity * own + lead } else { Vec3::ZERO },
            paces: clock.paces(leg, self.stride),
            shortest: velocity.length() * gait.quickest_step * mix(1.0, RUNNING_QUICKNESS, self.stride.run),
            most_rise: self.walker.manner().most_rise * limb.length,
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
