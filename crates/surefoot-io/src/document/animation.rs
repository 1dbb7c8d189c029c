//! A glTF's animations.

use serde::Deserialize;
use surefoot::Skeleton;
use surefoot::clip::{Animation, Interpolation, Track};

use super::Document;
use crate::error::{Error, Result, quoted, refuse};
use crate::limits;
use crate::source::Log;

/// The `gltf` crate's animation refuses a target that an extension gives.
#[derive(Deserialize)]
struct Listed {
    channels: Vec<Channel>,
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct Channel {
    sampler: usize,
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<usize>,
    path: String,
    #[serde(default)]
    extensions: serde_json::Value,
}

impl Target {
    /// The node and the name of its property, which `KHR_animation_pointer` may give as `/nodes/7/rotation`.
    fn property(&self) -> Option<(usize, &str)> {
        if self.path != "pointer" {
            return Some((self.node?, &self.path));
        }
        let pointer = self.extensions["KHR_animation_pointer"]["pointer"].as_str()?;
        let (node, property) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
        Some((node.parse().ok()?, property))
    }
}

#[derive(Deserialize)]
struct Sampler {
    input: usize,
    output: usize,
    interpolation: Option<String>,
}

impl Document {
    /// One whose keys are readable but cannot be played is noted and left empty, so that the others keep their numbers.
    pub fn animations(&self, skeleton: &Skeleton, log: &mut Log) -> Result<Vec<Animation>> {
        limits::check(self.claimed_keys(), limits::KEYS, "animation keys")?;
        let mut animations = Vec::new();
        for (index, json) in self.list("animations").iter().enumerate() {
            let name = json["name"].as_str().unwrap_or_default();
            let named = |tracks| Animation::new(skeleton, name, tracks).map_err(Error::new);
            let tracks = self.tracks(index);
            let tracks = tracks.map_err(|error| error.within(format_args!("animation #{index} {}", quoted(name))))?;
            animations.push(named(tracks).or_else(|error| {
                log.notes.push(format!("animations[{index}] cannot be played: {error}"));
                named(Vec::new())
            })?);
        }
        Ok(animations)
    }

    /// Channels can share their keys in the file, but not once they are read.
    fn claimed_keys(&self) -> usize {
        let listed = self.list("animations").iter().filter_map(|json| Listed::deserialize(json).ok());
        let keys = listed.flat_map(|Listed { channels, samplers }| {
            let played = channels.into_iter().filter(|channel| channel.target.path != "weights");
            played.filter_map(move |channel| {
                let sampler = samplers.get(channel.sampler)?;
                Some(self.claimed(sampler.input).max(self.claimed(sampler.output)))
            })
        });
        keys.fold(0, usize::saturating_add)
    }

    fn tracks(&self, index: usize) -> Result<Vec<Track>> {
        let Listed { channels, samplers } = self.item("animations", index)?;
        let mut tracks = Vec::new();
        for Channel { sampler, target } in channels {
            let Some((node, property)) = target.property() else { continue };
            if node >= self.list("nodes").len() {
                refuse!("node {node} is named, but there are only {}", self.list("nodes").len());
            }
            let Some(Sampler { input, output, interpolation }) = samplers.get(sampler) else {
                refuse!("sampler {sampler} is named, but there are only {}", samplers.len());
            };
            let times = || self.floats::<1>(*input).map(Vec::into_flattened);
            let track = match property {
                "translation" => Track::translation(node, times()?, self.floats(*output)?),
                "rotation" => Track::rotation(node, times()?, self.floats(*output)?),
                "scale" => Track::scale(node, times()?, self.floats(*output)?),
                _ => continue,
            };
            tracks.push(track.with_interpolation(match interpolation.as_deref() {
                None | Some("LINEAR") => Interpolation::Linear,
                Some("STEP") => Interpolation::Step,
                Some("CUBICSPLINE") => Interpolation::CubicSpline,
                Some(other) => refuse!("{} is not STEP, LINEAR or CUBICSPLINE", quoted(other)),
            }));
        }
        Ok(tracks)
    }
}
