//! How the body rides on the steps: bob, sway, the turn of hips and chest, and breath.

use glam::Vec3;
use wide::f32x4;

use super::arms::Arms;
use super::girdle::Girdle;
use super::{Clock, Facing, Hips, Manner, Placement, Walker, by_gait};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Spring, Sprung, trig};
use crate::rig::{Build, FORE, Figure, HIND};
use crate::settings::BodyTuning;
use crate::skeleton::Pose;

/// The carriage of a flight comes and goes on the first of these, and that of a walk or a crouch on the second.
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
/// The hips bob down from this much under their walking height.
const WALKING_SLACK: f32 = 0.003;
/// A sprinter runs this much lower for each unit of speed over the first of these, up to the second more.
const SPRINTING_LOW: f32 = 0.006;
const SPRINTING: (f32, f32) = (3.0, 5.0);
/// A neck nods as if it reached at least this far ahead, and one that reaches less than the second hardly nods.
const SHORTEST_LEVER: f32 = 0.45;
const UPRIGHT_NECK: f32 = 0.15;

/// How far a person's hips shift toward the leg that bears them, roll as one of them drops, and turn with the legs.
const HIP_SWAY: f32 = 0.026;
const HIP_ROLL: f32 = 0.06;
const HIP_TURN: f32 = 0.1;
/// How far they shift and roll as a standing body's weight drifts.
const DRIFT_SWAY: f32 = 0.008;
const DRIFT_ROLL: f32 = 0.01;
/// How far a crouch moves them back, to balance the stoop of the chest.
const CROUCH_BACK: f32 = 0.06;
const HIP_STOOP: Stoop = Stoop { running: 0.05, crouching: 0.25 };
const CHEST_STOOP: Stoop = Stoop { running: 0.11, crouching: 0.5 };
/// The chest stoops this much at any pace, and a breath lifts it by this much.
const MOVING_STOOP: f32 = 0.035;
const BREATH_LIFT: f32 = 0.014;
/// It turns against the hips by this much in a walk and in a run, and leans this far over the leg that bears it.
const CHEST_TURN: [f32; 2] = [0.085, 0.22];
const CHEST_ROLL: f32 = 0.018;

/// How far a part of a person tips forward.
struct Stoop {
    running: f32,
    crouching: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carriage {
    build: Build,
    /// All that follows from the rest.
    pub hips: Hips,
    /// The point on the ground under the hips.
    pub centre: Vec3,
    /// The hind end and, on a long body, the fore end.
    ends: [Girdle; 2],
    /// From 0 to 1: how well the back bends.
    suppleness: f32,
    run: f32,
    /// From 0 to 1 each: how much it is on the move, in the air, and crouched.
    moving: Sprung<f32>,
    flight: Sprung<f32>,
    crouch: Sprung<f32>,
    /// What the posture adds to the place of the hips.
    shift: Vec3,
    idle_time: f32,
    /// The waves that show only while it stands: of its breath, and of the drift of its weight.
    breath: f32,
    drift: f32,
}

impl Carriage {
    pub(super) fn standing(walker: &Walker<'_>, facing: &Facing) -> Self {
        let Walker { motion, figure, stance, crouch, tuning, shift, variety, .. } = *walker;
        let mut carriage = Self {
            build: figure.trunk.build,
            centre: motion.facing * stance.centre,
            ends: [Girdle::at(stance.standing_height - Crouch::depth(figure) * crouch + shift.y); 2],
            shift,
            idle_time: IDLE_CYCLE * variety.idle,
            suppleness: figure.trunk.suppleness,
            crouch: Sprung::at(crouch),
            ..Self::default()
        };
        carriage.hips = carriage.carry_hips(facing, 0.0, &tuning.body);
        carriage
    }

    pub(super) fn plan(&mut self, placement: &Placement<'_>, clock: &Clock) {
        self.ends[HIND].plan(placement, clock, placement.stride.legs - 2);
        if self.build.is_long() {
            self.ends[FORE].plan(placement, clock, 0);
        }
    }

    pub(super) fn update(&mut self, dt: f32, placement: &Placement<'_>, clock: &Clock) {
        let (Walker { motion, figure, stance, tuning, crouch, .. }, stride) = (*placement.walker, placement.stride);
        (self.centre, self.run, self.shift) =
            (placement.centre(placement.facing.turn), stride.run, placement.walker.shift);
        self.idle_time += dt - if self.idle_time < IDLE_CYCLE { 0.0 } else { IDLE_CYCLE };
        self.moving.settle(SLOW, dt, smoothstep(0.0, 1.0, stride.speed));
        self.flight.settle(FLIGHT_SPRING, dt, f32::from(motion.air.airborne));
        self.crouch.settle(SLOW, dt, crouch);

        let periods = f32x4::from([2.0 * BREATH, BREATH, IDLE_CYCLE, 1.0]);
        let [heave, breath, drift, _] =
            (trig::waves(self.idle_time / periods - 0.25) * (1.0 - self.moving.value)).to_array();
        let (manner, heave) = (self.manner(), heave * tuning.body.breathing);
        (self.breath, self.drift) = (breath, drift);
        let sprinting = (stride.speed - SPRINTING.0).clamp(0.0, SPRINTING.1);
        let top = mix(stance.standing_height, stance.walking_height - WALKING_SLACK, self.moving.value)
            - (manner.running_low + SPRINTING_LOW * manner.vault * sprinting) * self.run
            - Crouch::depth(figure) * self.crouch.value
            + self.shift.y
            - manner.breath * heave * heave;
        self.ends[HIND].update(dt, clock, stride.legs - 2, top);
        if self.build.is_long() {
            self.ends[FORE].update(dt, clock, 0, top);
        }
        self.hips = self.carry_hips(placement.facing, 1.0 - placement.foreshortening.z, &tuning.body);
    }

    /// On two legs it is the hind end.
    #[inline(always)]
    fn fore(&self) -> &Girdle {
        &self.ends[if self.build.is_long() { FORE } else { HIND }]
    }

    #[inline]
    fn carry_hips(&self, facing: &Facing, foreshortened: f32, tuning: &BodyTuning) -> Hips {
        let (hind, fore) = (self.ends[HIND].height, self.fore().height);
        let half = |of: fn(Sprung<f32>) -> f32, sign: f32| 0.5 * (of(fore) + sign * of(hind));
        let both = |sign| Sprung { value: half(|end| end.value, sign), velocity: half(|end| end.velocity, sign) };
        Hips {
            yaw: facing.yaw,
            facing: facing.turn,
            height: both(1.0),
            rock: both(-1.0),
            sway: self.sway(tuning),
            turn: self.turn(&self.ends[HIND], tuning),
            bend: self.bend(tuning),
            foreshortened,
            moving: self.moving.value,
            run: self.run,
        }
    }

    /// The shift of the hips along their own axes.
    #[inline]
    fn sway(&self, tuning: &BodyTuning) -> Vec3 {
        let weight = 0.5 * (self.ends[HIND].weight.value + self.fore().weight.value);
        let aside = HIP_SWAY * weight * tuning.sway * self.manner().sway + DRIFT_SWAY * self.drift * tuning.breathing;
        Vec3::new(aside, 0.0, self.shift.z - CROUCH_BACK * self.crouch.value * self.manner().stoop)
    }

    /// The rotation vector of one end's hips, along the axes of `yaw`.
    #[inline]
    fn turn(&self, end: &Girdle, tuning: &BodyTuning) -> Vec3 {
        let manner = self.manner();
        let roll =
            HIP_ROLL * end.hip_drop.value * tuning.sway * manner.hip_roll + DRIFT_ROLL * self.drift * tuning.breathing;
        let turn = -HIP_TURN * end.swing.value * tuning.turn * manner.hip_turn;
        // A long body that cannot bend does not wag as a whole.
        let free = if self.build.is_long() { self.suppleness } else { 1.0 };
        let stoop = HIP_STOOP.running * self.run + HIP_STOOP.crouching * self.crouch.value;
        Vec3::new(stoop * manner.stoop, turn * free, roll)
    }

    /// The rotation vector from the hind end of a long back to its fore end.
    fn bend(&self, tuning: &BodyTuning) -> Vec3 {
        if self.suppleness == 0.0 {
            return Vec3::ZERO;
        }
        let flex = GALLOP_FLEX * self.ends[HIND].gathered.value * tuning.spine_bend - BREATH_FLEX * self.breath(tuning);
        (self.turn(self.fore(), tuning) - self.turn(&self.ends[HIND], tuning)).with_x(flex) * self.suppleness
    }

    /// The rotation vector of the chest, which turns against the pelvis.
    pub fn chest_turn(&self, tuning: &BodyTuning) -> Vec3 {
        let (manner, hips) = (self.manner(), &self.ends[HIND]);
        let stoop = MOVING_STOOP * self.moving.value
            + CHEST_STOOP.running * self.run
            + CHEST_STOOP.crouching * self.crouch.value;
        let turn = by_gait(CHEST_TURN, self.run) * hips.swing.value * tuning.turn * manner.stoop;
        let pitch = stoop * manner.stoop - BREATH_LIFT * self.breath(tuning);
        Vec3::new(pitch, turn, -CHEST_ROLL * hips.weight.value * tuning.sway)
    }

    /// How far a neck that reaches `ahead` is lowered: it stretches out with speed, and works against the bob.
    pub fn neck_pitch(&self, ahead: f32) -> f32 {
        let manner = self.manner();
        let nod = self.fore().bob.value * by_gait(manner.nod, self.run) / ahead.max(SHORTEST_LEVER);
        nod * smoothstep(0.0, UPRIGHT_NECK, ahead) + by_gait(manner.neck_stretch, self.run) * self.moving.value
    }

    /// `stoop` is how far the chest is bent forward by the ground and the posture. Arms are still by the share `aiming`.
    pub fn pose_arms(&self, figure: &Figure, tuning: &BodyTuning, stoop: f32, aiming: f32, pose: &mut Pose) {
        let (free, swing) = (1.0 - aiming, self.ends[HIND].swing);
        let arms = Arms {
            swing: Sprung { value: swing.value * free, velocity: swing.velocity * free },
            moving: self.moving.value,
            run: self.run * free,
            flight: self.flight.value,
            crouch: self.crouch.value,
            breath: self.breath(tuning),
            stoop,
            free,
        };
        arms.write(figure, tuning, pose);
    }

    /// From 0 to 1. Wings open in the air, and a little in a run, and they give with each step.
    pub fn wings_folded(&self) -> f32 {
        (1.0 - RUNNING_SPREAD * self.run - WING_GIVE * self.fore().bob.value) * (1.0 - self.flight.value)
    }

    fn manner(&self) -> &'static Manner {
        Manner::of(self.build)
    }

    fn breath(&self, tuning: &BodyTuning) -> f32 {
        self.breath * tuning.breathing
    }
}

/// A full crouch.
pub(crate) struct Crouch;

impl Crouch {
    pub const SPRING: Spring = SLOW;
    pub const STOOP: f32 = CHEST_STOOP.crouching;

    /// How far it lowers the hips.
    pub fn depth(figure: &Figure) -> f32 {
        let belly = figure.trunk.belly.iter().map(|point| point.y).reduce(f32::min);
        belly.map_or(CROUCH_DEPTH, |belly| {
            CROUCH_DEPTH.min(MOST_CROUCH * (figure.stance.standing_height + belly).max(0.0))
        })
    }
}
