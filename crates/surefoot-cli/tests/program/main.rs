//! The program, run as a user runs it.

mod bake;
mod bench;
mod clips;
mod drives;
mod every_file;
mod faults;
mod formats;
mod graph;
mod inspect;
#[cfg(target_os = "linux")]
mod pressure;
mod real;
mod retarget;
mod said;
mod shell;
mod typed;
