//! Routes made from a list of moves.

use glam::{DVec2, DVec3};

use crate::{GRAVITY, Route, RouteError, RouteFault, Waypoint};

/// Rows a second, in a route that is made and not read.
pub const ROW_RATE: f64 = 120.0;
/// The seconds that moves may last between them: a day, which is some ten million rows.
const LONGEST: f64 = 86_400.0;

/// A stretch of a route at one speed and rate of turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    seconds: f64,
    speed: f64,
    heading: f64,
    turn: f64,
    leap: Option<[f64; 2]>,
}

impl Move {
    /// Stays where it is.
    pub fn stand(seconds: f64) -> Self {
        Self::go(seconds, 0.0)
    }

    /// Goes straight ahead, at `speed` metres a second.
    pub fn go(seconds: f64, speed: f64) -> Self {
        Self { seconds, speed, ..Self::default() }
    }

    /// Travels at an angle to its facing, in radians: a quarter turn is to the character's left.
    #[must_use]
    pub fn heading(self, heading: f64) -> Self {
        Self { heading, ..self }
    }

    /// Turns meanwhile, in radians a second to the character's left.
    #[must_use]
    pub fn turning(self, turn: f64) -> Self {
        Self { turn, ..self }
    }

    /// Spends the move in the air, on a ballistic arc between ground at these two heights.
    #[must_use]
    pub fn leaping(self, from: f64, to: f64) -> Self {
        Self { leap: Some([from, to]), ..self }
    }

    fn rows(&self) -> usize {
        (self.seconds * ROW_RATE).round() as usize
    }

    /// Speed to the left, speed ahead, and rate of turn.
    fn rates(&self) -> DVec3 {
        let (sin, cos) = libm::sincos(self.heading);
        DVec3::new(self.speed * sin, self.speed * cos, self.turn)
    }
}

impl Route {
    /// Makes the moves in turn, from the origin and facing +Z. Each change of speed or turn is spread over `ease`
    /// seconds. Except in a leap the route has no `y`, so it rides the ground as a capsule does.
    ///
    /// It fails if a move's seconds are negative or not finite, or if they come to more than a day. The error's `row`
    /// is then the index of that move.
    ///
    /// ```
    /// use surefoot_assets::{Move, Route};
    ///
    /// let route = Route::from_moves(&[Move::stand(1.0), Move::go(2.0, 1.5), Move::stand(1.0)], 0.3)?;
    /// assert!((route.waypoints().last().unwrap().z - 3.0).abs() < 1e-9);
    /// # Ok::<(), surefoot_assets::RouteError>(())
    /// ```
    pub fn from_moves(moves: &[Move], ease: f64) -> Result<Self, RouteError> {
        check_seconds(moves)?;
        let wanted: Vec<DVec3> = moves.iter().flat_map(|each| std::iter::repeat_n(each.rates(), each.rows())).collect();
        let reach = ((ease * ROW_RATE / 2.0).round() as usize).min(wanted.len());
        let (mut place, mut yaw) = (DVec2::ZERO, 0.0);
        let mut rows = vec![Waypoint { yaw: Some(0.0), ..Waypoint::default() }];
        for row in 0..wanted.len() {
            let window = (row..=row + 2 * reach).map(|each| wanted[each.saturating_sub(reach).min(wanted.len() - 1)]);
            let change = window.sum::<DVec3>() / (2 * reach + 1) as f64 / ROW_RATE;
            let (sin, cos) = libm::sincos(yaw + change.z / 2.0);
            place += DVec2::new(change.x * cos + change.y * sin, change.y * cos - change.x * sin);
            yaw += change.z;
            rows.push(Waypoint {
                yaw: Some(yaw as f32),
                ..Waypoint::new((row + 1) as f64 / ROW_RATE, place.x, place.y)
            });
        }
        let mut first = 0;
        for each in moves {
            if let Some(heights) = each.leap.filter(|_| each.rows() > 0) {
                leap(&mut rows[first..=first + each.rows()], heights);
            }
            first += each.rows();
        }
        Self::new(rows)
    }
}

fn check_seconds(moves: &[Move]) -> Result<(), RouteError> {
    let mut time = 0.0;
    for (row, each) in moves.iter().enumerate() {
        if !(0.0..=LONGEST - time).contains(&each.seconds) {
            return Err(RouteError {
                row,
                time,
                fault: RouteFault::NotFinite { column: "seconds", value: each.seconds },
            });
        }
        time += each.seconds;
    }
    Ok(())
}

/// Puts the rows on a ballistic arc between two heights.
pub fn leap(rows: &mut [Waypoint], [from, to]: [f64; 2]) {
    let [start, end] = [rows.first(), rows.last()].map(|row| row.map_or(0.0, |row| row.t));
    for row in rows {
        let (flown, left) = (row.t - start, end - row.t);
        row.y = Some(from + (to - from) * flown / (end - start) + 0.5 * GRAVITY * flown * left);
        row.grounded = (left > 0.0).then_some(false);
    }
}
