//! The plugin in a real, headless `App`, with real glTF loads and Avian colliders.

mod assets;
mod detail;
mod faults;
mod game;
mod grounds;
mod platforms;
mod real;
mod restoring;
mod sample;
mod signals;
mod stairs;
mod teleports;
