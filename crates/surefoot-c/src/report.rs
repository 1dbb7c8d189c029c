//! What the last update found: footsteps, contacts and the locomotion state.

use std::mem::offset_of;

use surefoot::feet::{Footstep, FootstepKind};
use surefoot::host::Axes;
use surefoot::motion::TravelDirection;

use crate::pointer::{buffer, needed};
use crate::sized::{self, Growable, List};
use crate::status::{SurefootStatus, guard};
use crate::{SUREFOOT_FIXED_SURFACE, SurefootCharacter};

/// The two ends of a contact.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootFootstepKind {
    /// The foot has left the ground.
    #[default]
    Lift = 0,
    /// The foot has met the ground.
    Touchdown = 1,
}

/// A foot has met or left the ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SurefootFootstep {
    /// Which of the two.
    pub kind: SurefootFootstepKind,
    /// An index into the rig's legs.
    pub leg: u32,
    /// The middle of the footprint, in the world.
    pub position: [f64; 3],
    /// The footprint's unit normal.
    pub normal: [f32; 3],
    /// The unit vector from its heel to its toes.
    pub forward: [f32; 3],
    /// How fast the character moves over the surface, falling included.
    pub speed: f32,
    /// How long before the end of the update it happened.
    pub seconds_ago: f32,
    /// What was stepped on, if `has_surface`.
    pub surface: u64,
    /// Whether any ground was found there.
    pub has_surface: bool,
}

/// The quarter of the compass that a character travels in, as seen from the way it faces.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootTravelDirection {
    /// Within 45 degrees of its facing.
    #[default]
    Forward = 0,
    /// To its right.
    Right = 1,
    /// Away from its facing.
    Backward = 2,
    /// To its left.
    Left = 3,
}

/// How a character moves over whatever it stands on. A platform's own movement is no part of it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootLocomotion {
    /// Smoothed, along the world's axes.
    pub velocity: [f32; 3],
    /// The speed, leaving out the up axis.
    pub ground_speed: f32,
    /// Degrees from the facing to the velocity, from -180 to 180. Positive is to its right.
    pub direction: f32,
    /// The same as one of four. It keeps its last value when the character stops.
    pub travel: SurefootTravelDirection,
    /// How much of the correction for the ground is in force: it fades to 0 in the air.
    pub ground_weight: f32,
    /// Whether it is faster than "motion.move_speed", and any input acceleration is not zero.
    pub should_move: bool,
    /// Whether it is in the air, going up or down.
    pub is_falling: bool,
    /// Whether it should move, and the input says that it sprints.
    pub is_sprinting: bool,
    /// From the root to the body that follows it on a leash, along the world's axes.
    pub body_offset: [f32; 3],
    /// Radians from the root's facing to the body's. Positive is to the left.
    pub body_yaw: f32,
    /// The play rate that would suit a corrected walk or run to the speed and the slope, from 0.5 to 2.
    pub suited_play_rate: f32,
}

unsafe impl Growable for SurefootFootstep {
    const LEAST: usize = offset_of!(Self, normal);
}
unsafe impl Growable for SurefootLocomotion {
    const LEAST: usize = offset_of!(Self, direction);
}

impl SurefootFootstep {
    fn of(step: &Footstep, outward: &Axes) -> Self {
        let is_lift = step.kind == FootstepKind::Lift;
        Self {
            kind: if is_lift { SurefootFootstepKind::Lift } else { SurefootFootstepKind::Touchdown },
            leg: step.leg as u32,
            position: outward.point(step.position),
            normal: outward.direction(step.normal),
            forward: outward.direction(step.forward),
            speed: outward.length(step.speed),
            seconds_ago: step.seconds_ago,
            surface: step.surface.map_or(SUREFOOT_FIXED_SURFACE, |surface| surface.0),
            has_surface: step.surface.is_some(),
        }
    }
}

/// Lists the lifts and touchdowns of the last update. `count` is set even if there is no room for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_footsteps(
    character: Option<&SurefootCharacter>,
    footsteps: *mut SurefootFootstep,
    struct_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SurefootStatus {
    guard(|| {
        let SurefootCharacter { actor, axes, .. } = needed(character, "character")?;
        let steps = actor.character().footsteps();
        let list = List { first: footsteps, struct_size, capacity, count };
        unsafe { list.fill("footsteps", || steps.iter().map(|step| SurefootFootstep::of(step, &axes.outward))) }
    })
}

/// Writes whether each foot bears weight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_planted(
    character: Option<&SurefootCharacter>,
    planted: *mut bool,
    leg_count: usize,
) -> SurefootStatus {
    guard(|| {
        let character = needed(character, "character")?.actor.character();
        let places = unsafe { buffer(planted, leg_count, character.rig().anatomy().legs.len(), "planted") }?;
        for (leg, place) in places.iter_mut().enumerate() {
            place.write(character.is_planted(leg));
        }
        Ok(())
    })
}

/// Gives how it is moving.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_locomotion(
    character: Option<&SurefootCharacter>,
    locomotion: *mut SurefootLocomotion,
    struct_size: usize,
) -> SurefootStatus {
    guard(|| {
        let SurefootCharacter { actor, axes, .. } = needed(character, "character")?;
        let (character, outward) = (actor.character(), axes.outward);
        let state = character.locomotion();
        let found = SurefootLocomotion {
            velocity: outward.vector(state.velocity),
            ground_speed: outward.length(state.ground_speed),
            direction: state.direction,
            travel: match state.travel {
                TravelDirection::Forward => SurefootTravelDirection::Forward,
                TravelDirection::Right => SurefootTravelDirection::Right,
                TravelDirection::Backward => SurefootTravelDirection::Backward,
                TravelDirection::Left => SurefootTravelDirection::Left,
            },
            ground_weight: character.ground_weight(),
            should_move: state.should_move,
            is_falling: state.is_falling,
            is_sprinting: state.is_sprinting,
            body_offset: outward.vector(character.body_offset().translation),
            body_yaw: character.body_offset().yaw,
            suited_play_rate: character.suited_play_rate(),
        };
        unsafe { sized::write(found, locomotion, struct_size, "locomotion") }
    })
}
