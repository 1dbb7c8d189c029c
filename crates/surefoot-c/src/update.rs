//! A frame's work, into the caller's buffers.

use std::mem::{self, MaybeUninit};

use surefoot::Pose;

use crate::ground::Callbacks;
use crate::input::with_input;
use crate::pointer::{buffer, needed};
use crate::status::{Outcome, SurefootStatus, guard};
use crate::{SurefootCharacter, SurefootGround, SurefootInput, SurefootTransform, SurefootWorldTransform};

type Locals = [MaybeUninit<SurefootTransform>];

impl SurefootCharacter {
    unsafe fn locals<'a>(&self, pose: *mut SurefootTransform, joint_count: usize) -> Outcome<&'a mut Locals> {
        unsafe { buffer(pose, joint_count, self.matrices.len(), "pose") }
    }
}

fn copy_out(pose: &Pose, locals: &mut Locals) {
    for (place, local) in locals.iter_mut().zip(pose.locals()) {
        place.write(local.into());
    }
}

/// Lives through `dt` seconds that end with the root where `input` says, and writes every joint's local transform to
/// `pose`. The graph makes it if there is one, and the procedural gait if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_update(
    character: Option<&mut SurefootCharacter>,
    dt: f32,
    input: *const SurefootInput,
    ground: *const SurefootGround,
    pose: *mut SurefootTransform,
    joint_count: usize,
) -> SurefootStatus {
    guard(|| unsafe {
        let handle = needed(character, "character")?;
        let (ground, locals) = (Callbacks::read(ground)?, handle.locals(pose, joint_count)?);
        with_input(input, |input| Ok(handle.character.update(dt, input, &ground, &mut handle.pose)?))?;
        if handle.is_posed {
            copy_out(&handle.pose, locals);
        }
        Ok(())
    })
}

/// As `surefoot_character_update`, but mends a `pose` that you have animated for level ground, in place. A joint that
/// you have not written since the last call is taken as it came in then, so corrections do not pile up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_correct(
    character: Option<&mut SurefootCharacter>,
    dt: f32,
    input: *const SurefootInput,
    ground: *const SurefootGround,
    pose: *mut SurefootTransform,
    joint_count: usize,
) -> SurefootStatus {
    guard(|| unsafe {
        let handle = needed(character, "character")?;
        let (ground, locals) = (Callbacks::read(ground)?, handle.locals(pose, joint_count)?);
        for (joint, local) in locals.iter().enumerate() {
            handle.incoming.set_local(joint, local.assume_init().into());
        }
        with_input(input, |input| Ok(handle.character.correct(dt, input, &ground, &mut handle.incoming)?))?;
        mem::swap(&mut handle.pose, &mut handle.incoming);
        copy_out(&handle.pose, locals);
        Ok(())
    })
}

/// The first half of an update: it decides, probes, and makes footsteps and root motion. A server can stop there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_advance(
    character: Option<&mut SurefootCharacter>,
    dt: f32,
    input: *const SurefootInput,
    ground: *const SurefootGround,
) -> SurefootStatus {
    guard(|| unsafe {
        let (handle, ground) = (needed(character, "character")?, Callbacks::read(ground)?);
        with_input(input, |input| Ok(handle.character.advance(dt, input, &ground)?))
    })
}

/// The second half: it writes `pose` for a model at `root`. If that has moved, the feet stay where they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_solve(
    character: Option<&mut SurefootCharacter>,
    root: Option<&SurefootWorldTransform>,
    pose: *mut SurefootTransform,
    joint_count: usize,
) -> SurefootStatus {
    guard(|| {
        let (handle, &root) = (needed(character, "character")?, needed(root, "root")?);
        let locals = unsafe { handle.locals(pose, joint_count) }?;
        handle.character.solve(root.into(), &mut handle.pose)?;
        copy_out(&handle.pose, locals);
        Ok(())
    })
}

/// Writes each joint's matrix in model space, for the last pose that it wrote. `matrices` has 16 floats for each joint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_model_matrices(
    character: Option<&mut SurefootCharacter>,
    matrices: *mut f32,
    joint_count: usize,
) -> SurefootStatus {
    guard(|| {
        let handle = needed(character, "character")?;
        let places = unsafe { buffer(matrices.cast::<[f32; 16]>(), joint_count, handle.matrices.len(), "matrices") }?;
        handle.pose.write_model_matrices(&mut handle.matrices);
        places.write_copy_of_slice(&handle.matrices);
        Ok(())
    })
}
