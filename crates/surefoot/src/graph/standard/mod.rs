//! The standard graph, and the roles that clips take in it.

mod build;
mod sort;
mod stated;
mod words;

use std::fmt;

pub(super) use stated::written_out;

use super::{Description, GraphError};
use crate::clip::Clip;

/// What a clip does in the standard graph. Each kind of cycle may have several clips that go different ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Standing.
    Idle,
    /// Played now and then in place of the idle.
    IdleVariation,
    /// The slowest cycle.
    Walk,
    /// A jog, a run or a trot.
    Run,
    /// The fastest cycle.
    Sprint,
    /// Standing crouched.
    CrouchIdle,
    /// Moving crouched.
    CrouchWalk,
    /// Leaving the ground, or a whole jump.
    Jump,
    /// In the air.
    Fall,
    /// Meeting the ground.
    Land,
}

impl Role {
    /// Each with its name in files.
    pub(super) const NAMED: [(Self, &str); 10] = [
        (Self::Idle, "idle"),
        (Self::IdleVariation, "idle_variation"),
        (Self::Walk, "walk"),
        (Self::Run, "run"),
        (Self::Sprint, "sprint"),
        (Self::CrouchIdle, "crouch_idle"),
        (Self::CrouchWalk, "crouch_walk"),
        (Self::Jump, "jump"),
        (Self::Fall, "fall"),
        (Self::Land, "land"),
    ];

    /// Whether it is a cycle that travels.
    pub fn travels(self) -> bool {
        matches!(self, Self::Walk | Self::Run | Self::Sprint | Self::CrouchWalk)
    }

    /// The role that it is a variation of, or else itself.
    fn varied(self) -> Self {
        if self == Self::IdleVariation { Self::Idle } else { self }
    }
}

/// As `crouch_walk`.
impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(Self::NAMED[*self as usize].1)
    }
}

/// Which clip takes which role in the standard graph.
///
/// How a clip moves says what it can be: a cycle must travel by stepping, and an idle must keep its feet still. Among
/// those that can, the plainest name wins, so `Walk_Loop` beats `Walk_Formal_Loop`. Jumps are known by name alone.
/// A long take counts as its [`Clip::cut_loop`], after the clips that were made as loops.
///
/// The names that it knows are English. [`Description::role`] says which clip is which, whatever it is called.
#[derive(Clone, Debug)]
pub struct Roles {
    /// A long take is here as the loop that is cut from it.
    clips: Vec<Clip>,
    is_cut: Vec<bool>,
    roles: Vec<Option<Role>>,
}

impl Roles {
    /// Sorts the clips. Most of a large set will have no role.
    pub fn find(clips: &[Clip]) -> Self {
        let uncast = Self::uncast(clips);
        Self { roles: sort::sort(&uncast.clips, &uncast.is_cut), ..uncast }
    }

    fn uncast(clips: &[Clip]) -> Self {
        let playable = |clip: &Clip| clip.cut_loop().map_or_else(|| (clip.clone(), false), |cut| (cut, true));
        let (clips, is_cut): (Vec<Clip>, Vec<bool>) = clips.iter().map(playable).unzip();
        Self { roles: vec![None; clips.len()], clips, is_cut }
    }

    /// Gives the clips from the index `first` on the first claim to each role, as when they were added to a character
    /// that came with its own. Those before keep only the roles, and the directions, that are left.
    #[must_use]
    pub fn preferring(self, first: usize) -> Self {
        let (Self { clips, is_cut, .. }, first) = (&self, first.min(self.clips.len()));
        let mut roles = sort::sort(&clips[..first], &is_cut[..first]);
        let preferred = sort::sort(&clips[first..], &is_cut[first..]);
        for (role, clip) in roles.iter_mut().zip(clips) {
            role.take_if(|&mut role| {
                let mut rivals = preferred.iter().zip(&clips[first..]).filter(|rival| *rival.0 == Some(role.varied()));
                rivals.any(|(_, rival)| !role.travels() || sort::go_alike(clip, rival))
            });
        }
        Self { roles: [roles, preferred].concat(), ..self }
    }

    /// The role of the clip at an index of those that were sorted.
    pub fn of(&self, clip: usize) -> Option<Role> {
        *self.roles.get(clip)?
    }

    /// Why the clip at an index has no role, in words for the user. None if it has one.
    pub fn why_unused(&self, clip: usize) -> Option<&'static str> {
        self.clips.get(clip).filter(|_| self.of(clip).is_none()).map(sort::why_unused)
    }

    /// The clips that have a role, in the order given.
    pub fn clips(&self, role: Role) -> impl Iterator<Item = &Clip> {
        self.indices(role).map(|index| &self.clips[index])
    }

    /// Whether there is any cycle to move with.
    pub fn can_travel(&self) -> bool {
        self.roles.iter().flatten().any(|role| role.travels())
    }

    /// The standard graph, to be given the same clips. It fails only if no clip stands or travels.
    pub fn description(&self) -> Result<Description, GraphError> {
        build::describe(self)
    }

    fn indices(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&index| self.roles[index] == Some(role))
    }
}
