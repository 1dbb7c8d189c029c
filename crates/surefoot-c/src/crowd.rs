//! Many characters in one call, for a host whose calls into C are dear.

use std::mem::offset_of;

use crate::pointer::needed;
use crate::sized::{self, Growable};
use crate::status::{Outcome, SurefootStatus, guard};
use crate::update::Frame;
use crate::{SurefootCharacter, SurefootGround, SurefootInput, SurefootTransform};

/// Which update a member of a crowd is given.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum SurefootCall {
    /// `surefoot_character_update`.
    Update = 0,
    /// `surefoot_character_correct`.
    Correct = 1,
    /// `surefoot_character_animate`.
    Animate = 2,
}

/// One character's part in a frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootCrowdMember {
    /// Its sizeof.
    pub struct_size: usize,
    /// They may be of different rigs.
    pub character: *mut SurefootCharacter,
    /// Its news.
    pub input: *const SurefootInput,
    /// Its joints' local transforms.
    pub pose: *mut SurefootTransform,
    /// The length of `pose`.
    pub joint_count: usize,
    /// Optional: a ground in place of the crowd's, such as one that leaves out its own collider.
    pub ground: *const SurefootGround,
    /// A `SurefootCall`.
    pub call: u32,
    /// A `SurefootHostPlayback`, for `SUREFOOT_CALL_ANIMATE`.
    pub playback: u32,
}

unsafe impl Growable for SurefootCrowdMember {
    const LEAST: usize = offset_of!(Self, ground);
}

impl SurefootCrowdMember {
    unsafe fn update(self, dt: f32, shared: *const SurefootGround) -> Outcome {
        let Self { input, pose, joint_count, .. } = self;
        let frame =
            Frame { dt, input, ground: if self.ground.is_null() { shared } else { self.ground }, pose, joint_count };
        unsafe {
            let character = needed(self.character.as_mut(), "character")?;
            match self.call {
                0 => character.update(&frame),
                1 => character.correct(&frame),
                2 => character.animate(&frame, self.playback),
                other => Err(SurefootStatus::BadInput.because(format!("{other} is no `SurefootCall`"))),
            }
        }
    }
}

/// Updates each member in turn, on this thread. Give each of your threads a part of the array. A member that is refused
/// is as it was and the others move on; the status and the last error are those of the first such.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_crowd_update(
    members: *const SurefootCrowdMember,
    member_count: usize,
    dt: f32,
    ground: *const SurefootGround,
) -> SurefootStatus {
    guard(|| unsafe {
        let (mut outcome, mut index) = (Ok(()), 0);
        sized::read_each(members, member_count, "members", |member| {
            if let (Err(failure), Ok(())) = (member.update(dt, ground), &outcome) {
                outcome = Err(failure.within("members", index));
            }
            index += 1;
            Ok(())
        })?;
        outcome
    })
}
