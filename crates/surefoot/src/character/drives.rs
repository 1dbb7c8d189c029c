//! The three drives, and the choice between them.

use glam::Vec3;

use crate::animated::{Animated, Clips, Sight, Steps};
use crate::gait::{Drive, Footing, Gait, SupportPlane, Walker};
use crate::graph::{Lead, Player, Sizing};
use crate::motion::{Input, Motion, Passage};
use crate::rig::Figure;
use crate::settings::{FeetMode, Tuning, Variety};
use crate::skeleton::Pose;

/// What makes the pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Gait,
    Graph,
    Host,
}

/// One frame, as the drives need it.
#[derive(Clone, Copy)]
pub(super) struct Cue<'a> {
    /// In true seconds.
    pub dt: f32,
    /// Whether it is long in order to save work.
    pub is_coarse: bool,
    pub input: &'a Input<'a>,
    /// The host's, if it animates.
    pub pose: Option<&'a Pose>,
    pub figure: &'a Figure,
}

impl Cue<'_> {
    pub fn walker<'a>(
        &'a self,
        motion: &'a Motion,
        plane: SupportPlane,
        shift: Vec3,
        tuning: &'a Tuning,
        variety: &'a Variety,
    ) -> Walker<'a> {
        let (figure, crouch) = (self.figure, self.input.crouch.clamp(0.0, 1.0));
        let toe_out = tuning.feet.toe_out * self.weight();
        Walker {
            motion,
            figure,
            stance: &figure.stance,
            tuning,
            crouch,
            shift,
            toe_out,
            variety,
            turn: 0.0,
            plane,
            cadence: None,
        }
    }

    /// How much of a style shows. A host's pose is left as it is at no weight.
    pub fn weight(&self) -> f32 {
        if self.pose.is_some() { self.input.weight.clamp(0.0, 1.0) } else { 1.0 }
    }

    fn sight(&self, pose: &Pose, leg: usize) -> Sight {
        let foot = self.figure.limbs[leg].read(pose, &self.figure.to_character);
        Sight { foot, contact: self.input.contact(leg), jumped: false }
    }

    fn decide(&self, player: &mut Player, dt: f32, walker: &Walker<'_>) {
        let sizing = Sizing { size: walker.motion.space.size, crouch: walker.crouch };
        // The input has been checked, so its up is a direction.
        let _ = player.set_up(self.input.up.into());
        player.decide(dt, &walker.motion.locomotion(&walker.tuning.motion), &sizing);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Drives {
    pub kind: Kind,
    pub gait: Gait,
    /// It is there whenever the kind is not the gait.
    animated: Option<Box<Animated>>,
    pub player: Option<Box<Player>>,
    /// Whether the gait's clock started or stopped under the graph's cycles: in the last slice, and in this frame.
    jumped_in_slice: bool,
    jumped_in_frame: bool,
}

impl Drives {
    pub fn new(figure: &Figure, tuning: &Tuning, player: Option<Player>) -> Self {
        let (gait, animated) = (Gait::new(figure, tuning), player.is_some().then(|| Animated::new(figure).into()));
        Self {
            kind: Kind::Gait,
            gait,
            animated,
            player: player.map(Box::new),
            jumped_in_slice: false,
            jumped_in_frame: false,
        }
    }

    /// The drive, unless that is the gait.
    pub fn animated(&self) -> Option<&Animated> {
        self.animated.as_deref().filter(|_| self.kind != Kind::Gait)
    }

    /// Returns whether it is another drive than the last frame's.
    pub fn choose(&mut self, cue: &Cue<'_>) -> bool {
        let own = if self.player.is_some() { Kind::Graph } else { Kind::Gait };
        let kind = if cue.pose.is_some() { Kind::Host } else { own };
        if kind == Kind::Host {
            self.animated.get_or_insert_with(|| Animated::new(cue.figure).into());
        }
        std::mem::replace(&mut self.kind, kind) != kind
    }

    #[inline(always)]
    pub fn drive<'a>(&'a self, figure: &'a Figure) -> Drive<'a> {
        let own = Drive {
            hips: &self.gait.carriage.hips,
            stance: &figure.stance,
            intents: &self.gait.intents,
            is_hosted: false,
        };
        Drive { is_hosted: self.kind == Kind::Host, ..self.animated().map_or(own, Animated::drive) }
    }

    /// Whether what was last planned will do for another slice, if the root keeps its way.
    pub fn is_settled(&self) -> bool {
        let is_stepped = self.animated().is_none_or(|animated| animated.steps);
        !is_stepped || self.gait.is_settled()
    }

    pub fn hips_yaw(&self) -> f32 {
        self.animated().map_or(self.gait.carriage.hips.yaw, |animated| animated.drive().hips.yaw)
    }

    pub fn reset(&mut self, cue: &Cue<'_>, walker: &Walker<'_>) {
        let (motion, stepping) = (walker.motion, cue.input.stepping);
        self.gait.reset(walker);
        (self.jumped_in_slice, self.jumped_in_frame) = (false, false);
        let Some(animated) = &mut self.animated else { return };
        if let Some(pose) = cue.pose {
            animated.reset(walker, stepping, |leg| styled(walker, leg, cue.sight(pose, leg)));
        } else if let Some(player) = &mut self.player {
            player.reset_into(walker.variety.idle);
            cue.decide(player, 0.0, walker);
            player.play(0.0, None);
            let clips = Clips { player, figure: cue.figure, tempo: motion.space.tempo(), ahead: 0.0, phase: None };
            animated.reset(walker, stepping, |leg| styled(walker, leg, clips.sight(leg, false)));
        }
    }

    /// Lives through one `slice` of the frame's passage, counted from 1.
    pub fn step(
        &mut self,
        cue: &Cue<'_>,
        passage: &Passage,
        slice: u32,
        walker: &Walker<'_>,
        footing: impl Fn(usize) -> Footing,
    ) {
        let Passage { dt, slices, .. } = *passage;
        let (Walker { motion, tuning, .. }, stepping) = (*walker, cue.input.stepping);
        let Some(animated) = self.animated.as_mut().filter(|_| self.kind != Kind::Gait) else {
            return self.gait.update(dt, walker, footing);
        };
        if let Some(pose) = cue.pose {
            let settles = tuning.feet.mode == FeetMode::Full && cue.input.weight > 0.0;
            let steps = if stepping {
                Steps::Always
            } else if settles {
                Steps::WhenNeeded
            } else {
                Steps::Never
            };
            animated.see(dt, ((slices + 1 - slice) as f32).recip(), |leg| styled(walker, leg, cue.sight(pose, leg)));
            animated.update(dt, walker, &mut self.gait, steps, None, footing);
            animated.judge_pace(dt, walker, cue.input.play_rate);
        } else if let Some(player) = &mut self.player {
            if slice == 1 {
                cue.decide(player, cue.dt, walker);
            }
            let jumped = self.jumped_in_slice || (slice == 1 && player.switched());
            let beat = self.gait.beat().filter(|_| animated.steps);
            let phase = beat.map(|(phase, rate)| phase + rate * dt);
            let ahead = cue.dt * slice as f32 / slices as f32;
            let clips = Clips { player, figure: cue.figure, tempo: motion.space.tempo(), ahead, phase };
            if motion.schedule.due.is_none() && player.is_held() && !jumped && animated.is_cycling() {
                return animated.cycle(dt, walker, &mut self.gait, &clips, footing);
            }
            let steps =
                if stepping || clips.are_stepped(motion.air.airborne) { Steps::Always } else { Steps::WhenNeeded };
            animated.see(dt, 1.0, |leg| styled(walker, leg, clips.sight(leg, jumped)));
            animated.update(dt, walker, &mut self.gait, steps, Some(clips), footing);
            self.jumped_in_slice = animated.is_warped && self.gait.beat().is_some() != beat.is_some();
            self.jumped_in_frame |= self.jumped_in_slice;
        }
    }

    /// Plays the graph through the frame, with its warped cycles at the gait's phase. They wait while that stands.
    pub fn finish(&mut self, cue: &Cue<'_>, tempo: f32) {
        // Under a host's pose nothing has been decided, so this only silences the graph.
        let (Some(player), Some(animated)) = (&mut self.player, &self.animated) else { return };
        let beat = self.gait.beat().filter(|_| animated.steps);
        let (phase, rate) = beat.unwrap_or((player.phase(), 0.0));
        let jumped = std::mem::take(&mut self.jumped_in_frame);
        player.play(cue.dt, Some(Lead { phase, rate: rate / tempo, jumped }));
    }
}

#[inline]
fn styled(walker: &Walker<'_>, leg: usize, sight: Sight) -> Sight {
    sight.turned(walker.toe_out * walker.figure.limbs[leg].side)
}
