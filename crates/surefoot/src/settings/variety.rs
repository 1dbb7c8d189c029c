//! What a seed makes of one character among many.

use super::Tuning;
use crate::math::Dice;

/// The most that it changes each of these by: as a share, or in radians.
const STRIDE: f32 = 0.045;
const ARM_SWING: f32 = 0.25;
const SWAY: f32 = 0.2;
const STOOP: f32 = 0.04;
const HEAD_PITCH: f32 = 0.05;
const TOE_OUT: f32 = 0.05;

/// Where it is in its rhythms. Seed 0 has zero for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variety {
    /// From 0 up to 1: how far through its idling it starts.
    pub idle: f32,
    /// The steps by which a walk falls behind over its first few.
    pub delay: f32,
    /// Which leg of a pair would rather not start.
    pub later_leg: usize,
}

impl Variety {
    /// Also varies `tuning`.
    pub fn draw(seed: u64, tuning: &mut Tuning) -> Self {
        let (mut dice, amount) = (Dice(seed), tuning.body.variety);
        if seed == 0 || amount == 0.0 {
            return Self::default();
        }
        let mut either_way = |most: f32| (2.0 * dice.share() - 1.0) * most * amount;
        tuning.gait.stride *= 1.0 + either_way(STRIDE);
        tuning.body.arm_swing *= 1.0 + either_way(ARM_SWING);
        tuning.body.sway *= 1.0 + either_way(SWAY);
        tuning.body.stoop += either_way(STOOP);
        tuning.body.head_pitch += either_way(HEAD_PITCH);
        tuning.feet.toe_out += either_way(TOE_OUT);
        let amount = amount.min(1.0);
        Self {
            idle: dice.share() * amount,
            delay: (dice.share() - 0.5) * amount,
            later_leg: usize::from(dice.share() < 0.5 * amount),
        }
    }
}
