//! Where a character's root goes, and when.

mod capsule;
mod error;
mod follower;
mod moves;

pub use error::{RouteError, RouteFault};
pub use follower::{Follower, RouteFrame, shorter_way};
pub use moves::{Move, ROW_RATE, leap};
use surefoot::Ground;

/// A first row later than this, in seconds, is a time of day and not a wish to stand and wait.
const LATEST_START: f64 = 600.0;
/// No coordinate or time of a real route is larger.
const LARGEST_VALUE: f64 = 1e11;

/// One row of a [`Route`]. Its `grounded`, `sprint` and `crouch` hold until the next row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Seconds.
    pub t: f64,
    /// Metres.
    pub x: f64,
    /// Metres.
    pub z: f64,
    /// Metres. Unless this row and the next both give it, the character follows the ground between them.
    pub y: Option<f64>,
    /// Radians: 0 faces +Z, and a quarter turn +X. Without it the character faces its travel.
    pub yaw: Option<f32>,
    /// What the controller says of being on the ground, if it says.
    pub grounded: Option<bool>,
    /// Whether the sprint button is held.
    pub sprint: bool,
    /// From 0, upright, to 1.
    pub crouch: f32,
    /// A point for the head to turn to, in metres. It moves to that of the next row, if that has one.
    pub look_at: Option<[f64; 3]>,
    /// The character waits at the row before, and appears here at `t`.
    pub teleport: bool,
}

impl Waypoint {
    /// A row that follows the ground and faces its travel.
    pub fn new(t: f64, x: f64, z: f64) -> Self {
        Self { t, x, z, ..Self::default() }
    }

    /// Sets [`Self::y`].
    #[must_use]
    pub fn with_y(self, y: impl Into<Option<f64>>) -> Self {
        Self { y: y.into(), ..self }
    }

    /// Sets [`Self::yaw`].
    #[must_use]
    pub fn with_yaw(self, yaw: impl Into<Option<f32>>) -> Self {
        Self { yaw: yaw.into(), ..self }
    }

    /// Sets [`Self::grounded`].
    #[must_use]
    pub fn with_grounded(self, grounded: impl Into<Option<bool>>) -> Self {
        Self { grounded: grounded.into(), ..self }
    }

    /// Sets [`Self::sprint`].
    #[must_use]
    pub fn with_sprint(self, sprint: bool) -> Self {
        Self { sprint, ..self }
    }

    /// Sets [`Self::crouch`].
    #[must_use]
    pub fn with_crouch(self, crouch: f32) -> Self {
        Self { crouch, ..self }
    }

    /// Sets [`Self::look_at`].
    #[must_use]
    pub fn with_look_at(self, look_at: impl Into<Option<[f64; 3]>>) -> Self {
        Self { look_at: look_at.into(), ..self }
    }

    /// Sets [`Self::teleport`].
    #[must_use]
    pub fn with_teleport(self, teleport: bool) -> Self {
        Self { teleport, ..self }
    }

    fn fault(&self, before: Option<&Self>) -> Option<RouteFault> {
        let (y, yaw) = (self.y.unwrap_or(0.0), f64::from(self.yaw.unwrap_or(0.0)));
        let look = ["look_x", "look_y", "look_z"].into_iter().zip(self.look_at.unwrap_or_default());
        let values =
            [("t", self.t), ("x", self.x), ("y", y), ("z", self.z), ("yaw", yaw), ("crouch", self.crouch.into())];
        if let Some((column, value)) =
            values.into_iter().chain(look).find(|(_, v)| v.is_nan() || v.abs() > LARGEST_VALUE)
        {
            return Some(RouteFault::NotFinite { column, value });
        }
        let Some(before) = before else {
            return (!(0.0..=LATEST_START).contains(&self.t)).then_some(RouteFault::BadStart { time: self.t });
        };
        if self.t < before.t {
            return Some(RouteFault::TimeRunsBackward { from: before.t, to: self.t });
        }
        let moves = (self.x, self.y, self.z) != (before.x, before.y, before.z);
        (self.t == before.t && moves && !self.teleport).then_some(RouteFault::TimeStandsStill { time: self.t })
    }
}

/// Checked waypoints, in order of time. Its clock starts at 0: the character stands at the first row until that row's
/// time.
///
/// ```
/// use surefoot::ground::Plane;
/// use surefoot_assets::{Route, Waypoint};
///
/// let route = Route::new(vec![Waypoint::new(0.0, 0.0, 0.0), Waypoint::new(2.0, 3.0, 0.0)])?;
/// let frames: Vec<_> = route.follow(&Plane::level(1.0), 0.85, 30.0).collect::<Result<_, _>>()?;
/// assert_eq!(frames.len(), 61);
/// assert!((frames[30].position[0] - 1.5).abs() < 1e-9 && (frames[30].position[1] - 1.0).abs() < 1e-6);
/// # Ok::<(), surefoot_assets::RouteError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    waypoints: Vec<Waypoint>,
}

impl Route {
    /// Checks that the rows are finite and in order, and that they take some time.
    pub fn new(waypoints: Vec<Waypoint>) -> Result<Self, RouteError> {
        for (row, waypoint) in waypoints.iter().enumerate() {
            if let Some(fault) = waypoint.fault(waypoints[..row].last()) {
                return Err(RouteError { row, time: waypoint.t, fault });
            }
        }
        let [start, end] = [waypoints.first(), waypoints.last()].map(|row| row.map_or(0.0, |row| row.t));
        if start == end {
            return Err(RouteError {
                row: waypoints.len().saturating_sub(1),
                time: end,
                fault: RouteFault::TooFewRows,
            });
        }
        Ok(Self { waypoints })
    }

    /// The rows.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    /// Seconds from 0 to the last row.
    pub fn duration(&self) -> f64 {
        self.waypoints.last().map_or(0.0, |row| row.t)
    }

    /// The same route for a character `size` times as large. Lengths grow by `size` and times by its square root, which
    /// keeps the gait, and keeps leaps ballistic.
    pub fn scaled(&self, size: f64) -> Result<Self, RouteError> {
        let scale = |row: &Waypoint| {
            let (t, x, y, z) = (row.t * size.sqrt(), row.x * size, row.y.map(|y| y * size), row.z * size);
            Waypoint { t, x, y, z, look_at: row.look_at.map(|point| point.map(|part| part * size)), ..*row }
        };
        Self::new(self.waypoints().iter().map(scale).collect())
    }

    /// How many frames [`Self::follow`] yields: one at 0, `fps` a second, and the last at the very end.
    pub fn frame_count(&self, fps: f64) -> usize {
        // A last frame of under a thousandth of the others is rounding, and is merged with the one before.
        ((self.duration() * fps - 1e-3).ceil().max(1.0) as usize).saturating_add(1)
    }

    /// The root, frame by frame, of a character whose leg is `leg_length` metres in the world.
    ///
    /// # Panics
    /// If `leg_length` or `fps` is not finite and above zero.
    pub fn follow<'a, G: Ground + ?Sized>(&'a self, ground: &'a G, leg_length: f64, fps: f64) -> Follower<'a, G> {
        let is_usable = |value: f64| value.is_finite() && value > 0.0;
        assert!(is_usable(leg_length) && is_usable(fps), "cannot follow with a leg of {leg_length} m at {fps} fps");
        Follower::new(self, ground, leg_length, fps)
    }
}
