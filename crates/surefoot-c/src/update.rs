//! A frame's work, into the caller's buffers.

use std::mem::{self, MaybeUninit};

use surefoot::host::{Drive, Playback};
use surefoot::{Ground, Input};

use crate::ground::Callbacks;
use crate::input::with_input;
use crate::pointer::{buffer, needed};
use crate::status::{Outcome, SurefootStatus, guard};
use crate::{SurefootCharacter, SurefootGround, SurefootInput, SurefootTransform, SurefootWorldTransform};

/// What your own animation system is doing with a character. Animations with no weight do not count.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum SurefootHostPlayback {
    /// It has no animation.
    Stopped = 0,
    /// It has some, paused or not, and none has finished.
    Playing = 1,
    /// At least one has played to its end, and holds its last frame.
    Finished = 2,
}

type Locals = [MaybeUninit<SurefootTransform>];

/// What every kind of update is given.
pub(crate) struct Frame {
    pub dt: f32,
    pub input: *const SurefootInput,
    pub ground: *const SurefootGround,
    pub pose: *mut SurefootTransform,
    pub joint_count: usize,
}

impl SurefootCharacter {
    pub(crate) unsafe fn update(&mut self, frame: &Frame) -> Outcome {
        let locals = unsafe { self.locals(frame.pose, frame.joint_count) }?;
        unsafe {
            self.with(frame.input, frame.ground, |Self { actor, pose, .. }, input, ground| {
                Ok(actor.character_mut().update(frame.dt, input, ground, pose)?)
            })
        }?;
        if self.actor.character().detail().is_posed() {
            self.copy_out(locals);
        }
        Ok(())
    }

    pub(crate) unsafe fn correct(&mut self, frame: &Frame) -> Outcome {
        let locals = unsafe { self.locals(frame.pose, frame.joint_count) }?;
        for (joint, local) in locals.iter().enumerate() {
            self.incoming.set_local(joint, self.axes.local_in(unsafe { local.assume_init() }));
        }
        unsafe {
            self.with(frame.input, frame.ground, |Self { actor, incoming, .. }, input, ground| {
                Ok(actor.character_mut().correct(frame.dt, input, ground, incoming)?)
            })
        }?;
        mem::swap(&mut self.pose, &mut self.incoming);
        self.copy_out(locals);
        Ok(())
    }

    pub(crate) unsafe fn animate(&mut self, frame: &Frame, playback: u32) -> Outcome {
        let known = [Playback::Stopped, Playback::Playing, Playback::Finished].get(playback as usize).copied();
        let refusal = || SurefootStatus::BadInput.because(format!("{playback} is no `SurefootHostPlayback`"));
        let (playback, locals) = (known.ok_or_else(refusal)?, unsafe { self.locals(frame.pose, frame.joint_count) }?);
        let (axes, given) = (self.axes, &*locals);
        let now = |joint: usize| axes.local_in(unsafe { given[joint].assume_init() });
        unsafe {
            self.with(frame.input, frame.ground, |Self { actor, joints, .. }, input, ground| {
                Ok(actor.update(frame.dt, input, ground, Drive::Auto, playback, &mut |pose| {
                    joints
                        .iter()
                        .enumerate()
                        .for_each(|(index, joint)| pose.set_local(index, joint.animated(now(index))));
                })?)
            })
        }?;
        for (index, joint) in self.joints.iter_mut().enumerate() {
            self.pose.set_local(index, joint.show(now(index), self.actor.posed(index)));
        }
        self.copy_out(locals);
        Ok(())
    }

    /// Lends `run` the input and the ground in the library's own axes.
    unsafe fn with(
        &mut self,
        input: *const SurefootInput,
        ground: *const SurefootGround,
        run: impl FnOnce(&mut Self, &Input<'_>, &dyn Ground) -> Outcome,
    ) -> Outcome {
        let (axes, callbacks) = (self.axes, unsafe { Callbacks::read(ground) }?);
        let converted = axes.inward.ground(&callbacks);
        let ground: &dyn Ground = if axes.is_needed { &converted } else { &callbacks };
        unsafe { with_input(input, &axes.inward, |input| run(self, input, ground)) }
    }

    unsafe fn locals<'a>(&self, pose: *mut SurefootTransform, joint_count: usize) -> Outcome<&'a mut Locals> {
        unsafe { buffer(pose, joint_count, self.matrices.len(), "pose") }
    }

    fn copy_out(&self, locals: &mut Locals) {
        for (place, local) in locals.iter_mut().zip(self.pose.locals()) {
            place.write(self.axes.local_out(local));
        }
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
    guard(|| unsafe { needed(character, "character")?.update(&Frame { dt, input, ground, pose, joint_count }) })
}

/// As `surefoot_character_update`, but corrects a `pose` that you have animated for level ground, in place. A joint that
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
    guard(|| unsafe { needed(character, "character")?.correct(&Frame { dt, input, ground, pose, joint_count }) })
}

/// Chooses between the two above on each frame, as the other hosts' automatic drive does. `pose` must hold your joints
/// as they are now, and `playback` is a `SurefootHostPlayback`. Whatever no drive moves is left as you gave it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_animate(
    character: Option<&mut SurefootCharacter>,
    dt: f32,
    input: *const SurefootInput,
    ground: *const SurefootGround,
    playback: u32,
    pose: *mut SurefootTransform,
    joint_count: usize,
) -> SurefootStatus {
    guard(|| unsafe {
        needed(character, "character")?.animate(&Frame { dt, input, ground, pose, joint_count }, playback)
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
        needed(character, "character")?
            .with(input, ground, |handle, input, ground| Ok(handle.actor.character_mut().advance(dt, input, ground)?))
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
        handle.actor.character().solve(handle.axes.inward.placement(root.into()), &mut handle.pose)?;
        handle.copy_out(locals);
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
        if handle.axes.is_needed {
            handle.matrices.iter_mut().for_each(|matrix| *matrix = handle.axes.outward.matrix(matrix));
        }
        places.write_copy_of_slice(&handle.matrices);
        Ok(())
    })
}
