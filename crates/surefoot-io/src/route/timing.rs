//! Times for a route that gives only places.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use surefoot_assets::Waypoint;

/// Radians a second, for a row that turns where it stands.
const TURN_RATE: f64 = PI / 2.0;

/// Sets each `t` so that the route is covered at `speed` over level ground. A teleport takes no time.
pub fn pace(waypoints: &mut [Waypoint], speed: f64) {
    for row in 1..waypoints.len() {
        let (from, to) = (waypoints[row - 1], waypoints[row]);
        let level = DVec2::new(to.x - from.x, to.z - from.z).length();
        let rise = from.y.zip(to.y).map_or(0.0, |(from, to)| (to - from).abs());
        let turn = from.yaw.zip(to.yaw).map_or(0.0, |(from, to)| f64::from(to - from).rem_euclid(TAU));
        let seconds = if level > 0.0 { level / speed } else { (rise / speed).max(turn.min(TAU - turn) / TURN_RATE) };
        waypoints[row].t = from.t + if to.teleport { 0.0 } else { seconds };
    }
}
