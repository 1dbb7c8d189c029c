//! The clips of a scene's file, as surefoot's animations.

use bevy::animation::{AnimationTargetId, animated_field};
use bevy::asset::LoadContext;
use bevy::gltf::extensions::{ErasedGltfExtensionHandler, GltfExtensionHandler, GltfExtensionHandlers};
use bevy::gltf::gltf;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use surefoot::clip::{Animation, ClipError, Track};

use super::RestScene;

/// Keys a second, for a clip whose own are sparse or uneven.
const FINE_RATE: f32 = 60.0;
/// With fewer keys a second than this, the curves between them matter.
const LEAST_RATE: f32 = 20.0;
/// Keys a second. A rate this near a whole number is that frame rate, but for rounding.
const WHOLE: f32 = 0.05;
/// Over five minutes' worth. A longer clip gets them farther apart.
const MOST_KEYS: f32 = 20_000.0;

pub fn plugin(app: &mut App) {
    let handlers = app.register_type::<FileClips>().world_mut().get_resource_or_init::<GltfExtensionHandlers>();
    bevy::tasks::block_on(handlers.0.write()).push(Box::new(FileClips::default()));
}

/// Left on each glTF scene as it loads. A game that loads only the scene would otherwise drop the clips, and to load the
/// file again for them would respawn the scene and lose the game's loader settings.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component)]
struct FileClips(Vec<FileClip>);

#[derive(Reflect, Clone)]
struct FileClip {
    name: String,
    /// In its busiest channel.
    keys: usize,
    clip: Handle<AnimationClip>,
}

impl GltfExtensionHandler for FileClips {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(self.clone())
    }

    fn on_animation(&mut self, _: &mut LoadContext<'_>, animation: &gltf::Animation, _: &mut AnimationClip) {
        let keys = animation.samplers().map(|sampler| sampler.input().count()).max().unwrap_or(0);
        self.0.push(FileClip { name: animation.name().unwrap_or_default().to_owned(), keys, clip: default() });
    }

    fn on_animations_collected(
        &mut self,
        _: &mut LoadContext<'_>,
        handles: &[Handle<AnimationClip>],
        _: &HashMap<Box<str>, Handle<AnimationClip>>,
        _: &HashSet<usize>,
    ) {
        self.0.iter_mut().zip(handles).for_each(|(each, handle)| each.clip = handle.clone());
    }

    fn on_scene_completed(&mut self, _: &mut LoadContext<'_>, _: &gltf::Scene, top: Entity, scene: &mut World) {
        if !self.0.is_empty() {
            scene.entity_mut(top).insert(self.clone());
        }
    }
}

impl RestScene<'_> {
    /// One for each of the file's, in order.
    pub fn animations(&self, clips: &Assets<AnimationClip>) -> Vec<Result<Animation, ClipError>> {
        let listed = self.nodes.iter().filter_map(|&node| self.scene.get::<FileClips>(node)).flat_map(|file| &file.0);
        let tracks = |each: &FileClip| clips.get(&each.clip).map(|clip| self.tracks(clip, each.keys));
        listed.map(|each| Animation::new(&self.skeleton, &each.name, tracks(each).unwrap_or_default())).collect()
    }

    fn tracks(&self, clip: &AnimationClip, keys: usize) -> Vec<Track> {
        let times = key_times(clip, keys);
        let mut tracks = Vec::new();
        for (joint, &node) in self.nodes.iter().enumerate() {
            let Some(&target) = self.scene.get::<AnimationTargetId>(node) else { continue };
            let translations = sampled(clip, target, animated_field!(Transform::translation), &times);
            let rotations = sampled(clip, target, animated_field!(Transform::rotation), &times);
            let scales = sampled(clip, target, animated_field!(Transform::scale), &times);
            tracks.extend(translations.map(|values| Track::translation(joint, times.clone(), values)));
            tracks.extend(rotations.map(|values| Track::rotation(joint, times.clone(), values)));
            tracks.extend(scales.map(|values| Track::scale(joint, times.clone(), values)));
        }
        tracks
    }
}

/// Bevy hides a curve's keys. Where their number shows a whole frame rate, these are the same times.
fn key_times(clip: &AnimationClip, keys: usize) -> Vec<f32> {
    let starts = clip.curves().values().flatten().map(|curve| curve.0.domain().start());
    let start = starts.filter(|start| start.is_finite()).fold(clip.duration(), f32::min);
    let span = clip.duration() - start;
    let own_rate = keys.saturating_sub(1) as f32 / span;
    let rate = if own_rate >= LEAST_RATE && (own_rate - own_rate.round()).abs() < WHOLE { own_rate } else { FINE_RATE };
    let gaps = (span * rate).round().min(MOST_KEYS);
    (0..=gaps as usize).map(|key| start + span * key as f32 / gaps.max(1.0)).collect()
}

fn sampled<P: AnimatableProperty<Property: Into<V>> + Clone, V>(
    clip: &AnimationClip,
    target: AnimationTargetId,
    property: P,
    times: &[f32],
) -> Option<Vec<V>> {
    times.iter().map(|&time| clip.sample_clamped(property.clone(), target, time).map(Into::into)).collect()
}
