//! surefoot as a C library. `include/surefoot.h` is generated from this crate, and `docs/c.md` is its manual.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer is null, or is valid for as many items as its count says. Text ends
//! in a zero byte. A handle came from this library and has not been destroyed, and one that is not `const` is in no
//! other call.
#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

mod axes;
mod character;
mod clip;
mod clip_set;
mod crowd;
mod debug;
mod ground;
mod input;
mod meshes;
mod player;
mod pointer;
mod report;
mod rig;
mod settings;
mod sized;
mod status;
mod style;
mod update;
mod value;

pub use axes::*;
pub use character::*;
pub use clip::*;
pub use clip_set::*;
pub use crowd::*;
pub use debug::*;
pub use ground::*;
pub use input::*;
pub use meshes::*;
pub use player::*;
pub use report::*;
pub use rig::*;
pub use settings::*;
pub use status::{SurefootStatus, surefoot_last_error};
pub use style::*;
pub use update::*;
pub use value::*;

/// It rises whenever something is added. A library serves every header whose version is not above its own.
pub const SUREFOOT_ABI_VERSION: u32 = 2;

/// The `SUREFOOT_ABI_VERSION` of the library that was loaded.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_abi_version() -> u32 {
    SUREFOOT_ABI_VERSION
}
