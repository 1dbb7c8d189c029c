//! A foot at any tilt: where its ankle is when it just touches level ground.

use glam::{Quat, Vec3};
use wide::f32x4;

use super::rocker::Rocker;
use super::sole::FootPoint;
use crate::math::curve::smoothstep;
use crate::math::{rotation, trig};
use crate::skeleton::block::{dot, scatter};
use crate::skeleton::{LANES, Lanes};

/// The pitches and the banks at which the lowest point of the skin is kept.
const PITCHES: [f32; 15] = [-1.7, -1.3, -1.0, -0.75, -0.5, -0.3, -0.15, -0.06, 0.0, 0.06, 0.15, 0.3, 0.5, 0.8, 1.3];
const BANKS: [f32; 5] = [-0.6, -0.15, 0.0, 0.15, 0.6];
/// And these bends of the toes, and turns of the shin against the foot.
const TOE_BENDS: [f32; 3] = [0.0, 0.8, -0.4];
const FLEXES: [f32; 3] = [-0.8, -0.4, 0.4];
/// A sole is soft if the shin moves a point that is within the second of these of the ground by the first, a radian.
/// Less than that puts the skin out by about a millimetre, which is not worth solving the leg twice for.
const SOFT: (f32, f32) = (0.025, 0.02);
/// A foot that has rolled this far is on one end, and need not be level.
const ROLLED: f32 = 0.35;
/// A sole is levelled as if it were at least this long.
const LEAST_LENGTH: f32 = 0.2;
/// A point that is no lower than this under those already kept adds nothing.
const TOLERANCE: f32 = 0.0007;

/// How a foot is turned away from lying flat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tilt {
    /// Toes up.
    pub pitch: f32,
    /// Left side up.
    pub bank: f32,
    /// Of the toes against the foot, upward.
    pub toe_bend: f32,
}

impl Tilt {
    /// From sole space to that of the flat foot. Pitch is innermost, since only it goes past a right angle.
    pub fn rotation(&self) -> Quat {
        let pitch = rotation::about(Vec3::NEG_X, self.pitch);
        if self.bank == 0.0 { pitch } else { rotation::about(Vec3::Z, self.bank) * pitch }
    }
}

/// A point of the skin as the foot swings it about the ankle, and as much of that as the toes and the shin add to.
type Arms = [Vec3; 3];
/// The same for four points.
type Points = [Lanes<3>; 3];

/// The few points of a foot's skin that can be its lowest, from the ankle.
#[derive(Clone, Debug)]
pub(crate) struct Underside {
    points: Vec<Points>,
    is_soft: bool,
    /// The point that a heel strike is on, and how far the sole goes on from it.
    heel: (FootPoint, f32),
}

impl Underside {
    /// `points` are in sole space.
    pub(super) fn new(points: &[FootPoint], rocker: &Rocker) -> Self {
        let ankle = Vec3::Y * rocker.ankle_height;
        let from_ankle = |point: &FootPoint| FootPoint { position: point.position - ankle, ..*point };
        let mut low = points.iter().filter(|point| point.position.y < SOFT.1);
        let is_soft = low.any(|point| point.shin * (point.position - ankle).length() > SOFT.0);
        let (ball, toe_bends) =
            rocker.toe_joint.map_or((Vec3::ZERO, &TOE_BENDS[..1]), |joint| (joint - ankle, &TOE_BENDS));
        let from_heel = |point: &&FootPoint| point.position.distance(Vec3::Z * rocker.heel);
        let heel =
            points.iter().min_by(|a, b| from_heel(a).total_cmp(&from_heel(b))).map(from_ankle).unwrap_or_default();
        let heel = (heel, (rocker.tip - rocker.heel).max(LEAST_LENGTH));
        let arms = |FootPoint { position, toes, shin }| [position, (position - ball) * toes, position * shin];
        let all: Vec<Arms> = points.iter().map(from_ankle).map(arms).collect();
        let (mut kept, mut count) = (Self { points: Vec::new(), heel, is_soft }, 0);
        for (bank, pitch) in BANKS.into_iter().flat_map(|bank| PITCHES.map(|pitch| (bank, pitch))) {
            let bends = toe_bends.iter().map(|&toe_bend| (toe_bend, 0.0)).chain([(rocker.toe_bend(pitch), 0.0)]);
            for (toe_bend, flex) in bends.chain(FLEXES.into_iter().filter(|_| is_soft).map(|flex| (0.0, flex))) {
                let ups =
                    [0.0, toe_bend, flex].map(|turn| up_in_sole(trig::sin_cos(pitch + turn), trig::sin_cos(bank)));
                let lowest = all.iter().map(|arms| (height(arms, ups), arms)).min_by(|a, b| a.0.total_cmp(&b.0));
                if let Some((_, arms)) = lowest.filter(|(height, _)| *height < kept.lowest(ups) - TOLERANCE) {
                    kept.keep(count % LANES, arms);
                    count += 1;
                }
            }
        }
        kept
    }

    /// How far the lowest point is under the ankle, if the shin keeps its angle to the foot. It is given the sine and the
    /// cosine of the foot's pitch, of that of its toes, and of its bank.
    #[inline(always)]
    pub fn depth(&self, foot: (f32, f32), toes: (f32, f32), bank: (f32, f32)) -> f32 {
        let foot = up_in_sole(foot, bank);
        -self.lowest([foot, up_in_sole(toes, bank), foot])
    }

    pub fn depth_at(&self, tilt: &Tilt) -> f32 {
        self.depth(trig::sin_cos(tilt.pitch), trig::sin_cos(tilt.pitch + tilt.toe_bend), trig::sin_cos(tilt.bank))
    }

    /// Whether the shin drags the sole's skin enough to show.
    pub fn is_soft(&self) -> bool {
        self.is_soft
    }

    /// The turn that brings a heel which the shin has dragged up back level with the toes. The first two are
    /// rotations of sole space: the foot's, and the one that it would have if it kept its angle to the shin.
    pub fn levelling(&self, sole: Quat, with_shin: Quat, up: Vec3) -> Quat {
        let flat = smoothstep(ROLLED, 0.0, (sole * Vec3::Z).dot(up).abs());
        let (heel, length) = self.heel;
        let dragged = (sole.conjugate() * with_shin * heel.position - heel.position).y * heel.shin;
        rotation::about(Vec3::NEG_X, flat * dragged / length)
    }

    /// How much farther along `up` the lowest point is than that of a rigid sole, given the rotations of the rigid
    /// sole, the real one, and the one that goes with the shin.
    pub fn pulled_up(&self, rotations: [Quat; 3], toe_bend: f32, up: Vec3) -> f32 {
        let [rigid, foot, shin] = rotations.map(|turn| turn.conjugate() * up);
        let to_toes = rotation::about(Vec3::X, toe_bend);
        self.lowest([foot, to_toes * foot, shin]) - self.lowest([rigid, to_toes * rigid, rigid])
    }

    /// The least [`height`] of its points.
    #[inline(always)]
    fn lowest(&self, [foot, toes, shin]: [Vec3; 3]) -> f32 {
        let ups = [foot, toes - foot, shin - foot].map(|up| up.to_array().map(f32x4::splat));
        let rigid = |points: &Points| dot(&points[0], &ups[0]) + dot(&points[1], &ups[1]);
        let (points, none) = (self.points.iter(), f32x4::splat(f32::INFINITY));
        let lowest = match shin == foot {
            true => points.map(rigid).fold(none, f32x4::fast_min),
            false => points.map(|points| rigid(points) + dot(&points[2], &ups[2])).fold(none, f32x4::fast_min),
        };
        lowest.fast_reduce_min()
    }

    /// The first point of four fills every lane, so that no lane is empty.
    fn keep(&mut self, lane: usize, arms: &Arms) {
        match self.points.last_mut().filter(|_| lane > 0) {
            Some(points) => points.iter_mut().zip(arms).for_each(|(lanes, arm)| scatter(lanes, lane, arm.to_array())),
            None => self.points.push(arms.map(|arm| arm.to_array().map(f32x4::splat))),
        }
    }
}

/// Given the way that is up for the foot, its toes and the shin.
fn height(arms: &Arms, [foot, toes, shin]: [Vec3; 3]) -> f32 {
    arms[0].dot(foot) + arms[1].dot(toes - foot) + arms[2].dot(shin - foot)
}

#[inline(always)]
fn up_in_sole((sin, cos): (f32, f32), (sin_bank, cos_bank): (f32, f32)) -> Vec3 {
    Vec3::new(sin_bank, cos_bank * cos, cos_bank * sin)
}
