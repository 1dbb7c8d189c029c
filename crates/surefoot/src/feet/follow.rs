//! A lifted foot that follows an animation. Over the ground it is the animation's foot and a bounded offset.
//!
//! Nothing is planned, since an animation gives no warning of where it will take a foot, nor of when. The foot feels
//! its way (`feeler.rs`), and takes the nearest foothold when its animation touches down.

use glam::Vec3;

use super::aim::Aim;
use super::base::Base;
use super::feeler::{haste, max_acceleration};
use super::fit::{Freedom, MIN_RISER, fit, height_toward, out_of_walls};
use super::foot::{Foot, Situation, State};
use super::foothold::{Foothold, Overhang};
use super::treads::Treads;
use crate::gait::{Spot, Step, Track};
use crate::math::curve::{Ramp, mix};
use crate::math::{Spring, Sprung, Yaw, level, rise, rotation};
use crate::motion::Sample;

/// The offset makes for what the drive and the treads ask on this spring, and the twist dies away on it.
const SPRING: Spring = Spring::critical(3.2);
/// It swerves round the other foot on this one.
const SWERVING: Spring = Spring::critical(6.0);
/// A foreseen landing is fitted to broken ground this often, and heeded over these times before it.
const NEAR_INTERVAL: f32 = 0.1;
const HEEDING: Ramp = Ramp { from: 0.45, to: 0.3 };
/// A landing that is down a steeper way than this is over a drop.
const STEEPEST: f32 = 0.85;
/// The way to it is felt in paces no longer than this.
const CLIMBING_PACE: f32 = 0.55;
/// A foothold is kept while it is within this of that landing, and from this long before it for any farther landing.
const MAX_SHIFT: f32 = 0.2;
const COMMITTED: f32 = 0.13;
/// A foot rises for this long before its offset is drawn in, so that it does not scuff.
const RISING: Ramp = Ramp { from: 0.0, to: 0.09 };
/// Over these lifts a foot comes to keep its height from the body, and not from lower ground.
const KICKING: Ramp = Ramp { from: 0.4, to: 0.8 };
/// A sole takes the tread that is this far inside its leading end.
const MIN_SUPPORT: f32 = 0.07;
/// A foot that is down already may have its ball a riser's height past an edge, and this share of that in haste.
const HASTY_OVERHANG: f32 = 0.4;
/// A landing that is foreseen leaves this much room to a riser ahead, and this to one behind its raised heel.
const RISER_GAP: f32 = 0.07;
const HEEL_GAP: f32 = 0.04;
/// A foot that an edge holds back starts again with this share of the speed that it lost.
const HELD_SHARE: f32 = 0.5;
/// It goes no farther than this to a foothold that was foreseen, once its animation is down.
const MAX_SETTLING: f32 = 0.12;
/// It comes down to a lower one with up to this many times its usual acceleration.
const DROPPING: f32 = 2.0;
/// An animated foot that is slower than this has arrived. A foothold is moved by up to this to be where it has.
const AT_REST: f32 = 0.1;
const ARRIVING: Ramp = Ramp { from: 2.0 * AT_REST, to: AT_REST };
const MAX_MISS: f32 = 0.025;
/// A sole as low as this would slide on its way there.
const TOUCHING: f32 = 0.007;
/// A foot that a riser has kept outside its bound makes that up at this speed.
const CATCHING_UP: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Follow {
    /// From the animated foot to the real one, and the turn between them. None unless it followed in the last slice.
    offset: Option<(Sprung<Vec3>, Sprung<f32>)>,
    /// How far it should be moved to pass the other foot, and how far it is.
    pub wished_swerve: f32,
    pub swerve: Sprung<Vec3>,
    /// How far it is raised, to stay with the body over lower ground.
    pub carried: f32,
    /// Whether its sole is over an edge that is a stair above the ground under its middle.
    pub is_climbing: bool,
    /// The ground on the way there, if that is stairs.
    pub treads: Option<Treads>,
    pub is_fresh: bool,
    /// Seconds since it lifted, and until it is expected to be at rest.
    seconds: f32,
    pub going_on: f32,
    /// Whether its foothold is that of a foreseen landing, the way from that landing to it, and when to look again.
    pub is_fitted: bool,
    to_tread: Vec3,
    until_look: f32,
    /// Seconds for which the ground is still taken to be broken.
    pub rough_for: f32,
    /// From the animated foot to the real one, as they touched down.
    landed_offset: Vec3,
    /// The ground that it last felt ahead, from where it lifted.
    pub felt: Option<Sample>,
    /// The gap under its sole, where that has been measured.
    pub clearance: Option<f32>,
    /// How far outside its bound a riser has left it.
    pub held: f32,
}

impl Follow {
    /// For a foot that is first seen, which goes on at whatever speed its animation has.
    pub fn fresh() -> Self {
        Self { is_fresh: true, ..Self::default() }
    }

    pub fn begin_slice(&mut self, dt: f32) {
        (self.clearance, self.held) = (None, (self.held - CATCHING_UP * dt).max(0.0));
    }

    /// A riser has moved the foot by `push`, and it is now this `clearance` above the ground.
    pub fn push(&mut self, push: Vec3, clearance: Option<f32>, dt: f32) {
        if let Some((offset, _)) = &mut self.offset {
            (offset.value, offset.velocity) = (offset.value + push, offset.velocity + push / dt * HELD_SHARE);
        }
        self.clearance = self.clearance.into_iter().chain(clearance).reduce(f32::min);
    }

    #[inline]
    pub fn end(&mut self) {
        if self.is_fresh || self.offset.is_some() {
            let Self { rough_for, landed_offset, held, clearance, .. } = *self;
            *self = Self { rough_for, landed_offset, held, clearance, ..Self::default() };
        }
        self.wished_swerve = 0.0;
    }
}

impl Foot {
    pub(super) fn follow(&mut self, situation: &Situation<'_>, track: &Track, step: &Step) {
        if !matches!(self.state, State::Following) {
            (self.from, self.left_overhangs) = (self.base.position(), self.hold.overhangs);
            (self.state, self.roll.progress) = (State::Following, None);
        }
        let before = self.base;
        self.keep_to(situation, track, track.aside + self.follow.to_tread * HEEDING.at(step.remaining));
        self.foresee(situation, track, step);
        let under = self.feel(situation, track, step, before.place);
        let above = self.base.position() - under.spot.position;
        self.follow.clearance = Some((above.y - rise(under.normal, above) + self.posed_lift()).max(0.0));
        if self.may_collide(situation) {
            self.keep_out(situation, &before);
        }
        let below = situation.hips_height.value - situation.level_height.value - self.base.height.value;
        self.follow.carried = below.max(0.0) * self.kicking();
        self.aim = Aim::at(step.landing);
        self.aim.even = self.follow.rough_for <= 0.0;
        if !self.follow.is_fitted {
            self.hold = Foothold { spot: Spot { yaw: step.landing.yaw, ..under.spot }, ..under };
            self.hold.slide(level(step.landing.position - under.spot.position));
        }
        self.note_climb();
    }

    /// Looks at where a stride like the last will land, and finds its foothold if the ground is broken.
    fn foresee(&mut self, situation: &Situation<'_>, track: &Track, step: &Step) {
        self.follow.until_look -= situation.dt;
        let to_tread = level(self.hold.spot.position - step.landing.position);
        let is_committed = track.is_foreseen && step.remaining < COMMITTED && to_tread.dot(step.velocity) < 0.0;
        let will_do = self.follow.is_fitted && (to_tread.length() < MAX_SHIFT || is_committed);
        if will_do {
            self.follow.to_tread = to_tread;
        } else if !track.is_foreseen {
            (self.follow.is_fitted, self.follow.to_tread) = (false, Vec3::ZERO);
        }
        if !track.is_foreseen || will_do || self.follow.until_look > 0.0 {
            return;
        }
        let expected =
            if self.follow.is_fitted { self.hold.spot.position.y } else { 2.0 * self.partner.position.y - self.from.y };
        let spot = Spot { position: step.landing.position.with_y(expected), ..step.landing };
        self.follow.until_look = NEAR_INTERVAL;
        let (tuning, steepest) = (situation.sensor.tuning, STEEPEST * level(spot.position - self.from).length());
        let ground = situation.sensor.down(spot.position, tuning.probe_above, tuning.probe_below + steepest);
        let Some(ground) = ground.filter(|ground| self.from.y - ground.point.y < tuning.max_drop.max(steepest)) else {
            return;
        };
        if self.follow.rough_for <= 0.0
            && (ground.point.y + ground.rise(self.from - ground.point) - self.from.y).abs() < MIN_RISER
        {
            return;
        }
        // A long stride can climb past where that probe began, which then finds the floor under the stairs.
        let climbed = height_toward(situation.sensor, spot.position, CLIMBING_PACE).filter(|&y| y > ground.point.y);
        let over = climbed.and_then(|height| situation.sensor.ground_at(spot.position.with_y(height)));
        let hold = self.nearest_foothold(situation, Spot { position: over.unwrap_or(ground).point, ..spot });
        let hold = self.off_risers(situation, hold);
        if !self.follow.is_fitted {
            self.follow.treads =
                Treads::scan(situation.sensor, self.from, hold.spot.position, situation.limb.shape.half_size().x);
        }
        (self.hold, self.follow.is_fitted, self.follow.to_tread) =
            (hold, true, level(hold.spot.position - spot.position));
    }

    /// Moves the foot over the ground with its animation, and toward the offset `goal` from it.
    pub(super) fn keep_to(&mut self, situation: &Situation<'_>, track: &Track, goal: Vec3) {
        let (dt, point) = (situation.dt, self.base.place);
        self.follow.swerve.settle(SWERVING, dt, self.outward * self.follow.wished_swerve);
        let place = level(track.spot.position) + track.warp + self.follow.swerve.value;
        let (mut offset, mut twist) = self.follow.offset.filter(|_| !track.jumped).unwrap_or_else(|| {
            let velocity = (point.velocity - track.velocity) * f32::from(!self.follow.is_fresh);
            let offset = Sprung { value: point.value - place + track.velocity * dt, velocity };
            (offset, Sprung::at(rotation::wrapped(self.base.yaw.value - track.spot.yaw)))
        });
        let spring = SPRING.over(dt);
        self.follow.seconds += dt;
        let drawn = RISING.at(self.follow.seconds);
        offset.follow(&spring, offset.value.lerp(goal, drawn));
        twist.follow(&spring, twist.value * (1.0 - drawn));
        let back = self.bound(situation, track, place + offset.value);
        let way = back.normalize_or_zero();
        (offset.value, offset.velocity) =
            (offset.value + back, offset.velocity - way * offset.velocity.dot(way).min(0.0));
        self.follow.offset = Some((offset, twist));

        let (value, yaw) = (place + offset.value, self.base.nearest_yaw(track.spot.yaw + twist.value));
        self.base.place = Sprung { value, velocity: (value - point.value) / dt };
        self.base.yaw = Sprung { value: yaw, velocity: (yaw - self.base.yaw.value) / dt };
    }

    /// Takes back this `share` of its move from `before`, as far as its bound lets it.
    pub(super) fn hold_back(&mut self, situation: &Situation<'_>, track: &Track, before: Sprung<Vec3>, share: f32) {
        let (value, dt) = (self.base.place.value.lerp(before.value, share), situation.dt);
        let value = value + self.bound(situation, track, value);
        let place = Sprung { value, velocity: (value - before.value) / dt };
        if let Some((offset, _)) = &mut self.follow.offset {
            offset.value += place.value - self.base.place.value;
            offset.velocity += (place.velocity - self.base.place.velocity) * HELD_SHARE;
        }
        self.base.place = place;
    }

    /// Its animation has touched down, so it comes to rest where it is going.
    pub(super) fn come_down(&mut self, situation: &Situation<'_>, track: &Track) {
        let before = self.base;
        self.keep_to(situation, track, self.follow.offset.map_or(Vec3::ZERO, |(offset, _)| offset.value));
        self.follow.landed_offset = level(self.base.place.value - track.spot.position);
        // An animation may snap its foot as it lands, which is no reason to go on.
        let [last, now] = [before.place.velocity, self.base.place.velocity];
        let velocity = if now.length() < last.length() || track.settling == 0.0 { now } else { last };
        let position = before.position() + velocity * (situation.dt + track.settling / 3.0);

        let position = position + self.bound(situation, track, position);
        // The body goes on while the foot comes down.
        let passed = situation.motion.frame.velocity() * track.settling + Vec3::Y * self.posed_lift();
        let position = position - self.beyond_reach(situation, track, position - passed);
        let yaw = self.base.yaw.value + self.base.yaw.velocity * track.settling / 3.0;
        if !self.follow.is_fitted || level(self.hold.spot.position - position).length() > MAX_SETTLING {
            self.hold = self.nearest_foothold(situation, Spot { position, yaw });
        }
        // A foot that its animation has stopped dead stops as sharply.
        let sharpness = ARRIVING.at(track.velocity.length());
        let place = Sprung { velocity: last.lerp(velocity, sharpness), ..before.place };
        (self.aim.spot, self.base) = (Spot { position, yaw }, Base { place, ..before });
        self.note_climb();
        let drop = (self.base.height.value - self.hold.spot.position.y).abs();
        let dropping = (6.0 * drop / (DROPPING * max_acceleration(situation.motion))).sqrt();
        let going_on = 0.3 * dropping * f32::from(self.base.is_over_edge(&self.hold));
        self.state = State::Dropping(track.settling.max(dropping + going_on) + situation.dt);
    }

    /// Goes on down to its foothold, to arrive in `seconds`.
    pub(super) fn settle(&mut self, situation: &Situation<'_>, track: &Track, seconds: f32) {
        let (back, dt, before) = (self.bound(situation, track, self.base.position()), situation.dt, self.base);
        self.hold.slide(back);
        self.base.move_to(self.base.position() + back);
        if back.length() > MAX_MISS {
            self.hold = self.nearest_foothold(situation, self.hold.spot);
        }
        if self.base.is_over_edge(&self.hold) {
            self.base.place.glide(level(self.hold.spot.position), (0.5 * seconds).max(dt), dt);
            self.base.height.velocity = 0.0;
        } else if self.follow.rough_for > 0.0 {
            self.base.step_to(&self.hold, haste(situation.motion), seconds, dt);
        } else {
            // Where its animation would come to rest was a guess. A sole that all but touches stops where it is.
            let gap = self.base.height.value - self.hold.spot.position.y + self.posed_lift();
            let place =
                if gap < TOUCHING { self.base.position() } else { track.spot.position + self.follow.landed_offset };
            let miss = level(place - self.hold.spot.position);
            if track.velocity.length() < ARRIVING.from && miss.length() < MAX_MISS {
                self.hold.slide(miss);
                self.aim.spot.position += miss;
                self.base.place.velocity *= f32::from(gap >= TOUCHING);
            }
            self.base.drop_to(&self.hold, seconds, dt);
        }
        if self.may_collide(situation) || back != Vec3::ZERO {
            let push = self.keep_out(situation, &before);
            self.hold.slide(push * f32::from(push.dot(self.hold.spot.position - self.base.position()) < 0.0));
        }
    }

    fn nearest_foothold(&self, situation: &Situation<'_>, mut spot: Spot) -> Foothold {
        let (sensor, shape, turn) = (situation.sensor, &situation.limb.shape, Yaw::new(spot.yaw));
        spot.position += spot.off_wall(situation.motion.frame.wall(), shape, HEEL_GAP);
        if self.follow.rough_for > 0.0 || situation.intent.is_aloft() {
            let inside = (shape.half_size().y - MIN_SUPPORT).max(0.0);
            let ends = [-inside, inside].map(|along| spot.position + turn * (shape.centre() + Vec3::Z * along));
            let treads =
                sensor.ground_at_all(ends, ends.len()).into_iter().flatten().filter(|tread| sensor.is_walkable(tread));
            let heights = treads.map(|tread| tread.point.y + tread.rise(spot.position - tread.point));
            let highest = if situation.intent.is_aloft() {
                f32::INFINITY
            } else {
                spot.position.y + self.posed_lift() + MIN_RISER
            };
            spot.position.y = heights.filter(|&height| height < highest).reduce(f32::max).unwrap_or(spot.position.y);
        }
        let mut found = fit(sensor, shape, spot, Freedom::Passing);
        // It pushes off from its ball, so that should be on the tread, if there is time to get it there.
        let Overhang { length, gap } = found.overhangs.tip;
        let excess = length - (shape.rocker.tip - shape.rocker.ball.z);
        let tolerance = if situation.intent.is_aloft() {
            0.0
        } else {
            MIN_RISER * mix(1.0, HASTY_OVERHANG, haste(situation.motion))
        };
        if excess > tolerance && gap > MIN_RISER && !found.overhangs.bridges {
            let position = found.spot.position - turn.ahead() * excess;
            found = fit(sensor, shape, Spot { position, ..spot }, Freedom::Passing);
        }
        if found.surface.is_some() { found } else { Foothold::level_with_root(spot) }
    }

    /// Leaves room to a riser ahead, where the toes roll out, or to one that the heel must pass on its way down.
    fn off_risers(&self, situation: &Situation<'_>, hold: Foothold) -> Foothold {
        let (sensor, shape, spot) = (situation.sensor, &situation.limb.shape, hold.spot);
        let on = level(spot.position - self.from).normalize_or_zero();
        let ways = [on * RISER_GAP, -on * HEEL_GAP].into_iter().take(1 + usize::from(spot.position.y < self.from.y));
        let mut moves = ways.map(|way| {
            let out = out_of_walls(sensor, shape, Spot { position: spot.position + way, ..spot });
            way * (out.dot(way) / way.length_squared().max(1e-6)).clamp(-1.0, 0.0)
        });
        let moved =
            moves.find(|&moved| moved != Vec3::ZERO).map(|moved| Spot { position: spot.position + moved, ..spot });
        moved
            .map(|spot| fit(sensor, shape, spot, Freedom::Passing))
            .filter(|found| found.surface.is_some())
            .unwrap_or(hold)
    }

    /// From 0 to 1: how far it is too high to heed the ground.
    pub(super) fn kicking(&self) -> f32 {
        KICKING.at(self.posed_lift()) * f32::from(matches!(self.state, State::Following))
    }

    fn note_climb(&mut self) {
        let stride = self.hold.spot.position - self.partner.position;
        self.climb = (stride.y - rise(self.hold.normal, stride))
            * f32::from(self.follow.rough_for > 0.0 || self.follow.is_fitted);
    }
}
