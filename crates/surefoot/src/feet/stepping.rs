//! A foot from its lift to its landing: it keeps its aim, surveys the ground for it, and follows the path there.

use glam::Vec3;

use super::aim::{Aim, LAST_CHANGE, is_given_up};
use super::clearance::Clearance;
use super::fit::{Freedom, MIN_RISER, fit};
use super::foot::{Foot, MIN_SINKING, Situation, State};
use super::foothold::Foothold;
use super::survey::{SLOPE_BASE, Surveyor};
use super::swing::Swing;
use crate::gait::{Spot, Step};
use crate::math::curve::smoothstep;
use crate::math::{rise, rotation};

/// The height that the heel of a foot that lands toes first is sure to have.
const RAISED_HEEL: f32 = 0.03;
/// That holds over these cosines of the angle between the foot and its way, since the heel must be at the back.
const HEEL_BEHIND: (f32, f32) = (0.6, 0.9);
/// A swing whose progress falls by more than this has been taken over by another drive, and begins anew.
const MOST_SETBACK: f32 = 0.05;
/// A step that gets less far than this past the other foot says nothing of the slope.
const LEAST_SLOPE_STEP: f32 = SLOPE_BASE / 3.0;

/// A foothold that moves this far in mid-swing is another one.
const MIN_DIVERSION: f32 = 0.1;
/// A body that is more unsteady than this can slide a foothold off the line that was surveyed.
const MIN_UNSTEADINESS: f32 = 0.5;

impl Foot {
    pub(super) fn swing(&mut self, situation: &Situation<'_>, step: &Step) {
        let again = matches!(self.state, State::Swinging)
            && self.roll.progress.is_none_or(|last| last <= step.progress + MOST_SETBACK);
        if !again {
            self.lift(situation, step);
        }
        let (mut step, unsteadiness) = (*step, situation.motion.unsteadiness());
        step.landing.position = self.swing.path.steady(&step, self.aim.spot.position, self.aim.even, unsteadiness);
        let left = step.time_until(self.swing.path.timing.arrive) - step.seconds;
        let is_unsure =
            |hold: &Foothold| left < LAST_CHANGE && (hold.normal != Vec3::Y || unsteadiness > MIN_UNSTEADINESS);
        let before = is_unsure(&self.hold).then_some(self.hold);
        if !again || self.aim.follow(&step, left, &mut self.hold) {
            self.survey(situation, &step, again, left > LAST_CHANGE);
        }
        if let Some(before) = before.filter(|_| is_unsure(&self.hold) && self.aim.take_refit()) {
            self.refit(situation, before);
        }
        if self.pace != 1.0 {
            step = self.paced(&step);
        }
        self.swing.advance(&mut self.base, &self.hold, &step, unsteadiness);
        self.state = State::Swinging;
    }

    #[inline(never)]
    fn lift(&mut self, situation: &Situation<'_>, step: &Step) {
        let is_near = self.posed.is_some() && self.hold.surface.is_some();
        self.from = match self.state {
            State::Planted(_) => self.hold.spot.position,
            _ => self.base.position() * Vec3::new(1.0, f32::from(is_near), 1.0),
        };
        self.roll.progress = None;
        self.shuns_drops = (self.shuns_drops || self.sunk) && !step.strides;
        (self.left_overhangs, self.left_ground) = (self.hold.overhangs, self.hold.surface.is_some());
        self.base.height.velocity = self.base.height.velocity.max(0.0);
        self.aim = Aim::at(step.landing);
        let home = situation.intent.home.position;
        self.swing = Swing::new(&self.base, home, step, situation.run, self.straightness(situation));
    }

    /// Lays a foothold that has slid on the ground again. At another level it goes back to where it was `before`.
    fn refit(&mut self, situation: &Situation<'_>, before: Foothold) {
        let found = fit(situation.sensor, &situation.limb.shape, self.hold.spot, Freedom::None);
        if (found.spot.position.y - self.hold.spot.position.y).abs() > MIN_RISER {
            (self.hold, self.aim.even) = (before, false);
        } else if found.surface.is_some() {
            self.hold = found;
        }
    }

    /// Finds the foothold, `again` or for the first time, and if there is `time` plans the way to it.
    #[inline(never)]
    fn survey(&mut self, situation: &Situation<'_>, step: &Step, again: bool, time: bool) {
        let (is_first, before) = (!again, self.hold.spot.position);
        let given_up = again && is_given_up(&self.hold, step);
        if given_up || (again && situation.motion.unsteadiness() == 1.0) {
            // The foot has left the line from its lift, so the new one starts where it is.
            let place = self.base.position();
            self.from = place.with_y(situation.sensor.ground_at(place).map_or(self.from.y, |ground| ground.point.y));
        }
        if given_up {
            self.aim = Aim::at(step.landing);
        }
        let again = again && self.hold.surface.is_some() && !given_up;
        let surveyor = Surveyor {
            sensor: situation.sensor,
            limb: situation.limb,
            step,
            from: Spot { position: self.from, yaw: self.base.yaw.value },
            aim: self.aim.spot,
            partner: self.partner.position,
            chosen: again.then_some(self.hold),
            running: situation.run > 0.5,
            passing: step.strides,
            hip_width: situation.hip_width,
            max_drop: if self.shuns_drops { MIN_SINKING } else { situation.sensor.tuning.max_drop },
        };
        let survey = situation.sensor.ground.map(|_| surveyor.survey());
        self.aim.settle(survey.as_ref(), step, &mut self.hold, again);
        let stride = self.hold.spot.position - self.partner.position;
        let along = stride.dot(step.leeway.normalize_or_zero());
        let broken = survey.as_ref().is_some_and(|survey| !survey.profile.is_even());
        self.climb = if broken { stride.y - rise(self.hold.normal, stride) } else { 0.0 };
        self.slope = if along > LEAST_SLOPE_STEP { stride.y / along.max(SLOPE_BASE) } else { 0.0 };

        let Some(survey) = survey else { return };
        self.pace = survey.pace;

        let paced = self.paced(step);
        if is_first {
            self.swing.path.aim(&paced, self.hold.spot.position, self.pace);
        }
        self.swing.is_diverted |= !is_first && !survey.even && before.distance(self.hold.spot.position) > MIN_DIVERSION;
        if !again || time {
            let along = rotation::heading(self.hold.spot.yaw).dot(survey.profile.direction);
            let ahead = smoothstep(HEEL_BEHIND.0, HEEL_BEHIND.1, along);
            let clearance =
                Clearance::new(&self.base, &self.hold, &survey, RAISED_HEEL * ahead * self.toes_first(step));
            if is_first {
                self.swing.wait_for_risers(&clearance, situation.run);
            }
            self.swing.plan(&self.base, &paced, self.hold.spot.position, &clearance);
        }
    }

    /// The drive takes up a new pace from the next slice on; the path is timed for it already.
    fn paced(&self, step: &Step) -> Step {
        let landing = Spot { position: step.landing.position + step.leeway * (self.pace - 1.0), ..step.landing };
        Step { remaining: step.remaining * self.pace, travel: step.travel * self.pace, landing, ..*step }
    }
}
