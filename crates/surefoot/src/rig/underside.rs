//! A foot at any tilt: where its ankle is when it just touches level ground.

use glam::{Quat, Vec3};

use super::rocker::Rocker;
use super::sole::FootPoint;
use crate::math::curve::mix;
use crate::math::rotation;

/// The pitches and the banks at which the lowest point of the skin is kept.
const PITCHES: [f32; 15] = [-1.7, -1.3, -1.0, -0.75, -0.5, -0.3, -0.15, -0.06, 0.0, 0.06, 0.15, 0.3, 0.5, 0.8, 1.3];
const BANKS: [f32; 5] = [-0.6, -0.15, 0.0, 0.15, 0.6];
const MOST_TOE_BEND: f32 = 0.8;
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
}

impl Underside {
    /// `points` are in sole space.
    pub(super) fn new(points: &[FootPoint], rocker: &Rocker) -> Self {
        let toes = rocker.toe_joint;
        let ankle = Vec3::Y * rocker.ankle_height;
        let from_ankle = |point: &FootPoint| FootPoint { position: point.position - ankle, ..*point };
        let all = Self { points: points.iter().map(from_ankle).collect(), ball: toes.unwrap_or(ankle) - ankle };
        let mut kept = Self { points: Vec::new(), ball: all.ball };
        for (bank, pitch) in BANKS.into_iter().flat_map(|bank| PITCHES.map(|pitch| (bank, pitch))) {
            let most = if toes.is_some() { MOST_TOE_BEND } else { 0.0 };
            for toe_bend in [0.0, (-pitch).clamp(0.0, most), most, -0.5 * most] {
                let tilt = Tilt { pitch, bank, toe_bend };
                let lowest = all.heights(&tilt).zip(&all.points).min_by(|a, b| a.0.total_cmp(&b.0));
                if let Some((_, point)) = lowest.filter(|(height, _)| -height > kept.depth(&tilt) + TOLERANCE) {
                    kept.points.push(*point);
                }
            }
        }
        kept
    }

    /// How far the lowest point is under the ankle.
    pub fn depth(&self, tilt: &Tilt) -> f32 {
        -self.heights(tilt).fold(f32::INFINITY, f32::min)
    }

    fn heights(&self, tilt: &Tilt) -> impl Iterator<Item = f32> {
        let (sin_bank, cos_bank) = libm::sincosf(tilt.bank);
        let up_at = |pitch: f32| {
            let (sin, cos) = libm::sincosf(pitch);
            Vec3::new(sin_bank, cos_bank * cos, cos_bank * sin)
        };
        let (foot, toes) = (up_at(tilt.pitch), up_at(tilt.pitch + tilt.toe_bend));
        let joint = self.ball.dot(foot - toes);
        self.points.iter().map(move |point| mix(point.position.dot(foot), point.position.dot(toes) + joint, point.toes))
    }
}
