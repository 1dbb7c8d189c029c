//! A slow and plain caster that shares no method with the real one: it creeps forward by the distance to the ground.

use glam::{DVec3, Vec3};
use proptest::prelude::*;
use surefoot::ground::{Ground, Probe};

use crate::seeded;

fn distance_to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (edges, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(c - a).normalize());
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs();
    }
    let to_edge = |(from, to): (DVec3, DVec3)| {
        point.distance(from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
    };
    edges.map(to_edge).into_iter().fold(f64::MAX, f64::min)
}

/// Rays and spheres from within two metres of the origin, some along the axes.
pub fn probes() -> impl Strategy<Value = Vec<Probe>> {
    let direction =
        prop_oneof![4 => seeded::direction(), 2 => Just(Vec3::NEG_Y), 1 => Just(Vec3::X), 1 => Just(Vec3::NEG_Z)];
    let parts = (seeded::vector(-2.0..2.0), direction, 0.1_f32..5.0, prop_oneof![Just(0.0), 0.01_f32..0.4]);
    let probe = parts.prop_map(|(origin, direction, length, radius)| {
        Probe::sphere(origin.as_dvec3().into(), direction.into(), length, radius)
    });
    prop::collection::vec(probe, 100)
}

/// `ground` must be `triangles`, moved by `offset`.
pub fn assert_agrees(ground: &impl Ground, offset: DVec3, triangles: &[[DVec3; 3]], probes: &[Probe]) {
    let distance =
        |point| triangles.iter().map(|&corners| distance_to_triangle(point, corners)).fold(f64::MAX, f64::min);
    let mut hits = 0;
    for probe in probes {
        let (origin, direction) = (DVec3::from(probe.origin), Vec3::from(probe.direction).as_dvec3().normalize());
        let gap = |travel: f64| distance(origin + direction * travel) - f64::from(probe.radius);
        let mut travel = 0.0;
        while gap(travel) > 1e-9 && travel <= probe.length.into() {
            travel += gap(travel);
        }
        let found = ground.cast(&Probe::sphere((origin + offset).into(), probe.direction, probe.length, probe.radius));
        // A sphere that starts in the ground may be on its way out, which has its own test.
        if travel > 0.0 {
            assert_eq!(found.is_some(), travel <= probe.length.into(), "{probe:?} gave {found:?}, not {travel}");
            let Some(hit) = found else { continue };
            let (point, normal) = (DVec3::from(hit.point) - offset, Vec3::from(hit.normal).as_dvec3());
            let centre = point + normal * f64::from(probe.radius);
            assert!(centre.distance(origin + direction * travel) < 1e-6, "{probe:?} gave {hit:?}, not {travel}");
            assert!(distance(point) < 1e-9 && normal.dot(direction) < 0.0, "{probe:?} gave {hit:?}");
            let faces = triangles.iter().filter(|&&corners| distance_to_triangle(point, corners) < 1e-9);
            let mut normals = faces.map(|&[a, b, c]| (b - a).cross(c - a).normalize());
            assert!(probe.radius > 0.0 || normals.any(|face| face.cross(normal).length() < 1e-6));
            hits += 1;
        }
    }
    assert!(hits > 0, "no probe hit anything");
}
