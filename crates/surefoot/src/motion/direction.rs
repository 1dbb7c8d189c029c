//! Which way a character travels, as seen from the way it faces.

use glam::Vec3;

use crate::math::{level, rotation};

/// Ground speeds under this many metres a second, or under this share of the whole speed, are rounding.
const STILL: f32 = 1e-4;

/// The signed angle in degrees, from -180 to 180, from `facing` to `velocity` on the ground plane.
///
/// Positive is to the character's right. A velocity that is zero or vertical gives 0.
///
/// ```
/// use surefoot::motion::direction;
///
/// let (forward, up) = ([0.0, 0.0, 1.0], [0.0, 1.0, 0.0]);
/// assert_eq!(direction([-2.0, 0.0, 0.0], forward, up), 90.0);
/// assert_eq!(direction([0.0, -9.0, 0.0], forward, up), 0.0);
/// ```
#[doc(alias = "CalculateDirection")]
pub fn direction(velocity: [f32; 3], facing: [f32; 3], up: [f32; 3]) -> f32 {
    let (velocity, up) = (Vec3::from(velocity), Vec3::from(up).normalize_or_zero());
    let along_ground = velocity.reject_from_normalized(up);
    if moves(velocity, along_ground) {
        rotation::angle_about(up, along_ground, facing.into()).to_degrees()
    } else {
        0.0
    }
}

/// The same for a velocity along the character's own axes.
pub(super) fn from_own(velocity: Vec3) -> f32 {
    if moves(velocity, level(velocity)) {
        rotation::yaw_of(velocity.with_x(0.0 - velocity.x)).to_degrees()
    } else {
        0.0
    }
}

fn moves(velocity: Vec3, along_ground: Vec3) -> bool {
    along_ground.length_squared() > STILL * STILL * velocity.length_squared().max(1.0)
}

/// The quarter of the compass that a character travels in, as seen from the way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TravelDirection {
    /// Over -45 degrees and up to 45.
    #[default]
    Forward,
    /// Over 45 degrees and up to 135.
    Right,
    /// The rest.
    Backward,
    /// Over -135 degrees and up to -45.
    Left,
}

impl TravelDirection {
    /// A keyboard's diagonal lies on a border, so a direction holds this many degrees past its own.
    const HYSTERESIS: f32 = 10.0;

    /// The quarter that holds an angle from [`direction`].
    pub fn from_degrees(degrees: f32) -> Self {
        match degrees {
            d if d > -45.0 && d <= 45.0 => Self::Forward,
            d if d > 45.0 && d <= 135.0 => Self::Right,
            d if d > -135.0 && d <= -45.0 => Self::Left,
            _ => Self::Backward,
        }
    }

    /// As [`Self::from_degrees`], but it stays as it is until the angle is 10 degrees past a border.
    #[must_use]
    pub fn following(self, degrees: f32) -> Self {
        let middle = match self {
            Self::Forward => 0.0,
            Self::Right => 90.0,
            Self::Backward => 180.0,
            Self::Left => -90.0,
        };
        let away = rotation::wrapped((degrees - middle).to_radians()).abs().to_degrees();
        if away > 45.0 + Self::HYSTERESIS { Self::from_degrees(degrees) } else { self }
    }
}
