//! The ready-made grounds.

mod group;
mod heightfield;
#[cfg(feature = "mesh")]
mod mesh;
mod reference;
mod trace;

use glam::{DVec3, Vec3};
use surefoot::ground::{Hit, Probe};

const UP: [f32; 3] = [0.0, 1.0, 0.0];
const DOWN: [f32; 3] = [0.0, -1.0, 0.0];
/// The origin, and somewhere 32 bits would be half a millimetre out.
const PLACES: [DVec3; 2] = [DVec3::ZERO, DVec3::new(5000.123, 100.7, -4999.9)];

/// A ray down through `point`, from a metre above it.
fn ray_onto(point: DVec3) -> Probe {
    Probe::ray((point + DVec3::Y).into(), DOWN, 2.0)
}

#[track_caller]
fn assert_hit(hit: Option<Hit>, point: DVec3, normal: [f32; 3]) {
    let hit = hit.unwrap_or_else(|| panic!("fell through at {point}"));
    assert!(point.distance(hit.point.into()) < 1e-6, "{hit:?} is not at {point}");
    assert!(Vec3::from(normal).distance(hit.normal.into()) < 1e-5, "{hit:?} does not face {normal:?}");
}
