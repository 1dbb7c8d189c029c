//! The host's keyed animations as clips, and clips as a graph.

use std::ffi::c_char;
use std::mem::offset_of;

use surefoot::clip::{Animation, Clip, ClipBuilder, ClipError, Interpolation, Track};
use surefoot::graph::{Description, Graph};
use surefoot::host::{self, Axes};
use surefoot::{Rig, Skeleton};

use crate::SurefootRig;
use crate::input::with;
use crate::pointer::{array, create, needed, optional, optional_text, text};
use crate::sized::{self, Growable};
use crate::status::{Outcome, SurefootStatus, guard};

/// An animation made ready for a rig: in place, seamless if it loops, and with its footfalls known.
pub struct SurefootClip(Clip, Axes);

/// Decides which clips play, and how they blend. It is shared by any number of characters.
pub struct SurefootGraph(pub(crate) Graph);

/// The part of a joint's transform that a track moves.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum SurefootProperty {
    /// 3 numbers a value.
    Translation = 0,
    /// 4 numbers a value.
    Rotation = 1,
    /// 3 numbers a value.
    Scale = 2,
}

/// How a track goes from one key to the next, as in glTF.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum SurefootInterpolation {
    /// Straight, and for rotations the shorter way round.
    Linear = 0,
    /// It holds each value until the next key.
    Step = 1,
    /// Each key has three values: the slope a second on arriving, the value itself, and the slope on leaving.
    CubicSpline = 2,
}

/// The keys of one property of one joint, relative to its parent.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootTrack {
    /// Its sizeof.
    pub struct_size: usize,
    /// Which joint.
    pub joint: u32,
    /// A `SurefootProperty`.
    pub property: u32,
    /// How many keys there are.
    pub key_count: usize,
    /// Each key's time. They must not fall.
    pub times: *const f32,
    /// The numbers of every value, one value after another.
    pub values: *const f32,
    /// A `SurefootInterpolation`.
    pub interpolation: u32,
}

/// A named moment in a clip.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootEventDef {
    /// Its sizeof.
    pub struct_size: usize,
    /// It need not be unique.
    pub name: *const c_char,
    /// After the first key.
    pub seconds: f32,
}

/// What a clip is built from. Whatever is not said is found.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootClipDef {
    /// Its sizeof.
    pub struct_size: usize,
    /// The rig that will play it.
    pub rig: *const SurefootRig,
    /// Optional. It helps to choose the clip's role, as "Walk", "Idle" or "Jump".
    pub name: *const c_char,
    /// Whatever has no track is at rest.
    pub tracks: *const SurefootTrack,
    /// How many tracks there are.
    pub track_count: usize,
    /// Optional: another rig that the tracks were made for. They are retargeted, unless it is this one saved apart.
    pub source_rig: *const SurefootRig,
    /// Optional: whether its end leads into its start.
    pub looping: *const bool,
    /// Optional: 3 numbers, the velocity over the ground that it was made for, in the axes and units of `rig`.
    pub ground_velocity: *const f32,
    /// Optional.
    pub events: *const SurefootEventDef,
    /// How many events there are.
    pub event_count: usize,
}

/// What was found in a clip.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootClipInfo {
    /// Never 0.
    pub duration: f32,
    /// Its mean velocity over the ground, in the model's axes and units.
    pub ground_velocity: [f32; 3],
    /// Whether its end leads into its start.
    pub is_looping: bool,
    /// Whether it travelled or turned, so that there was motion to take out of it.
    pub has_root_motion: bool,
}

unsafe impl Growable for SurefootTrack {
    const LEAST: usize = offset_of!(Self, interpolation);
}
unsafe impl Growable for SurefootEventDef {
    const LEAST: usize = size_of::<Self>();
}
unsafe impl Growable for SurefootClipDef {
    const LEAST: usize = offset_of!(Self, source_rig);
}
unsafe impl Growable for SurefootClipInfo {
    const LEAST: usize = size_of::<Self>();
}

impl SurefootTrack {
    unsafe fn values<T: Copy>(&self, count: usize, convert: impl Fn(T) -> T) -> Outcome<Vec<T>> {
        Ok(unsafe { array(self.values.cast(), count, "values") }?.iter().copied().map(convert).collect())
    }

    unsafe fn convert(&self, axes: &Axes) -> Outcome<Track> {
        let unknown = |name: &str, value: u32| SurefootStatus::BadInput.because(format!("{value} is no {name}"));
        let (interpolation, values_a_key) = match self.interpolation {
            0 => (Interpolation::Linear, 1),
            1 => (Interpolation::Step, 1),
            2 => (Interpolation::CubicSpline, 3),
            other => return Err(unknown("`SurefootInterpolation`", other)),
        };
        let (joint, times) = (self.joint as usize, unsafe { array(self.times, self.key_count, "times") }?.to_vec());
        let count = times.len() * values_a_key;
        let track = unsafe {
            match self.property {
                0 => Track::translation(joint, times, self.values(count, |value| axes.direction(value))?),
                1 => Track::rotation(joint, times, self.values(count, |value| axes.rotation(value))?),
                2 => Track::scale(joint, times, self.values(count, |value| axes.sizes(value))?),
                other => return Err(unknown("`SurefootProperty`", other)),
            }
        };
        Ok(track.with_interpolation(interpolation))
    }
}

/// The animation of a skeleton, or why sound arrays do not make one.
pub(crate) unsafe fn read_animation(
    skeleton: &Skeleton,
    axes: &Axes,
    name: *const c_char,
    (first, count): (*const SurefootTrack, usize),
) -> Outcome<Result<Animation, ClipError>> {
    let (name, mut tracks) = (unsafe { optional_text(name, "name") }?.unwrap_or_default(), Vec::new());
    let take = |track: SurefootTrack| unsafe { track.convert(axes) }.map(|track| tracks.push(track));
    unsafe { sized::read_each(first, count, "tracks", take) }?;
    Ok(Animation::new(skeleton, name, tracks))
}

impl SurefootClipDef {
    unsafe fn animation(&self, rig: &Rig, axes: &Axes) -> Outcome<Animation> {
        let read =
            |skeleton, axes| unsafe { read_animation(skeleton, axes, self.name, (self.tracks, self.track_count)) };
        let Some(SurefootRig(source, own)) = (unsafe { self.source_rig.as_ref() }) else {
            return Ok(read(rig.skeleton(), axes)??);
        };
        let mut fitted = host::fit(rig, vec![read(source.skeleton(), &own.inward)?], |_| Ok(source.clone()))?;
        fitted.animations.swap_remove(0).map_err(|cause| SurefootStatus::BadInput.because(cause))
    }

    unsafe fn build(&self) -> Outcome<SurefootClip> {
        let SurefootRig(rig, axes) = needed(unsafe { self.rig.as_ref() }, "def->rig")?;
        let (animation, mut events) = (unsafe { self.animation(rig, &axes.inward) }?, Vec::new());
        let take = |event: SurefootEventDef| {
            unsafe { text(event.name, "name") }.map(|name| events.push((name, event.seconds)))
        };
        unsafe { sized::read_each(self.events, self.event_count, "events", take) }?;
        let mut builder = with(Clip::builder(rig, &animation), unsafe { optional(self.looping) }, ClipBuilder::looping);
        let velocity = unsafe { optional(self.ground_velocity.cast()) }.map(|velocity| axes.inward.direction(velocity));
        builder = with(builder, velocity, ClipBuilder::ground_velocity);
        let builder = events.into_iter().fold(builder, |builder, (name, seconds)| builder.event(name, seconds));
        Ok(SurefootClip(builder.build()?, axes.outward))
    }
}

/// Analyses an animation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_clip_create(
    def: *const SurefootClipDef,
    clip: *mut *mut SurefootClip,
) -> SurefootStatus {
    unsafe { create(clip, "clip", || sized::read(def, "def")?.build()) }
}

/// Frees a clip. Graphs that were made from it go on working.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_clip_destroy(clip: Option<Box<SurefootClip>>) {
    drop(clip);
}

/// Gives what was found in a clip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_clip_info(
    clip: Option<&SurefootClip>,
    info: *mut SurefootClipInfo,
    struct_size: usize,
) -> SurefootStatus {
    guard(|| {
        let SurefootClip(clip, outward) = needed(clip, "clip")?;
        let found = SurefootClipInfo {
            duration: clip.duration(),
            ground_velocity: outward.direction(clip.ground_velocity()),
            is_looping: clip.is_looping(),
            has_root_motion: clip.has_root_motion(),
        };
        unsafe { sized::write(found, info, struct_size, "info") }
    })
}

/// Makes a graph from the text of a graph file. `toml` is optional: with none, the clips are sorted into the standard
/// graph, which needs no wiring. The clips are only read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_create(
    rig: Option<&SurefootRig>,
    clips: *const *mut SurefootClip,
    clip_count: usize,
    toml: *const c_char,
    graph: *mut *mut SurefootGraph,
) -> SurefootStatus {
    unsafe {
        create(graph, "graph", || {
            let rig = &needed(rig, "rig")?.0;
            let share = |(index, clip): (usize, &*mut SurefootClip)| {
                needed(clip.as_ref(), &format!("clips[{index}]")).map(|clip| clip.0.clone())
            };
            let clips =
                array(clips, clip_count, "clips")?.iter().enumerate().map(share).collect::<Outcome<Vec<_>>>()?;
            Ok(SurefootGraph(match optional_text(toml, "toml")? {
                Some(toml) => Graph::new(rig, &clips, &Description::from_toml(toml)?)?,
                None => Graph::standard(rig, &clips)?,
            }))
        })
    }
}

/// Frees a graph. Characters that play it go on working.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_graph_destroy(graph: Option<Box<SurefootGraph>>) {
    drop(graph);
}
