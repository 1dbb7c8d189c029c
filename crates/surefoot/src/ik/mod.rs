//! Solvers: stateless functions on the caller's pose.

pub(crate) mod hinge;
