//! Making a character, and changing it between updates.

use std::ffi::CString;
use std::mem::offset_of;
use std::sync::LazyLock;

use surefoot::host::{Actor, DetailLevels, SharedJoint, Sight};
use surefoot::{Character, CharacterBuilder, Detail, Pose};

use crate::axes::Conversion;
use crate::ground::Callbacks;
use crate::input::with;
use crate::pointer::{create, needed, optional};
use crate::sized::{self, Growable};
use crate::status::{SurefootStatus, guard};
use crate::{SurefootGraph, SurefootGround, SurefootRig, SurefootSettings};

/// One walking character. Its updates allocate nothing, but for the first that corrects your pose. The same inputs and
/// hits give the same bits anywhere.
#[derive(Clone)]
pub struct SurefootCharacter {
    pub(crate) actor: Actor,
    pub(crate) axes: Conversion,
    /// The last pose that was written.
    pub(crate) pose: Pose,
    /// Takes the host's pose, so that one which is refused does not spoil the last.
    pub(crate) incoming: Pose,
    pub(crate) matrices: Vec<[f32; 16]>,
    pub(crate) joints: Vec<SharedJoint>,
    /// The last that was given out.
    pub(crate) note: Option<CString>,
}

/// What a character is built from.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootCharacterDef {
    /// Its sizeof.
    pub struct_size: usize,
    /// Its body.
    pub rig: *const SurefootRig,
    /// Optional.
    pub settings: *const SurefootSettings,
    /// Optional: clips that make the pose, in place of the procedural gait.
    pub graph: *const SurefootGraph,
    /// For its random choices, phase, stride and posture. Give each of a crowd its own, or all will move alike.
    pub seed: u64,
}

/// How much work a character does. Zeros are all of it. Changing it does not pop.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootDetail {
    /// Its sizeof.
    pub struct_size: usize,
    /// About how many times a second `surefoot_character_update` does its work, from 4 up, blending in between.
    /// 0 is every time. The first lower rate allocates.
    pub rate: f32,
    /// One trace a foot, and no look ahead.
    pub basic_feet: bool,
    /// Brings fingers, face, hair and props to rest.
    pub no_minor_joints: bool,
    /// `surefoot_character_update` leaves the pose alone, and gives only footsteps, events and root motion.
    pub no_pose: bool,
}

unsafe impl Growable for SurefootCharacterDef {
    const LEAST: usize = offset_of!(Self, settings);
}
unsafe impl Growable for SurefootDetail {
    const LEAST: usize = size_of::<Self>();
}

/// Makes a character. Its first update starts settled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_create(
    def: *const SurefootCharacterDef,
    character: *mut *mut SurefootCharacter,
) -> SurefootStatus {
    unsafe {
        create(character, "character", || {
            let def = sized::read(def, "def")?;
            let &SurefootRig(ref rig, axes) = needed(def.rig.as_ref(), "def->rig")?;
            let mut builder = Character::builder(rig).seed(def.seed);
            builder = with(builder, def.settings.as_ref().map(|settings| &settings.0), CharacterBuilder::settings);
            builder = with(builder, def.graph.as_ref().map(|graph| &graph.0), CharacterBuilder::graph);
            let pose = rig.rest_pose();
            let (matrices, incoming) = (pose.model_matrices(), pose.clone());
            let (actor, joints) = (Actor::new(builder.build()?), vec![SharedJoint::default(); matrices.len()]);
            Ok(SurefootCharacter { actor, axes, pose, incoming, matrices, joints, note: None })
        })
    }
}

/// Makes a copy that carries on exactly as the original would, as for rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_clone(
    character: Option<&SurefootCharacter>,
    copy: *mut *mut SurefootCharacter,
) -> SurefootStatus {
    unsafe { create(copy, "copy", || needed(character, "character").cloned()) }
}

/// Frees a character.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_character_destroy(character: Option<Box<SurefootCharacter>>) {
    drop(character);
}

/// Changes its settings without breaking its stride. The "rig." keys have no effect here.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_character_set_settings(
    character: Option<&mut SurefootCharacter>,
    settings: Option<&SurefootSettings>,
) -> SurefootStatus {
    guard(|| {
        Ok(needed(character, "character")?.actor.character_mut().set_settings(&needed(settings, "settings")?.0)?)
    })
}

/// Sets its level of detail, on any frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_set_detail(
    character: Option<&mut SurefootCharacter>,
    detail: *const SurefootDetail,
) -> SurefootStatus {
    guard(|| {
        let (handle, given) = (needed(character, "character")?, unsafe { sized::read(detail, "detail") }?);
        if given.rate.is_nan() || given.rate < 0.0 {
            return Err(SurefootStatus::BadInput.because(format!("`rate` must be 0 or more, not {}", given.rate)));
        }
        let detail = Detail::FULL.basic_feet(given.basic_feet).minor_joints(!given.no_minor_joints);
        let rate = Some(given.rate).filter(|&rate| rate > 0.0);
        handle.actor.character_mut().set_detail(with(detail.posed(!given.no_pose), rate, Detail::rate));
        Ok(())
    })
}

/// Sets its level of detail from a camera that is `distance` away, as every other host does. `view_height` is from the
/// middle of the camera's picture to the top at that distance, or 0 if it does not show the character. `scale` is the input's.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_character_choose_detail(
    character: Option<&mut SurefootCharacter>,
    distance: f32,
    view_height: f32,
    scale: f32,
) -> SurefootStatus {
    static LEVELS: LazyLock<DetailLevels> = LazyLock::new(DetailLevels::default);
    guard(|| {
        let SurefootCharacter { actor, axes, .. } = needed(character, "character")?;
        if ![distance, view_height, scale].iter().all(|&length| length >= 0.0) {
            return Err(SurefootStatus::BadInput.because("`distance`, `view_height` and `scale` must be 0 or more"));
        }
        let (character, scale) = (actor.character_mut(), if scale == 0.0 { 1.0 } else { scale });
        let [distance, height, leg] =
            [distance, view_height, scale * character.rig().leg_length()].map(|length| axes.inward.length(length));
        let sight = if height > 0.0 { Sight::seen(distance, height, leg) } else { Sight::unseen(distance) };
        character.set_detail(LEVELS.choose(character.detail(), sight));
        Ok(())
    })
}

/// Call this when you have added the 3 numbers of `offset` to every position in your world, the ground's included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_shift_origin(
    character: Option<&mut SurefootCharacter>,
    offset: *const f64,
    ground: *const SurefootGround,
) -> SurefootStatus {
    guard(|| unsafe {
        let (offset, ground) = (needed(optional(offset.cast()), "offset")?, Callbacks::read(ground)?);
        let SurefootCharacter { actor, axes, .. } = needed(character, "character")?;
        Ok(actor.character_mut().shift_origin(axes.inward.point(offset), &axes.inward.ground(ground))?)
    })
}
