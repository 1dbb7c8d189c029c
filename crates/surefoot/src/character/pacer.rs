//! Updates at a lower rate than the frames. The pose that is shown runs a little late, between the last two that were
//! made. That lag comes and goes gradually, so a change of rate is only a passing change of speed.

use super::Detail;
use crate::math::curve::mix;
use crate::rig::Rig;
use crate::skeleton::Pose;

/// The least and the most by which the pose is slowed or hurried while its lag changes. More shows in a swinging foot.
const MIN_EASING: f32 = 0.08;
const MAX_EASING: f32 = 0.2;

#[derive(Clone, Debug)]
pub(super) struct Pacer {
    /// Seconds since the last advance, and between that and the one before.
    waited: f32,
    span: f32,
    lag: f32,
    /// It differs from one character to the next, so that a crowd does not do its work all on the same frame.
    easing: f32,
    /// The poses of those two advances, and whether the later has been made.
    poses: Option<Box<[Pose; 2]>>,
    has_pose: bool,
}

impl Pacer {
    pub fn new(seed: u64) -> Self {
        /// Of 2^16: steps of the golden ratio spread neighbouring seeds most evenly.
        const GOLDEN_SHARE: u16 = 40_503;
        let share = f32::from((seed as u16).wrapping_mul(GOLDEN_SHARE)) / f32::from(u16::MAX);
        Self {
            waited: 0.0,
            span: 0.0,
            lag: 0.0,
            easing: mix(MIN_EASING, MAX_EASING, share),
            poses: None,
            has_pose: false,
        }
    }

    pub fn make_room(&mut self, rig: &Rig) {
        self.poses.get_or_insert_with(|| Box::new([rig.rest_pose(), rig.rest_pose()]));
    }

    /// Gives up any lag at once, and returns `dt` with the time that has been put off.
    pub fn catch_up(&mut self, dt: f32) -> f32 {
        (self.lag, self.has_pose) = (0.0, false);
        dt + std::mem::take(&mut self.waited)
    }

    /// Lets `dt` pass. Gives the time to advance by, if that is due.
    /// With `at_once` it catches up first.
    pub fn wait(&mut self, dt: f32, at_once: bool, detail: &Detail) -> Option<f32> {
        let dt = if at_once { self.catch_up(dt) } else { dt };
        let wanted = (detail.interval - 0.5 * dt).max(0.0);
        self.lag = match (detail.posed, self.has_pose) {
            (true, true) => wanted.clamp(self.lag - self.easing * dt, self.lag + self.easing * dt),
            (true, false) => 0.0,
            (false, _) => wanted.min(self.lag + self.easing * dt),
        };
        self.has_pose &= detail.posed;
        self.waited += dt;
        (self.waited > self.lag || self.lag == 0.0).then(|| {
            self.span = std::mem::take(&mut self.waited);
            self.span
        })
    }

    /// Where the pose of the advance that is due should be made, unless it can go straight to the host.
    pub fn next_pose(&mut self, detail: &Detail) -> Option<&mut Pose> {
        let poses = self.poses.as_deref_mut().filter(|_| self.lag > 0.0 || detail.interval > 0.0);
        self.has_pose = poses.is_some();
        poses.map(|poses| {
            poses.swap(0, 1);
            &mut poses[1]
        })
    }

    /// Whether what it shows is from before the last advance.
    pub fn is_late(&self) -> bool {
        self.has_pose && self.lag > 0.0
    }

    /// Writes the pose to show, unless that has gone straight to the host.
    pub fn show(&self, pose: &mut Pose) {
        match self.poses.as_deref().filter(|_| self.has_pose) {
            Some([_, last]) if self.lag == 0.0 => pose.copy_from(last),
            Some([before, last]) => pose.mix(before, last, (1.0 - (self.lag - self.waited) / self.span).max(0.0)),
            None => {}
        }
    }
}
