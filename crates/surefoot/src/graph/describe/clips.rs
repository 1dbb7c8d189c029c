//! The nodes that play clips.

use super::BLEND;

/// The rig's rest pose, with the arms down and the hands relaxed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rest;

/// Plays one clip, from its start each time that the node comes into use.
///
/// A looping cycle, such as a walk, keeps the phase that all cycles share instead.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "SequencePlayer")]
#[must_use]
pub struct Play {
    pub(in crate::graph) clip: String,
    pub(in crate::graph) rate: f32,
    pub(in crate::graph) looping: Option<bool>,
    pub(in crate::graph) reversed: bool,
    pub(in crate::graph) rise: bool,
    pub(in crate::graph) sync: bool,
    pub(in crate::graph) start: f32,
    pub(in crate::graph) end: Option<f32>,
}

impl Play {
    /// Plays the clip of this name. `"#2"` is the third of the graph's clips, for those with no name or a shared one.
    /// `"gait:walk"` is a walk that is recorded from the procedural gait.
    pub fn new(clip: &str) -> Self {
        Self {
            clip: clip.into(),
            rate: 1.0,
            looping: None,
            reversed: false,
            rise: true,
            sync: true,
            start: 0.0,
            end: None,
        }
    }

    /// How many times faster it plays. At 0 it holds one pose. The default is 1.
    pub fn rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    /// Whether it repeats, or holds its last pose. By default it repeats if the clip is a loop and has no [`Self::end`].
    pub fn looping(self, looping: bool) -> Self {
        Self { looping: Some(looping), ..self }
    }

    /// Plays the clip backward.
    pub fn reversed(self, reversed: bool) -> Self {
        Self { reversed, ..self }
    }

    /// Whether the hips rise between a take-off and a touchdown, as they do by default. Turn it off for a jump whose
    /// root rises too.
    pub fn rise(self, rise: bool) -> Self {
        Self { rise, ..self }
    }

    /// Whether a looping cycle keeps the shared phase, as it does by default, or its own time.
    pub fn sync(self, sync: bool) -> Self {
        Self { sync, ..self }
    }

    /// The second of the clip at which it starts. A loop goes on round the whole clip.
    pub fn start(self, seconds: f32) -> Self {
        Self { start: seconds, ..self }
    }

    /// The second of the clip at which it stops and holds.
    pub fn end(self, seconds: f32) -> Self {
        Self { end: Some(seconds), ..self }
    }
}

/// Plays clips one after another, in an order drawn from the [player's seed](super::super::Player::seeded).
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "RandomSequencePlayer")]
#[must_use]
pub struct Random {
    pub(in crate::graph) entries: Vec<Entry>,
    pub(in crate::graph) shuffle: bool,
}

impl Random {
    /// With no entries yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a clip to draw from.
    pub fn entry(mut self, entry: Entry) -> Self {
        self.entries.push(entry);
        self
    }

    /// Plays every entry once before any plays again, and none twice running. Chances are then not used.
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }
}

/// One clip of a [`Random`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Entry {
    pub(in crate::graph) clip: String,
    pub(in crate::graph) chance: f32,
    pub(in crate::graph) loops: [u32; 2],
    pub(in crate::graph) rate: [f32; 2],
    pub(in crate::graph) blend: f32,
}

impl Entry {
    /// Plays the clip of this name once, at its own rate.
    pub fn new(clip: &str) -> Self {
        Self { clip: clip.into(), chance: 1.0, loops: [1, 1], rate: [1.0, 1.0], blend: BLEND }
    }

    /// How likely it is to be drawn, against the chances of the others. The default is 1.
    pub fn chance(self, chance: f32) -> Self {
        Self { chance, ..self }
    }

    /// How many times it plays through once drawn.
    pub fn loops(self, least: u32, most: u32) -> Self {
        Self { loops: [least, most], ..self }
    }

    /// The range that its rate is drawn from.
    pub fn rate(self, least: f32, most: f32) -> Self {
        Self { rate: [least, most], ..self }
    }

    /// Seconds that the change to it takes. The default is 0.2.
    pub fn blend(self, seconds: f32) -> Self {
        Self { blend: seconds, ..self }
    }
}
