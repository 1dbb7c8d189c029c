//! Where a clip's root goes.

use glam::Vec3;

use super::Cursor;
use crate::math::{Frame, curve, rotation};

/// A move of the root over the ground, seen from where it was: move it first, then turn it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RootMotion {
    /// In the model's axes and units.
    pub translation: [f32; 3],
    /// About the rig's up, toward its left.
    pub yaw: f32,
}

/// A level move and a turn, in character space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shift {
    pub position: Vec3,
    pub yaw: f32,
}

impl Shift {
    pub fn frame(self) -> Frame {
        Frame { position: self.position, rotation: rotation::yaw(self.yaw), scale: 1.0 }
    }

    /// This, and from there `next`.
    pub fn then(self, next: Self) -> Self {
        Self { position: self.frame().point(next.position), yaw: self.yaw + next.yaw }
    }

    /// The shift that leads from this to `other`.
    pub fn to(self, other: Self) -> Self {
        Self { position: self.frame().local_point(other.position), yaw: other.yaw - self.yaw }
    }

    /// This, a whole number of `times` over.
    fn repeated(self, times: f32) -> Self {
        let half = 0.5 * rotation::wrapped(self.yaw);
        let chord = if half == 0.0 { times } else { libm::sinf(times * half) / libm::sinf(half) };
        Self { position: rotation::yaw((times - 1.0) * half) * self.position * chord, yaw: times * self.yaw }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Travel {
    /// A line or an arc with no end. `velocity` is in the root's own axes.
    Even { velocity: Vec3, turning: f32 },
    /// The root at evenly spaced times. If it is `looping`, each lap goes on from the end of the last.
    Path { places: Vec<Shift>, duration: f32, looping: bool },
}

impl Travel {
    pub const STILL: Self = Self::straight(Vec3::ZERO);

    pub const fn straight(velocity: Vec3) -> Self {
        Self::Even { velocity, turning: 0.0 }
    }

    pub fn is_still(&self) -> bool {
        *self == Self::STILL
    }

    pub fn between(&self, from: f32, to: f32) -> Shift {
        match self {
            Self::Even { velocity, turning } => {
                let seconds = if (to - from).is_finite() { to - from } else { 0.0 };
                let half = 0.5 * turning * seconds;
                let chord = if half == 0.0 { seconds } else { seconds * libm::sinf(half) / half };
                Shift { position: rotation::yaw(half) * *velocity * chord, yaw: 2.0 * half }
            }
            Self::Path { places, duration, looping } => {
                let at = |seconds: f32| {
                    let Cursor { frame, share } = Cursor::new(seconds / duration, places.len() - 1);
                    let (from, to) = (places[frame], places[frame + 1]);
                    Shift { position: from.position.lerp(to.position, share), yaw: curve::mix(from.yaw, to.yaw, share) }
                };
                if !(*looping && (to - from).is_finite()) {
                    return at(from).to(at(to));
                }
                let (start, lap) = (places[0], places[0].to(places[places.len() - 1]));
                let [first, last] = [from, to].map(|seconds| libm::floorf(seconds / duration));
                let laps = start.then(lap.repeated(last - first));
                at(from - first * duration).to(laps.then(start.to(at(to - last * duration))))
            }
        }
    }

    /// In the root's own axes, so that a walk round a corner is still forward.
    pub fn mean_velocity(&self) -> Vec3 {
        match self {
            Self::Even { velocity, .. } => *velocity,
            Self::Path { places, duration, .. } => {
                places.windows(2).map(|pair| pair[0].to(pair[1]).position).sum::<Vec3>() / *duration
            }
        }
    }

    pub fn reversed(&self) -> Self {
        match self {
            Self::Even { velocity, turning } => Self::Even { velocity: -*velocity, turning: -turning },
            Self::Path { places, duration, looping } => {
                Self::Path { places: places.iter().rev().copied().collect(), duration: *duration, looping: *looping }
            }
        }
    }
}
