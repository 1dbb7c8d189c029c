//! How a foot rolls over level ground: on its heel, flat, on its ball with the toes flat, then on its tip.

use std::array;

use glam::{Vec2, Vec3};

use super::sole::{FootPoint, extent};
use crate::math::curve::{mix, soft_min};
use crate::math::trig;

/// Points this near the ground belong to the flat of the sole.
const FLAT_TOLERANCE: f32 = 0.007;
/// Toes bend this far before the foot goes on to its tip.
const MOST_TOE_BEND: f32 = 0.72;
/// The width over which that limit is rounded.
const TOE_BEND_ROUNDING: f32 = 0.3;
/// A toe joint must be this share of the way from ankle to tip; one nearer would fold the foot at its arch.
const LEAST_BALL_SHARE: f32 = 0.28;
/// It must also be near the ground: no higher than this share of how far ahead it is.
const MOST_BALL_RISE: f32 = 0.6;

/// From a person's ankle to the ball of the foot.
const USUAL_LEVER: f32 = 0.16;
/// The pitch at which a foot is counted on to leave the ground.
const RAISED_PITCH: f32 = -1.0;
/// A leg that ends in a point has no lever, and is given this one to divide by.
const LEAST_LEVER: f32 = 0.02;

/// The pitches at which a foot's rise is measured: from upright on its toes to well back on its heel.
const TABLE_START: f32 = -1.6;
const TABLE_STEP: f32 = 0.1;
const TABLE_ROWS: usize = 24;
/// Its ankle is kept at this many times as many, which is right to a tenth of a millimetre.
const FINER: usize = 2;
const FINE_ROWS: usize = FINER * (TABLE_ROWS - 1) + 1;

/// A foot's pivots, in sole space. Pitch is positive with the toes up.
#[derive(Clone, Debug)]
pub(crate) struct Rocker {
    pub ankle_height: f32,
    pub heel: f32,
    /// The toe joint, or the tip if the foot does not bend.
    pub ball: Vec3,
    pub tip: f32,
    pub bends: bool,
    /// Any joint that carries toes, even one that the foot cannot roll on.
    pub toe_joint: Option<Vec3>,
    /// By pitch, how far the foot must rise so that its skin just touches: heels are round, and skin bulges at the ball.
    rise: [f32; TABLE_ROWS],
    /// By pitch, the height of the ankle over toes that bear weight, and how far ahead it is.
    bearing: [Vec2; FINE_ROWS],
    /// Where the ankle of the flat foot is.
    pub flat: Vec3,
    /// And where it is with the heel as high as a step raises it.
    pub raised: Vec3,
}

impl Rocker {
    pub(super) fn new(points: &[FootPoint], ankle_height: f32, toe_joint: Option<Vec3>) -> Self {
        let flat = points.iter().map(|point| point.position).filter(|point| point.y < FLAT_TOLERANCE);
        let (heel, tip) = extent(flat.map(|point| point.z));
        let (_, front) = extent(points.iter().map(|point| point.position.z));
        let ball = toe_joint
            .filter(|ball| ball.z > LEAST_BALL_SHARE * front && ball.z < front && ball.y < MOST_BALL_RISE * ball.z);
        let mut rocker = Self {
            ankle_height,
            heel,
            ball: ball.map_or(Vec3::Z * tip, |ball| ball.with_x(0.0)),
            tip: ball.map_or(tip, |ball| tip.max(ball.z)),
            bends: ball.is_some(),
            toe_joint,
            rise: [0.0; TABLE_ROWS],
            bearing: [Vec2::ZERO; FINE_ROWS],
            flat: Vec3::ZERO,
            raised: Vec3::ZERO,
        };
        rocker.rise = array::from_fn(|row| -rocker.lowest(points, TABLE_START + row as f32 * TABLE_STEP));
        rocker.bearing =
            array::from_fn(|row| rocker.exact_bearing(TABLE_START + row as f32 * TABLE_STEP / FINER as f32));
        rocker.flat = rocker.ankle(0.0, 0.0);
        let pitch = RAISED_PITCH * rocker.heel_scale();
        rocker.raised = rocker.ankle(pitch, rocker.toe_bend(pitch));
        rocker
    }

    /// How far the toes bend up when the foot bears weight at `pitch`.
    #[inline]
    pub fn toe_bend(&self, pitch: f32) -> f32 {
        if self.bends && pitch < 0.0 { soft_min(-pitch, MOST_TOE_BEND, TOE_BEND_ROUNDING) } else { 0.0 }
    }

    /// Where the ankle is when the foot touches the ground at `pitch`, its toes bent up by `toe_bend`.
    pub fn ankle(&self, pitch: f32, toe_bend: f32) -> Vec3 {
        let row = ((pitch - TABLE_START) / TABLE_STEP).clamp(0.0, TABLE_ROWS as f32 - 1.001);
        let below = row as u8;
        let rise = mix(self.rise[usize::from(below)], self.rise[usize::from(below) + 1], row - f32::from(below));
        let ankle = self.carry(Vec3::new(0.0, self.ankle_height, 0.0), 0.0, pitch, toe_bend);
        Vec3::new(0.0, ankle.y + rise, ankle.z)
    }

    /// The height of that ankle and how far ahead it is, for toes that bear weight. It is read from a table, for planning.
    #[inline(always)]
    pub fn bearing(&self, pitch: f32) -> Vec2 {
        let row = (pitch - TABLE_START) * (FINER as f32 / TABLE_STEP);
        if !(0.0..(FINE_ROWS - 1) as f32).contains(&row) {
            return self.exact_bearing(pitch);
        }
        let below = (row as usize).min(FINE_ROWS - 2);
        self.bearing[below] + (self.bearing[below + 1] - self.bearing[below]) * (row - below as u8 as f32)
    }

    #[cold]
    fn exact_bearing(&self, pitch: f32) -> Vec2 {
        let ankle = self.ankle(pitch, self.toe_bend(pitch));
        Vec2::new(ankle.y, ankle.z)
    }

    /// [`Self::ankle`] for toes that an animation bends, wherever their joint is. Its height is only rough. `foot` and
    /// `toes` are the sine and the cosine of the pitch of each.
    #[inline(always)]
    pub fn ankle_over_toes(&self, pitch: f32, foot: (f32, f32), toes: (f32, f32)) -> Vec3 {
        let ball = self.toe_joint.map_or(self.ball, |joint| joint.with_x(0.0));
        self.carry_over(ball, Vec3::Y * self.ankle_height, 0.0, pitch, foot, || toes)
    }

    /// The distance from the ankle to the pivot that a heel-raised foot mostly turns about.
    pub fn lever(&self) -> f32 {
        self.ball.z.max(LEAST_LEVER)
    }

    /// The share of a person's heel rise that lifts this ankle no higher than theirs.
    pub fn heel_scale(&self) -> f32 {
        (USUAL_LEVER / self.lever()).min(1.0)
    }

    /// Where a point of the flat sole goes when the toes bend up.
    pub fn bent(&self, point: Vec3, toe_bend: f32) -> Vec3 {
        if point.z > self.ball.z { self.ball + pitched(point - self.ball, trig::sin_cos(toe_bend)) } else { point }
    }

    fn lowest(&self, points: &[FootPoint], pitch: f32) -> f32 {
        let heights = points.iter().map(|point| self.carry(point.position, point.toes, pitch, self.toe_bend(pitch)).y);
        extent(heights).0
    }

    /// Where a point of the flat foot goes; `toes` is how much of it follows them.
    #[inline(always)]
    fn carry(&self, point: Vec3, toes: f32, pitch: f32, toe_bend: f32) -> Vec3 {
        self.carry_over(self.ball, point, toes, pitch, trig::sin_cos(pitch), || trig::sin_cos(pitch + toe_bend))
    }

    #[inline(always)]
    fn carry_over(
        &self,
        ball: Vec3,
        point: Vec3,
        toes: f32,
        pitch: f32,
        foot: (f32, f32),
        toe_pitch: impl Fn() -> (f32, f32),
    ) -> Vec3 {
        if pitch >= 0.0 {
            let heel = Vec3::new(0.0, 0.0, self.heel);
            return heel + pitched(point - heel, foot);
        }
        let (tip, toe_pitch) = (Vec3::new(0.0, 0.0, self.tip), toe_pitch());
        let with_foot = pitched(point - ball, foot);
        let from_ball = if toes > 0.0 { with_foot.lerp(pitched(point - ball, toe_pitch), toes) } else { with_foot };
        tip + pitched(ball - tip, toe_pitch) + from_ball
    }
}

#[inline(always)]
fn pitched(vector: Vec3, (sin, cos): (f32, f32)) -> Vec3 {
    Vec3::new(vector.x, vector.y * cos + vector.z * sin, vector.z * cos - vector.y * sin)
}
