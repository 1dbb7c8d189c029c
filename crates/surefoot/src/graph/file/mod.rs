//! A description as TOML text.

mod fields;
mod read;
mod write;

/// Raise it when a key changes its meaning, and go on reading the older ones.
const VERSION: u32 = 1;
