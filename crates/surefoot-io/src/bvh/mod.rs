//! Biovision's motion-capture format: a skeleton and one take.

mod capture;
mod hierarchy;
mod motion;
mod rest;
mod units;
mod words;

use std::path::Path;

use glam::{DQuat, Quat};
use surefoot::Skeleton;
use surefoot::clip::{Animation, Track};

use self::capture::{Capture, Placing};
use self::rest::Rest;
use self::words::Words;
use crate::ReadOptions;
use crate::error::{Error, Result, refuse};
use crate::source::{self, Log};

/// The metres in one unit may be from a micrometre to a kilometre.
const UNITS: std::ops::RangeInclusive<f64> = 1e-6..=1e3;

/// The skeleton is in metres with +Y up. Its take, if it has frames, is named after the file.
pub fn parse(path: &Path, bytes: &[u8], options: &ReadOptions, log: &mut Log) -> Result<(Skeleton, Vec<Animation>)> {
    let mut capture = {
        let text = source::text(bytes, log)?;
        let mut words = Words::new(&text);
        let capture = hierarchy::parse(&mut words).and_then(|bones| motion::parse(&mut words, bones, log));
        capture.map_err(|error| error.on_line(words.line.max(1)))?
    };
    capture.settle(log);
    let rest = Rest::of(&capture);
    let unit = match options.bvh_unit {
        Some(unit) if UNITS.contains(&unit) => unit,
        Some(unit) => refuse!("its unit cannot be {unit} metres"),
        None => guess_unit(&capture, &rest, log),
    };
    let skeleton = capture.skeleton(&rest.locals, unit)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let animations = (capture.frames > 0).then(|| animation(capture, &rest.locals, unit, &skeleton, &name));
    Ok((skeleton, Vec::from_iter(animations.transpose()?)))
}

fn guess_unit(capture: &Capture, rest: &Rest, log: &mut Log) -> f64 {
    let (low, high) = capture.bounds(&capture.in_model(&rest.locals));
    let size = high - low;
    let (unit, name) = units::guess(if rest.legs > 0 { size.y } else { size.max_element() }, rest.legs == 2);
    if unit != 1.0 {
        log.notes.push(format!("is taken to be in {name}, which makes it {:.2} m tall", size.y * unit));
    }
    unit
}

/// Whatever has no channel is held where the file has it, if the rest pose has it elsewhere.
fn animation(capture: Capture, rest: &[Placing], unit: f64, skeleton: &Skeleton, name: &str) -> Result<Animation> {
    let times: Vec<f32> = (0..capture.frames).map(|frame| (frame as f64 * capture.frame_time) as f32).collect();
    let mut tracks = Vec::new();
    for (joint, (mut keys, bone)) in capture.keys.into_iter().zip(&capture.bones).enumerate() {
        if keys.places.is_empty() && rest[joint].place != bone.offset {
            keys.places.push(bone.offset.as_vec3());
        }
        if keys.turns.is_empty() && rest[joint].turn != DQuat::IDENTITY {
            keys.turns.push(Quat::IDENTITY);
        }
        if !keys.places.is_empty() {
            let places = keys.places.iter().map(|place| (place.as_dvec3() * unit).as_vec3().into());
            tracks.push(Track::translation(joint, times[..keys.places.len()].to_vec(), places.collect()));
        }
        if !keys.turns.is_empty() {
            let turns = keys.turns.iter().copied().map(Quat::to_array);
            tracks.push(Track::rotation(joint, times[..keys.turns.len()].to_vec(), turns.collect()));
        }
    }
    Animation::new(skeleton, name, tracks).map_err(Error::new)
}
