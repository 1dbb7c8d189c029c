//! The kinds of body. How each moves is data in `gait/manner.rs`.

use glam::Vec3;

use super::survey::Survey;
use super::{Anatomy, Limb};

/// A trunk that rises by less than this share of its length is carried level.
pub(super) const LEVEL_TRUNK: f32 = 0.65;
/// A joint this far behind the line of its leg is a hock.
const LEAST_HOCK: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Build {
    /// Two legs under an upright trunk: a person, a robot.
    #[default]
    Upright,
    /// Two legs under a level trunk: a bird, a raptor.
    Bird,
    /// Four or more legs that stand under the body: a horse, a dog.
    Beast,
    /// Four or more legs that reach out to the sides: a spider, a lizard.
    Crawler,
}

impl Build {
    pub(super) fn of(survey: &Survey<'_>, anatomy: &Anatomy, limbs: &[Limb]) -> Self {
        let hips = limbs[0].rest_hip.midpoint(limbs[1].rest_hip);
        let is_level = |joint: usize| (survey.position(joint) - hips).normalize_or(Vec3::Y).y < LEVEL_TRUNK;
        let has_hock = anatomy.legs[0].joints.iter().any(|&joint| {
            let (hip, ankle) = (limbs[0].rest_hip, limbs[0].rest_ankle);
            (survey.position(joint) - hip).reject_from(ankle - hip).z < -LEAST_HOCK
        });
        let top = anatomy.head.or(anatomy.spine.last().copied());
        match limbs.len() {
            2 if anatomy.arms.is_empty() && (has_hock || top.is_some_and(is_level)) => Self::Bird,
            2 => Self::Upright,
            legs if 2 * limbs.iter().filter(|limb| limb.sprawls).count() >= legs => Self::Crawler,
            _ => Self::Beast,
        }
    }

    /// Whether it has a fore end and a hind end, each on legs of its own.
    pub fn is_long(self) -> bool {
        matches!(self, Self::Beast | Self::Crawler)
    }
}
