//! How the body rides on the steps: bob, sway, the turn of hips and chest, arm swing and breath.

use glam::Vec3;

use super::girdle::Girdle;
use super::{Clock, Hips, Manner, Placement, Walker};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Spring, Sprung, rotation, trig};
use crate::rig::{Build, FORE, Figure, HIND};
use crate::settings::BodyTuning;
use crate::skeleton::Pose;

const FLIGHT_SPRING: Spring = Spring::critical(4.0);
const SLOW: Spring = Spring::critical(1.8);

/// Seconds for one breath, and for three breaths, over which the weight drifts from foot to foot.
const BREATH: f32 = 3.8;
const IDLE_CYCLE: f32 = 3.0 * BREATH;
/// How far a full crouch lowers the hips, and the most that it takes of the room under a belly.
const CROUCH_DEPTH: f32 = 0.3;
const MOST_CROUCH: f32 = 0.7;
/// How far a back rounds when the hind legs come forward together, and how far a breath hollows it.
const GALLOP_FLEX: f32 = 0.26;
const BREATH_FLEX: f32 = 0.015;
/// The share of their fold that wings lose in a run, and for each unit that the shoulders bob.
const RUNNING_SPREAD: f32 = 0.15;
const WING_GIVE: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carriage {
    build: Build,
    /// The way the hips face, without the turn of each step.
    pub yaw: f32,
    /// The point on the ground under the hips.
    pub centre: Vec3,
    /// The hind end and the fore end, which are the same on two legs.
    ends: [Girdle; 2],
    /// From 0 to 1: how well the back bends.
    suppleness: f32,
    foreshortened: f32,
    pub run: f32,
    /// From 0 to 1 each: how much it is on the move, in the air, and crouched.
    pub moving: Sprung<f32>,
    pub flight: Sprung<f32>,
    pub crouch: Sprung<f32>,
    idle_time: f32,
    /// The waves that show only while it stands: of its breath, and of the drift of its weight.
    breath: f32,
    drift: f32,
}

impl Carriage {
    pub(super) fn standing(walker: &Walker<'_>) -> Self {
        let Walker { motion, figure, stance, crouch, .. } = *walker;
        Self {
            build: figure.trunk.build,
            yaw: motion.yaw,
            centre: motion.facing * stance.centre,
            ends: [Girdle::at(stance.standing_height - crouch_depth(figure) * crouch); 2],
            suppleness: figure.trunk.suppleness,
            crouch: Sprung::at(crouch),
            ..Self::default()
        }
    }

    pub(super) fn update(&mut self, dt: f32, placement: &Placement<'_>, clock: &Clock, crouch: f32) {
        let (Placement { stride, stance, figure, .. }, slow) = (*placement, SLOW.over(dt));
        (self.yaw, self.centre, self.run) = (placement.facing.yaw, placement.centre(placement.facing.turn), stride.run);
        self.foreshortened = 1.0 - placement.foreshortening.z;
        self.idle_time += dt - if self.idle_time < IDLE_CYCLE { 0.0 } else { IDLE_CYCLE };
        self.moving.follow(&slow, smoothstep(0.0, 1.0, stride.speed));
        self.flight.follow(&FLIGHT_SPRING.over(dt), f32::from(placement.motion.air.airborne));
        self.crouch.follow(&slow, crouch);

        let (manner, stillness) = (self.manner(), 1.0 - self.moving.value);
        let idle = |period: f32| trig::wave(self.idle_time / period - 0.25) * stillness;
        let heave = idle(2.0 * BREATH) * placement.tuning.body.breathing;
        (self.breath, self.drift) = (idle(BREATH), idle(IDLE_CYCLE));
        let top = mix(stance.standing_height, stance.walking_height - 0.003, self.moving.value)
            - (manner.running_low + 0.006 * manner.vault * (stride.speed - 3.0).clamp(0.0, 5.0)) * self.run
            - crouch_depth(figure) * self.crouch.value
            - manner.breath * heave * heave;
        self.ends[HIND].update(dt, placement, clock, stride.legs - 2, top);
        if self.build.is_long() {
            self.ends[FORE].update(dt, placement, clock, 0, top);
        } else {
            self.ends[FORE] = self.ends[HIND];
        }
    }

    pub fn hips(&self, tuning: &BodyTuning) -> Hips {
        let [hind, fore] = self.ends.map(|end| end.height);
        let half = |of: fn(Sprung<f32>) -> f32, sign: f32| 0.5 * (of(fore) + sign * of(hind));
        let both = |sign| Sprung { value: half(|end| end.value, sign), velocity: half(|end| end.velocity, sign) };
        Hips {
            yaw: self.yaw,
            height: both(1.0),
            rock: both(-1.0),
            sway: self.sway(tuning),
            turn: self.turn(HIND, tuning),
            bend: self.bend(tuning),
            foreshortened: self.foreshortened,
            moving: self.moving.value,
            run: self.run,
        }
    }

    /// The shift of the hips along their own axes.
    #[inline]
    fn sway(&self, tuning: &BodyTuning) -> Vec3 {
        let weight = 0.5 * (self.ends[HIND].weight.value + self.ends[FORE].weight.value);
        let aside = 0.026 * weight * tuning.sway * self.manner().sway + 0.008 * self.drift * tuning.breathing;
        Vec3::new(aside, 0.0, -0.06 * self.crouch.value * self.manner().stoop)
    }

    /// The rotation vector of one end's hips, along the axes of `yaw`.
    #[inline]
    fn turn(&self, end: usize, tuning: &BodyTuning) -> Vec3 {
        let (manner, end) = (self.manner(), &self.ends[end]);
        let roll = 0.06 * end.hip_drop.value * tuning.sway * manner.hip_roll + 0.01 * self.drift * tuning.breathing;
        let turn = -0.1 * end.swing.value * tuning.turn * manner.hip_turn;
        // A long body that cannot bend does not wag as a whole.
        let free = if self.build.is_long() { self.suppleness } else { 1.0 };
        Vec3::new((0.05 * self.run + 0.25 * self.crouch.value) * manner.stoop, turn * free, roll)
    }

    /// The rotation vector from the hind end of a long back to its fore end.
    fn bend(&self, tuning: &BodyTuning) -> Vec3 {
        if self.suppleness == 0.0 {
            return Vec3::ZERO;
        }
        let flex = GALLOP_FLEX * self.ends[HIND].gathered.value * tuning.spine_bend - BREATH_FLEX * self.breath(tuning);
        (self.turn(FORE, tuning) - self.turn(HIND, tuning)).with_x(flex) * self.suppleness
    }

    /// The rotation vector of the chest, which turns against the pelvis.
    pub fn chest_turn(&self, tuning: &BodyTuning) -> Vec3 {
        let (manner, hips) = (self.manner(), &self.ends[HIND]);
        let stoop = (0.035 * self.moving.value + 0.11 * self.run + 0.5 * self.crouch.value) * manner.stoop;
        let turn = mix(0.085, 0.22, self.run) * hips.swing.value * tuning.turn * manner.stoop;
        Vec3::new(stoop - 0.014 * self.breath(tuning), turn, -0.018 * hips.weight.value * tuning.sway)
    }

    /// How far a neck that reaches `ahead` is lowered: it stretches out with speed, and works against the bob.
    pub fn neck_pitch(&self, ahead: f32) -> f32 {
        const SHORTEST_LEVER: f32 = 0.45;
        let by_gait = |[walking, running]: [f32; 2]| mix(walking, running, self.run);
        let nod = self.ends[FORE].bob.value * by_gait(self.manner().nod) / ahead.max(SHORTEST_LEVER);
        nod * smoothstep(0.0, 0.15, ahead) + by_gait(self.manner().neck_stretch) * self.moving.value
    }

    /// `stoop` is how far the chest is bent forward by the ground; the arms hang nearly plumb through that.
    pub fn pose_arms(&self, figure: &Figure, tuning: &BodyTuning, stoop: f32, pose: &mut Pose) {
        let (run, flight, breath) = (self.run, self.flight.value, self.breath(tuning));
        let swing = self.ends[HIND].swing;
        for arm in &figure.arms {
            let forward = -arm.side * swing.value * tuning.arm_swing;
            // The forearm is flung after the upper arm.
            let late = -arm.side * swing.ahead(-0.04) * tuning.arm_swing;
            let raise = mix(0.27, 0.6, run) * forward - mix(0.02 * self.moving.value, 0.22, run)
                + 0.35 * flight
                + 0.8 * stoop
                + 0.5 * self.crouch.value;
            let spread = tuning.arm_spread + 0.1 * run + 0.4 * flight + 0.008 * breath;
            let inward = run * (0.02 + 0.08 * forward);
            let turn =
                rotation::about(Vec3::NEG_X, raise) * rotation::from_vector(Vec3::new(0.0, -inward, spread) * arm.side);
            arm.shoulder.rotate(pose, turn);
            if let Some(clavicle) = arm.clavicle {
                clavicle.turn(pose, Vec3::new(0.0, -0.04 * forward, 0.012 * breath + 0.08 * flight) * arm.side);
            }
            if let Some((elbow, axis)) = arm.elbow {
                let walking =
                    0.14 * self.moving.value + 0.17 * late + 0.05 * late * late + 0.4 * (flight + self.crouch.value);
                elbow.turn(pose, axis * mix(walking, 1.28 + 0.24 * late, run).max(-0.15));
            }
            if let Some(wrist) = arm.wrist {
                wrist.turn(pose, Vec3::X * 0.018 * (1.0 - run) * -arm.side * swing.velocity * tuning.arm_swing);
            }
        }
    }

    /// From 0 to 1. Wings open in the air, and a little in a run, and they give with each step.
    pub fn wings_folded(&self) -> f32 {
        (1.0 - RUNNING_SPREAD * self.run - WING_GIVE * self.ends[FORE].bob.value) * (1.0 - self.flight.value)
    }

    fn manner(&self) -> &'static Manner {
        Manner::of(self.build)
    }

    fn breath(&self, tuning: &BodyTuning) -> f32 {
        self.breath * tuning.breathing
    }
}

fn crouch_depth(figure: &Figure) -> f32 {
    let belly = figure.trunk.belly.iter().map(|point| point.y).reduce(f32::min);
    belly.map_or(CROUCH_DEPTH, |belly| CROUCH_DEPTH.min(MOST_CROUCH * (figure.stance.standing_height + belly).max(0.0)))
}
