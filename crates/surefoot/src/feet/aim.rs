//! Keeps a swinging foot's landing up to date, probing again only when the wish has departed from what was surveyed.

use glam::Vec3;

use super::foothold::Foothold;
use super::path::MAX_SHIFT;
use super::survey::{MOST_SHIFT, Survey};
use crate::gait::{Spot, Step};
use crate::math::{level, rotation};

/// The ground is probed again once the wish has moved or turned this far, but no more often than this.
const STALE_DISTANCE: f32 = 0.04;
const STALE_ANGLE: f32 = 0.15;
const SURVEY_INTERVAL: f32 = 0.07;
/// On broken ground it may also move as far as the body does in this long, since the foothold stays put anyway.
const STALE_TIME: f32 = 0.025;
/// A change this small is worth one last look.
const LAST_LOOK: f32 = 0.008;
/// Over broken ground a foot keeps its foothold from this long before it lands.
pub(super) const LAST_CHANGE: f32 = 0.15;
/// The last look comes this long before the landing, and a first that found nothing is repeated for this share of the swing.
const LAST_LOOK_AT: f32 = 0.1;
const RETRYING: f32 = 0.15;
/// Once the wish has moved this far, the foothold is given up as late as this. One out of reach is given up later still.
const ASTRAY: f32 = 0.17;
const LAST_DIVERSION: f32 = 0.06;
/// So is one that would be this far from the hip, unless the wish is too.
const MAX_FROM_HIP: f32 = 0.42;
/// A foot whose foothold is in that much doubt is surveyed for this often.
const URGENT_INTERVAL: f32 = 0.03;
/// Ground that is even need not be flat, so a foothold that has slid this far over it is fitted again.
const MAX_SLIDE: f32 = 0.025;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aim {
    /// Where the foot is asked to land.
    pub spot: Spot,
    /// From the aim to where the ground was last probed for it.
    to_surveyed: Spot,
    since_survey: f32,
    /// How far the foothold has slid since it was fitted.
    slid: f32,
    /// Whether the ground was found even, so that the foothold can slide over it.
    pub even: bool,
}

/// Whether a foot can no longer make for its foothold.
pub(super) fn is_given_up(hold: &Foothold, step: &Step) -> bool {
    let from_hip = |place: Vec3| level(place - step.landing_hip).length();
    level(hold.spot.position - step.landing.position).length() > MAX_SHIFT
        || from_hip(hold.spot.position) > MAX_FROM_HIP.max(from_hip(step.landing.position) + ASTRAY)
}

impl Aim {
    pub fn at(spot: Spot) -> Self {
        Self { spot, ..Self::default() }
    }

    /// Follows the drive's wish, and says whether the ground must be surveyed again. `left` is seconds until arrival.
    pub fn follow(&mut self, step: &Step, left: f32, hold: &mut Foothold) -> bool {
        let moved = level(step.landing.position - self.spot.position);
        let turned = rotation::wrapped(step.landing.yaw - self.spot.yaw);
        self.spot = Spot { position: self.spot.position + moved, yaw: self.spot.yaw + turned };
        self.to_surveyed = Spot { position: self.to_surveyed.position - moved, yaw: self.to_surveyed.yaw - turned };
        self.since_survey += step.seconds;
        if self.even {
            hold.slide(moved);
            (hold.spot.yaw, self.slid) = (hold.spot.yaw + turned, self.slid + moved.length());
        }

        let departure = self.to_surveyed.position.length();
        let is_astray = !self.even && departure > ASTRAY && left > LAST_DIVERSION;
        let is_lost = left > URGENT_INTERVAL && is_given_up(hold, step);
        let tolerance = STALE_DISTANCE + if self.even { 0.0 } else { STALE_TIME * step.velocity.length() };
        let stale = (departure / tolerance).max(self.to_surveyed.yaw.abs() / STALE_ANGLE);
        let due = self.since_survey > SURVEY_INTERVAL && (stale > 1.0 || hold.surface.is_none());
        if self.since_survey > URGENT_INTERVAL && (is_astray || is_lost) {
            true
        } else if self.even {
            due || ((left..left + step.seconds).contains(&LAST_LOOK_AT) && stale > LAST_LOOK / STALE_DISTANCE)
        } else {
            left > LAST_CHANGE && (due || (hold.surface.is_none() && step.progress < RETRYING))
        }
    }

    /// Whether the foothold must be fitted again, which it is then taken to be.
    pub fn take_refit(&mut self) -> bool {
        let is_due = self.slid > MAX_SLIDE;
        self.slid *= f32::from(!is_due);
        is_due
    }

    /// Takes up what a survey found, or with `None`, that there is no ground to survey.
    pub fn settle(&mut self, survey: Option<&Survey>, step: &Step, hold: &mut Foothold, again: bool) {
        // The drive will retime the step, which moves its wish by this much.
        self.spot.position += step.leeway * (survey.map_or(1.0, |survey| survey.pace) - 1.0);
        match survey.and_then(|survey| survey.hold) {
            Some(found) => *hold = found,
            // Ground that was there a moment ago is believed over one survey that misses it.
            None if again && self.to_surveyed.position.length() < MOST_SHIFT => {}
            None => *hold = Foothold::level_with_root(self.spot),
        }
        *self = Self { even: survey.is_none_or(|survey| survey.even), ..Self::at(self.spot) };
    }
}
