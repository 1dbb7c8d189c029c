//! Keeps the belly of a long body off whatever stands out between its feet.

use glam::Vec3;

use crate::math::{Ease, Incline, rotation};
use crate::motion::{Motion, Sensor};
use crate::rig::{BELLY_POINTS, Stance, Trunk};

/// The room that is kept under the belly.
const GAP: f32 = 0.05;
/// The ground is felt again after this much travel, or this long.
const STALE_DISTANCE: f32 = 0.07;
const STALE_TIME: f32 = 0.5;
/// It is felt where the belly will be this much later.
const LEAD: f32 = 0.12;
/// A bump is remembered while the next point of the belly comes up to it, as on stairs.
const MEMORY: Ease = Ease::new(25.0, 2.5);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Belly {
    /// How far the ground under each point stands above the plane of the feet: as last felt, and as remembered.
    felt: [f32; BELLY_POINTS],
    bumps: [f32; BELLY_POINTS],
    /// From 1 just after a probe, down to 0.
    fresh: f32,
}

impl Belly {
    /// The body faces `yaw`, with the middle of its stance at `centre` along those axes.
    pub fn feel(
        &mut self,
        dt: f32,
        sensor: &Sensor<'_>,
        motion: &Motion,
        trunk: &Trunk,
        lie: &Incline,
        (yaw, centre): (f32, Vec3),
    ) {
        let moved = motion.travel.length() + motion.turn.abs() * 0.5 * trunk.span();
        self.fresh -= moved / STALE_DISTANCE + dt / STALE_TIME;
        if self.fresh <= 0.0 {
            let slope = lie.gradient.dot(rotation::heading(yaw));
            let points: [Vec3; BELLY_POINTS] = std::array::from_fn(|point| {
                let ahead = trunk.belly[point].z / (1.0 + slope * slope).sqrt();
                let place = rotation::yaw(yaw) * (centre + Vec3::Z * ahead) + motion.velocity * LEAD;
                place.with_y(lie.height_at(place))
            });
            let samples = sensor.ground_at_all(points, BELLY_POINTS);
            self.felt =
                std::array::from_fn(|point| samples[point].map_or(0.0, |found| found.point.y - points[point].y));
            self.fresh = 1.0;
        }
        for (bump, felt) in self.bumps.iter_mut().zip(self.felt) {
            *bump = MEMORY.step(*bump, felt.max(0.0), dt);
        }
    }

    /// How far each end should rise.
    pub fn lifts(&self, trunk: &Trunk, stance: &Stance) -> [f32; 2] {
        trunk.belly.iter().zip(self.bumps).fold([0.0; 2], |lifts, (point, bump)| {
            let needed = bump - (stance.standing_height + point.y - GAP).max(0.0);
            let leverage = trunk.leverage(point.z);
            [0, 1].map(|end| lifts[end].max(needed * leverage[end]))
        })
    }
}
