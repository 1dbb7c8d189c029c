//! What moves the character in a bake: its gait, a graph on its clips, or one clip played as a host would.

use anyhow::{Context, Result, bail, ensure};
use surefoot::clip::Animation;
use surefoot::graph::Roles;
use surefoot::{Character, Ground, Input, Pose, UpdateError};

use crate::args::{Bake, Drive};
use crate::cast::{Cast, Inputs};
use crate::graph;

pub struct Driver<'a> {
    pub character: Character,
    /// The clip that is played, and whether the legs step under it.
    hosted: Option<(&'a Animation, bool)>,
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
        Ok(Self { character: character.build().with_context(|| cast.label.clone())?, hosted })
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
