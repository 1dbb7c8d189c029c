//! The height of the hips: as high as the legs allow, and smooth over whatever the controller does.

use glam::Vec3;

use crate::feet::Feet;
use crate::gait::Gait;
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
const SAG: Ease = Ease::new(12.0, 1.5);
const MOST_SAG: f32 = 0.022;
const SAG_SHARE: f32 = 0.55;
/// The most acceleration that a pull of the legs leaves behind.
const MOST_PULL: f32 = 18.0;
/// The legs pull the hips no farther down than this, and a little more when they stand at different heights. A foot
/// that needs more slips instead.
const MOST_DIP: f32 = 0.2;
const MOST_EXTRA_DIP: f32 = 0.14;
/// Whatever the feet do, the hips stay within this of their place over the root, and nearer in a sprint.
const MOST_FROM_ROOT: f32 = 0.5;
const SPRINTING_FROM_ROOT: f32 = 0.25;
/// Hips that are this far from their place go there with no thought for smoothness.
const FAR_OFF: (f32, f32) = (0.15, 0.3);
const SLOW_SPRING: Spring = Spring::critical(1.6);
/// The hips roll by this much for each unit that one foot stands above the other, and by no more than this.
const ROLL_GAIN: f32 = 0.45;
const MOST_ROLL: f32 = 0.09;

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
    pub fn update(&mut self, dt: f32, tuning: &BodyTuning, motion: &Motion, figure: &Figure, gait: &Gait, feet: &Feet) {
        let (carriage, legs) = (&gait.carriage, figure.limbs.len());
        let (settles, spring) = (dt.is_infinite(), Spring::critical(tuning.pelvis_frequency));
        let step = spring.over(dt.min(1e3));
        let slow = SLOW_SPRING.over(if settles { 1e3 } else { dt });
        if std::mem::replace(&mut self.flying, motion.air.airborne) && !self.flying {
            self.ground.velocity = 0.0;
            self.impact.velocity += std::mem::take(&mut self.offset.velocity).clamp(-MOST_IMPACT, 0.0);
        }
        let recovery = if self.flying { step } else { IMPACT_SPRING.over(dt.min(1e3)) };
        self.impact.follow(&recovery, 0.0);

        let standing = 1.0 - smoothstep(0.0, 0.5, motion.speed());
        let displaced = (0..legs).map(|leg| level(feet.footing(leg).spot.position - feet.footing(leg).asked));
        self.shift.follow(&slow, displaced.sum::<Vec3>() * 0.8 * standing / legs as f32);
        let apart = feet.footing(0).spot.position - feet.footing(1).spot.position;
        let grounded = f32::from(!self.flying);
        let left = rotation::yaw(carriage.yaw) * Vec3::X;
        let bank = -(0..legs).map(|leg| feet.foothold(leg).normal.dot(left)).sum::<f32>() / legs as f32;
        let uneven = mix(bank * 2.0 * figure.stance.homes[0].track, apart.y, standing);
        self.roll.follow(&slow, (ROLL_GAIN * uneven).clamp(-MOST_ROLL, MOST_ROLL) * grounded);
        let along = apart.dot(rotation::heading(carriage.yaw));
        self.slope.follow(
            &slow,
            (apart.y * along / (along * along).max(0.06)).clamp(-1.0, 1.0) * (1.0 - standing) * grounded,
        );

        if self.flying {
            self.offset.chase(&step, 0.0, motion.travel.y / dt);
            (self.ground, self.floor) = (self.offset, self.offset.value - MOST_DIP);
            return;
        }
        // Everything is judged where it will be once the spring has caught up.
        let lead = if settles { 0.0 } else { (spring.lag() - 0.5 * dt).max(0.0) };
        let (facing, sway) = (rotation::yaw(carriage.yaw), carriage.sway(tuning));
        let turn = carriage.pelvis_turn(tuning) + Vec3::Z * self.roll.value;
        let reach = mix(STANDING_REACH, MOVING_REACH, carriage.moving.value);
        let descent =
            DESCENT_SPEED + (-self.slope.value * motion.velocity.dot(rotation::heading(carriage.yaw))).max(0.0);
        let (mut ground, mut lowest, mut ceiling) = (0.0, f32::INFINITY, f32::INFINITY);
        for (leg, (limb, intent)) in figure.limbs.iter().zip(&gait.intents).enumerate() {
            let support = feet.support(leg, limb, intent, motion.velocity, lead);
            let swayed = facing * (sway + turn.cross(figure.stance.homes[leg].hip)) + self.shift.value;
            let slack = support.wait * (descent + 0.5 * DESCENT_BRAKING * support.wait);

            let highest = headroom(support.to_hip + swayed, (reach - support.spare) * limb.length) + slack;
            ground += support.ground / legs as f32;
            lowest = lowest.min(support.ground);
            ceiling = soft_min(ceiling, highest, 0.006);
        }
        let dip = MOST_DIP + (ground - lowest).min(MOST_EXTRA_DIP * (1.0 - 0.6 * carriage.run));
        let room = (ceiling - carriage.height.ahead(lead) - ground).max(-dip);
        let from_root = mix(MOST_FROM_ROOT, SPRINTING_FROM_ROOT, smoothstep(3.0, 5.0, motion.speed()));
        self.floor = (ground.min(self.ground.value) - dip).max(-from_root);
        self.sag = SAG.step(self.sag, (SAG_SHARE * (-room - 0.004)).clamp(0.0, MOST_SAG) * carriage.moving.value, dt);
        let rounding = 0.004 + 0.012 * carriage.moving.value + 0.6 * self.sag;
        let target = ground + soft_min(-self.sag, room, rounding);
        let with_root = motion.climb() * lead;
        let target = target.clamp(with_root - from_root, with_root + from_root);
        let target =
            if settles { target } else { self.within_easy_pull(target, spring.lag(), dt, carriage.moving.value) };
        self.offset.follow(&step, target);
        if self.offset.value.abs() > MOST_FROM_ROOT {
            self.offset = Sprung { value: MOST_FROM_ROOT.copysign(self.offset.value), velocity: motion.climb() };
        }
        self.ground.follow(&step, ground);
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
