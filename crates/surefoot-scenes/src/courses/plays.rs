//! The courses of a restless player.

use super::keys::{self, Keys};
use super::{Profile, on_floor};
use crate::{Route, Terrain};

/// Dashes with dead stops, and then taps too short for a stride.
pub(super) fn dash() -> Route {
    from_rest(&[
        Keys::sprint(1.4, 0.0),
        Keys::none(1.2),
        Keys::sprint(0.5, 0.0),
        Keys::none(0.35),
        Keys::sprint(0.9, 0.0),
        Keys::none(1.2),
        Keys::sprint(0.1, 0.0),
        Keys::none(1.0),
        Keys::sprint(0.15, -90.0),
        Keys::none(0.2),
        Keys::sprint(0.15, -90.0),
    ])
}

/// Reversals, slow and quick, and then cuts of 45 to 135 degrees.
pub(super) fn zigzag() -> Route {
    from_rest(&[
        Keys::sprint(1.3, 0.0),
        Keys::sprint(1.2, 180.0),
        Keys::sprint(0.6, 0.0),
        Keys::sprint(0.6, 180.0),
        Keys::sprint(0.9, 0.0),
        Keys::sprint(0.6, 45.0),
        Keys::sprint(0.6, -45.0),
        Keys::sprint(0.6, 90.0),
        Keys::sprint(0.8, 0.0),
    ])
}

/// Up and down, from z = 2 to 9.7. It is wide enough to cross askew.
pub(super) fn staircase() -> Terrain {
    on_floor(&Profile::new().stairs(10, 0.17, 0.3).level(2.0).stairs(10, -0.17, 0.3).solid(8.0))
}

/// Over the [`staircase`] and back.
pub(super) fn stairs_sprint() -> Route {
    from_rest(&[Keys::sprint(2.5, 0.0), Keys::none(1.0), Keys::sprint(2.5, 180.0)])
}

/// Turns round on the [`staircase`] going up and going down, climbs it askew, and stops on it.
pub(super) fn stairs_turn() -> Route {
    from_rest(&[
        Keys::sprint(0.8, 0.0),
        Keys::sprint(0.3, 180.0),
        Keys::sprint(0.7, 0.0),
        Keys::sprint(1.1, 180.0),
        Keys::sprint(0.75, 30.0),
        Keys::sprint(0.6, -90.0),
    ])
}

fn from_rest(held: &[Keys]) -> Route {
    keys::route(&[&[Keys::none(0.75)], held, &[Keys::none(1.75)]].concat())
}
