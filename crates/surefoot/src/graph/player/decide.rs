//! Walks the graph from its root: makes each choice, and hands weights down to the clips.

use std::cell::Cell;
use std::f32::consts::PI;

use glam::Vec2;

use super::mind::{Change, Mind, State};
use super::mix::Mix;
use crate::graph::compile::{Compiled, Draw, Op, Space, Way};
use crate::graph::condition::Facts;
use crate::graph::parameter::DIRECTION;
use crate::math::{Spring, Sprung, curve};

/// A weight that is fading out is dropped below this, so that its clip is no longer sampled.
const NEGLIGIBLE: f32 = 5e-4;

impl Mind {
    /// Fills `mix` with the clips that now play. Gives the jump to hide, if any choice made one.
    pub fn decide(&mut self, graph: &Compiled, dt: f32, mix: &mut Mix) -> Option<Change> {
        let held = std::mem::take(&mut self.held);
        for state in &mut self.states {
            (state.was_active, state.active, state.time) = (state.active, false, state.time + held);
        }
        let mut walk = Walk { graph, mind: self, mix, dt, change: None, is_changing: Cell::new(false) };
        walk.enter(graph.order[0], false, false);
        walk.mix.row_mut(graph.order[0])[..graph.regions].fill(1.0);
        for &node in &graph.order {
            if walk.mind.states[node].active {
                walk.visit(node);
            }
        }
        for (index, seam) in graph.seams.iter().enumerate() {
            let (share, column) =
                (walk.mind.shares[graph.nodes[seam.layer].first_share].value, graph.region_of[seam.joint.index]);
            let is_active = walk.mind.states[seam.layer].active;
            walk.mix.seams[index] = if is_active { share * walk.mix.row(seam.layer)[column] } else { 0.0 };
        }
        (walk.mind.is_settled, walk.mind.stagger) = (!walk.is_changing.get(), 0.0);
        walk.change
    }
}

struct Walk<'a> {
    graph: &'a Compiled,
    mind: &'a mut Mind,
    mix: &'a mut Mix,
    dt: f32,
    change: Option<Change>,
    /// Whether the same values could give another decision next time.
    is_changing: Cell<bool>,
}

impl Walk<'_> {
    fn visit(&mut self, node: usize) {
        let graph = self.graph;
        let (wired, state) = (&graph.nodes[node], &mut self.mind.states[node]);
        if state.fresh {
            (state.choice, state.time) = (0, 0.0);
            self.is_changing.set(true);
        }
        let mut restart = false;
        match &wired.op {
            Op::Rest => return self.mix.push_node(node, None, state),
            Op::Track(track) => {
                if state.fresh {
                    let skipped = if track.looping && !track.synced { self.mind.stagger * track.end } else { 0.0 };
                    (state.seconds, state.played) = (track.start + skipped, 0.0);
                }
                return self.mix.push_node(node, Some(*track), state);
            }
            Op::Space { space, smoothing } => return self.blend(node, space, *smoothing),
            &Op::Overlay { mask, weight, smoothing, channel } => {
                self.mind.targets[0] = weight.value(&self.mind.values, &|| 0.0).clamp(0.0, 1.0) as f32;
                self.smooth(node, smoothing, false);
                return self.overlay(node, &graph.overlays[mask], channel);
            }
            Op::Warp => state.warped = true,
            Op::Random { draws, shuffle } => restart = self.draw(node, draws, *shuffle),
            Op::States { names, ways } => restart = self.follow(node, ways, names.len()),
            Op::Select(cases) => {
                let choice = self.ask(node, |facts| cases.iter().position(|case| case.0.holds(facts)));
                if let Some(choice) = choice.filter(|&choice| choice != self.mind.states[node].choice) {
                    self.choose(node, choice, cases[choice].1);
                }
            }
        }
        let state = &mut self.mind.states[node];
        state.time += f64::from(self.dt);
        let input = wired.inputs[state.choice];
        self.hand_down(node, input, restart, |weights, column| weights[column]);
    }

    #[inline]
    fn enter(&mut self, node: usize, restart: bool, warped: bool) {
        let state = &mut self.mind.states[node];
        if !state.active {
            (state.active, state.fresh, state.warped) = (true, !state.was_active, false);
            self.mix.row_mut(node).fill(0.0);
        }
        state.fresh |= restart;
        state.warped |= warped;
    }

    /// Adds to each weight of `input` what `weight` makes of the weights of `node`.
    fn hand_down(&mut self, node: usize, input: usize, restart: bool, weight: impl Fn(&[f32], usize) -> f32) {
        let State { fresh, was_active, warped, .. } = self.mind.states[node];
        // A node that is only coming into use leaves alone an input that something else was playing.
        self.enter(input, restart || (fresh && was_active), warped);
        let (from, to) = self.mix.rows(node, input);
        match to {
            // Most graphs have no layers, and a loop takes longer to set up than this.
            [sum] => *sum += weight(from, 0),
            _ => to.iter_mut().enumerate().for_each(|(column, sum)| *sum += weight(from, column)),
        }
    }

    fn ask<T>(&self, node: usize, question: impl FnOnce(&Facts<'_>) -> T) -> T {
        let state = &self.mind.states[node];
        let finished = || {
            self.is_changing.set(true);
            !state.fresh && self.mind.is_finished(self.graph, node)
        };
        let time = || {
            self.is_changing.set(true);
            state.time
        };
        question(&Facts { values: &self.mind.values, time: &time, finished: &finished })
    }

    fn choose(&mut self, node: usize, choice: usize, blend: f32) {
        let (state, inputs) = (&mut self.mind.states[node], &self.graph.nodes[node].inputs);
        let is_same_pose = inputs[state.choice] == inputs[choice];
        (state.choice, state.time) = (choice, 0.0);
        self.is_changing.set(true);
        if !is_same_pose {
            self.jump(node, blend);
        }
    }

    fn jump(&mut self, node: usize, blend: f32) {
        if !self.mind.states[node].fresh {
            Change { blend, of_legs: self.mix.on_legs(self.graph, node) > 0.0 }.join(&mut self.change);
        }
    }

    /// Takes a state machine's transitions. Gives whether its state starts again.
    fn follow(&mut self, node: usize, ways: &[Way], states: usize) -> bool {
        let mut restart = false;
        for _ in 0..if self.mind.states[node].fresh { states - 1 } else { 1 } {
            let from = self.mind.states[node].choice;
            let open = |facts: &Facts<'_>| ways.iter().find(|way| way.from.contains(&from) && way.when.holds(facts));
            let Some(way) = self.ask(node, open) else { break };
            self.choose(node, way.to, way.blend);
            restart = way.to == from && !self.mind.states[node].fresh;
            if restart {
                self.jump(node, way.blend);
            }
        }
        restart
    }

    /// Moves a random node on when its entry has played through. Gives whether that entry starts again.
    fn draw(&mut self, node: usize, draws: &[Draw], shuffle: bool) -> bool {
        let (inputs, State { fresh, choice: old, .. }) = (&self.graph.nodes[node].inputs, self.mind.states[node]);
        let Op::Track(track) = self.graph.nodes[inputs[old]].op else { return false };
        self.is_changing.set(true);
        if !fresh && !self.mind.is_finished(self.graph, node) {
            return false;
        }
        let Mind { states, dice, .. } = &mut *self.mind;
        let entry = &mut states[inputs[old]];
        (entry.played, entry.loops) = (entry.played - track.end, entry.loops.saturating_sub(1));
        let mut new = old;
        if fresh || entry.loops == 0 {
            if inputs.iter().all(|&input| states[input].used) {
                inputs.iter().for_each(|&input| states[input].used = false);
            }
            let in_bag = |index: usize| !states[inputs[index]].used && (fresh || index != old);
            let chances =
                draws.iter().enumerate().map(|(i, draw)| if shuffle { in_bag(i).into() } else { draw.chance });
            new = dice.pick(chances).unwrap_or(old);
            let (Draw { loops: [least, most], rate, .. }, entry) = (&draws[new], &mut states[inputs[new]]);
            entry.loops = least + ((dice.share() * ((most - least) as f32 + 1.0)) as u32).min(most - least);
            (entry.rate, entry.used) = (Some(curve::mix(rate[0], rate[1], dice.share())), true);
        }
        self.choose(node, new, draws[new].blend);
        let restart = new == old && !track.looping;
        if restart {
            self.jump(node, draws[new].blend);
        }
        restart
    }

    fn blend(&mut self, node: usize, space: &Space, smoothing: f32) {
        let wired = &self.graph.nodes[node];
        let Mind { values, targets, shares, direction, held_direction, .. } = &mut *self.mind;
        let (targets, mut leap) = (&mut targets[..wired.inputs.len()], None);
        // A body that has stopped has no direction, and must not swing round to forward.
        let value = |index: usize| if index == DIRECTION { *direction } else { values[index] };
        targets.fill(0.0);
        match space {
            Space::Line(line, x) => line.weigh(value(*x), targets),
            Space::Plane(plane, axes) => plane.weigh(Vec2::from(axes.map(value)), targets),
            Space::Directions { line, widest, blend } => {
                /// Weights that keep less than this of the last ones have leapt to other clips.
                const UNRELATED: f32 = 0.1;
                line.weigh_or_choose(*direction, *held_direction, *widest, targets);
                let kept = targets.iter().zip(&shares[wired.first_share..]).map(|(new, old)| new.min(old.value));
                leap = (kept.sum::<f32>() < UNRELATED).then_some(*blend);
            }
        }
        leap.inspect(|&blend| self.jump(node, blend));
        self.smooth(node, smoothing, leap.is_some());

        let shares = wired.first_share..wired.first_share + wired.inputs.len();
        let (total, mut most) = (self.mind.shares[shares.clone()].iter().map(|each| each.value).sum::<f32>(), 0.0);
        for (index, share) in shares.enumerate() {
            let share = self.mind.shares[share].value / total;
            if share > most {
                (most, self.mind.states[node].choice) = (share, index);
            }
            if share > 0.0 {
                self.hand_down(node, wired.inputs[index], false, |weights, column| weights[column] * share);
            }
        }
    }

    /// Moves a node's shares toward the targets.
    fn smooth(&mut self, node: usize, lag: f32, at_once: bool) {
        const LEAST_LAG: f32 = 1e-4;
        let (wired, Mind { states, shares, targets, .. }) = (&self.graph.nodes[node], &mut *self.mind);
        let (at_once, mut step) = (at_once || states[node].fresh || lag < LEAST_LAG, None);
        for (share, &target) in shares[wired.first_share..][..wired.shares()].iter_mut().zip(&*targets) {
            if !at_once && *share != Sprung::at(target) {
                share.follow(step.get_or_insert_with(|| Spring::critical(1.0 / (PI * lag)).over(self.dt)), target);
                share.value = share.value.clamp(0.0, 1.0);
            }
            if at_once || (share.value - target).abs() + lag * share.velocity.abs() < NEGLIGIBLE {
                *share = Sprung::at(target);
            } else {
                self.is_changing.set(true);
            }
        }
    }

    fn overlay(&mut self, node: usize, mask: &[f32], channel: Option<usize>) {
        let (wired, regions) = (&self.graph.nodes[node], self.graph.regions);
        let share = self.mind.shares[wired.first_share].value;
        let cover = |column: usize| share * mask[column % regions];
        let kept = |column: usize| if channel.is_some() { 1.0 } else { 1.0 - cover(column) };
        self.hand_down(node, wired.inputs[0], false, |weights, column| weights[column] * kept(column));
        if share > 0.0 {
            self.hand_down(node, wired.inputs[1], false, |weights, column| match channel {
                None => weights[column] * cover(column),
                Some(own) if column / regions != own => 0.0,
                Some(_) => weights[column % regions..].iter().step_by(regions).sum::<f32>() * cover(column),
            });
        }
    }
}
