//! Solvers: stateless functions on the caller's pose. They need a [`Skeleton`](crate::Skeleton) and no rig.
//!
//! | To | Use |
//! |---|---|
//! | Put a foot or a hand somewhere | [`TwoBone`] |
//! | Bend a leg of three or more segments | [`MultiBone`] |
//! | Meet several goals with the whole body | [`FullBody`] |
//! | Look or point at something | [`Aim`] |
//! | Move, turn or scale one joint | [`Modify`] |
//! | Turn a joint about a pivot | [`rotate_around`] |
//!
//! Each works from the pose that it is given, so give it this frame's animated pose and not its own last result.
//! Solving allocates nothing. Bad input is an [`IkError`], and leaves the pose as it was.

mod aim;
mod bend;
mod chain;
mod crossing;
mod error;
mod extension;
mod full_body;
mod goal;
pub(crate) mod hinge;
pub(crate) mod linkage;
mod modify;
mod multi_bone;
mod request;
mod space;
mod two_bone;

pub use aim::{Aim, Aimed};
pub use error::IkError;
pub use extension::Stretch;
pub use full_body::{Effector, FullBody, Leftover, Limit, Root, Scratch, WarmStart};
pub(crate) use full_body::{Node, Pull};
pub use goal::{EndRotation, Goal, Reach};
pub use modify::{Change, Modify, rotate_around};
pub use multi_bone::MultiBone;
pub use space::Space;
pub use two_bone::TwoBone;
