//! A wall in the body's way. A controller stops dead at one, and only a body that has seen it coming keeps its legs out.

use glam::Vec3;

use super::Sensor;
use crate::math::level;

/// A controller's axis stops about this far from a wall.
const CONTROLLER_RADIUS: f32 = 0.3;
/// It is looked for this often, this far off, and as much farther as the body goes in this long.
const INTERVAL: f32 = 0.1;
const NEAR: f32 = 0.8;
const LOOK_AHEAD: f32 = 0.45;
/// The ground at its foot is felt this far in front of it.
const FOOT_OFFSET: f32 = 0.05;
/// What rises less than this share of `feet.probe_above` from there is a stair.
const MIN_HEIGHT: f32 = 0.8;

/// An upright plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    /// Level, and away from it.
    pub normal: Vec3,
    /// From the origin.
    distance: f32,
}

impl Wall {
    /// How far a point is in front of it.
    pub fn gap(&self, point: Vec3) -> f32 {
        self.distance + self.normal.dot(point)
    }

    /// The move that takes a point at least `gap` in front of it.
    pub fn push(&self, point: Vec3, gap: f32) -> Vec3 {
        self.normal * (gap - self.gap(point)).max(0.0)
    }

    /// How near it stops a body whose `root` is there: never nearer than that has come itself.
    pub(super) fn stop(&self, root: Vec3) -> f32 {
        CONTROLLER_RADIUS.min(self.gap(root))
    }

    fn find(sensor: &Sensor<'_>, way: Vec3, length: f32) -> Option<Self> {
        let height = sensor.tuning.probe_above;
        let hit = sensor.ray(Vec3::Y * height, way, length).filter(|hit| !sensor.is_walkable(hit))?;
        let normal = level(hit.normal).try_normalize()?;
        let foot = sensor.down(hit.point + normal * FOOT_OFFSET, 0.0, MIN_HEIGHT * height);
        foot.is_none_or(|foot| !sensor.is_walkable(&foot)).then(|| Self { normal, distance: -normal.dot(hit.point) })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lookout {
    pub wall: Option<Wall>,
    since_look: f32,
}

impl Lookout {
    pub fn look_now(&mut self) {
        self.since_look = INTERVAL;
    }

    /// The body has gone by `travel`, and the root goes on at `velocity`.
    pub fn update(&mut self, dt: f32, travel: Vec3, velocity: Vec3, sensor: &Sensor<'_>) {
        if let Some(wall) = &mut self.wall {
            wall.distance = wall.gap(travel);
        }
        self.since_look += dt;
        let (way, speed) = velocity.normalize_and_length();
        if self.since_look < INTERVAL || speed == 0.0 {
            return;
        }
        let beside =
            self.wall.filter(|wall| wall.distance < NEAR).and_then(|wall| Wall::find(sensor, -wall.normal, NEAR));
        let wall = beside.or_else(|| Wall::find(sensor, way, NEAR + LOOK_AHEAD * speed));
        *self = Self { wall, since_look: 0.0 };
    }
}
