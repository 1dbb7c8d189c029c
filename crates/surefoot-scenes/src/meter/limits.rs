//! Where a figure becomes a fault.

use surefoot::Rig;

use super::Figures;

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
    /// Centimetres. People reach 111. There is no limit on more than two legs, since a spider stands wider than that.
    pub spread: f32,
}

impl Limits {
    /// The limits for a body.
    pub fn of(rig: &Rig) -> Self {
        let spread = if rig.anatomy().legs.len() == 2 { 120.0 } else { f32::INFINITY };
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
