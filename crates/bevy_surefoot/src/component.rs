//! The one component that a game adds.

use bevy::prelude::*;
use surefoot::host;

use crate::bind::Binding;
use crate::{Locomotion, SurefootGraph, SurefootInput, SurefootSettings};

/// Makes a character walk wherever its entity is moved. Removing it gives the joints back as they were.
///
/// Put it on the entity that has the scene's `WorldAssetRoot`, or on one above that, such as the controller's capsule.
/// Any field may be changed at any time.
///
/// ```
/// # use bevy_surefoot::prelude::*;
/// // The scene is on a capsule 1.8 m tall, whose origin is its centre.
/// let feet = Surefoot::new(Drive::Procedural).with_root_height(0.9);
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[require(SurefootInput, Locomotion, Transform, Binding)]
#[non_exhaustive]
pub struct Surefoot {
    /// What makes the pose. The default is [`Drive::Auto`].
    pub drive: Drive,
    /// Overrides for the defaults. The character follows changes to the asset without breaking its stride.
    pub settings: Option<Handle<SurefootSettings>>,
    /// Metres from the ground up to the scene's entity, where that is a capsule's centre or floats. It takes the place
    /// of `motion.root_height` in the settings.
    pub root_height: Option<f32>,
    /// Files of clips for the graph, which take their roles before the character's own. Those of another rig are
    /// retargeted.
    pub animations: Vec<Handle<Gltf>>,
    /// A graph in place of the standard one.
    pub graph: Option<Handle<SurefootGraph>>,
    /// Seeds its random choices, phase, stride and posture, when it is bound. By default the first character has 0, which
    /// varies nothing, the next 1, and so on.
    pub seed: Option<u64>,
}

impl Surefoot {
    /// With this drive, and defaults for the rest.
    pub fn new(drive: Drive) -> Self {
        Self { drive, ..default() }
    }

    /// Sets [`Self::settings`].
    #[must_use]
    pub fn with_settings(self, settings: Handle<SurefootSettings>) -> Self {
        Self { settings: Some(settings), ..self }
    }

    /// Sets [`Self::root_height`].
    #[must_use]
    pub fn with_root_height(self, metres: f32) -> Self {
        Self { root_height: Some(metres), ..self }
    }

    /// Adds to [`Self::animations`].
    #[must_use]
    pub fn with_animations(mut self, file: Handle<Gltf>) -> Self {
        self.animations.push(file);
        self
    }

    /// Sets [`Self::seed`].
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets [`Self::graph`].
    #[must_use]
    pub fn with_graph(self, graph: Handle<SurefootGraph>) -> Self {
        Self { graph: Some(graph), ..self }
    }
}

/// What makes the pose whose feet are planted.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drive {
    /// [`Self::AnimationPlayer`] while the scene's player poses the legs. Otherwise [`Self::Clips`] if the
    /// asset has a walk or a run, and [`Self::Procedural`] if not. See [`host::Drive::Auto`].
    #[default]
    Auto,
    /// Bevy's own animation, or anything else that poses the joints before
    /// [`SurefootSystems::Pose`](crate::SurefootSystems::Pose).
    AnimationPlayer,
    /// surefoot's graph, on the asset's clips.
    Clips,
    /// The procedural gait, which needs no clips.
    Procedural,
}

impl From<Drive> for host::Drive {
    fn from(drive: Drive) -> Self {
        match drive {
            Drive::Auto => Self::Auto,
            Drive::AnimationPlayer => Self::Host,
            Drive::Clips => Self::Clips,
            Drive::Procedural => Self::Procedural,
        }
    }
}
