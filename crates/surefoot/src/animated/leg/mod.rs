//! One leg of an animation, from contact to contact.

mod contacts;

use glam::Vec3;

use super::STOPPED;
use super::contact::{AT_REST, Bearing, Evidence, WALKING};
use super::habit::Habit;
use super::lift::Lift;
use super::stride::{SETTLING, Stride};
use super::warp::StrideWarp;
use super::watch::{Sighted, Watch};
use crate::gait::{Act, Footing, Intent, Posed, Spot, Track, Walker};
use crate::math::curve::smoothstep;
use crate::math::{Ease, Sprung, Yaw, level, rotation};
use crate::motion::Motion;
use crate::rig::Limb;

/// A contact or a swing lasts at least this long, unless the host says otherwise.
const LEAST_CONTACT: f32 = 0.04;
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
const MIN_LEAVING: f32 = 1e-3;
/// A foot that lands within this long will soon take the weight.
const NEARLY_DOWN: f32 = 0.18;
/// A foot that the gait takes over loses its animation's lift in this long.
const HANDING_OVER: f32 = 3.0 * LEAST_CONTACT;
/// From this speed a foot that is low may be only passing.
const RUNNING: f32 = 2.8;
/// A foot that will be moved, as it is on more than this slope, keeps clear of the ground: in a run only for this long.
const SLOPING: f32 = 0.05;
const RISING: f32 = 0.2;
/// A step that only brings a foot back to its animation is lifted this high.
const TIDYING_LIFT: f32 = 0.035;
/// A foot that its animation says is down is at rest under this speed.
const DRIFTING: f32 = 0.35;
/// A landing is kept this far from a wall.
const WALL_GAP: f32 = 0.04;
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
    pub evidence: Evidence,
    pub footing: Footing,
    pub limb: &'a Limb,
    /// Where its hip is over level ground.
    pub hip: Vec3,
    pub hips: Yaw,
    pub walker: &'a Walker<'a>,
    /// The height of the ground that carries the hips.
    pub ground: f32,
    pub gradient: Vec3,
    /// Seconds since any foot bore weight.
    pub flown: f32,
    /// How much longer that is than in the animation.
    pub early: f32,
    /// Whether the root has just stopped, and whether this foot should be the next to step to where it will stand.
    pub is_stopping: bool,
    pub is_untidy: bool,
    /// How long the animation last had no foot down.
    pub own_flight: f32,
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
    warp: StrideWarp,
    /// Seconds until a foot that has touched down is at rest.
    settling: f32,
    /// Seconds since it really reached the ground.
    borne: f32,
    leaving: f32,
    /// Its speed over the ground in the last slice.
    pub last_slip: f32,
    /// Whether the animation has dragged it since it last lifted, and whether its low flight can be left as it is.
    pub scuffed: bool,
    is_trusted: bool,
    /// Whether it lifted from another place than its animation did, or will land at one.
    is_moved: bool,
    /// Whether it has been seen a second time.
    has_moved_on: bool,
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
            warp: StrideWarp::default(),
            settling: 0.0,
            borne: 0.0,
            leaving: 0.0,
            last_slip: 0.0,
            scuffed: false,
            is_trusted: false,
            is_moved: false,
            has_moved_on: false,
        }
    }

    pub fn bears_weight(&self) -> bool {
        matches!(self.state, State::Planted(_))
    }

    /// Seconds since it left the ground.
    pub fn aloft(&self) -> f32 {
        if let State::Swinging(stride) = self.state { stride.aloft } else { 0.0 }
    }

    pub fn is_nearly_at_rest(&self) -> bool {
        self.bears_weight() && self.settling < SETTLING
    }

    /// Whether it has left the ground before its animation.
    pub fn is_spent(&self) -> bool {
        matches!(self.state, State::Swinging(Stride { spent: Some(_), .. }))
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
        let is_still =
            self.watch.contact.map_or(self.watch.stirring < AT_REST, |down| down && self.watch.stirring < DRIFTING);
        is_still && (self.bears_weight() || self.is_stepping())
    }

    /// Whether its lock has kept it from where the animation has it.
    pub fn is_astray(&self, motion: &Motion, footing: &Footing) -> bool {
        let (foot, turned) = (&self.watch.foot, footing.spot.yaw - motion.yaw);
        level(motion.facing * foot.base - footing.spot.position).length() > ASTRAY.0
            || rotation::wrapped(turned - foot.yaw).abs() > ASTRAY.1
            || footing.is_left_below
    }

    /// How far it was put from where its animation will have it, once the body has come to a root that has stopped.
    pub fn strayed(&self, motion: &Motion, footing: &Footing) -> f32 {
        (level(motion.facing * self.watch.foot.base - footing.asked) + to_rest(motion)).length()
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
        let was_free = matches!(self.state, State::Swinging(_) | State::Flying);
        self.borne =
            if situation.footing.is_down { self.borne + dt * f32::from(situation.flown < SETTLING) } else { 0.0 };
        let was_presumed = !std::mem::replace(&mut self.has_moved_on, true) && !was_free;
        self.state = self.next_state(situation, sighted);
        self.trail(situation, sighted);
        self.last_slip = sighted.slip.length();
        let evidence = &situation.evidence;
        let walks = evidence.stirs && evidence.is_under_way && !situation.motion.air.airborne;
        self.warp.update(
            dt,
            situation.motion.velocity
                * f32::from(evidence.stirs && evidence.travels() && !situation.motion.air.airborne),
            situation.gradient,
        );
        self.scuffed = (self.scuffed && (was_free || self.bears_weight())) || evidence.scuffs();
        self.is_trusted &= !self.scuffed;
        let scuffs = walks && !self.is_trusted;
        let is_rising = matches!(self.state, State::Swinging(stride) if stride.aloft < RISING || situation.motion.speed() < RUNNING);
        if !was_free {
            self.is_moved = level(situation.footing.spot.position - sighted.spot.position).length() > ASTRAY.0
                || situation.gradient.length() > SLOPING;
        }
        let scuffing = if self.is_spent() || (is_rising && self.is_moved) {
            1.0
        } else {
            sighted.velocity.length() * evidence.advancing() * f32::from(scuffs)
        };
        let arch = TIDYING_LIFT * f32::from(self.is_spent() && situation.is_stopping);
        let wished = |height: f32| Lift::wished(if arch > 0.0 { height.max(arch) } else { height }, scuffing);
        match &mut self.state {
            State::Planted(bearing) => {
                bearing.go_on(dt, height, sighted.slip);
                // A fault is remembered for a stride, so that the next one is seen to in time.
                self.is_trusted = bearing.is_clean && !self.scuffed;
                self.lift.settle(self.settling + dt, dt);
                self.settling = (self.settling - dt * f32::from(!was_free)).max(0.0);
            }
            State::Stepping => self.lift.settle(HANDING_OVER, dt),
            // It was only low as it was first seen, and has no height to make up.
            State::Swinging(_) if was_presumed => self.lift = Lift::at(wished(height)),
            State::Swinging(_) | State::Flying => {
                if !was_free || self.watch.jumped {
                    let value = wished(height - self.watch.velocity.y * dt);
                    self.lift.release(Sprung { value, velocity: (wished(height) - value) / dt });
                }
                self.lift.follow(wished(height), dt);
            }
        }
    }

    /// Writes its `intent`. `stepped` is what the gait would have it do.
    #[inline]
    pub fn intend(
        &self,
        dt: f32,
        motion: &Motion,
        limb: &Limb,
        sighted: &Sighted,
        stepped: Option<&Intent>,
        intent: &mut Intent,
    ) {
        if let (State::Stepping, Some(stepped)) = (&self.state, stepped) {
            return self.take_steps(stepped, intent);
        }
        let home = Spot { position: level(sighted.spot.position), ..sighted.spot };
        let warp = |foot: Vec3, hip: Vec3| self.warp.at(limb, foot, hip.with_y(self.watch.foot.hip.y));
        let track = intent.track.insert(Track {
            warp: warp(sighted.spot.position, sighted.hip),
            spot: sighted.spot,
            velocity: sighted.velocity,
            lifting: self.lift.shown.velocity,
            hip: level(sighted.hip),
            outward: motion.facing.left() * limb.side * f32::from(!limb.is_long()),
            landing: home,
            jumped: self.watch.jumped,
            pivot: sighted.pivot,
            settling: self.settling,
            ..Track::default()
        });
        (intent.home, intent.hip) = (home, sighted.hip);
        (intent.pitch, intent.spare_pitch, intent.leaving, intent.progress) = (0.0, 0.0, 0.0, 0.0);
        intent.posed = Some(Posed { ankle: Some(motion.facing * self.watch.foot.ankle), ..self.posed(home.yaw) });
        match &self.state {
            State::Swinging(stride) => {
                let mut step = stride.step(dt, motion, sighted);
                (track.landing, track.is_foreseen) = (step.landing, stride.habit.is_some());
                step.landing.position +=
                    if track.is_foreseen { warp(step.landing.position, step.landing_hip) } else { track.warp };
                track.aside = step.landing.off_wall(motion.frame.wall(), &limb.shape, WALL_GAP) + to_rest(motion);
                step.landing.position += track.aside;
                intent.act = Act::Swing(step);
            }
            State::Flying => intent.act = Act::Fly(home),
            _ => {
                let behind =
                    smoothstep(BEHIND.0, BEHIND.1, (sighted.hip - home.position).dot(rotation::heading(home.yaw)));
                intent.spare_pitch = SPARE_PITCH * limb.shape.rocker.heel_scale() * behind * moving(motion);
                intent.act = Act::Stand { seconds: dt, remaining: f32::INFINITY };
            }
        }
    }

    /// Makes its `intent` the one that the gait has `stepped`.
    #[inline]
    pub fn take_steps(&self, stepped: &Intent, intent: &mut Intent) {
        let Intent { act, home, hip, pitch, spare_pitch, leaving, progress, .. } = *stepped;
        (intent.act, intent.home, intent.hip, intent.pitch) = (act, home, hip, pitch);
        (intent.spare_pitch, intent.leaving, intent.progress) = (spare_pitch, leaving, progress);
        (intent.posed, intent.track) = (Some(self.posed(home.yaw)), None);
    }

    fn posed(&self, yaw: f32) -> Posed {
        let (tilt, lift, leaving) = (self.watch.foot.tilt, self.lift.shown.value, self.leaving);
        Posed { tilt, lift, leaving, toe_out: 0.0, yaw, ankle: None }
    }

    /// Whether the gait has it, and nothing is left of what its animation did before.
    pub fn is_handed_over(&self) -> bool {
        self.is_stepping() && self.lift.shown.rests_at(0.0) && self.leaving < MIN_LEAVING && self.watch.is_flat()
    }

    fn trail(&mut self, situation: &Situation<'_>, sighted: &Sighted) {
        let stepped = situation.stepped.filter(|_| self.is_stepping());
        let (spot, pitch) = (situation.footing.spot, sighted.pitch + stepped.map_or(0.0, |intent| intent.pitch));
        let mut leaving = stepped.map_or(f32::from(situation.is_nearly_relieved), |intent| {
            intent.leaving * smoothstep(WALKING.1, WALKING.0, situation.motion.speed()) * situation.uneven
        });
        if leaving > 0.0 {
            let behind = (sighted.hip - spot.position).dot(rotation::heading(spot.yaw));
            leaving *=
                smoothstep(TRAILING.0, TRAILING.1, behind) * smoothstep(0.0, ON_TOES, pitch) * moving(situation.motion);
        }
        self.leaving = LEAVING.step(self.leaving, leaving, situation.dt);
    }
}

/// The way that the body has still to go to a root that has stopped.
fn to_rest(motion: &Motion) -> Vec3 {
    motion.frame.lag().linear * STOPPED.at(motion.root_speed())
}

/// From 0 standing to 1 at a stroll.
fn moving(motion: &Motion) -> f32 {
    smoothstep(MOVING.0, MOVING.1, motion.speed())
}
