//! Routes that suit a clip: at the steady speed that a loop was made for, or wherever a take goes.

use anyhow::Result;
use glam::{DVec2, Quat, Vec3};
use surefoot::clip::{Clip, RootMotion};
use surefoot_scenes::{Route, Waypoint};

/// A route has turned once it is this far off its first line, as a share of its distance along it.
const TURNED: f64 = 1e-3;
/// No clip has frames closer together.
const ROWS_A_SECOND: f32 = 120.0;

/// Goes along `route` for as far as that is straight. `velocity` is the clip's, in metres a second with +Z ahead, so a
/// clip that strafes or backs up faces across or against the way.
pub fn steady(route: &Route, velocity: Vec3) -> Result<Route> {
    let (start, way) = outset(route);
    let ahead =
        places(route).map(|place| place - start).take_while(|to| to.perp_dot(way).abs() <= TURNED * to.dot(way));
    let length = ahead.map(|to| to.dot(way)).fold(0.0, f64::max);
    let yaw = Some(way.x.atan2(way.y) as f32 - velocity.x.atan2(velocity.z));
    let row = |along: f64| {
        let place = start + way * along;
        Waypoint::new(along / f64::from(velocity.length()), place.x, place.y).with_yaw(yaw)
    };
    Ok(Route::new(vec![row(0.0), row(length)])?)
}

/// Where a clip's own root motion goes in one playing, from the origin. The model is drawn at `scale`.
pub fn own_path(clip: &Clip, scale: f64) -> Result<Route> {
    let facing = Quat::from_array(clip.rig().facing_correction());
    let rows = (clip.duration() * ROWS_A_SECOND).ceil();
    let row = |row: usize| {
        let time = clip.duration() * (row as f32 / rows);
        let RootMotion { translation, yaw, .. } = clip.root_motion(0.0, time);
        let place = (facing * Vec3::from(translation)).as_dvec3() * scale;
        Waypoint::new(time.into(), place.x, place.z).with_yaw(yaw)
    };
    Ok(Route::new((0..=rows as usize).map(row).collect())?)
}

/// Moves `path` to where `route` starts, and turns it so that its farthest point lies the way that `route` goes.
pub fn laid_along(path: &Route, route: &Route) -> Result<Route> {
    let (start, way) = outset(route);
    let farthest = places(path).max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    let turn = farthest.try_normalize().unwrap_or(DVec2::Y).angle_to(way);
    let row = |(row, place): (&Waypoint, DVec2)| {
        let place = start + DVec2::from_angle(turn).rotate(place);
        // Yaw goes from z toward x.
        let mut row = row.with_yaw(row.yaw.map(|yaw| yaw - turn as f32));
        (row.x, row.z) = (place.x, place.y);
        row
    };
    Ok(Route::new(path.waypoints().iter().zip(places(path)).map(row).collect())?)
}

fn places(route: &Route) -> impl Iterator<Item = DVec2> {
    route.waypoints().iter().map(|row| DVec2::new(row.x, row.z))
}

/// Where a route starts, and the way that it first goes.
fn outset(route: &Route) -> (DVec2, DVec2) {
    let start = places(route).next().unwrap_or_default();
    (start, places(route).find_map(|place| (place - start).try_normalize()).unwrap_or(DVec2::Y))
}
