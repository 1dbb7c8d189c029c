//! All of a character's animations at once, fitted and sorted as in every other host.

use std::ffi::c_char;
use std::mem::offset_of;

use surefoot::Skeleton;
use surefoot::clip::{Animation, ClipError};
use surefoot::graph::Description;
use surefoot::host::{self, Axes, ClipSet, Drive, Fitted};

use crate::clip::read_animation;
use crate::pointer::{create, needed, optional_text, put};
use crate::sized::{self, Growable, List};
use crate::status::{Outcome, SurefootStatus, guard};
use crate::{SurefootGraph, SurefootRig, SurefootRigDef, SurefootText, SurefootTrack};

/// A character's clips, with their roles.
pub struct SurefootClipSet {
    set: ClipSet,
    /// The name of each clip's role, or nothing.
    roles: Vec<String>,
}

/// Keyed motion of a skeleton.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootAnimation {
    /// Its sizeof.
    pub struct_size: usize,
    /// Optional. It helps to choose the clip's role, as "Walk", "Idle" or "Jump".
    pub name: *const c_char,
    /// Whatever has no track is at rest.
    pub tracks: *const SurefootTrack,
    /// How many tracks there are.
    pub track_count: usize,
}

/// The animations of one file.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootClipFile {
    /// Its sizeof.
    pub struct_size: usize,
    /// Their joints are those of `body`, or else the rig's.
    pub animations: *const SurefootAnimation,
    /// How many animations there are.
    pub animation_count: usize,
    /// Optional: the file's own skeleton, in the rig's axes. If it is the same rig, or has no legs, its joints go by name.
    /// If not, the animations are retargeted.
    pub body: *const SurefootRigDef,
    /// Optional: the file's name, which its only animation takes if nobody has named that.
    pub name: *const c_char,
}

/// What a clip set is built from.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootClipSetDef {
    /// Its sizeof.
    pub struct_size: usize,
    /// The rig that will play it.
    pub rig: *const SurefootRig,
    /// Those that the character came with.
    pub animations: *const SurefootAnimation,
    /// How many animations there are.
    pub animation_count: usize,
    /// Optional: more, which take their roles before the character's own.
    pub files: *const SurefootClipFile,
    /// How many files there are.
    pub file_count: usize,
}

/// What became of an animation. Its text lasts as long as the set.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootClipEntry {
    /// Empty if it cannot be played.
    pub name: SurefootText,
    /// Its role in the standard graph, as "walk" or "crouch_idle". Empty if it has none.
    pub role: SurefootText,
    /// Why it cannot be played, or has no role. Empty if it has one.
    pub remark: SurefootText,
}

unsafe impl Growable for SurefootAnimation {
    const LEAST: usize = size_of::<Self>();
}
unsafe impl Growable for SurefootClipFile {
    const LEAST: usize = offset_of!(Self, body);
}
unsafe impl Growable for SurefootClipSetDef {
    const LEAST: usize = offset_of!(Self, files);
}
unsafe impl Growable for SurefootClipEntry {
    const LEAST: usize = size_of::<Self>();
}

pub(crate) unsafe fn read_animations(
    skeleton: &Skeleton,
    axes: &Axes,
    first: *const SurefootAnimation,
    count: usize,
) -> Outcome<Vec<Result<Animation, ClipError>>> {
    let mut animations = Vec::new();
    let take = |SurefootAnimation { name, tracks, track_count, .. }| {
        unsafe { read_animation(skeleton, axes, name, (tracks, track_count)) }.map(|each| animations.push(each))
    };
    unsafe { sized::read_each(first, count, "animations", take) }?;
    Ok(animations)
}

impl SurefootClipFile {
    unsafe fn fit(&self, SurefootRig(rig, axes): &SurefootRig) -> Outcome<Fitted> {
        let read = |skeleton: &Skeleton| unsafe {
            read_animations(skeleton, &axes.inward, self.animations, self.animation_count)
        };
        let fitted: Fitted = if self.body.is_null() {
            read(rig.skeleton())?.into()
        } else {
            let body = unsafe { sized::read(self.body, "body") }?;
            let skeleton = unsafe { body.skeleton(&axes.inward) }?;
            let find = unsafe { body.find(&skeleton, &axes.inward) }?;
            host::fit(rig, read(&skeleton)?, |own| find(own))?
        };
        Ok(unsafe { optional_text(self.name, "name") }?.into_iter().fold(fitted, Fitted::named_after))
    }
}

/// Analyses the animations. One that cannot be played does not fail the call: see `surefoot_clip_set_entries`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_clip_set_create(
    def: *const SurefootClipSetDef,
    set: *mut *mut SurefootClipSet,
) -> SurefootStatus {
    unsafe {
        create(set, "set", || {
            let def = sized::read(def, "def")?;
            let (handle @ SurefootRig(rig, axes), mut added) = (needed(def.rig.as_ref(), "def->rig")?, Vec::new());
            let own = read_animations(rig.skeleton(), &axes.inward, def.animations, def.animation_count)?;
            sized::read_each(def.files, def.file_count, "files", |file| file.fit(handle).map(|file| added.push(file)))?;
            let set = ClipSet::new(rig, own.into(), added)?;
            let role = |index| set.roles().of(index).map(|role| role.to_string()).unwrap_or_default();
            Ok(SurefootClipSet { roles: (0..set.clips().len()).map(role).collect(), set })
        })
    }
}

/// Frees a set. Graphs that were made from it go on working.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_clip_set_destroy(set: Option<Box<SurefootClipSet>>) {
    drop(set);
}

/// Lists an entry for each animation: the character's own, then those of each file. `count` is set even if there is no room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_clip_set_entries(
    set: Option<&SurefootClipSet>,
    entries: *mut SurefootClipEntry,
    struct_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SurefootStatus {
    guard(|| {
        let SurefootClipSet { set, roles } = needed(set, "set")?;
        let entry = |index: usize| SurefootClipEntry {
            name: set.clips()[index].name().into(),
            role: roles[index].as_str().into(),
            remark: set.fault(index).or(set.roles().why_unused(index)).unwrap_or_default().into(),
        };
        unsafe { List { first: entries, struct_size, capacity, count }.fill("entries", || (0..roles.len()).map(entry)) }
    })
}

/// Makes the graph of a file's text, or with no `toml` the standard one. If that has no walk or run, `graph` is set to
/// NULL, which gives a character the gait, unless `always` is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_clip_set_graph(
    set: Option<&SurefootClipSet>,
    toml: *const c_char,
    always: bool,
    graph: *mut *mut SurefootGraph,
) -> SurefootStatus {
    let drive = if always { Drive::Clips } else { Drive::Auto };
    if set.is_some_and(|handle| !handle.set.is_played(drive, !toml.is_null())) {
        return guard(|| unsafe { put(graph, std::ptr::null_mut(), "graph") });
    }
    unsafe {
        create(graph, "graph", || {
            let description = optional_text(toml, "toml")?.map(Description::from_toml).transpose()?;
            Ok(SurefootGraph(needed(set, "set")?.set.graph(description.as_ref())?))
        })
    }
}
