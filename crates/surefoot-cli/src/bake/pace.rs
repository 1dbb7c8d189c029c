//! A route at the steady speed that a clip was made for.

use anyhow::Result;
use glam::{DVec2, Vec3};
use surefoot_scenes::{Route, Waypoint};

/// A route has turned once it is this far off its first line, as a share of its distance along it.
const TURNED: f64 = 1e-3;

/// Goes along `route` for as far as that is straight. `velocity` is the clip's, in metres a second with +Z ahead, so a
/// clip that strafes or backs up faces across or against the way.
pub fn steady(route: &Route, velocity: Vec3) -> Result<Route> {
    let places = || route.waypoints().iter().map(|row| DVec2::new(row.x, row.z));
    let start = places().next().unwrap_or_default();
    let way = places().find_map(|place| (place - start).try_normalize()).unwrap_or(DVec2::Y);
    let ahead = places().map(|place| place - start).take_while(|to| to.perp_dot(way).abs() <= TURNED * to.dot(way));
    let length = ahead.map(|to| to.dot(way)).fold(0.0, f64::max);
    let yaw = Some(way.x.atan2(way.y) as f32 - velocity.x.atan2(velocity.z));
    let row = |along: f64| {
        let place = start + way * along;
        Waypoint { yaw, ..Waypoint::new(along / f64::from(velocity.length()), place.x, place.y) }
    };
    Ok(Route::new(vec![row(0.0), row(length)])?)
}
