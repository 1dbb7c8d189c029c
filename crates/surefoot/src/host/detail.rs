//! Levels of detail, by distance and visibility.

use crate::character::Detail;
use crate::math::STANDARD_LEG;

/// A level is kept until the distance is this share past its border.
const HYSTERESIS: f32 = 0.05;
/// The cotangent of half of 45 degrees, the vertical field of view that distances are stated for.
const USUAL_FOCAL_LENGTH: f32 = 2.414_213_7;

/// How much work a character does, by how large the cameras show it.
///
/// Distances are metres, for a leg of 0.85 m and a field of view of 45 degrees: a giant, or a zoom, counts as nearer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DetailLevels {
    /// Each level, with the distance at which it starts. Nearer than all of them is [`Detail::FULL`]. The defaults are
    /// 30 updates a second with no minor joints from 20 m, 15 from 40 m, and 10 with basic feet from 80 m.
    pub by_distance: Vec<(f32, Detail)>,
    /// For a character that is hidden, or outside every camera's view. The default still poses it, 10 times a second,
    /// for its shadow and its hit boxes.
    pub unseen: Detail,
    /// Nearer than this many metres, a character counts as seen, so that footsteps just behind the camera are heard on
    /// time. The default is 6.
    pub unseen_from: f32,
}

impl Default for DetailLevels {
    fn default() -> Self {
        let major = Detail::FULL.minor_joints(false);
        let least = major.rate(10.0).basic_feet(true);
        let by_distance = vec![(20.0, major.rate(30.0)), (40.0, major.rate(15.0)), (80.0, least)];
        Self { by_distance, unseen: major.rate(10.0), unseen_from: 6.0 }
    }
}

impl DetailLevels {
    /// The level for a character that is at the `present` one, which it keeps while it is near a border.
    pub fn choose(&self, present: Detail, sight: Sight) -> Detail {
        let is_kept = [1.0 - HYSTERESIS, 1.0 + HYSTERESIS].into_iter().any(|factor| self.at(sight, factor) == present);
        if is_kept { present } else { self.at(sight, 1.0) }
    }

    fn at(&self, sight: Sight, factor: f32) -> Detail {
        let nearest = sight.nearest * factor;
        let near = (nearest < self.unseen_from).then_some(nearest);
        let Some(distance) = sight.apparent.map(|apparent| apparent * factor).or(near) else { return self.unseen };
        let reached = self.by_distance.iter().filter(|level| level.0 <= distance);
        reached.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(Detail::FULL, |level| level.1)
    }
}

/// How the cameras find a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sight {
    /// The least distance at which one shows it, as [`DetailLevels`] counts them.
    apparent: Option<f32>,
    /// Metres to the nearest, whichever way that looks.
    nearest: f32,
}

impl Sight {
    /// A body lies within this many legs of its root, with room to spare for a tail and for the camera's next move.
    /// Test a sphere of that radius against a camera's frustum.
    pub const BULK: f32 = 4.0;

    /// From a camera `distance` metres away that does not show it.
    pub fn unseen(distance: f32) -> Self {
        Self { apparent: None, nearest: distance }
    }

    /// From a camera that shows a body whose `leg` is so many metres, and in whose view it is `height` metres from the
    /// middle to the top, at the body's distance.
    pub fn seen(distance: f32, height: f32, leg: f32) -> Self {
        Self { apparent: Some(height.abs() * USUAL_FOCAL_LENGTH * STANDARD_LEG / leg), nearest: distance }
    }

    /// From the cameras of both.
    pub fn and(self, other: Self) -> Self {
        let apparent = self.apparent.into_iter().chain(other.apparent).reduce(f32::min);
        Self { apparent, nearest: self.nearest.min(other.nearest) }
    }
}
