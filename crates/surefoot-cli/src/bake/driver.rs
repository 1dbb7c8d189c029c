//! What moves the character in a bake: its gait, a graph on its clips, or one clip played as a host would.

use anyhow::{Context, Result, bail, ensure};
use glam::{Quat, Vec3};
use surefoot::clip::{Animation, Clip};
use surefoot::graph::Roles;
use surefoot::settings::FeetMode;
use surefoot::{Character, Ground, Input, Pose, UpdateError};

use crate::args::{Bake, Drive};
use crate::cast::{Cast, Inputs};
use crate::graph;

#[derive(Clone)]
pub struct Driver<'a> {
    pub character: Character,
    /// The clip that is played, and whether the legs step under it.
    hosted: Option<(&'a Animation, bool)>,
    /// The same clip, if it travels and the route is made to suit it.
    pacer: Option<Clip>,
}

impl<'a> Driver<'a> {
    pub fn new(args: &Bake, cast: &'a Cast, inputs: &mut Inputs) -> Result<Self> {
        let clip = args.clip.as_deref().map(|name| cast.animation(name)).transpose()?;
        let drive = args.drive.or(args.graph.as_ref().map(|_| Drive::Clips)).or(clip.map(|_| Drive::Replay));
        ensure!(args.graph.is_none() || drive == Some(Drive::Clips), "--graph is only for --drive clips");
        let mut character = Character::builder(&cast.rig).settings(&cast.settings);
        let hosted = match (drive, clip) {
            (Some(Drive::Replay), None) => bail!("--drive replay needs a --clip; `surefoot inspect` lists them"),
            (Some(Drive::Clips), Some(_)) => {
                bail!("--drive clips chooses its own clips; to play one, use --drive replay")
            }
            (Some(Drive::Clips) | None, None) => {
                let clips = graph::clips(cast, inputs)?;
                if drive.is_some() || Roles::find(&clips).can_travel() {
                    character = character.graph(&graph::load(cast, &clips, args.graph.as_deref(), inputs)?);
                }
                None
            }
            (_, clip) => clip.map(|clip| (clip, drive == Some(Drive::Procedural))),
        };
        let replayed = clip.filter(|_| drive == Some(Drive::Replay) && args.route.is_none());
        let pacer = replayed.map(|clip| Clip::new(&cast.rig, clip)).transpose().with_context(|| cast.label.clone())?;
        let pacer = pacer.filter(|clip| clip.is_looping() && clip.ground_speed() > 0.0);
        Ok(Self { character: character.build().with_context(|| cast.label.clone())?, hosted, pacer })
    }

    /// The velocity that the route should have, in the model's units with +Z ahead.
    pub fn pace(&self) -> Option<Vec3> {
        let facing = Quat::from_array(self.character.rig().facing_correction());
        self.pacer.as_ref().map(|clip| facing * Vec3::from(clip.ground_velocity()))
    }

    pub fn hosted(&self) -> Option<(&'a Animation, bool)> {
        self.hosted
    }

    pub fn with_feet(&self, mode: FeetMode) -> Result<Self> {
        let (mut driver, mut settings) = (self.clone(), self.character.settings().clone());
        settings.feet.mode = Some(mode);
        driver.character.set_settings(settings)?;
        Ok(driver)
    }

    /// `time` is since the start of the route.
    pub fn update(
        &mut self,
        (time, dt): (f64, f32),
        input: &Input<'_>,
        ground: &impl Ground,
        pose: &mut Pose,
    ) -> Result<(), UpdateError> {
        let Some((clip, stepping)) = self.hosted else { return self.character.update(dt, input, ground, pose) };
        let within = |duration: f32| (time % f64::from(duration).max(1e-9)) as f32;
        match self.pacer.as_ref().filter(|pacer| pacer.has_root_motion()) {
            // The route already carries the root as the clip would.
            Some(in_place) => in_place.sample(within(in_place.duration()), pose),
            None => clip.sample(within(clip.duration()), pose),
        }
        self.character.correct(dt, &input.stepping(stepping), ground, pose)
    }
}
