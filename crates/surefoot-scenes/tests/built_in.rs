//! The built-in bodies and courses.

use glam::{DVec3, Vec3};
use surefoot_scenes::courses::{self, Profile};
use surefoot_scenes::{RouteFrame, STANDARD_LEG, bodies};

fn frames(name: &str, size: f64) -> Vec<RouteFrame> {
    let (terrain, route) = (courses::terrain(name, size).unwrap(), courses::route(name, size).unwrap());
    route.follow(&terrain.ground().unwrap(), STANDARD_LEG * size, 60.0 / size.sqrt()).map(Result::unwrap).collect()
}

#[test]
fn every_route_crosses_its_terrain_without_a_jolt_and_alike_at_any_size() {
    for name in courses::names() {
        let standard = frames(name, 1.0);
        let heights = || standard.iter().map(|frame| frame.position[1]);
        assert!(heights().zip(heights().skip(1)).all(|(a, b)| (a - b).abs() < 0.05), "{name}");
        assert_eq!(heights().any(|height| height.abs() > 0.1), name != "flat", "{name}");
        for size in [0.04, 9.0] {
            let scaled = frames(name, size);
            assert_eq!(scaled.len(), standard.len());
            let apart =
                |(a, b): (&RouteFrame, &RouteFrame)| (DVec3::from(a.position) / size).distance(b.position.into());
            assert!(scaled.iter().zip(&standard).map(apart).all(|distance| distance < 0.005), "{name} at {size}");
        }
    }
}

#[test]
fn the_demo_leaves_the_ground_once_on_a_ballistic_arc() {
    let frames = frames("course", 1.0);
    let flights: Vec<_> = frames.chunk_by(|a, b| a.airborne == b.airborne).filter(|run| run[0].airborne).collect();
    assert_eq!((flights.len(), flights[0].len()), (1, 33));
    for three in flights[0].windows(3) {
        let acceleration = (three[0].position[1] - 2.0 * three[1].position[1] + three[2].position[1]) * 3600.0;
        assert!((acceleration + 9.81).abs() < 1e-3);
    }
}

#[test]
fn unknown_names_and_senseless_sizes_give_nothing() {
    assert!(bodies::body("nobody").is_none() && bodies::names().all(|name| bodies::body(name).is_some()));
    for (name, size) in [("nowhere", 1.0), ("flat", 0.0), ("flat", f64::NAN)] {
        assert!(courses::terrain(name, size).is_none() && courses::route(name, size).is_none());
    }
}

/// Positive if the triangles are wound outward. A face that lies at y = 0 adds nothing, so it may be left open.
fn volume(triangles: impl Iterator<Item = [DVec3; 3]>) -> f64 {
    triangles.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[test]
fn a_profile_is_walled_all_round_and_wound_outward() {
    let solid = Profile::new().stairs(2, 0.5, 1.0).ramp(2.0, -0.5).solid(3.0);
    assert!((volume(solid.corners().map(|corners| corners.map(DVec3::from))) - 3.0 * (0.5 + 1.0 + 1.5)).abs() < 1e-9);
}

#[test]
fn the_mannequin_has_a_persons_proportions_and_flat_soles() {
    let body = bodies::mannequin();
    let rest = body.skeleton.rest_pose();
    let joint = |name: &str| Vec3::from(rest.model_position(body.skeleton.find(name).unwrap()));
    let leg = joint("thigh_r").distance(joint("shin_r")) + joint("shin_r").distance(joint("foot_r"));
    assert!((f64::from(leg) - STANDARD_LEG).abs() < 1e-3);

    let matrices = rest.model_matrices();
    let points: Vec<Vec3> = body.meshes.iter().flat_map(|mesh| mesh.posed(&matrices)).map(|v| v.0.into()).collect();
    assert!(points.iter().all(|point| (-1e-6..1.801).contains(&point.y)) && points.iter().any(|point| point.y > 1.79));
    let sole = || points.iter().filter(|point| point.y < 1e-6).map(|point| point.z);
    let (heel, tip) = (sole().fold(f32::MAX, f32::min), sole().fold(f32::MIN, f32::max));
    assert!((tip - heel - 0.27).abs() < 0.005 && ((joint("toe_l").z - heel) / (tip - heel) - 0.7).abs() < 0.02);
}

#[test]
fn every_body_is_wound_outward_on_both_sides_with_unit_normals() {
    for mesh in bodies::names().filter_map(bodies::body).flat_map(|body| body.meshes) {
        let corners =
            |triangle: &[u32; 3]| triangle.map(|corner| Vec3::from(mesh.positions[corner as usize]).as_dvec3());
        assert!(volume(mesh.triangles.iter().map(corners)) > 0.0);
        let agrees = |triangle: &&[u32; 3]| {
            let [a, b, c] = corners(triangle);
            let normal: Vec3 = triangle.iter().map(|&corner| Vec3::from(mesh.normals[corner as usize])).sum();
            (b - a).cross(c - a).dot(normal.as_dvec3()) >= 0.0
        };
        assert_eq!(mesh.triangles.iter().filter(agrees).count(), mesh.triangles.len());
        assert!(mesh.normals.iter().all(|&normal| Vec3::from(normal).is_normalized()));
    }
}
