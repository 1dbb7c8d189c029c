//! The events that sound, dust and footprints hang on.

use crate::ground::SurfaceId;

/// A foot has met or left the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footstep {
    /// Which of the two.
    pub kind: FootstepKind,
    /// An index into [`Anatomy::legs`](crate::rig::Anatomy::legs).
    pub leg: usize,
    /// The middle of the footprint, in the world.
    pub position: [f64; 3],
    /// The unit normal of the footprint.
    pub normal: [f32; 3],
    /// The unit vector from its heel to its toes.
    pub forward: [f32; 3],
    /// How fast the character is moving over the surface, falling included, in metres a second.
    pub speed: f32,
    /// What was stepped on, or `None` if no ground was found there.
    pub surface: Option<SurfaceId>,
    /// How long before the end of the update it happened.
    pub seconds_ago: f32,
}

/// The two ends of a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FootstepKind {
    /// The foot has left the ground.
    Lift,
    /// The foot has met the ground.
    Touchdown,
}
