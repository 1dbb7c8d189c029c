//! Tells the game what is wrong with a character.

use bevy::prelude::*;

use crate::Walker;
use crate::bind::Binding;

/// Why a character is left alone, or is not doing all that it was asked. It displays as the words that are logged.
///
/// The plugin adds it, and removes it when the cause has gone.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct SurefootFault(String);

impl std::fmt::Display for SurefootFault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

pub fn show(mut commands: Commands, characters: Query<(Entity, &Binding, Option<&Walker>, Option<&SurefootFault>)>) {
    for (entity, binding, walker, shown) in &characters {
        let cause = walker.and_then(Walker::refusal).or(binding.fault());
        if cause != shown.map(|fault| fault.0.as_str()) {
            match cause {
                Some(cause) => commands.entity(entity).try_insert(SurefootFault(cause.to_owned())),
                None => commands.entity(entity).try_remove::<SurefootFault>(),
            };
        }
    }
}
