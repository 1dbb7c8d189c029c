//! Follows an animation's foot from slice to slice, along the root's own axes.

use glam::Vec3;

use crate::gait::{Pivot, Spot};
use crate::math::curve::{Ramp, mix};
use crate::math::{Ease, Eased, Spring, Yaw, level, rotation};
use crate::motion::Motion;
use crate::rig::{FootPose, Limb, Tilt};

/// Smooths a velocity just enough that a pose which is held for a frame is not a stop.
const SMOOTHING: Ease = Ease::new(70.0, 70.0);
/// A foot's speed is remembered through the moment at which a swing turns round, up to this speed.
const STIRRING: Ease = Ease::new(1e3, 5.0);
const MOST_STIRRING: f32 = 2.0;
/// Less than this is none.
const MIN_STIRRING: f32 = 0.01;
const ON_TOES: Ramp = Ramp { from: -0.05, to: -0.2 };
/// A foot that moves in the end of a fade counts as stirring by this share of its speed.
const FADING_SHARE: f32 = 0.15;
/// A cut from one animation to another dies away on this spring.
pub(super) const CUT: Spring = Spring::critical(3.5);

/// What an animation has one leg do, along the root's axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sight {
    pub foot: FootPose,
    /// Whether it bears weight, where that is known.
    pub contact: Option<bool>,
    /// Whether the animation has just been cut to another.
    pub jumped: bool,
}

impl Sight {
    /// With the foot turned by `angle` about its ankle.
    #[inline]
    pub fn turned(mut self, angle: f32) -> Self {
        if angle != 0.0 {
            let foot = &mut self.foot;
            (foot.yaw, foot.base) = (foot.yaw + angle, foot.ankle + Yaw::new(angle) * (foot.base - foot.ankle));
        }
        self
    }
}

/// An animation's foot in the character's space.
#[derive(Clone, Copy)]
pub(super) struct Sighted {
    pub spot: Spot,
    /// Level, over the ground: of its base, and of the point along its sole that is stillest as it turns.
    pub velocity: Vec3,
    pub slip: Vec3,
    pub pivot: Pivot,
    pub pitch: f32,
    /// From the middle of the hips' height.
    pub hip: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    /// A cut is eased out of its hip and its tilt. The feet stage sees to its place.
    pub foot: FootPose,
    pub contact: Option<bool>,
    pub jumped: bool,
    hip: Eased<Vec3>,
    /// As the animation has it, with no cut eased out.
    pub own_hip: Vec3,
    tilt: Eased<Vec3>,
    /// Over the last slice.
    pub velocity: Vec3,
    pub last_ankle: Vec3,
    turn: f32,
    pub smoothed: Vec3,
    /// The most speed that it has lately had.
    pub stirring: f32,
}

impl Watch {
    pub fn at(Sight { foot, contact, .. }: Sight) -> Self {
        Self {
            foot,
            contact,
            own_hip: foot.hip,
            hip: Eased::at(foot.hip),
            tilt: Eased::at(angles(&foot.tilt)),
            ..Self::default()
        }
    }

    pub fn see(&mut self, dt: f32, Sight { foot, contact, jumped }: Sight) {
        if jumped {
            (self.foot.base, self.foot.yaw, self.smoothed, self.stirring) = (foot.base, foot.yaw, Vec3::ZERO, 0.0);
        }
        (self.velocity, self.last_ankle) = ((foot.base - self.foot.base) / dt, self.foot.ankle);
        self.turn = rotation::wrapped(foot.yaw - self.foot.yaw);
        self.smoothed = self.smoothed.lerp(self.velocity, SMOOTHING.step(0.0, 1.0, dt));
        self.stirring = STIRRING.step(self.stirring, self.smoothed.length().min(MOST_STIRRING), dt);

        let [pitch, bank, toe_bend] = self.tilt.follow(CUT, dt, angles(&foot.tilt), jumped).into();
        let hip = self.hip.follow(CUT, dt, foot.hip, jumped);
        self.foot = FootPose { hip, tilt: Tilt { pitch, bank, toe_bend }, ..foot };
        (self.contact, self.jumped, self.own_hip) = (contact, jumped, foot.hip);
    }

    /// Whether its foot lies flat and still.
    pub fn is_flat(&self) -> bool {
        self.tilt.shown.rests_at(Vec3::ZERO) && self.stirring < MIN_STIRRING && !self.jumped
    }

    /// Sees only the `hip` move, over a foot that is kept flat in its place.
    #[inline]
    pub fn see_hip(&mut self, dt: f32, hip: Vec3) {
        (self.foot.hip, self.own_hip) = (self.hip.follow(CUT, dt, hip, false), hip);
    }

    /// What moves it now is the end of a fade, which need not be waited for.
    pub fn fade(&mut self) {
        self.stirring = self.stirring.min(self.smoothed.length() * FADING_SHARE);
    }

    /// The foot in the character's space, under hips whose middle is at `height`.
    pub fn sighted(&self, dt: f32, motion: &Motion, limb: &Limb, height: f32) -> Sighted {
        let (turn, foot) = (motion.facing, &self.foot);
        let before = if motion.turn == 0.0 { turn } else { Yaw::new(motion.yaw - motion.turn) }
            * (foot.base - self.velocity * dt)
            - motion.travel;
        let (spot, rocker) =
            (Spot { position: turn * foot.base, yaw: rotation::wrapped(motion.yaw + foot.yaw) }, &limb.shape.rocker);
        // The foot's own turn, unless it is there only to undo the root's.
        let (moved, whole) = (level(spot.position - before), self.turn + motion.turn);
        let angle = self.turn.clamp(whole.min(0.0), whole.max(0.0));
        let aside = Vec3::Y.cross(rotation::heading(spot.yaw - 0.5 * angle)) * angle;
        let ahead = (-moved.dot(aside) / aside.length_squared().max(1e-12)).max(rocker.heel).min(rocker.tip);
        // A foot that is up on its toes can only turn about them.
        let touching = mix(ahead, rocker.ball.z.max(ahead), ON_TOES.at(foot.tilt.pitch));
        Sighted {
            spot,
            velocity: moved / dt,
            slip: (moved + aside * ahead) / dt,
            pivot: Pivot { angle, ahead: touching },
            pitch: foot.tilt.pitch,
            hip: turn * foot.hip - Vec3::Y * height,
        }
    }
}

fn angles(tilt: &Tilt) -> Vec3 {
    Vec3::new(tilt.pitch, tilt.bank, tilt.toe_bend)
}
