//! Gives each `Surefoot` a `Walker` that suits its scene and assets, and keeps it so.

use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstance;
use surefoot::{Character, CharacterBuilder, Settings, host};

use crate::joint::Joint;
use crate::library::Library;
use crate::scene::{Nodes, spawned_joints};
use crate::sources::Sources;
use crate::walker::Model;
use crate::{Surefoot, SurefootFault, Walker};

/// A game may attach the scene a moment after the component, so its absence is no fault for this many seconds.
const PATIENCE: f32 = 2.0;

/// What a character was last bound to, well or badly.
#[derive(Component, Default)]
#[component(clone_behavior = Ignore)]
pub struct Binding {
    /// `None` while it waits.
    wish: Option<Surefoot>,
    /// An entity of the spawned scene. It is gone after a reload or a change of scene.
    witness: Option<Entity>,
    seconds_without_scene: f32,
    /// Its place among the characters, in the order in which they were first bound.
    number: Option<u64>,
    /// The first cause of doing less than the wish.
    fault: Option<String>,
}

impl Binding {
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Candidate {
    entity: Entity,
    wish: Ref<'static, Surefoot>,
    binding: &'static mut Binding,
    walker: Option<&'static mut Walker>,
}

#[derive(SystemParam)]
pub struct Binder<'w, 's> {
    commands: Commands<'w, 's>,
    library: ResMut<'w, Library>,
    sources: Sources<'w>,
    spawner: Res<'w, WorldInstanceSpawner>,
    holders: Query<'w, 's, (&'static WorldAssetRoot, Option<&'static WorldInstance>)>,
    children: Query<'w, 's, &'static Children>,
    nodes: Nodes<'w, 's>,
    /// A crowd with one fault gets one message.
    logged: Local<'s, HashSet<String>>,
    /// How many characters there have been.
    count: Local<'s, u64>,
}

pub fn bind(mut candidates: Query<Candidate>, mut binder: Binder, time: Res<Time>) {
    let assets_changed = binder.library.is_changed();
    if assets_changed {
        binder.logged.clear();
    }
    for mut each in &mut candidates {
        if each.binding.witness.is_some_and(|witness| !binder.nodes.contains(witness)) {
            binder.commands.entity(each.entity).try_remove::<Walker>();
            (each.binding.wish, each.binding.witness, each.walker) = (None, None, None);
        }
        let is_current = each.binding.wish.as_ref().is_some_and(|wish| !each.wish.is_changed() || *each.wish == *wish);
        if is_current && !assets_changed {
            continue;
        }
        each.binding.wish = None;
        let Some(holder) = binder.holder(each.entity) else {
            each.binding.seconds_without_scene += time.delta_secs();
            if each.binding.seconds_without_scene > PATIENCE {
                let fault = "an entity has `Surefoot`, but there is no `WorldAssetRoot` on it or under it";
                binder.report(&mut each.binding, Some(fault.to_owned()));
            }
            continue;
        };
        let Some((scene, witness)) = binder.spawned(holder).filter(|_| !binder.sources.is_awaited(&each.wish)) else {
            continue;
        };
        (each.binding.wish, each.binding.witness) = (Some(Surefoot::clone(&each.wish)), Some(witness));
        each.binding.seconds_without_scene = 0.0;
        let fault = binder.fit(&mut each, holder, scene).err();
        let fault = fault.map(|cause| format!("{}: {cause}", binder.sources.name(scene)));
        binder.report(&mut each.binding, fault);
    }
}

impl Binder<'_, '_> {
    /// The nearest entity that holds a scene, from `entity` down.
    fn holder(&self, entity: Entity) -> Option<Entity> {
        [entity].into_iter().chain(self.children.iter_descendants(entity)).find(|&each| self.holders.contains(each))
    }

    /// The scene and its top entity, once it has spawned.
    fn spawned(&self, holder: Entity) -> Option<(AssetId<WorldAsset>, Entity)> {
        let ((scene, instance), tops) = (self.holders.get(holder).ok()?, self.children.get(holder).ok()?);
        Some((scene.id(), self.spawner.iter_instance_entities(**instance?).find(|entity| tops.contains(entity))?))
    }

    /// Does as much of the wish as can be done, and gives the first cause of doing less.
    fn fit(&mut self, each: &mut CandidateItem, holder: Entity, scene: AssetId<WorldAsset>) -> Result<(), String> {
        let (wish, sources) = (&*each.wish, &self.sources);
        let wanted = self.library.settings(wish, sources).map(|shared| with_root_height(shared, wish.root_height));
        let present = || each.walker.as_ref().map(|walker| walker.character().settings().into()).unwrap_or_default();
        let settings: Arc<Settings> = wanted.clone().unwrap_or_else(|_| present());
        let casting = self.library.casting(scene, &settings.rig, sources)?;

        let drive = host::Drive::from(wish.drive);
        let repertoire = drive.needs_clips().then(|| self.library.repertoire(&casting, wish, sources)).transpose();
        let known = repertoire.clone().ok().flatten();
        let wanted_graph = known.clone().filter(|known| known.clips.is_played(drive, wish.graph.is_some()));
        let played = wanted_graph.clone().filter(|known| known.graph.is_ok());

        let tuned = match each.walker.as_mut().filter(|walker| walker.model().is_made_of(&casting, played.as_ref())) {
            Some(walker) => walker.character_mut().set_settings(settings),
            None => {
                let number = *each.binding.number.get_or_insert(*self.count);
                *self.count = (*self.count).max(number + 1);
                let builder = Character::builder(&casting.rig).seed(wish.seed.unwrap_or(number));
                let builder = played.iter().flat_map(|played| &played.graph).fold(builder, CharacterBuilder::graph);
                let mut character = builder.build().map_err(|error| error.to_string())?;
                let tuned = character.set_settings(settings);
                let joints = spawned_joints(casting.rig.skeleton(), holder, &self.nodes);
                self.install(each.entity, Walker::new(character, Model::new(casting, played, holder, joints)));
                tuned
            }
        };
        wanted?;
        tuned.map_err(|error| error.to_string())?;
        let is_passed_over = known.is_some() && wanted_graph.is_none() && !wish.animations.is_empty();
        let cause = repertoire.err().or_else(|| wanted_graph?.graph.clone().err());
        let cause = cause.or_else(|| is_passed_over.then(|| "no clip walks or runs".to_owned()));
        cause.map_or(Ok(()), |cause| Err(format!("{cause}; it walks without clips")))
    }

    fn install(&mut self, entity: Entity, walker: Walker) {
        self.commands.entity(entity).try_remove::<Walker>();
        for (index, joint) in walker.model().joints() {
            self.commands.entity(joint).try_insert(Joint::new(entity, index));
        }
        self.commands.entity(entity).try_insert(walker);
    }

    fn report(&mut self, binding: &mut Binding, fault: Option<String>) {
        if let Some(cause) = &fault
            && binding.fault != fault
            && self.logged.insert(cause.clone())
        {
            error!("{cause}");
        }
        binding.fault = fault;
    }
}

fn with_root_height(mut settings: Arc<Settings>, root_height: Option<f32>) -> Arc<Settings> {
    if root_height.is_some() {
        Arc::make_mut(&mut settings).motion.root_height = root_height;
    }
    settings
}

pub fn release(removed: On<Remove, Surefoot>, mut commands: Commands) {
    // The component may be put back before the command runs.
    commands.entity(removed.entity).queue_silenced(|mut character: EntityWorldMut| {
        character.remove::<(Walker, Binding, SurefootFault)>();
        if character.contains::<Surefoot>() {
            character.insert(Binding::default());
        }
    });
}
