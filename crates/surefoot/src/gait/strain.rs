//! How badly a planted foot wants to step.

use glam::Vec3;

use super::facing::EASY_TWIST;
use super::{Footing, Placement, Walker};
use crate::math::{Yaw, level, rotation};
use crate::settings::GaitStyle;

/// A standing foot is judged against where its home will be this much later, so that a walk starts promptly. A turn
/// is looked ahead for only this share of that.
const ANTICIPATION: f32 = 0.35;
const TURN_ANTICIPATION: f32 = 0.3;
/// In choosing the foot that starts, each radian a second of turning counts as this many of `gait.step_distance`.
const TURN_EAGERNESS: f32 = 3.0;
/// Each unit by which one of two feet is behind its hip counts for this much.
const TRAILING_EAGERNESS: f32 = 4.0;
/// A planted foot may trail this much farther than it does in a steady stride before the step is hurried, and this
/// far in any case.
const SPARE_TRAIL: f32 = 0.07;
const LEAST_TRAIL: f32 = 0.3;

/// A foot may stand this far outside its range before the step is hurried.
const SPARE_RANGE: f32 = 0.03;

impl Placement<'_> {
    /// How far a foot is from its home, where 1 is far enough to step.
    pub fn strain(&self, leg: usize, footing: &Footing, partner: &Footing) -> f32 {
        let Walker { motion, figure, stance, tuning, .. } = *self.walker;
        let home = self.still_home(
            leg,
            self.facing.goal + self.facing.owed + motion.yaw_rate.value * TURN_ANTICIPATION * ANTICIPATION,
        );
        // The ground may have pushed the other foot into this one's home.
        let (outward, own) = (Yaw::new(self.facing.goal).left() * figure.limbs[leg].side, &stance.homes[leg]);
        let crowded = (partner.spot.position - partner.asked).dot(outward)
            - 2.0 * (own.standing.x.abs() - own.least_track).max(0.0);

        let ahead = if tuning.gait.style == GaitStyle::Rhythmic {
            motion.velocity.clamp_length_max(motion.root_speed()) * ANTICIPATION
        } else {
            Vec3::ZERO
        };
        let away = level(footing.asked - home.position) - motion.frame.lag().linear - ahead;
        // Being pushed aside by it is no reason to step.
        let away = away - outward * away.dot(outward).clamp(0.0, (2.0 * crowded).max(0.0));
        let turned = rotation::wrapped(footing.spot.yaw - home.yaw).abs();
        (away.length() / tuning.gait.step_distance)
            .max(turned / tuning.gait.step_angle)
            .max(2.0 * f32::from(footing.is_left_below))
    }

    /// Other things being equal, the foot that trails goes first, or the one on the side of the travel or the turn.
    pub fn eagerness(&self, leg: usize, footing: &Footing) -> f32 {
        let Walker { motion, figure, tuning, .. } = *self.walker;
        let to_home = self.still_home(leg, self.facing.yaw).position + motion.velocity * ANTICIPATION - footing.asked;
        let sideways = (self.facing.turn.inverse() * to_home).x / tuning.gait.step_distance;
        let toward = (sideways + motion.yaw_rate.value * TURN_EAGERNESS).clamp(-1.0, 1.0);
        let ahead = self.facing.turn.ahead();
        let way = (motion.velocity.dot(ahead) * ANTICIPATION / tuning.gait.step_distance).clamp(-1.0, 1.0);
        let behind = (self.hip(leg, self.facing.turn) - footing.spot.position).dot(ahead) * way;
        0.5 * toward * figure.limbs[leg].side + TRAILING_EAGERNESS * behind * f32::from(!self.walker.is_long())
    }

    /// Seconds until a planted foot is left too far behind or twisted too far, and until it is out of reach.
    pub fn time_left(&self, leg: usize, place: Vec3, footing: &Footing) -> (f32, f32) {
        let Walker { motion, figure, tuning, .. } = *self.walker;
        let velocity = self.velocity(leg);
        let (home, way) = (self.home(leg, self.facing.yaw, place), velocity.normalize_or_zero());
        let usual = self.stride.contact_length() * (1.0 - self.stride.lead);
        let trail = (usual + SPARE_TRAIL).max(LEAST_TRAIL);
        let mut room = trail + (footing.spot.position - home.position).dot(way);
        if let Some(range) = figure.ranges.legs.get(leg).filter(|_| way != Vec3::ZERO) {
            let centre = self.hip(leg, self.facing.turn) + self.facing.turn * range.centre;
            let (out, radius) = (level(footing.spot.position - centre), range.radius + SPARE_RANGE);
            let across = out.reject_from_normalized(way).length_squared();
            room = room.min(out.dot(way) + (radius * radius - across).max(0.0).sqrt());
        }
        let speed = (motion.forecast(ANTICIPATION).1 + (velocity - motion.velocity)).length().max(1e-3);
        let rate = motion.yaw_rate.value + rotation::wrapped(self.facing.goal - self.facing.yaw) / ANTICIPATION;
        let twist =
            rotation::wrapped(footing.spot.yaw - self.walker.posed_toe_out(leg) - self.facing.yaw) * rate.signum();
        let own = velocity - motion.velocity + motion.frame.velocity();
        let in_reach = self.reach(leg).time_left(&figure.limbs[leg].shape, &footing.spot, own);

        let untwisted = (EASY_TWIST * tuning.feet.release_angle + twist) / rate.abs().max(1e-3);
        ((room / speed).min(untwisted).min(in_reach), in_reach)
    }
}
