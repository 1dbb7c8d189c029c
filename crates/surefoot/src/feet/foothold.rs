//! A place where a foot stands, or will.

use glam::{Quat, Vec3};

use crate::gait::Spot;
use crate::math::curve::soft_min;
use crate::math::{Yaw, level, rise, rotation, trig};
use crate::motion::{Shift, Surface};
use crate::rig::{FootShape, Rocker};

/// An overhang, a gap or an angle under this is none.
const LEAST: f32 = 1e-4;
/// A tipping sole comes to rest on the ground below over no more than this distance.
const MAX_ROUNDING: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Foothold {
    pub spot: Spot,
    /// The way the flat sole faces.
    pub normal: Vec3,
    /// `None` where there is no ground, and the foot is held level with the root.
    pub surface: Option<Surface>,
    pub overhangs: Overhangs,
}

impl Foothold {
    pub fn in_thin_air(spot: Spot) -> Self {
        Self { spot, normal: Vec3::Y, surface: None, overhangs: Overhangs::default() }
    }

    pub fn level_with_root(spot: Spot) -> Self {
        Self::in_thin_air(Spot { position: level(spot.position), ..spot })
    }

    /// Moves it by the level part of `offset`, within its own plane.
    pub fn slide(&mut self, offset: Vec3) {
        self.spot.position += offset.with_y(rise(self.normal, offset));
    }

    pub fn corners(&self, shape: &FootShape) -> [Vec3; 4] {
        let (flat, least, most) = (lying(self.normal, self.spot.yaw), shape.least, shape.most);
        let corners = [(least.x, least.y), (least.x, most.y), (most.x, most.y), (most.x, least.y)];
        corners.map(|(x, z)| self.spot.position + flat * Vec3::new(x, 0.0, z))
    }

    pub fn shift(&mut self, shift: &Shift) {
        self.spot = self.spot.shifted(shift);
        self.normal = (shift.turn * self.normal).normalize();
    }
}

/// The rotation of sole space for a foot that lies on a plane and, seen from above, points along `yaw`.
#[inline(always)]
pub(super) fn lying(normal: Vec3, yaw: f32) -> Quat {
    if normal == Vec3::Y { rotation::yaw(yaw) } else { tipped(normal, yaw) }
}

fn tipped(normal: Vec3, yaw: f32) -> Quat {
    let Vec3 { x, y, z } = Yaw::new(-yaw) * normal;
    let (upright, whole) = ((y * y + z * z).sqrt(), normal.length());
    // A pitch about X and then a bank about Z, each as the sine and the cosine of its half angle in some proportion.
    let (pitch, bank) = ((z, upright + y), (-x, whole + upright));
    let tilt = Quat::from_xyzw(pitch.0 * bank.1, -pitch.0 * bank.0, pitch.1 * bank.0, pitch.1 * bank.1);
    rotation::yaw(yaw) * rotation::normalized(tilt)
}

/// An end of the sole that has no ground under it, as over a stair's edge or on a hump.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overhang {
    /// From the last support to the pivot.
    pub length: f32,
    /// From the pivot down to the ground.
    pub gap: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overhangs {
    pub heel: Overhang,
    pub tip: Overhang,
    /// Whether the sole lies across two nosings, with nothing under its arch.
    pub bridges: bool,
}

impl Overhangs {
    #[inline(always)]
    pub fn any(&self) -> bool {
        self.heel.gap > LEAST || self.tip.gap > LEAST
    }
    /// What moves the pivot of a rolled foot back to its last support, in sole space. `toes_up` is its pitch about the
    /// heel if that is positive, and `heel_up` its pitch about the ball if that is negative.
    pub fn settle(&self, rocker: &Rocker, toes_up: f32, heel_up: f32, toe_bend: f32) -> Vec3 {
        let toes = self.tip.length.min(rocker.tip - rocker.ball.z);
        let arch = self.tip.length - toes;
        let under_arch = self.tip.gap * arch / self.tip.length.max(1e-6);
        sink(self.heel.length, self.heel.gap, toes_up) * Vec3::new(1.0, 1.0, -1.0)
            + sink(arch, under_arch, -heel_up)
            + sink(toes, self.tip.gap - under_arch, -heel_up - toe_bend)
    }
}

/// How the far end of a plank moves as it tips over a support `length` behind it, until it has closed `gap`.
fn sink(length: f32, gap: f32, angle: f32) -> Vec3 {
    if length.min(gap).min(angle) <= LEAST {
        return Vec3::ZERO;
    }
    let (sin, cos) = trig::sin_cos(angle);
    let drop = soft_min(length * sin, gap, gap.min(MAX_ROUNDING));
    Vec3::new(0.0, -drop, -drop * sin / (1.0 + cos))
}
