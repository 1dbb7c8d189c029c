//! The built-in bodies and courses.

use glam::{DVec3, Vec3};
use surefoot_scenes::courses::{self, Profile};
use surefoot_scenes::{RouteFrame, STANDARD_LEG, bodies};

const PLAYS: [&str; 5] = ["dash", "zigzag", "stairs-sprint", "stairs-turn", "demo"];
const LEVEL: [&str; 3] = ["flat", "dash", "zigzag"];

fn frames(name: &str, size: f64) -> Vec<RouteFrame> {
    let (terrain, route) = (courses::terrain(name, size).unwrap(), courses::route(name, size).unwrap());
    route.follow(&terrain.ground().unwrap(), STANDARD_LEG * size, 60.0 / size.sqrt()).map(Result::unwrap).collect()
}

#[test]
fn every_route_crosses_its_terrain_without_a_jolt_and_alike_at_any_size() {
    for name in courses::names() {
        let standard = frames(name, 1.0);
        let heights = || standard.iter().map(|frame| frame.position[1]);
        // At a sprint a capsule takes most of a riser in one frame.
        let max_rise = if PLAYS.contains(&name) { 0.17 } else { 0.05 };
        assert!(heights().zip(heights().skip(1)).all(|(a, b)| (a - b).abs() < max_rise), "{name}");
        assert_eq!(heights().any(|height| height.abs() > 0.1), !LEVEL.contains(&name), "{name}");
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
fn the_course_and_the_demo_leave_the_ground_once_on_a_ballistic_arc() {
    for frames in ["course", "demo"].map(|name| frames(name, 1.0)) {
        let flights: Vec<_> = frames.chunk_by(|a, b| a.airborne == b.airborne).filter(|run| run[0].airborne).collect();
        assert_eq!((flights.len(), flights[0].len()), (1, 33));
        for three in flights[0].windows(3) {
            let acceleration = (three[0].position[1] - 2.0 * three[1].position[1] + three[2].position[1]) * 3600.0;
            assert!((acceleration + 9.81).abs() < 1e-3);
        }
    }
}

/// From each frame to the next, in metres a second.
fn velocities(frames: &[RouteFrame]) -> Vec<DVec3> {
    frames.windows(2).map(|pair| (DVec3::from(pair[1].position) - DVec3::from(pair[0].position)) * 60.0).collect()
}

fn is_sprint(velocity: DVec3) -> bool {
    (velocity.with_y(0.0).length() - 5.0).abs() < 1e-6
}

#[test]
fn a_player_stands_or_sprints_with_nothing_between_while_the_facing_eases() {
    for name in ["dash", "zigzag", "stairs-sprint", "stairs-turn"] {
        let frames = frames(name, 1.0);
        let velocities = velocities(&frames);
        assert!(velocities.iter().all(|&each| is_sprint(each) || each.length() < 1e-3), "{name}");
        let facing = |frame: &RouteFrame| Vec3::new(frame.yaw.sin(), 0.0, frame.yaw.cos()).as_dvec3();
        assert!(frames.windows(2).all(|pair| facing(&pair[0]).angle_between(facing(&pair[1])) < 0.5), "{name}");
        let last_way = velocities.iter().rfind(|&&each| is_sprint(each)).unwrap().with_y(0.0);
        assert!(facing(frames.last().unwrap()).angle_between(last_way) < 0.01, "{name}");
        assert!(frames.iter().all(|frame| !frame.airborne), "{name}");
    }
}

#[test]
fn a_player_reverses_within_a_frame_and_takes_stairs_at_a_sprint() {
    let reversals = |name: &str| {
        let frames = frames(name, 1.0);
        let velocities = velocities(&frames);
        let reverses = |&frame: &usize| (velocities[frame] - velocities[frame - 1]).with_y(0.0).length() > 9.99;
        (1..velocities.len()).filter(reverses).map(|frame| frames[frame].position[1]).collect::<Vec<_>>()
    };
    assert_eq!((reversals("zigzag").len(), reversals("demo").len()), (4, 2));
    assert_eq!(reversals("stairs-turn").iter().filter(|height| (0.1..1.6).contains(*height)).count(), 2);
    for name in ["stairs-sprint", "stairs-turn", "demo"] {
        let frames = frames(name, 1.0);
        let sprints =
            velocities(&frames).into_iter().zip(&frames).filter(|(each, at)| is_sprint(*each) && !at.airborne);
        let rises: Vec<f64> = sprints.map(|(velocity, _)| velocity.y / 60.0).collect();
        let [up, down] = [1.0, -1.0].map(|sign| rises.iter().map(|rise| (rise * sign).max(0.0)).sum::<f64>());
        assert!(up > 1.0 && down > 1.0, "{name}: {up} m up and {down} m down");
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
