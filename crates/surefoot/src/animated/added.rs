//! What the gait's steps add to an animation's hips.

use glam::Vec3;

use super::watch::CUT;
use crate::gait::Hips;
use crate::math::{Eased, Spring, Sprung};

/// The sway of the gait comes and goes on this spring.
const PRESENCE: Spring = Spring::critical(2.5);
/// The gait takes a landing in the knees as soon as it has the legs.
const ABSORBING: Spring = Spring::critical(8.0);

/// What the gait is doing in one slice.
#[derive(Default)]
pub(super) struct Stepping {
    /// With the yaw counted from the root's, and the height from that of the stance. Zero if the gait is not run.
    pub hips: Hips,
    /// From 0 to 1: how much of that sway and bob should show. Cycles bring their own.
    pub sways: f32,
    /// How far a graph's cycles have lowered the hips, and the share of that which their stride does not need.
    pub sag: f32,
    pub flattening: f32,
    /// How much higher the hips must be for the knees to be bent as the pose has them.
    pub rise: f32,
    /// Whether it has the legs throughout.
    pub leads: bool,
    /// Whether any of this has changed at a stroke.
    pub jumped: bool,
    /// Whether the gait has just started or stopped.
    pub switched: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Added {
    shift: Eased<Vec3>,
    turn: Eased<Vec3>,
    yaw: Eased<f32>,
    sag: Eased<f32>,
    rise: Sprung<f32>,
    presence: Sprung<f32>,
    flattening: Sprung<f32>,
    absorbing: Sprung<f32>,
}

impl Added {
    /// Along the axes of the hips.
    pub fn shift(&self) -> Vec3 {
        self.shift.shown.value + Vec3::Y * (self.sag.shown.value * self.flattening.value + self.rise.value)
    }

    /// A rotation vector along those axes.
    pub fn turn(&self) -> Vec3 {
        self.turn.shown.value
    }

    /// From the root's facing to that of the hips.
    pub fn yaw(&self) -> f32 {
        self.yaw.shown.value
    }

    /// The share of a graph's bob that is taken out.
    pub fn flattening(&self) -> f32 {
        self.flattening.value
    }

    /// The share of a landing that is left to the knees. An animation that has the legs makes its own.
    pub fn absorbing(&self) -> f32 {
        self.absorbing.value
    }

    pub(super) fn follow(&mut self, dt: f32, stepping: &Stepping) {
        let &Stepping { ref hips, sways, sag, flattening, rise, leads, jumped, .. } = stepping;
        self.rise.settle(CUT, dt, rise);
        self.presence.settle(PRESENCE, dt, sways);
        self.absorbing.settle(ABSORBING, dt, f32::from(leads));
        self.flattening.settle(CUT, dt, flattening);
        self.sag.follow(CUT, dt, sag, jumped);
        self.shift.follow(CUT, dt, (hips.sway + Vec3::Y * hips.height.value) * self.presence.value, jumped);
        self.turn.follow(CUT, dt, hips.turn * self.presence.value, jumped);
        self.yaw.follow(CUT, dt, hips.yaw, stepping.switched);
    }
}
