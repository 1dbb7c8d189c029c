//! The bodies that can be played as: the built-in ones, and any file.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Context;
use bevy::prelude::*;
use surefoot::clip::{Animation, Clip};
use surefoot::graph::{Role, Roles};
use surefoot::studio;
use surefoot::{Rig, Settings};
use surefoot_io::Model;
use surefoot_scenes::{STANDARD_LEG, bodies};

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
    pub body: Body,
    pub file: Handle<Gltf>,
    pub scene: Handle<WorldAsset>,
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
pub fn read(source: &Path, settings: &Settings) -> anyhow::Result<(Body, Vec<u8>)> {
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
