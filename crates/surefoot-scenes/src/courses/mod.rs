//! Built-in terrains and routes, and the parts from which to make more.
//!
//! Each name has a terrain and a route that crosses it. `size` is the character's leg over
//! [`STANDARD_LEG`](crate::STANDARD_LEG).
//!
//! `dash`, `zigzag`, `stairs-sprint`, `stairs-turn` and `demo` are played on a game's controller, which starts, stops
//! and reverses at once at 5 m/s. The others are eased, at a person's pace.
//!
//! ```
//! use surefoot_scenes::courses;
//!
//! let (terrain, route) = (courses::terrain("stairs", 1.0).unwrap(), courses::route("stairs", 1.0).unwrap());
//! assert!(!terrain.triangles.is_empty() && route.duration() > 10.0);
//! ```

mod demo;
mod keys;
mod plays;
mod profile;
mod rough;
mod tour;

pub use profile::Profile;
pub use surefoot_assets::Move;

use crate::{Route, Terrain};

/// Metres a second.
const WALK: f64 = 1.3;
const STAIR_WALK: f64 = 0.7;
const RUN: f64 = 3.3;
/// Seconds over which a speed changes.
const EASE: f64 = 0.45;
/// Metres from the origin to the edge of a floor: room for any built-in route, and most of a user's.
const FLOOR_REACH: f64 = 100.0;

struct Course {
    name: &'static str,
    terrain: fn() -> Terrain,
    route: fn() -> Route,
}

const COURSES: [Course; 11] = [
    Course {
        name: "flat",
        terrain: || Terrain::floor(FLOOR_REACH),
        route: || from_rest(&[Move::go(4.0, WALK), Move::go(3.0, RUN), Move::go(1.0, WALK)]),
    },
    Course {
        name: "stairs",
        terrain: || on_floor(&Profile::new().stairs(7, 0.17, 0.3).level(1.2).stairs(7, -0.17, 0.3).solid(2.0)),
        route: || from_rest(&[Move::go(1.4, WALK), Move::go(8.0, STAIR_WALK), Move::go(1.0, WALK)]),
    },
    Course {
        name: "slope",
        terrain: || on_floor(&Profile::new().ramp(3.0, 1.1).level(1.5).ramp(3.0, -1.1).solid(2.0)),
        route: || from_rest(&[Move::go(10.0, 1.1)]),
    },
    Course { name: "rubble", terrain: || on_floor(&rough::rubble(3, 11)), route: || from_rest(&[Move::go(8.5, 1.1)]) },
    Course {
        name: "hills",
        terrain: || rough::hills(22.0),
        route: || from_rest(&[Move::go(5.0, WALK), Move::go(3.0, RUN).turning(0.3), Move::go(1.0, WALK)]),
    },
    Course { name: "course", terrain: tour::terrain, route: tour::route },
    Course { name: "dash", terrain: || Terrain::floor(FLOOR_REACH), route: plays::dash },
    Course { name: "zigzag", terrain: || Terrain::floor(FLOOR_REACH), route: plays::zigzag },
    Course { name: "stairs-sprint", terrain: plays::staircase, route: plays::stairs_sprint },
    Course { name: "stairs-turn", terrain: plays::staircase, route: plays::stairs_turn },
    Course { name: "demo", terrain: demo::terrain, route: demo::route },
];

/// The name of every built-in course.
pub fn names() -> impl Iterator<Item = &'static str> {
    COURSES.iter().map(|course| course.name)
}

/// The built-in terrain of this name.
pub fn terrain(name: &str, size: f64) -> Option<Terrain> {
    Some((find(name, size)?.terrain)().scaled(size))
}

/// The built-in route of this name.
pub fn route(name: &str, size: f64) -> Option<Route> {
    (find(name, size)?.route)().scaled(size).ok()
}

/// There are no courses of a size that is not finite and above zero.
fn find(name: &str, size: f64) -> Option<&'static Course> {
    COURSES.iter().find(|course| course.name == name && size.is_finite() && size > 0.0)
}

fn on_floor(obstacle: &Terrain) -> Terrain {
    let mut terrain = Terrain::floor(FLOOR_REACH);
    terrain.add(obstacle, [0.0, 0.0, 2.0], 0.0);
    terrain
}

fn from_rest(moves: &[Move]) -> Route {
    eased(&[&[Move::stand(0.75)], moves, &[Move::stand(1.75)]].concat())
}

fn eased(moves: &[Move]) -> Route {
    Route::from_moves(moves, EASE).expect("built-in moves are finite and take time")
}
