//! What the gait decides when it plans: the stride, and each leg's home and style. In between, steps are evaluated from it.

use glam::Vec3;

use super::clock::Urge;
use super::gear::Gear;
use super::stride::{Going, Legs};
use super::{Clock, Facing, Footing, Placement, Stride, Style, Walker, Warp};
use crate::math::curve::{Ramp, mix, smoothstep};
use crate::math::{Ease, Incline, Spring, Sprung, rotation};
use crate::rig::{FORE, Figure, HIND};
use crate::settings::{GaitStyle, Tuning};

/// A run hides this share of a limp.
const RUNNING_SOUND: f32 = 0.6;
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

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub is_made: bool,
    pub stride: Stride,
    pub warp: Warp,
    /// Whether every foot lifts in its turn, content or not.
    pub is_rhythmic: bool,
    pub legs: Vec<LegPlan>,
    trends: Trends,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LegPlan {
    /// Of its home, along the axes of the hips.
    pub place: Vec3,
    pub style: Style,
}

/// What one plan remembers of those before.
#[derive(Clone, Copy, Debug, Default)]
struct Trends {
    run: Gear,
    gallop: Gear,
    settled: f32,
    /// From 0 to 1: how hard it has lately braked.
    braking: f32,
    steepness: f32,
    /// Of the ground under a long body: a level vector uphill.
    gradient: Sprung<Vec3>,
}

impl Plan {
    pub fn new(figure: &Figure, tuning: &Tuning) -> Self {
        Self {
            is_made: false,
            stride: standing(figure, tuning),
            warp: Warp::default(),
            is_rhythmic: false,
            legs: vec![LegPlan::default(); figure.limbs.len()],
            trends: Trends::default(),
        }
    }

    pub fn reset(&mut self, figure: &Figure, tuning: &Tuning) {
        (self.is_made, self.stride, self.trends) = (false, standing(figure, tuning), Trends::default());
    }

    pub fn is_settled(&self, clock: &Clock) -> bool {
        let is_in_gear = self.trends.run.is_settled() && self.trends.gallop.is_settled();
        is_in_gear
            && if clock.running {
                self.is_rhythmic && !clock.is_hurried()
            } else {
                !self.is_rhythmic && clock.is_content()
            }
    }

    #[inline(always)]
    pub fn placement<'a>(&'a self, walker: &'a Walker<'a>, facing: &'a Facing) -> Placement<'a> {
        Placement::new(walker, facing, &self.stride, self.trends.gradient.value)
    }

    #[inline]
    pub fn urge(&self, &Walker { motion, tuning, variety, .. }: &Walker<'_>, is_replanned: bool) -> Urge {
        Urge {
            rhythmic: self.is_rhythmic,
            under_way: if self.is_rhythmic { motion.under_way() } else { -1.0 },
            is_agitated: motion.unsteadiness() > 0.5,
            is_still: motion.root_speed() < tuning.motion.move_speed
                && motion.frame.root_rate().angular.abs() < STEADY_TURN,
            delay: tuning.gait.step_delay,
            is_replanned,
            limp: tuning.gait.limp * (1.0 - motion.unsteadiness()) * (1.0 - RUNNING_SOUND * self.stride.run),
            variety: *variety,
        }
    }

    /// Returns how far it is into a run. It comes before [`Self::make`], since the hips turn by it.
    pub fn choose_gait(&mut self, elapsed: f32, &Walker { motion, tuning, .. }: &Walker<'_>) -> f32 {
        let expected = motion.forecast(FORESIGHT).1.length().max(motion.speed());
        let eased = if motion.sprint { SPRINT_SHARE } else { 1.0 };
        self.trends.run.update(elapsed, expected, tuning.gait.run_speed * eased);
        self.trends.gallop.update(elapsed, expected, tuning.gait.gallop_speed * eased);
        self.trends.run.share()
    }

    /// The last plan was made `elapsed` seconds ago.
    #[inline(never)]
    pub fn make(&mut self, elapsed: f32, walker: &Walker<'_>, facing: &Facing, footing: &impl Fn(usize) -> Footing) {
        let (Walker { motion, figure, tuning, .. }, trends) = (*walker, &mut self.trends);
        let going = trends.going(elapsed, walker, facing, footing);
        let mut stride = Stride::new(&going, &Legs::of(figure), &tuning.gait);
        self.warp =
            walker.cadence.map_or_else(Warp::default, |cadence| cadence.fit(&mut stride, &going, tuning.gait.stride));
        // Steps stay quick under hard braking, which is about to end them.
        let braking = HARD_BRAKING.at(-motion.speeding());
        trends.braking = BRAKING.step(trends.braking, braking, elapsed);
        stride.cycle = mix(stride.cycle, stride.cycle.min(BRAKING_CYCLE), trends.braking);

        let steady = going.speed > STEADY_FACTOR * tuning.motion.move_speed || facing.rate().abs() > STEADY_TURN;
        (self.stride, self.is_rhythmic, self.is_made) =
            (stride, steady && tuning.gait.style == GaitStyle::Rhythmic, true);
        let placement = Placement::new(walker, facing, &self.stride, trends.gradient.value);
        for (leg, (plan, limb)) in self.legs.iter_mut().zip(&figure.limbs).enumerate() {
            let tread = &walker.manner().treads[if leg + 2 >= figure.limbs.len() { HIND } else { FORE }];
            *plan = LegPlan {
                place: placement.own_place(leg),
                style: Style::new(&placement, tread, limb, going.steepness),
            };
        }
    }
}

impl Trends {
    /// Takes in the speed, the way and the lie of the ground.
    fn going(&mut self, dt: f32, walker: &Walker<'_>, facing: &Facing, footing: impl Fn(usize) -> Footing) -> Going {
        let (Walker { motion, tuning, .. }, legs) = (*walker, 0..walker.figure.limbs.len());
        let velocities = legs.clone().map(|leg| walker.home_velocity(facing, leg));
        let fastest = velocities.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
        let (speed, ahead) = (fastest.length(), facing.turn.ahead());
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
            bearing: rotation::wrapped(rotation::yaw_of(fastest) - facing.yaw),
            run: self.run.share(),
            gallop: self.gallop.share() * rhythmic,
            settled: self.settled,
            steepness: self.steepness,
            agitation: motion.agitation,
        }
    }
}

fn standing(figure: &Figure, tuning: &Tuning) -> Stride {
    Stride::new(&Going::default(), &Legs::of(figure), &tuning.gait)
}
