//! What deciding remembers from one advance to the next.

use crate::graph::compile::{Compiled, Op, Wired};
use crate::math::Dice;
use crate::math::Sprung;

/// A measured value wavers by less than this while the motion is steady.
const SAME_VALUE: f32 = 1e-4;

/// What one node remembers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub active: bool,
    pub was_active: bool,
    /// Whether it starts from its beginning in this advance.
    pub fresh: bool,
    pub warped: bool,
    /// The input that plays, or plays most.
    pub choice: usize,
    /// Seconds since that choice was made, which may be days.
    pub time: f64,
    /// For a track: where it is in its clip, and how many seconds of the clip it has played.
    pub seconds: f32,
    pub played: f32,
    /// For an entry of a random node: its rate, the loops that are left, and whether the shuffle has used it.
    pub rate: Option<f32>,
    pub loops: u32,
    pub used: bool,
}

impl State {
    pub fn rate(&self) -> f32 {
        self.rate.unwrap_or(1.0)
    }
}

/// All that deciding remembers.
#[derive(Clone, Debug)]
pub(super) struct Mind {
    pub states: Box<[State]>,
    pub values: Box<[f32]>,
    /// The direction of travel, and the same with some play in it.
    pub direction: f32,
    pub held_direction: f32,
    pub dice: Dice,
    /// The share of its length by which a loop is under way, if it starts in the next decision.
    pub stagger: f32,
    /// The smoothed weights of blend spaces and overlays, and room for the weights that they follow.
    pub shares: Box<[Sprung<f32>]>,
    pub targets: Box<[f32]>,
    /// The values that were last decided by, and whether nothing but a change of those could change the decision.
    decided: Box<[f32]>,
    pub is_settled: bool,
    /// The seconds for which it has been kept since.
    pub held: f64,
}

impl Mind {
    pub fn new(graph: &Compiled, seed: u64) -> Self {
        let shares = graph.nodes.iter().map(Wired::shares);
        Self {
            states: vec![State::default(); graph.nodes.len()].into(),
            values: graph.parameters.0.iter().map(|each| each.1.first_value()).collect(),
            decided: vec![0.0; graph.parameters.0.len()].into(),
            is_settled: false,
            held: 0.0,
            direction: 0.0,
            held_direction: 0.0,
            dice: Dice(seed),
            stagger: 0.0,
            shares: vec![Sprung::default(); shares.clone().sum()].into(),
            targets: vec![0.0; shares.max().unwrap_or(0)].into(),
        }
    }

    /// Makes every node start afresh.
    pub fn forget(&mut self) {
        self.states.fill(State::default());
        self.is_settled = false;
    }

    /// Whether the last decision still holds. If not, the present values are taken to be those of the next.
    pub fn holds(&mut self) -> bool {
        let is_same =
            self.is_settled && self.values.iter().zip(&self.decided).all(|(now, then)| (now - then).abs() < SAME_VALUE);
        if !is_same {
            self.decided.copy_from_slice(&self.values);
        }
        is_same
    }

    /// Whether the clip that a node mostly plays has reached its end, or gone once round.
    pub fn is_finished(&self, graph: &Compiled, mut node: usize) -> bool {
        while self.states[node].was_active {
            let (wired, state) = (&graph.nodes[node], &self.states[node]);
            match wired.op {
                Op::Rest => return true,
                Op::Track(track) if track.looping => return state.played >= track.end,
                Op::Track(track) => return state.seconds >= track.end,
                _ => node = wired.inputs[state.choice],
            }
        }
        false
    }
}

/// A jump in what plays, which inertialization must hide.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    pub blend: f32,
    pub of_legs: bool,
}

impl Change {
    pub fn join(self, other: &mut Option<Self>) {
        let known = other.unwrap_or_default();
        *other = Some(Self { blend: self.blend.max(known.blend), of_legs: self.of_legs || known.of_legs });
    }
}
