//! Finds poses whose numbers are too large to work with.

use wide::f32x4;

use crate::rig::Figure;
use crate::skeleton::block::dot;
use crate::skeleton::{Block, Pose};

/// No joint of a body is this many standard lengths from its root; sums of such lengths would overflow.
const FARTHEST: f32 = 1e9;
/// The length of a scale's three parts that is a little over that of 1, 1, 1.
const MODEST_SCALE: f32 = 2.0;

/// The first pose that is not finite, or has a foot absurdly far away.
pub(super) fn first_unsound(poses: &[Pose], figure: &Figure) -> Option<usize> {
    let is_sound = |pose: &Pose| {
        let is_near = |joint: usize| figure.frame_in(pose, joint).position.length() < FARTHEST;
        pose.locals().all(|local| local.is_finite()) && figure.limbs.iter().all(|limb| is_near(limb.foot))
    };
    let modest = Modest::new(figure);
    poses.iter().position(|pose| !(modest.holds(pose) || is_sound(pose)))
}

/// Bounds within which a pose is sound wherever its feet are, as nearly all are. They are on squared lengths.
struct Modest {
    translation: f32x4,
    /// For a scale and a rotation together.
    scale: f32x4,
}

impl Modest {
    fn new(figure: &Figure) -> Self {
        // No foot is farther out than the longest bone, times the number of bones and the scales above it.
        let depths = figure.limbs.iter().map(|limb| figure.relaxed.skeleton().lineage(limb.foot).count());
        let depth = depths.max().unwrap_or(0) as f32;
        let longest = FARTHEST / (2.0 * figure.to_character.scale.abs() * depth * libm::powf(MODEST_SCALE, depth));
        Self { translation: f32x4::splat(longest * longest), scale: f32x4::splat(MODEST_SCALE * MODEST_SCALE + 1.0) }
    }

    fn holds(&self, pose: &Pose) -> bool {
        pose.blocks().iter().all(|Block { translation, rotation, scale }| {
            let is_near = dot(translation, translation).simd_lt(self.translation);
            (is_near & (dot(scale, scale) + dot(rotation, rotation)).simd_lt(self.scale)).all()
        })
    }
}
