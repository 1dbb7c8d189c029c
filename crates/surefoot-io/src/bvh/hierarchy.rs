//! The `HIERARCHY` section: joints, and what their columns mean.

use glam::DVec3;

use super::words::Words;
use crate::error::{Result, quoted, refuse};
use crate::limits;
use crate::source::number;

/// The meaning of one column. Axes are 0 for X to 2 for Z.
#[derive(Clone, Copy, Debug)]
pub enum Channel {
    Position(usize),
    Rotation(usize),
}

/// A joint or an end site. Parents come first.
#[derive(Debug)]
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    pub offset: DVec3,
    pub channels: Vec<Channel>,
}

/// Three positions and three rotations, with room for writers that repeat an axis.
const MOST_CHANNELS: usize = 9;

/// Reads up to the word `MOTION`, or to the end of a file that has none.
pub fn parse(words: &mut Words) -> Result<Vec<Bone>> {
    words.expect("HIERARCHY")?;
    let mut bones: Vec<Bone> = Vec::new();
    // The bones whose braces are open, each with whether it has had its offset.
    let mut open: Vec<(usize, bool)> = Vec::new();
    while let Some(word) = words.next() {
        let keyword = word.to_ascii_uppercase();
        match (keyword.as_str(), open.last_mut()) {
            ("MOTION", None) => break,
            ("ROOT", None) | ("JOINT" | "END", Some(_)) => {
                let (mut name, parent) = (name(words)?, open.last().map(|&(bone, _)| bone));
                if let ("END", Some(parent)) = (keyword.as_str(), parent) {
                    name = format!("{}_end", bones[parent].name);
                }
                open.push((bones.len(), false));
                bones.push(Bone { name, parent, offset: DVec3::ZERO, channels: Vec::new() });
                limits::check(bones.len(), limits::NODES, "joints")?;
                limits::check(open.len(), limits::DEPTH, "joints in one chain")?;
            }
            ("OFFSET", Some((bone, has_offset @ false))) => {
                bones[*bone].offset = offset(words)?;
                *has_offset = true;
            }
            ("CHANNELS", Some(&mut (bone, _))) if bone + 1 == bones.len() && bones[bone].channels.is_empty() => {
                bones[bone].channels = channels(words)?;
            }
            ("}", Some((_, true))) => drop(open.pop()),
            ("}", Some((bone, false))) => refuse!("joint {} has no OFFSET", quoted(&bones[*bone].name)),
            ("MOTION" | "ROOT", Some((bone, _))) => refuse!("joint {} has no closing }}", quoted(&bones[*bone].name)),
            (_, Some((bone, _))) => refuse!("{} is out of place in joint {}", quoted(word), quoted(&bones[*bone].name)),
            (_, None) => refuse!("{} stands where ROOT or MOTION should be", quoted(word)),
        }
    }
    if let Some(&(bone, _)) = open.last() {
        refuse!("the file ends inside joint {}", quoted(&bones[bone].name));
    }
    if bones.is_empty() {
        refuse!("there is no ROOT");
    }
    Ok(bones)
}

/// Reads a name, which may hold spaces, and the brace after it.
fn name(words: &mut Words) -> Result<String> {
    let (mut name, mut is_open) = (String::new(), false);
    while !is_open && let Some(word) = words.next_on_line() {
        is_open = word.ends_with('{');
        name.extend([word.strip_suffix('{').unwrap_or(word), " "]);
        limits::check(name.len(), limits::NAME_BYTES, "bytes in a name")?;
    }
    if !is_open {
        words.expect("{")?;
    }
    name.truncate(name.trim_end().len());
    Ok(name)
}

fn offset(words: &mut Words) -> Result<DVec3> {
    let mut offset = DVec3::ZERO;
    for axis in 0..3 {
        let Some(word) = words.next_on_line() else { refuse!("an OFFSET needs three numbers") };
        offset[axis] = number(word)?;
    }
    Ok(offset)
}

fn channels(words: &mut Words) -> Result<Vec<Channel>> {
    let word = words.require("the number of channels")?;
    let Ok(count @ 0..=MOST_CHANNELS) = word.parse() else { refuse!("{} is not a number of channels", quoted(word)) };
    let channel = |_| {
        let word = words.require("a channel")?;
        let name = word.to_ascii_lowercase();
        match name.split_at_checked(1).and_then(|(axis, kind)| Some(("xyz".find(axis)?, kind))) {
            Some((axis, "position")) => Ok(Channel::Position(axis)),
            Some((axis, "rotation")) => Ok(Channel::Rotation(axis)),
            _ => refuse!(
                "{} stands where one of {count} channels, such as Xposition or Zrotation, should be",
                quoted(word)
            ),
        }
    };
    (0..count).map(channel).collect()
}
