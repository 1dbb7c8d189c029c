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
}

#[derive(Deserialize)]
struct Sampler {
    input: usize,
    output: usize,
    interpolation: Option<String>,
}

impl Document {
    /// One that cannot be read is noted and left empty, so that the others keep their numbers.
    pub fn animations(&self, skeleton: &Skeleton, log: &mut Log) -> Result<Vec<Animation>> {
        let (mut animations, mut keys) = (Vec::new(), 0);
        for (index, json) in self.list("animations").iter().enumerate() {
            let name = json["name"].as_str().unwrap_or_default();
            let named = |tracks| Animation::new(skeleton, name, tracks).map_err(Error::new);
            let read = self.tracks(index, &mut keys).and_then(named);
            check_keys(keys)?;
            animations.push(read.or_else(|error| {
                log.notes.push(format!("animations[{index}] cannot be played: {error}"));
                named(Vec::new())
            })?);
        }
        Ok(animations)
    }

    /// `keys` counts the values read so far from the whole file.
    fn tracks(&self, index: usize, keys: &mut usize) -> Result<Vec<Track>> {
        let Listed { channels, samplers } = self.item("animations", index)?;
        let mut tracks = Vec::new();
        for Channel { sampler, target } in channels {
            let Some(node) = target.node else { continue };
            let Some(Sampler { input, output, interpolation }) = samplers.get(sampler) else {
                refuse!("sampler {sampler} is named, but there are only {}", samplers.len());
            };
            let times = || self.floats::<1>(*input).map(Vec::into_flattened);
            let track = match target.path.as_str() {
                "translation" => Track::translation(node, times()?, self.floats(*output)?),
                "rotation" => Track::rotation(node, times()?, self.floats(*output)?),
                "scale" => Track::scale(node, times()?, self.floats(*output)?),
                _ => continue,
            };
            *keys += track.times().len().max(track.values().len() / 4);
            check_keys(*keys)?;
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

fn check_keys(keys: usize) -> Result<()> {
    limits::check(keys, limits::KEYS, "animation keys")
}
