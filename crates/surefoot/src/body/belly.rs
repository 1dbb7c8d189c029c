//! Keeps the belly of a long body off whatever stands out between its feet.

use glam::Vec3;

use crate::gait::Drive;
use crate::math::{Ease, Incline, rotation};
use crate::motion::{Motion, Sensor};
use crate::rig::{BELLY_POINTS, FORE, HIND, Stance, Trunk};

/// The room that is kept under the belly, and that is kept even if a foot must hang.
const GAP: f32 = 0.07;
const LEAST_GAP: f32 = 0.045;
/// The ground is felt again after this much travel, or this long.
const STALE_DISTANCE: f32 = 0.07;
const STALE_TIME: f32 = 0.5;
/// It is felt where the belly will be this much later.
const LEAD: f32 = 0.24;
/// A bump is remembered while the next point of the belly comes up to it, as on stairs.
const MEMORY: Ease = Ease::new(18.0, 1.3);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Belly {
    /// How far the ground under each point stands above the plane of the feet: as last felt, and as remembered.
    felt: [f32; BELLY_POINTS],
    bumps: [f32; BELLY_POINTS],
    /// From 1 just after a probe, down to 0.
    fresh: f32,
}

impl Belly {
    /// `lie` is the plane of the feet.
    pub fn feel(
        &mut self,
        dt: f32,
        sensor: &Sensor<'_>,
        motion: &Motion,
        trunk: &Trunk,
        drive: &Drive<'_>,
        lie: &Incline,
    ) {
        let (yaw, centre) = (drive.hips.yaw, drive.stance.centre);
        let moved = motion.travel.length() + motion.turn.abs() * 0.5 * trunk.span();
        self.fresh -= moved / STALE_DISTANCE + dt / STALE_TIME;
        if self.fresh <= 0.0 {
            let slope = lie.gradient.dot(rotation::heading(yaw));
            let points: [Vec3; BELLY_POINTS] = std::array::from_fn(|point| {
                let ahead = trunk.belly.get(point).map_or(0.0, |point| point.z) / (1.0 + slope * slope).sqrt();
                let place = rotation::yaw(yaw) * (centre + Vec3::Z * ahead) + motion.velocity * LEAD;
                place.with_y(lie.height_at(place))
            });
            let samples = sensor.ground_at_all(points, trunk.belly.len());
            self.felt =
                std::array::from_fn(|point| samples[point].map_or(0.0, |found| found.point.y - points[point].y));
            self.fresh = 1.0;
        }
        for (bump, felt) in self.bumps.iter_mut().zip(self.felt) {
            *bump = MEMORY.step(*bump, felt.max(0.0), dt);
        }
    }

    /// How far each end should rise to keep the gap, and the least rise, often a drop, that keeps it off the ground.
    pub fn limits(&self, trunk: &Trunk, stance: &Stance) -> [[f32; 2]; 2] {
        [(GAP, 0.0), (LEAST_GAP, f32::NEG_INFINITY)].map(|(gap, least)| {
            trunk.belly.iter().zip(self.bumps).fold([least; 2], |rises, (point, bump)| {
                let rooms = trunk.rooms(point.z, (stance.standing_height + point.y - gap).max(0.0) - bump);
                [HIND, FORE].map(|end| rises[end].max(-rooms[end]))
            })
        })
    }
}
