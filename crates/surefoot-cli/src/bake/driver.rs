//! What moves the character in a bake: its gait, a graph on its clips, or one clip played as a host would.

use anyhow::{Context, Result, bail};
use surefoot::clip::Animation;
use surefoot::{Character, Ground, Input, Pose, UpdateError};

use crate::args::{Bake, Drive};
use crate::cast::Cast;

pub struct Driver<'a> {
    pub character: Character,
    /// The clip that is played, and whether the legs step under it.
    hosted: Option<(&'a Animation, bool)>,
}

impl<'a> Driver<'a> {
    pub fn new(args: &Bake, cast: &'a Cast) -> Result<Self> {
        let clip = args.clip.as_deref().map(|name| cast.animation(name)).transpose()?;
        let drive = args.drive.unwrap_or(if clip.is_some() { Drive::Replay } else { Drive::Procedural });
        let mut character = Character::builder(&cast.rig).settings(&cast.settings);
        if drive == Drive::Clips {
            let clips: Vec<_> =
                cast.animations.iter().filter_map(|each| surefoot::clip::Clip::new(&cast.rig, each).ok()).collect();
            character = character.graph(&surefoot::graph::Graph::standard(&cast.rig, &clips)?);
        }
        let hosted = match (drive, clip) {
            (Drive::Replay, None) => bail!("--drive replay needs a --clip"),
            (_, clip) => clip.map(|clip| (clip, drive == Drive::Procedural)),
        };
        let character = character.build();
        Ok(Self { character: character.with_context(|| cast.label.clone())?, hosted })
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
        clip.sample((time % f64::from(clip.duration()).max(1e-9)) as f32, pose);
        self.character.correct(dt, &input.stepping(stepping), ground, pose)
    }
}
