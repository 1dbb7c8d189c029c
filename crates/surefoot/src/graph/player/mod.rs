//! One character's place in a graph.

mod action;
mod clock;
mod decide;
mod inertia;
mod mind;
mod mix;
mod output;
mod playhead;
mod values;

use std::mem;

use glam::Vec3;

pub use action::Action;
use action::Actions;
use clock::Clock;
pub(crate) use clock::Lead;
use inertia::Inertia;
use mind::{Change, Mind};
use mix::{Mix, When};
pub use output::Source;

use super::Graph;
use super::error::{GraphError, Result, between};
use super::parameter::{self, CROUCH};
use super::space::wrapped;
use crate::math::STANDARD_LEG;
use crate::motion::{Locomotion, UpdateError};

/// Seconds that hide a jump in the lead's phase.
const PHASE_JUMP_BLEND: f32 = 0.25;
/// Degrees that the direction must pass a border by.
const HYSTERESIS: f32 = 10.0;
/// Under this relative speed the direction is noise, and the last one holds.
const LEAST_SPEED: f32 = 0.02;
/// A longer step counts as this many seconds, which bounds the loops that one advance plays.
const LONGEST_STEP: f32 = 3600.0;

/// What a graph needs to know of a character besides its motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sizing {
    /// Metres for each standard unit.
    pub size: f32,
    pub crouch: f32,
}

/// Plays a [`Graph`] for one character. It allocates nothing once it is made, and a clone plays on exactly alike.
///
/// See the [module](super) for an example.
#[derive(Clone, Debug)]
#[doc(alias = "AnimInstance")]
pub struct Player {
    graph: Graph,
    mind: Mind,
    actions: Actions,
    clock: Clock,
    inertia: Inertia,
    /// What plays now, and what played before this advance.
    mix: Mix,
    before: Mix,
    /// For each leg, the share of its foot that each sample of `mix` has.
    on_feet: Box<[f32]>,
    change: Option<Change>,
    scale: f32,
    up: Vec3,
    /// Whether the next advance goes on from a pose that has been shown.
    is_started: bool,
    /// Whether `mix` has been decided and not yet played.
    is_pending: bool,
    /// Whether it is the one of the last advance, and `before` is older.
    is_held: bool,
    /// Whether time passed in the last advance.
    has_run: bool,
    has_fired: bool,
}

impl Player {
    /// A player that stands in the graph's first pose. Its seed is 0.
    pub fn new(graph: &Graph) -> Self {
        Self::seeded(graph, 0)
    }

    /// As [`Self::new`]. Give each of a crowd its own seed, or all will make the same random choices.
    pub fn seeded(graph: &Graph, seed: u64) -> Self {
        let mix = Mix::new(&graph.0);
        let mut player = Self {
            graph: graph.clone(),
            mind: Mind::new(&graph.0, seed),
            actions: Actions::default(),
            clock: Clock::default(),
            inertia: Inertia::new(&graph.0),
            on_feet: vec![0.0; mix.room() * graph.0.rig.anatomy().legs.len()].into(),
            before: mix.clone(),
            mix,
            change: None,
            scale: 1.0,
            up: Vec3::Y,
            is_started: false,
            is_pending: false,
            is_held: false,
            has_run: false,
            has_fired: false,
        };
        player.decide(0.0, &Locomotion::default(), &Sizing { size: 1.0, crouch: 0.0 });
        player.play(0.0, None);
        player.reset();
        player
    }

    /// The graph that it plays.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Metres in the world for each unit of the model, as in [`Input::scale`](crate::Input::scale). The default is 1.
    pub fn set_scale(&mut self, scale: f32) -> Result<()> {
        self.scale = between("scale", scale, 1e-9, 1e9)?;
        Ok(())
    }

    /// The direction in the world that `vertical_speed` is measured along. The default is +Y.
    pub fn set_up(&mut self, up: [f32; 3]) -> Result<()> {
        let up = Vec3::from(up).try_normalize();
        self.up = up.ok_or_else(|| GraphError::new("`up` must be a finite direction that is not zero"))?;
        Ok(())
    }

    /// Makes the next advance start afresh, settled and with no transition. Parameters and actions are kept.
    pub fn reset(&mut self) {
        self.is_started = false;
    }

    /// As [`Self::reset`], with each loop already this `share` of the way through.
    pub(crate) fn reset_into(&mut self, share: f32) {
        (self.is_started, self.mind.stagger) = (false, share);
    }

    /// From 0 to 1: how far a layer in model space holds the chest.
    #[inline]
    pub(crate) fn chest_held(&self) -> f32 {
        let (graph, seams) = (&*self.graph.0, self.mix.seams.iter());
        let on_spine =
            graph.seams.iter().zip(seams).filter(|(seam, _)| graph.rig.anatomy().spine.contains(&seam.joint.index));
        on_spine.fold(0.0, |most, (seam, weight)| most.max(weight * self.mix.uncovered(graph, seam.joint.index, 0)))
    }

    /// Decides what plays, and plays it for `dt` seconds. With a `dt` of 0 nothing changes, unless it is the first
    /// advance or follows a [`Self::reset`]. On an error nothing changes.
    pub fn advance(&mut self, dt: f32, locomotion: &Locomotion) -> Result<(), UpdateError> {
        let Locomotion { velocity, ground_speed, direction, .. } = *locomotion;
        if !(dt.is_finite() && dt >= 0.0) {
            return Err(UpdateError::BadInput { field: "dt", expected: "finite and not negative" });
        }
        if !(Vec3::from(velocity).length() + direction + ground_speed).is_finite() || ground_speed < 0.0 {
            return Err(UpdateError::BadInput { field: "locomotion", expected: "finite, with no negative speed" });
        }
        let size = self.scale * self.graph.0.rig.leg_length() / STANDARD_LEG;
        self.decide(dt, locomotion, &Sizing { size, crouch: self.mind.values[CROUCH] });
        self.play(dt, None);
        Ok(())
    }

    /// Settles the states, choices and weights for the end of `dt`. Times stay as they were until [`Self::play`].
    pub(crate) fn decide(&mut self, dt: f32, locomotion: &Locomotion, sizing: &Sizing) {
        if !self.is_pending {
            self.change = None;
        }
        if dt == 0.0 && self.is_started {
            return;
        }
        let dt = dt.min(LONGEST_STEP);
        if !self.is_started {
            self.mind.forget();
            self.inertia.stop();
            (self.clock, self.change) = (Clock::default(), Some(Change { blend: 0.0, of_legs: true }));
        }
        self.measure(locomotion, sizing);
        self.is_held = self.mind.holds() && self.actions.is_idle() && !self.is_pending;
        if self.is_held {
            (self.is_pending, self.mind.held) = (true, self.mind.held + f64::from(dt));
            return;
        }
        if !mem::replace(&mut self.is_pending, true) {
            mem::swap(&mut self.mix, &mut self.before);
        }
        let graph = &*self.graph.0;
        self.mix.clear();
        let changes = [self.mind.decide(graph, dt, &mut self.mix), self.actions.decide(graph, dt, &mut self.mix)];
        changes.into_iter().flatten().for_each(|change| change.join(&mut self.change));
        self.clock.decide(graph, &mut self.mix, locomotion.ground_speed / sizing.size);
        for (leg, shares) in graph.rig.anatomy().legs.iter().zip(self.on_feet.chunks_exact_mut(self.mix.room())) {
            self.mix.share_out(graph, leg.foot, shares);
        }
        self.mix.aim(graph, When::Now);
        if dt > 0.0 {
            self.drop_triggers();
        }
    }

    /// Whether the same clips play with the same weights as in the last advance.
    pub(crate) fn is_held(&self) -> bool {
        self.is_held
    }

    /// Plays what was decided. Events and root motion are those of this call alone.
    pub(crate) fn play(&mut self, dt: f32, lead: Option<Lead>) {
        let (graph, dt) = (&*self.graph.0, dt.min(LONGEST_STEP));
        self.has_run = self.is_pending && dt > 0.0;
        if !mem::take(&mut self.is_pending) {
            return;
        }
        if self.is_held && self.clock.may_jump(lead) {
            self.before.copy_from(&self.mix);
        }
        let (phase, jumped) = self.clock.follow(graph, &mut self.mix, dt, lead);
        if jumped {
            Change { blend: PHASE_JUMP_BLEND, of_legs: true }.join(&mut self.change);
        }
        let was_started = mem::replace(&mut self.is_started, true);
        if let Some(change) = self.change.filter(|change| was_started && change.blend > 0.0) {
            for when in [When::Now, When::InAMoment] {
                self.before.aim(graph, when);
                self.mix.aim(graph, when);
            }
            self.inertia.start(graph, &self.before, &self.mix, change.blend);
        }
        self.inertia.advance(dt);

        let (nodes, actions) = self.mix.samples_mut();
        self.clock.run(graph, nodes, phase);
        self.actions.run(dt, actions);
        for sample in nodes {
            let (Some(head), state) = (&mut sample.head, &mut self.mind.states[sample.owner]) else { continue };
            if !head.track.synced {
                head.run(dt);
            }
            (state.seconds, state.played) = (head.seconds, state.played + head.played());
        }
        self.mix.aim(graph, When::Now);
    }

    fn measure(&mut self, locomotion: &Locomotion, sizing: &Sizing) {
        let mind = &mut self.mind;
        let measured = parameter::measure(locomotion, sizing.size, self.up.dot(locomotion.velocity.into()));
        mind.values[..measured.len()].copy_from_slice(&measured);
        mind.values[CROUCH] = sizing.crouch;
        if !self.is_started || locomotion.ground_speed > LEAST_SPEED * sizing.size.sqrt() {
            mind.direction = wrapped(locomotion.direction);
            let play = if self.is_started { HYSTERESIS } else { 0.0 };
            mind.held_direction = mind.direction + wrapped(mind.held_direction - mind.direction).clamp(-play, play);
        }
    }
}
