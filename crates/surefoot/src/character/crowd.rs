//! Many characters, updated together.

use std::sync::OnceLock;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::Character;
use crate::ground::Ground;
use crate::motion::{Input, UpdateError};
use crate::skeleton::Pose;

/// Many characters, each with its pose and, on request, its model-space matrices. They may be of different rigs.
///
/// With the `parallel` feature, an update is shared among the threads of the current `rayon` pool. Members never affect
/// one another, so the bits are the same for any number of threads.
///
/// ```
/// # fn march(rig: &surefoot::Rig) -> Result<(), Box<dyn std::error::Error>> {
/// use surefoot::{Character, Crowd, Input, WorldTransform, ground::Plane};
///
/// let mut crowd = Crowd::default();
/// for seed in 0..1000 {
///     crowd.push(Character::builder(rig).seed(seed).compact().build()?);
/// }
/// crowd.update(1.0 / 60.0, &Plane::default(), |index| Input::at(WorldTransform::at([index as f64, 0.0, 0.0])))?;
/// let matrices = crowd.members()[7].matrices();
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    members: Vec<Member>,
}

/// One of a [`Crowd`].
#[derive(Clone, Debug)]
pub struct Member {
    character: Character,
    pose: Pose,
    /// Empty until they are first asked for.
    matrices: OnceLock<Vec<[f32; 16]>>,
}

/// The first member of a [`Crowd`] whose update was refused. Any such member is as it was, and the others have moved on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("member #{member} of the crowd: {cause}")]
#[non_exhaustive]
pub struct CrowdError {
    /// Its index.
    pub member: usize,
    /// What was wrong.
    pub cause: UpdateError,
}

impl Crowd {
    /// Adds a character, and returns its index.
    pub fn push(&mut self, character: Character) -> usize {
        let pose = character.rig().rest_pose();
        self.members.push(Member { matrices: OnceLock::new(), character, pose });
        self.members.len() - 1
    }

    /// Takes a character out, if there is one at `index`. The last member takes its place.
    pub fn swap_remove(&mut self, index: usize) -> Option<Character> {
        (index < self.members.len()).then(|| self.members.swap_remove(index).character)
    }

    /// Its members.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The same, to change their characters.
    pub fn members_mut(&mut self) -> &mut [Member] {
        &mut self.members
    }

    /// [`Character::update`] for each member, with the `input` for its index, and then any [matrices](Member::matrices).
    pub fn update<'a>(
        &mut self,
        dt: f32,
        ground: &(impl Ground + Sync + ?Sized),
        input: impl Fn(usize) -> Input<'a> + Sync,
    ) -> Result<(), CrowdError> {
        self.for_each(|index, Member { character, pose, matrices }| {
            character.update(dt, &input(index), ground, pose)?;
            if let Some(matrices) = matrices.get_mut().filter(|_| character.detail().posed) {
                pose.write_model_matrices_of(character.moving_joints(), matrices);
            }
            Ok(())
        })
    }

    /// The same with [`Character::correct`]. `animate` writes the pose for an index, and gives its input.
    pub fn correct<'a>(
        &mut self,
        dt: f32,
        ground: &(impl Ground + Sync + ?Sized),
        animate: impl Fn(usize, &mut Pose) -> Input<'a> + Sync,
    ) -> Result<(), CrowdError> {
        self.for_each(|index, Member { character, pose, matrices }| {
            let input = animate(index, pose);
            character.correct(dt, &input, ground, pose)?;
            matrices.get_mut().into_iter().for_each(|matrices| pose.write_model_matrices(matrices));
            Ok(())
        })
    }

    fn for_each(
        &mut self,
        work: impl Fn(usize, &mut Member) -> Result<(), UpdateError> + Sync,
    ) -> Result<(), CrowdError> {
        #[cfg(feature = "parallel")]
        let members = self.members.par_iter_mut();
        #[cfg(not(feature = "parallel"))]
        let members = self.members.iter_mut();
        let errors = members
            .enumerate()
            .filter_map(|(index, member)| Some(CrowdError { member: index, cause: work(index, member).err()? }));
        errors.min_by_key(|error| error.member).map_or(Ok(()), Err)
    }
}

impl Member {
    /// Its character, which has its footsteps.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// The same, to set its detail or its graph's parameters.
    pub fn character_mut(&mut self) -> &mut Character {
        &mut self.character
    }

    /// Its pose after the last update.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// Each joint's column-major matrix in model space. Only those of [`Character::moving_joints`] are kept up to date,
    /// so a member without [minor joints](crate::Detail::minor_joints) needs a mesh that is not skinned to them.
    ///
    /// The first call makes them, which allocates. From then on every update does, so a member that is never asked pays nothing.
    pub fn matrices(&self) -> &[[f32; 16]] {
        self.matrices.get_or_init(|| self.pose.model_matrices())
    }
}
