//! What deciding yields: a flat list of weighted samples, which makes a pose block by block.

use glam::Quat;
use wide::f32x4;

use super::action::MOST_ACTIONS;
use super::mind::State;
use super::playhead::Playhead;
use crate::clip::{Clip, Cursor, Cycle};
use crate::graph::compile::{Compiled, Op, Place, Track};
use crate::math::rotation;
use crate::skeleton::block::{gather, scatter};
use crate::skeleton::{Block, LANES};

/// Seconds between the two poses from which a velocity is taken.
pub(super) const MOMENT: f32 = 1.0 / 120.0;

/// The two times at which a mix can be posed.
#[derive(Clone, Copy, Debug)]
pub(super) enum When {
    Now,
    InAMoment,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    /// The node whose row of weights it has or, for an action, its mask.
    pub owner: usize,
    /// `None` for the rest pose.
    pub head: Option<Playhead>,
    pub warped: bool,
    /// For an action: its weight, and whether its events count.
    pub weight: f32,
    pub is_heard: bool,
    pub cursors: [Cursor; 2],
}

impl Sample {
    /// Its cycle, if it keeps the shared phase.
    pub fn cycle<'a>(&self, graph: &'a Compiled) -> Option<&'a Cycle> {
        graph.clips[self.head.filter(|head| head.track.synced)?.track.clip].cycle()
    }

    pub fn clip<'a>(&self, graph: &'a Compiled) -> Option<(&'a Clip, Playhead)> {
        self.head.map(|head| (&graph.clips[head.track.clip], head))
    }

    #[inline(always)]
    fn block(&self, graph: &Compiled, index: usize, when: When) -> Block {
        match &self.head {
            Some(head) => graph.clips[head.track.clip].block(index, &self.cursors[when as usize]),
            None => graph.rig.figure().relaxed.blocks()[index],
        }
    }
}

/// Its lists are boxed slices with a count, since the clone of a vector loses its spare room.
#[derive(Clone, Debug)]
pub(super) struct Mix {
    /// The samples of the graph's nodes, then those of the actions from the oldest.
    samples: Box<[Sample]>,
    of_nodes: usize,
    count: usize,
    /// A row for each node.
    weights: Box<[f32]>,
    columns: usize,
    /// For each of the graph's seams, the weight of its layer.
    pub seams: Box<[f32]>,
}

impl Mix {
    pub fn new(graph: &Compiled) -> Self {
        let leaves = graph.order.iter().filter(|&&node| matches!(graph.nodes[node].op, Op::Rest | Op::Track(_)));
        let (samples, columns) = (vec![Sample::default(); leaves.count() + MOST_ACTIONS].into(), graph.columns());
        Self {
            samples,
            of_nodes: 0,
            count: 0,
            weights: vec![0.0; graph.nodes.len() * columns].into(),
            columns,
            seams: vec![0.0; graph.seams.len()].into(),
        }
    }

    /// `other` is of the same graph.
    pub fn copy_from(&mut self, other: &Self) {
        self.samples.copy_from_slice(&other.samples);
        self.weights.copy_from_slice(&other.weights);
        self.seams.copy_from_slice(&other.seams);
        (self.of_nodes, self.count) = (other.of_nodes, other.count);
    }

    pub fn clear(&mut self) {
        (self.of_nodes, self.count) = (0, 0);
    }

    /// All nodes come before any action.
    pub fn push_node(&mut self, node: usize, track: Option<Track>, state: &State) {
        let head = track.map(|track| Playhead::new(track, state.seconds, track.rate * state.rate()));
        self.push_action(Sample { owner: node, head, warped: state.warped, ..Sample::default() });
        self.of_nodes = self.count;
    }

    pub fn push_action(&mut self, sample: Sample) {
        self.samples[self.count] = sample;
        self.count += 1;
    }

    /// The most samples that it can hold.
    pub fn room(&self) -> usize {
        self.samples.len()
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples[..self.count]
    }

    pub fn nodes(&self) -> &[Sample] {
        &self.samples[..self.of_nodes]
    }

    pub fn actions(&self) -> &[Sample] {
        &self.samples[self.of_nodes..self.count]
    }

    /// Those of the nodes, and those of the actions.
    pub fn samples_mut(&mut self) -> (&mut [Sample], &mut [Sample]) {
        self.samples[..self.count].split_at_mut(self.of_nodes)
    }

    #[inline]
    pub fn row(&self, node: usize) -> &[f32] {
        &self.weights[node * self.columns..][..self.columns]
    }

    #[inline]
    pub fn row_mut(&mut self, node: usize) -> &mut [f32] {
        &mut self.weights[node * self.columns..][..self.columns]
    }

    /// The row of a node, and that of one of its inputs.
    #[inline]
    pub fn rows(&mut self, node: usize, input: usize) -> (&[f32], &mut [f32]) {
        let (low, high) = self.weights.split_at_mut(node.max(input) * self.columns);
        let (low, high) = (&mut low[node.min(input) * self.columns..][..self.columns], &mut high[..self.columns]);
        if node < input { (low, high) } else { (high, low) }
    }

    /// A node's mean weight on the feet.
    pub fn on_legs(&self, graph: &Compiled, node: usize) -> f32 {
        let legs = &graph.rig.anatomy().legs;
        legs.iter().map(|leg| self.row(node)[graph.region_of[leg.foot]]).sum::<f32>() / legs.len() as f32
    }

    /// The share of a joint that the actions from `first` on leave to what lies under them.
    #[inline]
    pub fn uncovered(&self, graph: &Compiled, joint: usize, first: usize) -> f32 {
        self.actions()[first..]
            .iter()
            .map(|action| 1.0 - action.weight * graph.masks[action.owner].joints[joint])
            .product()
    }

    /// The samples that pose a joint, with weights that sum to 1. Additive ones are left out.
    pub fn on_joint<'a>(
        &'a self,
        graph: &'a Compiled,
        joint: usize,
    ) -> impl Iterator<Item = (&'a Sample, f32)> + Clone {
        let samples = self.samples().iter().enumerate();
        samples.map(move |(index, sample)| (sample, self.weight_on(graph, joint, index))).filter(|each| each.1 > 0.0)
    }

    /// Writes each sample's share of a joint, among the clips that pose it.
    pub fn share_out(&self, graph: &Compiled, joint: usize, shares: &mut [f32]) {
        let mut total = 0.0;
        for (index, (sample, share)) in self.samples().iter().zip(&mut *shares).enumerate() {
            *share = if sample.head.is_some() { self.weight_on(graph, joint, index) } else { 0.0 };
            total += *share;
        }
        shares[..self.count].iter_mut().filter(|share| **share > 0.0).for_each(|share| *share /= total);
    }

    #[inline]
    fn weight_on(&self, graph: &Compiled, joint: usize, index: usize) -> f32 {
        let sample = &self.samples[index];
        match index.checked_sub(self.of_nodes) {
            None => self.row(sample.owner)[graph.region_of[joint]] * self.uncovered(graph, joint, 0),
            Some(action) => {
                sample.weight * graph.masks[sample.owner].joints[joint] * self.uncovered(graph, joint, action + 1)
            }
        }
    }

    /// Readies it to be posed at `when`.
    pub fn aim(&mut self, graph: &Compiled, when: When) {
        for sample in &mut self.samples[..self.count] {
            if let Some((clip, head)) = sample.clip(graph) {
                sample.cursors[when as usize] = match when {
                    When::Now => clip.cursor(head.seconds),
                    When::InAMoment => head.cursor(clip, MOMENT),
                };
            }
        }
    }

    /// Every [`Self::block`] as it is now. Clips that have one weight on the whole body take a shorter way.
    pub fn write(&self, graph: &Compiled, blocks: &mut [Block]) {
        let evenly = |sample: &Sample| {
            let (body, additive) = self.row(sample.owner).split_at(graph.regions);
            let is_even = body.iter().all(|&weight| weight == body[0]) && additive.iter().all(|&weight| weight == 0.0);
            Some((sample.clip(graph).filter(|_| is_even)?.0, sample.cursors[When::Now as usize], f32x4::splat(body[0])))
        };
        let blocks = blocks.iter_mut().enumerate();
        let mut even = self.nodes().iter().map(evenly);
        match (even.next(), even.next(), self.count, self.actions()) {
            (Some(Some((clip, cursor, _))), _, 1, []) => {
                blocks.for_each(|(index, block)| *block = clip.block(index, &cursor));
            }
            (Some(Some((one, one_at, one_weight))), Some(Some((other, other_at, other_weight))), 2, []) => {
                for (index, block) in blocks {
                    let mut sum = one.block(index, &one_at);
                    sum.weigh_with(one_weight, &other.block(index, &other_at), other_weight);
                    *block = sum;
                }
            }
            _ => blocks.for_each(|(index, block)| *block = self.block(graph, index, When::Now)),
        }
    }

    pub fn block(&self, graph: &Compiled, index: usize, when: When) -> Block {
        let mut block = Block::default();
        for (sample, weights) in self.in_channel(graph, index, 0) {
            block.accumulate(&sample.block(graph, index, when), weights);
        }
        block.normalize();
        if !graph.seams.is_empty() {
            self.join_seams(graph, index, when, &mut block);
        }
        for (channel, reference) in graph.references.iter().enumerate() {
            let mut change = Block::IDENTITY;
            for (sample, weights) in self.in_channel(graph, index, 1 + channel) {
                // With no reference, the rest pose differs from itself in nothing.
                let Some(clip) = reference.or(sample.head.map(|head| head.track.clip)) else { continue };
                let first = graph.clips[clip].block(index, &Cursor::default());
                change.accumulate_change(&first, &sample.block(graph, index, when), weights);
            }
            if change != Block::IDENTITY {
                block.apply_change(&change);
            }
        }
        for action in self.actions() {
            let weights = f32x4::from_array(graph.masks[action.owner].blocks[index]) * action.weight;
            if weights != f32x4::ZERO {
                block.blend(&action.block(graph, index, when), weights);
            }
        }
        block
    }

    /// Turns each joint of a block at which a layer in model space begins, so that it faces as its own clips have it.
    #[inline(never)]
    fn join_seams(&self, graph: &Compiled, index: usize, when: When, block: &mut Block) {
        let seams = graph.seams.iter().zip(&self.seams).filter(|(seam, _)| seam.joint.block == index);
        for lane in 0..LANES {
            let of_joint = seams.clone().filter(|(seam, _)| seam.joint.lane == lane);
            let Some((seam, &weight)) = of_joint.max_by(|a, b| a.1.total_cmp(b.1)).filter(|each| *each.1 > 0.0) else {
                continue;
            };
            let [parent, own] = [seam.above[seam.above.len() - 1], seam.joint]
                .map(|by| self.carried(graph, &seam.above, by.index, when));
            let turn = rotation::mix(Quat::IDENTITY, parent.conjugate() * own, weight);
            let turned = turn * Quat::from_array(gather(&block.rotation, lane));
            scatter(&mut block.rotation, lane, turned.to_array());
        }
    }

    /// The rotation at the end of a `chain`, as the clips that pose the joint `by` have it.
    fn carried(&self, graph: &Compiled, chain: &[Place], by: usize, when: When) -> Quat {
        chain.iter().fold(Quat::IDENTITY, |above, place| {
            let mut block = Block::default();
            for sample in self.nodes() {
                let weight = self.row(sample.owner)[graph.region_of[by]];
                if weight > 0.0 {
                    block.accumulate(&sample.block(graph, place.block, when), f32x4::splat(weight));
                }
            }
            block.normalize();
            above * Quat::from_array(gather(&block.rotation, place.lane))
        })
    }

    /// The samples that have any weight on a block.
    #[inline]
    fn in_channel(&self, graph: &Compiled, index: usize, channel: usize) -> impl Iterator<Item = (&Sample, f32x4)> {
        let columns = graph.block_regions[index].map(|region| channel * graph.regions + region);
        let weighed = self.nodes().iter().map(move |sample| {
            let row = self.row(sample.owner);
            (sample, f32x4::from_array(columns.map(|column| row[column])))
        });
        weighed.filter(|each| each.1 != f32x4::ZERO)
    }
}
