//! Graphs over small clips whose every pose is known.

mod actions;
mod blending;
mod choosing;
mod cycles;
#[cfg(feature = "toml")]
mod files;
mod kit;
mod lead;
mod refusals;
mod standard;
mod stated;
