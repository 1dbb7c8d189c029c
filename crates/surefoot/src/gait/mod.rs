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
mod plan;
mod reach;
mod rhythm;
mod steps;
mod strain;
mod stride;
mod style;

use glam::Vec3;

pub(crate) use arms::hold_arms;
pub(crate) use cadence::{Cadence, Warp};
pub(crate) use carriage::{Carriage, Crouch};
use clock::Clock;
use facing::Facing;

pub(crate) use intent::{Act, Drive, Footing, Hips, HipsMotion, Intent, Pivot, Posed, Spot, Step, Track};
use leg_clock::Demand;
pub(crate) use manner::{Manner, by_gait};
use placement::Placement;
use plan::Plan;
pub(crate) use reach::{Reach, SupportPlane};
pub use rhythm::Rhythm;
use stride::Stride;
use style::Style;

use crate::motion::Motion;
use crate::rig::{Figure, Stance};
use crate::settings::{Tuning, Variety};
/// A step whose time has changed by less than this share goes on as it was planned.
const SAME_PACE: f32 = 1e-3;

/// Who is stepping, and how it is moving.
#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    pub motion: &'a Motion,
    pub figure: &'a Figure,
    /// The figure's own, or that of a pose that the legs step under.
    pub stance: &'a Stance,
    pub tuning: &'a Tuning,
    pub crouch: f32,
    /// What the posture adds to the place of the hips, along their axes, and to the turn of the toes. A pose that the
    /// legs step under has these already.
    pub shift: Vec3,
    pub toe_out: f32,
    pub variety: &'a Variety,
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
        self.home_yaw(leg) - self.figure.stance.homes[leg].yaw
    }

    #[inline(always)]
    fn home_yaw(&self, leg: usize) -> f32 {
        self.stance.homes[leg].yaw + self.toe_out * self.figure.limbs[leg].side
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
    plan: Plan,
    pub warp: Warp,
    pub carriage: Carriage,
    pub intents: Vec<Intent>,
}

impl Gait {
    pub fn new(figure: &Figure, tuning: &Tuning) -> Self {
        let legs = figure.limbs.len();
        Self {
            clock: Clock::new(legs),
            facing: Facing::default(),
            plan: Plan::new(figure, tuning),
            warp: Warp::default(),
            carriage: Carriage::default(),
            intents: vec![Intent::default(); legs],
        }
    }

    /// While it is stepping, the share of the cycle since the first leg landed, and the cycles in a second.
    pub fn beat(&self) -> Option<(f32, f32)> {
        self.clock.running.then(|| (self.clock.phase(0), self.clock.rate()))
    }

    /// Whether its plan will do for another slice, if the root keeps its way.
    pub fn is_settled(&self) -> bool {
        self.plan.is_settled(&self.clock)
    }

    /// Stands still.
    pub fn reset(&mut self, walker: &Walker<'_>) {
        self.clock.reset();
        self.clock.last_lifted = walker.variety.later_leg().unwrap_or(self.clock.last_lifted);
        self.plan.reset(walker.figure, walker.tuning);
        self.facing = Facing::at(walker.motion.yaw + walker.turn);
        self.carriage = Carriage::standing(walker, &self.facing);
        let placement = self.plan.placement(walker, &self.facing);
        for (leg, intent) in self.intents.iter_mut().enumerate() {
            let home = placement.home(leg, self.facing.yaw, placement.own_place(leg));
            *intent = Intent { home, hip: placement.hip(leg, self.facing.turn), ..Intent::default() };
        }
    }

    /// `footing` is the feet stage's answer to the last intents.
    pub fn update(&mut self, dt: f32, walker: &Walker<'_>, footing: impl Fn(usize) -> Footing) {
        let motion = walker.motion;
        let due = motion.schedule.due.or((!self.plan.is_made).then_some(dt));
        let run = due.map_or(self.plan.stride.run, |elapsed| self.plan.choose_gait(elapsed, walker));
        if due.is_some() || !self.facing.is_straight(motion.turn) {
            let planted = (0..self.intents.len()).filter(|&leg| self.clock.is_planted(leg));
            self.facing.update(dt, walker, run, planted.map(|leg| footing(leg).spot.yaw - walker.posed_toe_out(leg)));
        }
        if let Some(elapsed) = due {
            self.plan.make(elapsed, walker, &self.facing, &footing);
        }

        let (placement, pace) = (self.plan.placement(walker, &self.facing), self.clock.pace);
        if motion.air.airborne {
            self.clock.fly();
        } else if due.is_some() || self.clock.running {
            let (urge, is_in_rhythm) =
                (self.plan.urge(walker, due.is_some()), self.plan.is_rhythmic && self.clock.running);
            self.clock.advance(dt, placement.stride, urge, |leg, is_planted, demand| {
                let Footing { pace, dangles, .. } = footing(leg);
                // Legs that are in their rhythm lift content or not, and nothing is asked of one that is in the air.
                let left = match is_planted || !is_in_rhythm {
                    false => (f32::INFINITY, f32::INFINITY),
                    true if due.is_none() && demand.time_left.is_finite() => {
                        (demand.time_left - dt, demand.in_reach - dt)
                    }
                    true => placement.time_left(leg, self.plan.legs[leg].place, &footing(leg)),
                };
                *demand = Demand { pace, dangles, time_left: left.0, in_reach: left.1, ..Demand::NONE };
                if !is_in_rhythm {
                    demand.strain = placement.strain(leg, &footing(leg), &footing(leg ^ 1));
                    demand.eagerness = demand.strain + placement.eagerness(leg, &footing(leg));
                }
            });
        } else {
            self.clock.wait(dt);
        }

        // The ground may have retimed a step.
        let plans = due.is_some() || (self.clock.pace - pace).abs() > SAME_PACE;
        for (leg, (intent, plan)) in self.intents.iter_mut().zip(&self.plan.legs).enumerate() {
            placement.intend(leg, &self.clock, plan, plans, &footing, intent);
        }
        self.warp = self.plan.warp;
        if self.clock.running && walker.cadence.is_some() {
            self.warp.hasten(self.clock.rate() * placement.stride.cycle);
        }
        if plans {
            self.carriage.plan(&placement, &self.clock);
        }
        self.carriage.update(dt, &placement, &self.clock);
    }
}
