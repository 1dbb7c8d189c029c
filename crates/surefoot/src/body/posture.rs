//! How the trunk is held, whatever the drive: the settings of a style, a limp's lurch, a shove's recoil, and the part
//! of a crouch that an animation lacks.

use glam::Vec3;

use super::pelvis::AGES;
use crate::gait::{Crouch, Manner};
use crate::math::{Ease, Spring, Sprung, Yaw};
use crate::rig::Figure;
use crate::settings::Tuning;

const SPRING: Spring = Spring::critical(2.6);
/// The hips go this far back for each radian of stoop, which keeps the weight over the feet.
const BALANCE: f32 = 0.12;
/// They are never lowered by more than this many full crouches, nor raised by more than this height.
const MAX_DROP: f32 = 1.15;
const MAX_RISE: f32 = 0.1;
/// Stoops add up to no more than this.
const MAX_STOOP: f32 = 1.0;
/// Over a lame leg the hips dip this far, and the chest tips this far ahead and toward it.
const LURCH_DIP: f32 = 0.05;
const LURCH_STOOP: f32 = 0.3;
const LURCH_LEAN: f32 = 0.13;
/// An animation's own crouch is noticed at once, and outlasts its bob. It counts this many times, since few go as deep.
const OWN_DEPTH: Ease = Ease::new(8.0, 1.0);
const OWN_CREDIT: f32 = 1.3;
/// An animation that stands this much lower than the rig is only at ease.
const AT_EASE: f32 = 0.05;
/// A shoved trunk swings back a little past upright, and no farther than this angle either way.
const RECOIL: Spring = Spring::new(1.25, 0.6);
const MAX_RECOIL: f32 = 0.7;

/// What a posture follows.
pub(crate) struct Bearer<'a> {
    pub figure: &'a Figure,
    pub tuning: &'a Tuning,
    pub facing: Yaw,
    pub crouch: f32,
    /// The height of an animation's hips. The gait crouches by itself.
    pub posed_height: Option<f32>,
    /// How much of it shows, and from 0 to 1, how much the body leans on a lame leg.
    pub weight: f32,
    pub on_lame: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Posture {
    /// The place of the hips and a rotation vector for the chest, both along the axes of the hips.
    shift: Sprung<Vec3>,
    held: Sprung<Vec3>,
    crouch: Sprung<f32>,
    own_depth: f32,
    /// A rotation vector in the character's space.
    recoil: Sprung<Vec3>,
    /// The turn of the chest with the recoil, and that of the head.
    pub turn: Vec3,
    pub head_pitch: f32,
    /// Whether any of it is other than zero.
    pub is_active: bool,
}

impl Posture {
    #[inline]
    pub fn shift(&self) -> Vec3 {
        self.shift.value
    }

    /// Sets the chest turning at this `rate`, which is a rotation vector.
    pub fn knock(&mut self, rate: Vec3) {
        (self.recoil.velocity, self.is_active) = (self.recoil.velocity + rate, true);
    }

    /// Whether there is nothing for [`Self::update`] to do.
    #[inline]
    pub fn is_idle(&self, tuning: &Tuning, crouches: bool) -> bool {
        !(self.is_active || crouches || tuning.gait.limp != 0.0 || asked(tuning) != [0.0; 4])
    }

    /// An infinite `dt` settles at once.
    #[inline(never)]
    pub fn update(
        &mut self,
        dt: f32,
        &Bearer { figure, tuning, facing, crouch, posed_height, weight, on_lame }: &Bearer<'_>,
    ) {
        let (dt, depth, upright) = (dt.min(AGES), Crouch::depth(figure), Manner::of(figure.trunk.build).stoop);
        self.crouch.settle(Crouch::SPRING, dt, crouch);
        let own =
            posed_height.map_or(depth * self.crouch.value, |height| figure.stance.standing_height - height - AT_EASE);
        self.own_depth = OWN_DEPTH.step(self.own_depth, own.max(0.0), dt);
        let lacking = posed_height.map_or(0.0, |_| (depth * self.crouch.value - OWN_CREDIT * self.own_depth).max(0.0));
        let ([height, stoop, lean, head_pitch], lurch) = (asked(tuning), tuning.gait.limp * on_lame);

        let room = (MAX_DROP * depth - self.own_depth).max(0.0);
        let height = (height - lacking - LURCH_DIP * lurch.abs()).clamp(-room, MAX_RISE);
        let crouched = |depth_now: f32| Crouch::STOOP * depth_now / depth.max(f32::EPSILON);
        let most = (MAX_STOOP - crouched(self.own_depth)).max(0.0);
        let stoop = (stoop + crouched(lacking) + LURCH_STOOP * lurch.abs()).min(most) * upright;
        self.shift.settle(SPRING, dt, Vec3::new(0.0, height, -BALANCE * stoop) * weight);
        self.held.settle(SPRING, dt, Vec3::new(stoop, 0.0, lean - LURCH_LEAN * lurch) * weight);
        self.recoil.settle(RECOIL, dt, Vec3::ZERO);

        let recoil = self.recoil.value / (1.0 + self.recoil.value.length_squared() / (MAX_RECOIL * MAX_RECOIL)).sqrt();
        (self.turn, self.head_pitch) = (self.held.value + facing.inverse() * recoil, head_pitch * weight);
        self.is_active = self.crouch.value != 0.0
            || self.head_pitch != 0.0
            || [self.shift, self.held, self.recoil].iter().any(|sprung| *sprung != Sprung::default());
    }
}

#[inline]
fn asked(Tuning { body, .. }: &Tuning) -> [f32; 4] {
    [body.hip_height, body.stoop, body.side_lean, body.head_pitch]
}
