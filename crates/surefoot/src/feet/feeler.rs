//! The height of a foot that follows an animation. It feels the ground under itself and a moment ahead, and takes the
//! least acceleration that clears all of it.

use glam::Vec3;

use super::fit::{MIN_RISER, limited};
use super::foot::{Foot, Situation};
use super::foothold::{Foothold, lying};
use crate::gait::{Spot, Step, Track};
use crate::math::curve::{Ramp, bump, mix};
use crate::math::{Spring, Sprung, Yaw, level, rise, rotation, trig};
use crate::motion::{Motion, Sample};

/// The ground is felt where the foot will be after each of these times.
const MOMENTS: [f32; 4] = [0.0, 0.05, 0.11, 0.19];
/// Its height makes for the ground of this one among them on a spring of this many hertz, which lags by about as much.
const FOLLOWED: usize = 1;
const CALM_FREQUENCY: f32 = 4.0;
const HASTY_FREQUENCY: f32 = 6.5;
const TILTING: Spring = Spring::critical(5.0);
/// It accelerates by no more than this in a calm walk, and this over these speeds or under an unsteady body.
const CALM_ACCELERATION: f32 = 65.0;
const HASTY_ACCELERATION: f32 = 220.0;
const HASTE: Ramp = Ramp { from: 1.3, to: 3.0 };
/// In haste it plans to stop a fall with this share of that.
const BRAKING: f32 = 0.35;
/// Nothing is taken to be nearer than this in time.
const SOONEST: f32 = 0.03;
/// An edge is cleared by this, and the sole taken to be this much longer.
const CLEARANCE: f32 = 0.02;
const MARGIN: f32 = 0.015;
/// A foot that is to move less than this leads with its toes.
const TOES_LEAD: f32 = 0.05;
/// An animation's lift is counted on, but as if it were being lost at least this fast.
const MIN_FALLING: f32 = 1.0;
/// One whose middle is under the ground comes out at these speeds.
const CALM_SURFACING: f32 = 0.5;
const HASTY_SURFACING: f32 = 3.5;
/// A sole comes to wait at an edge that is higher than this, over these depths that it would have in it.
const MAX_DEPTH: f32 = 0.01;
const WAITING: Ramp = Ramp { from: 0.0, to: 0.05 };
/// Between footholds it arches by this share of a riser, which is taken to be no higher than this.
const ARCH: f32 = 0.3;
const MAX_RISER: f32 = 0.18;
/// On other ground than stairs it goes no higher than this over what it feels.
const MAX_ARCH: f32 = 0.08;
const MIN_STRIDE: f32 = 0.1;
/// Ground stays suspect for this long after an edge, or a crease of this size, was felt.
const ROUGH_FOR: f32 = 0.45;
const MAX_UNSTEADINESS: f32 = 0.2;
const MAX_CREASE: f32 = 0.15;
/// A foot whose landing is not foreseen is expected to go on for between these times, the less over these distances
/// ahead of its hip.
const GOING_ON: (f32, f32) = (0.6, 0.12);
const LEADING: Ramp = Ramp { from: 0.0, to: 0.35 };
/// One that trails its hip over these distances is about to be brought after it.
const TRAILING: Ramp = Ramp { from: 0.0, to: -0.2 };

/// A foot that its animation brings down faster than this is landing. Over these times before that it makes for the
/// ground that it is over, and it stops this long after.
const MIN_DESCENT: f32 = 0.3;
const LANDING: Ramp = Ramp { from: 0.2, to: 0.1 };
const SETTLING: f32 = 0.04;

pub(super) fn haste(motion: &Motion) -> f32 {
    HASTE.at(motion.speed()).max(motion.unsteadiness())
}

pub(super) fn max_acceleration(motion: &Motion) -> f32 {
    mix(CALM_ACCELERATION, HASTY_ACCELERATION, haste(motion))
}

impl Foot {
    /// The foot has come from `before`. Returns the ground under it.
    pub(super) fn feel(
        &mut self,
        situation: &Situation<'_>,
        track: &Track,
        step: &Step,
        before: Sprung<Vec3>,
    ) -> Foothold {
        let (dt, sensor, shape) = (situation.dt, situation.sensor, &situation.limb.shape);
        self.follow.going_on = self.going_on(situation, track, step);
        let (places, normal) = (self.places(situation, track), self.base.normal.value);
        let is_ground = |sample: &Sample| {
            sensor.is_walkable(sample)
                && sample.point.y + sample.rise(-sample.point).max(0.0)
                    > self.base.height.value.min(0.0) - sensor.tuning.max_drop - CLEARANCE
        };
        let (turn, last) = (Yaw::new(self.base.yaw.value), places[MOMENTS.len() - 1]);
        let lead = (last - places[0] + turn.ahead() * TOES_LEAD).normalize_or_zero() * shape.half_size().y;
        let centre = turn * shape.centre();
        let [under, ahead] = sensor
            .ground_at_all([places[0] + centre, last + centre + lead], if self.follow.treads.is_some() { 1 } else { 2 })
            .map(|found| found.filter(is_ground));
        // A low edge tells only between probes that are close together.
        let from_lift = ahead.map(|ahead| Sample { point: ahead.point - self.from, ..ahead });
        let felt = std::mem::replace(&mut self.follow.felt, from_lift).zip(from_lift);
        let is_smooth = match (under, ahead) {
            (Some(under), Some(ahead)) => {
                under.step_to(&ahead) == 0.0
                    && felt.is_none_or(|(last, now)| last.step_to(&now) == 0.0)
                    && under.normal.distance(ahead.normal) < MAX_CREASE
            }
            (under, ahead) => under.is_none() && ahead.is_none(),
        };
        self.follow.rough_for = if is_smooth { self.follow.rough_for - dt } else { ROUGH_FOR };

        // Heights are over the plane that the foot lies in, so it keeps to a slope however it moves.
        let over = |point: Vec3| point.y - rise(normal, point);
        let plain =
            under.map_or(over(level(places[0])), |under| over(places[0].with_y(under.point.y + under.rise(-centre))));
        let mut grounds = [(plain, f32::NEG_INFINITY); MOMENTS.len()];
        // An unsteady body takes a foot off the line that was felt, and one that is first seen has felt none.
        let is_unknown = situation.motion.unsteadiness() > MAX_UNSTEADINESS || (self.follow.is_fresh && felt.is_none());
        if self.follow.rough_for > 0.0 || (is_unknown && under.is_some()) {
            let mut sole = self.sole(situation);
            sole.sort_unstable_by(|a, b| b.0.dot(lead).total_cmp(&a.0.dot(lead)));
            for (moment, place) in places.into_iter().enumerate() {
                if moment > 0 && level(place - places[moment - 1]).length() < MARGIN {
                    grounds[moment] = grounds[moment - 1];
                    continue;
                }
                let ground = &mut grounds[moment];
                let corners = sole.map(|(corner, _)| place + corner);
                // The trailing end comes to ground that the leading end has felt.
                let count = if moment > FOLLOWED { 2 } else { corners.len() };
                let is_last = moment == MOMENTS.len() - 1 && self.follow.treads.is_none();
                let known =
                    |point: Vec3| Some(point.with_y(self.from.y + self.follow.treads?.height_at(point - self.from)?));
                let mut found = corners.map(known);
                if is_last {
                    found = [ahead.map(|ahead| ahead.point), None, None, None];
                } else if found.contains(&None) {
                    found = sensor.ground_at_all(corners, count).map(|found| Some(found.filter(is_ground)?.point));
                }
                let found = found.into_iter().zip(sole).filter_map(|(found, (_, raised))| Some((over(found?), raised)));
                let found = found.map(|(height, raised)| (height, height - raised));
                *ground = found.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or(*ground);
                if ground.1 > plain + MIN_RISER {
                    self.follow.rough_for = self.follow.rough_for.max(ROUGH_FOR);
                }
            }
        }

        let mut height = Sprung {
            value: self.base.height.value - rise(normal, before.value),
            velocity: self.base.height.velocity - rise(normal, before.velocity),
        };
        let lift = |seconds: f32| {
            (self.posed_lift() - (-track.lifting).max(MIN_FALLING) * (seconds + SOONEST)).max(0.0)
                - CLEARANCE * self.roll.freedom
        };
        let most = max_acceleration(situation.motion);
        let braking = BRAKING * most * haste(situation.motion);
        let needed = grounds.iter().zip(MOMENTS).map(|(&(_, need), moment)| {
            let seconds = (moment + dt).max(SOONEST);
            let steady = 2.0 * (need - lift(moment) - height.ahead(seconds)) / (seconds * seconds);
            // Over ground that is below it, it may fall as long as it can still stop.
            let room = height.ahead(dt) + lift(moment) - need;
            let falling = || (-(2.0 * braking * room).sqrt() - height.velocity) / dt;
            if room > 0.0 { steady.min(falling()) } else { steady }
        });
        let (needed, (lowest, need), mut easy) = (needed.fold(f32::NEG_INFINITY, f32::max), grounds[FOLLOWED], height);
        let spring = Spring::critical(mix(CALM_FREQUENCY, HASTY_FREQUENCY, haste(situation.motion))).over(dt);
        if self.follow.is_fitted {
            // It climbs evenly from one foothold to the next, in an arch over their edges.
            let (way, stride) = (self.base.place.value - level(self.from), self.hold.spot.position - self.from);
            let along = |way: Vec3| {
                (way.dot(stride) / level(stride).length_squared().max(MIN_STRIDE * MIN_STRIDE)).clamp(0.0, 1.0)
            };
            let unexplained = (stride.y - rise(self.hold.normal, stride)).abs().min(MAX_RISER);
            let line = |way: Vec3| {
                over(
                    (self.from + way)
                        .with_y(self.from.y + stride.y * along(way) + ARCH * unexplained * bump(along(way)).sqrt()),
                )
            };
            let (now, soon) = (line(way), line(way + self.base.place.velocity * MOMENTS[1]));
            let highest = lowest.max(need) + if self.follow.treads.is_some() { MAX_RISER } else { MAX_ARCH };
            let (now, soon) = (now.min(highest), soon.min(highest));
            let landing = LANDING.at(self.time_to_touch(track, step));
            easy.chase(&spring, mix(now, lowest.max(need), landing), (soon - now) / MOMENTS[1] * (1.0 - landing));
        } else {
            easy.follow(&spring, lowest.max(need));
        }
        let wished = (easy.velocity - height.velocity) / dt;
        let acceleration = wished.max(needed).clamp(-most, most);
        height = match acceleration == wished {
            true => easy,
            false => Sprung {
                value: height.ahead(dt) + 0.5 * acceleration * dt * dt,
                velocity: height.velocity + acceleration * dt,
            },
        };
        let depth = plain - height.value - (self.posed_lift() - CLEARANCE).max(0.0);
        height.value += depth.clamp(0.0, mix(CALM_SURFACING, HASTY_SURFACING, haste(situation.motion)) * dt);
        let is_riser = grounds[0].1 > plain + MAX_DEPTH && grounds[1].1 > grounds[0].1 - MAX_DEPTH;
        self.follow.is_climbing = is_riser && grounds[FOLLOWED].1 > plain + MIN_RISER;
        let depth = grounds[0].1 - self.posed_lift() - height.value;
        if is_riser && depth > WAITING.from {
            self.hold_back(situation, track, before, WAITING.at(depth));
        }
        let point = self.base.place;
        self.base.height = Sprung {
            value: height.value + rise(normal, point.value),
            velocity: height.velocity + rise(normal, point.velocity),
        };
        let turn = rotation::yaw(self.base.yaw.value);
        self.base.normal.settle(TILTING, dt, under.map_or(Vec3::Y, |under| limited(sensor, under.normal, turn)));

        let spot = Spot { position: places[0], yaw: self.base.yaw.value };
        under.or(ahead).map_or(Foothold::level_with_root(spot), |ground| Foothold {
            normal: limited(sensor, ground.normal, turn),
            surface: Some(sensor.surface(ground.surface)),
            ..Foothold::in_thin_air(Spot { position: ground.point, ..spot })
        })
    }

    /// Seconds until its animation has it down, at the rate that it falls or as its last stride did.
    fn time_to_touch(&self, track: &Track, step: &Step) -> f32 {
        let falling =
            self.posed_lift() / (-track.lifting - MIN_DESCENT).max(1e-3) + f32::from(-track.lifting < MIN_DESCENT);
        if track.is_foreseen { falling.min(step.remaining) } else { falling }
    }

    /// Seconds until it is expected to be at rest.
    fn going_on(&self, situation: &Situation<'_>, track: &Track, step: &Step) -> f32 {
        let ahead = (self.base.place.value - track.hip).dot(situation.motion.frame.velocity().normalize_or_zero());
        let going_on = if track.is_foreseen { step.remaining } else { mix(GOING_ON.0, GOING_ON.1, LEADING.at(ahead)) };
        going_on.min(self.time_to_touch(track, step) + SETTLING)
    }

    /// Where the flat foot is expected to be at each of the [`MOMENTS`].
    fn places(&self, situation: &Situation<'_>, track: &Track) -> [Vec3; MOMENTS.len()] {
        let (point, (way, speed)) = (self.base.place, situation.motion.frame.velocity().normalize_and_length());
        let (ahead, going_on) = ((point.value - track.hip).dot(way), self.follow.going_on);
        let gain = way * (speed - point.velocity.dot(way)).max(0.0) * TRAILING.at(ahead);
        MOMENTS.map(|moment| {
            let seconds = moment.min(going_on);
            let slowed = seconds * (1.0 - 0.5 * seconds / going_on * LEADING.at(ahead + LEADING.to * 0.5));
            let moved = point.velocity * slowed + gain * (seconds * seconds / MOMENTS[MOMENTS.len() - 1]);
            // It goes no farther than its foothold.
            let left = level(self.hold.spot.position - point.value).dot(way).max(0.0);
            let moved = moved - way * (moved.dot(way) - left).max(0.0) * f32::from(self.follow.is_fitted);
            self.base.position()
                + moved.with_y(rise(self.base.normal.value, moved).max(self.base.height.velocity * seconds).max(0.0))
        })
    }

    /// Each corner of the sole from its base, and how far its pitch has raised that.
    fn sole(&self, situation: &Situation<'_>) -> [(Vec3, f32); 4] {
        let (shape, flat) = (&situation.limb.shape, lying(self.base.normal.value, self.base.yaw.value));
        let pitch = self.tipping.limit(situation.limb, situation.intent.posed_pitch() + self.roll.pitch.value);
        let (length, (sin, cos)) = (shape.most.y - shape.least.y, trig::sin_cos(pitch));
        let (heel, tip) = match pitch < 0.0 {
            true => ((shape.most.y - length * cos.max(0.0), -length * sin), (shape.most.y, 0.0)),
            false => ((shape.least.y, 0.0), (shape.least.y + length * cos, length * sin)),
        };
        let aside = self.outward * self.aside;
        let corner = |x: f32, (z, raised): (f32, f32), margin: f32| {
            (flat * Vec3::new(x, 0.0, z + margin) + aside, raised.max(0.0))
        };
        [
            corner(shape.least.x, heel, -MARGIN),
            corner(shape.most.x, heel, -MARGIN),
            corner(shape.least.x, tip, MARGIN),
            corner(shape.most.x, tip, MARGIN),
        ]
    }
}
