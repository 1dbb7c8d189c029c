//! A tail: each part trails the one before it on a spring, and the first has a little life of its own.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Bearing;
use crate::gait::{Hips, Manner};
use crate::math::curve::{mix, smoothstep, soft_min};
use crate::math::{Spring, Sprung, rotation, trig};
use crate::motion::Motion;
use crate::rig::Figure;
use crate::settings::BodyTuning;
use crate::skeleton::Pose;

const PARTS: usize = 3;
const SPRING: Spring = Spring::new(2.6, 0.6);
/// Its carriage follows the pace on this spring.
const MOOD_SPRING: Spring = Spring::critical(1.2);
/// The farthest that its tip trails.
const MOST_TRAIL: f32 = 1.1;
/// A shift of its root drags it as a turn does, by this many radians a unit.
const DRAG: f32 = 2.2;
/// It streams against a rise or a fall by this many radians for each unit of speed, up to this angle.
const STREAMING: (f32, f32) = (0.12, 0.5);
/// It swishes once in the first of these times, and more or less keenly over the second.
const SWISH: f32 = 2.6;
const SWISHING_CYCLE: f32 = 5.0 * SWISH;
/// It swishes this far at its keenest, and this share of that at its least keen. On the move it loses this share.
const SWISH_ANGLE: f32 = 0.2;
const LEAST_SWISH: f32 = 0.35;
const MOVING_CALM: f32 = 0.5;
/// It is lifted by this share of the pitch of a climb, to stay off the slope behind.
const CLIMBING_LIFT: f32 = 0.6;
/// A hanging tail has done its drooping by this share of its length, and any pace and a run lift it by these shares.
const HANGS_BY: f32 = 0.45;
const MOVING_LIFT: f32 = 0.15;
const RUNNING_LIFT: f32 = 0.62;
/// A tail that nearly drags is lifted by this much on the move.
const LOW_LIFT: f32 = 0.2;

/// Angles are a turn about the tail's own up, and a lift. One serves all the tails of a body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tail {
    /// How far each part is turned from the line of the root.
    parts: [Sprung<Vec2>; PARTS],
    /// Where the root last pointed, once it is known.
    root: Option<Vec2>,
    /// From 0 to 1 each: how much the body moves, and runs.
    going: Sprung<Vec2>,
    time: f32,
}

impl Tail {
    pub fn update(&mut self, dt: f32, motion: &Motion, hips: &Hips, bearing: &Bearing, tuning: &BodyTuning) {
        let turn = hips.yaw + hips.turn.y - 0.5 * bearing.bend - DRAG * hips.sway.x;
        let root = Vec2::new(turn, DRAG * hips.ends(0.0)[0] - bearing.pitch - 0.5 * hips.bend.x);
        let moved = root - self.root.replace(root).unwrap_or(root);
        self.time = (self.time + dt) % SWISHING_CYCLE;
        self.going.follow(&MOOD_SPRING.over(dt), Vec2::new(hips.moving, hips.run));

        let wave = |period: f32| trig::sin(TAU * self.time / period);
        let keenness = mix(LEAST_SWISH, 1.0, wave(SWISHING_CYCLE).abs());
        let swish = SWISH_ANGLE * wave(SWISH) * keenness * (1.0 - MOVING_CALM * hips.moving);
        let streaming = (-STREAMING.0 * motion.raw_velocity.y).clamp(-STREAMING.1, STREAMING.1);
        let lift = streaming * f32::from(motion.air.airborne) + CLIMBING_LIFT * bearing.pitch.max(0.0);
        let (step, mut target) = (SPRING.over(dt), Vec2::new(swish * tuning.breathing, lift));
        for part in &mut self.parts {
            part.value -= moved.with_x(rotation::wrapped(moved.x));
            part.follow(&step, target);
            target = part.value;
        }
    }

    pub fn write(&self, figure: &Figure, tuning: &BodyTuning, pose: &mut Pose) {
        let (gain, Vec2 { x: moving, y: run }) =
            (Manner::of(figure.trunk.build).tail * tuning.tail_swing, self.going.value);
        for tail in &figure.tails {
            let hang = tail.hang * (1.0 - MOVING_LIFT * moving - RUNNING_LIFT * run);
            let carried = LOW_LIFT * tail.low * gain.min(1.0) * 0.5 * (moving + run) - hang;
            let trail = |along: f32| {
                let trail = self.trail(along);
                trail.normalize_or_zero() * soft_min(trail.length(), MOST_TRAIL, 0.5 * MOST_TRAIL) * gain
            };
            let (mut before, mut lifted) = (Vec2::ZERO, 0.0);
            for (index, bone) in tail.bones.iter().enumerate() {
                let along = (index + 1) as f32 / tail.bones.len() as f32;
                let (trail, lift) = (trail(along), carried * (2.0 * smoothstep(-HANGS_BY, HANGS_BY, along) - 1.0));
                let turn = tail.swing_axis * (trail.x - before.x) + Vec3::X * (trail.y - before.y + lift - lifted);
                bone.set(pose, rotation::from_vector(turn));
                (before, lifted) = (trail, lift);
            }
        }
    }

    /// How far it is turned at a share `along` of its length.
    fn trail(&self, along: f32) -> Vec2 {
        let place = (along * PARTS as f32).min(PARTS as f32 - 1e-3);
        let inner = (place as usize).checked_sub(1).map_or(Vec2::ZERO, |part| self.parts[part].value);
        inner.lerp(self.parts[place as usize].value, place.fract())
    }
}
