//! A foot while the body is in the air, and its way back to the ground.

use glam::Vec3;

use super::aim::Aim;
use super::base::Base;
use super::fit::{Freedom, fit};
use super::foot::{Foot, Situation, State};
use super::foothold::Foothold;
use crate::gait::Spot;
use crate::math::curve::mix;
use crate::math::{Ease, Spring, Sprung, level, rotation};

/// A flying foot's spring, in hertz for each unit of `feet.fade_out`, and at the least.
const FLIGHT_FREQUENCY: (f32, f32) = (0.27, 1.0);
/// A foot that is still in the air when the body lands comes down at this speed, within these times over `feet.fade_in`.
const DROP_SPEED: f32 = 1.5;
const DROP_TIMES: (f32, f32) = (0.75, 3.5);
/// A flying foot is kept out of the ground while the root is this near to it, and for this long after it leaves.
const NEAR_GROUND: f32 = 0.45;
const TAKING_OFF: f32 = 0.3;
/// The legs push off, so the feet leave with this share of the body's upward speed.
const PUSH_OFF: f32 = 0.8;

impl Foot {
    /// Starts off the ground, with no lift to report: `airborne` with the body, or in the middle of a step.
    pub(super) fn start_flying(&mut self, airborne: bool) {
        if airborne {
            self.come_level();
        }
        (self.state, self.base) = (State::Flying(TAKING_OFF), Base::on(&self.hold));
    }

    /// Gives up its landing, and stays where it is in the air.
    pub(super) fn abandon_step(&mut self) {
        (self.state, self.hold) = (State::Flying(TAKING_OFF), Foothold::in_thin_air(self.base.spot()));
    }

    pub(super) fn fly(&mut self, situation: &Situation<'_>, spot: Spot) {
        let spring = Spring::critical((FLIGHT_FREQUENCY.0 * situation.sensor.tuning.fade_out).max(FLIGHT_FREQUENCY.1));
        let (step, velocity) = (spring.over(situation.dt), situation.motion.travel / situation.dt);
        let flown = if let State::Flying(flown) = self.state { flown } else { 0.0 };
        if flown == 0.0 {
            self.base.height.velocity = mix(self.base.height.velocity, velocity.y, PUSH_OFF);
        }
        if let Some(track) = situation.intent.track() {
            self.keep_to(situation, track, Vec3::ZERO);
            // It keeps to the root, as its animation does.
            let (height, fade) = (self.base.height.value + situation.motion.travel.y, situation.sensor.tuning.fade_out);
            self.base.height = Sprung::at(Ease::new(fade, fade).step(height, 0.0, situation.dt));
        } else {
            self.base.place.chase(&step, level(spot.position), level(velocity));
            self.base.height.chase(&step, spot.position.y, velocity.y);
            self.base.yaw.value = rotation::wrapped(self.base.yaw.value);
            self.base.yaw.follow(&step, self.base.nearest_yaw(spot.yaw));
        }
        self.base.normal.follow(&step, Vec3::Y);
        if situation.motion.air.clearance < NEAR_GROUND || flown < TAKING_OFF {
            let height = if flown < TAKING_OFF { self.base.height.value.max(0.0) } else { 0.0 };
            let under = Spot { position: self.base.position().with_y(height), yaw: self.base.yaw.value };
            let floor = fit(situation.sensor, &situation.limb.shape, under, Freedom::None);
            if floor.surface.is_some() && self.base.height.value < floor.spot.position.y {
                (self.base.height.value, self.base.height.velocity) = (floor.spot.position.y, 0.0);
            }
        }
        (self.state, self.climb, self.slope) = (State::Flying(flown + situation.dt), 0.0, 0.0);
        self.hold = Foothold::in_thin_air(self.base.spot());
        self.aim = Aim::at(self.hold.spot);
    }

    /// The body has landed, and the foot comes down where it is.
    pub(super) fn start_dropping(&mut self, situation: &Situation<'_>) {
        let fade_in = situation.sensor.tuning.fade_in.max(DROP_TIMES.1);
        let seconds = ((self.base.height.value + self.roll.flourish.y) / DROP_SPEED)
            .clamp(DROP_TIMES.0 / fade_in, DROP_TIMES.1 / fade_in);
        let position = level(self.base.place.ahead(0.5 * seconds));
        self.aim = Aim::at(Spot { position, ..self.base.spot() });
        self.hold = fit(situation.sensor, &situation.limb.shape, self.aim.spot, Freedom::Passing);
        self.base.height.velocity = 0.0;
        (self.state, self.climb) = (State::Dropping(seconds), 0.0);
    }
}
