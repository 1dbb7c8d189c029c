//! Keeps a swinging foot's landing up to date, probing again only when the wish has moved.

use super::foothold::Foothold;
use super::survey::{MOST_SHIFT, Survey};
use crate::gait::{Spot, Step};

use crate::math::{level, rotation};

/// The ground is probed again once the wish has moved or turned this far, but no more often than this.
const STALE_DISTANCE: f32 = 0.04;
const STALE_ANGLE: f32 = 0.15;
const SURVEY_INTERVAL: f32 = 0.07;
/// A change this small is worth one last look.
const LAST_LOOK: f32 = 0.008;
/// Over broken ground a foot keeps its foothold from this long before it lands.
pub(super) const LAST_CHANGE: f32 = 0.15;
/// The last look comes this long before the landing, and a first that found nothing is repeated for this share of the swing.
const LAST_LOOK_AT: f32 = 0.1;
const RETRYING: f32 = 0.15;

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

impl Aim {
    pub fn at(spot: Spot) -> Self {
        Self { spot, ..Self::default() }
    }

    /// Follows the drive's wish, and says whether the ground must be surveyed again. `left` is seconds until arrival.
    /// A `tracked` foot lands where its animation puts it, however late that is known, if the ground allows.
    pub fn follow(&mut self, step: &Step, left: f32, tracked: bool, hold: &mut Foothold) -> bool {
        let (moved, turned) =
            (level(step.landing.position - self.spot.position), rotation::wrapped(step.landing.yaw - self.spot.yaw));
        let (moved, turned) = (moved * f32::from(!tracked || self.even || left > 0.1), turned);
        self.spot = Spot { position: self.spot.position + moved, yaw: self.spot.yaw + turned };
        self.to_surveyed = Spot { position: self.to_surveyed.position - moved, yaw: self.to_surveyed.yaw - turned };
        self.since_survey += step.seconds;
        if self.even {
            hold.slide(moved);
            self.slid += moved.length();
            hold.spot.yaw += turned;
        }

        if !tracked
            && level(hold.spot.position - step.landing.position).length() > super::path::MAX_SHIFT
            && self.since_survey > 0.03
            && left > 0.03
        {
            return true;
        }
        let stale = (self.to_surveyed.position.length()
            / (STALE_DISTANCE + 0.025 * step.velocity.length() * f32::from(!self.even)))
        .max(self.to_surveyed.yaw.abs() / STALE_ANGLE);
        let due = self.since_survey > SURVEY_INTERVAL && (stale > 1.0 || hold.surface.is_none());
        if self.even {
            let last_look = (left..left + step.seconds).contains(&LAST_LOOK_AT) && stale > LAST_LOOK / STALE_DISTANCE;
            last_look || due
        } else {
            let is_astray =
                !tracked && self.to_surveyed.position.length() > 0.17 && self.since_survey > 0.03 && left > 0.06;
            is_astray || left > LAST_CHANGE && (due || (hold.surface.is_none() && step.progress < RETRYING))
        }
    }

    pub fn has_slid(&self) -> bool {
        self.slid > 0.025
    }

    pub fn fitted(&mut self) {
        self.slid = 0.0;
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
        self.even = survey.is_none_or(|survey| survey.even);
        (self.to_surveyed, self.since_survey) = (Spot::default(), 0.0);
        self.slid = 0.0;
    }
}
