//! A node with every name resolved.

use crate::graph::condition::{Condition, Number};
use crate::graph::space::{Line, Plane};

#[derive(Debug)]
pub(in crate::graph) struct Wired {
    pub op: Op,
    /// The nodes that it plays, one for each of its entries, cases, states or points.
    pub inputs: Vec<usize>,
    /// Where its smoothed weights start in a player's list of them.
    pub first_share: usize,
}

#[derive(Debug)]
pub(in crate::graph) enum Op {
    Rest,
    Track(Track),
    Random {
        draws: Vec<Draw>,
        shuffle: bool,
    },
    /// The first input whose condition holds plays, after its blend time.
    Select(Vec<(Condition, f32)>),
    States {
        names: Vec<String>,
        ways: Vec<Way>,
    },
    Space {
        space: Space,
        smoothing: f32,
    },
    /// The first input is the base. An additive one has a `channel` of weights to itself.
    Overlay {
        mask: usize,
        weight: Number,
        smoothing: f32,
        channel: Option<usize>,
    },
    Warp,
}

impl Wired {
    /// How many smoothed weights it keeps.
    pub fn shares(&self) -> usize {
        match self.op {
            Op::Space { .. } => self.inputs.len(),
            Op::Overlay { .. } => 1,
            _ => 0,
        }
    }
}

/// A clip, and how it is played.
#[derive(Clone, Copy, Debug)]
pub(in crate::graph) struct Track {
    pub clip: usize,
    pub rate: f32,
    pub looping: bool,
    /// Whether it takes its time from the shared phase.
    pub synced: bool,
    pub start: f32,
    pub end: f32,
}

#[derive(Debug)]
pub(in crate::graph) struct Draw {
    pub chance: f32,
    pub loops: [u32; 2],
    pub rate: [f32; 2],
    pub blend: f32,
}

/// A transition.
#[derive(Debug)]
pub(in crate::graph) struct Way {
    pub from: Vec<usize>,
    pub to: usize,
    pub when: Condition,
    pub blend: f32,
}

/// Points, and the parameters that they are placed by.
#[derive(Debug)]
pub(in crate::graph) enum Space {
    Line(Line, usize),
    Plane(Plane, [usize; 2]),
    Directions { line: Line, widest: f32, blend: f32 },
}
