//! Builds graphs. It is done here since a graph may play the gait's walk, and recording that takes a character.

use super::floor::Floor;
use super::{GenerateError, WALK, finish, takes};
use crate::clip::Clip;
use crate::graph::{Description, GAIT_WALK, Graph, GraphError, Roles};
use crate::math::STANDARD_LEG;
use crate::{Rig, Settings};

/// A graph does not know its model's units. A leg of such a length is taken to be in metres, and any other to be a
/// person's. The range is wide, from a mouse's leg to a giant's, since a host has no way to overrule this guess.
const LEGS_IN_METRES: std::ops::Range<f32> = 0.02..8.0;

impl Graph {
    /// Checks a description. Any of the `clips` can be played as an [`Action`](crate::graph::Action), whether a node
    /// uses it or not.
    pub fn new(rig: &Rig, clips: &[Clip], description: &Description) -> Result<Self, GraphError> {
        Self::compile(rig, clips, description, &|| walk(rig).map_err(|error| error.to_string()))
    }

    /// The graph that stands, walks, runs, crouches and jumps with whichever of the `clips` suit. See [`Roles`].
    pub fn standard(rig: &Rig, clips: &[Clip]) -> Result<Self, GraphError> {
        Self::new(rig, clips, &Roles::find(clips).description()?)
    }
}

fn walk(rig: &Rig) -> Result<Clip, GenerateError> {
    let scale = if LEGS_IN_METRES.contains(&rig.leg_length()) { 1.0 } else { STANDARD_LEG / rig.leg_length() };
    let take = takes::gait(Floor::new(rig, &Settings::default(), &[], scale)?, GAIT_WALK, WALK)?;
    let made = finish(vec![take], rig, scale)?.swap_remove(0);
    let clip = Clip::builder(rig, &made.animation).looping(true).ground_velocity(made.ground_velocity);
    let clip = made.contacts.into_iter().enumerate().fold(clip, |clip, (leg, times)| clip.contacts(leg, times));
    // A host that moves its root by the clips must not stop dead at a walk.
    Ok(clip.build()?.travelling())
}
