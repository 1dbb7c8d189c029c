//! What the player asks for, as far as the root can be expected to do it.

use glam::Vec3;

use crate::math::{Ease, rotation};

/// A root that makes for its wish is taken to do so at least this briskly.
const MIN_ACCELERATION: f32 = 6.0;
/// One that gains on it more slowly than these is not following it, and what it lacks is soon no longer expected.
const STALLED_ACCELERATION: f32 = 0.5;
const STALLED_TURN: f32 = 0.2;
const GIVING_UP: Ease = Ease::new(10.0, 10.0);

/// In the character's space. Both are level.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Asked {
    pub velocity: Option<Vec3>,
    pub yaw: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wish {
    /// The change of velocity that is to come, if the host says, and the seconds that it will take.
    pub change: Option<Vec3>,
    seconds: f32,
    /// The turn that is to come.
    pub turn: f32,
    unmet_change: Vec3,
    unmet_turn: f32,
}

impl Wish {
    /// The root has this level `velocity` and `acceleration`.
    pub fn follow_velocity(&mut self, dt: f32, asked: Option<Vec3>, velocity: Vec3, acceleration: Vec3) {
        self.change = asked.map(|asked| {
            let (way, lacking) = (asked - velocity).normalize_and_length();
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
    pub fn after(&self, seconds: f32) -> Option<(Vec3, Vec3)> {
        let changing = seconds.min(self.seconds);
        let share = changing / self.seconds.max(1e-4);
        self.change.map(|change| (change * share * (seconds - 0.5 * changing), change * share))
    }
}
