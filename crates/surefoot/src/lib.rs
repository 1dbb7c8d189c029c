//! Makes any rigged character walk on any ground.

pub mod ground;
pub mod ik;
pub mod math;
pub mod rig;
pub mod settings;
pub mod skeleton;

pub use ground::Ground;
pub use math::{Transform, WorldTransform};
pub use settings::Settings;
pub use skeleton::{Joint, Pose, Skeleton};
