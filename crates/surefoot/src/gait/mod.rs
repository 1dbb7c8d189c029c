//! Stepping without clips: when each leg lifts, where it would land on level ground, and how the body is carried.

mod carriage;
mod clock;
mod facing;
mod intent;
mod placement;
mod rhythm;
mod style;

pub(crate) use carriage::Carriage;

use clock::{Clock, Demand, Urge};
use facing::Facing;
pub(crate) use intent::{Act, Drive, Footing, Hips, Intent, Spot, Step};
use placement::Placement;
pub use rhythm::Rhythm;
use rhythm::Stride;
use style::Style;

use crate::math::curve::{mix, smoothstep};
use crate::math::{Ease, Spring, Sprung, rotation};
use crate::motion::Motion;
use crate::rig::{Figure, Stance};
use crate::settings::{GaitStyle, Tuning};

/// A walk turns into a run over about one step.
const RUN_SPRING: Spring = Spring::critical(2.5);
/// The run speed is this share higher on the way up than on the way down, so that one speed gives one gait.
const RUN_HYSTERESIS: f32 = 0.05;
/// A sprint starts at this share of the run speed.
const SPRINT_SHARE: f32 = 0.6;
/// Above this multiple of `motion.move_speed`, or this rate of turning, the legs keep their rhythm wherever the feet are.
const STEADY_FACTOR: f32 = 5.0;
const STEADY_TURN: f32 = 0.4;

/// A body that is thrown about keeps its steps quick, at this share of their cycle, until it has settled.
const JINKING_CYCLE: f32 = 0.7;

/// On a steep slope a leg reaches the ground over a shorter stretch, so a runner's contact shortens.
const STEEP_SHORTENING: f32 = 1.1;
const STEEPNESS: Ease = Ease::new(12.0, 6.0);

/// Who is stepping, and how it is moving.
#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    pub motion: &'a Motion,
    pub figure: &'a Figure,
    /// The figure's own, or that of a pose that the legs step under.
    pub stance: &'a Stance,
    pub tuning: &'a Tuning,
    pub crouch: f32,
}

/// The procedural drive.
#[derive(Clone, Debug)]
pub(crate) struct Gait {
    clock: Clock,
    facing: Facing,
    runs: bool,
    expected_speed: f32,
    steepness: f32,
    /// From 0, a walk, to 1, a run.
    run: Sprung<f32>,
    pub carriage: Carriage,
    pub intents: Vec<Intent>,
}

impl Gait {
    pub fn new(legs: usize) -> Self {
        Self {
            clock: Clock::new(legs),
            facing: Facing::default(),
            runs: false,
            expected_speed: 0.0,
            steepness: 0.0,
            run: Sprung::default(),
            carriage: Carriage::default(),
            intents: vec![Intent::default(); legs],
        }
    }

    pub fn drive<'a>(&'a self, stance: &'a Stance, tuning: &Tuning) -> Drive<'a> {
        Drive { hips: self.carriage.hips(&tuning.body), stance, intents: &self.intents }
    }

    /// Stands still.
    pub fn reset(&mut self, walker: &Walker<'_>) {
        let Walker { motion, figure, stance, tuning, crouch } = *walker;
        self.clock.reset();
        (self.expected_speed, self.steepness) = (0.0, 0.0);
        (self.facing, self.runs, self.run) = (Facing::at(motion.yaw), false, Sprung::default());
        self.carriage = Carriage::standing(stance, motion.yaw, crouch);
        let stride = Stride::new(0.0, 0.0, 0.0, self.intents.len(), 1.0);
        let placement = Placement { motion, figure, stance, tuning, facing: &self.facing, stride: &stride };
        for (leg, intent) in self.intents.iter_mut().enumerate() {
            *intent = placement.standing(leg);
        }
    }

    /// `footing` is the feet stage's answer to the last intents.
    pub fn update(&mut self, dt: f32, walker: &Walker<'_>, footing: impl Fn(usize) -> Footing) {
        let Walker { motion, figure, stance, tuning, crouch } = *walker;
        let (speed, legs) = (motion.speed(), self.intents.len());
        self.choose_run(dt, motion, tuning);
        let run = self.run.value.clamp(0.0, 1.0);
        let planted = (0..legs).filter(|&leg| self.clock.is_planted(leg)).map(|leg| footing(leg).spot.yaw);
        self.facing.update(dt, motion, run, tuning, planted);

        let bearing = rotation::wrapped(rotation::yaw_of(motion.velocity) - self.facing.yaw);
        let mut stride = Stride::new(speed, bearing, run, legs, tuning.gait.stride);
        let slope = (0..legs).map(|leg| footing(leg).slope.abs()).fold(0.0, f32::max).min(1.0);
        self.steepness = STEEPNESS.step(self.steepness, slope, dt);
        stride.duty /= 1.0 + STEEP_SHORTENING * self.steepness * run;
        stride.cycle *= mix(1.0, JINKING_CYCLE, smoothstep(0.0, 0.12, motion.erratic));
        let placement = Placement { motion, figure, stance, tuning, facing: &self.facing, stride: &stride };
        let demand = |leg: usize| {
            let (footing, partner) = (footing(leg), footing(leg ^ 1));
            let (strain, time_left) = (placement.strain(leg, &footing, &partner), placement.time_left(leg, &footing));
            Demand {
                strain,
                time_left,
                stranded: placement.is_stranded(leg, &footing),
                eagerness: strain + placement.eagerness(leg, &footing),
                pace: footing.pace,
            }
        };
        let steady = speed > STEADY_FACTOR * tuning.motion.move_speed || self.facing.rate().abs() > STEADY_TURN;
        let rhythmic = steady && tuning.gait.style == GaitStyle::Rhythmic;
        if motion.air.airborne {
            self.clock.fly();
        } else {
            let under_way = if rhythmic { motion.under_way() } else { -1.0 };
            self.clock.advance(dt, &stride, Urge { rhythmic, under_way, delay: tuning.gait.step_delay }, demand);
        }

        let style = Style::new(motion, self.facing.yaw, &stride, tuning);
        for (leg, intent) in self.intents.iter_mut().enumerate() {
            *intent = placement.intent(leg, &self.clock, &style, [footing(leg), footing(leg ^ 1)]);
        }
        self.carriage.update(dt, &placement, &self.clock, crouch);
    }

    fn choose_run(&mut self, dt: f32, motion: &Motion, tuning: &Tuning) {
        let threshold = tuning.gait.run_speed * if motion.sprint { SPRINT_SHARE } else { 1.0 };
        let expected = motion.forecast(0.15).1.length().max(motion.speed());
        let threshold = threshold * if self.runs { 1.0 - RUN_HYSTERESIS } else { 1.0 };
        let before = std::mem::replace(&mut self.expected_speed, expected);
        let mut since = dt;
        if self.runs != (expected > threshold) {
            // The change is timed inside the frame.
            since *= ((expected - threshold).abs() / (expected - before).abs().max(1e-6)).min(1.0);
            self.run.follow(&RUN_SPRING.over(dt - since), f32::from(self.runs));
            self.runs = !self.runs;
        }
        self.run.follow(&RUN_SPRING.over(since), f32::from(self.runs));
    }
}
