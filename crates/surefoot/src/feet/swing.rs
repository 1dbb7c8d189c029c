//! The way of a flat foot from one foothold to the next: a level path, and a height that clears what lies on it.

use glam::Vec3;

use super::base::Base;
use super::clearance::Clearance;
use super::foothold::Foothold;
use super::path::Path;
use crate::gait::Step;
use crate::math::curve::mix;
use crate::math::{Sprung, level};

/// A walking foot rises for this share of its swing before it moves along, and likewise lands, so that it does not
/// scuff. One under a straight knee is lifted gently, and waits that much longer.
const MIN_WAIT: f32 = 0.028;
const STRAIGHT_WAIT: f32 = 0.02;
/// The foot has its landing's heading and tilt by this share of the swing.
const TURNED_BY: f32 = 0.92;
/// A foot that is on its way up or down does not stop for a shorter pause than this.
const MIN_PAUSE: f32 = 0.06;

/// A runner has time for only this share of a wait at a riser.
const RUNNING_WAIT: f32 = 0.2;
/// A foot needs to rise or fall by no more than this many times its way a second, and this. Any more is braked at this.
const CLOSING: f32 = 25.0;
const SPARE_SPEED: f32 = 0.3;
const BRAKING: f32 = 80.0;

/// Moments are shares of the swing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swing {
    pub path: Path,
    /// Whether it has changed its mind on broken ground.
    pub is_diverted: bool,
    /// Heights are over a ramp with this gradient, so the foot keeps to a slope wherever the body takes it.
    ramp: Vec3,
    /// It rises until `risen` to `crest` above the landing, and comes down from `descend`.
    risen: Option<f32>,
    descend: Option<f32>,
    crest: f32,
}

impl Swing {
    pub fn new(base: &Base, home: Vec3, step: &Step, run: f32, straightness: f32) -> Self {
        let (wait, mut path) = (MIN_WAIT * (1.0 - run), Path::new(base.place, home, step, run));
        (path.timing.depart, path.timing.arrive) = (wait + STRAIGHT_WAIT * straightness * (1.0 - run), 1.0 - wait);
        Self { path, ..Self::default() }
    }

    /// Has the foot wait for any riser that it must clear first, or last. Only a swing that is just beginning can.
    pub fn wait_for_risers(&mut self, clearance: &Clearance<'_>, run: f32) {
        let [before, after] = clearance.waits().map(|wait| wait * mix(1.0, RUNNING_WAIT, run));
        (self.path.timing.depart, self.path.timing.arrive) =
            (self.path.timing.depart.max(before), self.path.timing.arrive.min(1.0 - after));
    }

    /// Times the rest of the swing to clear what lies on the way.
    pub fn plan(&mut self, base: &Base, step: &Step, foothold: Vec3, clearance: &Clearance<'_>) {
        let from_now = |share: f32| mix(step.progress, 1.0, share);
        self.ramp = clearance.ramp;
        let climbing = base.height.velocity - self.ramp.dot(base.place.velocity);
        let places = self.path.ahead(step, foothold);
        let climb = clearance.climb(&places, step, (self.path.timing.depart, self.path.timing.arrive), climbing < 0.0);
        self.crest = climb.crest;
        self.risen = (climb.rising > 0.0).then(|| from_now(climb.rising));
        let pauses = self.risen.is_some() || climbing == 0.0 || (1.0 - climb.falling) * step.remaining > MIN_PAUSE;
        self.descend = if climb.falling > 0.0 && pauses { Some(from_now(1.0 - climb.falling)) } else { self.risen };
    }

    pub fn advance(&mut self, base: &mut Base, hold: &Foothold, step: &Step, unsteadiness: f32) {
        let (dt, before) = (step.seconds, base.place);
        if dt <= 0.0 {
            return;
        }
        let over = |height: f32, place: Vec3| height - self.ramp.dot(level(place));
        let mut height = Sprung {
            value: over(base.height.value, before.value),
            velocity: over(base.height.velocity, before.velocity),
        };
        let landing = over(hold.spot.position.y, hold.spot.position);

        let place = self.path.advance(step, hold.spot.position);
        base.place = Sprung { value: place, velocity: (place - before.value) / dt.max(1e-3) };
        base.turn_to(hold, step.time_until(self.path.timing.arrive.min(TURNED_BY)), dt);

        // A new plan may find the foot rising or falling far faster than it needs to.
        let (low, high) = ((landing - height.value).min(0.0), (landing + self.crest - height.value).max(0.0));
        let needed = height.velocity.clamp(CLOSING * low - SPARE_SPEED, CLOSING * high + SPARE_SPEED);
        height.velocity += (needed - height.velocity).clamp(-BRAKING * dt, BRAKING * dt) * unsteadiness;
        let descend = self.descend.map_or(0.0, |descend| step.time_until(descend).max(0.0));
        if let Some(risen) = self.risen {
            height.glide(landing + self.crest, step.time_until(risen), dt);
            self.risen = self.risen.filter(|&risen| risen > step.progress);
        } else if descend > 0.0 {
            // A foot that was on its way up or down when its plan changed comes to rest first.
            height.glide(height.ahead(descend / 3.0), descend, dt);
        }
        height.glide(landing, step.time_until(1.0) - descend, dt - descend);
        base.height = Sprung {
            value: height.value + self.ramp.dot(place),
            velocity: height.velocity + self.ramp.dot(base.place.velocity),
        };
    }
}
