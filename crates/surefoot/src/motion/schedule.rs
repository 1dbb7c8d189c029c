//! Says when the stages plan. In between they only evaluate what was planned.
//!
//! They plan on every slice from the moment that the root departs from its way until all that follows it has settled.

use glam::Vec3;

/// A root has departed once its velocity along the body's axes, or its rate of turning, has changed by this much.
const DEPARTURE: f32 = 0.02;
/// So has the ground, once its gradient has.
const NEW_GRADIENT: f32 = 0.02;
/// The slowest spring that follows the root has settled in this long.
const SETTLING: f32 = 0.76;
/// What gives no sign of changing, such as a floor that sinks, is noticed within this long. Neither time is a whole
/// number of frames at a usual rate, so rounding does not decide the frame of a plan.
const MAX_AGE: f32 = 0.21;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Schedule {
    /// The root's level velocity since it last departed, with its rate of turning in place of a climb.
    way: Vec3,
    kept_for: f32,
    gradient: Vec3,
    age: f32,
    /// The seconds since the last plan, if this slice makes another.
    pub due: Option<f32>,
}

impl Schedule {
    /// The root has this `way`, and `is_calm` if the body has caught up with it and nothing is in the offing.
    pub(super) fn watch(&mut self, dt: f32, way: Vec3, is_calm: bool) {
        if is_calm && way.distance_squared(self.way) < DEPARTURE * DEPARTURE {
            self.kept_for = (self.kept_for + dt).min(SETTLING);
        } else {
            (self.way, self.kept_for) = (way, 0.0);
        }
    }

    /// Something has changed that the root does not show.
    pub fn disturb(&mut self) {
        self.kept_for = 0.0;
    }

    /// Whether the root has long kept its way.
    #[inline]
    pub fn is_steady(&self) -> bool {
        self.kept_for == SETTLING
    }

    /// Decides for a slice over ground of this `gradient`, in which the drive `is_settled` or not.
    pub fn decide(&mut self, dt: f32, gradient: Vec3, is_settled: bool) {
        self.age += dt;
        let holds = self.is_steady() && is_settled && self.age < MAX_AGE;
        self.due = None;
        if !(holds && gradient.distance_squared(self.gradient) < NEW_GRADIENT * NEW_GRADIENT) {
            (self.due, self.gradient) = (Some(std::mem::take(&mut self.age)), gradient);
        }
    }
}
