//! What a player gives: a pose, events, root motion, and what is playing. Each is worked out only when asked for.

use glam::Vec3;

use super::mix::Sample;
use super::playhead::{Playhead, floor};
use super::{Player, Result};
use crate::clip::{Clip, Event, RootMotion};
use crate::graph::compile::{Landmarks, Op};
use crate::graph::error::GraphError;
use crate::skeleton::Pose;

/// A clip that is playing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Source<'a> {
    /// The clip.
    pub clip: &'a Clip,
    /// The time in it.
    pub seconds: f32,
    /// Its seconds for each real one.
    pub rate: f32,
    /// Its share of the joint that was asked about.
    pub weight: f32,
    /// Whether it is a cycle that follows the true speed.
    pub warped: bool,
    /// Those of such a cycle.
    pub(crate) landmarks: Option<&'a Landmarks>,
}

impl Player {
    /// Overwrites `pose` with the pose after the last advance. It allocates only if `pose` was of another skeleton.
    pub fn write_pose(&self, pose: &mut Pose) {
        let graph = &*self.graph.0;
        pose.adopt(graph.rig.skeleton());
        self.mix.write(graph, pose.blocks_mut());
        if self.inertia.is_active() {
            let fade = self.inertia.fade(0.0);
            pose.blocks_mut().iter_mut().enumerate().for_each(|(index, block)| self.inertia.apply(index, fade, block));
        }
    }

    /// The events that the last advance met, clip by clip, each with its clip.
    ///
    /// Of clips that are blended, only the heaviest is heard; each layer and action is heard as well. An action that
    /// has most of the whole body silences the graph.
    #[doc(alias = "AnimNotify")]
    pub fn events(&self) -> impl Iterator<Item = (&Clip, &Event)> {
        let (graph, mix) = (&*self.graph.0, &self.mix);
        let shows = move |joint: usize| mix.uncovered(graph, joint, 0) >= 0.5;
        let leads = move |sample: &Sample, column: usize| {
            let weight = |sample: &Sample| mix.row(sample.owner)[column];
            let heaviest =
                mix.nodes().iter().reduce(|most, each| if weight(each) > weight(most) { each } else { most });
            weight(sample) > 0.0 && heaviest.is_some_and(|heaviest| heaviest.owner == sample.owner)
        };
        let is_heard = move |sample: &&Sample| {
            let has_region = |(joint, &region): (usize, &usize)| {
                shows(joint) && (region..graph.columns()).step_by(graph.regions).any(|column| leads(sample, column))
            };
            graph.region_of.iter().enumerate().any(has_region)
        };
        let has_events = move |clip: &Clip, head: Playhead| head.events(clip).next().is_some();
        let is_cycle = move |sample: &&Sample| sample.cycle(graph).is_some();

        let herald = self.clock.herald.map(|head| (&graph.clips[head.track.clip], head));
        let herald = herald.filter(|&(clip, head)| {
            has_events(clip, head) && mix.nodes().iter().filter(is_cycle).any(|sample| is_heard(&sample))
        });
        let others = mix.nodes().iter().filter(move |sample| {
            !is_cycle(sample)
                && sample.clip(graph).is_some_and(|(clip, head)| has_events(clip, head))
                && is_heard(sample)
        });
        let heard = others.chain(mix.actions().iter().filter(|action| action.is_heard));
        let heard = herald.into_iter().chain(heard.filter_map(|sample| sample.clip(graph)));
        heard.filter(|_| self.has_run).flat_map(|(clip, head)| head.events(clip).map(move |event| (clip, event)))
    }

    /// How the clips moved the root in the last advance, blended by their weights on the pelvis. A host that moves its
    /// root by this gives the velocity that it wishes for as the [`Locomotion`](crate::motion::Locomotion).
    pub fn root_motion(&self) -> RootMotion {
        let graph = &*self.graph.0;
        let (mut translation, mut yaw) = (Vec3::ZERO, 0.0);
        for (sample, weight) in self.mix.on_joint(graph, graph.rig.anatomy().pelvis).filter(|_| self.has_run) {
            let (moved, turned) = sample.clip(graph).map_or((Vec3::ZERO, 0.0), |(clip, head)| head.root_motion(clip));
            (translation, yaw) = (translation + moved * weight, yaw + turned * weight);
        }
        RootMotion { translation: translation.into(), yaw }
    }

    /// The state of the outermost state machine that is in use. That of a layer's base comes before that of the layer.
    pub fn state(&self) -> Option<&str> {
        self.graph.0.order.iter().find_map(|&node| self.state_at(node))
    }

    /// The state of the state machine called `node`, or `None` while that is not in use.
    pub fn state_of(&self, node: &str) -> Result<Option<&str>> {
        let graph = &*self.graph.0;
        let machines = graph.description.nodes.iter().zip(&graph.nodes).enumerate();
        let machines = machines.filter(|(_, (_, wired))| matches!(wired.op, Op::States { .. }));
        let machines = machines.map(|(index, (named, _))| (index, named.0.as_str()));
        let found = machines.clone().find(|each| each.1 == node);
        let found = found.ok_or_else(|| GraphError::unknown("state machine", node, machines.map(|each| each.1)))?;
        Ok(self.state_at(found.0))
    }

    /// Whether a change of pose is still dying away.
    pub fn is_in_transition(&self) -> bool {
        self.inertia.is_active()
    }

    /// How far through a stride the cycles are, from 0 up to 1. The first leg lands at 0.
    pub fn phase(&self) -> f32 {
        let phase = (self.clock.phase - floor(self.clock.phase)) as f32;
        if phase < 1.0 { phase } else { 0.0 }
    }

    /// The clips that pose a joint now, actions included and additive layers left out. Their weights sum to 1, unless
    /// none plays there. There are none for a joint that the skeleton does not have.
    pub fn clips_on(&self, joint: usize) -> impl Iterator<Item = Source<'_>> + Clone {
        let graph = &*self.graph.0;
        let samples = (joint < graph.region_of.len()).then(|| self.mix.on_joint(graph, joint));
        let samples = samples.into_iter().flatten();
        let total: f32 = samples.clone().filter(|each| each.0.head.is_some()).map(|each| each.1).sum();
        samples.filter_map(move |(sample, weight)| self.source(sample, weight / total))
    }

    /// The clips that pose a leg's foot.
    #[inline(always)]
    pub(crate) fn sources(&self, leg: usize) -> impl Iterator<Item = Source<'_>> + Clone {
        let shares = self.mix.samples().iter().zip(&self.on_feet[leg * self.mix.room()..]);
        shares.filter(|each| *each.1 > 0.0).filter_map(|(sample, &share)| self.source(sample, share))
    }

    /// Whether this advance changed the legs' sources at a stroke. It is true of the first, and of one after a reset.
    pub(crate) fn switched(&self) -> bool {
        self.change.is_some_and(|change| change.of_legs)
    }

    #[inline(always)]
    fn source(&self, sample: &Sample, weight: f32) -> Option<Source<'_>> {
        let (clip, head) = sample.clip(&self.graph.0)?;
        let warped = sample.warped && head.track.synced;
        let landmarks = self.graph.0.landmarks[head.track.clip].as_ref().filter(|_| warped);
        Some(Source { clip, seconds: head.seconds, rate: head.rate, weight, warped, landmarks })
    }

    fn state_at(&self, node: usize) -> Option<&str> {
        let (Op::States { names, .. }, state) = (&self.graph.0.nodes[node].op, &self.mind.states[node]) else {
            return None;
        };
        state.active.then(|| names[state.choice].as_str())
    }
}
