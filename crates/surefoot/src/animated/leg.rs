//! One leg of an animation, from contact to contact.

use glam::Vec3;

use super::contact::{AT_REST, Bearing, Evidence, WALKING};
use super::habit::Habit;
use super::lift::Lift;
use super::stride::Stride;
use super::watch::{Sighted, Watch};
use crate::gait::{Act, Footing, Intent, Posed, Spot, Track};
use crate::math::curve::smoothstep;
use crate::math::{Ease, Sprung, level, rotation};
use crate::motion::Motion;
use crate::rig::Limb;

/// A contact or a swing lasts at least this long, unless the host says otherwise.
const LEAST_CONTACT: f32 = 0.04;
/// A foot is lifted when it is this far behind its animation and its hip: with another foot down, and with none.
const LEFT_BEHIND: [(f32, f32); 2] = [(0.15, 0.5), (0.3, 0.6)];
/// A lock is moved to the middle of the last stance's slide, if that was longer than the first of these, by up to the second.
const BIAS: (f32, f32) = (0.03, 0.25);
/// A foot that is this far from its animation, or turned this far from it, may need a step.
const ASTRAY: (f32, f32) = (0.02, 0.08);
/// How far a heel may be raised, once the foot is this far behind its hip.
const SPARE_PITCH: f32 = 0.5;
const BEHIND: (f32, f32) = (0.0, 0.25);
/// A foot this far behind its hip and pitched this far is about to lift.
const TRAILING: (f32, f32) = (0.25, 0.45);
const ON_TOES: f32 = -0.45;
/// That wears off slowly, so that it lasts until the swing has freed the foot.
const LEAVING: Ease = Ease::new(60.0, 4.0);
/// A foot that lands within this long will soon take the weight.
const NEARLY_DOWN: f32 = 0.18;
/// A foot that the gait takes over loses its animation's lift in this long.
const HANDING_OVER: f32 = 3.0 * LEAST_CONTACT;
/// For this long after its lift, a swing may still turn out to be a stride.
const UNDECIDED: f32 = 4.0 * LEAST_CONTACT;
/// The speeds from standing to a stroll.
const MOVING: (f32, f32) = (0.1, 0.5);

#[derive(Clone, Copy, Debug)]
enum State {
    Planted(Bearing),
    Swinging(Stride),
    /// The gait has it.
    Stepping,
    Flying,
}

/// What a leg's update needs to know.
pub(super) struct Situation<'a> {
    pub dt: f32,
    pub motion: &'a Motion,
    pub legs: usize,
    pub evidence: Evidence,
    pub footing: Footing,
    /// From 0 to 1. On the level the gait's own steps are within reach, but on uneven ground they may not be.
    pub uneven: f32,
    /// Whether another foot is down, or about to be.
    pub is_nearly_relieved: bool,
    /// The last swing of the leg on the other side.
    pub partner: Habit,
    /// What the gait would have it do, if that is being run.
    pub stepped: Option<&'a Intent>,
    /// Whether the gait has the leg while the animation leaves it be, and whether it has it throughout.
    pub may_step: bool,
    pub only_steps: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub watch: Watch,
    state: State,
    lift: Lift,
    /// Its last whole swing.
    pub habit: Habit,
    bias: Vec3,
    leaving: f32,
    /// Its speed over the ground in the last slice.
    pub last_slip: f32,
    /// Whether the animation has dragged it since it last lifted, and whether its low flight can be left as it is.
    pub scuffed: bool,
    is_trusted: bool,
}

impl Leg {
    pub fn new(watch: Watch, planted: bool) -> Self {
        let height = watch.foot.base.y;
        let mut bearing = Bearing::presumed(height);
        bearing.go_on(LEAST_CONTACT, height, Vec3::ZERO);
        let (state, lift) = if planted { (State::Planted(bearing), 0.0) } else { (State::Flying, height.max(0.0)) };
        Self {
            watch,
            state,
            lift: Lift::at(lift),
            habit: Habit::default(),
            bias: Vec3::ZERO,
            leaving: 0.0,
            last_slip: 0.0,
            scuffed: false,
            is_trusted: false,
        }
    }

    pub fn bears_weight(&self) -> bool {
        matches!(self.state, State::Planted(_) | State::Swinging(Stride { settling: Some(_), .. }))
    }

    pub fn nearly_bears_weight(&self) -> bool {
        self.bears_weight()
            || matches!(self.state, State::Swinging(stride) if stride.habit.is_some() && stride.remaining < NEARLY_DOWN)
    }

    pub fn is_stepping(&self) -> bool {
        matches!(self.state, State::Stepping)
    }

    /// Whether the animation is leaving it where it stands. One that says so may let it drift more.
    pub fn is_idle(&self) -> bool {
        let is_still = self
            .watch
            .contact
            .map_or(self.watch.stirring < AT_REST, |down| down && self.watch.stirring < 2.0 * AT_REST);
        is_still && (self.bears_weight() || self.is_stepping())
    }

    /// Whether its lock has kept it from where the animation has it.
    pub fn is_astray(&self, motion: &Motion, footing: &Footing) -> bool {
        let (foot, turned) = (&self.watch.foot, footing.spot.yaw - motion.yaw);
        level(motion.facing * foot.base - footing.spot.position).length() > ASTRAY.0
            || rotation::wrapped(turned - foot.yaw).abs() > ASTRAY.1
            || footing.is_left_below
    }

    /// How much higher its hip would be over where its foot was asked to stand, with the knee bent as the animation has it.
    pub fn rise(&self, motion: &Motion, footing: &Footing) -> f32 {
        let foot = &self.watch.foot;
        let posed = foot.hip - foot.ankle;
        let aside = level(posed + foot.base - motion.facing.inverse() * footing.asked);
        (posed.length_squared() - aside.length_squared()).max(0.0).sqrt() - posed.y
    }

    pub fn update(&mut self, situation: &Situation<'_>, sighted: &Sighted) {
        let (dt, height) = (situation.dt, self.watch.foot.base.y);
        let was_free = matches!(self.state, State::Swinging(Stride { settling: None, .. }) | State::Flying);
        self.state = self.next_state(situation, sighted);
        self.trail(situation, sighted);
        self.last_slip = sighted.slip.length();
        let evidence = &situation.evidence;
        let walks = evidence.stirs && evidence.is_under_way && !situation.motion.air.airborne;
        self.scuffed = (self.scuffed && (was_free || self.bears_weight())) || evidence.scuffs();
        self.is_trusted &= !self.scuffed;
        let scuffs = walks && !self.is_trusted;
        let wished = |height: f32| Lift::wished(height, if scuffs { sighted.velocity.length() } else { 0.0 });
        match &mut self.state {
            State::Planted(bearing) => {
                bearing.go_on(dt, height, sighted.slip);
                // A fault is remembered for a stride, so that the next one is seen to in time.
                self.is_trusted = bearing.is_clean && !self.scuffed;
                self.lift.settle(LEAST_CONTACT, dt);
            }
            State::Stepping => self.lift.settle(HANDING_OVER, dt),
            State::Swinging(stride) if stride.settling.is_some() => self.lift.settle(stride.remaining + dt, dt),
            State::Swinging(_) | State::Flying => {
                if !was_free || self.watch.jumped {
                    let value = wished(height - self.watch.velocity.y * dt);
                    self.lift.release(Sprung { value, velocity: (wished(height) - value) / dt });
                }
                self.lift.follow(wished(height), dt);
            }
        }
    }

    /// `stepped` is what the gait would have it do.
    pub fn intent(&self, dt: f32, motion: &Motion, limb: &Limb, sighted: &Sighted, stepped: Option<&Intent>) -> Intent {
        let home = Spot { position: level(sighted.spot.position), ..sighted.spot };
        let (tilt, lift, leaving) = (self.watch.foot.tilt, self.lift.shown.value, self.leaving);
        let mut track = Track {
            spot: sighted.spot,
            velocity: sighted.velocity,
            landing: home,
            jumped: self.watch.jumped,
            pivot: sighted.pivot,
            ..Track::default()
        };
        let (behind, moving) = ((sighted.hip - home.position).dot(rotation::heading(home.yaw)), moving(motion));
        let mut intent = Intent { home, hip: sighted.hip, ..Intent::default() };
        match (&self.state, stepped) {
            (State::Stepping, Some(stepped)) => {
                return Intent {
                    posed: Some(Posed { tilt, lift, leaving, toe_out: 0.0, yaw: stepped.home.yaw, track: None }),
                    ..*stepped
                };
            }
            (State::Swinging(stride), _) => {
                let (step, landing) = stride.step(dt, motion, sighted, self.bias);
                (intent.act, track.landing, track.strides) = (Act::Swing(step), landing, stride.habit.is_some());
                if let Some(path) = stride.settling {
                    (track.spot.position, track.velocity) = (path.value, path.velocity);
                }
            }
            (State::Flying, _) => intent.act = Act::Fly(home),
            _ => {
                intent.spare_pitch =
                    SPARE_PITCH * limb.shape.rocker.heel_scale() * smoothstep(BEHIND.0, BEHIND.1, behind) * moving;
                intent.act = Act::Stand { seconds: dt, remaining: f32::INFINITY };
            }
        }
        Intent { posed: Some(Posed { tilt, lift, leaving, toe_out: 0.0, yaw: home.yaw, track: Some(track) }), ..intent }
    }

    fn trail(&mut self, situation: &Situation<'_>, sighted: &Sighted) {
        let stepped = situation.stepped.filter(|_| self.is_stepping());
        let (spot, pitch) = (situation.footing.spot, sighted.pitch + stepped.map_or(0.0, |intent| intent.pitch));
        let behind = (sighted.hip - spot.position).dot(rotation::heading(spot.yaw));
        let leaving = smoothstep(TRAILING.0, TRAILING.1, behind) * smoothstep(0.0, ON_TOES, pitch);
        let is_due = stepped.map_or(f32::from(situation.is_nearly_relieved), |intent| {
            intent.leaving * smoothstep(WALKING.1, WALKING.0, situation.motion.speed()) * situation.uneven
        });
        self.leaving = LEAVING.step(self.leaving, leaving * is_due * moving(situation.motion), situation.dt);
    }

    fn next_state(&mut self, situation: &Situation<'_>, sighted: &Sighted) -> State {
        let (evidence, known) = (&situation.evidence, self.watch.contact.or(situation.only_steps.then_some(true)));
        let (stepped, airborne) = (situation.stepped.map(|intent| intent.act), situation.motion.air.airborne);
        let swing = |under_way: bool| Stride::new(self.expect(situation, under_way), &self.watch.foot, under_way);
        let mut stride = match self.state {
            State::Planted(_) | State::Stepping | State::Flying if situation.only_steps => return State::Stepping,
            _ if airborne => return State::Flying,
            State::Planted(bearing) => {
                let lifts =
                    known.map_or_else(|| bearing.seconds >= LEAST_CONTACT && evidence.lifts(&bearing), |down| !down);
                if !lifts && !is_left_behind(situation, sighted) {
                    return if situation.may_step { State::Stepping } else { self.state };
                }
                let (stride, slid) = (swing(false), situation.motion.facing.inverse() * bearing.slid);
                self.bias = (0.5 * slid * smoothstep(BIAS.0, 2.0 * BIAS.0, slid.length())).clamp_length_max(BIAS.1);
                stride
            }
            State::Stepping if known.unwrap_or_else(|| evidence.touches_down(true) || !evidence.stirs) => {
                return if situation.may_step || matches!(stepped, Some(Act::Swing(_))) {
                    self.state
                } else {
                    planted_at(evidence.height)
                };
            }
            State::Stepping | State::Flying => swing(true),
            State::Swinging(stride) => stride,
        };
        if stride.settling.is_none() {
            stride.has_swung |= evidence.is_swinging();
            if stride.habit.is_none() && stride.elapsed < UNDECIDED {
                stride.habit = self.expect(situation, false);
            }
            stride.habit = stride.habit.filter(|_| evidence.travels());
            let may_land = stride.elapsed > LEAST_CONTACT || stride.from.is_none();
            let has_swung = stride.has_swung || stride.habit.is_none();
            if known.map_or_else(|| may_land && evidence.touches_down(has_swung), |down| down && has_swung) {
                self.learn(&stride, situation.motion);
                let spot = Spot { position: sighted.spot.position + situation.motion.travel, ..sighted.spot };
                stride.settle(spot, sighted.velocity, self.lift.shown.value, situation.dt);
            }
        }
        let is_down = stride.advance(situation.dt, &self.watch.foot, situation.motion.travel);
        if is_down { planted_at(evidence.height) } else { State::Swinging(stride) }
    }

    /// What a swing that begins now will do, if it is a stride.
    fn expect(&self, situation: &Situation<'_>, under_way: bool) -> Option<Habit> {
        let evidence = &situation.evidence;
        (evidence.stirs && evidence.travels()).then(|| {
            let seen =
                [self.habit, situation.partner.mirrored()].into_iter().find(|habit| habit.suits(evidence.carried));
            seen.unwrap_or_else(|| Habit::guess(&self.watch.foot, evidence.carried, situation.legs, under_way))
        })
    }

    fn learn(&mut self, stride: &Stride, motion: &Motion) {
        if let Some(from) = stride.from.filter(|_| stride.is_worth_learning()) {
            let velocity = motion.facing.inverse() * motion.velocity;
            self.habit = Habit { seconds: stride.elapsed, from, landing: self.watch.foot, velocity };
        }
    }
}

/// From 0 standing to 1 at a stroll.
fn moving(motion: &Motion) -> f32 {
    smoothstep(MOVING.0, MOVING.1, motion.speed())
}

fn planted_at(height: f32) -> State {
    State::Planted(Bearing::new(height))
}

/// Whether the body is outrunning its animation, so that the foot cannot wait for its turn.
fn is_left_behind(situation: &Situation<'_>, sighted: &Sighted) -> bool {
    let (along, place) = (situation.motion.velocity.normalize_or_zero(), situation.footing.spot.position);
    let (animation, hip) = LEFT_BEHIND[usize::from(!situation.evidence.is_relieved)];
    (sighted.spot.position - place).dot(along) > animation && (sighted.hip - place).dot(along) > hip
}
