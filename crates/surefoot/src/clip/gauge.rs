//! What can be measured of one foot, row by row.

use glam::Vec3;

use super::trail::Trails;
use super::travel::Travel;
use crate::math::curve::smoothstep;
use crate::rig::{Figure, Limb};

/// A foot that stays this far up all through is on a floor of its own: clips are often a little off.
pub(super) const MOST_HOVER: f32 = 0.06;
/// An ankle this far above its lowest is on a foot that has rolled or lifted.
const ROLLED: f32 = 0.05;

pub(super) struct Gauge {
    /// Of the sole's lowest point, above the floor of the rest pose.
    pub heights: Vec<f32>,
    pub lowest: f32,
    /// The level velocities over the ground of the foot's base, and of its ankle.
    pub slips: Vec<Vec3>,
    pub ankle_slips: Vec<Vec3>,
    /// From 1, where the ankle is at its lowest, to 0. Long toes dip through the floor in mid-swing; ankles do not.
    pub flatness: Vec<f32>,
}

impl Gauge {
    /// One for each leg. `travel` is the root's motion over the ground.
    pub fn all(trails: &Trails, figure: &Figure, travel: &Travel) -> Vec<Self> {
        // A model that sinks at rest is still animated on the ground, and so is one that rests well above it.
        let floor = rest_floor(figure);
        let floor = if floor > 2.0 * MOST_HOVER { 0.0 } else { floor.clamp(0.0, MOST_HOVER) };
        let gauge = |leg: usize| {
            let rows = trails.rows(leg);
            let heights: Vec<f32> = rows.iter().map(|foot| foot.base.y - floor).collect();
            let ankles = rows.iter().map(|foot| foot.ankle.y);
            let low = ankles.clone().fold(f32::INFINITY, f32::min);
            let rolled = (0.5 * (ankles.clone().fold(low, f32::max) - low)).clamp(1e-3, ROLLED);
            Self {
                lowest: heights.iter().copied().fold(f32::INFINITY, f32::min),
                heights,
                slips: trails.slips(leg, travel, |foot| foot.base),
                ankle_slips: trails.slips(leg, travel, |foot| foot.ankle),
                flatness: ankles.map(|height| smoothstep(rolled, 0.0, height - low)).collect(),
            }
        };
        (0..figure.limbs.len()).map(gauge).collect()
    }
}

/// The height of the lowest sole in the rest pose.
pub(super) fn rest_floor(figure: &Figure) -> f32 {
    figure.limbs.iter().map(Limb::rest_floor).fold(f32::INFINITY, f32::min)
}
