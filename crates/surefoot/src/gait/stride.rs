//! The timing of every gait, in standard units.

use crate::math::curve::{mix, smoothstep, soft_min};
use crate::math::{GRAVITY, trig};
use crate::rig::{Build, Figure};
use crate::settings::{GaitTuning, Phases};

/// Gait studies measure the leg from the hip to the floor.
const HIP_HEIGHT: f32 = 0.92;
/// The cycle of steps taken on the spot, and the longest of a slow walk.
const SHUFFLE_CYCLE: f32 = 0.9;
const LONGEST_CYCLE: f32 = 1.36;
/// On a steep slope a leg reaches the ground over a shorter stretch, so its contact shortens.
const STEEP_SHORTENING: f32 = 1.1;
/// A body that is thrown about keeps its steps quick, at this share of their cycle, until it has settled.
const JINKING_CYCLE: f32 = 0.7;
/// Two sets of legs that take turns overlap a little.
const ALTERNATING_DUTY: f32 = 0.54;
/// However fast it goes, no cycle is shorter. Beyond that the feet are dragged.
const LEAST_CYCLE: f32 = 0.1;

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
            4 | 5 => 0.75,
            _ => 0.55,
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
    pub erratic: f32,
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
        stride.cycle = (stride.cycle * mix(1.0, JINKING_CYCLE, smoothstep(0.0, 0.12, going.erratic))).max(LEAST_CYCLE);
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

    /// A walk and a run. `length` scales the step.
    fn on_two(&mut self, going: &Going, length: f32, stroke: f32) {
        let (speed, run) = (going.speed, going.run);
        // Step length and duty are fits to the Schwartz 2008 walking data.
        let froude = speed.max(0.01) / (GRAVITY * HIP_HEIGHT).sqrt();
        let step = 1.085 * HIP_HEIGHT * libm::powf(froude, 0.425);
        let walk_cycle = soft_min(2.0 * step / speed.max(0.01), LONGEST_CYCLE, 0.2);
        let walk_duty = (0.665 - 0.18 * froude).clamp(0.54, 0.63);
        // A runner's contact hardly lengthens with speed, and 3 m/s takes about 170 steps a minute.
        let run_cycle = (0.8 - 0.033 * speed).max(0.42);
        let run_duty = ((0.66 + 0.04 * speed).min(0.86) / (speed.max(0.01) * run_cycle)).clamp(0.1, 0.45);

        let back = (-self.forward).max(0.0);
        let shortening = 1.0 - mix(0.42, 0.15, run) * self.sideways.abs() - 0.17 * back * back;
        let moving = smoothstep(0.05, 0.6, speed);
        self.cycle = mix(SHUFFLE_CYCLE, mix(walk_cycle, run_cycle, run) * shortening * length, moving);
        self.duty = mix(walk_duty, run_duty, run) / (1.0 + STEEP_SHORTENING * going.steepness * run);
        let lead = mix(0.41, mix(0.29, 0.35, smoothstep(3.5, 7.0, speed)), run);
        self.lead = mix(0.5, lead, self.forward * self.forward.abs()).min(0.53);
        (self.shortest, self.easy_swing) = (mix(0.56, 0.48, run), 0.36);
        if stroke.is_finite() {
            // Legs with less range than a person's use all of it, evenly: a walk quickens, and a run's contact shortens.
            let fitting = (stroke / self.contact_length().max(1e-3)).min(1.0);
            (self.cycle, self.duty) = (self.cycle * mix(fitting, 1.0, run), self.duty * mix(1.0, fitting, run));
            self.lead = mix(self.lead, 0.5, mix(0.8, 0.5, run));
        }
    }

    /// A walk, a trot and a gallop. From one to the next, the fore pair and then the right side fall behind.
    fn on_four(&mut self, going: &Going, stroke: f32) {
        let (speed, run) = (going.speed.max(0.01), going.run);
        let stroke = stroke * (1.0 - 0.45 * self.sideways.abs()) / (1.0 + 0.8 * going.steepness);
        // Alexander's fit to the strides of mammals, where the legs have the range for it.
        let usual = 2.3 * HIP_HEIGHT * libm::powf(speed * speed / (GRAVITY * HIP_HEIGHT), 0.3) / speed;
        let walk_duty = mix(ALTERNATING_DUTY, mix(0.7, 0.58, smoothstep(0.3, 1.9, speed)), going.settled);
        let longest = mix(0.7, usual.min(LONGEST_CYCLE), going.settled);
        let walk_cycle = soft_min(stroke / (speed * walk_duty), longest, 0.1).max(0.46);

        let run_cycle = 0.64 * libm::powf(speed.max(1.5) / 2.1, -0.28);
        let least_duty = mix(mix(0.43, 0.33, smoothstep(2.1, 4.7, speed)), 0.2, going.gallop);
        let run_cycle = run_cycle.min(stroke / (speed * least_duty)).max(0.3);
        let run_duty = (stroke / (speed * run_cycle)).clamp(0.1, 0.5);

        let gallop = going.gallop * run;
        let along = mix(mix(0.5, 0.25, going.settled), mix(0.5, 0.46, gallop), run);
        self.footfalls = Footfalls::Pattern { across: mix(0.5, 0.14, gallop), along };
        (self.cycle, self.duty) = (mix(walk_cycle, run_cycle, run), mix(walk_duty, run_duty, run));
        self.shortest = (0.72 * self.cycle).min(0.48);
    }

    /// Each leg lifts as the one behind it lands, and a swing takes much the same time at any speed. So a slow walk is
    /// a wave from back to front, and it closes up into two alternating sets with no change of gait.
    fn on_many(&mut self, going: &Going, stroke: f32) {
        const SWING: f32 = 0.25;
        const WAVE_DUTY: f32 = 5.0 / 6.0;
        const MARGIN: f32 = 0.5 / (1.0 - ALTERNATING_DUTY);
        let speed = going.speed.max(0.01);
        let stroke = stroke * (1.0 - 0.25 * self.sideways.abs()) / (1.0 + 0.8 * going.steepness);
        let stance = stroke * mix(0.55, 1.0, smoothstep(0.0, 1.4, speed)) / speed;
        let most_duty = mix(ALTERNATING_DUTY, WAVE_DUTY, going.settled);
        self.duty = (stance / (stance + SWING)).clamp(ALTERNATING_DUTY, most_duty);
        self.cycle = (stance / self.duty).min(SWING / (1.0 - self.duty));
        self.footfalls = Footfalls::Pattern { across: 0.5, along: MARGIN * (1.0 - self.duty) };
        (self.shortest, self.takes_turns) = ((0.6 * self.cycle).clamp(LEAST_CYCLE, 0.35), true);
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
