//! Where each foot of a clip is, as a table.

use glam::Vec3;

use super::Cursor;
use super::keys::Keys;
use super::timeline::Timeline;
use super::travel::Travel;
use crate::math::curve::mix;
use crate::math::{level, rotation};
use crate::rig::{FootPose, Rig};

/// Rows a second, at least. A foot swings in an arc between frames, and a sprinter's is down for a tenth of a second.
const RATE: f32 = 90.0;
/// A ratio this little over a whole number is that number.
const ROUNDING: f32 = 0.01;

#[derive(Debug)]
pub(super) struct Trails {
    pub timeline: Timeline,
    /// For each leg, evenly spaced rows from the start to the end.
    pub legs: Vec<Vec<FootPose>>,
}

impl Trails {
    pub fn new(keys: &Keys, timeline: Timeline, rig: &Rig) -> Self {
        let (figure, mut pose) = (rig.figure(), rig.rest_pose());
        let rows_a_frame = libm::ceilf(RATE * timeline.duration / keys.intervals() as f32 - ROUNDING).max(1.0);
        let intervals = keys.intervals() * rows_a_frame as usize;
        let mut legs: Vec<Vec<FootPose>> = figure.limbs.iter().map(|_| Vec::with_capacity(intervals + 1)).collect();
        for row in 0..=intervals {
            keys.write(&Cursor::new(row as f32 / intervals as f32, keys.intervals()), &mut pose);
            for (limb, rows) in figure.limbs.iter().zip(&mut legs) {
                let mut foot = limb.read(&pose, &figure.to_character);
                if let Some(before) = rows.last() {
                    foot.yaw = before.yaw + rotation::wrapped(foot.yaw - before.yaw);
                    foot.tilt.pitch = before.tilt.pitch + rotation::wrapped(foot.tilt.pitch - before.tilt.pitch);
                }
                rows.push(foot);
            }
        }
        Self { timeline, legs }
    }

    /// The index of the last row.
    pub fn intervals(&self) -> usize {
        self.legs[0].len() - 1
    }

    /// Seconds from one row to the next.
    pub fn step(&self) -> f32 {
        self.timeline.duration / self.intervals() as f32
    }

    /// A leg's rows, without the last of a loop, which repeats the first.
    pub fn rows(&self, leg: usize) -> &[FootPose] {
        &self.legs[leg][..self.intervals() + usize::from(!self.timeline.looping)]
    }

    pub fn at(&self, leg: usize, seconds: f32) -> FootPose {
        let Cursor { frame, share } = self.timeline.cursor(seconds, self.intervals());
        let (from, to) = (&self.legs[leg][frame], &self.legs[leg][frame + 1]);
        from.toward(to, share)
    }

    pub fn hips_height(&self, seconds: f32) -> f32 {
        let Cursor { frame, share } = self.timeline.cursor(seconds, self.intervals());
        let heights = self.legs.iter().map(|rows| mix(rows[frame].hip.y, rows[frame + 1].hip.y, share));
        heights.sum::<f32>() / self.legs.len() as f32
    }

    /// For each of [`Self::rows`], the level velocity of a `part` of the foot over the ground when the root goes by `travel`.
    pub fn slips(&self, leg: usize, travel: &Travel, part: fn(&FootPose) -> Vec3) -> Vec<Vec3> {
        let (step, Timeline { duration, looping }) = (self.step(), self.timeline);
        let (rows, last) = (&self.legs[leg], self.intervals());
        let even = matches!(travel, Travel::Even { .. }).then(|| travel.between(0.0, 2.0 * step).frame());
        let shift = |from: f32, to: f32| match even {
            Some(shift) if to - from > 1.5 * step => shift,
            _ => travel.between(from, to).frame(),
        };
        let slip = |row: usize| {
            let (from, to) = ((row as f32 - 1.0) * step, (row as f32 + 1.0) * step);
            let (from, to) = if looping { (from, to) } else { (from.max(0.0), to.min(duration)) };
            let before = row.checked_sub(1).unwrap_or(if looping { last - 1 } else { 0 });
            let after = if looping { (row + 1) % last } else { last.min(row + 1) };
            let moved = shift(from, to).point(part(&rows[after])) - part(&rows[before]);
            level(moved) / (to - from)
        };
        (0..self.rows(leg).len()).map(slip).collect()
    }
}
