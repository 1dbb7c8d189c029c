//! How the body rides on the steps: bob, sway, the turn of hips and chest, arm swing and breath.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Clock, Hips, Placement};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Spring, Sprung, rotation};
use crate::rig::{Figure, STANDARD_LEG, Stance};
use crate::settings::BodyTuning;
use crate::skeleton::Pose;

/// Each rhythm passes through a spring, so that it survives the clock's starts and stops, and is read early by the
/// spring's lag.
const QUICK: Spring = Spring::critical(7.0);
const EASY: Spring = Spring::critical(4.0);
const SLOW: Spring = Spring::critical(1.8);

/// Seconds for one breath, and for three breaths, over which the weight drifts from foot to foot.
const BREATH: f32 = 3.8;
const IDLE_CYCLE: f32 = 3.0 * BREATH;
/// How far a full crouch lowers the hips.
const CROUCH_DEPTH: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carriage {
    /// The way the hips face, without the turn of each step.
    pub yaw: f32,
    /// The point on the ground under the hips.
    pub centre: Vec3,
    /// Of the hips over level ground.
    pub height: Sprung<f32>,
    /// About 1 when the left leg is at the front of a walking step, and -1 when the right one is.
    swing: Sprung<f32>,
    /// About 1 when the weight is on the left leg.
    weight: Sprung<f32>,
    /// About 1 when the right hip has dropped.
    hip_drop: Sprung<f32>,
    pub run: f32,
    /// From 0 to 1 each: how much it is on the move, in the air, and crouched.
    pub moving: Sprung<f32>,
    pub flight: Sprung<f32>,
    pub crouch: Sprung<f32>,
    idle_time: f32,
}

impl Carriage {
    pub(super) fn standing(stance: &Stance, yaw: f32, crouch: f32) -> Self {
        Self {
            yaw,
            centre: rotation::yaw(yaw) * stance.centre,
            height: Sprung::at(stance.standing_height - CROUCH_DEPTH * crouch),
            crouch: Sprung::at(crouch),
            ..Self::default()
        }
    }

    pub(super) fn update(&mut self, dt: f32, placement: &Placement<'_>, clock: &Clock, crouch: f32) {
        let (stride, stance, run) = (placement.stride, placement.stance, placement.stride.run);
        let (quick, easy, slow) = (QUICK.over(dt), EASY.over(dt), SLOW.over(dt));
        let stepping = f32::from(clock.running && placement.figure.limbs.len() == 2);
        // A wave of `repeats` a cycle that peaks at the left leg's phase `peak`, once it has passed through `spring`.
        let wave = |peak: f32, repeats: f32, spring: Spring| {
            let phase = clock.phase(0) + clock.rate() * (0.92 * spring.lag() - 0.5 * dt);
            stepping * libm::cosf(TAU * repeats * (phase - peak))
        };
        (self.yaw, self.centre, self.run) = (placement.facing.yaw, placement.centre(0.0), run);
        self.idle_time = (self.idle_time + dt) % IDLE_CYCLE;
        self.moving.follow(&slow, smoothstep(0.0, 1.0, stride.speed));
        self.flight.follow(&easy, f32::from(placement.motion.air.airborne));
        self.crouch.follow(&slow, crouch);

        let length = stride.speed * stride.cycle * clock.pace.sqrt();
        let vigour = mix(length / 1.4, (0.55 + 0.13 * stride.speed).min(1.5), run).min(1.5);
        let leading = placement.figure.limbs[clock.last_lifted].side;
        let leaping = f32::from(placement.motion.air.airborne) * 0.8 * leading;
        self.swing.follow(&easy, vigour * stride.forward * (wave(mix(0.01, -0.1, run), 1.0, EASY) + leaping));
        let unhurried = smoothstep(0.4, 1.3, stride.cycle * clock.pace);
        self.weight.follow(&easy, mix(unhurried, 0.35, run) * wave(0.53 * clock.duty, 1.0, EASY));
        self.hip_drop.follow(&easy, mix(0.5, 1.0, vigour.min(1.0)) * wave(0.33 * clock.duty, 1.0, EASY));

        // A walker vaults over a straight leg, and so dips by what the step's length demands; a runner sinks into it.
        let reach = (stride.contact_length() * clock.pace * stride.lead).min(0.5);
        let dip = mix(0.5 * (STANDARD_LEG - (STANDARD_LEG * STANDARD_LEG - reach * reach).sqrt()), 0.08, run);
        let lowest = mix(0.05, 0.45 * clock.duty, run);
        let bob = dip * placement.tuning.body.bob * 0.5 * (stepping + wave(lowest, 2.0, QUICK));
        let top = mix(stance.standing_height, stance.walking_height - 0.003, self.moving.value)
            - (0.004 + 0.006 * (stride.speed - 3.0).clamp(0.0, 5.0)) * run;
        self.height.follow(&quick, top - bob - CROUCH_DEPTH * self.crouch.value);
    }

    pub fn hips(&self, tuning: &BodyTuning) -> Hips {
        let (sway, turn) = (self.sway(tuning), self.pelvis_turn(tuning));
        Hips { yaw: self.yaw, height: self.height, sway, turn, moving: self.moving.value, run: self.run }
    }

    /// The shift of the hips along their own axes.
    pub fn sway(&self, tuning: &BodyTuning) -> Vec3 {
        let drift = 0.008 * self.idle(tuning, IDLE_CYCLE);
        Vec3::new(0.026 * self.weight.value * tuning.sway + drift, 0.0, -0.06 * self.crouch.value)
    }

    /// The rotation vector of the pelvis, along the axes of `yaw`.
    pub fn pelvis_turn(&self, tuning: &BodyTuning) -> Vec3 {
        let roll = 0.06 * self.hip_drop.value * tuning.sway + 0.01 * self.idle(tuning, IDLE_CYCLE);
        Vec3::new(0.05 * self.run + 0.25 * self.crouch.value, -0.1 * self.swing.value * tuning.turn, roll)
    }

    /// The rotation vector of the chest, which turns against the pelvis.
    pub fn chest_turn(&self, tuning: &BodyTuning) -> Vec3 {
        let stoop = 0.035 * self.moving.value + 0.11 * self.run + 0.5 * self.crouch.value;
        let turn = mix(0.085, 0.22, self.run) * self.swing.value * tuning.turn;
        Vec3::new(stoop - 0.014 * self.idle(tuning, BREATH), turn, -0.018 * self.weight.value * tuning.sway)
    }

    /// `stoop` is how far the chest is bent forward by the ground; the arms hang nearly plumb through that.
    pub fn pose_arms(&self, figure: &Figure, tuning: &BodyTuning, stoop: f32, pose: &mut Pose) {
        let (run, flight, breath) = (self.run, self.flight.value, self.idle(tuning, BREATH));
        for arm in &figure.arms {
            let forward = -arm.side * self.swing.value * tuning.arm_swing;
            // The forearm is flung after the upper arm.
            let late = -arm.side * self.swing.ahead(-0.04) * tuning.arm_swing;
            let raise = mix(0.27, 0.6, run) * forward - mix(0.02 * self.moving.value, 0.22, run)
                + 0.35 * flight
                + 0.8 * stoop
                + 0.5 * self.crouch.value;
            let spread = tuning.arm_spread + 0.1 * run + 0.4 * flight + 0.008 * breath;
            let inward = run * (0.02 + 0.08 * forward);
            let swing =
                rotation::about(Vec3::NEG_X, raise) * rotation::from_vector(Vec3::new(0.0, -inward, spread) * arm.side);
            arm.shoulder.turn(pose, rotation::to_vector(swing));
            if let Some(clavicle) = arm.clavicle {
                clavicle.turn(pose, Vec3::new(0.0, -0.04 * forward, 0.012 * breath + 0.08 * flight) * arm.side);
            }
            if let Some((elbow, axis)) = arm.elbow {
                let walking =
                    0.14 * self.moving.value + 0.17 * late + 0.05 * late * late + 0.4 * (flight + self.crouch.value);
                elbow.turn(pose, axis * mix(walking, 1.28 + 0.24 * late, run).max(-0.15));
            }
            if let Some(wrist) = arm.wrist {
                wrist.turn(pose, Vec3::X * 0.018 * (1.0 - run) * -arm.side * self.swing.velocity * tuning.arm_swing);
            }
        }
    }

    /// A wave that shows only while the character stands.
    fn idle(&self, tuning: &BodyTuning, period: f32) -> f32 {
        libm::sinf(TAU * self.idle_time / period) * tuning.breathing * (1.0 - self.moving.value)
    }
}
