//! What a controller may tell its character.

use bevy::prelude::*;
use surefoot::Input;

/// What the game knows and the character would otherwise work out or assume. It comes with [`Surefoot`](crate::Surefoot),
/// and none of it is needed. Each field is as in [`surefoot::Input`].
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct SurefootInput {
    /// Whether the controller is on the ground. By default it is worked out.
    pub grounded: Option<bool>,
    /// Whether the player asks to sprint.
    pub sprint: bool,
    /// From 0, upright and the default, to 1, a deep crouch.
    pub crouch: f32,
    /// The root's velocity in metres a second along the world's axes, leaving out that of any platform that carries it.
    /// By default it is worked out.
    pub velocity: Option<Vec3>,
    /// The acceleration that the player asks for, in metres a second squared.
    pub acceleration: Option<Vec3>,
    /// The velocity that the player asks for, in metres a second along the world's axes.
    pub wished_velocity: Option<Vec3>,
    /// The direction in the world that the root is turning to face.
    pub wished_facing: Option<Vec3>,
    /// The share of `motion.leash` that the body has, from 0, bolted to the root, to the default of 1.
    pub leash: f32,
    /// The rate at which the corrected animation plays, for a host that follows the suited one. The default is 1.
    pub play_rate: f32,
    /// The way up for this character. The default is +Y.
    pub up: Dir3,
    /// How much the feet and hips adapt to the ground, from 0 to the default of 1.
    pub weight: f32,
    /// The same for each leg, or empty.
    pub leg_weights: Vec<f32>,
    /// Whether each foot of an animated pose bears weight, or empty to have that worked out.
    pub contacts: Vec<bool>,
    /// Makes the legs step procedurally under whatever is playing.
    pub stepping: bool,
    /// Starts afresh with the feet in place, as after a teleport or a ragdoll. The plugin clears it.
    pub reset: bool,
}

impl Default for SurefootInput {
    fn default() -> Self {
        Self {
            grounded: None,
            sprint: false,
            crouch: 0.0,
            velocity: None,
            acceleration: None,
            wished_velocity: None,
            wished_facing: None,
            leash: 1.0,
            play_rate: 1.0,
            up: Dir3::Y,
            weight: 1.0,
            leg_weights: Vec::new(),
            contacts: Vec::new(),
            stepping: false,
            reset: false,
        }
    }
}

impl SurefootInput {
    pub(crate) fn added_to<'a>(&'a self, input: Input<'a>) -> Input<'a> {
        let input = input.sprint(self.sprint).crouch(self.crouch).up(self.up.to_array()).weight(self.weight);
        let input = input.leg_weights(&self.leg_weights).contacts(&self.contacts);
        let input = self.grounded.map_or(input, |grounded| input.grounded(grounded));
        let input = self.velocity.map_or(input, |velocity| input.velocity(velocity.into()));
        let input = self.acceleration.map_or(input, |acceleration| input.acceleration(acceleration.into()));
        let input = self.wished_velocity.map_or(input, |velocity| input.wished_velocity(velocity.into()));
        let input = self.wished_facing.map_or(input, |direction| input.wished_facing(direction.into()));
        input.leash(self.leash).play_rate(self.play_rate).stepping(self.stepping).reset(self.reset)
    }
}
