//! Sets a character up.

use std::sync::Arc;

use super::full_body::Reaching;
use super::pacer::Pacer;
use super::stages::Stages;

use super::{Character, Detail};
use crate::graph::{Graph, Player};
use crate::math::WorldTransform;
use crate::rig::Rig;
use crate::settings::{Settings, SettingsError};

/// Builds a [`Character`].
#[derive(Clone, Debug)]
#[must_use]
pub struct CharacterBuilder<'a> {
    rig: &'a Rig,
    settings: Option<Arc<Settings>>,
    graph: Option<Graph>,
    seed: u64,
    is_compact: bool,
}

impl<'a> CharacterBuilder<'a> {
    pub(super) fn new(rig: &'a Rig) -> Self {
        Self { rig, settings: None, graph: None, seed: 0, is_compact: false }
    }

    /// Overrides for the defaults. Pass a reference to copy them, or an `Arc` to share them with a crowd.
    pub fn settings(self, settings: impl Into<Arc<Settings>>) -> Self {
        Self { settings: Some(settings.into()), ..self }
    }

    /// Makes the pose from clips, in place of the procedural gait. [`Graph::standard`] needs no wiring.
    pub fn graph(self, graph: &Graph) -> Self {
        Self { graph: Some(graph.clone()), ..self }
    }

    /// Seeds its random choices and, by `body.variety`, its phase, stride and posture. Give each of a crowd its own, or
    /// all will march in step. The default is 0, which varies nothing.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Leaves out the room for effectors and for the many footsteps of a very long frame, which most of a crowd never
    /// need. The first update that does need one of them allocates it.
    pub fn compact(self) -> Self {
        Self { is_compact: true, ..self }
    }

    /// Fails if a setting is out of its range, or the graph was built for another rig.
    pub fn build(self) -> Result<Character, CharacterError> {
        let settings = self.settings.unwrap_or_default();
        settings.validate_for(self.rig.figure().limbs.len())?;
        Reaching::check_settings(&settings, self.rig.figure())?;
        if self.graph.as_ref().is_some_and(|graph| {
            graph.rig().anatomy() != self.rig.anatomy() || graph.rig().skeleton() != self.rig.skeleton()
        }) {
            return Err(CharacterError::WrongGraph);
        }
        let player = self.graph.map(|graph| Player::seeded(&graph, self.seed));
        let mut stages = Stages::new(self.rig.figure(), &settings, player, self.seed);
        if !self.is_compact {
            stages.make_room();
        }
        Ok(Character {
            rig: self.rig.clone(),
            settings,
            stages,
            undo: None,
            detail: Detail::FULL,
            pacer: Pacer::new(self.seed),
            stillness: Default::default(),
            notes: Default::default(),
            stretch: Default::default(),
            root: WorldTransform::IDENTITY,
        })
    }
}

/// Why a [`Character`] could not be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CharacterError {
    /// A setting is out of its range.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The graph is of another rig.
    #[error("the graph was built for another rig; build its clips and the graph with this character's")]
    WrongGraph,
}

impl From<&Settings> for Arc<Settings> {
    fn from(settings: &Settings) -> Self {
        Self::new(settings.clone())
    }
}
