//! The two ways of making a pose, behind one face.

use glam::Vec3;

use crate::body::{Mending, Posing};
use crate::graph::Player;
use crate::math::Frame;
use crate::rig::FootTarget;
use crate::skeleton::Pose;

pub(super) enum Poser<'a> {
    Gait(Posing<'a>),
    /// Over a graph's pose, or over the one that is passed in.
    Animated(Mending<'a>, Option<&'a Player>),
}

impl Poser<'_> {
    /// `model` is the model's frame in the character's space.
    pub fn write(&self, model: &Frame, pose: &mut Pose) {
        match self {
            Self::Gait(posing) => posing.write(model, pose),
            Self::Animated(mending, player) => {
                player.inspect(|player| player.write_pose(pose));
                mending.write(model, pose);
            }
        }
    }

    /// How far each end of the trunk is above where the legs can hold it.
    pub fn excess(&self) -> [f32; 2] {
        let room = match self {
            Self::Gait(posing) => posing.room(),
            Self::Animated(mending, _) => mending.room(),
        };
        room.map(|room| (-room).max(0.0))
    }

    /// A hip, before the limit of the legs' reach.
    pub fn hip(&self, leg: usize) -> Vec3 {
        match self {
            Self::Gait(posing) => posing.hip(leg),
            Self::Animated(mending, _) => mending.hip(leg),
        }
    }

    pub fn target(&self, leg: usize) -> FootTarget {
        match self {
            Self::Gait(posing) => posing.target(leg),
            Self::Animated(mending, _) => mending.target(leg),
        }
    }
}
