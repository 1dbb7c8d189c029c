//! Reads the legs of a graph from what was found in its clips, so that deciding needs no pose.

use glam::{Vec2, Vec3};

use super::Sight;
use crate::clip::{Contact, Cycle};
use crate::gait::Cadence;
use crate::graph::{Player, Source};
use crate::math::{level, rotation};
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
            cycle_of(source).is_some()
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
        for source in self.player.sources(leg).filter(|source| source.weight > 0.0) {
            let seconds = self.seconds(&source);
            let mut own = source.clip.foot(leg, seconds);
            if let Some(cycle) = cycle_of(&source) {
                let at = |progress: f32| source.clip.foot(leg, cycle.leg_time(leg, progress));
                let base = level(at(0.0).base.midpoint(at(1.0).base));
                own = FootPose { base, yaw: at(0.4).yaw, tilt: Tilt::default(), ..own };
            }
            total += source.weight;
            foot = foot.toward(&own, source.weight / total);
            down += source.weight * f32::from(cycle_of(&source).is_some() || source.clip.contact(leg, seconds).planted);
        }
        Sight { foot, contact: Some(down >= 0.5 * total), jumped }
    }

    pub fn cadence(&self) -> Option<Cadence> {
        let (mut total, mut speed, mut way, mut seconds, mut duty) = (0.0, 0.0, Vec3::ZERO, 0.0, 0.0);
        for (source, cycle) in self.cycles(0) {
            total += source.weight;
            speed += source.weight * cycle.velocity.length();
            way += source.weight * cycle.velocity.normalize_or_zero();
            seconds += source.weight * cycle.seconds;
            duty += source.weight * cycle.legs.iter().map(|leg| leg.duty).sum::<f32>() / cycle.legs.len() as f32;
        }
        let phase = |leg: usize| {
            let turns = self.cycles(0).map(|(source, cycle)| {
                Vec2::from(libm::sincosf(std::f32::consts::TAU * cycle.legs[leg].landing)) * source.weight
            });
            let mean = turns.sum::<Vec2>();
            (libm::atan2f(mean.x, mean.y) / std::f32::consts::TAU + 1.0).fract()
        };
        (total > 0.0).then(|| Cadence {
            speed: speed / total * self.tempo,
            direction: rotation::yaw_of(way),
            turn: self.cycles(0).map(|(source, cycle)| source.weight * self.hips_turn(&source, cycle)).sum::<f32>()
                / total,
            cycle: seconds / total / self.tempo,
            duty: duty / total,
            phases: Phases::new((0..self.figure.limbs.len()).map(phase)),
        })
    }

    /// The way that two legs' hips face through a cycle, as in a strafe. A long body keeps in line.
    fn hips_turn(&self, source: &Source<'_>, cycle: &Cycle) -> f32 {
        let across = |leg: usize| {
            let hip = |side: usize| source.clip.foot(side, cycle.leg_time(leg, 0.5)).hip;
            hip(0) - hip(1)
        };
        if cycle.legs.len() == 2 { rotation::yaw_of((across(0) + across(1)).cross(Vec3::Y)) } else { 0.0 }
    }

    /// How far the cycles have the hips under the height that they would keep with no bob.
    pub fn sag(&self) -> f32 {
        let legs = self.figure.limbs.len();
        let sag = |(source, cycle): (Source<'_>, &Cycle)| {
            let height =
                |seconds: f32| (0..legs).map(|leg| source.clip.foot(leg, seconds).hip.y).sum::<f32>() / legs as f32;
            let [landing, middle, lift] = [0.0, 0.5, 1.0].map(|progress| height(cycle.leg_time(0, progress)));
            source.weight * (middle.max(0.5 * (landing + lift)) - height(self.seconds(&source)))
        };
        self.cycles(0).map(sag).sum()
    }

    /// The warped cycles on a leg.
    pub fn cycles(&self, leg: usize) -> impl Iterator<Item = (Source<'a>, &'a Cycle)> + use<'a> {
        self.player.sources(leg).filter_map(|source| Some((source, cycle_of(&source).filter(|_| source.weight > 0.0)?)))
    }

    fn seconds(&self, source: &Source<'_>) -> f32 {
        let Some(cycle) = cycle_of(source) else { return source.seconds + source.rate * self.ahead };
        let own = cycle.phase_at(source.seconds);
        self.phase.map_or(source.seconds, |phase| cycle.time_at(phase + libm::roundf(own - phase)))
    }
}

fn cycle_of<'a>(source: &Source<'a>) -> Option<&'a Cycle> {
    source.clip.cycle().filter(|_| source.warped)
}
