//! How far a foot may be from its animation: within the bound of the correction, and within its leg's reach.

use glam::Vec3;

use super::feeler::haste;
use super::foot::{Foot, Situation, State};
use crate::gait::Track;
use crate::math::curve::Ramp;
use crate::math::level;

/// A leg in haste keeps a bend, and so has this share of its length.
const REACH: f32 = 0.98;
/// A lifted foot is drawn toward its hip at up to this speed, and to no nearer than this. Nearer gains little height.
const DRAWING_IN: f32 = 4.0;
const MIN_OUT: f32 = 0.3;
/// Whatever an animation asks of its own leg is within reach, until the foot is this far from where that has it.
const DISPLACED: Ramp = Ramp { from: 0.03, to: 0.08 };

impl Foot {
    /// The level move that brings a `place` within those, as far as any riser lets it.
    pub(super) fn bound(&self, situation: &Situation<'_>, track: &Track, place: Vec3) -> Vec3 {
        let back = track.bound(place);
        let beyond = match self.state {
            State::Planted(_) if !track.is_needed => Vec3::ZERO,
            State::Dropping(_) => self.beyond_reach(situation, track, (place + back).with_y(self.hold.spot.position.y)),
            _ => self.beyond_reach(situation, track, (place + back).with_y(self.base.height.value)),
        };
        let back = back - beyond.clamp_length_max(DRAWING_IN * situation.dt);
        back.clamp_length_max((back.length() - self.follow.held).max(0.0))
    }

    /// How far a `place` is beyond its leg's reach, over the ground. Hips that are not in haste come down instead.
    pub(super) fn beyond_reach(&self, situation: &Situation<'_>, track: &Track, place: Vec3) -> Vec3 {
        let to_ankle = place + self.to_ankle - situation.intent.hip - Vec3::Y * situation.hips_height.value;
        let (reach, (way, out)) = (REACH * situation.limb.length, level(to_ankle).normalize_and_length());
        let sunk = self.base.height.value - situation.hips_height.value + situation.level_height.value;
        let displaced = DISPLACED.at((self.base.position() - track.spot.position).with_y(sunk).length());
        let farthest = (reach * reach - to_ankle.y * to_ankle.y).max(MIN_OUT * MIN_OUT).sqrt();
        way * (out - farthest).max(0.0) * if track.is_overdue { 1.0 } else { haste(situation.motion) * displaced }
    }
}
