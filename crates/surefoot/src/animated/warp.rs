//! Fits an animation's stride to the true speed and the slope, by moving its foot while that is lifted.

use glam::Vec3;

use crate::gait::{Reach, SupportPlane, Track};
use crate::math::curve::{Ramp, smoothstep, soft_max};
use crate::math::{Incline, Spring, Sprung, level};
use crate::rig::Limb;

/// A landing is moved by half of the last stance's slide, if that was longer than this, and by no more than this.
const MIN_SLIDE: f32 = 0.07;
const MAX_LEAD: f32 = 0.25;
/// A foot is that of a stride over these heights. Any higher, it is a kick.
const LOW: Ramp = Ramp { from: 0.55, to: 0.35 };
/// All that the warp depends on is smoothed on this spring, so that the foot can take it at once.
const SPRING: Spring = Spring::critical(2.5);
/// Over these distances ahead of its hip, a foot comes to make for its landing.
const LEADING: Ramp = Ramp { from: -0.4, to: 0.15 };
/// For each unit of slope, a landing uphill is this much farther ahead, and a trailing foot this share nearer.
const UPHILL_LEAD: f32 = 0.12;
const TRAIL_LOSS: f32 = 0.55;
const MAX_SLOPE: f32 = 0.7;
/// A slope under this is rounding.
const LEVEL: f32 = 1e-4;
/// Over these slopes a landing may be drawn in from where its animation has it, to be within reach.
const SLOPING: Ramp = Ramp { from: 0.02, to: 0.15 };
/// That limit sets in over this distance.
const ROUNDING: f32 = 0.08;
/// Reach is judged for hips that may come down this far, and a foot this far out.
const BUDGET: f32 = 0.09;
const MAX_OUT: f32 = 0.72;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StrideWarp {
    /// How far ahead of its animation a foot should land, and the same smoothed.
    wished_lead: f32,
    lead: Sprung<f32>,
    /// The way of the travel, as long as the leg plainly walks or runs.
    way: Sprung<Vec3>,
    gradient: Sprung<Vec3>,
}

impl StrideWarp {
    /// The animation has `slid` its foot this far over a whole stance.
    pub fn learn(&mut self, slid: Vec3) {
        let slid = slid.dot(self.way.value);
        self.wished_lead = (0.5 * slid * smoothstep(MIN_SLIDE, 2.0 * MIN_SLIDE, slid.abs())).clamp(-MAX_LEAD, MAX_LEAD);
    }

    /// The body strides at this `velocity`, which is zero if the animation does not.
    pub fn update(&mut self, dt: f32, velocity: Vec3, gradient: Vec3) {
        self.lead.settle(SPRING, dt, self.wished_lead);
        self.way.settle(SPRING, dt, velocity.normalize_or_zero());
        self.gradient.settle(SPRING, dt, gradient.clamp_length_max(MAX_SLOPE));
    }
    /// The move for an animated `foot` under a `hip`, whose height is that on level ground.
    pub fn at(&self, limb: &Limb, foot: Vec3, hip: Vec3) -> Vec3 {
        let ((way, striding), own, gradient) =
            (self.way.value.normalize_and_length(), level(foot - hip), self.gradient.value);
        // With nothing to add on level ground, the animation's own landing is within reach.
        if striding == 0.0 || (self.lead.value == 0.0 && gradient.length_squared() < LEVEL * LEVEL) {
            return Vec3::ZERO;
        }
        let (ahead, slope) = (own.dot(way), gradient.dot(way));
        let leading = LEADING.at(ahead) * LOW.at(foot.y);
        let added =
            (self.lead.value + UPHILL_LEAD * slope.max(0.0)) * leading - ahead.min(0.0) * TRAIL_LOSS * slope.abs();

        let plane = SupportPlane { ground: Incline { height: 0.0, gradient }, budget: BUDGET };
        let reach = Reach::new(limb, Vec3::Y * hip.y, Vec3::ZERO, MAX_OUT, Vec3::ZERO, &plane);
        let farthest = reach.landing_share(&limb.shape, Vec3::ZERO, way);
        let beyond = |ahead: f32| soft_max(ahead - farthest, 0.0, ROUNDING);
        let excess = beyond(ahead + added) - beyond(ahead) * (1.0 - SLOPING.at(gradient.length()));
        let moved = way * (added - excess.max(0.0) * LOW.at(foot.y)) * striding;
        moved + Track::bound_at(own, own + moved)
    }
}
