//! Built-in bodies and courses for [`surefoot`], and the meter that measures feet and posture.
//!
//! Tests, benchmarks and demos all share them.

pub mod bodies;
pub mod courses;
// Its hash changes with any change to the motion, so it is no part of the API.
#[doc(hidden)]
pub mod hashed;
pub mod meter;
// For the tests of the adapters.
#[doc(hidden)]
pub mod sample;

pub use meter::Meter;
use surefoot_assets::GRAVITY;
pub use surefoot_assets::{
    Binding, Body, Follower, Mesh, Route, RouteError, RouteFault, RouteFrame, STANDARD_LEG, Terrain, Waypoint,
};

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
