//! Solvers: stateless functions on the caller's pose.
