//! A character's place in its graph: parameters and actions in; state, events and root motion out.

use std::ffi::c_char;
use std::mem::offset_of;

use surefoot::graph::{Action, Player};

use crate::input::with;
use crate::pointer::{needed, optional, optional_text, text};
use crate::sized::{self, Growable, List};
use crate::status::{Failure, Outcome, SurefootStatus, guard};
use crate::{SurefootCharacter, SurefootText};

/// A clip to play once over the graph.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootAction {
    /// Its sizeof.
    pub struct_size: usize,
    /// The name of one of the graph's clips.
    pub clip: *const c_char,
    /// Optional: a body part, such as "right_arm", or a mask that the graph declares.
    pub mask: *const c_char,
    /// Optional: 2 numbers, the seconds that it takes to come in and to go out. The default is 0.2 for each.
    pub blend: *const f32,
    /// Optional: how much of it shows, from 0 to the default of 1.
    pub weight: *const f32,
    /// How many times faster it plays. 0 stands for 1.
    pub rate: f32,
    /// Repeats it until it is stopped.
    pub looping: bool,
}

/// What a graph did in the last update. Its text lasts as long as the character.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootPlayback {
    /// The state of the outermost state machine. It is empty if there is none.
    pub state: SurefootText,
    /// How the clips moved the root, in the model's axes and units.
    pub root_translation: [f32; 3],
    /// How they then turned it about the rig's up, toward its left.
    pub root_yaw: f32,
    /// How far through a stride the cycles are, from 0 up to 1.
    pub phase: f32,
    /// Whether a change of pose is still dying away.
    pub is_in_transition: bool,
}

/// A clip's event that was met. Its text lasts as long as the character.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootEvent {
    /// The event's name.
    pub name: SurefootText,
    /// The clip's.
    pub clip: SurefootText,
}

unsafe impl Growable for SurefootAction {
    const LEAST: usize = offset_of!(Self, mask);
}
unsafe impl Growable for SurefootPlayback {
    const LEAST: usize = size_of::<SurefootText>();
}
unsafe impl Growable for SurefootEvent {
    const LEAST: usize = size_of::<SurefootText>();
}

fn no_graph() -> Failure {
    SurefootStatus::BadInput.because("the character was made with no graph")
}

fn player(character: Option<&SurefootCharacter>) -> Outcome<&Player> {
    needed(character, "character")?.actor.character().player().ok_or_else(no_graph)
}

fn player_mut(character: Option<&mut SurefootCharacter>) -> Outcome<&mut Player> {
    needed(character, "character")?.actor.character_mut().player_mut().ok_or_else(no_graph)
}

/// Sets a float parameter of its graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_set_float(
    character: Option<&mut SurefootCharacter>,
    parameter: *const c_char,
    value: f32,
) -> SurefootStatus {
    guard(|| Ok(player_mut(character)?.set_float(unsafe { text(parameter, "parameter") }?, value)?))
}

/// Sets a bool parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_set_bool(
    character: Option<&mut SurefootCharacter>,
    parameter: *const c_char,
    value: bool,
) -> SurefootStatus {
    guard(|| Ok(player_mut(character)?.set_bool(unsafe { text(parameter, "parameter") }?, value)?))
}

/// Sets an enum parameter to one of its values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_set_enum(
    character: Option<&mut SurefootCharacter>,
    parameter: *const c_char,
    value: *const c_char,
) -> SurefootStatus {
    guard(|| unsafe { Ok(player_mut(character)?.set_enum(text(parameter, "parameter")?, text(value, "value")?)?) })
}

/// Makes a trigger true for the next update in which time passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_fire(
    character: Option<&mut SurefootCharacter>,
    trigger: *const c_char,
) -> SurefootStatus {
    guard(|| Ok(player_mut(character)?.fire(unsafe { text(trigger, "trigger") }?)?))
}

/// Starts an action, in place of any on the same mask. Those on other masks go on under it, up to four in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_start_action(
    character: Option<&mut SurefootCharacter>,
    action: *const SurefootAction,
) -> SurefootStatus {
    guard(|| unsafe {
        let given = sized::read(action, "action")?;
        let mut action = Action::new(text(given.clip, "action->clip")?).looping(given.looping);
        action = with(action, optional_text(given.mask, "action->mask")?, Action::mask);
        action =
            with(action, optional(given.blend.cast()), |action, [coming, going]: [f32; 2]| action.blend(coming, going));
        action = with(action, optional(given.weight), Action::weight);
        action = with(action, Some(given.rate).filter(|&rate| rate != 0.0), Action::rate);
        Ok(player_mut(character)?.start_action(action)?)
    })
}

/// Blends out the actions that play a clip. `clip` is optional: with none, it stops them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_stop_action(
    character: Option<&mut SurefootCharacter>,
    clip: *const c_char,
) -> SurefootStatus {
    guard(|| {
        let player = player_mut(character)?;
        match unsafe { optional_text(clip, "clip") }? {
            Some(clip) => player.stop_action(clip)?,
            None => player.stop_actions(),
        }
        Ok(())
    })
}

/// Gives what its graph did in the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_playback(
    character: Option<&SurefootCharacter>,
    playback: *mut SurefootPlayback,
    struct_size: usize,
) -> SurefootStatus {
    guard(|| {
        let (player, outward) = (player(character)?, needed(character, "character")?.axes.outward);
        let motion = player.root_motion();
        let found = SurefootPlayback {
            state: player.state().unwrap_or_default().into(),
            root_translation: outward.direction(motion.translation),
            root_yaw: motion.yaw,
            phase: player.phase(),
            is_in_transition: player.is_in_transition(),
        };
        unsafe { sized::write(found, playback, struct_size, "playback") }
    })
}

/// Lists the clip events that the last update met. `count` is set even if there is no room for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_character_events(
    character: Option<&SurefootCharacter>,
    events: *mut SurefootEvent,
    struct_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SurefootStatus {
    guard(|| {
        let player = player(character)?;
        let met = || {
            let events = player.events();
            events.map(|(clip, event)| SurefootEvent { name: event.name.as_str().into(), clip: clip.name().into() })
        };
        unsafe { List { first: events, struct_size, capacity, count }.fill("events", met) }
    })
}
