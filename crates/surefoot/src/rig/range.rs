//! The ground that each leg of an animal can cover, which sets the length of its stride.

use glam::Vec3;

use super::{Build, Limb, Stance};
use crate::math::level;

/// The share of its length that a leg is stretched to at either end of its stroke.
const STROKE_REACH: f32 = 0.98;
/// How far an animal's hips dip to lengthen the stroke, and the pitch by which its trailing heel helps.
pub(crate) const STROKE_DIP: f32 = 0.05;
const TRAILING_PITCH: f32 = -0.5;
/// The least and the most that a stroke can be, for each kind of body.
const BIRD_STROKES: (f32, f32) = (0.4, 0.68);
const BEAST_STROKES: (f32, f32) = (0.35, 0.78);
const CRAWLER_STROKES: (f32, f32) = (0.3, 0.6);
/// A stroke in radii of the leg's range. A sprawling leg that used more would fold up at one end of it.
const CRAWLER_RADII: f32 = 0.72;
/// Any other uses nearly the whole diameter, and leaves a little for its swing to overshoot.
const BEAST_RADII: f32 = 1.85;
/// Even a leg that barely reaches the ground is given this much.
const LEAST_RADIUS: f32 = 0.2;
/// The room between a hind foot at the front of its stroke and a forefoot at the back of its own.
const FOOT_GAP: f32 = 0.08;

/// A disc of level ground that a foot can stand anywhere in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    /// From under the hip.
    pub centre: Vec3,
    pub radius: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Ranges {
    /// Empty for an upright body, whose steps are a person's.
    pub legs: Vec<Range>,
    /// The farthest that the body travels while a foot is on the ground.
    pub stroke: f32,
}

impl Ranges {
    pub(super) fn new(limbs: &[Limb], stance: &Stance, build: Build) -> Self {
        let (dip, pitch, radii, (least, most)) = match build {
            Build::Upright => return Self { legs: Vec::new(), stroke: f32::INFINITY },
            Build::Bird => (STROKE_DIP, TRAILING_PITCH, BEAST_RADII, BIRD_STROKES),
            Build::Crawler => (0.0, 0.0, CRAWLER_RADII, CRAWLER_STROKES),
            Build::Beast => (STROKE_DIP, TRAILING_PITCH, BEAST_RADII, BEAST_STROKES),
        };
        let range = |(limb, home): (&Limb, &super::Home)| {
            let (rocker, reach) = (&limb.shape.rocker, STROKE_REACH * limb.length);
            let radius = |ankle: Vec3| {
                let drop = stance.walking_height + home.hip.y - dip - ankle.y;
                (reach * reach - drop * drop).max(LEAST_RADIUS * LEAST_RADIUS).sqrt()
            };
            let pitch = pitch * rocker.heel_scale();
            let rolled = rocker.ankle(pitch, rocker.toe_bend(pitch));
            let (ahead, behind) = (radius(Vec3::Y * rocker.ankle_height), radius(rolled) + rolled.z);
            Range { centre: Vec3::Z * 0.5 * (ahead - behind), radius: 0.5 * (ahead + behind) }
        };
        let legs: Vec<Range> = limbs.iter().zip(&stance.homes).map(range).collect();
        let in_reach = legs.iter().map(|range| radii * range.radius);
        let stroke = in_reach.chain(gaps(limbs, stance)).fold(most, f32::min).max(least);
        Self { legs, stroke }
    }
}

/// The room between each foot and the one behind it, where they are on the same track.
fn gaps(limbs: &[Limb], stance: &Stance) -> impl Iterator<Item = f32> {
    (2..limbs.len()).filter_map(|leg| {
        let (fore, hind) = (&limbs[leg - 2].shape, &limbs[leg].shape);
        let apart = level(stance.homes[leg - 2].standing - stance.homes[leg].standing);
        let in_line = apart.x.abs() < fore.half_size().x + hind.half_size().x + FOOT_GAP;
        in_line.then_some(apart.z + fore.least.y - hind.most.y - FOOT_GAP)
    })
}
