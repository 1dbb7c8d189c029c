//! Where a figure becomes a fault.

use glam::Vec3;
use surefoot::Rig;

use super::Figures;
use crate::STANDARD_LEG;

/// Centimetres between the hip joints of a broad person.
const PERSON_HIPS: f32 = 25.0;

/// The most of each of the [`Figures`] that passes under a player's hands. An eased walk should stay well below them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Centimetres a step.
    pub slide: f32,
    /// Centimetres.
    pub sink: f32,
    /// Centimetres. People who cut and turn at a run reach 14 to 32.
    pub dip: f32,
    /// In g. People reach 3.4.
    pub jolt: f32,
    /// Centimetres. People reach 111, and wider hips than theirs add to the limit. There is none on more than two
    /// legs, since a spider stands wider than that.
    pub spread: f32,
}

impl Limits {
    /// The limits for a body.
    pub fn of(rig: &Rig) -> Self {
        let spread = match &rig.anatomy().legs[..] {
            [left, right] => {
                let [left, right] = [left, right].map(|leg| Vec3::from(rig.rest_pose().model_position(leg.joints[0])));
                let hips = 100.0 * STANDARD_LEG as f32 * left.distance(right) / rig.leg_length();
                120.0 + (hips - PERSON_HIPS).max(0.0)
            }
            _ => f32::INFINITY,
        };
        Self { slide: 3.0, sink: 2.0, dip: 24.0, jolt: 6.0, spread }
    }

    /// The name of each figure that is over its limit.
    pub fn exceeded_by(&self, figures: &Figures) -> Vec<&'static str> {
        let checks = [
            ("slide", figures.slide <= self.slide),
            ("sink", figures.sink <= self.sink),
            ("dip", figures.dip <= self.dip),
            ("jolt", figures.jolt <= self.jolt),
            ("spread", figures.spread <= self.spread),
        ];
        checks.into_iter().filter(|&(_, is_within)| !is_within).map(|(name, _)| name).collect()
    }
}
