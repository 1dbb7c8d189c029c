//! Seeded random numbers that stay the same in every release: SplitMix64.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice(pub u64);

impl Dice {
    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        const KEPT_BITS: u32 = 24;
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> (u64::BITS - KEPT_BITS)) as f32 / (1 << KEPT_BITS) as f32
    }

    /// An index, drawn by its chance. `None` if no chance is over 0.
    pub fn pick(&mut self, chances: impl Iterator<Item = f32> + Clone) -> Option<usize> {
        let (mut left, mut picked) = (self.share() * chances.clone().sum::<f32>(), None);
        for (index, chance) in chances.enumerate().filter(|each| each.1 > 0.0) {
            (left, picked) = (left - chance, Some(index));
            if left < 0.0 {
                break;
            }
        }
        picked
    }
}
