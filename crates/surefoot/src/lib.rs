//! Makes any rigged character walk on any ground.

pub mod body;
mod character;
pub mod feet;
pub mod gait;
pub mod ground;
pub mod ik;
pub mod math;
pub mod motion;
pub mod rig;
pub mod settings;
pub mod skeleton;

pub use character::{Character, CharacterBuilder, DebugShape};
pub use ground::Ground;
pub use math::{Transform, WorldTransform};
pub use motion::{Input, UpdateError};
pub use rig::Rig;
pub use settings::Settings;
pub use skeleton::{Joint, Pose, Skeleton};
