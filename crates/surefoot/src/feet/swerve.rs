//! The two feet of a pair keep clear of each other, and out of the splits. Only a foot in the air gives way.

use glam::Vec3;

use super::Feet;
use super::foot::{Foot, State};
use crate::math::curve::{Ramp, mix, soft_max};
use crate::math::{Ease, Yaw, level};
use crate::rig::Stance;

/// Ankles pass this much farther apart than they may land or do stand, and never nearer than this.
const PASSING_GAP: f32 = 0.005;
const MIN_GAP: f32 = 0.1;
/// An animation's feet may be this near, where it is the correction that has brought them abreast.
const NARROWEST: f32 = 0.08;
/// That holds over these distances between them along the way, and sets in over this distance.
const PASSING: Ramp = Ramp { from: 0.9, to: 0.35 };
const ROUNDING: f32 = 0.04;
/// An unsteady body can sweep one foot at the other faster than it swerves, so it is judged this much later too.
const LOOK_AHEAD: f32 = 0.07;
/// That forecast is made from a slice of at least this long.
const MIN_SLICE: f32 = 1e-3;
/// A foot swerves only as it gains this much freedom, so that it does not slide, and no farther for each unit of it.
const FREED: Ramp = Ramp { from: 0.03, to: 0.7 };
const MAX_SWERVE: f32 = 0.6;
const MAX_FOLLOWED_SWERVE: f32 = 0.25;
/// Nor does it swerve faster than this, or than this out of the way under an unsteady body.
const MAX_SPEED: f32 = 3.2;
const MAX_HASTY_SPEED: f32 = 5.5;
/// Under an unsteady body a foot is snatched up, and is free by this share of its swing, though it may scuff.
const SNATCHED_BY: f32 = 0.16;
/// Over these lacks of room the knees turn out, by up to this angle.
const CROWDED: Ramp = Ramp { from: 0.02, to: 0.2 };
const MAX_KNEE_TURN: f32 = 0.45;
/// An animation may snap, so its knees turn at these rates.
const KNEE_TURNING: Ease = Ease::new(20.0, 10.0);
/// Over these shares of its swing, a foot that is this nearly beside the other takes its landing aside with it.
const LANDING: Ramp = Ramp { from: 0.6, to: 0.8 };
const BESIDE: Ramp = Ramp { from: 0.3, to: 0.2 };
/// It does so for a lack of more than this, and makes up this many times the rest a second.
const TOLERATED_LACK: f32 = 0.03;
const WIDENING: f32 = 20.0;
/// The limit of the ankles' spread sets in over this distance.
const SPREAD_ROUNDING: f32 = 0.12;
/// A foot is drawn in by no more than this. On a steep slope that raises it, which would else part the ankles more.
const MAX_GATHERING: f32 = 0.5;
/// Nor is the middle of the two left farther than this from their homes'.
const MAX_TRAIL: f32 = 0.44;
const TRAIL_ROUNDING: f32 = 0.08;

impl Feet {
    #[inline]
    pub(super) fn swerve(&mut self, dt: f32, stance: &Stance, facing: Yaw, unsteadiness: f32) {
        let to_hips = facing.inverse();
        for (pair, homes) in self.feet.chunks_exact_mut(2).zip(stance.homes.chunks_exact(2)) {
            let apart = pair[0].ankle() - pair[1].ankle();
            let (between, width) = (to_hips * apart, homes[0].standing.x - homes[1].standing.x);
            let gap = (2.0 * homes[0].least_track).min(width).max(MIN_GAP) + PASSING_GAP;
            let lack = |between: Vec3| soft_max(gap - between.x, 0.0, ROUNDING) * PASSING.at(between.z.abs());
            let last = std::mem::replace(&mut pair[0].from_partner, between);
            let lacking = if unsteadiness > 0.0 {
                lack(between).max(lack(between + (between - last) * (LOOK_AHEAD * unsteadiness / dt.max(MIN_SLICE))))
            } else {
                lack(between)
            };
            // An animation may cross its feet.
            let own =
                pair[0].tracked_ankle().zip(pair[1].tracked_ankle()).map(|(left, right)| to_hips * (left - right));
            let excused = |own: Vec3| lack(own).max(lack(Vec3::new(own.x.max(NARROWEST), 0.0, between.z)));
            let lacking = own.map_or(lacking, |own| (lacking - excused(own)).max(0.0));
            let widest = own.map_or(width + 2.0 * SPREAD_ROUNDING, |own| own.length() + SPREAD_ROUNDING * 0.6);
            let beyond = |apart: Vec3| soft_max(apart.length() - stance.max_spread.max(widest), 0.0, SPREAD_ROUNDING);
            let excess = beyond(apart) - own.map_or(0.0, beyond);
            let gathering =
                if excess > 0.0 { level(apart).normalize_or_zero() * excess.min(MAX_GATHERING) } else { Vec3::ZERO };
            let freedoms = [0, 1].map(|side| pair[side].swerving_freedom(unsteadiness));
            let total = (FREED.at(freedoms[0]) + FREED.at(freedoms[1])).max(1.0);
            let shares = freedoms.map(|freedom| FREED.at(freedom) / total);
            let allowed = |side: usize, aside: f32| {
                let last = pair[side].aside;
                aside
                    .clamp(last - MAX_SPEED * dt, last + mix(MAX_SPEED, MAX_HASTY_SPEED, unsteadiness) * dt)
                    .min(MAX_SWERVE * freedoms[side])
            };
            // Each makes up for what the other cannot yet give.
            let unmet = [0, 1].map(|side| (lacking * shares[side] - allowed(side, lacking * shares[side])).max(0.0));
            let asides = [0, 1].map(|side| allowed(side, lacking * shares[side] + unmet[side ^ 1]));
            let middle = level(pair.iter().map(Foot::ankle).sum::<Vec3>() + facing.left() * (asides[0] - asides[1]))
                * 0.5
                - facing
                    * level(stance.centre + homes[0].standing.midpoint(homes[1].standing) * f32::from(own.is_none()));
            let own_middle =
                pair[0].tracked_ankle().zip(pair[1].tracked_ankle()).map(|(left, right)| left.midpoint(right));
            let max_trail = own_middle
                .map_or(MAX_TRAIL, |own| MAX_TRAIL.max(level(own - facing * stance.centre).length() + TRAIL_ROUNDING));
            // A foot that follows an animation takes its base aside, and so feels the ground there.
            let given = [1, 0].map(|other| pair[other].follow.swerve.value.length().min(0.5 * lacking));
            for (foot, given) in pair.iter_mut().zip(given) {
                foot.follow.wished_swerve = (lacking - given).min(MAX_FOLLOWED_SWERVE);
            }
            let (way, trail) = middle.normalize_and_length();
            let towing = way * -soft_max(trail - max_trail, 0.0, TRAIL_ROUNDING);
            for (((foot, aside), share), side) in pair.iter_mut().zip(asides).zip(shares).zip([1.0, -1.0]) {
                foot.outward = facing.left() * side;
                (foot.aside, foot.gathering) = (
                    aside * f32::from(!foot.is_tracked()),
                    (gathering * -side + towing * 2.0 * f32::from(own.is_some() || !foot.is_tracked())) * share,
                );
                foot.aside_soon = aside.max(
                    lacking * share.max(f32::from(foot.roll.progress.is_none_or(|progress| progress < SNATCHED_BY))),
                );
                let crowding = MAX_KNEE_TURN * CROWDED.at(lacking);
                foot.crowding =
                    if foot.is_tracked() { KNEE_TURNING.step(foot.crowding, crowding, dt) } else { crowding };
                if let (State::Swinging, Some(progress), true) =
                    (foot.state, foot.roll.progress, lacking > TOLERATED_LACK)
                {
                    let speed = (WIDENING * (lacking - TOLERATED_LACK)).clamp(0.0, MAX_SPEED);
                    foot.swing.path.widening =
                        foot.outward * speed * dt * LANDING.at(progress) * BESIDE.at(between.z.abs());
                }
            }
        }
    }
}

impl Foot {
    /// Where it would be with no swerve.
    fn ankle(&self) -> Vec3 {
        self.base.position() + self.to_ankle - self.follow.swerve.value
    }

    /// Where its animation has that, if it follows one.
    fn tracked_ankle(&self) -> Option<Vec3> {
        Some(self.posed.as_ref()?.ankle?.with_y(self.to_ankle.y))
    }

    fn swerving_freedom(&self, unsteadiness: f32) -> f32 {
        let rising = self.roll.progress.filter(|&progress| progress < 0.5);
        let snatched = rising.map_or(0.0, |progress| (progress / SNATCHED_BY).min(1.0) * unsteadiness);
        self.roll.freedom.max(snatched)
    }
}
