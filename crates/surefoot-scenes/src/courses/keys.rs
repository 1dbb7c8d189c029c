//! Routes made by holding keys on a game's controller: the velocity is the keys at once, and the facing eases.

use glam::DVec2;

use surefoot_assets::{ROW_RATE, leap, shorter_way};

use crate::{Route, Waypoint};

/// Metres a second, as in the templates of Godot and Unreal.
pub(super) const SPRINT: f64 = 5.0;
/// What is left of a turn shrinks by e in this many seconds.
const TURN_EASE: f64 = 0.1;

/// What a player holds for a while.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keys {
    seconds: f64,
    speed: f64,
    /// The yaw of the travel in the world, in radians.
    way: f64,
    /// The height of the ground that it jumps from and lands on.
    jump: Option<f64>,
}

impl Keys {
    pub const fn none(seconds: f64) -> Self {
        Self::go(seconds, 0.0, 0.0)
    }

    /// 0 `degrees` is along +Z, and 90 along +X.
    pub const fn go(seconds: f64, speed: f64, degrees: f64) -> Self {
        Self { seconds, speed, way: degrees.to_radians(), jump: None }
    }

    pub const fn sprint(seconds: f64, degrees: f64) -> Self {
        Self::go(seconds, SPRINT, degrees)
    }

    /// Spends the time in the air, over a gap in ground at this height.
    pub const fn jumping(self, height: f64) -> Self {
        Self { jump: Some(height), ..self }
    }
}

/// Holds each of `keys` in turn, from the origin and facing +Z.
pub(super) fn route(keys: &[Keys]) -> Route {
    let (mut place, mut yaw, mut wished_yaw) = (DVec2::ZERO, 0.0, 0.0);
    let mut rows = vec![Waypoint::default().with_yaw(0.0)];
    for held in keys {
        let (first, (sin, cos)) = (rows.len() - 1, libm::sincos(held.way));
        if held.speed > 0.0 {
            wished_yaw = held.way;
        }
        for _ in 0..(held.seconds * ROW_RATE).round() as usize {
            place += DVec2::new(sin, cos) * held.speed / ROW_RATE;
            yaw += shorter_way(wished_yaw - yaw) * (1.0 - libm::exp(-1.0 / (ROW_RATE * TURN_EASE)));
            rows.push(Waypoint::new(rows.len() as f64 / ROW_RATE, place.x, place.y).with_yaw(yaw as f32));
        }
        if let Some(height) = held.jump {
            leap(&mut rows[first..], [height; 2]);
        }
    }
    Route::new(rows).expect("built-in keys are finite and take time")
}
