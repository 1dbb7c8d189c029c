//! The hips that the later stages see: the animation's, with what the gait and the posture add.

use super::Animated;
use super::added::Stepping;
use crate::gait::{Gait, Hips, Walker};
use crate::math::curve::{mix, smoothstep};
use crate::math::{Sprung, Yaw, level, rotation};

/// A running cycle's hips rise as its legs push off, so the legs are told of only this share of that in advance.
const LASTING_RISE: f32 = 0.3;
/// An animation that has the legs is taken to break into a run over these shares of `gait.run_speed`.
const RUNNING: (f32, f32) = (0.9, 1.1);

impl Animated {
    /// `stepping` has all that does not come from the gait.
    pub(super) fn carry_hips(&mut self, dt: f32, walker: &Walker<'_>, gait: &Gait, stepping: Stepping) {
        let (Walker { motion, tuning, .. }, mut hips) = (*walker, Hips::default());
        if self.steps {
            hips = gait.carriage.hips;
            hips.yaw =
                self.added.yaw() + rotation::wrapped(hips.yaw - motion.yaw - self.stance.turn() - self.added.yaw());
            hips.height.value -= self.stance.stance.standing_height;
        }
        let swings = self.legs.iter().zip(&gait.intents).any(|(leg, intent)| leg.is_stepping() && intent.is_aloft());
        let (sways, flattening) =
            if self.is_warped { (0.0, gait.warp.flattening()) } else { (hips.moving.max(f32::from(swings)), 0.0) };

        self.added.follow(dt, &Stepping { hips, sways, flattening, ..stepping });

        let (height, speed) = (self.height() + self.added.shift().y + walker.shift.y, motion.speed());
        let climb = (height - self.hips.height.value) / dt;
        let climb = if self.is_warped { climb.min(mix(1.0, LASTING_RISE, hips.run) * climb) } else { climb };
        let yaw = rotation::wrapped(motion.yaw + self.stance.turn() + self.added.yaw());
        self.hips = Hips {
            yaw,
            facing: Yaw::new(yaw),
            height: Sprung { value: height, velocity: climb },
            sway: level(self.added.shift() + walker.shift),
            turn: self.added.turn(),
            moving: smoothstep(0.0, 1.0, speed),
            run: if self.steps { hips.run } else { smoothstep(RUNNING.0, RUNNING.1, speed / tuning.gait.run_speed) },
            ..Hips::default()
        };
    }
}
