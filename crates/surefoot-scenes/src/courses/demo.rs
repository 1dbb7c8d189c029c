//! The course of `surefoot demo`: a walk over rough ground, then a sprint, a reversal, stairs at speed and a jump.

use super::keys::{self, Keys, SPRINT};
use super::{Profile, STAIR_WALK, WALK, tour};
use crate::{Route, Terrain};

const WIDTH: f64 = 1.5;
const RISERS: usize = 6;
const RISE: f64 = 0.17;
const TREAD: f64 = 0.3;
/// The height of the two platforms between which the character jumps.
const PLATFORM: f64 = RISERS as f64 * RISE;
/// Metres of platform before the take-off and after the landing.
const RUN_UP: f64 = 2.5;
/// Metres from the take-off or the landing to the edge of the gap.
const MARGIN: f64 = 0.45;
const JUMP_SECONDS: f64 = 0.55;

pub(super) fn route() -> Route {
    keys::route(&[
        Keys::none(0.7),
        Keys::go(1.9, WALK, 0.0),
        Keys::go(2.4, STAIR_WALK, 0.0),
        Keys::go(3.0, WALK, 0.0),
        Keys::go(2.8, 1.15, 0.0),
        Keys::sprint(1.5, 0.0),
        // Brief, so that a camera which follows the facing still sees it from the side.
        Keys::sprint(0.5, 180.0),
        Keys::sprint(2.1, 0.0),
        Keys::sprint(JUMP_SECONDS, 0.0).jumping(PLATFORM),
        Keys::sprint(1.5, 0.0),
        Keys::none(1.8),
    ])
}

pub(super) fn terrain() -> Terrain {
    let (mut terrain, route) = (tour::bridge_and_rubble(), route());
    let take_off = route.waypoints().iter().find(|row| row.y.is_some()).expect("the route has a jump");
    let ascent = Profile::new().stairs(RISERS, RISE, TREAD).level(RUN_UP + MARGIN);
    terrain.add(&ascent.solid(WIDTH), [0.0, 0.0, take_off.z - RUN_UP - RISERS as f64 * TREAD], 0.0);
    let descent = Profile::new().ramp(0.0, PLATFORM).level(MARGIN + RUN_UP).stairs(RISERS, -RISE, TREAD);
    terrain.add(&descent.solid(WIDTH), [0.0, 0.0, take_off.z + SPRINT * JUMP_SECONDS - MARGIN], 0.0);
    terrain
}
