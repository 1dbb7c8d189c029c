//! A character that has its rig, and its update.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::animation::AnimatedBy;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::{ReadOnlySystemParam, StaticSystemParam, SystemParam, SystemParamItem};
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot::feet::Footstep;
use surefoot::host::{self, Actor, Playback, Posed};
use surefoot::{Character, Input, Note, Pose};

use crate::ground::{GroundSource, Seeker};
use crate::joint::Joint;
use crate::placement::{Placements, in_world, local_in_pose, point_in_world};
use crate::sources::{Casting, Repertoire};
use crate::targets::Hands;
use crate::{Drive, Locomotion, Surefoot, SurefootAim, SurefootGrip, SurefootInput, SurefootStyles, SurefootTargets};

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
    actor: Actor,
    model: Model,
    hands: Hands,
    /// Those that the character was last given.
    styles: SurefootStyles,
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

    /// `field` is where the game gave that entity.
    pub fn index_of(&self, entity: Entity, field: &str) -> Result<usize, String> {
        let index = self.joints.iter().position(|&joint| joint == Some(entity));
        index.ok_or_else(|| format!("{field} is {entity}, which is not one of its joints; see `Walker::joint`"))
    }

    pub fn joints(&self) -> impl Iterator<Item = (usize, Entity)> {
        self.joints.iter().enumerate().filter_map(|(index, joint)| Some((index, (*joint)?)))
    }
}

impl Walker {
    pub(crate) fn new(character: Character, model: Model) -> Self {
        Self { actor: Actor::new(character), model, hands: default(), styles: default(), updated: None, refusal: None }
    }

    /// The library's own character: its rig, its planted feet and its place in its graph.
    pub fn character(&self) -> &Character {
        self.actor.character()
    }

    /// The same, to set a graph's parameters, start actions or shift the origin. The plugin updates it.
    pub fn character_mut(&mut self) -> &mut Character {
        self.actor.character_mut()
    }

    /// The entity of a joint, by its index in the rig's skeleton, unless the game had despawned it.
    pub fn joint(&self, index: usize) -> Option<Entity> {
        *self.model.joints.get(index)?
    }

    /// Pushes the body at one of its joints, by a velocity in the world, as [`Character::shove`] does.
    pub fn shove(&mut self, joint: Entity, velocity: Vec3) -> Result {
        let joint = self.model.index_of(joint, "the joint that is shoved")?;
        Ok(self.character_mut().shove(joint, velocity.into())?)
    }

    /// The entity that holds the scene. Its transform is the character's root.
    pub fn root(&self) -> Entity {
        self.model.holder
    }

    /// The last pose. Its model space is that of [`Self::root`].
    pub fn pose(&self) -> &Pose {
        self.actor.pose()
    }

    /// What made that pose. It is never [`Drive::Auto`].
    pub fn active_drive(&self) -> Drive {
        match self.actor.active_drive() {
            host::Drive::Host => Drive::AnimationPlayer,
            host::Drive::Clips => Drive::Clips,
            _ => Drive::Procedural,
        }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub(crate) fn new_footsteps(&self) -> &[Footstep] {
        if self.refusal.is_none() { self.character().footsteps() } else { &[] }
    }

    pub(crate) fn posed(&self, joint: usize) -> Posed {
        if self.refusal.is_none() { self.actor.posed(joint) } else { default() }
    }

    /// Metres along the rig's up, for each unit of the model.
    pub(crate) fn stature(&self, root: &Transform) -> f32 {
        (root.scale * Vec3::from(self.character().rig().anatomy().up)).length()
    }

    pub(crate) fn seeker(&self, entity: Entity, root: &Transform, up: Dir3) -> Seeker {
        let root_height = self.character().settings().motion.root_height.unwrap_or(0.0);
        Seeker::new(entity, root.translation + up * (self.model.casting.hip_height * self.stature(root) - root_height))
    }

    fn playback(&self, stage: &Stage) -> Playback {
        let pelvis = self.joint(self.character().rig().anatomy().pelvis);
        let player = pelvis.and_then(|pelvis| stage.players.get(stage.animators.get(pelvis).ok()?.0).ok());
        let shown =
            player.into_iter().flat_map(AnimationPlayer::playing_animations).filter(|(_, each)| each.weight() > 0.0);
        let states = shown.map(|(_, each)| if each.is_finished() { Playback::Finished } else { Playback::Playing });
        states.max().unwrap_or_default()
    }

    fn update(&mut self, cue: &CueItem, stage: &Stage, source: &impl GroundSource) -> Result<(), String> {
        let (placements, playback) = (&stage.placements, self.playback(stage));
        let root = placements.of(self.model.holder).ok_or("its scene's entity has no `Transform`")?;
        let ground = source.ground_for(self.seeker(cue.entity, &root, cue.input.up));
        let dt = self.updated.map_or(0.0, |last| stage.time.elapsed().saturating_sub(last).as_secs_f32());
        let targets = cue.targets.copied().unwrap_or_default();
        let mut input = cue.input.added_to(Input::at(in_world(&root)).scale_by_axis(root.scale.into()));
        input = input.effectors(self.hands.follow(dt, &targets, (&self.model.casting.rig, &root), placements));
        if let Some(sight) = targets.look_at.and_then(|target| placements.of(target)) {
            input = input.look_at(point_in_world(sight.translation));
        }
        input = cue.aim.map_or(Ok(input), |aim| aim.added_to(input, &self.model, placements))?;
        input = cue.grip.map_or(Ok(input), |grip| grip.added_to(input, &self.model))?;
        let styles = cue.styles.map_or(&[][..], |styles| &styles.0);
        if styles != self.styles.0 {
            let blend = styles.iter().map(|(style, weight)| (style, *weight));
            self.actor.character_mut().set_styles(blend).map_err(|error| error.to_string())?;
            styles.clone_into(&mut self.styles.0);
        }
        let mut read = |pose: &mut Pose| {
            for (index, entity) in self.model.joints() {
                if let Ok((joint, now)) = stage.joints.get(entity) {
                    pose.set_local(index, joint.shared.animated(local_in_pose(now)));
                }
            }
        };
        let updated = self.actor.update(dt, &input, &ground, cue.wish.drive.into(), playback, &mut read);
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
    styles: Option<&'static SurefootStyles>,
    aim: Option<&'static SurefootAim>,
    grip: Option<&'static SurefootGrip>,
}

pub fn pose<G>(
    mut walkers: Query<(&mut Walker, &mut Locomotion, Cue)>,
    stage: Stage,
    source: StaticSystemParam<G>,
    logged: Local<Mutex<Vec<Note>>>,
) where
    G: ReadOnlySystemParam + 'static,
    for<'w, 's> SystemParamItem<'w, 's, G>: GroundSource,
{
    let (source, logged) = (source.into_inner(), &*logged);
    walkers.par_iter_mut().for_each(|(mut walker, mut locomotion, mut cue)| {
        let refusal = walker.update(&cue, &stage, &source).err();
        match &refusal {
            Some(cause) if walker.refusal.is_none() => error!("character {} is left alone: {cause}", cue.name),
            None if cue.input.reset => cue.input.reset = false,
            _ => {}
        }
        walker.refusal = refusal;
        while let Some(note) = walker.character_mut().next_note() {
            // A crowd shares its settings, and needs telling only once.
            if let Some(mut logged) = logged.lock().ok().filter(|logged| !logged.contains(&note)) {
                warn!("character {}: {note}", cue.name);
                logged.push(note);
            }
        }
        locomotion.set_if_neq(Locomotion::of(walker.character()));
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
