//! What a character tells the game.

use bevy::prelude::*;
use surefoot::feet::FootstepKind;
use surefoot::motion::TravelDirection;

use crate::Walker;
use crate::ground::surface_entity;
use crate::placement::point_in_bevy;

/// How a character is moving over whatever it stands on; a platform's own movement is no part of it. The plugin writes
/// it, and it counts as changed only when it has.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct Locomotion {
    /// Smoothed, in metres a second along the world's axes.
    pub velocity: Vec3,
    /// Metres a second, leaving out the up axis.
    pub ground_speed: f32,
    /// Degrees from the facing to the velocity, from -180 to 180. Positive is to the right.
    pub direction: f32,
    /// The direction as one of four. It keeps its last value when the character stops.
    #[reflect(ignore)]
    pub travel: TravelDirection,
    /// Whether it is moving and, where [`SurefootInput`](crate::SurefootInput) gives an acceleration, is asked to.
    pub should_move: bool,
    /// Whether it is in the air, going up or down.
    pub is_falling: bool,
    /// Whether it should move, and sprints.
    pub is_sprinting: bool,
    /// From the root to the body that follows it on a leash, in metres along the world's axes.
    pub body_offset: Vec3,
    /// Radians from the root's facing to the body's. Positive is to the left.
    pub body_yaw: f32,
    /// The play rate that would suit a corrected walk or run to the speed and the slope, from 0.5 to 2.
    pub suited_play_rate: f32,
}

impl Default for Locomotion {
    fn default() -> Self {
        Self {
            velocity: Vec3::ZERO,
            ground_speed: 0.0,
            direction: 0.0,
            travel: TravelDirection::default(),
            should_move: false,
            is_falling: false,
            is_sprinting: false,
            body_offset: Vec3::ZERO,
            body_yaw: 0.0,
            suited_play_rate: 1.0,
        }
    }
}

impl Locomotion {
    pub(crate) fn of(character: &surefoot::Character) -> Self {
        let surefoot::motion::Locomotion {
            velocity,
            ground_speed,
            direction,
            travel,
            should_move,
            is_falling,
            is_sprinting,
            ..
        } = character.locomotion();
        let body = character.body_offset();
        Self {
            velocity: velocity.into(),
            ground_speed,
            direction,
            travel,
            should_move,
            is_falling,
            is_sprinting,
            body_offset: body.translation.into(),
            body_yaw: body.yaw,
            suited_play_rate: character.suited_play_rate(),
        }
    }
}

/// A foot has met or left the ground. Read it with a `MessageReader`, or observe it on the character or everywhere.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// App::new().add_observer(|step: On<Footstep>| {
///     if step.kind == FootstepKind::Touchdown {
///         info!("dust at {}", step.position);
///     }
/// });
/// ```
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footstep {
    /// The entity that has [`Surefoot`](crate::Surefoot).
    pub entity: Entity,
    /// A lift or a touchdown.
    pub kind: FootstepKind,
    /// An index into the rig's [`legs`](surefoot::rig::Anatomy::legs).
    pub leg: usize,
    /// The middle of the footprint, in the world.
    pub position: Vec3,
    /// The unit normal of the footprint.
    pub normal: Vec3,
    /// The unit vector from its heel to its toes.
    pub forward: Vec3,
    /// How fast the character is moving over the surface, falling included, in metres a second.
    pub speed: f32,
    /// The collider or the mesh that was stepped on, if any.
    pub surface: Option<Entity>,
    /// How many seconds before the end of the frame it happened.
    pub seconds_ago: f32,
}

pub fn send_footsteps(mut commands: Commands, walkers: Query<(Entity, &Walker)>, mut sent: MessageWriter<Footstep>) {
    for (entity, walker) in &walkers {
        for step in walker.new_footsteps() {
            let footstep = Footstep {
                entity,
                kind: step.kind,
                leg: step.leg,
                position: point_in_bevy(step.position),
                normal: step.normal.into(),
                forward: step.forward.into(),
                speed: step.speed,
                surface: step.surface.and_then(surface_entity),
                seconds_ago: step.seconds_ago,
            };
            sent.write(footstep);
            commands.trigger(footstep);
        }
    }
}
