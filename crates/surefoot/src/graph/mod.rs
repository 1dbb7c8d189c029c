//! Animation graphs: which clips play, and how they are blended.
//!
//! A [`Description`] is plain data, built in Rust or read from TOML. A [`Graph`] is one that has been checked against a
//! rig and its clips, and is shared. A [`Player`] is one character's place in it. [`Graph::standard`] needs no
//! description: it sorts whatever clips there are into [`Roles`]. [`Description::role`] overrules that.
//!
//! ```
//! use surefoot::graph::{Action, ByBool, Description, Graph, Player};
//! use surefoot::motion::Locomotion;
//! # use surefoot::clip::{Animation, Clip, Track};
//! # use surefoot::{Joint, Rig, Skeleton, Transform};
//! # let mut joints = vec![Joint::new("hips", None, Transform::from_translation([0.0, 0.95, 0.0]))];
//! # for x in [0.1, -0.1] {
//! #     let bones = [[x, 0.0, 0.0], [0.0, -0.43, 0.02], [0.0, -0.43, -0.02], [0.0, -0.07, 0.14]];
//! #     for (index, bone) in bones.into_iter().enumerate() {
//! #         let parent = if index == 0 { 0 } else { joints.len() - 1 };
//! #         joints.push(Joint::new("", Some(parent), Transform::from_translation(bone)));
//! #     }
//! # }
//! # let rig = Rig::builder(&Skeleton::new(joints)?).build()?;
//! # let clips = [("Stand", 0.95), ("Duck", 0.6), ("Hop", 1.1)].map(|(name, height)| {
//! #     let hips = Track::translation(0, vec![0.0, 1.0], vec![[0.0, height, 0.0]; 2]);
//! #     Clip::new(&rig, &Animation::new(rig.skeleton(), name, vec![hips]).unwrap()).unwrap()
//! # });
//!
//! // Once, for all characters. `clips` are called "Stand", "Duck" and "Hop".
//! let stance = ByBool::new("under_fire and not should_move", "Duck", "Stand");
//! let graph = Graph::new(&rig, &clips, &Description::new("stance").bool("under_fire", false).node("stance", stance))?;
//!
//! // For each character. A `MotionTracker` works out the `Locomotion` of a moving root.
//! let (mut player, mut pose) = (Player::new(&graph), rig.rest_pose());
//! player.set_bool("under_fire", true)?;
//! player.advance(1.0 / 60.0, &Locomotion::default())?;
//! player.write_pose(&mut pose);
//! assert_eq!(pose.model_position(0)[1], 0.6);
//!
//! player.start_action(Action::new("Hop").blend(0.1, 0.3))?;
//! assert!(player.is_playing("Hop")?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Parameters
//!
//! These are built in, and a description can declare more.
//!
//! | Name | Value |
//! |---|---|
//! | `ground_speed`, `direction`, `should_move`, `is_falling`, `is_sprinting` | As in [`Locomotion`](crate::motion::Locomotion) |
//! | `travel` | `forward`, `right`, `backward` or `left` |
//! | `relative_speed` | The ground speed at which a body with a leg of 0.85 m would move alike |
//! | `vertical_speed` | Metres a second, upward |
//! | `crouch` | From [`Input::crouch`](crate::Input::crouch). The host of a lone player sets it. |
//!
//! # Conditions
//!
//! A condition is text such as `should_move and ground_speed > 2`, or `not (travel == left or jump)`. It is made of bools
//! and triggers, the comparisons `<`, `<=`, `==`, `!=`, `>=` and `>`, and `not`, `and` and `or`, which bind in that
//! order. `time` is the seconds spent in the present state. `finished` holds once that state's clip has reached its end,
//! or gone once round.

mod compile;
mod condition;
mod describe;
mod error;
#[cfg(feature = "toml")]
mod file;
mod mask;
mod parameter;
mod player;
mod space;
mod standard;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use compile::Compiled;
pub(crate) use compile::{FootKey, Landmarks};
pub use describe::{
    Additive, BlendSpace, ByBool, ByEnum, Description, Directions, Entry, Layer, Node, Play, Random, Rest,
    StateMachine, Transition, Warp,
};
pub use error::GraphError;
pub use parameter::{Parameter, ParameterKey};
pub use player::{Action, Player, Source};
pub(crate) use player::{Lead, Sizing};
pub use standard::{Role, Roles};

use crate::clip::Clip;
use crate::rig::Rig;

/// The name by which a node plays the walk of the procedural gait.
pub(crate) const GAIT_WALK: &str = "gait:walk";

/// A [`Description`] that has been checked against a rig and its clips. It is built once and shared: cloning is cheap.
#[derive(Clone, Debug)]
#[doc(alias = "AnimBlueprint")]
pub struct Graph(Arc<Compiled>);

impl Graph {
    /// `record_walk` is called only if a node plays [`GAIT_WALK`].
    pub(crate) fn compile(
        rig: &Rig,
        clips: &[Clip],
        description: &Description,
        record_walk: &dyn Fn() -> Result<Clip, String>,
    ) -> Result<Self, GraphError> {
        let description = standard::written_out(description, clips)?;
        Ok(Self(Arc::new(Compiled::new(rig, clips, &description, record_walk)?)))
    }

    /// What it was built from, to print or to change. Any standard graph in it is written out as nodes.
    pub fn description(&self) -> &Description {
        &self.0.description
    }

    /// The rig that it was built for.
    pub fn rig(&self) -> &Rig {
        &self.0.rig
    }

    /// The clips that it was given.
    pub fn clips(&self) -> &[Clip] {
        &self.0.clips[..self.0.given]
    }

    /// A handle on a parameter, for any player of this graph.
    pub fn parameter(&self, name: &str) -> Result<Parameter, GraphError> {
        Ok(self.0.handles[self.0.parameters.find(name)?])
    }
}
