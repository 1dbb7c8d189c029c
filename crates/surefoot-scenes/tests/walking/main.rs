//! Walks characters through the public API, and measures their final poses by forward kinematics.
//!
//! Limits are for a leg of 0.85 m at 60 Hz. Every frame is also checked for finite output and unchanged bone lengths.

mod footing;
mod harness;
mod platforms;
mod rigs;
mod space;
mod stairs;
mod stepping;
mod time;
mod upper_body;
