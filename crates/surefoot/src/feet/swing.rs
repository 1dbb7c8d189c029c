//! The path of a flat foot from one foothold to the next.

use glam::Vec3;

use super::base::Base;
use super::clearance::{CHECKS, Clearance};
use super::foothold::Foothold;
use crate::gait::Step;
use crate::math::curve::mix;
use crate::math::{Flight, level};

/// From 0, a path that starts and ends with no acceleration, to 1, one with its most. The first leaves the ground more
/// cleanly; the second keeps a fast foot nearer to its hip.
const WALKING_SNAP: f32 = 0.25;
const RUNNING_SNAP: f32 = 0.9;
/// A walking foot rises for this share of its swing before it moves along, and likewise lands, so that it does not
/// scuff. One under a straight knee is lifted gently, and waits that much longer.
const LEAST_WAIT: f32 = 0.028;
const STRAIGHT_WAIT: f32 = 0.02;
/// A new plan leaves at least this share of the remaining time for moving along.
const LEAST_MOVING: f32 = 0.6;
/// The foot has its landing's heading and tilt by this share of the swing.
const TURNED_BY: f32 = 0.92;
/// Braking any harder than this, for each unit of distance over time squared, would need a run-up.
const MOST_BRAKING: f32 = 12.0;
/// A foot that is on its way up or down does not stop for a shorter pause than this.
const LEAST_PAUSE: f32 = 0.06;

/// The timing of one swing. Moments are shares of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swing {
    /// When it moves along.
    pub depart: f32,
    pub arrive: f32,
    least_wait: f32,
    /// It rises until `risen` to `crest` above the landing, and comes down from `descend`.
    risen: Option<f32>,
    descend: Option<f32>,
    crest: f32,
    snap: f32,
    /// The braking that it arrives with, known once it has departed.
    braking: Option<Vec3>,
}

impl Swing {
    pub fn new(run: f32, straightness: f32) -> Self {
        let least_wait = LEAST_WAIT * (1.0 - run);
        Self {
            depart: least_wait + STRAIGHT_WAIT * straightness,
            arrive: 1.0 - least_wait,
            least_wait,
            snap: mix(WALKING_SNAP, RUNNING_SNAP, run),
            ..Self::default()
        }
    }

    /// Times the rest of the swing to clear what lies on the way.
    pub fn plan(&mut self, base: &Base, hold: &Foothold, step: &Step, clearance: &Clearance<'_>) {
        let from_now = |share: f32| mix(step.progress, 1.0, share);
        let [before, after] = clearance.waits();
        if self.braking.is_none() {
            self.depart = self.depart.max(before);
        }
        self.arrive = (1.0 - after.max(self.least_wait)).max(from_now(LEAST_MOVING));

        let places = std::array::from_fn(|check| {
            let (mut swing, mut path) = (*self, base.path);
            swing.move_along(&mut path, hold, step, step.time_until(from_now((check + 1) as f32 / CHECKS as f32)));
            path.point.value
        });
        let climb = clearance.climb(&places, step, (self.depart, self.arrive), base.height.velocity < 0.0);
        self.crest = climb.top - hold.spot.position.y;
        self.risen = (climb.rising > 0.0).then(|| from_now(climb.rising));
        let pauses =
            self.risen.is_some() || base.height.velocity == 0.0 || (1.0 - climb.falling) * step.remaining > LEAST_PAUSE;
        self.descend = if climb.falling > 0.0 && pauses { Some(from_now(1.0 - climb.falling)) } else { self.risen };
    }

    pub fn advance(&mut self, base: &mut Base, hold: &Foothold, step: &Step) {
        let (dt, landing) = (step.seconds, hold.spot.position.y);
        self.move_along(&mut base.path, hold, step, dt);
        base.turn_to(hold, step.time_until(self.arrive.min(TURNED_BY)), dt);
        let descend = self.descend.map_or(0.0, |descend| step.time_until(descend).max(0.0));
        if let Some(risen) = self.risen {
            base.height.glide(landing + self.crest, step.time_until(risen), dt);
            self.risen = self.risen.filter(|&risen| risen > step.progress);
        } else if descend > 0.0 {
            // A foot that was on its way up or down when its plan changed comes to rest first.
            base.height.glide(base.height.ahead(descend / 3.0), descend, dt);
        }
        base.height.glide(landing, step.time_until(1.0) - descend, dt - descend);
    }

    fn move_along(&mut self, path: &mut Flight, hold: &Foothold, step: &Step, dt: f32) {
        let waiting = if self.braking.is_some() { 0.0 } else { step.time_until(self.depart).max(0.0) };
        let (target, seconds) = (level(hold.spot.position), step.time_until(self.arrive) - waiting);
        if dt > waiting {
            let braking = *self.braking.get_or_insert_with(|| {
                let gap = target - path.point.value - path.point.velocity * 0.5 * seconds;
                path.acceleration = gap * (6.0 * self.snap / (seconds * seconds).max(1e-4));
                -path.acceleration
            });
            // If the landing has come nearer since, there is less to brake.
            let most = MOST_BRAKING * (target - path.point.value).length() / (seconds * seconds).max(1e-6);
            path.glide(target, braking.clamp_length_max(most), seconds, dt - waiting);
        }
    }
}
