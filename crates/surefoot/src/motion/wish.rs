//! What the player asks for, as far as the root can be expected to do it.

use glam::Vec3;

use super::{Input, Space};
use crate::math::{Ease, level, rotation};

/// A root that makes for its wish is taken to do so at least this briskly.
const MIN_ACCELERATION: f32 = 6.0;
/// One that gains on it more slowly than these is not following it, and what it lacks is soon no longer expected.
const STALLED_ACCELERATION: f32 = 0.5;
const STALLED_TURN: f32 = 0.2;
const GIVING_UP: Ease = Ease::new(10.0, 10.0);

/// The body braces for a change that is to come as for this share of it a second, up to this acceleration.
const BRACING: f32 = 3.0;
const MAX_BRACING: f32 = 4.5;

/// A change of velocity or a turn that is to come counts from this size on.
const MIN_CHANGE: f32 = 0.02;

/// In the character's space. Both are level.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Asked {
    pub velocity: Option<Vec3>,
    pub yaw: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wish {
    /// The change of velocity that is to come, if the host says, and the seconds that it will take.
    change: Option<Vec3>,
    seconds: f32,
    /// The turn that is to come.
    pub turn: f32,
    unmet_change: Vec3,
    unmet_turn: f32,
}

impl Asked {
    pub fn of(input: &Input<'_>, space: &Space) -> Self {
        let in_space = |wish: Vec3| level(space.direction_to_local(wish));
        Self {
            velocity: input.wished_velocity.map(|wish| in_space(wish) / space.tempo()),
            yaw: input.wished_facing.map(in_space).filter(|&wish| wish != Vec3::ZERO).map(rotation::yaw_of),
        }
    }
}

impl Wish {
    pub fn is_met(&self) -> bool {
        self.turn.abs() < MIN_CHANGE
            && self.change.is_none_or(|change| change.length_squared() < MIN_CHANGE * MIN_CHANGE)
    }
    pub fn push(&self) -> Vec3 {
        self.change.map_or(Vec3::ZERO, |change| (change * BRACING).clamp_length_max(MAX_BRACING))
    }

    /// The root has this level `velocity` and `acceleration`.
    pub fn follow_velocity(&mut self, dt: f32, asked: Option<Vec3>, velocity: Vec3, acceleration: Vec3) {
        self.change = asked.map(|asked| {
            let (way, lacking) = ((asked - velocity).normalize_or_zero(), asked.distance(velocity));
            let gain = acceleration.dot(way);
            let unmet = if gain < STALLED_ACCELERATION { way * lacking } else { Vec3::ZERO };
            self.unmet_change = self.unmet_change.lerp(unmet, GIVING_UP.step(0.0, 1.0, dt));
            let expected = lacking - self.unmet_change.dot(way).clamp(0.0, lacking);
            self.seconds = expected / gain.max(MIN_ACCELERATION);
            way * expected
        });
    }

    /// The root faces `yaw`, and turns at `rate`.
    pub fn follow_facing(&mut self, dt: f32, asked: Option<f32>, yaw: f32, rate: f32) {
        let lacking = asked.map_or(0.0, |asked| rotation::wrapped(asked - yaw));
        let unmet = if rate * lacking.signum() < STALLED_TURN { lacking } else { 0.0 };
        self.unmet_turn = GIVING_UP.step(self.unmet_turn, unmet, dt);
        self.turn = lacking - self.unmet_turn.clamp(lacking.min(0.0), lacking.max(0.0));
    }

    /// What the change will have added in `seconds` to the root's travel, and to its velocity.
    #[inline]
    pub fn after(&self, seconds: f32) -> Option<(Vec3, Vec3)> {
        let (change, changing) = (self.change?, seconds.min(self.seconds));
        let share = changing / self.seconds.max(1e-4);
        Some((change * share * (seconds - 0.5 * changing), change * share))
    }
}
