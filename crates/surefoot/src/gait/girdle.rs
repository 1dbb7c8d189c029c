//! How one pair of hips rides on its legs. Each motion is a wave of the legs' own phases, so any footfalls will do.

use std::f32::consts::TAU;

use super::{Clock, Placement};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Spring, Sprung, trig};
use crate::rig::{STANDARD_LEG, STROKE_DIP};

/// Each rhythm passes through a spring, so that it survives the clock's starts and stops, and is read early by the
/// spring's lag.
const QUICK: Spring = Spring::critical(7.0);
const EASY: Spring = Spring::critical(4.0);
/// Legs that push together throw their end this much farther than legs that take turns.
const BOUNDING: f32 = 2.4;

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
        let (Placement { stride, figure, motion, .. }, manner) = (*placement, placement.manner());
        let (quick, easy, run, stepping) = (QUICK.over(dt), EASY.over(dt), stride.run, f32::from(clock.running));
        let (rate, phases) = (clock.rate(), [clock.phase(left), clock.phase(left + 1)]);
        // The mean of the legs' waves, the right one's times `sign`. Each has `repeats` a cycle, and peaks at the
        // phase `peak` once it has passed through `spring`.
        let wave = |peak: f32, repeats: f32, sign: f32, spring: Spring| {
            let early = rate * (0.92 * spring.lag() - 0.5 * dt);
            let of = |phase: f32| trig::wave(repeats * (phase + early - peak));
            stepping * 0.5 * (of(phases[0]) + sign * of(phases[1]))
        };
        let in_turn = |peak: f32| wave(peak, 1.0, -1.0, EASY);

        let length = stride.speed * stride.cycle * clock.pace.sqrt();
        let vigour = mix(length / 1.4, (0.55 + 0.13 * stride.speed).min(1.5), run).min(1.5);
        let leaping = f32::from(motion.air.airborne) * 0.8 * figure.limbs[clock.last_lifted].side;
        self.swing.follow(&easy, vigour * stride.forward * (in_turn(mix(0.01, -0.1, run)) + leaping));
        let unhurried = smoothstep(0.4, 1.3, stride.cycle * clock.pace);
        self.weight.follow(&easy, mix(unhurried, 0.35, run) * in_turn(0.53 * clock.duty));
        self.hip_drop.follow(&easy, mix(0.5, 1.0, vigour.min(1.0)) * in_turn(0.33 * clock.duty));

        // A walker vaults over a straight leg, and so dips by what the step's length demands; a runner sinks into it.
        let contact = stride.contact_length() * clock.pace;
        let vault = if figure.trunk.build.is_long() {
            0.7 * STROKE_DIP * (contact / figure.ranges.stroke).min(1.0).powi(2)
        } else {
            0.5 * (STANDARD_LEG - (STANDARD_LEG * STANDARD_LEG - (contact * stride.lead).min(0.5).powi(2)).sqrt())
        };
        let gentlest = manner.most_bounce * (stride.cycle / (2.0 * TAU)).powi(2);
        let dip = (0.5 * mix(vault * manner.vault, manner.bounce, run)).min(gentlest) * placement.tuning.body.bob;
        let together = smoothstep(0.1, 0.9, trig::wave(0.5 * (phases[0] - phases[1])).abs());
        let bob = -dip * (1.0 - together) * wave(mix(0.05, 0.45 * clock.duty, run), 2.0, 1.0, QUICK);
        let (mut bound, mut gathered) = (0.0, 0.0);
        if together > 0.0 {
            bound = dip * BOUNDING * together * wave(0.5 * clock.duty, 1.0, 1.0, QUICK);
            gathered = together * vigour.min(1.0) * wave(-0.08, 1.0, 1.0, QUICK);
        }
        self.bob.follow(&quick, bob);
        self.gathered.follow(&quick, gathered);
        self.height.follow(&quick, top - dip * stepping + bob - bound);
    }
}
