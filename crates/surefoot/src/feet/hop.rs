//! A sudden move takes a swinging foot off the line that was surveyed for it. Until the body is steady again, the foot
//! feels the ground just ahead of itself, and hops over whatever it finds.

use glam::Vec3;

use super::foot::{Foot, Situation, State};
use super::foothold::Foothold;
use crate::gait::{Act, Spot};
use crate::math::curve::smoothstep;
use crate::math::{Spring, Sprung, level};

/// The ground is felt where the foot will be this much later.
const LOOK_AHEAD: f32 = 0.05;
const RISING: Spring = Spring::critical(14.0);
const FALLING: Spring = Spring::critical(6.0);
/// A hop is this much higher than what it clears, since its spring only nears its target.
const MARGIN: f32 = 1.25;
/// It keeps this clear in mid-swing, and is no higher than this.
const CLEARANCE: f32 = 0.025;
const MAX_HEIGHT: f32 = 0.3;
/// The share of the foot's own climb that is counted on to go on.
const TRUSTED_CLIMB: f32 = 0.7;
/// A body that turns slower than this, and is less agitated than this, keeps to its plan.
const MAX_CALM_TURN: f32 = 2.0;
const MIN_AGITATION: f32 = 0.05;

impl Foot {
    pub(super) fn hop_over(&mut self, situation: &Situation<'_>) {
        let (State::Swinging, Act::Swing(step), swing) = (self.state, &situation.intent.act, &self.swing) else {
            self.hop = Sprung::default();
            return;
        };
        let mut needed = 0.0;
        let is_whirled = step.body.yaw_rate.abs() > MAX_CALM_TURN;
        if situation.motion.agitation > MIN_AGITATION || swing.is_diverted || is_whirled {
            let corners = |place: Vec3, aside: f32| {
                let aside = self.outward * aside + self.gathering + level(self.roll.flourish);
                let spot = Spot {
                    position: (place + aside).with_y(self.base.height.value),
                    yaw: situation.hips_yaw + self.twist,
                };
                Foothold { spot, normal: self.base.normal.value, ..self.hold }.corners(&situation.limb.shape)
            };
            let (now, soon) = (
                corners(self.base.place.value, self.aside),
                corners(swing.path.soon(step, LOOK_AHEAD), self.aside_soon),
            );
            let climb = self.base.height.velocity * LOOK_AHEAD.min(step.remaining) * TRUSTED_CLIMB;
            for (corners, climb) in [(now, 0.0), (soon, climb)] {
                let grounds = situation.sensor.ground_at_all(corners, corners.len());
                let over = corners.iter().zip(grounds).filter_map(|(corner, ground)| Some(ground?.point.y - corner.y));
                needed = over
                    .map(|over| over + CLEARANCE * self.roll.freedom - climb - self.roll.flourish.y)
                    .fold(needed, f32::max);
            }
        }
        if needed > 0.0 || self.hop != Sprung::default() {
            let target = (MARGIN * needed).min(MAX_HEIGHT) * smoothstep(0.0, LOOK_AHEAD, step.remaining);
            self.hop.follow(&if target > self.hop.value { RISING } else { FALLING }.over(situation.dt), target);
            if step.remaining < LOOK_AHEAD {
                self.hop.value *= (step.remaining / (step.remaining + situation.dt)).sqrt();
            }
        }
    }
}
