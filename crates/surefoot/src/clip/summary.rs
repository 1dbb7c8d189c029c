//! A few figures that say what kind of motion a clip is.

use glam::Vec3;

use super::contacts::Contacts;
use super::likeness::Likeness;
use super::trail::Trails;
use crate::rig::Figure;

/// Of the clip in place. Lengths are standard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    /// The hips' height as a share of their height when standing: the mean, and at the first and last frames.
    pub hips_height: f32,
    pub hips_start: f32,
    pub hips_end: f32,
    pub hips_lowest: f32,
    pub hips_highest: f32,
    /// The share of the time for which no foot is planted.
    pub flight: f32,
    /// The diagonal of the box that holds the hips' path, and the largest such of an ankle.
    pub hips_range: f32,
    pub feet_range: f32,
    /// How far the joints of legs, trunk and arms get from the first frame, and how far from it they end. A clip that
    /// ends where it began has a gap of a centimetre or so at most.
    pub pose_range: f32,
    pub pose_gap: f32,
}

impl Summary {
    pub(super) fn new(trails: &Trails, contacts: &[Contacts], likeness: &Likeness, figure: &Figure) -> Self {
        let (rows, legs) = (0..=trails.intervals(), &trails.legs);
        let middle = |row: usize| legs.iter().map(|leg| leg[row].hip).sum::<Vec3>() / legs.len() as f32;
        let height = |row: usize| middle(row).y / figure.stance.standing_height;
        let flies =
            |row: &usize| contacts.iter().all(|leg| !leg.at(&trails.timeline, *row as f32 * trails.step()).planted);
        let count = (trails.intervals() + 1) as f32;
        Self {
            hips_height: rows.clone().map(height).sum::<f32>() / count,
            hips_start: height(0),
            hips_end: height(trails.intervals()),
            hips_lowest: rows.clone().map(height).fold(f32::INFINITY, f32::min),
            hips_highest: rows.clone().map(height).fold(f32::NEG_INFINITY, f32::max),
            flight: rows.clone().filter(flies).count() as f32 / count,
            hips_range: diagonal(rows.map(middle)),
            feet_range: legs.iter().map(|leg| diagonal(leg.iter().map(|foot| foot.ankle))).fold(0.0, f32::max),
            pose_range: likeness.range(),
            pose_gap: likeness.gap(),
        }
    }
}

fn diagonal(points: impl Iterator<Item = Vec3> + Clone) -> f32 {
    points.clone().fold(Vec3::NEG_INFINITY, Vec3::max).distance(points.fold(Vec3::INFINITY, Vec3::min))
}
