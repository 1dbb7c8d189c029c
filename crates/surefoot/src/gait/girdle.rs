//! How one pair of hips rides on its legs. Each motion is a wave of the legs' own phases, so any footfalls will do.

use std::f32::consts::TAU;

use wide::f32x4;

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
    waves: Waves,
}

/// What was planned for its waves.
#[derive(Clone, Copy, Debug, Default)]
struct Waves {
    /// Of the swing, the weight, the drop of the hip and the bob.
    sizes: f32x4,
    peaks: f32x4,
    /// How far the hips are lowered to bob, and what a leap adds to the swing.
    dip: f32,
    leap: f32,
    /// The sizes of the bound and of the gathering, of legs that push together.
    bound: f32,
    gathered: f32,
}

impl Girdle {
    pub fn at(height: f32) -> Self {
        Self { height: Sprung::at(height), ..Self::default() }
    }

    /// `left` is the pair's left leg.
    pub fn plan(&mut self, placement: &Placement<'_>, clock: &Clock, left: usize) {
        let Walker { motion, figure, tuning, .. } = *placement.walker;
        let (stride, manner, run) = (placement.stride, placement.walker.manner(), placement.stride.run);
        let length = stride.speed * stride.cycle * clock.pace.sqrt();
        let running = (RUNNING_VIGOUR.0 + RUNNING_VIGOUR.1 * stride.speed).min(MOST_VIGOUR);
        let vigour = mix(length / USUAL_STRIDE, running, run).min(MOST_VIGOUR);
        let leaping = f32::from(motion.air.airborne) * LEAPING_SWING * figure.limbs[clock.last_lifted].side;
        let unhurried = smoothstep(UNHURRIED.0, UNHURRIED.1, stride.cycle * clock.pace);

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
        let apart = clock.phase(left) - clock.phase(left + 1);
        let together = smoothstep(TOGETHER.0, TOGETHER.1, trig::wave(0.5 * apart).abs());
        let (swing, drop) = (vigour * stride.forward, mix(LEAST_HIP_DROP, 1.0, vigour.min(1.0)));
        let lowest = mix(WALKING_DIP_PEAK, RUNNING_DIP_PEAK * clock.duty, run);
        self.waves = Waves {
            sizes: [swing, mix(unhurried, RUNNING_WEIGHT, run), drop, -dip * (1.0 - together)].into(),
            peaks: [by_gait(SWING_PEAK, run), WEIGHT_PEAK * clock.duty, HIP_DROP_PEAK * clock.duty, lowest].into(),
            dip,
            leap: swing * leaping,
            bound: dip * BOUNDING * together,
            gathered: together * vigour.min(1.0),
        };
    }

    /// `top` is the height that it bobs down from.
    #[inline]
    pub fn update(&mut self, dt: f32, clock: &Clock, left: usize, top: f32) {
        let (waves, stepping) = (&self.waves, f32::from(clock.running));
        // The means of the legs' waves, the right one's times `signs`. Each has `repeats` a cycle, and is at its peak
        // once it has passed through a spring with one of the `lags`.
        let means = |peaks: f32x4, repeats: [f32; 4], signs: [f32; 4], lags: [f32; 4]| {
            let early = (f32x4::from(lags) * READ_EARLY - 0.5 * dt) * clock.rate() - peaks;
            let of = |leg: usize| trig::waves(f32x4::from(repeats) * (early + clock.phase(leg)));
            (of(left) + f32x4::from(signs) * of(left + 1)) * (0.5 * stepping)
        };
        let lags = [EASY.lag(), EASY.lag(), EASY.lag(), QUICK.lag()];
        let [swing, weight, hip_drop, bob] =
            (waves.sizes * means(waves.peaks, [1.0, 1.0, 1.0, 2.0], [-1.0, -1.0, -1.0, 1.0], lags)).to_array();
        let (mut bound, mut gathered) = (0.0, 0.0);
        if waves.gathered > 0.0 || waves.bound > 0.0 {
            let peaks = [0.5 * clock.duty, GATHERED_PEAK, 0.0, 0.0].into();
            [bound, gathered, ..] = means(peaks, [1.0; 4], [1.0; 4], [QUICK.lag(); 4]).to_array();
        }

        let (quick, easy) = (QUICK.over(dt), EASY.over(dt));
        self.swing.follow(&easy, swing + waves.leap);
        self.weight.follow(&easy, weight);
        self.hip_drop.follow(&easy, hip_drop);
        self.bob.follow(&quick, bob);
        self.gathered.settle(QUICK, dt, waves.gathered * gathered);
        self.height.follow(&quick, top - waves.dip * stepping + bob - waves.bound * bound);
    }
}
