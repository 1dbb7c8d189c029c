//! A place in a clip, and the stretch of it that the last advance played.

use std::iter;

use glam::Vec3;

use crate::clip::{Clip, Cursor, Cycle, Event, RootMotion};
use crate::graph::compile::Track;
use crate::math::rotation;

#[derive(Clone, Copy, Debug)]
pub(super) struct Playhead {
    pub track: Track,
    pub seconds: f32,
    /// The clip's seconds for each real one.
    pub rate: f32,
    /// Where the last advance started, and how often it passed the clip's end.
    from: f32,
    laps: u32,
}

impl Playhead {
    pub fn new(track: Track, seconds: f32, rate: f32) -> Self {
        Self { track, seconds, rate, from: seconds, laps: 0 }
    }

    /// Moves to `seconds` without playing anything.
    pub fn seek(&mut self, seconds: f32) {
        *self = Self::new(self.track, seconds, self.rate);
    }

    pub fn run(&mut self, dt: f32) {
        let (to, end) = (self.seconds + self.rate * dt, self.track.end);
        self.seek(self.seconds);
        self.seconds = to.min(end);
        if self.track.looping && to >= end {
            self.seconds = to % end;
            self.laps = libm::roundf((to - self.seconds) / end) as u32;
        }
    }

    /// Plays a cycle from one phase to another. Going back plays nothing.
    pub fn run_phases(&mut self, cycle: &Cycle, from: f64, to: f64) {
        self.seek(time_at(cycle, to));
        if to > from {
            let start = time_at(cycle, from);
            let laps = (start + (to - from) as f32 * cycle.seconds - self.seconds) / self.track.end + 0.5;
            (self.from, self.laps) = (start, laps as u32);
        }
    }

    /// Where it will be in `seconds`.
    pub fn cursor(&self, clip: &Clip, seconds: f32) -> Cursor {
        let mut ahead = *self;
        ahead.run(seconds);
        clip.cursor(ahead.seconds)
    }

    /// The stretches that were played, none of which passes the end.
    fn spans(self) -> impl Iterator<Item = (f32, f32)> {
        let Self { from, laps, seconds, track, .. } = self;
        (0..=laps).map(move |lap| (if lap == 0 { from } else { 0.0 }, if lap == laps { seconds } else { track.end }))
    }

    /// How many of the clip's seconds were played.
    pub fn played(&self) -> f32 {
        self.seconds - self.from + self.laps as f32 * self.track.end
    }

    pub fn events(self, clip: &Clip) -> impl Iterator<Item = &Event> {
        let spans = iter::once(self).filter(|_| !clip.events().is_empty()).flat_map(Self::spans);
        spans.flat_map(|(from, to)| clip.events_between(from, to))
    }

    /// The move of the root in the model's axes, and its turn.
    pub fn root_motion(self, clip: &Clip) -> (Vec3, f32) {
        let up = clip.rig().anatomy().up.into();
        self.spans().fold((Vec3::ZERO, 0.0), |(place, turn), (from, to)| {
            let RootMotion { translation, yaw } = clip.root_motion(from, to);
            (place + rotation::about(up, turn) * Vec3::from(translation), turn + yaw)
        })
    }
}

/// [`Cycle::time_at`] for a phase that may have been counted for days.
pub(super) fn time_at(cycle: &Cycle, phase: f64) -> f32 {
    let strides = cycle.strides as f64;
    cycle.time_at((phase - strides * floor(phase / strides)) as f32)
}

/// For a value that 64 bits can count to. Baseline x86-64 has no instruction for it.
#[inline(always)]
pub(super) fn floor(value: f64) -> f64 {
    let whole = value as i64 as f64;
    whole - f64::from(whole > value)
}
