//! A character on a level floor, led about to be recorded.

use glam::{DVec3, Vec3};

use super::GenerateError;
use crate::ground::Plane;
use crate::math::STANDARD_LEG;
use crate::settings::FeetMode;
use crate::{Character, Input, Pose, Rig, Settings, Style, WorldTransform};

/// What the character is asked to do for one frame. Lengths are metres, with +Z forward.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cue {
    pub velocity: Vec3,
    pub sprint: bool,
    pub crouch: f32,
    /// From the root.
    pub look_at: Option<Vec3>,
}

#[derive(Clone)]
pub(super) struct Floor {
    pub character: Character,
    pub pose: Pose,
    pub position: DVec3,
    /// Against a person's: its size, and the factor on its times and speeds.
    pub size: f32,
    pub tempo: f32,
    scale: f32,
}

impl Floor {
    pub fn new(rig: &Rig, settings: &Settings, styles: &[(Style, f32)], scale: f32) -> Result<Self, GenerateError> {
        let mut settings = settings.clone();
        // These say how a game carries the character, which is no part of a clip.
        (settings.motion.root_height, settings.feet.mode) = (None, Some(FeetMode::Full));
        let size = rig.leg_length() * scale / STANDARD_LEG;
        let mut character = Character::builder(rig).settings(settings).build()?;
        character.set_styles(styles.iter().map(|(style, weight)| (style, *weight)))?;
        let floor = Self { character, pose: rig.rest_pose(), position: DVec3::ZERO, size, tempo: size.sqrt(), scale };
        // A scale that cannot be used is reported here, before anything is timed by it.
        floor.clone().step(0.0, &Cue::default())?;
        Ok(floor)
    }

    /// The root stops at the floor, and is grounded there.
    pub fn step(&mut self, dt: f32, cue: &Cue) -> Result<(), GenerateError> {
        self.position += cue.velocity.as_dvec3() * f64::from(dt);
        self.position.y = self.position.y.max(0.0);
        let root =
            WorldTransform { position: self.position.into(), rotation: self.character.rig().facing_correction() };
        let input =
            Input::at(root).scale(self.scale).grounded(self.is_grounded()).sprint(cue.sprint).crouch(cue.crouch);
        let input = cue.look_at.map_or(input, |point| input.look_at((self.position + point.as_dvec3()).into()));
        Ok(self.character.update(dt, &input, &Plane::default(), &mut self.pose)?)
    }

    pub fn is_grounded(&self) -> bool {
        self.position.y == 0.0
    }

    /// The pose now, and after each of `intervals` even steps. `cue` is given the seconds gone by.
    pub fn record(
        &mut self,
        seconds: f32,
        intervals: usize,
        cue: impl Fn(f32) -> Cue,
    ) -> Result<Vec<Pose>, GenerateError> {
        let (dt, mut poses) = (seconds / intervals as f32, vec![self.pose.clone()]);
        for frame in 1..=intervals {
            self.step(dt, &cue(frame as f32 * dt))?;
            poses.push(self.pose.clone());
        }
        Ok(poses)
    }
}
