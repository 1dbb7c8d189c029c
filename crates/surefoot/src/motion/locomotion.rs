//! The state that an animation graph asks about.

use glam::Quat;

use super::{Input, Motion, Sensor, Surface, TravelDirection, UpdateError};
use crate::ground::Ground;
use crate::math::{STANDARD_LEG, Sprung};
use crate::rig::Rig;
use crate::settings::{Settings, SettingsError, Tuning};

/// How a character is moving over whatever it stands on. A platform's own movement is no part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Locomotion {
    /// Smoothed, in metres a second along the world's axes.
    pub velocity: [f32; 3],
    /// The speed, leaving out the up axis.
    pub ground_speed: f32,
    /// Degrees from the facing to the velocity; see [`direction`](super::direction()).
    pub direction: f32,
    /// The direction as one of four. It keeps its last value when the character stops.
    pub travel: TravelDirection,
    /// Whether it is faster than `motion.move_speed` and, where the host gives one, the input acceleration is not zero.
    pub should_move: bool,
    /// Whether it is in the air, going up or down.
    pub is_falling: bool,
    /// Whether it should move and the host says that it sprints.
    pub is_sprinting: bool,
}

/// From a character's root to its body. It is zero while the root moves as a body could.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyOffset {
    /// In metres along the world's axes. Along the ground it is within `motion.leash`, and half of any one tick of the
    /// root. It points down from a root that rides above the ground.
    pub translation: [f32; 3],
    /// In radians about the up axis, to the character's left.
    pub yaw: f32,
}

/// Works out the [`Locomotion`] of a root, for hosts that want it without a [`Character`](crate::Character).
///
/// It casts one ray a frame on the ground, to know what carries the root.
///
/// ```
/// use surefoot::ground::Plane;
/// use surefoot::motion::{MotionTracker, TravelDirection};
/// use surefoot::{Input, WorldTransform};
///
/// let (mut tracker, mut state) = (MotionTracker::default(), Default::default());
/// for frame in 0..60 {
///     let root = WorldTransform::at([f64::from(frame) / 60.0, 0.0, 0.0]);
///     state = tracker.update(1.0 / 60.0, &Input::at(root), &Plane::default())?;
/// }
/// assert!((state.ground_speed - 1.0).abs() < 0.01);
/// assert_eq!(state.travel, TravelDirection::Left);
/// # Ok::<(), surefoot::UpdateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MotionTracker {
    settings: Settings,
    to_character: Quat,
    leg_length: f32,
    motion: Option<Motion>,
}

impl MotionTracker {
    /// A tracker for a model of this rig's size and facing. The default one is for a person who faces +Z.
    pub fn new(rig: &Rig, settings: &Settings) -> Result<Self, SettingsError> {
        settings.validate()?;
        let to_character = rig.figure().to_character.rotation;
        Ok(Self { settings: settings.clone(), to_character, leg_length: rig.leg_length(), motion: None })
    }

    /// Follows the root for `dt` seconds.
    pub fn update(
        &mut self,
        dt: f32,
        input: &Input<'_>,
        ground: &(impl Ground + ?Sized),
    ) -> Result<Locomotion, UpdateError> {
        input.check(dt, None)?;
        let size = input.size(self.leg_length);
        let tuning = Tuning::new(&self.settings, size);
        let passage = self.motion.as_mut().and_then(|motion| {
            if dt > 0.0 {
                motion.carry(input.up, size, &ground);
            }
            motion.begin(dt, false, input, size, &tuning.motion)
        });
        let motion = match &mut self.motion {
            Some(motion) if passage.is_some() => motion,
            afresh => afresh.insert(Motion::new(input, self.to_character, size, &tuning.motion)),
        };
        for passage in passage.iter().flat_map(|passage| (0..passage.slices).map(move |_| passage)) {
            motion.step(passage, tuning.motion.leash * input.leash, &tuning.motion);
        }
        let sensor = Sensor { ground: Some(&ground), space: &motion.space, tuning: &tuning.feet, log: None };
        let root = motion.frame.to_root.linear;
        let below = sensor.ground_at(root);
        let height = below.map_or(f32::NEG_INFINITY, |below| below.point.y);
        let elapsed = dt / motion.space.tempo();
        motion.air.update(
            elapsed,
            input.grounded,
            Sprung { value: root, velocity: motion.raw_velocity },
            (height, height),
            tuning.motion.air_gap,
            &sensor,
        );
        if let Some(below) = below.filter(|below| below.surface != motion.carrier.id && !motion.air.airborne) {
            motion.carrier = Surface::find(&ground, below.surface);
        }
        Ok(motion.locomotion(&tuning.motion))
    }
}

impl Default for MotionTracker {
    fn default() -> Self {
        Self { settings: Settings::default(), to_character: Quat::IDENTITY, leg_length: STANDARD_LEG, motion: None }
    }
}
