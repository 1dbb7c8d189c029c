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

/// None bends farther than this from there.
const MAX_BEND: f32 = 2.1;
/// A runner swings them no more than this against a person, and keeps this share of `body.arm_raise`.
const MAX_RUNNING_SWING: f32 = 1.5;
const RUNNING_RAISE: f32 = 0.6;
/// Animated arms go along with a stoop of up to this.
const MIN_STOOP: f32 = 0.05;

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
    /// How far the chest is bent forward by the ground and the posture.
    pub stoop: f32,
    /// From 0 to 1: how free they are to be carried as the settings say.
    pub free: f32,
}

impl Arms {
    /// `pose` is the relaxed one.
    #[inline]
    pub fn write(&self, figure: &Figure, tuning: &BodyTuning, pose: &mut Pose) {
        let Self { swing, moving, run, flight, crouch, breath, stoop, free } = *self;
        // A runner's arms have a swing and a bend of their own, which leave less room for more.
        let styled = free * (1.0 - run);
        let gain = tuning.arm_swing.min(mix(tuning.arm_swing, MAX_RUNNING_SWING, run));
        for arm in &figure.arms {
            let forward = -arm.side * swing.value * gain;
            let raise = by_gait(SWING, run) * forward - mix(HELD_BACK[0] * moving, HELD_BACK[1], run)
                + FLYING_RAISE * flight
                + PLUMB * stoop
                + CROUCHING_RAISE * crouch
                + tuning.arm_raise * mix(styled, free, RUNNING_RAISE);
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
                let bend = self.elbow_bend(-arm.side * swing.ahead(-FOREARM_LAG) * gain, tuning.elbow_bend * styled);
                elbow.set(pose, rotation::about(*axis, bend));
            }
            if let Some(wrist) = &arm.wrist {
                let trail = WRIST_TRAIL * (1.0 - run) * -arm.side * swing.velocity * gain;
                wrist.set(pose, rotation::about(Vec3::X, trail));
            }
        }
    }

    /// `late` is how far forward the arm was a moment ago, and `more` is added.
    #[inline]
    fn elbow_bend(&self, late: f32, more: f32) -> f32 {
        let walking = WALKING_ELBOW.0 * self.moving
            + WALKING_ELBOW.1 * late
            + WALKING_ELBOW.2 * late * late
            + READY_ELBOW * (self.flight + self.crouch);
        (mix(walking, RUNNING_ELBOW.0 + RUNNING_ELBOW.1 * late, self.run) + more).clamp(-MOST_OPENING, MAX_BEND)
    }
}

/// Carries the arms of an animation as the settings say, by the share `free`, under a chest that has been given a `stoop`.
#[inline]
pub(crate) fn hold_arms(figure: &Figure, tuning: &BodyTuning, stoop: f32, free: f32, pose: &mut Pose) {
    let raise = (PLUMB * (stoop - stoop.clamp(-MIN_STOOP, MIN_STOOP)) + tuning.arm_raise) * free;
    if raise == 0.0 && tuning.elbow_bend == 0.0 {
        return;
    }
    for arm in &figure.arms {
        arm.shoulder.rotate(pose, rotation::about(Vec3::NEG_X, raise));
        if let Some((elbow, axis)) = &arm.elbow {
            // One that is bent already needs the less.
            let bent = rotation::to_vector(elbow.turn_in(pose, &figure.relaxed)).dot(*axis);
            let more = tuning.elbow_bend * free * (1.0 - bent / MAX_BEND).clamp(0.0, 1.0);
            elbow.rotate(pose, rotation::about(*axis, more.max((-MOST_OPENING - bent).min(0.0))));
        }
    }
}
