//! One-shot actions, which play over whatever the graph makes.

use super::mind::Change;
use super::mix::{Mix, Sample};
use super::playhead::Playhead;
use super::{Player, Result};
use crate::graph::compile::{Compiled, Track, find_clip};
use crate::graph::describe::BLEND;
use crate::graph::error::{between, position, rate, seconds};
use crate::graph::mask::WHOLE_BODY;
use crate::math::curve::smoothstep;

/// One more than this takes the place of the least needed.
pub(super) const MOST_ACTIONS: usize = 4;

/// A clip to play once over the graph, with [`Player::start_action`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "Montage", alias = "Slot", alias = "OneShot")]
#[must_use]
pub struct Action<'a> {
    clip: &'a str,
    mask: &'a str,
    blend: [f32; 2],
    rate: f32,
    weight: f32,
    looping: bool,
}

impl<'a> Action<'a> {
    /// Plays one of the graph's clips over the whole body.
    pub fn new(clip: &'a str) -> Self {
        Self { clip, mask: WHOLE_BODY, blend: [BLEND; 2], rate: 1.0, weight: 1.0, looping: false }
    }

    /// Plays only on a body part, or on a mask that the graph [declares](crate::graph::Description::mask).
    pub fn mask(self, mask: &'a str) -> Self {
        Self { mask, ..self }
    }

    /// Seconds that it takes to come in, and to go out by its end. The default is 0.2 for each. They are shortened to
    /// fit a short clip.
    pub fn blend(self, coming: f32, going: f32) -> Self {
        Self { blend: [coming, going], ..self }
    }

    /// How many times faster it plays. The default is 1.
    pub fn rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    /// How much of it shows, from 0 to 1. The default is 1.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Repeats it until it is stopped.
    pub fn looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
struct Running {
    head: Playhead,
    mask: usize,
    blend: [f32; 2],
    weight: f32,
    /// How far it has come in, from 0 to 1, and how much of that is left since it was stopped.
    come: f32,
    left: f32,
    /// Seconds until it starts to go out, once it has been stopped.
    stopped: Option<f32>,
    /// The weight that it had in the last mix.
    shown: f32,
}

impl Running {
    fn has_ended(&self) -> bool {
        !self.head.track.looping && self.head.seconds >= self.head.track.end
    }

    /// Its weight after `dt` more seconds.
    fn fade(&mut self, dt: f32) -> f32 {
        let share = |seconds: f32, of: f32| if of > 0.0 { seconds / of } else { f32::from(seconds > 0.0) };
        let (Playhead { track, seconds, rate, .. }, [coming, going]) = (self.head, self.blend);
        self.come = if coming > 0.0 { (self.come + dt / coming).min(1.0) } else { 1.0 };
        if let Some(wait) = &mut self.stopped {
            self.left -= share((dt - *wait).max(0.0), going);
            *wait = (*wait - dt).max(0.0);
        }
        let to_end = if track.looping { 1.0 } else { share(track.end - seconds - rate * dt, going * rate) };
        [self.come, self.left, to_end].iter().fold(self.weight, |weight, &each| weight * smoothstep(0.0, 1.0, each))
    }
}

/// From the oldest, with any free places last.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Actions {
    running: [Option<Running>; MOST_ACTIONS],
    /// What starting one has done since the last advance.
    change: Option<Change>,
}

impl Actions {
    pub fn is_idle(&self) -> bool {
        self.running[0].is_none() && self.change.is_none()
    }

    /// Adds them to `mix`, with the weights that they have after `dt`.
    pub fn decide(&mut self, graph: &Compiled, dt: f32, mix: &mut Mix) -> Option<Change> {
        while let Some(over) = self.find(|each| each.shown == 0.0 && (each.left <= 0.0 || each.has_ended())) {
            self.remove(over);
        }
        for action in self.running.iter_mut().flatten() {
            let weight = action.fade(dt);
            if action.blend[usize::from(weight < action.shown)] == 0.0 && (weight == 0.0) != (action.shown == 0.0) {
                Change { blend: 0.0, of_legs: covers_a_foot(graph, action.mask) }.join(&mut self.change);
            }
            action.shown = weight;
            let (head, is_heard) = (Some(action.head), action.stopped.is_none());
            mix.push_action(Sample { owner: action.mask, head, weight, is_heard, ..Sample::default() });
        }
        self.change.take()
    }

    /// Plays on the samples that [`Self::decide`] made.
    pub fn run(&mut self, dt: f32, samples: &mut [Sample]) {
        for (action, sample) in self.running.iter_mut().flatten().zip(samples) {
            action.head.run(dt);
            sample.head = Some(action.head);
            action.head.seek(action.head.seconds);
        }
    }

    fn find(&self, test: impl Fn(&Running) -> bool) -> Option<usize> {
        self.running.iter().flatten().position(test)
    }

    fn remove(&mut self, index: usize) -> Option<Running> {
        self.running[index..].rotate_left(1);
        self.running[MOST_ACTIONS - 1].take()
    }

    fn stop(&mut self, wait: f32, which: impl Fn(&Running) -> bool) {
        for action in self.running.iter_mut().flatten().filter(|each| each.stopped.is_none() && which(each)) {
            action.stopped = Some(wait);
        }
    }
}

fn covers_a_foot(graph: &Compiled, mask: usize) -> bool {
    graph.rig.anatomy().legs.iter().any(|leg| graph.masks[mask].joints[leg.foot] > 0.0)
}

impl Player {
    /// Starts an action, in place of any on the same mask. Those on other masks go on under it, up to four in all.
    #[doc(alias = "play", alias = "PlayMontage")]
    pub fn start_action(&mut self, action: Action<'_>) -> Result<()> {
        let graph = &*self.graph.0;
        let clip = find_clip(self.graph.clips(), action.clip)?;
        let mask = position("mask or body part", action.mask, graph.masks.iter().map(|each| each.name.as_str()))?;
        let (rate, weight) = (rate(action.rate)?, between("weight", action.weight, 0.0, 1.0)?);
        let [coming, going] = [seconds("blend", action.blend[0])?, seconds("blend", action.blend[1])?];
        let end = graph.clips[clip].duration();
        let fit = if action.looping { 1.0 } else { (end / (rate * (coming + going))).min(1.0) };
        let track = Track { clip, rate, looping: action.looping, synced: false, start: 0.0, end };

        // The old one stays whole until the new one hides it, or the graph would show through between them.
        let actions = &mut self.actions;
        actions.stop(coming * fit, |each| each.mask == mask);
        if actions.running[MOST_ACTIONS - 1].is_some() {
            let dropped = actions.remove(actions.find(|each| each.stopped.is_some()).unwrap_or(0));
            if let Some(dropped) = dropped.filter(|dropped| dropped.shown > 0.0) {
                Change { blend: BLEND, of_legs: covers_a_foot(graph, dropped.mask) }.join(&mut actions.change);
            }
        }
        let (head, blend) = (Playhead::new(track, 0.0, rate), [coming * fit, going * fit]);
        actions.running[actions.running.iter().flatten().count()] =
            Some(Running { head, mask, blend, weight, come: 0.0, left: 1.0, stopped: None, shown: 0.0 });
        Ok(())
    }

    /// Blends out the actions that play this clip, if any do.
    pub fn stop_action(&mut self, clip: &str) -> Result<()> {
        let clip = find_clip(self.graph.clips(), clip)?;
        self.actions.stop(0.0, |each| each.head.track.clip == clip);
        Ok(())
    }

    /// Blends out every action.
    pub fn stop_actions(&mut self) {
        self.actions.stop(0.0, |_| true);
    }

    /// Whether an action of this clip has been started, and has not ended or been stopped.
    pub fn is_playing(&self, clip: &str) -> Result<bool> {
        let clip = find_clip(self.graph.clips(), clip)?;
        let plays = |each: &Running| each.head.track.clip == clip && each.stopped.is_none() && !each.has_ended();
        Ok(self.actions.find(plays).is_some())
    }
}
