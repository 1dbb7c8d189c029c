//! Reads the legs of a graph from what was found in its clips, so that deciding needs no pose.

use glam::{Vec2, Vec3};

use super::Sight;
use crate::clip::{Contact, Cycle};
use crate::gait::Cadence;
use crate::graph::{Landmarks, Player, Source};
use crate::math::{rotation, trig};
use crate::rig::{Figure, FootPose, Tilt};
use crate::settings::Phases;

/// The clips that a graph is playing on the legs.
#[derive(Clone, Copy)]
pub(crate) struct Clips<'a> {
    pub player: &'a Player,
    pub figure: &'a Figure,
    /// Seconds for each standard second.
    pub tempo: f32,
    /// Seconds from the player's own time to the end of this slice.
    pub ahead: f32,
    /// The gait's phase then, if it is stepping.
    pub phase: Option<f32>,
}

impl<'a> Clips<'a> {
    /// Whether the legs should be the gait's: every one is in a warped cycle, or has nothing to do while `airborne`.
    pub fn are_stepped(&self, airborne: bool) -> bool {
        let stands = |contact: Contact| contact.planted && contact.until.is_infinite();
        let suits = |leg: usize, source: &Source<'_>| {
            source.landmarks.is_some()
                || (airborne && source.clip.is_looping() && stands(source.clip.contact(leg, 0.0)))
        };
        (0..self.figure.limbs.len()).all(|leg| {
            self.player.sources(leg).filter(|source| !suits(leg, source)).map(|source| source.weight).sum::<f32>() < 0.5
        }) && (airborne || self.cycles(0).next().is_some())
    }

    /// A warped cycle is seen as a flat foot in the middle of its stance: the gait takes the steps.
    pub fn sight(&self, leg: usize, jumped: bool) -> Sight {
        let (limb, stance) = (&self.figure.limbs[leg], &self.figure.stance);
        let (home, ankle) = (&stance.homes[leg], limb.rest_ankle);
        let mut foot = FootPose {
            base: stance.centre + home.standing,
            yaw: home.yaw,
            hip: limb.rest_hip,
            ankle,
            ..FootPose::default()
        };
        let (mut total, mut down) = (0.0, 0.0);
        for source in self.player.sources(leg) {
            let seconds = self.seconds(&source);
            let mut own = source.clip.foot(leg, seconds);
            if let Some(marks) = source.landmarks.map(|marks| &marks.legs[leg]) {
                own = FootPose { base: marks.base, yaw: marks.yaw, tilt: Tilt::default(), ..own };
            }
            total += source.weight;
            foot = if source.weight < total { foot.toward(&own, source.weight / total) } else { own };
            down += source.weight * f32::from(source.landmarks.is_some() || source.clip.contact(leg, seconds).planted);
        }
        Sight { foot, contact: Some(down >= 0.5 * total), jumped }
    }

    /// The hip alone, as [`Self::sight`] has it.
    #[inline]
    pub fn hip(&self, leg: usize) -> Vec3 {
        self.player.sources(leg).map(|source| source.clip.foot(leg, self.seconds(&source)).hip * source.weight).sum()
    }

    /// The height that the cycles would keep their hips at with no bob, if nothing else plays on the legs.
    pub fn top(&self) -> Option<f32> {
        let legs = 0..self.figure.limbs.len();
        let is_alone = legs.flat_map(|leg| self.player.sources(leg)).all(|source| source.landmarks.is_some());
        is_alone.then(|| self.cycles(0).map(|(source, _, marks)| source.weight * marks.top).sum())
    }

    pub fn cadence(&self) -> Option<Cadence> {
        let (mut total, mut speed, mut way, mut seconds, mut duty, mut turn) = (0.0, 0.0, Vec3::ZERO, 0.0, 0.0, 0.0);
        for (Source { weight, .. }, cycle, marks) in self.cycles(0) {
            total += weight;
            speed += weight * marks.speed;
            way += weight * marks.way;
            seconds += weight * cycle.seconds;
            duty += weight * marks.duty;
            turn += weight * marks.hips_turn;
        }
        let phase = |leg: usize| {
            let mean = self.cycles(0).map(|(source, _, marks)| marks.legs[leg].beat * source.weight).sum::<Vec2>();
            trig::fraction(trig::atan2(mean.x, mean.y) / std::f32::consts::TAU + 1.0)
        };
        (total > 0.0).then(|| Cadence {
            speed: speed / total * self.tempo,
            direction: rotation::yaw_of(way),
            turn: turn / total,
            cycle: seconds / total / self.tempo,
            duty: duty / total,
            spread: self.cycles(0).map(|(source, _, marks)| source.weight * marks.spread).sum::<f32>() / total,
            phases: Phases::new((0..self.figure.limbs.len()).map(phase)),
        })
    }

    /// How far the cycles have the hips under the height that they would keep with no bob.
    pub fn sag(&self) -> f32 {
        let hips = |source: &Source<'_>| source.clip.hips_height(self.seconds(source));
        self.cycles(0).map(|(source, _, marks)| source.weight * (marks.top - hips(&source))).sum()
    }

    /// The warped cycles on a leg.
    #[inline(always)]
    pub fn cycles(&self, leg: usize) -> impl Iterator<Item = (Source<'a>, &'a Cycle, &'a Landmarks)> + use<'a> {
        self.player.sources(leg).filter_map(|source| Some((source, source.clip.cycle()?, source.landmarks?)))
    }

    fn seconds(&self, source: &Source<'_>) -> f32 {
        let Some(cycle) = cycle_of(source) else { return source.seconds + source.rate * self.ahead };
        let stride = |phase: f32| {
            if cycle.strides > 1 { trig::nearest_whole(cycle.phase_at(source.seconds) - phase) } else { 0.0 }
        };
        self.phase.map_or(source.seconds, |phase| cycle.time_at(phase + stride(phase)))
    }
}

fn cycle_of<'a>(source: &Source<'a>) -> Option<&'a Cycle> {
    source.clip.cycle().filter(|_| source.warped)
}
