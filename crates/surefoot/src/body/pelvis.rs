//! What the ground does to the trunk: the height of each end, its roll, its bend, and its shift over the feet.

use glam::Vec3;

use super::belly::Belly;
use super::height::{Bounds, Height, ROUNDING, Slice};
use super::reach::headroom;
use super::support::{Support, places};
use crate::feet::Feet;
use crate::gait::{Drive, Manner};
use crate::math::curve::{Ramp, mix, smoothstep, soft_cap, soft_min};
use crate::math::{Incline, Spring, Sprung, Yaw, level, trig};
use crate::motion::Motion;
use crate::rig::{FORE, Figure, HIND, Trunk};
use crate::settings::BodyTuning;

/// The hips are planned so that no leg needs more than this share of its length.
const STANDING_REACH: f32 = 0.996;
const MOVING_REACH: f32 = 0.9925;
/// The hips come down to a landing at up to this much over the speed of the slope, braking at up to this rate.
const DESCENT_SPEED: f32 = 0.2;
const DESCENT_BRAKING: f32 = 3.5;
/// The knees take a fall on this spring, and no faster a fall than this.
const IMPACT_SPRING: Spring = Spring::critical(1.9);
const MOST_IMPACT: f32 = 7.0;
/// A posed leg is credited with this much room, which keeps it clear of the [`ROUNDING`].
const POSED_ROOM: f32 = 0.018;
/// The corner between the limits of two legs is rounded over this.
const LEG_ROUNDING: f32 = 1.5 * ROUNDING.0;
/// Under this speed the body comes to count as standing.
const STANDING_SPEED: f32 = 0.5;
/// The shift, and the roll and the slope on two legs, follow the feet on this spring.
const SLOW_SPRING: Spring = Spring::critical(1.6);
/// The share of the feet's displacement that standing hips go along with, and how far they go at most.
const SHIFT_SHARE: f32 = 0.8;
const MOST_SHIFT: f32 = 0.3;
/// Feet nearer together than this say little of the slope.
const LEAST_SLOPE_BASE: f32 = 0.25;
/// Up to this slope, its rise is near enough to its angle. A trunk lies along none steeper.
const STEEPEST_LIE: f32 = 0.6;

/// A sudden move can leave a foot on a lower tread. The hips go down by this share of that drop more, up to a limit.
const STUMBLE_SHARE: f32 = 0.3;
const MAX_STUMBLE: f32 = 0.05;

/// Over these depths an animation comes to need no crouch for a slope.
const CROUCHED: Ramp = Ramp { from: 0.16, to: 0.02 };

/// Long enough for every spring to settle.
pub(super) const AGES: f32 = 1e3;
/// The hips roll by this much for each unit that one foot stands above the other, and by no more than this.
const ROLL_GAIN: f32 = 0.45;
const MOST_ROLL: f32 = 0.09;
/// A back bends by this share of the curve of its path, and by no more than this angle.
const BEND_SHARE: f32 = 0.6;
const MOST_BEND: f32 = 0.55;
/// Below this speed a turn is mostly on the spot, and bends it no further.
const LEAST_BEND_SPEED: f32 = 1.2;
const BEND_SPRING: Spring = Spring::critical(1.5);
const BANK_SPRING: Spring = Spring::critical(2.5);
/// A long body in the air points along this share of its path, which is taken to go forward at least this fast.
const FLIGHT_PITCH: f32 = 0.3;
const LEAST_FLIGHT_SPEED: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pelvis {
    /// The hind end and the fore end, which are the same on two legs.
    ends: [Height; 2],
    pub belly: Belly,
    pub support: Support,
    impact: Sprung<f32>,
    /// The shift that keeps the weight over feet that could not be put at their homes.
    pub shift: Sprung<Vec3>,
    pub roll: Sprung<f32>,
    /// How far a long back bends to the left.
    pub bend: Sprung<f32>,
    /// How steeply the steps climb.
    pub slope: Sprung<f32>,
    flying: bool,
}

impl Pelvis {
    /// The space has moved by `travel`. The hips follow the ground, not the root, and so stay as high as they were.
    pub fn stay_behind(&mut self, travel: Vec3) {
        self.ends.iter_mut().for_each(|end| end.stay_behind(travel.y));
        self.support.stay_behind(travel);
    }

    /// The point on the ground under each end.
    #[inline(always)]
    pub fn places(&self, trunk: &Trunk, drive: &Drive<'_>) -> [Vec3; 2] {
        places(trunk, drive, if trunk.build.is_long() { trig::cos(trunk.pitch(self.offsets(0.0, 1.0))) } else { 1.0 })
    }

    /// What is added to the drive's height at each end in `lead` seconds, with `weight` of the ground's part.
    #[inline]
    pub fn offsets(&self, lead: f32, weight: f32) -> [f32; 2] {
        self.ends.map(|end| end.offset(lead, weight) + self.impact.ahead(lead))
    }

    /// What is added at the hind end now, and how fast that is changing.
    #[inline(always)]
    pub fn added(&self) -> Sprung<f32> {
        let offset = self.ends[HIND].offset;
        Sprung { value: offset.value + self.impact.value, velocity: offset.velocity + self.impact.velocity }
    }

    /// The legs have pulled each end down by its drop over `dt`.
    pub fn give_way(&mut self, drops: [f32; 2], dt: f32) {
        self.ends.iter_mut().zip(drops).for_each(|(end, drop)| end.give_way(drop, dt));
    }

    /// How far the legs may still pull each end down.
    #[inline]
    pub fn give(&self) -> [f32; 2] {
        self.ends.map(|end| end.give())
    }

    /// How far the nose of a trunk on two legs is raised to lie along the slope.
    #[inline]
    pub fn lie(&self, manner: &Manner) -> f32 {
        manner.along_slope * self.slope.value.clamp(-STEEPEST_LIE, STEEPEST_LIE)
    }

    /// Lets the knees give, as after a fall at this `speed`.
    pub fn buckle(&mut self, speed: f32) {
        self.impact.velocity = (self.impact.velocity - speed).max(-MOST_IMPACT);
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
        let (settles, dt, trunk) = (dt.is_infinite(), dt.min(AGES), &figure.trunk);
        let spring = Spring::critical(tuning.pelvis_frequency);
        let lead = (spring.lag() - 0.5 * dt).max(0.0);
        let slice = Slice {
            dt,
            spring,
            lead,
            settles,
            carried: self.support.weight,
            moving: drive.hips.moving,
            run: drive.hips.run,
        };

        if std::mem::replace(&mut self.flying, motion.air.airborne) && !self.flying {
            let speeds = self.ends.each_mut().map(Height::land);
            self.impact.velocity += trunk.between(speeds, 0.0).clamp(-MOST_IMPACT, 0.0);
        }
        self.impact.settle(if self.flying { spring } else { IMPACT_SPRING }, dt, 0.0);

        let standing = smoothstep(STANDING_SPEED, 0.0, motion.speed());
        let displaced =
            (0..figure.limbs.len()).map(|leg| level(feet.footing(leg).spot.position - feet.footing(leg).asked));
        let shift = || {
            (displaced.sum::<Vec3>() * SHIFT_SHARE * standing / figure.limbs.len() as f32).clamp_length_max(MOST_SHIFT)
        };
        self.shift.settle(SLOW_SPRING, dt, if standing > 0.0 { shift() } else { Vec3::ZERO });
        if trunk.suppleness > 0.0 {
            self.bend.follow(&BEND_SPRING.over(dt), bend(motion, trunk) * tuning.spine_bend);
        }
        let lie = trunk.build.is_long().then(|| feet.lie(drive.intents));
        match &lie {
            Some(lie) => self.bank(dt, lie, trunk, drive.hips.facing),
            None => self.balance(dt, standing, figure, drive.hips.facing, feet),
        }

        if self.flying {
            let ahead = motion.velocity.dot(drive.hips.facing.ahead());
            let climb = (motion.raw_velocity.y * ahead / (ahead * ahead + LEAST_FLIGHT_SPEED * LEAST_FLIGHT_SPEED))
                .clamp(-1.0, 1.0);
            for end in trunk.each_end() {
                self.ends[end].fly(&slice, motion, FLIGHT_PITCH * climb * trunk.ends[end]);
            }
        } else {
            let mut bounds = self.bounds(lead, lie, motion, figure, drive, feet);
            self.carry(&mut bounds, lie, motion.travel_in(lead), motion, trunk, drive);
            for end in trunk.each_end() {
                self.ends[end].follow(&slice, motion, &bounds[end]);
            }
        }
        self.ends[FORE] = self.ends[trunk.each_end().end - 1];
    }

    /// Moves the `bounds` from the ground under the feet to that which carries the hips, once they have gone by `soon`.
    fn carry(
        &mut self,
        bounds: &mut [Bounds; 2],
        lie: Option<Incline>,
        soon: Vec3,
        motion: &Motion,
        trunk: &Trunk,
        drive: &Drive<'_>,
    ) {
        let (places, gradient) = (self.places(trunk, drive), drive.hips.facing.ahead() * self.slope.value);
        let under_feet = lie.unwrap_or(Incline { height: bounds[HIND].ground - gradient.dot(soon), gradient });
        self.support.blend(under_feet, places, trunk.build.is_long(), motion.speed(), drive);
        for end in trunk.each_end() {
            let (bounds, support) = (&mut bounds[end], &self.support);
            let ground = support.height(end, places[end] + soon, bounds.ground);
            (bounds.room, bounds.ground) = (bounds.room + bounds.ground - ground, ground);
            // A host that crouches has the lower foot within reach already.
            let upright =
                if drive.is_hosted { CROUCHED.at(drive.stance.standing_height - drive.hips.height.value) } else { 1.0 };
            bounds.lift -= support.crouch * upright;
            let stumble = (STUMBLE_SHARE * (ground - bounds.lowest)).clamp(0.0, MAX_STUMBLE) * motion.unsteadiness();
            // Nor is it pulled any lower at speed, by a foot that is about to leave.
            bounds.budget = (support.plane.budget + stumble) * mix(1.0, upright, support.weight);
        }
    }

    /// Rolls a long body toward the ground that its feet lie on.
    fn bank(&mut self, dt: f32, lie: &Incline, trunk: &Trunk, facing: Yaw) {
        let ((share, most), slopes) = (Manner::of(trunk.build).bank, facing.inverse() * lie.gradient);
        let roll = (share * trig::atan(slopes.x / (1.0 + slopes.z * slopes.z).sqrt())).clamp(-most, most);
        self.roll.follow(&BANK_SPRING.over(dt), roll * f32::from(!self.flying));
    }

    /// Follows how the ground under two feet is banked, and how steeply it climbs.
    fn balance(&mut self, dt: f32, standing: f32, figure: &Figure, facing: Yaw, feet: &Feet) {
        let grounded = f32::from(!self.flying);
        let [left, right] = [0, 1].map(|leg| feet.foothold(leg));
        let apart = left.spot.position - right.spot.position;
        let bank = -0.5 * (left.normal + right.normal).dot(facing.left());
        let uneven = mix(bank * 2.0 * figure.stance.homes[0].track, apart.y, standing);
        self.roll.settle(SLOW_SPRING, dt, (ROLL_GAIN * uneven).clamp(-MOST_ROLL, MOST_ROLL) * grounded);

        let along = apart.dot(facing.ahead());
        let slope = apart.y * along / (along * along).max(LEAST_SLOPE_BASE * LEAST_SLOPE_BASE);
        self.slope.settle(SLOW_SPRING, dt, slope.clamp(-1.0, 1.0) * (1.0 - standing) * grounded);
    }

    fn bounds(
        &self,
        lead: f32,
        lie: Option<Incline>,
        motion: &Motion,
        figure: &Figure,
        drive: &Drive<'_>,
        feet: &Feet,
    ) -> [Bounds; 2] {
        let (trunk, facing, heights) = (&figure.trunk, drive.hips.facing, drive.hips.ends(lead));
        let reach = mix(STANDING_REACH, MOVING_REACH, drive.hips.moving);
        let slope = lie.map_or(self.slope.value, |lie| lie.gradient.dot(facing.ahead()));
        let descent = DESCENT_SPEED + (-slope * motion.velocity.dot(facing.ahead())).max(0.0);
        // A long body lies along the ground, and so covers less of it.
        let under = |ahead: f32| facing * (drive.stance.centre + Vec3::Z * ahead / (1.0 + slope * slope).sqrt());
        let grounds = trunk.ends.map(|end| lie.map_or(0.0, |lie| lie.height_at(under(end) + motion.velocity * lead)));
        let (sin, cos) = if lie.is_some() { trig::sin_cos(trunk.pitch(self.offsets(lead, 1.0))) } else { (0.0, 1.0) };
        let [lifts, floors] = self.belly.limits(trunk, drive.stance);
        let mut bounds = [HIND, FORE].map(|end| Bounds {
            ground: grounds[end],
            lowest: f32::INFINITY,
            budget: 0.0,
            room: f32::INFINITY,
            lift: lifts[end],
            floor: floors[end],
            leeway: (drive.stance.centre.z * f32::from(lie.is_some()) + trunk.ends[end]).abs(),
        });
        let mut mean_ground = 0.0;
        for (leg, (limb, intent)) in figure.limbs.iter().zip(drive.intents).enumerate() {
            let (support, hip) = (feet.support(leg, limb, intent, motion.velocity, lead), drive.stance.homes[leg].hip);
            let mut turn = drive.hips.turn + Vec3::new(0.0, -0.5 * self.bend.value, self.roll.value);
            let moved = if lie.is_some() {
                turn += (drive.hips.bend + Vec3::Y * self.bend.value) * trunk.share(hip.z);
                let ahead = hip.z * (cos - 1.0 + drive.hips.foreshortened) - hip.y * sin;
                turn.cross(hip.with_z(0.0)) + Vec3::new(0.0, hip.y * (cos - 1.0), ahead)
            } else {
                turn.cross(hip)
            };
            let swayed = facing * (drive.hips.sway + moved) + self.shift.value;
            let slack = support.wait * (descent + 0.5 * DESCENT_BRAKING * support.wait);
            let (reach, height) = (reach - support.spare, trunk.between(heights, hip.z));
            // A pose is taken to be within its own reach, so only what is done to it can lower the hips.
            let excused = support.posed.map_or(0.0, |to_hip| {
                (height + POSED_ROOM * (1.0 - support.displacement()) - headroom(limb, to_hip, reach)).max(0.0)
            });
            let highest = headroom(limb, support.to_hip + swayed, reach) + slack + excused;
            let room = highest - height - trunk.between(grounds, hip.z);
            mean_ground += support.ground;
            for (bounds, room) in bounds.iter_mut().zip(trunk.rooms(hip.z, room)).filter(|(_, room)| room.is_finite()) {
                bounds.lowest = bounds.lowest.min(support.ground);
                bounds.room = soft_min(bounds.room, room, LEG_ROUNDING);
            }
        }
        if lie.is_none() {
            let mean_ground = mean_ground / figure.limbs.len() as f32;
            (bounds[HIND].ground, bounds[HIND].room) = (mean_ground, bounds[HIND].room - mean_ground);
        }
        bounds
    }
}

/// The bend of a back that follows its path.
fn bend(motion: &Motion, trunk: &Trunk) -> f32 {
    let curve = motion.yaw_rate.value * trunk.span() / motion.speed().max(LEAST_BEND_SPEED);
    soft_cap(BEND_SHARE * curve, MOST_BEND, 0.5 * MOST_BEND) * trunk.suppleness
}
