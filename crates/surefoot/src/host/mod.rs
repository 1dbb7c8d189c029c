//! What every adapter needs, written once, so that the same files give the same result in any engine.
//!
//! An adapter only carries data between its engine and these:
//!
//! | Job | Here |
//! |---|---|
//! | Put a file's animations on a rig, and give them roles and a graph | [`fit`], [`ClipSet`] |
//! | Choose between the host's animation, the graph and the gait, frame by frame | [`Drive`], [`Actor`] |
//! | Share a joint with the game, so that corrections do not pile up | [`SharedJoint`] |
//! | Make ground of meshes that move | `Meshes`, with the `mesh` feature |
//! | Choose a level of detail | [`DetailLevels`] |
//! | Convert an engine's axes and unit | [`Axes`] |
//!
//! A frame's input is [`Input`](crate::Input), which reaches a character only through [`Actor::update`].

mod actor;
mod axes;
mod clips;
mod detail;
mod drive;
mod joint;
#[cfg(feature = "mesh")]
mod meshes;
mod overlay;
#[cfg(feature = "mesh")]
mod tree;

pub use actor::Actor;
pub use axes::Axes;
pub use clips::{ClipSet, Fitted, fit};
pub use detail::{DetailLevels, Sight};
pub use drive::{Drive, Playback};
pub use joint::{Posed, SharedJoint};
#[cfg(feature = "mesh")]
pub use meshes::{Meshes, Shape};
