//! How one pair of hips rides on its legs. Each motion is a wave of the legs' own phases, so any footfalls will do.

use std::f32::consts::TAU;

use super::{Clock, Placement, Walker, by_gait};
use crate::math::curve::{mix, smoothstep};
use crate::math::{STANDARD_LEG, Spring, Sprung, trig};
use crate::rig::STROKE_DIP;

/// Each rhythm passes through a spring, so that it survives the clock's starts and stops, and is read early by
/// this share of the spring's lag.
const READ_EARLY: f32 = 0.92;
const QUICK: Spring = Spring::critical(7.0);
const EASY: Spring = Spring::critical(4.0);
/// Legs that push together throw their end this much farther than legs that take turns.
const BOUNDING: f32 = 2.4;
/// A pair goes from taking turns to pushing together over these cosines of half the phase between its legs.
const TOGETHER: (f32, f32) = (0.1, 0.9);

/// Where each wave peaks, as a share of the cycle from a leg's landing. A pair of values is for a walk and a run.
const SWING_PEAK: [f32; 2] = [0.01, -0.1];
const GATHERED_PEAK: f32 = -0.08;
const WALKING_DIP_PEAK: f32 = 0.05;
/// The same as a share of its stance. A walker is lowest just after a landing, and a runner near mid-stance.
const RUNNING_DIP_PEAK: f32 = 0.45;
const WEIGHT_PEAK: f32 = 0.53;
const HIP_DROP_PEAK: f32 = 0.33;

/// A walk has a vigour of 1 when its stride is this long. A run has the first of these, and the second for each unit
/// of speed.
const USUAL_STRIDE: f32 = 1.4;
const RUNNING_VIGOUR: (f32, f32) = (0.55, 0.13);
const MOST_VIGOUR: f32 = 1.5;
/// In the air the swing is held this far toward the leg that lifted last.
const LEAPING_SWING: f32 = 0.8;
/// Over these lengths of cycle there comes to be time for the weight to shift. A runner's shifts by this share.
const UNHURRIED: (f32, f32) = (0.4, 1.3);
const RUNNING_WEIGHT: f32 = 0.35;
/// A hip drops by this share in the feeblest step.
const LEAST_HIP_DROP: f32 = 0.5;
/// A long body takes this share of the dip that its stroke allows for.
const LONG_VAULT: f32 = 0.7;
/// No foot is taken to land farther ahead of its hip than this.
const MOST_LEAD: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Girdle {
    /// Of the hips over level ground.
    pub height: Sprung<f32>,
    /// The part of that which comes and goes with each step.
    pub bob: Sprung<f32>,
    /// About 1 when the left leg is at the front of a walking step, and -1 when the right one is.
    pub swing: Sprung<f32>,
    /// About 1 when both legs are at the front, and -1 when both are at the back.
    pub gathered: Sprung<f32>,
    /// About 1 when the weight is on the left leg.
    pub weight: Sprung<f32>,
    /// About 1 when the right hip has dropped.
    pub hip_drop: Sprung<f32>,
}

impl Girdle {
    pub fn at(height: f32) -> Self {
        Self { height: Sprung::at(height), ..Self::default() }
    }

    /// `left` is the pair's left leg, and `top` the height that it bobs down from.
    pub fn update(&mut self, dt: f32, placement: &Placement<'_>, clock: &Clock, left: usize, top: f32) {
        let Walker { motion, figure, tuning, .. } = placement.walker;
        let (stride, manner) = (placement.stride, placement.walker.manner());
        let (quick, easy, run, stepping) = (QUICK.over(dt), EASY.over(dt), stride.run, f32::from(clock.running));
        let (rate, phases) = (clock.rate(), [clock.phase(left), clock.phase(left + 1)]);
        // The mean of the legs' waves, the right one's times `sign`. Each has `repeats` a cycle, and peaks at the
        // phase `peak` once it has passed through `spring`.
        let wave = |peak: f32, repeats: f32, sign: f32, spring: Spring| {
            let early = rate * (READ_EARLY * spring.lag() - 0.5 * dt);
            let of = |phase: f32| trig::wave(repeats * (phase + early - peak));
            stepping * 0.5 * (of(phases[0]) + sign * of(phases[1]))
        };
        let in_turn = |peak: f32| wave(peak, 1.0, -1.0, EASY);

        let length = stride.speed * stride.cycle * clock.pace.sqrt();
        let running = (RUNNING_VIGOUR.0 + RUNNING_VIGOUR.1 * stride.speed).min(MOST_VIGOUR);
        let vigour = mix(length / USUAL_STRIDE, running, run).min(MOST_VIGOUR);
        let leaping = f32::from(motion.air.airborne) * LEAPING_SWING * figure.limbs[clock.last_lifted].side;
        self.swing.follow(&easy, vigour * stride.forward * (in_turn(by_gait(SWING_PEAK, run)) + leaping));
        let unhurried = smoothstep(UNHURRIED.0, UNHURRIED.1, stride.cycle * clock.pace);
        self.weight.follow(&easy, mix(unhurried, RUNNING_WEIGHT, run) * in_turn(WEIGHT_PEAK * clock.duty));
        self.hip_drop.follow(&easy, mix(LEAST_HIP_DROP, 1.0, vigour.min(1.0)) * in_turn(HIP_DROP_PEAK * clock.duty));

        // A walker vaults over a straight leg, and so dips by what the step's length demands; a runner sinks into it.
        let contact = stride.contact_length() * clock.pace;
        let vault = if figure.trunk.build.is_long() {
            LONG_VAULT * STROKE_DIP * (contact / figure.ranges.stroke).min(1.0).powi(2)
        } else {
            let lead = (contact * stride.lead).min(MOST_LEAD);
            0.5 * (STANDARD_LEG - (STANDARD_LEG * STANDARD_LEG - lead.powi(2)).sqrt())
        };
        let gentlest = manner.most_bounce * (stride.cycle / (2.0 * TAU)).powi(2);
        let dip = (0.5 * mix(vault * manner.vault, manner.bounce, run)).min(gentlest) * tuning.body.bob;
        let together = smoothstep(TOGETHER.0, TOGETHER.1, trig::wave(0.5 * (phases[0] - phases[1])).abs());
        let lowest = mix(WALKING_DIP_PEAK, RUNNING_DIP_PEAK * clock.duty, run);
        let bob = -dip * (1.0 - together) * wave(lowest, 2.0, 1.0, QUICK);
        let (mut bound, mut gathered) = (0.0, 0.0);
        if together > 0.0 {
            bound = dip * BOUNDING * together * wave(0.5 * clock.duty, 1.0, 1.0, QUICK);
            gathered = together * vigour.min(1.0) * wave(GATHERED_PEAK, 1.0, 1.0, QUICK);
        }
        self.bob.follow(&quick, bob);
        self.gathered.follow(&quick, gathered);
        self.height.follow(&quick, top - dip * stepping + bob - bound);
    }
}
