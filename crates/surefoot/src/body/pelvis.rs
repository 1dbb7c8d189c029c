//! The height of the hips: as high as the legs allow, and smooth over whatever the controller does.

use glam::Vec3;

use crate::feet::Feet;
use crate::gait::Drive;
use crate::math::curve::{mix, smoothstep, soft_min};
use crate::math::{Ease, Spring, Sprung, level, rotation};
use crate::motion::Motion;
use crate::rig::Figure;
use crate::settings::BodyTuning;

/// The hips are planned so that no leg needs more than this share of its length.
const STANDING_REACH: f32 = 0.996;
const MOVING_REACH: f32 = 0.9925;

/// The most that the hips accelerate upward and downward to follow the ground.
const MOST_ACCELERATION: (f32, f32) = (11.0, 16.0);
/// The hips come down to a landing at up to this much over the speed of the slope, braking at up to this rate.
const DESCENT_SPEED: f32 = 0.2;
const DESCENT_BRAKING: f32 = 3.5;
/// The knees take a fall on this spring, and no faster a fall than this.
const IMPACT_SPRING: Spring = Spring::critical(1.9);
const MOST_IMPACT: f32 = 7.0;
/// The corner between the ground and the legs' limit is rounded over this, standing and moving.
const ROUNDING: (f32, f32) = (0.004, 0.016);
/// A posed leg is credited with this much room, which keeps it clear of that rounding.
const POSED_ROOM: f32 = 0.018;
/// The hips stay low by this share of a dip that keeps coming back, up to a limit.
const SAG: Ease = Ease::new(12.0, 1.5);
const MOST_SAG: f32 = 0.022;
const SAG_SHARE: f32 = 0.55;
/// The most acceleration that a pull of the legs leaves behind.
const MOST_PULL: f32 = 18.0;
/// The legs pull the hips no farther down than this, and a little more when they stand at different heights, walking and running. A foot
/// that needs more slips instead.
const MOST_DIP: f32 = 0.2;
const MOST_EXTRA_DIP: (f32, f32) = (0.14, 0.056);
/// Whatever the feet do, the hips stay within this of their place over the root, and nearer in a sprint.
const MOST_FROM_ROOT: f32 = 0.5;
const SPRINTING_FROM_ROOT: f32 = 0.25;
const SPRINTING: (f32, f32) = (3.0, 5.0);
/// Hips that are this far from their place go there with no thought for smoothness.
const FAR_OFF: (f32, f32) = (0.27, 0.45);
const SLOW_SPRING: Spring = Spring::critical(1.6);
/// The share of the feet's displacement that standing hips go along with.
const SHIFT_SHARE: f32 = 0.8;
/// Feet nearer together than this say little of the slope.
const LEAST_SLOPE_BASE: f32 = 0.25;
/// Long enough for every spring to settle.
const AGES: f32 = 1e3;
/// The hips roll by this much for each unit that one foot stands above the other, and by no more than this.
const ROLL_GAIN: f32 = 0.45;
const MOST_ROLL: f32 = 0.09;

/// The mean and the lowest ground under the legs, and the highest that they let the hips be.
struct Bounds {
    ground: f32,
    lowest: f32,
    ceiling: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pelvis {
    /// What the ground adds to the drive's height.
    offset: Sprung<f32>,
    /// The part of that which is the height of the ground itself.
    ground: Sprung<f32>,
    impact: Sprung<f32>,
    /// The shift that keeps the weight over feet that could not be put at their homes.
    pub shift: Sprung<Vec3>,
    pub roll: Sprung<f32>,
    /// How steeply the steps climb.
    pub slope: Sprung<f32>,
    /// Ground that keeps pulling the hips down is walked a little low throughout, and not in dips.
    sag: f32,
    /// The lowest that the legs may pull `offset`.
    floor: f32,
    flying: bool,
}

impl Pelvis {
    /// The root has risen by `rise`. The hips follow the feet, not the root, and so stay where they were.
    pub fn stay_behind(&mut self, rise: f32) {
        self.offset.value -= rise;
        self.ground.value -= rise;
    }

    /// What is added to the drive's height in `lead` seconds, with `weight` of the ground's part.
    pub fn offset(&self, lead: f32, weight: f32) -> f32 {
        self.offset.ahead(lead) - self.ground.ahead(lead) * (1.0 - weight) + self.impact.ahead(lead)
    }

    /// The legs have pulled the hips down by `drop` over `dt`. They go on from there, and do not spring back at once.
    pub fn give_way(&mut self, drop: f32, dt: f32) {
        self.offset.value -= drop;
        self.offset.velocity -= (0.7 * drop / dt).min(MOST_PULL * dt);
    }

    /// How far the legs may still pull the hips down.
    pub fn give(&self) -> f32 {
        (self.offset.value - self.floor).max(0.0)
    }

    pub fn impact(&self) -> f32 {
        self.impact.value
    }

    /// An infinite `dt` settles at once.
    pub fn update(
        &mut self,
        dt: f32,
        tuning: &BodyTuning,
        motion: &Motion,
        figure: &Figure,
        drive: &Drive<'_>,
        feet: &Feet,
    ) {
        let (settles, dt) = (dt.is_infinite(), dt.min(AGES));
        let (spring, moving) = (Spring::critical(tuning.pelvis_frequency), drive.hips.moving);
        let step = spring.over(dt);
        if std::mem::replace(&mut self.flying, motion.air.airborne) && !self.flying {
            self.ground.velocity = 0.0;
            self.impact.velocity += std::mem::take(&mut self.offset.velocity).clamp(-MOST_IMPACT, 0.0);
        }
        self.impact.follow(&if self.flying { step } else { IMPACT_SPRING.over(dt) }, 0.0);
        self.balance(dt, motion, figure, drive.hips.yaw, feet);
        if self.flying {
            self.offset.chase(&step, 0.0, motion.travel.y / dt);
            (self.ground, self.floor) = (self.offset, self.offset.value - MOST_DIP);
            return;
        }

        // Everything is judged where it will be once the spring has caught up.
        let lead = (spring.lag() - 0.5 * dt).max(0.0);
        let Bounds { ground, lowest, ceiling } = self.bounds(lead, motion, figure, drive, feet);
        let dip = MOST_DIP + (ground - lowest).min(mix(MOST_EXTRA_DIP.0, MOST_EXTRA_DIP.1, drive.hips.run));
        let room = (ceiling - drive.hips.height.ahead(lead) - ground).max(-dip);
        self.sag = SAG.step(self.sag, (SAG_SHARE * (-room - ROUNDING.0)).clamp(0.0, MOST_SAG) * moving, dt);
        let target = ground + soft_min(-self.sag, room, mix(ROUNDING.0, ROUNDING.1, moving) + SAG_SHARE * self.sag);

        let from_root = mix(MOST_FROM_ROOT, SPRINTING_FROM_ROOT, smoothstep(SPRINTING.0, SPRINTING.1, motion.speed()));
        let target = target.clamp(motion.climb() * lead - from_root, motion.climb() * lead + from_root);
        self.floor = (ground.min(self.ground.value) - dip).max(-from_root);
        self.offset
            .follow(&step, if settles { target } else { self.within_easy_pull(target, spring.lag(), dt, moving) });
        if self.offset.value.abs() > MOST_FROM_ROOT {
            self.offset = Sprung { value: MOST_FROM_ROOT.copysign(self.offset.value), velocity: motion.climb() };
        }
        self.ground.follow(&step, ground);
    }

    /// Follows the slow changes: where the feet are, how the ground is banked, and how steeply it climbs.
    fn balance(&mut self, dt: f32, motion: &Motion, figure: &Figure, yaw: f32, feet: &Feet) {
        let (step, legs, grounded) = (SLOW_SPRING.over(dt), figure.limbs.len(), f32::from(!self.flying));
        let standing = smoothstep(0.5, 0.0, motion.speed());
        let displaced = (0..legs).map(|leg| level(feet.footing(leg).spot.position - feet.footing(leg).asked));
        self.shift.follow(&step, displaced.sum::<Vec3>() * SHIFT_SHARE * standing / legs as f32);

        let (apart, left) =
            (feet.footing(0).spot.position - feet.footing(1).spot.position, rotation::yaw(yaw) * Vec3::X);
        let bank = -(0..legs).map(|leg| feet.foothold(leg).normal.dot(left)).sum::<f32>() / legs as f32;
        let uneven = mix(bank * 2.0 * figure.stance.homes[0].track, apart.y, standing);
        self.roll.follow(&step, (ROLL_GAIN * uneven).clamp(-MOST_ROLL, MOST_ROLL) * grounded);

        let along = apart.dot(rotation::heading(yaw));
        let slope = apart.y * along / (along * along).max(LEAST_SLOPE_BASE * LEAST_SLOPE_BASE);
        self.slope.follow(&step, slope.clamp(-1.0, 1.0) * (1.0 - standing) * grounded);
    }

    fn bounds(&self, lead: f32, motion: &Motion, figure: &Figure, drive: &Drive<'_>, feet: &Feet) -> Bounds {
        let (facing, sway) = (rotation::yaw(drive.hips.yaw), drive.hips.sway);
        let turn = drive.hips.turn + Vec3::Z * self.roll.value;
        let reach = mix(STANDING_REACH, MOVING_REACH, drive.hips.moving);
        let descent = DESCENT_SPEED + (-self.slope.value * motion.velocity.dot(facing * Vec3::Z)).max(0.0);
        let mut bounds = Bounds { ground: 0.0, lowest: f32::INFINITY, ceiling: f32::INFINITY };
        for (leg, (limb, intent)) in figure.limbs.iter().zip(drive.intents).enumerate() {
            let support = feet.support(leg, limb, intent, motion.velocity, lead);
            let swayed = facing * (sway + turn.cross(drive.stance.homes[leg].hip)) + self.shift.value;
            let slack = support.wait * (descent + 0.5 * DESCENT_BRAKING * support.wait);
            let reach = (reach - support.spare) * limb.length;
            // A pose is taken to be within its own reach, so only what is done to it can lower the hips.
            let needed = drive.hips.height.ahead(lead) + POSED_ROOM;
            let excused = support.posed.map_or(0.0, |to_hip| (needed - headroom(to_hip, reach)).max(0.0));
            let highest = headroom(support.to_hip + swayed, reach) + slack + excused;
            bounds.ground += support.ground / figure.limbs.len() as f32;
            bounds.lowest = bounds.lowest.min(support.ground);
            bounds.ceiling = soft_min(bounds.ceiling, highest, 1.5 * ROUNDING.0);
        }
        bounds
    }

    /// The nearest to `target` that the spring can pull toward without a jolt. A fall may always be braked.
    fn within_easy_pull(&self, target: f32, lag: f32, dt: f32, moving: f32) -> f32 {
        // Where the spring would come to rest with no pull, and the pull that gives a unit of acceleration.
        let (coasting, give) = (self.offset.ahead(lag + 0.5 * dt), 0.25 * lag * (lag + dt));
        let braking = mix(coasting, self.offset.value, smoothstep(0.3, 1.0, -self.offset.velocity));
        let easy = target
            .clamp(coasting - MOST_ACCELERATION.1 * give, braking + MOST_ACCELERATION.0 * mix(0.3, 1.0, moving) * give);
        mix(easy, target, smoothstep(FAR_OFF.0, FAR_OFF.1, (target - self.offset.value).abs()))
    }
}

/// How far a hip can rise before it is `reach` from its ankle. A foot far out to the side is given up on gradually,
/// since the answer would plunge as the leg neared the level.
pub(super) fn headroom(ankle_to_hip: Vec3, reach: f32) -> f32 {
    let out = soft_min(level(ankle_to_hip).length(), 0.84 * reach, 0.15 * reach);
    (reach * reach - out * out).sqrt() - ankle_to_hip.y
}
