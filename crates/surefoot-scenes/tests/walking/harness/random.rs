//! Numbers that are the same on every run.

use glam::{DVec3, Quat, Vec4};

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + (most - least) * ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// No component is larger than `reach`.
    pub fn vector(&mut self, reach: f64) -> DVec3 {
        [(); 3].map(|()| self.between(-reach, reach)).into()
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_vec4(Vec4::from([(); 4].map(|()| self.between(-1.0, 1.0) as f32)).normalize())
    }
}
