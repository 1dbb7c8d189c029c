//! The swing of the arms, each against its own leg. Angles are radians.

use glam::Vec3;

use super::by_gait;
use crate::math::curve::mix;
use crate::math::{Sprung, rotation};
use crate::rig::Figure;
use crate::settings::BodyTuning;
use crate::skeleton::Pose;

/// The upper arm swings this far either way, about a middle that is this far back: in a walk and in a run.
const SWING: [f32; 2] = [0.27, 0.6];
const HELD_BACK: [f32; 2] = [0.02, 0.22];
/// It is raised this much in the air and in a crouch, and by this share of a stoop, so that it hangs nearly plumb.
const FLYING_RAISE: f32 = 0.35;
const CROUCHING_RAISE: f32 = 0.5;
const PLUMB: f32 = 0.8;
/// It is held this much farther out from the side in a run, in the air, and by a breath.
const RUNNING_SPREAD: f32 = 0.1;
const FLYING_SPREAD: f32 = 0.4;
const BREATH_SPREAD: f32 = 0.008;
/// A runner's arm is turned in by the first of these, and by the second more at the front of its swing.
const INWARD: (f32, f32) = (0.02, 0.08);

/// The shoulder comes forward with its arm, and is lifted by a breath and in the air.
const SHOULDER_SWING: f32 = 0.04;
const BREATH_SHRUG: f32 = 0.012;
const FLYING_SHRUG: f32 = 0.08;

/// The forearm is flung after the upper arm, this many seconds late.
const FOREARM_LAG: f32 = 0.04;
/// The bend of an elbow, and its factors of that late swing. The square makes a walker's bend more than it straightens.
const WALKING_ELBOW: (f32, f32, f32) = (0.14, 0.17, 0.05);
const RUNNING_ELBOW: (f32, f32) = (1.28, 0.24);
/// A walker's bends this much more in the air or in a crouch. None opens farther than this from its relaxed bend.
const READY_ELBOW: f32 = 0.4;
const MOST_OPENING: f32 = 0.15;
/// A walker's hand trails by this much for each unit of the swing's rate.
const WRIST_TRAIL: f32 = 0.018;

/// What moves the arms.
pub(super) struct Arms {
    /// About 1 when the left leg is at the front of a walking step, and -1 when the right one is.
    pub swing: Sprung<f32>,
    /// From 0 to 1 each.
    pub moving: f32,
    pub run: f32,
    pub flight: f32,
    pub crouch: f32,
    /// From -1 to 1.
    pub breath: f32,
    /// How far the chest is bent forward by the ground.
    pub stoop: f32,
}

impl Arms {
    /// `pose` is the relaxed one.
    #[inline]
    pub fn write(&self, figure: &Figure, tuning: &BodyTuning, pose: &mut Pose) {
        let Self { swing, moving, run, flight, crouch, breath, stoop } = *self;
        for arm in &figure.arms {
            let forward = -arm.side * swing.value * tuning.arm_swing;
            let raise = by_gait(SWING, run) * forward - mix(HELD_BACK[0] * moving, HELD_BACK[1], run)
                + FLYING_RAISE * flight
                + PLUMB * stoop
                + CROUCHING_RAISE * crouch;
            let spread = tuning.arm_spread + RUNNING_SPREAD * run + FLYING_SPREAD * flight + BREATH_SPREAD * breath;
            let inward = run * (INWARD.0 + INWARD.1 * forward);
            let turn =
                rotation::about(Vec3::NEG_X, raise) * rotation::from_vector(Vec3::new(0.0, -inward, spread) * arm.side);
            arm.shoulder.set(pose, turn);
            if let Some(clavicle) = &arm.clavicle {
                let shrug = BREATH_SHRUG * breath + FLYING_SHRUG * flight;
                clavicle.set(pose, rotation::from_vector(Vec3::new(0.0, -SHOULDER_SWING * forward, shrug) * arm.side));
            }
            if let Some((elbow, axis)) = &arm.elbow {
                let bend = self.elbow_bend(-arm.side * swing.ahead(-FOREARM_LAG) * tuning.arm_swing);
                elbow.set(pose, rotation::about(*axis, bend));
            }
            if let Some(wrist) = &arm.wrist {
                let trail = WRIST_TRAIL * (1.0 - run) * -arm.side * swing.velocity * tuning.arm_swing;
                wrist.set(pose, rotation::about(Vec3::X, trail));
            }
        }
    }

    /// `late` is how far forward the arm was a moment ago.
    #[inline]
    fn elbow_bend(&self, late: f32) -> f32 {
        let walking = WALKING_ELBOW.0 * self.moving
            + WALKING_ELBOW.1 * late
            + WALKING_ELBOW.2 * late * late
            + READY_ELBOW * (self.flight + self.crouch);
        mix(walking, RUNNING_ELBOW.0 + RUNNING_ELBOW.1 * late, self.run).max(-MOST_OPENING)
    }
}
