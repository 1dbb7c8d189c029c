//! Where a swinging foot should land: within its reach, and clear of the other feet and of any wall.

use glam::Vec3;

use super::{Clock, Footing, Placement, Spot, Walker};
use crate::math::Yaw;
use crate::math::curve::{Ramp, mix, smoothstep, soft_cap, soft_max, soft_min};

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

/// Over these speeds a foot comes to land no farther than this outside its track. That sets in over this distance.
const PASSING: Ramp = Ramp { from: 0.8, to: 1.4 };
const MAX_WIDENING: f32 = 0.13;
const WIDENING_ROUNDING: f32 = 0.04;

/// How much farther ahead a foot lands for each unit of slope, between these slopes.
const SLOPE_LEAD: f32 = 0.14;
const LEADING_SLOPES: (f32, f32) = (-0.6, 0.4);
/// A foot is set down against a push by this much for each unit of it, up to a limit, over these times before it lands.
const BRACING: f32 = 0.008;
const MAX_BRACING: f32 = 0.16;
const BRACING_SOON: Ramp = Ramp { from: 0.3, to: 0.05 };
/// Over these speeds the root has stopped. A body that it has thrown comes back to it within this long.
const STOPPED: Ramp = Ramp { from: 0.5, to: 0.1 };
const COMING_TO_REST: f32 = 1.0;
/// Another foot is in the way if it lifts within these times of the landing, or later.
const PARTNER_STAYS: Ramp = Ramp { from: -0.06, to: 0.03 };
const AHEAD_STAYS: Ramp = Ramp { from: -0.06, to: -0.01 };
/// It is slow to get going, so it is in the way for longer of a landing that is this nearly beside it.
const PARTNER_LINGERS: Ramp = Ramp { from: -0.16, to: -0.08 };
const BESIDE: Ramp = Ramp { from: 0.3, to: 0.15 };
/// The hips may wait for the feet, so any more of a turn than this may not have come about by the landing.
const MAX_SURE_TURN: f32 = 1.0;
/// The room that is left to a foot ahead or to a wall, and the most that a landing is drawn back for that foot.
const GAP: f32 = 0.04;
const MAX_DRAWING_BACK: f32 = 0.2;

/// The body as it is expected to be when a foot lands.
#[derive(Clone, Copy)]
pub(super) struct Touchdown {
    /// Seconds until then, and for which the foot will stand.
    pub remaining: f32,
    stance_time: f32,
    pub travel: Vec3,
    pub velocity: Vec3,
    /// How far the hips will have turned, and the way that they will face.
    pub turn: f32,
    pub hips: Yaw,
    /// How far ahead of its home the foot should be.
    pub lead: Vec3,
}

impl Touchdown {
    pub fn forecast(placement: &Placement<'_>, remaining: f32, stance_time: f32) -> Self {
        let Walker { motion, tuning, .. } = *placement.walker;
        let ((travel, velocity), turn) = (motion.forecast(remaining), placement.facing.turn_in(remaining));
        let resting = STOPPED.at(motion.root_speed()) * motion.unsteadiness();
        let lead =
            motion.forecast(remaining + mix(stance_time * placement.stride.lead, COMING_TO_REST, resting)).0 - travel;
        // Against the push is ahead to brake, behind to drive off, and outside a cut.
        let brace =
            (motion.push() * -BRACING).clamp_length_max(MAX_BRACING) * motion.agitation * BRACING_SOON.at(remaining);
        let lead = (lead + brace).clamp_length_max(tuning.gait.longest_step);
        Self { remaining, stance_time, travel, velocity, turn, hips: Yaw::new(placement.facing.yaw + turn), lead }
    }
}

impl Placement<'_> {
    /// `partner` is the other foot of its pair, and `ahead` the one in front of it on a long body.
    pub(super) fn landing(
        &self,
        leg: usize,
        touchdown: &Touchdown,
        clock: &Clock,
        partner: &Footing,
        ahead: &Footing,
    ) -> Spot {
        let (Walker { motion, figure, .. }, mut landing) = (*self.walker, self.in_reach(leg, touchdown));
        let shape = &figure.limbs[leg].shape;
        let stays = |other: usize, ramp: Ramp| {
            if clock.is_planted(other) { ramp.at(clock.until_lift(other) - touchdown.remaining) } else { 0.0 }
        };
        let beside = BESIDE.at((landing.position - partner.spot.position).dot(touchdown.hips.ahead()).abs());
        let in_the_way = stays(leg ^ 1, PARTNER_STAYS).max(beside * stays(leg ^ 1, PARTNER_LINGERS));
        if touchdown.turn.abs() > MAX_SURE_TURN {
            let hips = Yaw::new(self.facing.yaw + MAX_SURE_TURN.copysign(touchdown.turn));
            landing.position +=
                self.uncrossed(leg, &Touchdown { hips, ..*touchdown }, landing.position, partner, in_the_way) * beside;
        }
        landing.position += self.uncrossed(leg, touchdown, landing.position, partner, in_the_way);
        if !self.walker.is_long() {
            landing.position += self.narrowed(leg, touchdown, landing.position);
        }
        if leg >= 2 {
            let (between, room) =
                (touchdown.hips.inverse() * (landing.position - ahead.spot.position), 2.0 * shape.half_size() + GAP);
            let in_the_way = smoothstep(room.x + GAP, room.x, between.x.abs()) * stays(leg - 2, AHEAD_STAYS);
            landing.position -= touchdown.hips.ahead() * (between.z + room.y).clamp(0.0, MAX_DRAWING_BACK) * in_the_way;
        }
        landing.position += landing.off_wall(motion.frame.wall(), shape, GAP);
        landing
    }

    /// As far ahead of its home as the stride would have it, and the leg can reach.
    fn in_reach(
        &self,
        leg: usize,
        &Touchdown { remaining, stance_time, travel, velocity, turn, lead, hips }: &Touchdown,
    ) -> Spot {
        let limb = &self.walker.figure.limbs[leg];
        let most_out = (MOST_TOE_OUT - self.walker.posed_toe_out(leg) * limb.side).clamp(0.0, MOST_TOE_OUT);
        let more = (self.facing.lasting_rate * 0.5 * stance_time * limb.side).clamp(-MOST_TOE_IN, most_out) * limb.side;
        let mut landing = self.home(leg, self.facing.yaw + turn + more, self.place(leg, hips.inverse() * velocity));
        if self.walker.is_long() {
            // The turn carries its foot as far as the travel does, so that too is forecast for mid-stance.
            let turn = self.facing.turn_in(remaining + stance_time * self.stride.lead);
            landing.position = self.home(leg, self.facing.yaw + turn, self.own_place(leg)).position;
        }
        // Uphill it is the trailing leg that runs out of reach, and downhill the leading one.
        let slope = self.walker.plane.ground.gradient.dot(velocity.normalize_or_zero());
        let out = lead + velocity.clamp_length_max(1.0) * SLOPE_LEAD * slope.clamp(LEADING_SLOPES.0, LEADING_SLOPES.1);
        landing.position += travel + out * self.reach(leg).landing_share(&limb.shape, landing.position, out);
        landing
    }

    /// The move that keeps a `landing` near the line of travel. The body would never come over one that is wide of it.
    fn narrowed(&self, leg: usize, touchdown: &Touchdown, landing: Vec3) -> Vec3 {
        let (way, speed) = touchdown.velocity.normalize_and_length();
        let (left, home) = (Vec3::Y.cross(way), &self.walker.stance.homes[leg]);
        let wide = (landing - touchdown.travel - self.centre(touchdown.hips)).dot(left);
        let most = home.track.abs() + 0.5 * self.walker.tuning.gait.extra_width + MAX_WIDENING;
        left * (soft_cap(wide, most, WIDENING_ROUNDING) - wide) * PASSING.at(speed)
    }

    /// The move that keeps a `landing` from crossing its `partner`, or from the splits, as far as that `stays` down.
    fn uncrossed(&self, leg: usize, touchdown: &Touchdown, landing: Vec3, partner: &Footing, stays: f32) -> Vec3 {
        let Walker { motion, figure, stance, .. } = *self.walker;
        let (home, outward) = (&stance.homes[leg], touchdown.hips.left() * figure.limbs[leg].side);
        let apart = (landing - partner.spot.position).dot(outward);
        let sideways = self.velocity(leg).dot(touchdown.hips.left()).abs().min(FASTEST_SIDE_STEP);
        let nearest = 2.0 * home.least_track - CROSSING + SIDE_STEP_GAP * sideways;
        let widest = self.walker.manner().widest.max(WIDEST * home.standing.x.abs());
        let allowed = soft_min(soft_max(apart, nearest, CROSSING), widest, WIDEST_ROUNDING);
        // A runner's other foot will be gone by then, and it need only keep to its own side.
        let alone = (1.0 - stays) * self.stride.run.max(motion.unsteadiness());
        let crossed = 0.5 * home.least_track - (landing - touchdown.travel - self.centre(touchdown.hips)).dot(outward);
        outward * mix(allowed - apart, crossed.max(0.0), alone)
    }
}
