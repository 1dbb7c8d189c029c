//! The level path over broken ground of a foot that follows an animation. It is made in the world, since an animation
//! gives no warning of where it will take the foot, nor of when.

use glam::Vec3;

use super::path::Timing;
use crate::gait::Step;
use crate::math::curve::mix;
use crate::math::{Flight, level};

/// Braking any harder than this, for each unit of distance over time squared, would need a run-up.
const MAX_BRAKING: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TrackedPath {
    /// The braking that it arrives with, known once it has departed.
    pub braking: Option<Vec3>,
}

impl TrackedPath {
    /// Goes `dt` on toward the `foothold`.
    pub fn advance(&mut self, path: &mut Flight, timing: &Timing, foothold: Vec3, step: &Step, dt: f32) {
        let waiting = if self.braking.is_some() { 0.0 } else { step.time_until(timing.depart).max(0.0) };
        let (target, seconds) = (level(foothold), step.time_until(timing.arrive) - waiting);
        if dt > waiting {
            let braking = *self.braking.get_or_insert_with(|| {
                let gap = target - path.point.value - path.point.velocity * 0.5 * seconds;
                path.acceleration = gap * (6.0 * timing.snap / (seconds * seconds).max(1e-4));
                -path.acceleration
            });
            // If the landing has come nearer since, there is less to brake.
            let most = MAX_BRAKING * (target - path.point.value).length() / (seconds * seconds).max(1e-6);
            path.glide(target, braking.clamp_length_max(most), seconds, dt - waiting);
        }
    }

    /// Where it will be at each of `N` even moments up to its landing.
    pub fn ahead<const N: usize>(&self, path: &Flight, timing: &Timing, foothold: Vec3, step: &Step) -> [Vec3; N] {
        std::array::from_fn(|index| {
            let (mut own, mut path) = (*self, *path);
            own.advance(
                &mut path,
                timing,
                foothold,
                step,
                step.time_until(mix(step.progress, 1.0, (index + 1) as f32 / N as f32)),
            );
            path.point.value
        })
    }
}
