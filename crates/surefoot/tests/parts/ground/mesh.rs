//! Triangle meshes.

use glam::DQuat;
use proptest::prelude::*;
use surefoot::ground::{Ground, GroundError, TriangleMesh};

use super::*;
use crate::seeded;

const RISE: f64 = 0.18;
const RUN: f64 = 0.28;
const STEPS: usize = 12;

fn mesh(triangles: &[[DVec3; 3]], place: impl Fn(DVec3) -> DVec3) -> TriangleMesh {
    let points: Vec<_> = triangles.iter().flatten().map(|&corner| place(corner).into()).collect();
    let indices: Vec<_> = (0..triangles.len() as u32).map(|triangle| [0, 1, 2].map(|at| 3 * triangle + at)).collect();
    TriangleMesh::new(&points, &indices).unwrap()
}

/// The middle of a step's front edge. Step 0 is level with the origin.
fn nosing(step: usize) -> DVec3 {
    DVec3::new(0.0, RISE, RUN) * step as f64
}

/// Two metres wide, rising along +Z, and wound both ways.
fn stairs() -> Vec<[DVec3; 3]> {
    let strip =
        |a: DVec3, b: DVec3| [[a - DVec3::X, a + DVec3::X, b + DVec3::X], [a - DVec3::X, b - DVec3::X, b + DVec3::X]];
    let step = |edge: DVec3| [strip(edge - DVec3::Y * RISE, edge), strip(edge, edge + DVec3::Z * RUN)];
    (0..STEPS).flat_map(|index| step(nosing(index))).flatten().collect()
}

#[test]
fn a_ray_on_an_edge_a_corner_or_a_risers_plane_lands_on_the_tread() {
    for (offset, yaw) in PLACES.into_iter().flat_map(|offset| [0.0, 0.3, 1.0, 2.5].map(|yaw| (offset, yaw))) {
        let place = |point: DVec3| offset + DQuat::from_rotation_y(yaw) * point;
        let ground = mesh(&stairs(), place);
        for (step, across) in (0..STEPS).flat_map(|step| (0..=20).map(move |tenth| (step, f64::from(tenth) / 20.0))) {
            let on_edge = nosing(step) + DVec3::X * (2.0 * across - 1.0);
            let on_diagonal = on_edge + DVec3::Z * RUN * across;
            for point in [on_edge, on_diagonal].into_iter().take(if across < 1.0 { 2 } else { 1 }) {
                assert_hit(ground.cast(&ray_onto(place(point))), place(point), UP);
            }
            if step > 0 {
                let in_riser = Probe::ray(place(on_edge - DVec3::Y * 0.05).into(), DOWN, 1.0);
                assert_hit(ground.cast(&in_riser), place(on_edge - DVec3::Y * RISE), UP);
            }
        }
    }
}

#[test]
fn rays_cast_together_hit_what_they_hit_alone() {
    // Under the stairs is a floor of many small triangles, so that some bundles are split.
    let tile = |index: u32| {
        let corner = DVec3::new(f64::from(index % 20) * 0.1 - 1.0, -0.3, f64::from(index / 20) * 0.1 - 1.0);
        [corner, corner + DVec3::new(0.1, 0.02, 0.0), corner + DVec3::Z * 0.1]
    };
    let triangles: Vec<_> = stairs().into_iter().chain((0..400).map(tile)).collect();
    let ways = [Vec3::NEG_Y, Vec3::Y, Vec3::Z, Vec3::new(0.3, -0.8, 0.5).normalize()];
    let mut found = 0;
    for (offset, yaw) in PLACES.into_iter().flat_map(|offset| [0.0, 0.3].map(|yaw| (offset, yaw))) {
        let place = |point: DVec3| offset + DQuat::from_rotation_y(yaw) * point;
        let ground = mesh(&triangles, place);
        for (way, spacing) in ways.into_iter().flat_map(|way| [5e-6, 0.02, 0.14].map(|spacing| (way, spacing))) {
            // The grid has points on a nosing, on the side of the stairs, and just either side of them.
            let ray = |index: u32| {
                let grid = DVec3::new(f64::from(index % 15), 0.0, f64::from(index / 15)) - DVec3::new(12.0, 0.0, 7.0);
                let origin =
                    place(nosing(1) + DVec3::X + grid * spacing) - way.as_dvec3() * (0.5 + f64::from(index % 3) * 0.1);
                Probe::ray(origin.into(), way.into(), [0.4, 2.0][usize::from(!index.is_multiple_of(7))])
            };
            let mut probes: Vec<Probe> = (0..225).map(ray).collect();
            for is_mixed in [false, true] {
                probes[100].radius = if is_mixed { 0.1 } else { 0.0 };
                let mut hits = vec![Some(Hit::new([9.0; 3], UP)); probes.len()];
                ground.cast_all(&probes, &mut hits);
                for (probe, hit) in probes.iter().zip(hits) {
                    match ground.cast(probe) {
                        Some(alone) => assert_hit(hit, alone.point.into(), alone.normal),
                        None => assert_eq!(hit, None),
                    }
                    found += usize::from(hit.is_some());
                }
            }
        }
    }
    assert!((5000..20_000).contains(&found), "{found} of 21,600 hit");
}

#[test]
fn the_cracks_and_tilts_that_rounding_leaves_are_not_found() {
    let rough: Vec<_> = (stairs().iter().enumerate())
        .map(|(index, corners)| corners.map(|corner| corner + DVec3::Z * 2e-6 * (index as f64 + corner.y * 9.0).sin()))
        .collect();
    let ground = mesh(&rough, |point| point);
    for (step, shift) in (1..STEPS).flat_map(|step| (-200..=200).map(move |shift| (step, f64::from(shift) * 1e-7))) {
        let hit = ground.cast(&ray_onto(nosing(step) + DVec3::new(0.3, 0.0, shift))).unwrap();
        assert_eq!(hit.normal, UP);
        assert!([step - 1, step].iter().any(|&step| (hit.point[1] - nosing(step).y).abs() < 1e-9));
    }
}

#[test]
fn a_probe_meets_either_side_and_reaches_exactly_its_length() {
    let (ground, point) = (mesh(&stairs(), |point| point), DVec3::new(0.2, 0.0, 0.1));
    assert_hit(ground.cast(&Probe::ray([0.2, -1.0, 0.1], UP, 2.0)), point, DOWN);
    assert_hit(ground.cast(&Probe::ray([0.2, 0.3, 0.1], DOWN, 0.3)), point, UP);
    assert_hit(ground.cast(&Probe::ray(point.into(), DOWN, f32::INFINITY)), point, UP);
    assert_eq!(ground.cast(&Probe::ray([0.2, 0.3, 0.1], DOWN, 0.2999)), None);
    assert_eq!(ground.cast(&ray_onto(DVec3::new(1.001, 0.0, 0.1))), None);
}

#[test]
fn a_sphere_rests_on_a_stairs_edge_with_a_tilted_normal() {
    let probe = Probe::sphere((nosing(3) + DVec3::new(0.0, 1.0, -0.03)).into(), DOWN, 2.0, 0.05);
    assert_hit(mesh(&stairs(), |point| point).cast(&probe), nosing(3), [0.0, 0.8, -0.6]);
}

#[test]
fn a_sphere_that_starts_in_the_ground_stops_there_unless_it_is_leaving() {
    let ground = mesh(&stairs(), |point| point);
    assert_hit(ground.cast(&Probe::sphere([0.0, 0.02, 0.13], DOWN, 1.0, 0.05)), DVec3::Z * 0.13, UP);
    assert_eq!(ground.cast(&Probe::sphere([0.0, 0.02, 0.13], UP, 1.0, 0.05)), None);
}

#[test]
fn triangles_with_no_area_and_heaps_of_twins_do_no_harm() {
    let (high, mut triangles) = (DVec3::new(0.0, 0.5, 0.1), stairs());
    triangles.extend([[high; 3], [high, high, high + DVec3::X], [high - DVec3::X, high, high + DVec3::X]]);
    triangles.extend(vec![stairs()[2]; 20_000]);
    let ground = mesh(&triangles, |point| point);
    for radius in [0.0, 0.05] {
        assert_hit(ground.cast(&Probe::sphere([0.0, 1.0, 0.1], DOWN, 2.0, radius)), DVec3::Z * 0.1, UP);
    }
}

#[test]
fn a_broken_mesh_is_refused_with_its_cause() {
    let points = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]];
    let error = |points: &[[f64; 3]], triangles: &[[u32; 3]]| TriangleMesh::new(points, triangles).unwrap_err();
    assert_eq!(error(&points, &[]), GroundError::Empty);
    assert_eq!(error(&points, &[[0, 1, 1]]), GroundError::Empty);
    assert_eq!(
        error(&points, &[[0, 1, 2], [0, 1, 3]]),
        GroundError::PointOutOfRange { triangle: 1, point: 3, count: 3 }
    );
    for bad in [f64::NAN, f64::INFINITY, 3e30] {
        assert!(matches!(
            error(&[points[0], [bad; 3], points[2]], &[[0, 1, 2]]),
            GroundError::BadPoint { point: 1, .. }
        ));
    }
}

#[test]
fn a_probe_that_makes_no_sense_misses() {
    let (ground, origin) = (mesh(&stairs(), |point| point), [0.0, 1.0, 0.1]);
    for probe in [
        Probe::ray([0.0, f64::NAN, 0.1], DOWN, 2.0),
        Probe::ray([0.0, 3e30, 0.1], DOWN, f32::MAX),
        Probe::ray(origin, [0.0; 3], 2.0),
        Probe::ray(origin, [f32::NAN; 3], 2.0),
        Probe::ray(origin, DOWN, f32::NAN),
        Probe::ray(origin, UP, -2.0),
        Probe::sphere(origin, DOWN, 2.0, f32::NAN),
    ] {
        assert_eq!(ground.cast(&probe), None, "{probe:?}");
    }
}

#[test]
fn casts_on_a_large_mesh_allocate_nothing() {
    let tile = |index: i32| DVec3::new(f64::from(index % 30) * 2.0, 0.0, f64::from(index / 30) * 3.0);
    let flights =
        (0..900).flat_map(|index| stairs().into_iter().map(move |corners| corners.map(|at| at + tile(index))));
    let ground = mesh(&flights.collect::<Vec<_>>(), |point| point);
    let counted = allocation_counter::measure(|| {
        for radius in [0.0, 0.05, 200.0] {
            assert!(ground.cast(&Probe::sphere([30.0, 300.0, 40.0], DOWN, 400.0, radius)).is_some());
            assert!(ground.cast(&Probe::sphere([-180.0, 1.0, -240.0], [0.6, 0.0, 0.8], 900.0, radius)).is_some());
        }
    });
    assert_eq!(counted.count_total, 0);
}

proptest! {
    #![proptest_config(seeded::cases(32))]

    #[test]
    fn casts_agree_with_brute_force_near_and_far(
        triangles in prop::collection::vec(prop::array::uniform3(seeded::vector(-2.0..2.0).prop_map(|at| at.as_dvec3())), 5..30),
        probes in reference::probes(),
    ) {
        for offset in PLACES {
            reference::assert_agrees(&mesh(&triangles, |point| point + offset), offset, &triangles, &probes);
        }
    }

    #[test]
    fn no_ray_escapes_a_closed_shape_by_an_edge_or_a_corner(turn in seeded::rotation(), from in seeded::vector(-0.2..0.2)) {
        let sides = (0..8).map(|signs: u32| [0, 1, 2].map(|axis| DVec3::AXES[axis] * if signs >> axis & 1 == 0 { 1.0 } else { -1.0 }));
        let (triangles, place): (Vec<_>, _) = (sides.collect(), |point: DVec3| PLACES[1] + turn.as_dquat() * point);
        let (ground, origin) = (mesh(&triangles, place), place(from.as_dvec3()));
        for target in triangles.iter().flat_map(|&[a, b, c]| [a, b, c, a.lerp(b, 0.3), b.lerp(c, 0.5)]).map(place) {
            let hit = ground.cast(&Probe::ray(origin.into(), (target - origin).normalize().as_vec3().into(), 5.0));
            prop_assert!(hit.is_some_and(|hit| target.distance(hit.point.into()) < 1e-6));
        }
    }
}
