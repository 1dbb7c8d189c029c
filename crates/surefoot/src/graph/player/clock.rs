//! The phase that all cycles share, and the choice of the one whose events are heard.

use glam::Vec3;

use super::mix::{Mix, Sample};
use super::playhead::{Playhead, floor, time_at};
use crate::clip::Cycle;
use crate::graph::compile::Compiled;

/// The most that warping speeds a cycle up.
const MOST_WARP: f32 = 3.0;
/// Like events of two cycles are taken to lie within this much phase of each other.
const NEAR_EVENT: f32 = 0.08;
/// The most phase for which a cycle waits to be heard.
const LONGEST_WAIT: f64 = 1.0;

/// The gait's own clock, which warped cycles follow inside a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lead {
    /// From 0 up to 1, at the end of this advance.
    pub phase: f32,
    /// Strides a second.
    pub rate: f32,
    /// Whether the phase was set afresh.
    pub jumped: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    /// Counts strides.
    pub phase: f64,
    /// Strides a second.
    rate: f32,
    /// The cycle that plays most, if any plays.
    heaviest: Option<Playhead>,
    warped: bool,
    was_led: bool,
    /// The cycle whose events are heard, over the phases that it was last heard for.
    pub herald: Option<Playhead>,
    heard_to: f64,
    waited: f64,
}

impl Clock {
    /// Finds the pace of the cycles in `mix`, and puts them at the shared phase. `speed` is in standard lengths.
    pub fn decide(&mut self, graph: &Compiled, mix: &mut Mix, speed: f32) {
        let cycles = || mix.nodes().iter().filter_map(|sample| Some((sample, sample.head?, sample.cycle(graph)?)));
        // The legs set the pace, unless the only cycles are elsewhere.
        let on_legs = cycles().any(|each| mix.on_legs(graph, each.0.owner) > 0.0);
        let weigh = |sample: &Sample| match on_legs {
            true => mix.on_legs(graph, sample.owner),
            false => mix.row(sample.owner).iter().sum::<f32>() + f32::MIN_POSITIVE,
        };
        let (mut total, mut natural, mut stride, mut most) = (0.0, 0.0, Vec3::ZERO, 0.0);
        let was_playing = self.heaviest.take().is_some();
        self.warped = false;
        for (sample, head, cycle) in cycles() {
            let weight = weigh(sample);
            (total, natural) = (total + weight, natural + weight * head.rate / cycle.seconds);
            stride += cycle.velocity * (cycle.seconds * weight);
            self.warped |= sample.warped && weight > 0.0;
            if weight > most {
                (most, self.heaviest) = (weight, Some(head));
            }
        }
        let Some((head, cycle)) = self.heaviest.and_then(|head| Some((head, cycle_of(graph, &head)?))) else {
            (self.herald, self.was_led, self.rate) = (None, false, 0.0);
            return;
        };
        if !was_playing {
            self.seek(cycle.phase_at(head.track.start).into());
        }
        self.rate = natural / total;
        if self.warped {
            let stride = stride.length() / if on_legs { 1.0 } else { total };
            self.rate = (speed / stride.max(1e-6)).min(MOST_WARP * self.rate);
        }
        self.place(graph, mix);
    }

    pub fn may_jump(&self, lead: Option<Lead>) -> bool {
        self.warped && lead.is_some_and(|lead| lead.jumped || !self.was_led)
    }

    /// Takes up a lead, if any cycle is warped. Gives the phase to play up to, and whether playing cycles jumped.
    pub fn follow(&mut self, graph: &Compiled, mix: &mut Mix, dt: f32, lead: Option<Lead>) -> (f64, bool) {
        let lead = lead.filter(|lead| self.warped && lead.phase.is_finite() && lead.rate.is_finite());
        let was_led = std::mem::replace(&mut self.was_led, lead.is_some());
        let Some(lead) = lead else { return (self.phase + f64::from(self.rate * dt), false) };
        let (step, phase) = (f64::from(lead.rate * dt), f64::from(lead.phase));
        let to = phase + floor(self.phase + step - phase + 0.5);
        if lead.jumped || !was_led {
            self.seek(to - step);
        }
        self.rate = lead.rate.max(0.0);
        self.place(graph, mix);
        (to, lead.jumped || (!was_led && self.herald.is_some()))
    }

    /// Plays the cycles up to the phase `to`.
    pub fn run(&mut self, graph: &Compiled, samples: &mut [Sample], to: f64) {
        for sample in samples {
            if let (Some(cycle), Some(head)) = (sample.cycle(graph), &mut sample.head) {
                head.run_phases(cycle, self.phase, to);
            }
        }
        self.hand_over(graph, (to - self.phase).abs());
        if let Some(herald) = self.herald.as_mut().filter(|head| !graph.clips[head.track.clip].events().is_empty()) {
            cycle_of(graph, herald).inspect(|cycle| herald.run_phases(cycle, self.heard_to, to));
        }
        (self.phase, self.heard_to) = (to, self.heard_to.max(to));
    }

    fn seek(&mut self, phase: f64) {
        (self.phase, self.heard_to) = (phase, phase);
    }

    fn place(&self, graph: &Compiled, mix: &mut Mix) {
        for sample in mix.samples_mut().0 {
            if let (Some(cycle), Some(head)) = (sample.cycle(graph), &mut sample.head) {
                *head = Playhead::new(head.track, time_at(cycle, self.phase), self.rate * cycle.seconds);
            }
        }
    }

    /// Two cycles put the same footstep at slightly different phases, so a change between them that fell just there
    /// would double it or lose it. The change waits until neither has an event near.
    fn hand_over(&mut self, graph: &Compiled, step: f64) {
        let is_near_event = |head: &Playhead| {
            let Some(cycle) = cycle_of(graph, head) else { return false };
            let (clip, now) = (&graph.clips[head.track.clip], time_at(cycle, self.phase));
            let mut gaps = clip.events().iter().map(|event| (event.seconds - now).abs());
            gaps.any(|gap| gap.min(clip.duration() - gap) < NEAR_EVENT * cycle.seconds)
        };
        let waits = self.herald.zip(self.heaviest).is_some_and(|(old, new)| {
            old.track.clip != new.track.clip && self.waited < LONGEST_WAIT && [old, new].iter().any(is_near_event)
        });
        (self.herald, self.waited) = if waits { (self.herald, self.waited + step) } else { (self.heaviest, 0.0) };
    }
}

fn cycle_of<'a>(graph: &'a Compiled, head: &Playhead) -> Option<&'a Cycle> {
    graph.clips[head.track.clip].cycle()
}
