//! Tells a jump or a fall from a climb, for hosts that do not say.

use glam::Vec3;

use super::Sensor;
use super::frame::{MAX_HOVER, NEAR_GROUND};
use crate::math::{Sprung, rotation};

/// A controller can rest on an edge this far from its axis, with nothing straight beneath it.
const CONTROLLER_RADIUS: f32 = 0.27;
/// A root that rises or falls slower than this is not in flight.
const LEAST_FLIGHT_SPEED: f32 = 0.4;
/// A root that has stayed that slow for longer than the top of a jump lasts has landed on something unseen.
const LONGEST_HOVER: f32 = 0.2;
/// A root this near to the ground is on it. One near it has landed once its fall has slowed to this share in a slice.
const TOUCHING: f32 = 0.015;
const STOPPED: f32 = 0.7;
/// The ground is not looked for beyond this distance below.
const FAR: f32 = 1.5;

/// How far a root rides over all the ground that its controller could rest on, if that is plainly what it does.
pub(crate) fn hover(sensor: &Sensor<'_>) -> f32 {
    let gap = |offset: Vec3| sensor.down(offset, CONTROLLER_RADIUS, MAX_HOVER).map_or(FAR, |ground| -ground.point.y);
    let under = gap(Vec3::ZERO);
    if !(NEAR_GROUND..FAR).contains(&under) {
        return 0.0;
    }
    let ring = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|way| gap(way * CONTROLLER_RADIUS));
    ring.into_iter().fold(under, f32::min).max(0.0)
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Air {
    pub airborne: bool,
    /// The height of the root over the ground beneath it, while airborne.
    pub clearance: f32,
    hovered: f32,
    last_climb: f32,
    missed: bool,
}

impl Air {
    pub fn starting(airborne: bool) -> Self {
        Self { airborne, clearance: FAR, ..Self::default() }
    }

    /// The `root` is there, and its `velocity` is unsmoothed. `footing` is the lowest and the highest ground that the feet know of.
    pub fn update(
        &mut self,
        dt: f32,
        told: Option<bool>,
        Sprung { value: root, velocity }: Sprung<Vec3>,
        footing: (f32, f32),
        gap: f32,
        sensor: &Sensor<'_>,
    ) {
        let flying = velocity.y.abs() > LEAST_FLIGHT_SPEED;
        let unexplained = flying && (footing.1 < -gap || footing.0 > gap);
        let stopped_falling = self.last_climb < -LEAST_FLIGHT_SPEED && velocity.y > STOPPED * self.last_climb;
        self.last_climb = velocity.y;
        let missed = std::mem::take(&mut self.missed);
        if told == Some(true) || !(self.airborne || unexplained || told.is_some()) {
            self.airborne = false;
            return;
        }
        let clearance_at =
            |offset: Vec3| sensor.down(root + offset, CONTROLLER_RADIUS, FAR).map_or(FAR, |ground| -ground.point.y);
        self.clearance = clearance_at(Vec3::ZERO);
        self.hovered = if flying { 0.0 } else { self.hovered + dt };
        let near_ground = || {
            let ahead = rotation::yaw_of(velocity);
            let ring = [0.0, 2.0, 1.0, 3.0].map(|quarter| ahead + quarter * std::f32::consts::FRAC_PI_2);
            self.clearance < gap
                || ring.iter().any(|&yaw| clearance_at(rotation::heading(yaw) * CONTROLLER_RADIUS) < gap)
        };
        self.airborne = match told {
            Some(grounded) => !grounded,
            None if sensor.ground.is_none() => false,
            None if self.airborne => {
                !(self.clearance < TOUCHING || self.hovered > LONGEST_HOVER || (stopped_falling && near_ground()))
            }
            // One frame in which every probe misses is not a fall.
            None => !near_ground() && (self.clearance < FAR || missed),
        };
        self.missed = self.clearance >= FAR;
    }
}
