//! Why a route cannot be followed.

/// What is wrong with a route, and where. The message gives the time but not the row, so that a reader can name its
/// own line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{fault}")]
#[non_exhaustive]
pub struct RouteError {
    /// The index of the waypoint at fault, or of the one that the character was heading for. It is 0 if there are none.
    pub row: usize,
    /// Seconds on the route's clock.
    pub time: f64,
    /// What is wrong.
    pub fault: RouteFault,
}

/// What is wrong with a route.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteFault {
    /// There is nothing to interpolate.
    #[error("a route needs at least two rows, at different times")]
    TooFewRows,
    /// A value is NaN, infinite, or too large for any world.
    #[error("`{column}` is {value:e}, which is not a usable number")]
    NotFinite {
        /// The field of the waypoint or the move.
        column: &'static str,
        /// What it holds.
        value: f64,
    },
    /// A row is earlier than the one before.
    #[error("time runs backward, from t = {from} to t = {to}")]
    TimeRunsBackward {
        /// The time of the row before.
        from: f64,
        /// The time of this row.
        to: f64,
    },
    /// Two rows put the character in two places at once.
    #[error("two rows at t = {time} are in different places; mark the second as a `teleport` if that is meant")]
    TimeStandsStill {
        /// The time of both.
        time: f64,
    },
    /// The first row is before 0, or long after it.
    #[error("the route starts at t = {time}, but its animation starts at 0; subtract {time} from every `t`")]
    BadStart {
        /// The time of the first row.
        time: f64,
    },
    /// There is no ground under the character.
    #[error("the route leaves the terrain at t = {time:.2}: there is no ground at x = {x:.2}, z = {z:.2}")]
    LeavesTerrain {
        /// When.
        time: f64,
        /// Where.
        x: f64,
        /// Where.
        z: f64,
    },
    /// The only ground is overhead.
    #[error(
        "the route leaves the terrain at t = {time:.2}: the only ground at x = {x:.2}, z = {z:.2} is {depth:.2} m above it"
    )]
    UnderTerrain {
        /// When.
        time: f64,
        /// Where.
        x: f64,
        /// Where.
        z: f64,
        /// How far under the ground it is, in metres.
        depth: f64,
    },
}
