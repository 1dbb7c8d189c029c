//! The timing of every gait, in standard units.

mod four;
mod many;
mod two;

use crate::math::curve::{mix, smoothstep};
use crate::math::trig;
use crate::rig::{Build, Figure};
use crate::settings::{GaitTuning, Phases};

/// Gait studies measure the leg from the hip to the floor.
const HIP_HEIGHT: f32 = 0.92;
/// The cycle of steps taken on the spot, and the longest of a slow walk.
const SHUFFLE_CYCLE: f32 = 0.74;
const LONGEST_CYCLE: f32 = 1.36;
/// A body that is thrown about keeps its steps quick, at this share of their cycle, until it has settled.
const JINKING_CYCLE: f32 = 0.76;
/// A root that is this agitation counts as thrown about.
pub(super) const JINKING: f32 = 0.12;
/// Two sets of legs that take turns overlap a little.
const ALTERNATING_DUTY: f32 = 0.54;
/// However fast it goes, no cycle is shorter. Beyond that the feet are dragged.
const LEAST_CYCLE: f32 = 0.1;
/// A speed that is divided by is taken to be at least this.
pub(super) const LEAST_SPEED: f32 = 0.01;
/// An animal's leg reaches steep ground over a shorter stretch: its stroke is divided by one plus this a unit of slope.
const STEEP_STROKE: f32 = 0.8;
/// The strokes of a horse and of an insect, for a rhythm that has no rig.
const USUAL_STROKES: (f32, f32) = (0.75, 0.55);

/// What the timing of a body's steps depends on.
#[derive(Clone, Copy)]
pub(super) struct Legs {
    count: usize,
    sprawl: bool,
    /// The farthest that an animal travels while a foot is on the ground.
    stroke: f32,
}

impl Legs {
    pub fn of(figure: &Figure) -> Self {
        Self { count: figure.limbs.len(), sprawl: figure.trunk.build == Build::Crawler, stroke: figure.ranges.stroke }
    }

    pub fn usual(count: usize) -> Self {
        let sprawl = count >= 6;
        let stroke = match count {
            ..=3 => f32::INFINITY,
            4 | 5 => USUAL_STROKES.0,
            _ => USUAL_STROKES.1,
        };
        Self { count, sprawl, stroke }
    }
}

/// How a body is moving. Shares are from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Going {
    /// Of its fastest foot's home, and the angle from the hips to the way that goes.
    pub speed: f32,
    pub bearing: f32,
    pub run: f32,
    pub gallop: f32,
    /// How steadily it goes straight ahead. Until it does, a long body steps in two sets, which leaves no foot behind.
    pub settled: f32,
    pub steepness: f32,
    pub agitation: f32,
}

/// When each leg lands, as a share of the cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Footfalls {
    /// Each right leg lands `across` after its left one, and each pair `along` after the one behind it.
    Pattern {
        across: f32,
        along: f32,
    },
    Table(Phases),
}

/// A rhythm for any direction and any mix of gaits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stride {
    pub speed: f32,
    pub cycle: f32,
    pub duty: f32,
    pub footfalls: Footfalls,
    /// The share of its stance for which a foot is ahead of its home.
    pub lead: f32,
    /// Neither hurry nor the ground makes the cycle shorter than this.
    pub shortest: f32,
    /// Quick steps spend less of the cycle on the ground, to keep about this long for the swing.
    pub easy_swing: f32,
    /// Whether a leg waits for its neighbours to land, so that half of all are always down.
    pub takes_turns: bool,
    pub run: f32,
    /// The cosine and sine of the angle from the hips to the travel.
    pub forward: f32,
    pub sideways: f32,
    pub legs: usize,
}

impl Stride {
    pub(super) fn new(going: &Going, legs: &Legs, tuning: &GaitTuning) -> Self {
        let (sideways, forward) = trig::sin_cos(going.bearing);
        let mut stride = Self {
            speed: going.speed,
            cycle: SHUFFLE_CYCLE,
            duty: ALTERNATING_DUTY,
            footfalls: Footfalls::Pattern { across: 0.5, along: 0.5 },
            lead: 0.5,
            shortest: LEAST_CYCLE,
            easy_swing: 0.0,
            takes_turns: false,
            run: going.run,
            forward,
            sideways,
            legs: legs.count,
        };
        match (legs.count, legs.sprawl) {
            (..=3, _) => stride.on_two(going, tuning.stride, legs.stroke * tuning.stride),
            (4, false) => stride.on_four(going, legs.stroke * tuning.stride),
            _ => stride.on_many(going, legs.stroke * tuning.stride),
        }
        stride.cycle =
            (stride.cycle * mix(1.0, JINKING_CYCLE, smoothstep(0.0, JINKING, going.agitation))).max(LEAST_CYCLE);
        stride.obey(tuning);
        stride
    }

    #[inline]
    pub fn phase(&self, leg: usize) -> f32 {
        match self.footfalls {
            Footfalls::Pattern { across, along } => {
                let from_back = (self.legs / 2).saturating_sub(leg / 2 + 1);
                trig::fraction(across * f32::from(leg % 2 == 1) + along * from_back as u32 as f32)
            }
            Footfalls::Table(phases) => phases.of(leg),
        }
    }

    /// How far the body travels while a foot is on the ground.
    pub fn contact_length(&self) -> f32 {
        self.speed * self.cycle * self.duty
    }

    /// What is left of an animal's `stroke` on a slope, and across its body, where it loses the share `sideways`.
    #[inline]
    fn usable(&self, stroke: f32, sideways: f32, going: &Going) -> f32 {
        stroke * (1.0 - sideways * self.sideways.abs()) / (1.0 + STEEP_STROKE * going.steepness)
    }

    /// Takes the user's own footfalls. A change of duty never lengthens a contact, which the legs could not reach.
    fn obey(&mut self, tuning: &GaitTuning) {
        if let Some(phases) = tuning.run_phases.filter(|_| self.run > 0.5).or(tuning.phases) {
            (self.footfalls, self.takes_turns) = (Footfalls::Table(phases), false);
        }
        if let Some(run_duty) = tuning.run_duty.or(tuning.duty) {
            let duty = mix(tuning.duty.unwrap_or(self.duty), run_duty, self.run);
            self.cycle = (self.cycle * (self.duty / duty).min(1.0)).max(LEAST_CYCLE);
            (self.duty, self.easy_swing, self.shortest) = (duty, 0.0, self.shortest.min(self.cycle));
        }
    }
}
