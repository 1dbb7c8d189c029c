//! What moves the character in a bake: its gait, a graph on its clips, or one clip played as a host would.

use anyhow::{Context, Result, bail, ensure};
use glam::{Quat, Vec3};
use surefoot::clip::{Animation, Clip};
use surefoot::settings::FeetMode;
use surefoot::{Character, Ground, Input, Note, Pose, UpdateError, host};
use surefoot_scenes::RouteFrame;

use super::unused;
use crate::args::{Bake, Drive};
use crate::cast::{Cast, Inputs};
use crate::graph;

#[derive(Clone)]
pub struct Driver<'a> {
    pub character: Character,
    /// What has had no effect.
    pub notes: Vec<Note>,
    /// The clip that is played, and whether the legs step under it.
    hosted: Option<(&'a Animation, bool)>,
    /// The same clip, analysed.
    replayed: Option<Replayed>,
    /// Whether the root goes as that clip takes it. The body then has nothing to smooth, and would only lag at the start.
    has_own_root: bool,
}

#[derive(Clone)]
enum Replayed {
    /// Once through, with the root going where the clip's does.
    Once(Clip),
    /// Round and round.
    Looping(Clip),
}

impl Replayed {
    /// A route that was given may be of any length, so a take is played along it as its best loop.
    fn new(clip: Clip, has_route: bool) -> Self {
        let goes_straight = clip.root_motion(0.0, clip.duration()).yaw == 0.0;
        match has_route {
            true => Self::Looping(clip.has_root_motion().then(|| clip.cut_loop()).flatten().unwrap_or(clip)),
            false if clip.is_looping() && goes_straight => Self::Looping(clip),
            false => Self::Once(clip),
        }
    }
}

impl<'a> Driver<'a> {
    pub fn new(args: &Bake, cast: &'a Cast, inputs: &mut Inputs) -> Result<Self> {
        let clip = args.clip.as_deref().map(|name| cast.animation(name)).transpose()?;
        let clip = clip.or(cast.obvious_animation().filter(|_| args.drive == Some(Drive::Replay)));
        let drive = args.drive.or(args.graph.as_ref().map(|_| Drive::Clips)).or(clip.map(|_| Drive::Replay));
        ensure!(args.graph.is_none() || drive == Some(Drive::Clips), "--graph is only for --drive clips");
        let mut character = Character::builder(&cast.rig).settings(&cast.settings).seed(args.seed);
        let hosted = match (drive, clip) {
            (Some(Drive::Replay), None) => bail!("--drive replay needs a --clip; `surefoot inspect` lists them"),
            (Some(Drive::Clips), Some(_)) => {
                bail!("--drive clips chooses its own clips; to play one, use --drive replay")
            }
            (Some(Drive::Clips) | None, None) => {
                let set = graph::clips(cast, inputs)?;
                let (clips, roles) = (set.clips(), set.roles());
                if set.is_played(drive.map_or(host::Drive::Auto, |_| host::Drive::Clips), args.graph.is_some()) {
                    character = character.graph(&graph::load(cast, &set, args.graph.as_deref(), inputs)?);
                    let may_play = |&index: &usize| args.graph.is_some() || roles.of(index).is_some();
                    unused::note_repairs(cast, (0..clips.len()).filter(may_play).map(|index| &clips[index]), inputs);
                    if args.graph.is_none() && cast.has_brought() {
                        unused::note_unused(cast, roles, cast.model.animations().len(), inputs);
                    }
                } else if !clips.is_empty() {
                    inputs.note(format!(
                        "{}: no clip walks or runs, so the procedural gait is used; `[roles]` in a --graph file \
                         says which clip is which",
                        cast.label
                    ));
                    unused::note_unused(cast, roles, 0, inputs);
                }
                None
            }
            (_, clip) => {
                unused::note_unplayed(cast, clip, inputs);
                clip.map(|clip| (clip, drive == Some(Drive::Procedural)))
            }
        };
        let replayed = clip.map(|clip| Clip::new(&cast.rig, clip));
        let replayed = replayed.transpose().with_context(|| cast.label.clone())?;
        unused::note_repairs(cast, replayed.iter(), inputs);
        let has_own_root = drive == Some(Drive::Replay) && args.route.is_none();
        let replayed = replayed.map(|clip| Replayed::new(clip, !has_own_root));
        let mut character = character.build().with_context(|| cast.label.clone())?;
        character.set_styles(args.styling.load(inputs)?.iter().map(|(style, weight)| (style, *weight)))?;
        if args.seed != 0 && hosted.is_some() {
            inputs.note("--seed has no effect on a --clip, which is played as it is");
        }
        Ok(Self { character, notes: Vec::new(), hosted, replayed, has_own_root })
    }

    /// The clip whose root motion is the route.
    pub fn take(&self) -> Option<&Clip> {
        let Some(Replayed::Once(clip)) = &self.replayed else { return None };
        Some(clip)
    }

    /// The velocity that a replayed loop was made for, in the model's units with +Z ahead.
    pub fn pace(&self) -> Option<Vec3> {
        let Some(Replayed::Looping(clip)) = &self.replayed else { return None };
        let facing = Quat::from_array(self.character.rig().facing_correction());
        (self.has_own_root && clip.ground_speed() > 0.0).then(|| facing * Vec3::from(clip.ground_velocity()))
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

    pub fn update(
        &mut self,
        &RouteFrame { time, dt, .. }: &RouteFrame,
        input: &Input<'_>,
        ground: &impl Ground,
        pose: &mut Pose,
    ) -> Result<(), UpdateError> {
        let Some((clip, stepping)) = self.hosted else { return self.character.update(dt, input, ground, pose) };
        let within = |duration: f32| (time % f64::from(duration).max(1e-9)) as f32;
        // The route carries the root, so a clip that travels is played in place. A sound one in place plays its keys.
        match &self.replayed {
            Some(Replayed::Once(take)) => take.sample(time as f32, pose),
            Some(Replayed::Looping(own)) if own.has_root_motion() || !own.repairs().is_empty() => {
                own.sample(within(own.duration()), pose)
            }
            _ => clip.sample(within(clip.duration()), pose),
        }
        let input = if self.has_own_root { input.leash(0.0) } else { *input };
        self.character.correct(dt, &input.stepping(stepping), ground, pose)
    }
}
