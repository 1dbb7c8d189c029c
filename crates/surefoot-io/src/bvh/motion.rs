//! The `MOTION` section: a row of numbers for each frame.

use std::iter;

use glam::{DQuat, DVec3};

use super::capture::{Capture, Keys};
use super::hierarchy::{Bone, Channel};
use super::words::Words;
use crate::error::{Result, quoted, refuse};
use crate::limits;
use crate::source::{Log, number};

/// Seconds that a frame may last.
const FRAME_TIMES: std::ops::RangeInclusive<f64> = 1e-5..=60.0;
/// A frame time is printed short, so a rate this near a whole number, as a share of it, is that number.
const ROUNDING: f64 = 1e-4;

/// Reads what follows the word `MOTION`.
pub fn parse(words: &mut Words, bones: Vec<Bone>, log: &mut Log) -> Result<Capture> {
    let keys = vec![Keys::default(); bones.len()];
    let mut capture = Capture { bones, keys, frames: 0, frame_time: 0.0 };
    if words.is_done() {
        return Ok(capture);
    }
    let word = words.labelled("Frames")?;
    let Ok(stated) = word.parse::<usize>() else { refuse!("{} is not a number of frames", quoted(word)) };
    let check =
        |frames: usize, joints| limits::check(frames.saturating_mul(joints), limits::POSES, "frames times joints");
    check(stated, capture.bones.len())?;
    words.expect("Frame")?;
    let seconds = number(words.labelled("Time")?)?;
    let columns: usize = capture.bones.iter().map(|bone| bone.channels.len()).sum();
    let mut row = Vec::with_capacity(columns);
    if stated > 1 && !FRAME_TIMES.contains(&seconds) {
        refuse!("a frame cannot last {seconds} seconds");
    }
    if let Some(word) = words.next_on_line() {
        refuse!("{} follows the frame time, which is in seconds and ends its line", quoted(word));
    }
    while let Some(first) = words.next() {
        row.clear();
        let mut cells = iter::once(first).chain(iter::from_fn(|| words.next_on_line()));
        for word in cells.by_ref().take(columns) {
            row.push(number(word)?);
        }
        let count = row.len() + cells.count();
        if count != columns {
            refuse!("frame {} has {count} numbers, but the joints have {columns} channels", capture.frames + 1);
        }
        capture.frames += 1;
        check(capture.frames, capture.bones.len())?;
        let mut values = row.iter().copied();
        capture.bones.iter().zip(&mut capture.keys).for_each(|(bone, keys)| add_key(bone, &mut values, keys));
    }
    if capture.frames != stated {
        if capture.frames > 1 && !FRAME_TIMES.contains(&seconds) {
            refuse!("there are {} frames, but a frame cannot last {seconds} seconds", capture.frames);
        }
        log.notes.push(format!("says that it has {stated} frames, but has {}", capture.frames));
    }
    if capture.frames > 1 {
        let rate = seconds.recip().round();
        capture.frame_time = if (rate * seconds - 1.0).abs() < ROUNDING { rate.recip() } else { seconds };
    }
    Ok(capture)
}

/// The rotation that is listed first is the outermost. A position takes the place of the offset.
fn add_key(bone: &Bone, values: &mut impl Iterator<Item = f64>, keys: &mut Keys) {
    let (mut place, mut turn) = (None, None);
    for (&channel, value) in bone.channels.iter().zip(values) {
        match channel {
            Channel::Position(axis) => place.get_or_insert(bone.offset)[axis] = value,
            Channel::Rotation(axis) => {
                *turn.get_or_insert(DQuat::IDENTITY) *= DQuat::from_axis_angle(DVec3::AXES[axis], value.to_radians());
            }
        }
    }
    keys.places.extend(place.map(|place| place.as_vec3()));
    keys.turns.extend(turn.map(DQuat::as_quat));
}
