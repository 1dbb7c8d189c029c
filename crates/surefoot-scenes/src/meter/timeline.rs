//! The root's part in each measured frame, and which frames are a jump or a fall.

use glam::DVec3;

use crate::{GRAVITY, RouteFrame, STANDARD_LEG};

/// Speed squared, over gravity times leg length, past which a body may be running, and so leave the ground.
const RUNNING: f64 = 0.4;
/// The weakest gravity of a jump, as a fraction of Earth's. A root that stays up for longer is floating.
const MIN_GRAVITY: f64 = 0.15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub time: f64,
    pub root: DVec3,
    pub is_running: bool,
    pub is_teleport: bool,
    is_airborne: bool,
    /// Whether the route says so itself, and it is not inferred from the root's height.
    is_stated: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Timeline {
    pub moments: Vec<Moment>,
    /// Metres in the world.
    leg: f64,
}

impl Timeline {
    pub fn new(leg: f64) -> Self {
        Self { moments: Vec::new(), leg }
    }

    pub fn record(&mut self, frame: &RouteFrame, root: DVec3) {
        let last = self.moments.last().filter(|_| !frame.teleport);
        let travel = last.map_or(0.0, |last| (root - last.root).with_y(0.0).length());
        self.moments.push(Moment {
            time: frame.time,
            root,
            is_running: travel > (RUNNING * GRAVITY * self.leg).sqrt() * f64::from(frame.dt),
            is_teleport: frame.teleport,
            is_airborne: frame.airborne,
            is_stated: frame.grounded.is_some(),
        });
    }

    /// The time that this body takes over what a standard one does in `standard` seconds.
    pub fn seconds(&self, standard: f64) -> f64 {
        standard * (self.leg / STANDARD_LEG).sqrt()
    }

    /// The first frame at or after `time`.
    pub fn frame_at(&self, time: f64) -> usize {
        self.moments.partition_point(|moment| moment.time < time)
    }

    /// Whether each frame is of a jump or a fall. A root that only rides high, as on a navigation mesh, excuses nothing.
    pub fn flights(&self) -> Vec<bool> {
        let spells = self.moments.chunk_by(|a, b| (a.is_airborne, a.is_stated) == (b.is_airborne, b.is_stated));
        let is_flight = |spell: &[Moment]| spell[0].is_airborne && (spell[0].is_stated || is_ballistic(spell));
        spells.flat_map(|spell| std::iter::repeat_n(is_flight(spell), spell.len())).collect()
    }
}

/// Whether the root's height changes as much as it must in so long a flight. The flattest arc peaks half-way.
fn is_ballistic(spell: &[Moment]) -> bool {
    let heights = || spell.iter().map(|moment| moment.root.y);
    let range = heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min);
    let half = (spell[spell.len() - 1].time - spell[0].time) / 2.0;
    range >= 0.5 * MIN_GRAVITY * GRAVITY * half * half
}
