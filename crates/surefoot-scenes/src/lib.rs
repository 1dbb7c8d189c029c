//! Built-in bodies and courses for [`surefoot`], and the meter that measures feet and posture.
//!
//! Tests, benchmarks, demos and the file readers all share these types.

pub mod bodies;
mod body;
pub mod courses;
// Its hash changes with any change to the motion, so it is no part of the API.
#[doc(hidden)]
pub mod hashed;
pub mod meter;
mod route;
// For the tests of the adapters.
#[doc(hidden)]
pub mod sample;
mod terrain;

pub use body::{Binding, Body, Mesh};
pub use meter::Meter;
pub use route::{Follower, Route, RouteError, RouteFault, RouteFrame, Waypoint};
pub use terrain::Terrain;

/// The leg, hip to ankle in metres, for which every built-in length and speed is laid out.
pub const STANDARD_LEG: f64 = 0.85;

/// Metres a second squared.
const GRAVITY: f64 = 9.81;

/// Compiles the examples of the manual, and runs those that are whole programs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/getting-started.md")]
#[doc = include_str!("../../../docs/clips.md")]
#[doc = include_str!("../../../docs/full-body-ik.md")]
#[doc = include_str!("../../../docs/graph.md")]
#[doc = include_str!("../../../docs/retargeting.md")]
#[doc = include_str!("../../../docs/rigs.md")]
#[doc = include_str!("../../../docs/styles.md")]
struct Manual;
