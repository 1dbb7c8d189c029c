//! A straight walk across a terrain that came with no route.

use std::f64::consts::FRAC_PI_4;

use anyhow::{Result, bail};
use glam::DVec3;
use surefoot::Ground;
use surefoot::ground::Probe;
use surefoot_scenes::courses::Move;
use surefoot_scenes::{Route, STANDARD_LEG, Terrain, Waypoint};

use crate::cast::Inputs;

// Lengths are in legs.
const LONGEST: f64 = 12.0;
const SHORTEST: f64 = 1.5;
/// The gap between two looks at the ground.
const PACE: f64 = 0.2;
/// The most that the ground may rise or fall between two looks.
const STEP: f64 = 0.3;
/// The space that is kept beside the walk and beyond its ends.
const ROOM: f64 = 0.4;
const HEAD_ROOM: f64 = 2.0;
/// The least upward part of a normal that is walked on: 40 degrees.
const LEVEL: f32 = 0.766;
/// Triangles that are tried as starts.
const STARTS: usize = 64;
/// Metres a second for a standard leg: slow enough for stairs.
const SPEED: f64 = 1.0;
/// Seconds of standing at either end, and over which the speed changes, as on the built-in routes.
const WAIT_BEFORE: f64 = 0.75;
const WAIT_AFTER: f64 = 1.75;
const EASE: f64 = 0.45;

struct Line {
    start: DVec3,
    way: DVec3,
    length: f64,
}

/// The first clear line of full length from the middle of the terrain outward, or else the longest.
pub fn find(terrain: &Terrain, ground: &impl Ground, leg: f64, inputs: &mut Inputs) -> Result<Route> {
    let mut best = Line { start: DVec3::ZERO, way: DVec3::Z, length: 0.0 };
    for place in starts(terrain) {
        let Some(start) = floor_at(place, terrain, ground, leg) else { continue };
        for way in (0..8).map(|eighth| DVec3::Z.rotate_y(f64::from(eighth) * FRAC_PI_4)) {
            let length = clear_length(ground, start, way, leg);
            if length > best.length {
                best = Line { start, way, length };
            }
        }
        if best.length >= LONGEST * leg {
            break;
        }
    }
    if best.length < SHORTEST * leg {
        bail!(
            "there is no room for a straight walk on legs of {leg:.2} m; \
             give a --route, or check --scale, --terrain-scale and --terrain-up"
        );
    }
    let (start, end) = (best.start, best.start + best.way * best.length);
    inputs.note(format!(
        "no --route was given, so the character walks straight from x = {:.2}, z = {:.2} to x = {:.2}, z = {:.2}",
        start.x, start.z, end.x, end.z
    ));
    route_along(&best, leg / STANDARD_LEG)
}

/// The middle of the terrain, then the middles of triangles from all over it, the nearest first.
fn starts(terrain: &Terrain) -> Vec<DVec3> {
    let points = terrain.points.iter().map(|&point| DVec3::from(point));
    let middle = points.clone().fold(DVec3::MAX, DVec3::min).midpoint(points.fold(DVec3::MIN, DVec3::max));
    let triangles = terrain.corners().map(|corners| corners.map(DVec3::from));
    let level = triangles.filter(|&[a, b, c]| (b - a).cross(c - a).normalize_or_zero().y.abs() > LEVEL.into());
    let centres: Vec<DVec3> = level.map(|[a, b, c]| (a + b + c) / 3.0).collect();
    let mut starts: Vec<DVec3> = centres.iter().copied().step_by(centres.len().div_ceil(STARTS).max(1)).collect();
    starts.sort_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
    starts.insert(0, middle);
    starts
}

/// Where a route that starts at `place` would stand the character.
fn floor_at(place: DVec3, terrain: &Terrain, ground: &impl Ground, leg: f64) -> Option<DVec3> {
    let stand = Route::new([0.0, 1.0].map(|t| Waypoint::new(t, place.x, place.z)).into()).ok()?;
    Some(stand.follow(ground, leg, 1.0).solids(terrain).next()?.ok()?.position.into())
}

/// How far there is gentle ground with room above it, in metres.
fn clear_length(ground: &impl Ground, start: DVec3, way: DVec3, leg: f64) -> f64 {
    let cast = |from: DVec3, along: DVec3, legs: f64| {
        ground.cast(&Probe::ray(from.into(), along.as_vec3().into(), (legs * leg) as f32))
    };
    let knee = DVec3::Y * STEP * leg;
    let footing = |place: DVec3| {
        let hit = cast(place + knee, DVec3::NEG_Y, 2.0 * STEP).filter(|hit| hit.normal[1] > LEVEL)?;
        cast(place + knee, DVec3::Y, HEAD_ROOM - STEP).is_none().then(|| DVec3::from(hit.point))
    };
    let aside = way.cross(DVec3::Y) * ROOM * leg;
    let advance = |&place: &DVec3| {
        let is_blocked =
            [-aside, DVec3::ZERO, aside].iter().any(|&lane| cast(place + lane + 2.0 * knee, way, PACE).is_some());
        let next = footing(place + way * PACE * leg).filter(|_| !is_blocked)?;
        footing(next + aside).and(footing(next - aside)).and(Some(next))
    };
    let looks = ((LONGEST + 2.0 * ROOM) / PACE) as usize;
    let behind = footing(start - way * ROOM * leg).and(Some(start));
    let paces = std::iter::successors(behind, advance).skip(1).take(looks).count();
    (paces as f64 * PACE - ROOM).min(LONGEST) * leg
}

fn route_along(line: &Line, size: f64) -> Result<Route> {
    let moves = [Move::stand(WAIT_BEFORE), Move::go(line.length / size / SPEED, SPEED), Move::stand(WAIT_AFTER)];
    let ahead = Route::from_moves(&moves, EASE)?.scaled(size)?;
    let placed = ahead.waypoints().iter().map(|row| {
        let place = line.start + line.way * row.z;
        Waypoint::new(row.t, place.x, place.z)
    });
    Ok(Route::new(placed.collect())?)
}
