//! Where each foot belongs, and where it should land.

use glam::Vec3;

use super::{Act, Clock, Facing, Footing, Intent, Spot, Step, Stride, Style};
use crate::math::curve::{mix, smoothstep, soft_max, soft_min};
use crate::math::{level, rotation};
use crate::motion::Motion;
use crate::rig::{Figure, Stance};
use crate::settings::{GaitStyle, Tuning};

/// A standing foot is judged against where its home will be this much later, so that a walk starts promptly.
const ANTICIPATION: f32 = 0.35;
/// A foot lands turned no more than this from its home: inward the toes would meet.
const MOST_TOE_IN: f32 = 0.12;
const MOST_TOE_OUT: f32 = 0.55;
/// Side-stepping shins slant, so the feet land this much farther apart for each unit of sideways speed.
const SIDE_STEP_GAP: f32 = 0.04;
/// The farthest apart that the feet land, from side to side.
const WIDEST: f32 = 0.72;
/// A planted foot may trail this much farther than it does in a steady stride before the step is hurried.
const SPARE_TRAIL: f32 = 0.07;
/// The share of `feet.release_distance` at which a foot is lifted out of turn.
const STRANDED: f32 = 0.88;
const LEAST_TRAIL: f32 = 0.3;
/// Below this speed the ground does not set the pace: a step that is moved is just a step somewhere else.
const LEAST_PACED_SPEED: f32 = 0.3;

/// A run may take stairs in steps this share of `gait.quickest_step`.
const RUNNING_QUICKNESS: f32 = 0.72;
/// How much farther ahead a foot lands for each unit of slope.
const SLOPE_LEAD: f32 = 0.14;
/// How high the feet are drawn up in a jump, and how far apart in a leap.
const TUCK: f32 = 0.2;
const LEAP: f32 = 0.3;

pub(super) struct Placement<'a> {
    pub motion: &'a Motion,
    pub figure: &'a Figure,
    pub stance: &'a Stance,
    pub tuning: &'a Tuning,
    pub facing: &'a Facing,
    pub stride: &'a Stride,
}

impl Placement<'_> {
    /// The middle of the stance when the root faces `turn` farther round than now.
    pub fn centre(&self, turn: f32) -> Vec3 {
        rotation::yaw(self.motion.yaw + turn) * self.stance.centre
    }

    /// How far a foot is from its home, where 1 is far enough to step.
    pub fn strain(&self, leg: usize, footing: &Footing, partner: &Footing) -> f32 {
        let home = self.home_at(leg, self.facing.goal + self.motion.yaw_rate.value * 0.3 * ANTICIPATION, 0.0);
        // The ground may have pushed the other foot into this one's home.
        let (outward, own) =
            (rotation::yaw(self.facing.goal) * Vec3::X * self.figure.limbs[leg].side, &self.stance.homes[leg]);
        let crowded =
            (partner.spot.position - partner.asked).dot(outward) - 2.0 * (own.standing.x.abs() - own.least_track);
        let ahead = if self.tuning.gait.style == GaitStyle::Rhythmic {
            self.motion.velocity * ANTICIPATION
        } else {
            Vec3::ZERO
        };
        let away = level(footing.asked - home.position) - ahead - outward * crowded.max(0.0);
        let turned = rotation::wrapped(footing.spot.yaw - home.yaw).abs();
        (away.length() / self.tuning.gait.step_distance).max(turned / self.tuning.gait.step_angle)
    }

    /// Other things being equal, the foot on the side of the travel or the turn goes first.
    pub fn eagerness(&self, leg: usize, footing: &Footing) -> f32 {
        let to_home =
            self.home_at(leg, self.facing.yaw, 0.0).position + self.motion.velocity * ANTICIPATION - footing.asked;
        let sideways = (rotation::yaw(-self.facing.yaw) * to_home).x / self.tuning.gait.step_distance;
        let toward = (sideways + self.motion.yaw_rate.value * 3.0).clamp(-1.0, 1.0);
        0.5 * toward * self.figure.limbs[leg].side
    }

    /// Seconds until a planted foot is left too far behind, or twisted too far.
    pub fn time_left(&self, leg: usize, footing: &Footing) -> f32 {
        let home = self.home(leg, self.facing.yaw);
        let usual = self.stride.contact_length() * (1.0 - self.stride.lead);
        let trail = (usual + SPARE_TRAIL).max(LEAST_TRAIL).min((STRANDED - 0.03) * self.tuning.feet.release_distance);
        let ahead = (footing.spot.position - home.position).dot(self.motion.velocity.normalize_or_zero());
        let speed = self.motion.forecast(ANTICIPATION).1.length().max(1e-3);
        let rate = self.motion.yaw_rate.value + rotation::wrapped(self.facing.goal - self.facing.yaw) / ANTICIPATION;
        let twist = rotation::wrapped(footing.spot.yaw - self.facing.yaw) * rate.signum();
        ((trail + ahead) / speed).min((0.8 * self.tuning.feet.release_angle + twist) / rate.abs().max(1e-3))
    }

    /// Whether a planted foot is about to be dragged.
    pub fn is_stranded(&self, leg: usize, footing: &Footing) -> bool {
        let away = level(footing.spot.position - self.home_at(leg, self.facing.yaw, 0.0).position);
        away.length() > STRANDED * self.tuning.feet.release_distance && away.dot(self.motion.raw_velocity) < 0.0
    }

    pub fn standing(&self, leg: usize) -> Intent {
        let hip = self.centre(0.0) + rotation::yaw(self.facing.yaw) * self.stance.homes[leg].hip;
        Intent { home: self.home(leg, self.facing.yaw), hip, ..Intent::default() }
    }

    pub fn intent(&self, leg: usize, clock: &Clock, style: &Style, [own, partner]: [Footing; 2]) -> Intent {
        let (standing, shape) = (self.standing(leg), &self.figure.limbs[leg].shape);
        if self.motion.air.airborne {
            return self.flying(leg, standing, clock.last_lifted % 2 == leg % 2);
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
            (lifted_at.unwrap_or(clock.duty), (clock.phase(leg) + Intent::PITCH_LEAD * clock.rate()).fract());
        let progress = if phase < lift { phase / lift } else { 1.0 + (phase - lift) / (1.0 - lift) };
        let spare_pitch = spare_pitch(progress);
        // Short steps have no room for a full roll.
        let pitch = style.pitch(shape, progress) * clock.pace.clamp(0.6, 1.0);
        Intent { act, pitch, spare_pitch, leaving: smoothstep(0.65, 1.0, progress), ..standing }
    }

    /// Where a foot belongs when the hips face `yaw`.
    fn home(&self, leg: usize, yaw: f32) -> Spot {
        self.home_at(leg, yaw, self.stride.speed)
    }

    fn home_at(&self, leg: usize, yaw: f32, speed: f32) -> Spot {
        let (home, side, stride) = (&self.stance.homes[leg], self.figure.limbs[leg].side, self.stride);
        let x = mix(home.standing.x, home.track, smoothstep(0.2, 0.9, speed));
        // Side-stepping feet open and close, and must not cross when they close.
        let opening = (stride.sideways * speed * stride.cycle).abs() * mix(0.24, 0.13, stride.run);
        let width = (x.abs() + 0.5 * self.tuning.gait.extra_width).max(0.0) + opening.min(0.2);
        Spot {
            position: self.centre(0.0) + rotation::yaw(yaw) * home.standing.with_x(width * side),
            yaw: rotation::wrapped(yaw + home.yaw),
        }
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
        let uphill = velocity.clamp_length_max(1.0) * SLOPE_LEAD * own_footing.slope.clamp(-0.6, 0.4);
        let lead = lead.clamp_length_max(gait.longest_step);

        let turn = self.facing.turn_in(remaining);
        let more = (self.facing.lasting_rate * 0.5 * stance * limb.side).clamp(-MOST_TOE_IN, MOST_TOE_OUT) * limb.side;
        let hips_yaw = self.facing.yaw + turn;
        let mut landing = self.home(leg, hips_yaw + more);
        landing.position += travel + lead + uphill;

        // A walker's other foot is still down at the landing, so the step must neither cross it nor do the splits.
        let outward = rotation::yaw(hips_yaw) * Vec3::X * limb.side;
        let apart = (landing.position - partner.spot.position).dot(outward);
        let running_past =
            self.stride.run * smoothstep(0.55, 0.72, self.stride.forward.abs()) * (1.0 - self.motion.erratic);
        let nearest =
            2.0 * home.least_track - 0.005 + SIDE_STEP_GAP * (self.stride.sideways * self.stride.speed).abs().min(1.5);
        let uncrossed = mix(soft_max(apart, nearest, 0.005), apart, running_past);
        let allowed = soft_min(uncrossed, WIDEST.max(2.5 * home.standing.x.abs()), 0.1);
        landing.position += outward * (allowed - apart);

        let paced = self.figure.limbs.len() == 2 && velocity.length() > LEAST_PACED_SPEED;
        Step {
            progress,
            seconds: clock.seconds(leg),
            remaining,
            landing,
            landing_hip: travel + self.centre(0.0) + rotation::yaw(hips_yaw) * home.hip,
            landing_pitch: style.pitch(&limb.shape, 2.0) * clock.pace.clamp(0.6, 1.0),
            leeway: if paced { velocity * own + lead } else { Vec3::ZERO },
            paces: clock.paces(leg, self.stride),
            shortest: velocity.length() * gait.quickest_step * mix(1.0, RUNNING_QUICKNESS, self.stride.run),
            lift: style.lift(&limb.shape),
            flourish: style.kick(&limb.shape, progress),
        }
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
            (along + rotation::heading(self.facing.yaw) * 0.05 * room, TUCK * room, mix(-0.15 - 0.2 * room, 0.1, leap))
        } else {
            (along * -1.3, TUCK * (0.7 * room + leap * 0.8), -0.2 - 0.3 * room - 0.6 * leap)
        };
        let spot = Spot { position: standing.home.position + reach + Vec3::Y * tuck, ..standing.home };
        Intent { act: Act::Fly(spot), pitch: pitch * self.figure.limbs[leg].shape.rocker.heel_scale(), ..standing }
    }
}
