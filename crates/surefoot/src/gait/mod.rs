//! Stepping without clips: when each leg lifts, where it would land on level ground, and how the body is carried.

mod arms;
mod cadence;
mod carriage;
mod clock;
mod facing;
mod gear;
mod girdle;
mod intent;
mod landing;
mod leap;
mod leg_clock;
mod manner;
mod placement;
mod reach;
mod rhythm;
mod steps;
mod strain;
mod stride;
mod style;

use glam::Vec3;

pub(crate) use cadence::{Cadence, Warp};
pub(crate) use carriage::Carriage;
use clock::{Clock, Urge};
use facing::Facing;
use gear::Gear;
pub(crate) use intent::{Act, Drive, Footing, Hips, HipsMotion, Intent, Pivot, Posed, Spot, Step, Track};
use leg_clock::Demand;
pub(crate) use manner::{Manner, by_gait};
use placement::Placement;
pub(crate) use reach::{Reach, SupportPlane};
pub use rhythm::Rhythm;
use stride::{Going, Legs, Stride};
use style::Style;

use crate::math::curve::{Ramp, mix, smoothstep};
use crate::math::{Ease, Incline, Spring, Sprung, rotation};
use crate::motion::Motion;
use crate::rig::{FORE, Figure, HIND, Stance};
use crate::settings::{GaitStyle, Tuning};

/// A sprint starts at this share of the run speed.
const SPRINT_SHARE: f32 = 0.6;
/// Above this multiple of `motion.move_speed`, or this rate of turning, the legs keep their rhythm wherever the feet are.
const STEADY_FACTOR: f32 = 5.0;
const STEADY_TURN: f32 = 0.4;

/// The gait is chosen for the speed that is expected in this long, since a change of gait takes time.
const FORESIGHT: f32 = 0.15;

/// The steepness of the ground is taken in sooner than it is forgotten.
const STEEPNESS: Ease = Ease::new(12.0, 6.0);
/// The slope under a long body is followed on this spring, up to this rise over the run.
const GRADIENT_SPRING: Spring = Spring::critical(2.0);
const MOST_GRADIENT: f32 = 1.5;
/// A long body settles into its walk over a stride or two, and only above about this speed.
const SETTLING: Ease = Ease::new(2.0, 6.0);
const SETTLED_SPEED: f32 = 0.25;
/// It must have gone straight for that: over these cosines of its bearing, and these seconds under way.
const STRAIGHT: (f32, f32) = (0.5, 0.8);
const UNDER_WAY: (f32, f32) = (0.4, 0.9);

/// Braking is hard over these decelerations. It is remembered for a step or two, which last no longer than this cycle.
const HARD_BRAKING: Ramp = Ramp { from: 4.5, to: 7.0 };
const BRAKING: Ease = Ease::new(12.0, 3.0);
const BRAKING_CYCLE: f32 = 0.76;

/// Who is stepping, and how it is moving.
#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    pub motion: &'a Motion,
    pub figure: &'a Figure,
    /// The figure's own, or that of a pose that the legs step under.
    pub stance: &'a Stance,
    pub tuning: &'a Tuning,
    pub crouch: f32,
    /// From the body's facing to that of the stance.
    pub turn: f32,
    pub plane: SupportPlane,
    /// The timing of clips, to take the place of the gait's own.
    pub cadence: Option<&'a Cadence>,
}

impl Walker<'_> {
    fn manner(&self) -> &'static Manner {
        Manner::of(self.figure.trunk.build)
    }

    /// How much farther a pose turns a foot than the rig's own stance does. That is no twist.
    fn posed_toe_out(&self, leg: usize) -> f32 {
        self.stance.homes[leg].yaw - self.figure.stance.homes[leg].yaw
    }

    fn is_long(&self) -> bool {
        self.figure.trunk.build.is_long()
    }

    /// How fast a leg's home moves. In a turn, the ends of a long body go different ways.
    #[inline]
    fn home_velocity(&self, facing: &Facing, leg: usize) -> Vec3 {
        if !self.is_long() {
            return self.motion.velocity;
        }
        let arm = facing.turn * (self.stance.centre + self.stance.homes[leg].standing);
        self.motion.velocity + Vec3::Y.cross(arm) * facing.rate()
    }
}

/// The procedural drive.
#[derive(Clone, Debug)]
pub(crate) struct Gait {
    clock: Clock,
    facing: Facing,
    run: Gear,
    gallop: Gear,
    settled: f32,
    /// From 0 to 1: how hard it has lately braked.
    braking: f32,
    steepness: f32,
    /// Of the ground under a long body: a level vector uphill.
    gradient: Sprung<Vec3>,
    pub warp: Warp,
    pub carriage: Carriage,
    pub intents: Vec<Intent>,
}

impl Gait {
    pub fn new(legs: usize) -> Self {
        Self {
            clock: Clock::new(legs),
            facing: Facing::default(),
            run: Gear::default(),
            gallop: Gear::default(),
            settled: 0.0,
            braking: 0.0,
            steepness: 0.0,
            gradient: Sprung::default(),
            warp: Warp::default(),
            carriage: Carriage::default(),
            intents: vec![Intent::default(); legs],
        }
    }

    pub fn drive<'a>(&'a self, stance: &'a Stance, tuning: &Tuning) -> Drive<'a> {
        Drive { hips: self.carriage.hips(&tuning.body), stance, intents: &self.intents, is_hosted: false }
    }

    /// While it is stepping, the share of the cycle since the first leg landed, and the cycles in a second.
    pub fn beat(&self) -> Option<(f32, f32)> {
        self.clock.running.then(|| (self.clock.phase(0), self.clock.rate()))
    }

    /// Stands still.
    pub fn reset(&mut self, walker: &Walker<'_>) {
        self.clock.reset();
        (self.settled, self.braking, self.steepness, self.gradient) = (0.0, 0.0, 0.0, Sprung::default());
        (self.facing, self.run, self.gallop) =
            (Facing::at(walker.motion.yaw + walker.turn), Gear::default(), Gear::default());
        self.carriage = Carriage::standing(walker);
        let stride = Stride::new(&Going::default(), &Legs::of(walker.figure), &walker.tuning.gait);
        let placement = Placement::new(walker, &self.facing, &stride, Vec3::ZERO);
        for (leg, intent) in self.intents.iter_mut().enumerate() {
            *intent = placement.standing(leg);
        }
    }

    /// `footing` is the feet stage's answer to the last intents.
    pub fn update(&mut self, dt: f32, walker: &Walker<'_>, footing: impl Fn(usize) -> Footing) {
        let Walker { motion, figure, tuning, .. } = *walker;
        let going = self.going(dt, walker, &footing);
        let mut stride = Stride::new(&going, &Legs::of(figure), &tuning.gait);
        self.warp =
            walker.cadence.map_or_else(Warp::default, |cadence| cadence.fit(&mut stride, &going, tuning.gait.stride));
        // Steps stay quick under hard braking, which is about to end them.
        let braking = HARD_BRAKING.at(-motion.acceleration().dot(motion.velocity.normalize_or_zero()));
        self.braking = BRAKING.step(self.braking, braking, dt);
        stride.cycle = mix(stride.cycle, stride.cycle.min(BRAKING_CYCLE), self.braking);
        let placement = Placement::new(walker, &self.facing, &stride, self.gradient.value);
        let steady = going.speed > STEADY_FACTOR * tuning.motion.move_speed || self.facing.rate().abs() > STEADY_TURN;
        let rhythmic = steady && tuning.gait.style == GaitStyle::Rhythmic;
        // Legs that are in their rhythm lift content or not, and nothing is asked of one that is in the air.
        let in_rhythm = rhythmic && self.clock.running;
        let demand = |leg: usize, planted: bool| {
            let own = footing(leg);
            let mut demand = Demand { pace: own.pace, dangles: own.dangles, ..Demand::NONE };
            if planted || !in_rhythm {
                (demand.time_left, demand.in_reach) = placement.time_left(leg, &own);
            }
            if !in_rhythm {
                demand.strain = placement.strain(leg, &own, &footing(leg ^ 1));
                demand.eagerness = demand.strain + placement.eagerness(leg, &own);
            }
            demand
        };
        if motion.air.airborne {
            self.clock.fly();
        } else {
            let under_way = if rhythmic { motion.under_way() } else { -1.0 };
            self.clock.advance(
                dt,
                &stride,
                Urge {
                    rhythmic,
                    under_way,
                    is_agitated: motion.unsteadiness() > 0.5,
                    is_still: motion.root_speed() < tuning.motion.move_speed
                        && motion.frame.root_rate().angular.abs() < STEADY_TURN,
                    delay: tuning.gait.step_delay,
                },
                demand,
            );
        }

        let hindmost = self.intents.len() / 2 - 1;
        for (pair, intents) in self.intents.chunks_mut(2).enumerate() {
            let tread = &walker.manner().treads[if pair == hindmost { HIND } else { FORE }];
            let style = Style::new(&placement, tread, figure.limbs[2 * pair].length, going.steepness);
            for (leg, intent) in (2 * pair..).zip(intents) {
                *intent =
                    placement.intent(leg, &self.clock, &style, [leg, leg ^ 1, leg.saturating_sub(2)].map(&footing));
            }
        }
        if self.clock.running {
            self.warp.hasten(self.clock.rate() * stride.cycle);
        }
        self.carriage.update(dt, &placement, &self.clock);
    }

    /// Chooses the gait, turns the hips, and takes in the lie of the ground.
    fn going(&mut self, dt: f32, walker: &Walker<'_>, footing: impl Fn(usize) -> Footing) -> Going {
        let (Walker { motion, tuning, .. }, legs) = (*walker, 0..self.intents.len());
        let expected = motion.forecast(FORESIGHT).1.length().max(motion.speed());
        let eased = if motion.sprint { SPRINT_SHARE } else { 1.0 };
        let run = self.run.update(dt, expected, tuning.gait.run_speed * eased);
        let gallop = self.gallop.update(dt, expected, tuning.gait.gallop_speed * eased);
        let planted = legs
            .clone()
            .filter(|&leg| self.clock.is_planted(leg))
            .map(|leg| footing(leg).spot.yaw - walker.posed_toe_out(leg));
        self.facing.update(dt, walker, run, planted);

        let velocities = legs.clone().map(|leg| walker.home_velocity(&self.facing, leg));
        let fastest = velocities.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
        let (speed, ahead) = (fastest.length(), self.facing.turn.ahead());
        let rhythmic = f32::from(tuning.gait.style == GaitStyle::Rhythmic);
        let straight = smoothstep(STRAIGHT.0, STRAIGHT.1, motion.velocity.dot(ahead) / speed.max(SETTLED_SPEED));
        let under_way = smoothstep(UNDER_WAY.0, UNDER_WAY.1, motion.under_way());
        self.settled = SETTLING.step(self.settled, straight * rhythmic * under_way * (1.0 - motion.agitation), dt);

        if walker.is_long() {
            let lie = Incline::through(legs.clone().map(|leg| footing(leg).spot.position));
            self.gradient.follow(&GRADIENT_SPRING.over(dt), lie.gradient.clamp_length_max(MOST_GRADIENT));
        }
        let climb = walker.plane.ground.gradient.dot(fastest.normalize_or_zero()).abs();
        let slope = legs.map(|leg| footing(leg).slope.abs()).fold(climb, f32::max).min(1.0);
        self.steepness = STEEPNESS.step(self.steepness, slope, dt);
        Going {
            speed,
            bearing: rotation::wrapped(rotation::yaw_of(fastest) - self.facing.yaw),
            run,
            gallop: gallop * rhythmic,
            settled: self.settled,
            steepness: self.steepness,
            agitation: motion.agitation,
        }
    }
}
