//! Random cases that are the same on every run.

use std::ops::Range;

use glam::{Quat, Vec3, Vec4};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn vector(range: Range<f32>) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(range).prop_map(Vec3::from)
}

pub fn direction() -> impl Strategy<Value = Vec3> {
    vector(-1.0..1.0).prop_map(|vector| vector.normalize_or(Vec3::Y))
}

pub fn rotation() -> impl Strategy<Value = Quat> {
    prop::array::uniform4(-1.0_f32..1.0).prop_map(|parts| Quat::from_vec4(Vec4::from(parts).normalize_or(Vec4::W)))
}
