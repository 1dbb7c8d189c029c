//! The C functions, called from Rust. `check` tests them from C.
#![allow(unsafe_code, reason = "these are C's functions")]

mod clips;
mod crowd;
mod errors;
mod header;
mod host;
mod settings;
mod styles;
mod walking;
