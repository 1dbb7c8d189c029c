//! Keeps an animated foot from tipping over its toes into a riser, or up into its own hip.

use std::f32::consts::PI;

use super::foot::{Foot, Situation, State};
use super::roll::KICKING_ROOM;
use crate::math::curve::{Ramp, mix, smoothstep, soft_max};
use crate::math::{Spring, Sprung};
use crate::rig::Limb;

/// Tipped farther than this, a foot leans past its own toes.
pub(super) const STEEPEST: f32 = -0.9;
/// However cramped, it may tip this far.
const LEAST_LIMIT: f32 = 0.38;
/// Both limits set in over this angle.
const ROUNDING: f32 = 0.2;
/// The pitch that a flipping foot tends to, and the rounding of that. A hoof flips so fast that a tight one would jerk
/// its ankle, and on a person's foot a wide one would hold the heel down.
const FLIPPED_FOOT: (f32, f32) = (-1.1, 0.4);
const FLIPPED_HOOF: (f32, f32) = (-1.7, 1.6);
const SPRING: Spring = Spring::critical(5.0);
/// A foot that its animation has lifted over these heights is clear of risers.
const NEAR_EDGES: Ramp = Ramp { from: 0.12, to: 0.04 };
const EVENING: Spring = Spring::critical(4.0);
/// An animation has room for its own lift and pitch, until the ground has raised the foot this much toward the hips.
const RAISED: (f32, f32) = (0.05, 0.5);
/// The room under a hip is turned into a pitch as for a foot at least this long.
const SHORTEST_FOOT: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tipping {
    /// From 0 to 1: how near it is to risers.
    risers: Sprung<f32>,
    /// How far short of half a turn it must stop, to stay under its hip.
    cramp: Sprung<f32>,
    /// Whether its latest stride was over broken ground.
    was_rough: bool,
}

impl Tipping {
    /// The pitch to make for, in place of `pitch`.
    pub fn ease(&self, pitch: f32) -> f32 {
        soft_max(self.near_risers(pitch, (STEEPEST, ROUNDING)), self.cramp.value - PI, ROUNDING)
    }

    /// The pitch to show. A hoof can flip faster than any spring would bring it back.
    pub fn limit(&self, limb: &Limb, pitch: f32) -> f32 {
        self.near_risers(pitch, if limb.is_long() { FLIPPED_HOOF } else { FLIPPED_FOOT })
    }

    #[inline(always)]
    fn near_risers(&self, pitch: f32, (most, rounding): (f32, f32)) -> f32 {
        if self.risers.value == 0.0 { pitch } else { mix(pitch, soft_max(pitch, most, rounding), self.risers.value) }
    }
}

impl Foot {
    pub(super) fn watch_tipping(&mut self, situation: &Situation<'_>, lifts: bool) {
        // A planted foot keeps what it found on its way there.
        if matches!(self.state, State::Swinging | State::Following | State::Flying(_)) {
            self.tipping.was_rough = !self.aim.even && !matches!(self.state, State::Flying(_));
        }
        let evenness = f32::from(self.aim.even || !matches!(self.state, State::Swinging));
        if lifts {
            self.evenness = Sprung::at(evenness);
        }
        self.evenness.settle(EVENING, situation.dt, evenness);
        let (rocker, dt) = (&situation.limb.shape.rocker, situation.dt);
        let room = situation.hips_height.value - self.base.height.value - rocker.ankle_height - KICKING_ROOM;
        let own = if self.is_tracked() { PI * (1.0 - self.raised(situation)) } else { 0.0 };
        self.tipping.cramp.settle(
            SPRING,
            dt,
            PI - (room / rocker.tip.max(SHORTEST_FOOT)).max(own).clamp(LEAST_LIMIT, PI),
        );
        let own_lift = if self.is_tracked() { self.posed_lift() } else { 0.0 };
        self.tipping.risers.settle(SPRING, dt, f32::from(self.tipping.was_rough) * NEAR_EDGES.at(own_lift));
    }

    /// From 0 to 1: how far the ground has raised the foot toward the hips.
    pub(super) fn raised(&self, situation: &Situation<'_>) -> f32 {
        let hips = situation.hips_height.value - situation.level_height.value;
        smoothstep(RAISED.0, RAISED.1, self.base.height.value - hips)
    }
}
