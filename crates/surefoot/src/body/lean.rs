//! The twist toward the travel, and the tilt into acceleration.

use glam::Vec3;

use crate::math::curve::{smoothstep, soft_min};
use crate::math::{GRAVITY, Spring, Sprung, level, rotation, trig};
use crate::motion::{UpdateError, check_pose};
use crate::rig::{Bone, Rig, turn_chain};
use crate::settings::{BodyTuning, Settings, Tuning};
use crate::skeleton::Pose;

const SPRING: Spring = Spring::critical(2.2);
/// A lean that changes by less than this many radians a second has settled.
const MIN_RATE: f32 = 1e-3;
/// The twist comes in over these speeds, since a slower body has no direction to speak of.
const TWISTING: (f32, f32) = (0.05, 1.0);
/// A limit on the lean or the twist sets in over this share of itself.
pub(super) const LIMIT_ROUNDING: f32 = 0.3;

/// Two rotations for the spine: a twist toward the direction of travel, and a tilt into acceleration and turns.
///
/// A [`Character`](crate::Character) leans by itself; this is for poses made some other way.
///
/// ```
/// let mut lean = surefoot::body::Lean::default();
/// // Along the character's own axes, +X is to its left and +Z is ahead.
/// lean.step([2.0, 0.0, 0.0], [0.0, 0.0, 3.0], &Default::default(), 2.0);
/// assert!((lean.twist().to_degrees() - 30.0).abs() < 0.1);
/// assert!(lean.tilt()[0] > 0.1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lean {
    /// A rotation vector: the twist about Y, and the tilt about X and Z.
    turn: Sprung<Vec3>,
}

impl Lean {
    /// Follows a person-sized character's velocity and acceleration, given along its own axes, for `dt` seconds.
    pub fn step(&mut self, velocity: [f32; 3], acceleration: [f32; 3], settings: &Settings, dt: f32) {
        let (velocity, acceleration) = (Vec3::from(velocity), Vec3::from(acceleration));
        if velocity.is_finite() && acceleration.is_finite() && dt.is_finite() {
            self.follow(velocity, acceleration, &Tuning::new(settings, 1.0).body, dt);
        }
    }

    /// Radians to the character's left.
    pub fn twist(&self) -> f32 {
        self.turn.value.y
    }

    /// A level rotation vector along the character's own axes: +X tips it forward.
    pub fn tilt(&self) -> [f32; 3] {
        level(self.turn.value).into()
    }

    /// Adds both rotations to a pose of `rig`, shared along the spine.
    pub fn apply(&self, rig: &Rig, pose: &mut Pose) -> Result<(), UpdateError> {
        check_pose(pose, rig)?;
        let turn = rotation::from_vector(self.tilt().into()) * rotation::yaw(self.twist());
        turn_chain(&rig.figure().spine, pose, rotation::to_vector(turn), Bone::rotate);
        Ok(())
    }

    pub(super) fn is_still(&self) -> bool {
        self.turn.velocity.length_squared() < MIN_RATE * MIN_RATE
    }

    pub(super) fn follow(&mut self, velocity: Vec3, acceleration: Vec3, tuning: &BodyTuning, dt: f32) {
        // The sine of the direction, unlike the angle itself, passes through zero when going backward.
        let speed = level(velocity).length();
        let twist = tuning.max_twist * velocity.x / speed.max(1e-6) * smoothstep(TWISTING.0, TWISTING.1, speed);
        let push = level(acceleration);
        let balancing = trig::atan(push.length() / GRAVITY);
        let angle = soft_min(tuning.lean * balancing, tuning.max_lean, LIMIT_ROUNDING * tuning.max_lean);
        self.turn.follow(&SPRING.over(dt), Vec3::Y * twist + Vec3::Y.cross(push.normalize_or_zero()) * angle);
    }
}
