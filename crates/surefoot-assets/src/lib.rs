//! Bodies, terrain and routes for [`surefoot`], as plain data: what files are read into, and what the built-in scenes are made of.

mod body;
mod route;
mod terrain;

pub use body::{Binding, Body, Mesh};
pub use route::{Follower, Move, ROW_RATE, Route, RouteError, RouteFault, RouteFrame, Waypoint, leap, shorter_way};
pub use terrain::Terrain;

/// The leg, hip to ankle in metres, for which lengths and speeds are laid out.
pub const STANDARD_LEG: f64 = 0.85;

/// Metres a second squared.
pub const GRAVITY: f64 = 9.81;
