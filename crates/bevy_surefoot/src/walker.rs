//! A character that has its rig, and its update.

use std::sync::Arc;
use std::time::Duration;

use bevy::animation::AnimatedBy;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::{ReadOnlySystemParam, StaticSystemParam, SystemParam, SystemParamItem};
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot::feet::Footstep;
use surefoot::{Character, Input, Pose};

use crate::ground::{GroundSource, Seeker};
use crate::joint::Joint;
use crate::placement::{Placements, in_world, local_in_bevy, local_in_pose, point_in_world};
use crate::sources::{Casting, Repertoire};
use crate::targets::Hands;
use crate::{Drive, Locomotion, Surefoot, SurefootInput, SurefootTargets};

/// The character at work. The plugin adds it beside [`Surefoot`] once the rig is found, and replaces it when the scene,
/// the rig or the graph changes.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// # use bevy_surefoot::surefoot::graph::Action;
/// fn greet(mut commands: Commands, mut walkers: Query<&mut Walker, Added<Walker>>) -> Result {
///     for mut walker in &mut walkers {
///         if let Some(head) = walker.character().rig().anatomy().head.and_then(|head| walker.joint(head)) {
///             commands.spawn((Name::new("hat"), Transform::default(), ChildOf(head)));
///         }
///         if let Some(player) = walker.character_mut().player_mut() {
///             player.start_action(Action::new("Wave"))?;
///         }
///     }
///     Ok(())
/// }
/// ```
#[derive(Component, Debug)]
#[component(clone_behavior = Ignore, on_remove = free_joints)]
pub struct Walker {
    character: Character,
    pose: Pose,
    model: Model,
    hands: Hands,
    drive: Drive,
    /// The time of the last update that worked.
    updated: Option<Duration>,
    /// Why this frame's did not. The joints are then left to the game.
    refusal: Option<String>,
}

/// The spawned scene that a walker moves, and what it shares with others of that scene.
#[derive(Debug)]
pub struct Model {
    casting: Arc<Casting>,
    repertoire: Option<Arc<Repertoire>>,
    holder: Entity,
    joints: Vec<Option<Entity>>,
}

impl Model {
    pub fn new(
        casting: Arc<Casting>,
        repertoire: Option<Arc<Repertoire>>,
        holder: Entity,
        joints: Vec<Option<Entity>>,
    ) -> Self {
        Self { casting, repertoire, holder, joints }
    }

    pub fn is_made_of(&self, casting: &Arc<Casting>, repertoire: Option<&Arc<Repertoire>>) -> bool {
        Arc::ptr_eq(&self.casting, casting) && self.repertoire.as_ref().map(Arc::as_ptr) == repertoire.map(Arc::as_ptr)
    }

    pub fn joints(&self) -> impl Iterator<Item = (usize, Entity)> {
        self.joints.iter().enumerate().filter_map(|(index, joint)| Some((index, (*joint)?)))
    }
}

impl Walker {
    pub(crate) fn new(character: Character, model: Model) -> Self {
        let pose = character.rig().rest_pose();
        Self { character, pose, model, hands: default(), drive: Drive::Procedural, updated: None, refusal: None }
    }

    /// The library's own character: its rig, its planted feet and its place in its graph.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// The same, to set a graph's parameters, start actions or shift the origin. The plugin updates it.
    pub fn character_mut(&mut self) -> &mut Character {
        &mut self.character
    }

    /// The entity of a joint, by its index in the rig's skeleton, unless the game had despawned it.
    pub fn joint(&self, index: usize) -> Option<Entity> {
        *self.model.joints.get(index)?
    }

    /// The entity that holds the scene. Its transform is the character's root.
    pub fn root(&self) -> Entity {
        self.model.holder
    }

    /// The last pose. Its model space is that of [`Self::root`].
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// What made that pose. It is never [`Drive::Auto`].
    pub fn active_drive(&self) -> Drive {
        self.drive
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub(crate) fn new_footsteps(&self) -> &[Footstep] {
        if self.refusal.is_none() { self.character.footsteps() } else { &[] }
    }

    /// `None` for a joint that is left to the game, as one that no drive moves is: a jaw, say, or a prop.
    pub(crate) fn posed(&self, joint: usize) -> Option<Transform> {
        let (local, rest) = (self.pose.local(joint), self.pose.skeleton().joints()[joint].rest);
        let is_ours = self.drive == Drive::AnimationPlayer || self.model.casting.bears_foot[joint] || local != rest;
        (is_ours && self.refusal.is_none()).then(|| local_in_bevy(&local))
    }

    fn choose_drive(&self, wish: Drive, stage: &Stage) -> Drive {
        let is_animated = || {
            let player =
                self.joint(self.character.rig().anatomy().pelvis).and_then(|pelvis| stage.animators.get(pelvis).ok());
            let player = player.and_then(|player| stage.players.get(player.0).ok());
            player.is_some_and(|player| player.playing_animations().next().is_some())
        };
        if wish == Drive::AnimationPlayer || (wish == Drive::Auto && is_animated()) {
            Drive::AnimationPlayer
        } else if self.character.player().is_some() {
            Drive::Clips
        } else {
            Drive::Procedural
        }
    }

    fn update(&mut self, cue: &CueItem, stage: &Stage, source: &impl GroundSource) -> Result<(), String> {
        let (placements, rig) = (&stage.placements, &self.model.casting.rig);
        let root = placements.of(self.model.holder).ok_or("its scene's entity has no `Transform`")?;
        let dt = self.updated.map_or(0.0, |last| stage.time.elapsed().saturating_sub(last).as_secs_f32());
        let targets = cue.targets.copied().unwrap_or_default();
        self.drive = self.choose_drive(cue.wish.drive, stage);
        let mut input = cue.input.added_to(Input::at(in_world(&root)).scale_by_axis(root.scale.into()));
        input = input.effectors(self.hands.follow(dt, &targets, (rig, &root), placements));
        if let Some(sight) = targets.look_at.and_then(|target| placements.of(target)) {
            input = input.look_at(point_in_world(sight.translation));
        }
        let root_height = self.character.settings().motion.root_height.unwrap_or(0.0);
        let height = (root.scale * Vec3::from(rig.anatomy().up)).length() * self.model.casting.hip_height;
        let hips = root.translation + cue.input.up * (height - root_height);
        let ground = source.ground_for(Seeker { entity: cue.entity, hips });
        let updated = if self.drive == Drive::AnimationPlayer {
            for (index, entity) in self.model.joints() {
                if let Ok((joint, now)) = stage.joints.get(entity) {
                    self.pose.set_local(index, local_in_pose(&joint.animated(now)));
                }
            }
            self.character.correct(dt, &input, &ground, &mut self.pose)
        } else {
            self.character.update(dt, &input, &ground, &mut self.pose)
        };
        updated.map_err(|error| error.to_string())?;
        self.updated = Some(stage.time.elapsed());
        Ok(())
    }
}

/// What every character reads.
#[derive(SystemParam)]
pub struct Stage<'w, 's> {
    time: Res<'w, Time>,
    placements: Placements<'w, 's>,
    joints: Query<'w, 's, (&'static Joint, &'static Transform)>,
    animators: Query<'w, 's, &'static AnimatedBy>,
    players: Query<'w, 's, &'static AnimationPlayer>,
}

/// What the game tells one character.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Cue {
    entity: Entity,
    name: NameOrEntity,
    wish: &'static Surefoot,
    input: &'static mut SurefootInput,
    targets: Option<&'static SurefootTargets>,
}

pub fn pose<G>(mut walkers: Query<(&mut Walker, &mut Locomotion, Cue)>, stage: Stage, source: StaticSystemParam<G>)
where
    G: ReadOnlySystemParam + 'static,
    for<'w, 's> SystemParamItem<'w, 's, G>: GroundSource,
{
    let source = source.into_inner();
    walkers.par_iter_mut().for_each(|(mut walker, mut locomotion, mut cue)| {
        let refusal = walker.update(&cue, &stage, &source).err();
        match &refusal {
            Some(cause) if walker.refusal.is_none() => error!("character {} is left alone: {cause}", cue.name),
            None if cue.input.reset => cue.input.reset = false,
            _ => {}
        }
        walker.refusal = refusal;
        locomotion.set_if_neq(Locomotion::of(&walker.character));
    });
}

fn free_joints(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let (entities, mut commands) = world.entities_and_commands();
    let walker = entities.get(entity).ok().and_then(|character| character.get::<Walker>());
    for (_, joint) in walker.iter().flat_map(|walker| walker.model.joints()) {
        if let Ok(mut joint) = commands.get_entity(joint) {
            joint.try_remove::<Joint>();
        }
    }
}
