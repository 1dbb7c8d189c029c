//! The course named `course`, at a person's pace: stairs, slopes, rubble, a run, a jump and a turn on the spot.

use std::f64::consts::FRAC_PI_2;

use super::{FLOOR_REACH, Move, Profile, RUN, STAIR_WALK, WALK, eased, rough};
use crate::{Route, Terrain};

const STAIR_RUN: f64 = 2.3;
const WIDTH: f64 = 1.5;
/// The height of the two platforms between which the character jumps.
const PLATFORM: f64 = 0.6;
const LEAP_SECONDS: f64 = 0.55;
const CURVE_SECONDS: f64 = 1.6;
/// How far to the right of its travel the character ends up facing: toward a three-quarter camera.
const LAST_TURN: f64 = 1.2;

pub(super) fn route() -> Route {
    eased(&[
        Move::stand(0.7),
        Move::go(1.9, WALK),
        Move::go(2.4, STAIR_WALK),
        Move::go(3.0, WALK),
        Move::go(2.6, 1.15),
        Move::go(0.6, 2.2),
        Move::go(CURVE_SECONDS, RUN).turning(FRAC_PI_2 / CURVE_SECONDS),
        Move::go(1.8, RUN),
        Move::go(LEAP_SECONDS, RUN).leaping(PLATFORM, PLATFORM),
        Move::go(0.4, RUN),
        Move::go(1.9, STAIR_RUN),
        Move::go(0.4, WALK),
        Move::stand(0.8),
        Move::stand(0.8).turning(-LAST_TURN / 0.8),
        Move::stand(1.2),
    ])
}

/// A floor with stairs, a slope and rubble along +Z.
pub(super) fn bridge_and_rubble() -> Terrain {
    let mut terrain = Terrain::floor(FLOOR_REACH);
    let bridge = Profile::new().stairs(5, 0.17, 0.3).level(0.7).ramp(2.8, -0.85);
    terrain.add(&bridge.solid(WIDTH), [0.0, 0.0, 2.65], 0.0);
    terrain.add(&rough::rubble(2, 5), [0.0, 0.0, 8.15], 0.0);
    terrain
}

pub(super) fn terrain() -> Terrain {
    let mut terrain = bridge_and_rubble();
    // The gap is laid under the leap, wherever the curve has brought the route.
    let route = route();
    let take_off = route.waypoints().iter().find(|row| row.y.is_some()).expect("the route has a leap");
    let (slope, run_up, margin) = (3.2, 1.9, 0.35);
    let ramp = Profile::new().ramp(slope, PLATFORM).level(run_up + margin);
    terrain.add(&ramp.solid(WIDTH), [take_off.x - slope - run_up, 0.0, take_off.z], FRAC_PI_2);
    let descent = Profile::new().ramp(0.0, PLATFORM).level(margin + 2.0).stairs(6, -PLATFORM / 6.0, 0.42);
    terrain.add(&descent.solid(WIDTH), [take_off.x + RUN * LEAP_SECONDS - margin, 0.0, take_off.z], FRAC_PI_2);
    terrain
}
