//! Where a rolled foot puts its ankle, and which way its knee points.

use glam::{Vec3, Vec3A};

use super::foot::Foot;
use super::foothold::{Foothold, Overhangs, lying};
use crate::gait::Posed;
use crate::math::curve::{Ramp, mix, smoothstep, soft_max};
use crate::math::{Yaw, level, rise, rotation};
use crate::motion::Motion;
use crate::rig::{FootTarget, Limb, PIVOT_ROUNDING, Start, Tilt};

/// The share of an animation's lift that is added to a path over broken ground, which is high already.
const KEPT_LIFT: f32 = 0.35;
/// The share of the way from the hips' facing to the foot's that the knee points; less inward, where knees knock.
/// The one becomes the other over this angle.
const KNEE_FOLLOWS_FOOT: f32 = 0.7;
const KNEE_FOLLOWS_INWARD: f32 = 0.12;
const KNEE_ROUNDING: f32 = 0.1;
/// Over these shares of a swing a foot lets go of the edge that it left, and takes to the one that it will land on.
const LETTING_GO: (f32, f32) = (0.35, 0.0);
const TAKING_HOLD: (f32, f32) = (0.75, 1.0);

/// However far its pose has turned it, a foot may be twisted this much farther.
const MIN_TWIST: f32 = 0.08;
/// The shares of its twist that a foot does without: under a body that is unsteady or goes at these speeds, and under
/// an unsteady one for each unit of the sine of the slope, up to a limit.
const MOVING_TWIST_LOSS: f32 = 0.2;
const MOVING: Ramp = Ramp { from: 0.9, to: 1.6 };
const SLOPE_TWIST_LOSS: f32 = 0.9;
const MAX_SLOPE_TWIST_LOSS: f32 = 0.54;
/// Over these pitches a foot comes to keep only this share of it, or this under a calm body.
const ON_TOES: Ramp = Ramp { from: 0.0, to: -0.5 };
const TIPTOE_TWIST: f32 = 0.4;
const CALM_TIPTOE_TWIST: f32 = 0.68;
/// Nothing holds a foot in mid-swing, so it does without this share of its twist.
const SWINGING_TWIST_LOSS: f32 = 0.35;
/// The change of pivot is rounded as for a sole at least this long.
const SHORTEST_SOLE: f32 = 0.25;

/// The least and the most that a foot may be turned. One that its pose has turned already can go less far that way.
pub(super) fn twist_range(posed: Option<&Posed>, most: f32) -> [f32; 2] {
    let own = posed.map_or(0.0, |posed| posed.toe_out);
    [-1.0, 1.0].map(|way| way * (most - own * way).clamp(MIN_TWIST.min(most), most))
}

/// A foot under a moving body pivots sooner, and the more so when thrown about on a slope, which has bent its ankle
/// already. So it does with a `pitch` that has raised its heel.
#[inline]
pub(super) fn twist_share(motion: &Motion, normal: Vec3, pitch: f32) -> f32 {
    let (moving, on_toes) = (MOVING.at(motion.speed()), ON_TOES.at(pitch));
    let (mut flat, mut tiptoe) = (1.0 - MOVING_TWIST_LOSS * moving, CALM_TIPTOE_TWIST);
    if motion.agitation > 0.0 {
        let (unsteadiness, on_slope) =
            (motion.unsteadiness(), (SLOPE_TWIST_LOSS * level(normal).length()).min(MAX_SLOPE_TWIST_LOSS));
        flat = 1.0 - MOVING_TWIST_LOSS * unsteadiness.max(moving) - on_slope * unsteadiness;
        tiptoe = mix(CALM_TIPTOE_TWIST, TIPTOE_TWIST, unsteadiness);
    }
    flat.min(mix(1.0, tiptoe, on_toes))
}

impl Foothold {
    /// Where the ankle of a foot on it would be at `pitch`.
    pub(super) fn ankle(&self, limb: &Limb, pitch: f32) -> Vec3 {
        let (rocker, heading) = (&limb.shape.rocker, rotation::heading(self.spot.yaw));
        let [mut up, mut ahead] = rocker.bearing(pitch).to_array();
        if self.overhangs.any() {
            let settled = self.overhangs.settle(rocker, pitch, pitch, rocker.toe_bend(pitch));
            (up, ahead) = (up + settled.y, ahead + settled.z);
        }
        if self.normal == Vec3::Y {
            return self.spot.position + (heading * ahead).with_y(up);
        }
        self.spot.position + self.normal * up + heading.with_y(rise(self.normal, heading)).normalize() * ahead
    }
}

impl Foot {
    /// `weight` is how much of the ground's height and slope it takes.
    pub(super) fn find_target(&self, limb: &Limb, hips_yaw: f32, twist: f32, weight: f32) -> FootTarget {
        let roll = &self.roll;
        let (mut ankle, tilt) =
            self.posed.as_ref().map_or_else(|| self.rolled(limb), |posed| self.rolled_further(limb, posed));
        if self.left_overhangs.any() || self.hold.overhangs.any() {
            ankle += self.over_edges(limb, &tilt) * weight;
        }
        let normal = self.base.normal.value;
        let tilted = || Vec3::Y.lerp(normal, weight * (1.0 - self.kicking())).normalize_or(Vec3::Y);
        let normal = if normal == Vec3::Y { normal } else { tilted() };
        let flat = lying(normal, hips_yaw + twist);
        let (aside, mut lifted) = (self.outward * self.aside + self.gathering, self.hop.value);
        let mut base = Vec3A::from(self.base.position() + level(aside));
        if self.base.normal.value != Vec3::Y {
            base.y += rise(self.base.normal.value, aside).max(0.0);
            lifted += rise(self.base.normal.value, roll.flourish) * weight * f32::from(self.posed.is_some());
        }
        lifted += self.posed.as_ref().map_or(0.0, |posed| posed.lift * self.kept_lift() + self.follow.carried);
        let offset = rotation::turned(flat, ankle.into()) + Vec3A::from(roll.flourish + Vec3::Y * lifted);
        FootTarget {
            ankle: (base * Vec3A::new(1.0, weight, 1.0) + offset).into(),
            sole: flat * tilt.rotation(),
            normal,
            start: self
                .posed
                .map_or(Start::Rest, |posed| if posed.ankle.is_some() { Start::Followed } else { Start::Borrowed }),
            toe_bend: tilt.toe_bend,
            knee_axis: Yaw::new(hips_yaw + self.knee_turn(limb, self.twist - twist)) * limb.axis_in_sole,
            is_hinged: false,
            reserve: 0.0,
        }
    }

    /// How far its ankle moves as it tips over the edge that it left, or the one that it lands on.
    fn over_edges(&self, limb: &Limb, tilt: &Tilt) -> Vec3 {
        let (progress, toes_up) = (self.roll.progress.unwrap_or(1.0), tilt.pitch.max(0.0));
        let settle = |overhangs: &Overhangs| {
            overhangs.settle(&limb.shape.rocker, toes_up, tilt.pitch - toes_up, tilt.toe_bend.max(0.0))
        };
        // An animation may touch down in the middle of what was taken for its swing.
        let arrived = 1.0 - self.roll.freedom * f32::from(self.is_tracked());
        settle(&self.left_overhangs) * smoothstep(LETTING_GO.0, LETTING_GO.1, progress)
            + settle(&self.hold.overhangs) * (smoothstep(TAKING_HOLD.0, TAKING_HOLD.1, progress) * arrived)
    }

    /// The share of its twist that it keeps off the ground.
    pub(super) fn swinging_twist(&self) -> f32 {
        1.0 - SWINGING_TWIST_LOSS * self.roll.freedom
    }

    /// How far it is turned from `yaw`, as far as its leg lets it be.
    #[inline(always)]
    pub(super) fn twist_from(&self, yaw: f32, most: f32) -> f32 {
        let [least, most] = twist_range(self.posed.as_ref(), most);
        rotation::wrapped(self.base.yaw.value - yaw).clamp(least, most)
    }

    /// A knee follows its foot, less what the hips have `turned`, and turns out to pass the other.
    pub(super) fn knee_turn(&self, limb: &Limb, turned: f32) -> f32 {
        let toe_out = (self.twist - turned) * limb.side;
        let rounding = KNEE_ROUNDING * f32::from(self.posed.is_none());
        (soft_max(toe_out * KNEE_FOLLOWS_FOOT, toe_out * KNEE_FOLLOWS_INWARD, rounding) + self.crowding) * limb.side
    }

    /// How far its animation lifts it.
    pub(super) fn posed_lift(&self) -> f32 {
        self.posed.map_or(0.0, |posed| posed.lift * self.kept_lift())
    }

    fn kept_lift(&self) -> f32 {
        mix(KEPT_LIFT, 1.0, self.evenness.value)
    }

    /// The ankle of a foot with no animation, from its base, and its tilt.
    fn rolled(&self, limb: &Limb) -> (Vec3, Tilt) {
        let (rocker, roll) = (&limb.shape.rocker, &self.roll);
        let pitch = roll.pitch.value * f32::from(limb.has_foot());
        let rounding = PIVOT_ROUNDING * roll.freedom / (rocker.tip - rocker.heel).max(SHORTEST_SOLE);
        let toes_up = soft_max(pitch, 0.0, rounding);
        let toe_bend = rocker.toe_bend(pitch - toes_up) * (1.0 - roll.slack);
        let ankle = match toes_up {
            0.0 => rocker.ankle(pitch, toe_bend),
            _ if toes_up == pitch => rocker.ankle(pitch, 0.0),
            _ => rocker.ankle(toes_up, 0.0) + rocker.ankle(pitch - toes_up, toe_bend) - rocker.flat,
        };
        (ankle, Tilt { pitch, bank: 0.0, toe_bend: toe_bend.min(-pitch.min(0.0)) })
    }

    /// The same for an animated foot, to which the roll is added.
    fn rolled_further(&self, limb: &Limb, posed: &Posed) -> (Vec3, Tilt) {
        let (rocker, own) = (&limb.shape.rocker, posed.tilt);
        let pitch =
            if limb.has_foot() { self.tipping.limit(limb, own.pitch + self.roll.pitch.value) } else { own.pitch };
        let bend = (rocker.toe_bend(pitch) - rocker.toe_bend(own.pitch)) * (1.0 - self.roll.slack);
        let tilt = Tilt { pitch, bank: own.bank, toe_bend: (own.toe_bend + bend).max(own.toe_bend.min(0.0)) };
        // The animation's lift has the corner of its own change of pivot in it, and any other must be rounded.
        let corner = |pitch: f32| limb.shape.corner(pitch, self.roll.freedom);
        let own_corner = if posed.ankle.is_some() { corner(own.pitch) } else { 0.0 };
        let rounded = (corner(pitch) - own_corner * self.kept_lift()).max(-posed.lift * self.kept_lift());
        (limb.shape.rolled(&tilt) + Vec3::Y * rounded, tilt)
    }
}
