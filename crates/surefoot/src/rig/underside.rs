//! A foot at any tilt: where its ankle is when it just touches level ground.

use glam::{Quat, Vec3};

use super::rocker::Rocker;
use super::sole::FootPoint;
use crate::math::curve::smoothstep;
use crate::math::rotation;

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

/// The few points of a foot's skin that can be its lowest, from the ankle.
#[derive(Clone, Debug)]
pub(crate) struct Underside {
    points: Vec<FootPoint>,
    ball: Vec3,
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
        let all = Self { heel, points: points.iter().map(from_ankle).collect(), ball, is_soft };
        let mut kept = Self { points: Vec::new(), heel, ball, is_soft };
        for (bank, pitch) in BANKS.into_iter().flat_map(|bank| PITCHES.map(|pitch| (bank, pitch))) {
            let bends = toe_bends.iter().map(|&toe_bend| (toe_bend, 0.0)).chain([(rocker.toe_bend(pitch), 0.0)]);
            for (toe_bend, flex) in bends.chain(FLEXES.into_iter().filter(|_| is_soft).map(|flex| (0.0, flex))) {
                let ups = [0.0, toe_bend, flex].map(|turn| up_in_sole(pitch + turn, bank));
                let lowest = all.heights(ups).zip(&all.points).min_by(|a, b| a.0.total_cmp(&b.0));
                if let Some((_, point)) = lowest.filter(|(height, _)| *height < kept.lowest(ups) - TOLERANCE) {
                    kept.points.push(*point);
                }
            }
        }
        kept
    }

    /// How far the lowest point is under the ankle, if the shin keeps its angle to the foot.
    pub fn depth(&self, tilt: &Tilt) -> f32 {
        let foot = up_in_sole(tilt.pitch, tilt.bank);
        -self.lowest([
            foot,
            if tilt.toe_bend == 0.0 { foot } else { up_in_sole(tilt.pitch + tilt.toe_bend, tilt.bank) },
            foot,
        ])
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

    fn lowest(&self, ups: [Vec3; 3]) -> f32 {
        self.heights(ups).fold(f32::INFINITY, f32::min)
    }

    /// Given the way that is up for the foot, its toes and the shin.
    fn heights(&self, [foot, toes, shin]: [Vec3; 3]) -> impl Iterator<Item = f32> {
        self.points.iter().map(move |&FootPoint { position, toes: on_toes, shin: on_shin }| {
            position.dot(foot) + on_toes * (position - self.ball).dot(toes - foot) + on_shin * position.dot(shin - foot)
        })
    }
}

fn up_in_sole(pitch: f32, bank: f32) -> Vec3 {
    let ((sin, cos), (sin_bank, cos_bank)) = (libm::sincosf(pitch), libm::sincosf(bank));
    Vec3::new(sin_bank, cos_bank * cos, cos_bank * sin)
}
