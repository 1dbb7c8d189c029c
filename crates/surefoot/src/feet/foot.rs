//! One foot's life: planted, swinging, flying with the body, and dropping back to the ground.

use glam::Vec3;

use super::FootstepKind;
use super::aim::Aim;
use super::ankle::{twist_range, twist_share};
use super::base::Base;
use super::follow::Follow;
use super::foothold::{Foothold, Overhangs};
use super::footstep::Contact;
use super::lock::Lock;
use super::roll::Roll;
use super::swing::Swing;
use super::tipping::Tipping;
use crate::gait::{Act, Footing, Intent, Posed, Spot};
use crate::math::{Sprung, level, rotation};
use crate::motion::{Motion, Sensor, Shift};
use crate::rig::{FootTarget, Limb};

/// A leg that falls this far short of its foothold cannot make that up with its toes.
const MAX_SHORTFALL: f32 = 0.04;
/// Probes of a sole may miss where it touches, and so find this much of a gap under it.
const MAX_UNSEEN_GAP: f32 = 0.01;
/// Ground has sunk only if it is this much lower than when the foot landed.
pub(super) const MIN_SINKING: f32 = 0.05;
/// Beside a lift that carries the body, it must be this far down too.
const MAX_DROP_BESIDE_LIFT: f32 = 0.1;
/// A foothold belongs to the root's level while it is within this height of it, and this slope.
const MOST_FROM_ROOT: f32 = 0.33;
const STEEPEST: f32 = 1.1;

#[derive(Clone, Copy, Debug)]
pub(super) enum State {
    Planted(Lock),
    Swinging,
    /// It is lifted by an animation.
    Following,
    /// It has flown for this many seconds.
    Flying(f32),
    /// It lands in this many seconds.
    Dropping(f32),
}

/// The other foot of a pair.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Partner {
    /// Where it stands or will land.
    pub position: Vec3,
    /// That of its step.
    pub slope: f32,
}

/// What a foot's update needs to know.
pub(super) struct Situation<'a> {
    pub dt: f32,
    pub sensor: &'a Sensor<'a>,
    pub motion: &'a Motion,
    pub limb: &'a Limb,
    pub intent: &'a Intent,
    pub partner: Partner,
    /// The heading at which the leg is not twisted.
    pub hips_yaw: f32,
    pub hips_height: Sprung<f32>,
    /// The same on level ground.
    pub level_height: Sprung<f32>,
    pub run: f32,
    /// From the midline to its hip.
    pub hip_width: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Foot {
    pub(super) state: State,
    /// Where it stands or will land.
    pub hold: Foothold,
    pub(super) aim: Aim,
    pub(super) base: Base,
    /// Its latest.
    pub(super) swing: Swing,
    pub(super) roll: Roll,
    pub(super) posed: Option<Posed>,
    pub(super) follow: Follow,
    /// From 1 on even ground to 0 in a step of the gait's over broken ground: how much of an animation's own way it takes.
    pub(super) evenness: Sprung<f32>,
    pub(super) tipping: Tipping,
    /// Where it last stood.
    pub(super) from: Vec3,
    /// Whether that was real ground.
    pub(super) left_ground: bool,
    pub(super) left_overhangs: Overhangs,
    /// The height of the step from the other foot to its foothold, leaving out any slope.
    pub(super) climb: f32,
    /// The way that it leaves its path to pass the other foot, and how far.
    pub(super) outward: Vec3,
    pub(super) aside: f32,
    /// How far it soon will.
    pub(super) aside_soon: f32,
    /// From its base to its ankle, but for that, and what draws it back from the splits.
    pub(super) to_ankle: Vec3,
    pub(super) gathering: Vec3,
    /// From the other ankle to its own, along the axes of the hips and but for those.
    pub(super) from_partner: Vec3,
    /// How far it is turned from the heading at which its leg is not twisted, and how near its shin is to the other.
    pub(super) twist: f32,
    pub(super) crowding: f32,
    /// What lifts it over ground that its plan did not foresee.
    pub(super) hop: Sprung<f32>,
    /// The slope of its own latest step.
    pub(super) slope: f32,
    /// The other foot, as it was when this one lifted.
    pub(super) partner: Partner,
    /// The factor by which this slice's survey lengthened the step.
    pub(super) pace: f32,
    /// Whether what it stands on has dropped out of reach under the body.
    pub(super) sunk: bool,
    /// Whether it has left such ground, and has not walked on since.
    pub(super) shuns_drops: bool,
    /// How far above the body's ground it was as it landed.
    landed_below: f32,
    pub weight: f32,
    pub(super) target: FootTarget,
    /// From 0 on the ground to 1 in mid-swing or in flight.
    pub(super) freedom: f32,
}

impl Foot {
    pub(super) fn on(hold: Foothold, asked: Spot) -> Self {
        Self {
            state: State::Planted(Lock::default()),
            hold,
            aim: Aim::at(asked),
            base: Base::on(&hold),
            swing: Swing::default(),
            freedom: 0.0,
            roll: Roll::default(),
            posed: None,
            follow: Follow::default(),
            evenness: Sprung::at(1.0),
            tipping: Tipping::default(),
            from: hold.spot.position,
            left_overhangs: hold.overhangs,
            climb: 0.0,
            outward: Vec3::ZERO,
            aside: 0.0,
            aside_soon: 0.0,
            to_ankle: Vec3::ZERO,
            gathering: Vec3::ZERO,
            from_partner: Vec3::ZERO,
            twist: 0.0,
            crowding: 0.0,
            hop: Sprung::default(),
            left_ground: false,
            slope: 0.0,
            partner: Partner::default(),
            pace: 1.0,
            sunk: false,
            shuns_drops: false,
            landed_below: 0.0,
            weight: 1.0,
            target: FootTarget::default(),
        }
    }

    #[inline(always)]
    pub fn footing(&self) -> Footing {
        Footing {
            spot: self.hold.spot,
            place: self.base.position(),
            ankle: self.target.ankle,
            asked: self.aim.spot.position,
            slope: self.partner.slope,
            pace: self.pace,
            is_left_below: self.is_planted() && self.hold.surface.is_some() && self.sunk,
            is_among_edges: self.follow.rough_for > 0.0 && self.hold.normal == Vec3::Y,
            is_down: self.is_planted(),
            hover: (self.base.height.value - self.hold.spot.position.y)
                .max(self.follow.clearance.unwrap_or(0.0) - MAX_UNSEEN_GAP),
            is_climbing: self.follow.is_climbing,
            is_blocked: matches!(self.state, State::Planted(lock) if lock.is_blocked),
            dangles: self.roll.shortfall > MAX_SHORTFALL,
        }
    }

    pub fn is_planted(&self) -> bool {
        matches!(self.state, State::Planted(_))
    }

    /// Whether its way over the ground is an animation's.
    pub(super) fn is_tracked(&self) -> bool {
        self.posed.as_ref().is_some_and(|posed| posed.ankle.is_some())
    }

    pub(super) fn shift(&mut self, shift: &Shift) {
        self.hold.shift(shift);
        self.base.shift(shift);
        (self.from, self.partner.position) = (shift.point(self.from), shift.point(self.partner.position));
        self.aim.spot = self.aim.spot.shifted(shift);
    }

    /// The root has moved by `travel`. What is not on real ground keeps level with it.
    pub(super) fn stay_behind(&mut self, travel: Vec3) {
        let holds = self.hold.surface.is_some();
        let base_stays = holds
            || match self.state {
                State::Flying(_) => true,
                State::Swinging => self.left_ground,
                _ => false,
            };
        let left_by = |stays: bool| if stays { travel } else { level(travel) };
        self.base.move_to(self.base.position() - left_by(base_stays));
        self.from -= left_by(base_stays);
        self.partner.position -= left_by(base_stays);
        self.hold.spot.position -= left_by(holds);
        self.aim.spot.position -= left_by(holds);
    }

    /// It tells of any lift or touchdown.
    pub(super) fn update(&mut self, situation: &Situation<'_>, mut tell: impl FnMut(Contact)) {
        (self.pace, self.posed) = (1.0, situation.intent.posed);
        self.follow.begin_slice(situation.dt);
        let on_ground = self.hold.surface.is_some();
        let unfelt = situation.sensor.ground.is_none()
            && (on_ground || (self.hold.spot.position.y != 0.0 && !situation.motion.air.airborne));
        if unfelt || (on_ground && self.is_adrift(situation)) {
            self.come_level();
        }
        let below = self.hold.spot.position.y - situation.partner.position.y.min(0.0);
        // A step to ground as low as this would be taken for ever.
        if !self.is_planted() {
            self.landed_below = below;
        }
        let is_beside = self.hold.surface.is_some_and(|surface| surface.id != situation.motion.carrier.id);
        let max_drop = if is_beside { MAX_DROP_BESIDE_LIFT } else { situation.sensor.tuning.max_drop };
        self.sunk = below < (-max_drop).min(self.landed_below - MIN_SINKING);
        let lifts = self.is_planted() && situation.intent.is_aloft();
        if !matches!(self.state, State::Swinging | State::Following) {
            self.partner = situation.partner;
        }
        if lifts {
            let ago = if let Act::Swing(step) = &situation.intent.act { step.seconds } else { 0.0 };
            tell(Contact { kind: FootstepKind::Lift, hold: self.hold, ago });
        }
        match (&situation.intent.act, situation.intent.track()) {
            (&Act::Stand { seconds, .. }, _) => {
                if self.stand(situation) {
                    tell(Contact { kind: FootstepKind::Touchdown, hold: self.hold, ago: seconds });
                }
            }
            (Act::Swing(step), Some(track)) => self.follow(situation, track, step),
            (Act::Swing(step), None) => self.swing(situation, step),
            (&Act::Fly(spot), _) => self.fly(situation, spot),
        }
        if !(self.is_tracked() && situation.intent.is_aloft()) {
            self.follow.end();
        }
        if self.posed.is_some() {
            self.watch_tipping(situation, lifts);
        }
        self.roll_on(situation);
        self.hop_over(situation);
    }

    /// Whether the root has left the level of the foothold, as on a ladder or a ledge that it was snapped on to.
    fn is_adrift(&self, situation: &Situation<'_>) -> bool {
        let (position, most) = (self.hold.spot.position, situation.sensor.tuning.max_drop.max(MOST_FROM_ROOT));
        !situation.motion.air.airborne && position.y.abs() > most + STEEPEST * level(position).length()
    }

    /// Gives up its foothold for one level with the root, from which it will look for the ground again.
    pub(super) fn come_level(&mut self) {
        self.hold = Foothold::level_with_root(self.hold.spot);
        (self.from.y, self.left_ground, self.aim.even, self.climb, self.slope) = (0.0, false, false, 0.0, 0.0);
    }

    /// It lands as it was shown, which is within this `share` of its twist. Returns whether that has turned its foothold.
    fn untwist(&mut self, situation: &Situation<'_>, share: f32) -> bool {
        let twist = rotation::wrapped(self.hold.spot.yaw - situation.hips_yaw);
        let [least, most] = twist_range(self.posed.as_ref(), situation.sensor.tuning.release_angle * share);
        self.hold.spot.yaw += twist.clamp(least, most) - twist;
        !(least..=most).contains(&twist)
    }

    /// Returns whether it has just touched down.
    fn stand(&mut self, situation: &Situation<'_>) -> bool {
        let mut lock = Lock::default();
        if matches!(self.state, State::Flying(_)) {
            self.start_dropping(situation);
        } else if let State::Following = self.state {
            self.come_down(situation, &situation.intent.track().copied().unwrap_or_default());
        }
        match &mut self.state {
            &mut State::Planted(lock) => {
                self.keep(situation, lock);
                return false;
            }
            &mut State::Dropping(seconds) if seconds > situation.dt => {
                match situation.intent.track() {
                    Some(track) => self.settle(situation, track, seconds),
                    None => self.base.drop_to(&self.hold, seconds, situation.dt),
                }
                self.state = State::Dropping(seconds - situation.dt);
                return false;
            }
            State::Swinging => {
                self.roll.land();
                lock.is_shoved = self.untwist(situation, 1.0);
            }
            State::Dropping(_) if situation.intent.track().is_some() => {
                lock.is_shoved =
                    self.untwist(situation, twist_share(situation.motion, self.hold.normal, self.roll.pitch.value));
            }
            _ => {}
        }
        (self.state, self.base) = (State::Planted(lock), Base::on(&self.hold));
        // Its animation may be taking it out of its bound already.
        if situation.intent.track().is_some() {
            self.keep(situation, lock);
        }
        true
    }
}
