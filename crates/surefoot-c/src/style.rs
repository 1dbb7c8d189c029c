//! Styles, shoves, and notes on what has no effect.

use std::ffi::{CString, c_char};
use std::ptr;

use surefoot::Style;

use crate::pointer::{array, create, needed, optional, text};
use crate::status::{SurefootStatus, guard};
use crate::{SurefootCharacter, SurefootSettings};

/// A way of moving, such as a limp or a sneak. Any number of characters may share one.
pub struct SurefootStyle(Style);

/// Makes a preset: "heavy", "sneak", "limp", "tired", "proud", "old", "march" or "zombie".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_style_create_named(
    name: *const c_char,
    style: *mut *mut SurefootStyle,
) -> SurefootStatus {
    unsafe { create(style, "style", || Ok(SurefootStyle(Style::named(text(name, "name")?)?))) }
}

/// Makes a style of your own, from settings for a leg of 0.85 m that hold only numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_style_create(
    settings: Option<&SurefootSettings>,
    style: *mut *mut SurefootStyle,
) -> SurefootStatus {
    unsafe { create(style, "style", || Ok(SurefootStyle(Style::new(&needed(settings, "settings")?.0)?))) }
}

/// Frees a style. Characters keep what they were given of it.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_style_destroy(style: Option<Box<SurefootStyle>>) {
    drop(style);
}

/// Blends in `count` styles, each by its weight from 0 to 1, in place of any before. It takes about a stride.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_set_styles(
    character: Option<&mut SurefootCharacter>,
    styles: *const *const SurefootStyle,
    weights: *const f32,
    count: usize,
) -> SurefootStatus {
    guard(|| {
        let (styles, weights) = unsafe { (array(styles, count, "styles")?, array(weights, count, "weights")?) };
        let styles = || styles.iter().map(|style| unsafe { style.as_ref() });
        styles().try_for_each(|style| needed(style, "a style").map(drop))?;
        let blend = styles().flatten().map(|style| &style.0).zip(weights.iter().copied());
        Ok(needed(character, "character")?.actor.character_mut().set_styles(blend)?)
    })
}

/// Pushes the body at a joint, by the 3 numbers of a `velocity` in the world. It gives way, steps if it must, and comes
/// back to its root. For a person 0.5 m/s is a nudge, 1.5 takes a step and 4 is a stagger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_shove(
    character: Option<&mut SurefootCharacter>,
    joint: u32,
    velocity: *const f32,
) -> SurefootStatus {
    guard(|| {
        let velocity = needed(unsafe { optional(velocity.cast()) }, "velocity")?;
        let SurefootCharacter { actor, axes, .. } = needed(character, "character")?;
        Ok(actor.character_mut().shove(joint as usize, axes.inward.vector(velocity))?)
    })
}

/// A sentence on a setting or an input that has no effect in the drive in use, or NULL. Each is given once, so log
/// them all after every update. The text lasts until the next call for this character.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_character_next_note(character: Option<&mut SurefootCharacter>) -> *const c_char {
    let Some(SurefootCharacter { actor, note, .. }) = character else { return ptr::null() };
    *note = actor.character_mut().next_note().and_then(|next| CString::new(next.to_string()).ok());
    note.as_ref().map_or(ptr::null(), |note| note.as_ptr())
}
