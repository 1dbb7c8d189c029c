//! Styles, an aim and a grip.

use bevy::prelude::*;
use surefoot::{Grip, Input, Style};

use crate::placement::{Placements, point_in_world};
use crate::walker::Model;

/// Ways of moving, each with a weight from 0 to 1. Put it beside [`Surefoot`](crate::Surefoot). A change takes about a
/// stride, and so does taking it away.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn wound(mut commands: Commands, hero: Entity) -> Result {
///     commands.entity(hero).insert(SurefootStyles(vec![(Style::named("limp")?, 0.8)]));
///     Ok(())
/// }
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct SurefootStyles(pub Vec<(Style, f32)>);

/// Points an axis of a joint at an entity, as [`Input::aim`] does. It fades in when it is added, and out when it is
/// removed or its target is despawned.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
pub struct SurefootAim {
    /// What is aimed at.
    #[entities]
    pub target: Entity,
    /// One of the character's [joints](crate::Walker::joint), such as the hand that holds a gun.
    #[entities]
    pub joint: Entity,
    /// The way that the barrel points, in that joint's space.
    pub axis: Vec3,
}

/// Keeps a hand on another joint, as [`Input::grip`] does. It fades in when it is added, and out when it is removed.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
pub struct SurefootGrip {
    /// The wrist that follows.
    #[entities]
    pub hand: Entity,
    /// The joint that it follows.
    #[entities]
    pub joint: Entity,
    /// Where the wrist should be, in that joint's space.
    pub position: Vec3,
    /// Its rotation from that joint. With none it goes with its forearm.
    pub rotation: Option<Quat>,
}

impl SurefootAim {
    pub(crate) fn added_to<'a>(
        &self,
        input: Input<'a>,
        model: &Model,
        placements: &Placements,
    ) -> Result<Input<'a>, String> {
        let Some(target) = placements.of(self.target) else { return Ok(input) };
        Ok(input.aim(
            point_in_world(target.translation),
            model.index_of(self.joint, "`SurefootAim::joint`")?,
            self.axis.into(),
        ))
    }
}

impl SurefootGrip {
    pub(crate) fn added_to<'a>(&self, input: Input<'a>, model: &Model) -> Result<Input<'a>, String> {
        let (hand, joint) =
            (model.index_of(self.hand, "`SurefootGrip::hand`")?, model.index_of(self.joint, "`SurefootGrip::joint`")?);
        let grip = Grip::new(hand, joint, self.position.into());
        Ok(input.grip(self.rotation.map_or(grip, |rotation| grip.rotation(rotation.into()))))
    }
}
