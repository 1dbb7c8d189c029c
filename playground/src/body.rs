//! The bodies that can be played as: the built-in ones, and any file.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::asset::LoadState;
use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use surefoot::clip::{Animation, Clip};
use surefoot::graph::{Role, Roles};
use surefoot::studio;
use surefoot::{Rig, Settings};
use surefoot_io::Model;
use surefoot_scenes::{STANDARD_LEG, bodies};

use crate::options::Options;

/// Metres. A body with longer or shorter legs is scaled to suit the course.
const SUITED_LEGS: RangeInclusive<f32> = 0.6..=1.0;
/// A longer leg is not in metres, so its true size is unknown. An animal is long for its legs, and is then made small.
const LONGEST_IN_METRES: f32 = 5.0;

/// A character, measured.
pub struct Body {
    pub name: String,
    pub shape: surefoot_scenes::Body,
    pub rig: Rig,
    /// Metres for each of the model's units.
    pub scale: f32,
    /// Those that Bevy can play as they are, with their role and their index in the file.
    pub clips: Vec<(Role, usize, Clip)>,
}

/// The body that is played as.
#[derive(Resource, Deref)]
pub struct Worn {
    #[deref]
    body: Body,
    pub file: Handle<Gltf>,
    pub scene: Handle<WorldAsset>,
}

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

impl Body {
    /// Its leg in the world over the standard one, when it is drawn at `size`.
    pub fn stature(&self, size: f32) -> f32 {
        self.rig.leg_length() * self.scale * size / STANDARD_LEG as f32
    }
}

impl Worn {
    /// The model's transform under an entity that faces +Z.
    pub fn placement(&self, size: f32) -> Transform {
        Transform::from_rotation(Quat::from_array(self.rig.facing_correction()))
            .with_scale(Vec3::splat(self.scale * size))
    }
}

pub fn name_of(source: &Path) -> String {
    source.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whatever surefoot reads becomes one GLB for Bevy. A body with no walk of its own is given clips made from its gait.
fn read(source: &Path, settings: &Settings) -> anyhow::Result<(Body, Vec<u8>)> {
    let model = match source.to_str().and_then(bodies::body) {
        Some(body) => Model::from(body),
        None => surefoot_io::read_character(source)?.value,
    };
    let (shape, label) = (model.body().clone(), || source.display().to_string());
    let rig = shape.skin().and_then(|skin| Rig::builder(&shape.skeleton).skin(&skin).overrides(&settings.rig).build());
    let rig = rig.with_context(label)?;
    let scale = suited_leg(&rig) / rig.leg_length();
    let (mut clips, mut made) = (playable(&rig, model.animations()), Vec::new());
    if !clips.iter().any(|(role, ..)| role.travels()) {
        let set = studio::generate(&rig, &Settings::default(), scale).with_context(label)?;
        made.extend(set.into_iter().map(|made| made.animation));
        clips = playable(&rig, &made);
    }
    let glb = surefoot_io::encode_animations(&model, &made).with_context(label)?;
    Ok((Body { name: name_of(source), shape, rig, scale, clips }, glb))
}

fn suited_leg(rig: &Rig) -> f32 {
    let is_animal_in_other_units = rig.anatomy().legs.len() > 2 && rig.leg_length() > LONGEST_IN_METRES;
    if is_animal_in_other_units {
        *SUITED_LEGS.start()
    } else {
        rig.leg_length().clamp(*SUITED_LEGS.start(), *SUITED_LEGS.end())
    }
}

fn playable(rig: &Rig, animations: &[Animation]) -> Vec<(Role, usize, Clip)> {
    let analysed = animations.iter().enumerate().filter_map(|(index, each)| Some((index, Clip::new(rig, each).ok()?)));
    let (indices, clips): (Vec<_>, Vec<_>) = analysed.filter(|(_, clip)| !clip.has_root_motion()).unzip();
    let roles = Roles::find(&clips);
    clips.into_iter().enumerate().filter_map(|(each, clip)| Some((roles.of(each)?, indices[each], clip))).collect()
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
