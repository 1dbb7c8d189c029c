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

/// Of 2^64: the inverse of the plastic number, and of its square. Steps of these keep neighbouring seeds apart in
/// phase or in stride, where dice would make twins of some.
const SPREADING: [u64; 2] = [0xc13f_a9a9_02a6_328f, 0x91e1_0da5_c79e_7b1d];

/// Where it is in its rhythms. Seed 0 has zero for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variety {
    /// From 0 up to 1: how far through its idling it starts.
    pub idle: f32,
    /// From 0 up to 1: the share of a cycle by which its walk is behind one that the right leg began.
    phase: f32,
    /// From 0 to 1.
    amount: f32,
}
impl Variety {
    /// The leg of a pair that would rather not start, if it has a preference.
    pub fn later_leg(&self) -> Option<usize> {
        (self.amount > 0.0).then(|| usize::from((self.phase - 0.5).abs() < 0.25 * self.amount))
    }

    /// The steps by which a walk that this `leg` began should fall behind over its first few.
    pub fn delay(&self, leg: usize) -> f32 {
        let behind = self.phase - if leg.is_multiple_of(2) { 0.5 } else { 0.0 };
        2.0 * (behind - behind.round()) * self.amount
    }
    /// Also varies `tuning`.
    pub fn draw(seed: u64, tuning: &mut Tuning) -> Self {
        let (mut dice, amount) = (Dice(seed), tuning.body.variety);
        if seed == 0 || amount == 0.0 {
            return Self::default();
        }
        let mut either_way = |most: f32| (2.0 * dice.share() - 1.0) * most * amount;
        let [phase, stride] = SPREADING.map(|step| (seed.wrapping_mul(step) >> 40) as f32 / (1 << 24) as f32);
        tuning.gait.stride *= 1.0 + (2.0 * stride - 1.0) * STRIDE * amount;
        tuning.body.arm_swing *= 1.0 + either_way(ARM_SWING);
        tuning.body.sway *= 1.0 + either_way(SWAY);
        tuning.body.stoop += either_way(STOOP);
        tuning.body.head_pitch += either_way(HEAD_PITCH);
        tuning.feet.toe_out += either_way(TOE_OUT);
        Self { idle: dice.share() * amount.min(1.0), phase, amount: amount.min(1.0) }
    }
}
