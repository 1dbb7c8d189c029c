//! The events that sound, dust and footprints hang on.

use glam::{DVec3, Vec3};

use super::foothold::{Foothold, lying};
use crate::ground::SurfaceId;
use crate::motion::Motion;
use crate::rig::Limb;

/// The most footsteps that one update can hold, for each leg: more than the longest frame can make.
const MOST_PER_LEG: usize = 12;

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

/// A lift or a touchdown, in the character's space.
pub(super) struct Contact {
    pub kind: FootstepKind,
    pub hold: Foothold,
    /// How long before the end of the slice it came.
    pub ago: f32,
}

/// The footsteps of one update.
#[derive(Debug)]
pub(super) struct Footsteps {
    list: Vec<Footstep>,
    most: usize,
}

impl Clone for Footsteps {
    /// Keeps the spare room, so that a clone's updates do not allocate either.
    fn clone(&self) -> Self {
        let mut list = Vec::with_capacity(self.list.capacity());
        list.extend(&self.list);
        Self { list, most: self.most }
    }
}

impl Footsteps {
    pub fn new(legs: usize) -> Self {
        Self { list: Vec::with_capacity(legs), most: legs * MOST_PER_LEG }
    }

    pub fn make_room(&mut self) {
        self.list.reserve_exact(self.most);
    }

    pub fn as_slice(&self) -> &[Footstep] {
        &self.list
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// Another `seconds` of the update have passed.
    pub fn age(&mut self, seconds: f32) {
        for footstep in &mut self.list {
            footstep.seconds_ago += seconds;
        }
    }

    pub fn shift_origin(&mut self, offset: DVec3) {
        for footstep in &mut self.list {
            footstep.position = (DVec3::from(footstep.position) + offset).into();
        }
    }

    #[inline(never)]
    pub fn record(&mut self, leg: usize, limb: &Limb, Contact { kind, hold, ago }: Contact, motion: &Motion) {
        if self.list.len() < self.most {
            let (space, flat) = (&motion.space, lying(hold.normal, hold.spot.yaw));
            self.list.push(Footstep {
                kind,
                leg,
                position: space.to_world(hold.spot.position + flat * limb.shape.centre()).into(),
                normal: space.direction_to_world(hold.normal).into(),
                forward: space.direction_to_world(flat * Vec3::Z).into(),
                speed: motion.smoothed_velocity().length() * space.tempo(),
                surface: hold.surface.map(|surface| surface.id),
                seconds_ago: ago * space.tempo(),
            });
        }
    }
}
