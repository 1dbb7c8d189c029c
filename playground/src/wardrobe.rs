//! Changes the body that is played as, without holding up the game.

use std::path::{Path, PathBuf};

use bevy::asset::LoadState;
use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use surefoot::Settings;
use surefoot_scenes::bodies;

use crate::body::{Body, Worn, read};
use crate::options::Options;

#[derive(Resource)]
pub struct Wardrobe {
    /// The built-in bodies' names, then the files that have been asked for.
    pub choices: Vec<PathBuf>,
    pub chosen: PathBuf,
    worn: PathBuf,
    /// Why the last choice could not be played as.
    pub refusal: Option<String>,
    change: Option<Change>,
    loads: usize,
}

enum Change {
    Asked,
    Reading(Task<anyhow::Result<(Body, Vec<u8>)>>),
    Read(Body, Vec<u8>),
    Loading(Body, Handle<Gltf>),
}

impl Wardrobe {
    /// The first body is read at once, so that a fault in it ends the program before a window opens.
    pub fn starting_with(source: &Path, settings: &Settings) -> anyhow::Result<Self> {
        let (body, glb) = read(source, settings)?;
        let choices = bodies::names().map(PathBuf::from).collect();
        let mut wardrobe = Self { choices, chosen: default(), worn: default(), refusal: None, change: None, loads: 0 };
        wardrobe.choose(source.to_owned());
        Ok(Self { change: Some(Change::Read(body, glb)), ..wardrobe })
    }

    pub fn choose(&mut self, source: PathBuf) {
        if !self.choices.contains(&source) {
            self.choices.push(source.clone());
        }
        (self.chosen, self.refusal, self.change) = (source, None, Some(Change::Asked));
    }

    pub fn choose_next(&mut self) {
        let index = self.choices.iter().position(|choice| *choice == self.chosen).map_or(0, |index| index + 1);
        self.choose(self.choices[index % self.choices.len()].clone());
    }

    pub fn is_busy(&self) -> bool {
        self.change.is_some()
    }

    fn refuse(&mut self, cause: String) {
        error!("{cause}");
        self.refusal = Some(cause);
        let refused = std::mem::replace(&mut self.chosen, self.worn.clone());
        self.choices.retain(|choice| *choice != refused || *choice == self.worn);
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (take_dropped_file, change_body).chain());
}

fn take_dropped_file(mut drops: MessageReader<FileDragAndDrop>, mut wardrobe: ResMut<Wardrobe>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            wardrobe.choose(path_buf.clone());
        }
    }
}

fn change_body(
    mut commands: Commands,
    mut wardrobe: ResMut<Wardrobe>,
    mut options: ResMut<Options>,
    (server, memory, files): (Res<AssetServer>, Res<EmbeddedAssetRegistry>, Res<Assets<Gltf>>),
) {
    let Some(change) = wardrobe.change.take() else { return };
    let in_memory = |load: usize| PathBuf::from(format!("body-{load}.glb"));
    match change {
        Change::Asked => {
            let source = wardrobe.chosen.clone();
            let task = AsyncComputeTaskPool::get().spawn(async move { read(&source, &Settings::default()) });
            wardrobe.change = Some(Change::Reading(task));
        }
        Change::Reading(mut task) => match check_ready(&mut task) {
            Some(Ok((body, glb))) => wardrobe.change = Some(Change::Read(body, glb)),
            Some(Err(error)) => wardrobe.refuse(format!("{error:#}")),
            None => wardrobe.change = Some(Change::Reading(task)),
        },
        Change::Read(body, glb) => {
            memory.remove_asset(&in_memory(wardrobe.loads));
            wardrobe.loads += 1;
            let path = in_memory(wardrobe.loads);
            memory.insert_asset(path.clone(), &path, glb);
            wardrobe.change = Some(Change::Loading(body, server.load(format!("embedded://{}", path.display()))));
        }
        Change::Loading(body, file) => match (server.load_state(&file), files.get(&file)) {
            (LoadState::Failed(error), _) => wardrobe.refuse(format!("{}: Bevy cannot draw it: {error}", body.name)),
            (_, Some(gltf)) => {
                let Some(scene) = gltf.default_scene.as_ref().or(gltf.scenes.first()).cloned() else { return };
                // The names in `[rig]` are those of the body that the program started with.
                if wardrobe.loads > 1 {
                    options.settings.rig = default();
                }
                wardrobe.worn = wardrobe.chosen.clone();
                commands.insert_resource(Worn { body, file, scene });
            }
            _ => wardrobe.change = Some(Change::Loading(body, file)),
        },
    }
}
